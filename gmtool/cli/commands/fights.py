"""The `fight` commands and `tactics`."""

from collections.abc import Callable
from typing import Annotated

from gmtool.app.campaign.status import status
from gmtool.app.combat import fights
from gmtool.app.combat.tactics import set_tactics
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import sheets as sheet
from gmtool.cli.options.parameters import RARE, Words, argument, switch
from gmtool.cli.parse.sheets import SheetChanges
from gmtool.core.errors import GmError
from gmtool.render.campaign.status import status_view
from gmtool.render.combat.fights import fight_changed_view, fight_ended_view, tactics_view

Names = Annotated[list[str], argument("NAME...")]


def fight(call: Invocation) -> None:
    """Start a fight, bring fighters in and out, and end it.

    Alone, it shows the status.

    gmtool fight start shade brick zip baron thug:5
    """
    call.show(status_view(status(call.context)))


def _joining(join: Callable[..., fights.FightChanged], doc: str) -> Callable[..., None]:
    """`fight start` and `fight add` take the same words and options."""

    def command(
        call: Invocation,
        words: Annotated[list[str], argument("NAME[:COPIES]...")],
        hidden: Annotated[
            bool, switch("--hidden", "Keep them from the players until they act.")
        ] = False,
        new: Annotated[
            bool,
            switch("--new", "Extras with no sheet: add TRAIT=VALUE words and the options below."),
        ] = False,
        disciplines: sheet.Disciplines = None,
        attacks: sheet.Attacks = None,
        defense: sheet.UsualDefense = None,
        track: sheet.Track = None,
    ) -> None:
        traits = tuple(word for word in words if "=" in word)
        extras = SheetChanges(
            traits,
            disciplines=disciplines or (),
            attacks=attacks or (),
            defense=defense,
            track=track,
        )
        if extras != SheetChanges() and not new:
            raise GmError("usage", "Only extras are described here.", "Add --new, or use edit.")
        names = [word for word in words if "=" not in word]
        call.show(fight_changed_view(join(call.context, names, hidden, extras if new else None)))

    command.__doc__ = doc
    return command


start = _joining(
    fights.start,
    """Start a fight. NAME:5 makes five copies that last for it.

    gmtool fight start party baron thug:5
    """,
)
add = _joining(
    fights.add,
    """Bring more fighters in.

    gmtool fight add thug:2 --hidden
    gmtool fight add guard:3 --new brawn=good
    """,
)


def remove(call: Invocation, words: Names) -> None:
    """Take out fighters who flee or give up.

    gmtool fight remove t3 baron
    """
    call.show(fight_changed_view(fights.remove(call.context, words)))


def hide(call: Invocation, words: Names) -> None:
    """Keep fighters from the players' views until they act.

    gmtool fight hide baron
    """
    call.show(fight_changed_view(fights.set_hidden(call.context, words, True)))


def reveal(call: Invocation, words: Names) -> None:
    """Let the players see hidden fighters.

    gmtool fight reveal baron
    """
    call.show(fight_changed_view(fights.set_hidden(call.context, words, False)))


def close(call: Invocation) -> None:
    """Close a round that was played with attack.

    gmtool fight next
    """
    call.show(fight_changed_view(fights.close(call.context)))


def end(
    call: Invocation,
    force: Annotated[bool, switch("--force", "End it even if fight.json is broken.", RARE)] = False,
) -> None:
    """End the fight and sum it up. Wounds stay.

    gmtool fight end
    """
    call.show(fight_ended_view(fights.end(call.context, force)))


def tactics(
    call: Invocation, words: Annotated[Words, argument("[NAME=TACTICS...]")] = None
) -> None:
    """Set this round's tactics, and see who announces first.

    Tactics are -2 to +2, two Fudge faces (++, +-, 0+), d6:N, or random.

    gmtool tactics shade=+1 brick=d6:6 zip=+- thug=-1 baron=random
    """
    call.show(tactics_view(set_tactics(call.context, words or ())))

"""The `fight` commands and `tactics`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from gmtool.app.campaign.status import status
from gmtool.app.combat import fights
from gmtool.app.combat.tactics import set_tactics
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.joining import EXTRAS, JoiningOptions
from gmtool.cli.options.parameters import RARE, Words, argument, switch
from gmtool.cli.options.sheets import SheetOptions
from gmtool.cli.parse.combat.fights import parse_choices, parse_entries, present_fighters
from gmtool.cli.typer_bridge import Group
from gmtool.core.errors import GmError
from gmtool.core.games.characters import parse_side
from gmtool.render.campaign.status import status_view
from gmtool.render.combat.fights import fight_changed_view, fight_ended_view, tactics_view

Names = Annotated[list[str], argument("NAME...")]


def fight(call: Invocation) -> None:
    """Start a fight, bring fighters in and out, and end it.

    Alone, it shows the status.

    gmtool fight start shade brick zip baron thug:5
    """
    call.do(status_view, status)


def _joining(join: Callable[..., fights.FightChanged], doc: str) -> Callable[..., None]:
    """`fight start` and `fight add` take the same words and options."""

    def command(
        call: Invocation,
        words: Annotated[list[str], argument("NAME[:COPIES]...")],
        *,
        how: Annotated[JoiningOptions, Group()],
        sheet: Annotated[SheetOptions, EXTRAS],
    ) -> None:
        stance, new = how.stance, how.new
        call.do(
            fight_changed_view, lambda c: join(c, parse_entries(c, words, sheet, new=new), stance)
        )

    command.__doc__ = doc
    return command


start = _joining(
    fights.start,
    """Start a fight. NAME:5 makes five copies that last for it.

    An encounter's name brings its fighters, and the party too unless PCs are named.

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
    call.do(fight_changed_view, lambda c: fights.remove(c, present_fighters(c, words)))


def hide(call: Invocation, words: Names) -> None:
    """Keep fighters from the players' views until they act.

    gmtool fight hide baron
    """
    call.do(fight_changed_view, lambda c: fights.hide(c, present_fighters(c, words)))


def reveal(call: Invocation, words: Names) -> None:
    """Let the players see hidden fighters.

    gmtool fight reveal baron
    """
    call.do(fight_changed_view, lambda c: fights.reveal(c, present_fighters(c, words)))


def side(call: Invocation, words: Annotated[list[str], argument("NAME... SIDE")]) -> None:
    """Make fighters allies, foes or bystanders until the fight ends.

    gmtool fight side baron ally
    """
    if len(words) < 2:
        raise GmError("usage", "fight side needs a NAME and a SIDE.", "Try: fight side baron ally")
    names, new = words[:-1], parse_side(words[-1])
    call.do(fight_changed_view, lambda c: fights.set_side(c, present_fighters(c, names), new))


def close(call: Invocation) -> None:
    """Close a round that was played with attack.

    gmtool fight next
    """
    call.do(fight_changed_view, fights.close)


def end(
    call: Invocation,
    force: Annotated[bool, switch("--force", "End it even if fight.json is broken.", RARE)] = False,
) -> None:
    """End the fight and sum it up. Wounds stay.

    gmtool fight end
    """
    call.do(fight_ended_view, partial(fights.end, force=force))


def tactics(
    call: Invocation, words: Annotated[Words, argument("[NAME=TACTICS...]")] = None
) -> None:
    """Set this round's tactics, and see who announces first.

    Tactics are -2 to +2, two Fudge faces (++, +-, 0+), d6:N, or random.

    gmtool tactics shade=+1 brick=d6:6 zip=+- thug=-1 baron=random
    """
    call.do(tactics_view, lambda c: set_tactics(c, parse_choices(c, words or ())))

"""The `fight` commands and `tactics`, and their words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from gmtool.app.campaign.naming import Entering, find, find_fighters, standing_keys
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.prepared import cast, encounter_called
from gmtool.app.combat import fights
from gmtool.app.combat.fights import Extras, Joining, RolledCopies, set_tactics
from gmtool.app.encounters import extras_of
from gmtool.app.status import status
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import EXTRAS, RARE, JoiningOptions, SheetOptions, Words, argument, switch
from gmtool.cli.parse.copies import name_count_and_dice, with_counts_joined
from gmtool.cli.parse.names import find_joining, split_fighters
from gmtool.cli.parse.sheets import new_extra, with_options
from gmtool.cli.parse.words import VERSUS
from gmtool.cli.typer_bridge import Group
from gmtool.core.combat.fight import Encounter
from gmtool.core.combat.fighters import parse_tactics
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, parse_side
from gmtool.core.text.names import best_matches, capitalized, clean_name, same_name
from gmtool.core.text.phrases import listed, quoted
from gmtool.render.combat.fights import fight_changed_view, fight_ended_view, tactics_view
from gmtool.render.status import status_view
from gmtool.store.inbox import has_inbox

Names = Annotated[list[str], argument("NAME...")]


def parse_entries(
    campaign: Campaign,
    words: Sequence[str],
    sheet: SheetOptions,
    *,
    new: bool,
    preparing: str | None = None,
) -> Iterator[Joining]:
    """`NAME[:COPIES]...`. Each is found once those before it have joined.

    `preparing` names the encounter that they join. Then a mob means its sheet.
    """
    traits = [word for word in words if "=" in word]
    if not new:  # A character's name may have an equals sign in it.
        traits = [word for word in traits if not same_name(word, campaign.files.keys)]
    extras = replace(sheet, traits=tuple(traits))
    if extras != SheetOptions() and not new:
        raise GmError("usage", "Only extras are described here.", "Add --new, or use edit.")
    words = [word for word in words if word not in extras.traits]
    if not words:
        raise GmError("usage", "A fight needs NAME of each fighter.", "Try: shade brick thug:5")
    words = [word for word in words if word.lower() not in VERSUS]
    if not new:
        sheets = campaign.files.keys
        words = split_fighters(campaign, words)
        words = [word for word in words if word.lower() != "and" or same_name(word, sheets)]
        words = with_counts_joined(words, lambda word: bool(best_matches(word, sheets)))
    counted = list(map(name_count_and_dice, words))
    for at, (name, count, dice) in enumerate(counted):
        entry: Entering | Extras | Encounter
        if new:
            beside = _joined_already(campaign, preparing)
            known = extras_of(campaign, preparing) if preparing else {}
            if again := same_name(name, known):  # What isn't described again stays as it was.
                entry = Extras(with_options(known[again], extras, campaign.note), count)
            else:
                entry = Extras(
                    new_extra(campaign, capitalized(clean_name(name)), extras, beside), count
                )
        else:
            later = [other for other, *_ in counted[at + 1 :]]
            entry = find_joining(campaign, name, count, later, mobs=preparing is None)
        yield RolledCopies(entry, dice) if dice and not isinstance(entry, Encounter) else entry


def _joined_already(campaign: Campaign, preparing: str | None) -> list[Combatant]:
    if preparing is None:
        return [fighter.character for fighter in campaign.fighters().values()]
    encounter = encounter_called(campaign, preparing)
    return [model for _, model in cast(campaign, encounter)] if encounter else []


def _present_fighters(campaign: Campaign, words: Sequence[str]) -> list[str]:
    """The fighters named. A mob means those standing, or all of it once none is."""
    campaign.need_fight()
    keys: list[str] = []
    for name in split_fighters(campaign, words):
        named = find(campaign, name, fighters_first=True)
        if named.group or not campaign.seat(named.keys[0]):
            named = find_fighters(campaign, name)
        standing = [key for key in named.keys if named.is_mob and campaign.is_standing(key)]
        keys += standing or named.keys
    return list(dict.fromkeys(keys))


def _parse_tactics_words(campaign: Campaign, words: Sequence[str]) -> dict[str, int]:
    """A later word overrides an earlier, so `thug=+1 t3=-2` makes one exception."""
    campaign.need_fight()
    chosen: dict[str, int] = {}
    rest = iter(words)
    for word in rest:
        names, equals, text = word.partition("=")
        if not equals:
            text = next(rest, "")  # `shade +1` will do too.
        if not equals and (not text or "=" in text):
            raise GmError(
                "usage", f"{quoted(word)} isn't NAME=TACTICS.", "Try: tactics shade=+1 thug=-1"
            )
        for key in standing_keys(campaign, find_fighters(campaign, names)):
            chosen[key] = parse_tactics(text, campaign.dice.stream(key))
    return chosen


def fight(call: Invocation) -> None:
    """Start a fight, bring fighters in and out, and end it.

    Alone, it shows the status.

    gmtool fight start shade brick zip baron thug:5
    """
    call.do(status_view, status)


def _joining_command(join: Callable[..., fights.FightChanged], doc: str) -> Callable[..., None]:
    """`fight start` and `fight add` take the same words and options."""

    def command(
        call: Invocation,
        words: Annotated[list[str], argument("NAME[:COPIES]...")],
        *,
        how: Annotated[JoiningOptions, Group()],
        sheet: Annotated[SheetOptions, EXTRAS],
    ) -> None:
        stance = how.stance
        with call.open() as campaign:
            changed = join(campaign, parse_entries(campaign, words, sheet, new=how.new), stance)
        call.show(fight_changed_view(changed))

    command.__doc__ = doc
    return command


start = _joining_command(
    fights.start,
    """Start a fight. NAME:5 makes five copies that last for it.

    An encounter's name brings its fighters, and the party too unless PCs are named.

    gmtool fight start party baron thug:5
    """,
)
add = _joining_command(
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
    with call.open() as campaign:
        changed = fights.remove(campaign, _present_fighters(campaign, words))
    call.show(fight_changed_view(changed))


def hide(call: Invocation, words: Names) -> None:
    """Keep fighters from the players' views until they act.

    gmtool fight hide baron
    """
    with call.open() as campaign:
        changed = fights.hide(campaign, _present_fighters(campaign, words))
    call.show(fight_changed_view(changed))


def reveal(call: Invocation, words: Names) -> None:
    """Let the players see hidden fighters.

    gmtool fight reveal baron
    """
    with call.open() as campaign:
        changed = fights.reveal(campaign, _present_fighters(campaign, words))
    call.show(fight_changed_view(changed))


def side(call: Invocation, words: Annotated[list[str], argument("NAME... SIDE")]) -> None:
    """Make fighters allies, foes or bystanders until the fight ends.

    gmtool fight side baron ally
    """
    if len(words) < 2:
        raise GmError("usage", "fight side needs a NAME and a SIDE.", "Try: fight side baron ally")
    names, new = words[:-1], parse_side(words[-1])
    with call.open() as campaign:
        changed = fights.set_side(campaign, _present_fighters(campaign, names), new)
    call.show(fight_changed_view(changed))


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
    with call.open() as campaign:
        result = set_tactics(campaign, _parse_tactics_words(campaign, words or ()))
        if has_inbox(campaign.files.root):
            _note_planned_tactics(campaign)
    call.show(tactics_view(result))


def _note_planned_tactics(campaign: Campaign) -> None:
    from gmtool.app.phones.overview import overview

    if planners := overview(campaign).plans:
        campaign.note(f"Planned on a phone, and shown only by round: {listed(planners, most=8)}.")

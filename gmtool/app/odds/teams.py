"""Who would fight whom, for `odds duel` and `odds fight`. Nothing here changes the campaign."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gmtool.app.campaign.naming import PARTY, Entering, Named, leave_out, model_for_copies
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.fight import MAX_FIGHTERS
from gmtool.core.combat.fighters import Fighter, fresh_round
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.odds.habits import regenerates, unused_powers, with_effects_held


@frozen
class Entrant:
    fighter: Fighter
    kind: str
    """Her mob's name, or else her own."""
    key: str | None = None
    """None for a copy made for the occasion."""
    named: bool = False
    """Whether she was named herself, not as one of a group."""


Team = tuple[Entrant, ...]


def head_count(side: Team) -> Counter[str]:
    return Counter(entrant.kind for entrant in side)


def left_unused(sides: Iterable[Team]) -> dict[str, list[str]]:
    """By fighter or mob, the powers that the odds don't play."""
    entrants = [entrant for side in sides for entrant in side]
    everyone, counts = [entrant.fighter for entrant in entrants], head_count(tuple(entrants))
    unused: dict[str, list[str]] = {}
    for entrant in entrants:
        name = entrant.kind if counts[entrant.kind] > 1 else entrant.fighter.name
        if powers := unused_powers(entrant.fighter, everyone):
            unused[name] = list(dict.fromkeys([*unused.get(name, ()), *powers]))
    return unused


def at_fresh_round(campaign: Campaign, key: str) -> Fighter:
    """All that has befallen her counts already."""
    return with_effects_held(fresh_round(campaign.fighter(key)))


def copy_of(campaign: Campaign, found: Named) -> Entrant:
    """An unhurt copy, such as `fight start NAME:1` would make."""
    model = model_for_copies(campaign, found)
    return Entrant(Fighter(model.copied(model.name)), model.name)


def _entrant(campaign: Campaign, key: str, fighter: Fighter, named: bool = False) -> Entrant:
    seat = campaign.seat(key)
    return Entrant(fighter, (seat and seat.mob) or fighter.name, key, named)


def _without_bystanders(campaign: Campaign, fighters: dict[str, Fighter]) -> dict[str, Fighter]:
    watching = [key for key, fighter in fighters.items() if fighter.side == "bystander"]
    leave_out(campaign, watching, "bystanders sit out")
    return {key: fighter for key, fighter in fighters.items() if key not in watching}


def _named_side(campaign: Campaign, entries: Sequence[Entering]) -> list[Entrant]:
    side: list[Entrant] = []
    for found, count in entries:
        if count is not None:
            side += [copy_of(campaign, found)] * count
            continue
        fighters = {key: at_fresh_round(campaign, key) for key in found.keys}
        if found.group == PARTY:
            fighters = _without_bystanders(campaign, fighters)
        down = [key for key, f in fighters.items() if f.character.down and not regenerates(f)]
        if not found.is_mob:
            leave_out(campaign, down, "down")
        named = found.group is None
        side += [
            _entrant(campaign, key, f, named) for key, f in fighters.items() if key not in down
        ]
    return side


def named_sides(
    campaign: Campaign, one: Sequence[Entering], other: Sequence[Entering]
) -> tuple[Team, Team]:
    """A group leaves out whoever is named herself: `party vs zip`."""
    sides = _named_side(campaign, one), _named_side(campaign, other)
    everyone = [entrant for side in sides for entrant in side]
    if len(everyone) > MAX_FIGHTERS:
        raise GmError("limit", f"A fight holds at most {MAX_FIGHTERS} fighters.", "Send in fewer.")
    named = {entrant.key for entrant in everyone if entrant.named}
    first, second = (tuple(e for e in side if e.named or e.key not in named) for side in sides)
    seen: set[str] = set()
    for entrant in (*first, *second):
        if entrant.key in seen:
            raise GmError(
                "duplicate_name",
                f"{entrant.fighter.name} is named twice.",
                "Name each fighter once. NAME:3 makes three copies.",
            )
        seen.update(filter(None, [entrant.key]))
    return first, second


def running_sides(campaign: Campaign) -> tuple[Team, Team]:
    """The running fight's allies and foes, just as they are. The fallen count if they mend."""
    if campaign.fight is None:
        raise GmError(
            "no_fight", "No fight is running.", "Name two sides, as in: odds fight party vs NAME:5"
        )
    up = [
        _entrant(campaign, key, fighter)
        for key, fighter in _without_bystanders(campaign, campaign.fighters()).items()
        if campaign.is_standing(key) or regenerates(fighter)
    ]
    allies = tuple(entrant for entrant in up if entrant.fighter.side == "ally")
    return allies, tuple(entrant for entrant in up if entrant.fighter.side == "foe")

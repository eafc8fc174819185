"""Who would fight whom, for `odds duel` and `odds fight`. Nothing here changes the campaign."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.naming import PARTY, find_supers, leave_out, only, split_names
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.fights import name_and_count
from gmtool.cli.parse.rolls import VERSUS
from gmtool.core.combat.fight import MAX_FIGHTERS
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import UNHURT, is_down
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Super
from gmtool.core.odds.duel import fresh_round
from gmtool.core.text.names import same_name


@dataclass(frozen=True)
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


def copy_of(campaign: Campaign, name: str) -> Entrant:
    """An unhurt copy, such as `fight start NAME:1` would make."""
    found = find_supers(campaign, name, fighters_first=True)
    model: Super
    if found.group in (None, PARTY):
        model = campaign.fighter(only(campaign, found)).character
    else:
        sheet = same_name(found.group, campaign.files.keys)
        model = replace(campaign.hero(sheet or found.keys[0]), name=found.group)
    return Entrant(Fighter(replace(model, role="npc", wounds=UNHURT, effects=())), model.name)


def _entrant(campaign: Campaign, key: str, fighter: Fighter, named: bool = False) -> Entrant:
    seat = campaign.seat(key)
    return Entrant(fighter, (seat and seat.mob) or fighter.name, key, named)


def _named_side(campaign: Campaign, words: Sequence[str]) -> list[Entrant]:
    side: list[Entrant] = []
    for name, count in map(name_and_count, split_names(campaign, words)):
        if count is not None:
            side += [copy_of(campaign, name)] * count
            continue
        found = find_supers(campaign, name, fighters_first=True)
        fighters = {key: fresh_round(campaign.fighter(key)) for key in found.keys}
        down = [key for key, fighter in fighters.items() if is_down(fighter.character.wounds)]
        if found.group in (None, PARTY):
            leave_out(campaign, down, "down")
        named = found.group is None
        side += [
            _entrant(campaign, key, f, named) for key, f in fighters.items() if key not in down
        ]
    return side


def named_sides(campaign: Campaign, words: Sequence[str]) -> tuple[Team, Team]:
    """`NAME... vs NAME...`. A group leaves out whoever is named herself: `party vs zip`."""
    marks = [at for at, word in enumerate(words) if word.lower() in VERSUS]
    cut = marks[0] if marks else len(words)
    sides = _named_side(campaign, words[:cut]), _named_side(campaign, words[cut + 1 :])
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
    """The PCs and the NPCs who are standing in the running fight, just as they are."""
    if campaign.fight is None:
        raise GmError(
            "no_fight", "No fight is running.", "Name two sides, as in: odds fight party vs thug:5"
        )
    up = [
        _entrant(campaign, key, f)
        for key, f in campaign.fighters().items()
        if campaign.is_standing(key)
    ]
    pcs = tuple(entrant for entrant in up if entrant.fighter.character.pc)
    return pcs, tuple(entrant for entrant in up if not entrant.fighter.character.pc)

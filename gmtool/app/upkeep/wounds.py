"""`wound` and `heal`: marking and erasing boxes by hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.healing import check_can_rest, rest, treat
from gmtool.core.combat.wounds import (
    LEVEL_WORDS,
    UNHURT,
    WOUND_LEVELS,
    Boxes,
    Level,
    boxes_text,
    check_fits,
    mark_wound,
    with_count,
)
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.text.phrases import counted, listed
from gmtool.store.history.entries import Entry


@frozen
class Tracks:
    heroes: tuple[Combatant, ...]
    summary: str = ""
    wound: Level | None = None
    marked: Level | None = None


def _set_wounds(campaign: Campaign, key: str, wounds: Boxes) -> Combatant:
    fighter = campaign.fighter(key)
    hero = replace(fighter.character, wounds=wounds)
    # The GM's own marks count at once, even under `wounds-apply round-end`.
    campaign.put_fighter(key, Fighter(hero, replace(fighter.stance, began=None)))
    return hero


def set_wounds(campaign: Campaign, key: str, wounds: Boxes) -> Tracks:
    check_fits(campaign.combatant(key).track, wounds)
    hero = _set_wounds(campaign, key, wounds)
    summary = f"{hero.name}'s wounds are set to {boxes_text(wounds)}"
    campaign.commit(Entry("wound", summary, (key,), correction=True), undoable=True)
    return Tracks((hero,), summary)


def wound(campaign: Campaign, key: str, level: Level) -> Tracks:
    hero = campaign.combatant(key)
    wounds, marked = mark_wound(hero.track, hero.wounds, level)
    summary = f"{hero.name} takes {LEVEL_WORDS[level]}"
    if marked is None:
        campaign.note(f"{hero.name} has no box left for it: what follows is your call.")
    elif marked != level:
        summary += f", marked {LEVEL_WORDS[marked]}"
    hero = _set_wounds(campaign, key, wounds)
    campaign.commit(Entry("wound", summary, (key,)), undoable=True)
    return Tracks((hero,), summary, level, marked)


@frozen
class Cure:
    """Just one of these is given."""

    result: int | None = None
    weeks: int | None = None
    erase: Level | Literal["scratches", "all"] = "all"


def heal(campaign: Campaign, keys: Sequence[str], cure: Cure, force: bool = False) -> Tracks:
    heroes = [campaign.combatant(key) for key in keys]
    names = listed(hero.name for hero in heroes)
    if cure.result is not None:
        how = f"{rung_word(cure.result)} medical care"
        healed = [treat(hero.track, hero.wounds, cure.result) for hero in heroes]
        if cure.result < 1:
            campaign.note("It takes a Good result or better to heal (R18).")
    elif cure.weeks is not None:
        for hero in () if force else heroes:
            check_can_rest(hero.name, hero.wounds)
        how = f"{counted(cure.weeks, 'week')} of rest"
        healed = [rest(hero.track, hero.wounds, cure.weeks) for hero in heroes]
    elif cure.erase == "all":
        how, healed = "every wound", [UNHURT for _ in heroes]
    elif cure.erase == "scratches":
        how, healed = "all Scratches", [with_count(hero.wounds, 0, 0) for hero in heroes]
    else:
        at, word = WOUND_LEVELS.index(cure.erase), LEVEL_WORDS[cure.erase]
        if not any(hero.wounds[at] for hero in heroes):
            message = f"No {word} box is marked for {names}."
            raise GmError("nothing_to_do", message, "wound NAME shows the track.")
        how = f"one {word}"
        healed = [with_count(hero.wounds, at, max(0, hero.wounds[at] - 1)) for hero in heroes]
    after = tuple(_set_wounds(campaign, *pair) for pair in zip(keys, healed, strict=True))
    summary = f"Healing for {names}: {how}"
    campaign.commit(Entry("heal", summary, tuple(keys)), undoable=True)
    return Tracks(after, summary)

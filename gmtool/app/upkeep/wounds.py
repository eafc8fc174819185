"""`wound` and `heal`: marking and erasing boxes by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import PARTY, find_one, find_supers, only, split_name
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.healing import rest, treat
from gmtool.core.combat.wounds import (
    LEVEL_WORDS,
    UNHURT,
    WOUND_LEVELS,
    Boxes,
    Level,
    boxes_text,
    check_fits,
    mark_wound,
    parse_boxes,
    parse_level,
    with_count,
    wound_for_margin,
)
from gmtool.core.dice.ladder import is_rung_word, rung_value, rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Super
from gmtool.core.text.names import fold
from gmtool.core.text.numbers import as_number
from gmtool.core.text.phrases import counted, listed
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class Tracks:
    heroes: tuple[Super, ...]
    summary: str = ""
    wound: Level | None = None
    marked: Level | None = None


def _set_wounds(campaign: Campaign, key: str, wounds: Boxes) -> Super:
    fighter = campaign.fighter(key)
    hero = replace(fighter.character, wounds=wounds)
    # The GM's own marks count at once, even under `wounds-apply round-end`.
    campaign.put_fighter(key, Fighter(hero, replace(fighter.stance, began=None)))
    return hero


def wound(context: Context, words: Sequence[str], boxes: str | None = None) -> Tracks:
    """`NAME [LEVEL | MARGIN]`, or `boxes` to overwrite the marks."""
    with context.open() as campaign:
        name, rest_words = split_name(campaign, words)
        if len(words) > 1 and not rest_words and as_number(words[-1]) is not None:
            name, rest_words = " ".join(words[:-1]), words[-1:]  # A last number is the margin.
        key = find_one(campaign, name)
        hero, text = campaign.hero(key), " ".join(rest_words)
        level = marked = None
        if text and boxes is not None:
            raise GmError("usage", "wound takes a level or --set, not both.", "Leave one out.")
        if boxes is not None:
            wounds = parse_boxes(boxes)
            check_fits(hero.track, wounds)
            summary = f"{hero.name}'s wounds are set to {boxes_text(wounds)}"
        elif text:
            margin = as_number(text)
            level = parse_level(text) if margin is None else wound_for_margin(margin)
            if level is None:
                return Tracks((hero,), f"A margin of {margin} is no wound")
            wounds, marked = mark_wound(hero.track, hero.wounds, level)
            summary = f"{hero.name} takes {LEVEL_WORDS[level]}"
            if marked is None:
                context.note(f"{hero.name} has no box left for it: what follows is your call.")
            elif marked != level:
                summary += f", marked {LEVEL_WORDS[marked]}"
        else:
            return Tracks((hero,))
        hero = _set_wounds(campaign, key, wounds)
        campaign.commit(
            Entry("wound", summary, (key,), correction=boxes is not None), undoable=True
        )
        return Tracks((hero,), summary, level, marked)


def heal(
    context: Context,
    words: Sequence[str],
    result: str | None = None,
    weeks: int | None = None,
    force: bool = False,
) -> Tracks:
    """`NAME LEVEL|scratches|all`, or a medical `result`, or `weeks` of rest."""
    with context.open() as campaign:
        name, rest_words = split_name(campaign, words)
        found, what = find_supers(campaign, name), " ".join(rest_words)
        keys = found.keys if found.group == PARTY else (only(campaign, found),)
        heroes = [campaign.hero(key) for key in keys]
        if result is None and is_rung_word(what):
            what, result = "", what
        if [bool(what), result is not None, weeks is not None].count(True) != 1:
            raise GmError(
                "usage",
                "heal needs one of LEVEL, scratches, all, --result RUNG or --weeks N.",
                "Try: heal brick --result good",
            )
        if result is not None:
            rung = rung_value(result)
            how = f"{rung_word(rung)} medical care"
            healed = [treat(hero.track, hero.wounds, rung) for hero in heroes]
            if rung < 1:
                context.note("It takes a Good result or better to heal (R18).")
        elif weeks is not None:
            how = f"{counted(weeks, 'week')} of rest"
            healed = [_rested(hero, weeks, force) for hero in heroes]
        else:
            how, healed = _erased(heroes, what)
        after = tuple(_set_wounds(campaign, *pair) for pair in zip(keys, healed, strict=True))
        summary = f"Healing for {listed(hero.name for hero in heroes)}: {how}"
        campaign.commit(Entry("heal", summary, keys), undoable=True)
        return Tracks(after, summary)


def _rested(hero: Super, weeks: int, force: bool) -> Boxes:
    if hero.wounds[4] and not force:
        raise GmError(
            "against_rules",
            f"{hero.name} is Near Death, which rest alone won't mend (R18).",
            "Get medical care first (heal NAME --result good), or add --force.",
        )
    return rest(hero.track, hero.wounds, weeks)


def _erased(heroes: Sequence[Super], what: str) -> tuple[str, list[Boxes]]:
    if fold(what) == "all":
        return "every wound", [UNHURT for _ in heroes]
    if fold(what) == "scratches":
        return "all Scratches", [with_count(hero.wounds, 0, 0) for hero in heroes]
    try:
        level = parse_level(what)
    except GmError as error:
        error.hint += " heal also takes scratches, all, --result RUNG or --weeks N."
        raise
    at = WOUND_LEVELS.index(level)
    if not any(hero.wounds[at] for hero in heroes):
        raise GmError(
            "nothing_to_do",
            f"No {LEVEL_WORDS[level]} box is marked for {listed(hero.name for hero in heroes)}.",
            "wound NAME shows the track.",
        )
    erased = [with_count(hero.wounds, at, max(0, hero.wounds[at] - 1)) for hero in heroes]
    return f"one {LEVEL_WORDS[level]}", erased

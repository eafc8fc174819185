"""A Labyrinth Lord character from her clues."""

import re
from dataclasses import replace

from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_LEVEL
from gmtool.core.games.labyrinth.abilities import (
    ABILITIES,
    Adventurer,
    Bleed,
    parse_ability,
    parse_class,
    parse_score,
    score_bonus,
)
from gmtool.core.text.numbers import as_number, parse_number
from gmtool.core.text.phrases import listed
from gmtool.formats.escapes import literal
from gmtool.formats.games.labyrinth.counters import read_counters
from gmtool.formats.games.reading import SheetReader
from gmtool.formats.read.clues import Clue
from gmtool.formats.read.drafts import SheetDraft, phrase
from gmtool.formats.read.values import is_blank, leading_number, whole

_LEVEL = r"(?:(?:level|lvl|lv)\.? ?)?(\d\d?)(?:st|nd|rd|th)?(?:[ -](?:level|lvl))?"
_LEVEL_LAST = re.compile(rf"(.{{1,60}}?)[ ,/(]{{1,3}}{_LEVEL}\)?", re.I)
_LEVEL_FIRST = re.compile(rf"{_LEVEL} (.{{1,60}})", re.I)
_MOST_WORDS = 8


def _score(draft: SheetDraft, clue: Clue) -> int:
    number, remark = leading_number(clue.value)
    if number.startswith("+"):
        raise GmError("bad_value", f"{number} is a bonus, not a score.", "Give the score, 3 to 18.")
    try:
        score = parse_score(number, clue.key)
    except GmError as error:
        raise GmError(error.code, f"{error.message} A score is 3–18.", error.hint) from None
    # The bonus follows from the score, so only a remark that says more is worth keeping.
    if remark and as_number(whole(remark.strip("()[] "))) != score_bonus(score):
        draft.keep(clue, "For its remark.")
    return score


def _level(draft: SheetDraft, clue: Clue) -> int:
    number, remark = leading_number(clue.value)
    if remark and clue.key == "level":
        draft.keep(clue, "For its remark.")
    return parse_number(re.sub("(?i)(?<=[0-9])(st|nd|rd|th)$", "", number), "Level", 1, MAX_LEVEL)


def _calling(draft: SheetDraft) -> tuple[str, int]:
    """The class and level, which often share a label: `Class: Thief 5`."""
    classes, levels = [], draft.take("level")
    for clue in draft.take("class"):
        name = clue.value
        if not levels and (found := _LEVEL_LAST.fullmatch(name)):
            name = found[1]
            levels.append(replace(clue, value=found[2]))
        elif not levels and (found := _LEVEL_FIRST.fullmatch(name)):
            name = found[2]
            levels.append(replace(clue, value=found[1]))
        classes.append(replace(clue, value=name))
    calling = draft.needed(classes, "The class", lambda clue: parse_class(literal(clue.value)))
    level = draft.needed(levels, "Level", lambda clue: _level(draft, clue))
    if level is None:
        draft.warn(draft.line, "No level is given, so it is 1.")
    return calling or "", level or 1


def _background(text: str) -> str:
    if len(text.split()) > _MOST_WORDS and text.endswith("."):
        raise GmError("bad_value", "A background is one trade, and this is a story.")
    return phrase(text)


def _bleed(text: str) -> Bleed:
    ability, _, until = text.partition(", until ")
    return Bleed(parse_ability(ability), "" if is_blank(until) else phrase(until))


class LabyrinthLordReader(SheetReader):
    def is_sign(self, clue: Clue) -> bool:
        score = as_number(leading_number(clue.value)[0]) if clue.key in ABILITIES else None
        return clue.key == "class" or (score or 0) > 4

    def is_likely(self, keys: set[str]) -> bool:
        return keys.issuperset(ABILITIES)

    def character(self, draft: SheetDraft, role: str) -> Adventurer:
        person = draft.person(role)
        scores = {
            ability: draft.needed(draft.take(ability), ability.upper(), lambda c: _score(draft, c))
            for ability in ABILITIES
        }
        if missing := [ability.upper() for ability, score in scores.items() if score is None]:
            draft.warn(draft.line, f"No score is given for {listed(missing)}, so 10 stands in.")
        character_class, level = _calling(draft)
        return Adventurer(
            **person,
            character_class=character_class,
            level=level,
            background=draft.optional("background", _background, ""),
            scores={ability: score or 10 for ability, score in scores.items()},
            bleeds=draft.each("bleeds", _bleed),
            counters=read_counters(draft),
        )


GAME = LabyrinthLordReader()

"""A Labyrinth Lord character from her clues."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_LEVEL
from gmtool.core.games.labyrinth.abilities import (
    ABILITIES,
    CLASSES,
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
from gmtool.formats.read.clues import LOOSE, Clue, at_line
from gmtool.formats.read.drafts import SheetDraft, phrase
from gmtool.formats.read.labels import TRAITS
from gmtool.formats.read.values import RANKED, is_blank, leading_number, whole

_LEVEL = r"(?:(?:level|lvl|lv)\.? ?)?(\d\d?)(?:st|nd|rd|th)?(?:[ -](?:level|lvl))?"
_LEVEL_LAST = re.compile(rf"(.{{1,60}}?)[ ,/(]{{1,3}}{_LEVEL}\)?", re.I)
_LEVEL_FIRST = re.compile(rf"{_LEVEL} (.{{1,60}})", re.I)
_SCORE = re.compile(r"\d+(?=$|/)")
_CALLING = re.compile(rf"[a-z]{{2,15}}:? +({'|'.join(CLASSES)}),? {_LEVEL}", re.I)
"""A form's empty field may run into it: `Alignment Thief 3`."""
_MOST_WORDS = 8


def _check_range(clue: Clue) -> None:
    """A score that the game can't have is refused, where any other odd value is only kept."""
    number = _SCORE.match(leading_number(clue.value)[0])
    try:
        parse_score(number[0] if number else "10", clue.key)
    except GmError as error:
        raise at_line(clue.line, f"{error.message} A score is 3–18.", error.hint) from None


def _score(draft: SheetDraft, clue: Clue) -> int:
    number, remark = leading_number(clue.value)
    if number.startswith(("+", "-")):
        raise GmError("bad_value", f"{number} is a bonus, not a score.")
    number, _, second = number.partition("/")
    score, remark = parse_score(number, clue.key), second or remark
    # The bonus follows from the score, so only a remark that says more is worth keeping.
    if remark and as_number(whole(remark.strip("()[] "))) != score_bonus(score):
        draft.keep(clue, "For its remark.")
    return score


def _ability(draft: SheetDraft, ability: str) -> int | None:
    clues = draft.take(ability)
    if scores := [clue for clue in clues if not clue.value.startswith(("+", "-", "–"))]:
        _check_range(scores[0])
    return draft.single(
        clues, lambda clue: _score(draft, clue), ability.upper() if scores[1:] else ""
    )


def _level(draft: SheetDraft, clue: Clue) -> int:
    number, remark = leading_number(clue.value)
    if remark and clue.key == "level":
        draft.keep(clue, "For its remark.")
    return parse_number(re.sub("(?i)(?<=[0-9])(st|nd|rd|th)$", "", number), "Level", 1, MAX_LEVEL)


def _calling(draft: SheetDraft) -> tuple[str, int]:
    """The class and level, which often share a label: `Class: Thief 5`."""
    levels, level = draft.take("level"), 0
    own: dict[Clue, str] = {}
    for clue in draft.take("class"):
        if not levels and (found := _LEVEL_LAST.fullmatch(clue.value)):
            own[clue], level = found[1], int(found[2])
        elif not levels and (found := _LEVEL_FIRST.fullmatch(clue.value)):
            own[clue], level = found[2], int(found[1])
        else:
            own[clue] = clue.value
    calling = draft.single(own, lambda clue: parse_class(literal(own[clue])))
    level = draft.single(levels, lambda clue: _level(draft, clue), "Level") or level
    above = takewhile(lambda clue: clue.key not in ABILITIES, draft.clues)
    for clue in () if calling else above:
        if clue.key == LOOSE and (found := _CALLING.fullmatch(clue.source)):
            calling, level = parse_class(found[1]), level or int(found[2])
            draft.warn(clue.line, f"No label gives the class, so {calling} is a guess.")
            break
    if not calling:
        draft.warn(draft.line, "No class is given.")
    if not level:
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
    def signs(self, clues: Sequence[Clue]) -> list[Clue]:
        numbers = {clue: leading_number(clue.value)[0] for clue in clues if clue.key in ABILITIES}
        scores = [c for c, n in numbers.items() if (found := _SCORE.match(n)) and int(found[0]) > 4]
        # Halflings and thieves are found in every game.
        laddered = any(c.key in TRAITS | {"skills"} and RANKED.search(c.value) for c in clues)
        classes = [clue for clue in clues if clue.key == "class" and (scores or not laddered)]
        return scores + classes

    def is_likely(self, keys: set[str]) -> bool:
        return keys.issuperset(ABILITIES)

    def character(self, draft: SheetDraft, role: str) -> Adventurer:
        person = draft.person(role)
        scores = {ability: _ability(draft, ability) for ability in ABILITIES}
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

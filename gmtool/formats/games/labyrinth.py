"""A Labyrinth Lord sheet as text: read from its clues, and written in outline."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from gmtool.core.counters import HIT_POINTS, Counter, Counters
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_LEVEL
from gmtool.core.games.labyrinth.rules import (
    ABILITIES,
    CLASSES,
    Adventurer,
    Bleed,
    parse_ability,
    parse_class,
    parse_score,
    score_bonus,
)
from gmtool.core.text.phrases import as_number, listed, parse_number
from gmtool.formats.escapes import literal
from gmtool.formats.games.sheet import Escape, Outline, SheetReader, SheetWriter
from gmtool.formats.read.clues import LOOSE, Clue, at_line
from gmtool.formats.read.drafts import READING, SheetDraft, counter_from, phrase
from gmtool.formats.read.labels import BELONGINGS, TRAITS
from gmtool.formats.read.values import RANKED, is_blank, leading_number, whole

_HP = r"(?:hp|h\.p\.|hit ?points)"
_MOST_HP = "most"
_LABELS = {
    HIT_POINTS: rf"(?:current )?{_HP}(?: \(?current\)?)?",
    _MOST_HP: rf"(?:max(?:imum|\.)? {_HP}|{_HP} \(?max(?:imum|\.)?\)?)",
    "xp": r"(?:xp|x\.p\.|exp\.?|experience(?: points)?)",
    "gold": r"(?:gp|gold(?: pieces)?)",
}
_FIELDS = {
    name: re.compile(
        rf"{label}[: =]{{0,3}}{READING}(?: ?(?:hp|xp|gp|gold))?\.?(?P<remark> [(\[].*)?", re.I
    )
    for name, label in _LABELS.items()
}
_UNREAD = re.compile(rf"(?:{'|'.join(_LABELS.values())})[: =]{{1,3}}[0-9][0-9. ,]*", re.I)
_COINS = r"[0-9][0-9,]{0,11} ?[pgesc]p\.?"
_PURSE = re.compile(
    rf"(?:(?:money|coins?|coinage|wealth|cash|purse|funds|treasure)[: =]{{1,3}})?"
    rf"{_COINS}(?:(?:[,;]| and)? {{1,2}}{_COINS})*",
    re.I,
)
_GOLD = re.compile(rf"(?<![0-9,]){READING} ?gp", re.I)
_FOLLOWERS = re.compile(r"(?:retainer|henchm[ae]n|hireling|follower|mount|pet|familiar)s?:?", re.I)
_MONSTER = re.compile(r"\b(?:hit dice|hd|morale|no\. enc\.?|hoard class)\b[: ]{1,3}\w", re.I)
_BETWEEN = re.compile(r" ?[;|] ?|, |  +|(?<=[0-9]) (?=(?:hp|xp|gp|gold|ac|hd)[: ]{1,2}[0-9])", re.I)
_STAT = re.compile(r"[#\w]{1,6}:? \S{1,9}")
"""Such as `AC 7` or `AL N`. After anything else, the numbers may be a retainer's or a mule's."""
_MOST_LETTERS = 300


def _counters_in(text: str) -> Iterator[tuple[Counter | None, bool]]:
    """For each part of a line: its counter if it is one, and whether the part says more."""
    for part in [text] if _PURSE.fullmatch(text) else _BETWEEN.split(text):
        if _PURSE.fullmatch(part):
            gold, kinds = _GOLD.search(part), re.findall(_COINS, part, re.I)
            yield (counter_from("gold", gold), len(kinds) > 1) if gold else (None, True)
            continue
        for name, field in _FIELDS.items():
            if match := field.fullmatch(part):
                written = counter_from(name, match)
                # In `XP 1200/2000`, the second number is only what the next level takes.
                counter = written if name == HIT_POINTS else replace(written, max=None)
                yield counter, counter != written or bool(match["remark"])
                break
        else:
            yield None, True
            if not _STAT.fullmatch(part):
                return


def _read_counters(draft: SheetDraft, *, monster: bool) -> Counters:
    """Hit points, experience and gold, as first given. A line that says more goes to the GM too."""
    counters: dict[str, Counter] = {}
    hers, among_gear = True, False
    for clue in draft.take(LOOSE):
        text = literal(clue.source)
        hers = hers and not _FOLLOWERS.fullmatch(text)
        among_gear = among_gear or text.lower().rstrip(":") in BELONGINGS
        may_be_a_price = among_gear and text[:1].isdigit()
        if len(text) > _MOST_LETTERS or not hers or may_be_a_price:
            draft.keep(clue)
            continue
        for counter, says_more in _counters_in(text):
            if monster and counter and counter.name == "xp":
                draft.keep(clue, "A monster's XP is what it is worth, not what it has earned.")
                continue
            disagrees = counter and counters.setdefault(counter.name, counter) != counter
            if says_more or disagrees:
                unread = not counter and _UNREAD.fullmatch(text)
                draft.keep(clue, "It isn't one whole number, as in 2600." if unread else "")
    most = counters.pop(_MOST_HP, None)
    if now := counters.get(HIT_POINTS) or most:
        full = most.value if most else now.max or 0
        counters[HIT_POINTS] = Counter(HIT_POINTS, now.value, max(full, now.value, 0))
    return tuple(counters[name] for name in _LABELS if name in counters)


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
    return draft.read_first(
        clues, lambda clue: _score(draft, clue), ability.upper() if scores[1:] else ""
    )


def _level(draft: SheetDraft, clue: Clue) -> int:
    number, remark = leading_number(clue.value)
    if remark and clue.key == "level":
        draft.keep(clue, "For its remark.")
    return parse_number(re.sub("(?i)(?<=[0-9])(st|nd|rd|th)$", "", number), "Level", 1, MAX_LEVEL)


def _split_level(text: str) -> tuple[str, int]:
    """A class and its level, as in `Thief 5`. The level is 0 if the text has none."""
    if match := _LEVEL_LAST.fullmatch(text):
        return match[1], int(match[2])
    if match := _LEVEL_FIRST.fullmatch(text):
        return match[2], int(match[1])
    return text, 0


def _part_several_classes(draft: SheetDraft) -> None:
    """`Cleric 2/Thief 3` becomes a clue for each class, and so does `Cleric/Thief` at `2/3`."""
    clues = [clue for clue in draft.clues if clue.key in ("class", "level") and "/" in clue.value]
    if draft.verbatim or not any(re.search(r"\d ?/|/ ?\d\d?\w\w ", clue.value) for clue in clues):
        return
    for clue in clues:
        parts = [part.strip() for part in clue.value.split("/")]
        draft.reread(clue, [replace(clue, value=part) for part in parts])


def _class_and_level(draft: SheetDraft) -> tuple[str, int]:
    _part_several_classes(draft)
    levels = draft.take("level")
    classes = {
        clue: (clue.value, 0) if levels else _split_level(clue.value)
        for clue in draft.take("class")
    }
    calling = draft.read_first(classes, lambda clue: parse_class(literal(classes[clue][0])))
    first_line = [clue for clue in classes if clue.line == next(iter(classes)).line]
    if others := [classes[clue][0] for clue in first_line[1:] if not classes[clue][0].isdigit()]:
        text = f"A sheet has one class, so it is {calling}, without {listed(others)}."
        draft.warn(first_line[0].line, text)
    level = draft.read_first(levels, lambda clue: _level(draft, clue), "" if others else "Level")
    level = level or next((level for _, level in classes.values()), 0)
    if not calling:
        for clue in takewhile(lambda clue: clue.key not in ABILITIES, draft.clues):
            if clue.key == LOOSE and (match := _CALLING.fullmatch(clue.source)):
                calling, level = parse_class(match[1]), level or int(match[2])
                draft.warn(clue.line, f"No label gives the class, so {calling} is a guess.")
                break
    if not calling:
        draft.warn(draft.line, "No class is given.")
    if not level:
        draft.warn(draft.line, "No level is given, so it is 1.")
    return calling or "", level or 1


def _monster_lines(clues: Sequence[Clue]) -> list[Clue]:
    """Hit Dice or Morale, on a sheet with no class and without all six scores."""
    keys = {clue.key for clue in clues}
    if "class" in keys or keys.issuperset(ABILITIES):
        return []
    return [clue for clue in clues if clue.key == LOOSE and _MONSTER.search(clue.source)]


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
        scores = [
            clue
            for clue, number in numbers.items()
            if (match := _SCORE.match(number)) and int(match[0]) > 4
        ]
        # Halflings and thieves are found in every game.
        laddered = any(
            clue.key in TRAITS | {"skills"} and RANKED.search(clue.value) for clue in clues
        )
        classes = [clue for clue in clues if clue.key == "class" and (scores or not laddered)]
        return scores + classes + ([] if laddered else _monster_lines(clues))

    def is_likely(self, keys: set[str]) -> bool:
        return keys.issuperset(ABILITIES)

    def character(self, draft: SheetDraft, role: str) -> Adventurer:
        monster = _monster_lines(draft.clues)
        person = draft.person("npc" if monster else role)
        if monster and "role" not in draft.headings:
            draft.warn(monster[0].line, "This reads as a monster, so it is an NPC.")
        scores = {ability: _ability(draft, ability) for ability in ABILITIES}
        if missing := [ability.upper() for ability, score in scores.items() if score is None]:
            draft.warn(draft.line, f"No score is given for {listed(missing)}, so 10 stands in.")
        character_class, level = _class_and_level(draft)
        return Adventurer(
            **person,
            character_class=character_class,
            level=level,
            background=draft.read_optional("background", _background, ""),
            scores={ability: score or 10 for ability, score in scores.items()},
            bleeds=draft.read_all("bleeds", _bleed),
            counters=_read_counters(draft, monster=bool(monster)),
        )


READER = LabyrinthLordReader()


def _outline(adventurer: Adventurer, safe: Escape, whole: Escape) -> Outline:
    calling = {"Class": whole(adventurer.character_class), "Level": str(adventurer.level)}
    bleeds = [
        bleed.ability.upper() + (f", until {safe(bleed.until)}" if bleed.until else "")
        for bleed in adventurer.bleeds
    ]
    scores = {
        key.upper(): (str(score), score_bonus(score)) for key, score in adventurer.scores.items()
    }
    return Outline(
        calling | {"Background": safe(adventurer.background)}, {"Bleeds": bleeds}, scores
    )


_COLUMNS = ("Class", "Level", "Background", *map(str.upper, ABILITIES), "Bleeds")
WRITER = SheetWriter(_outline, "| Ability | Score |", _COLUMNS)

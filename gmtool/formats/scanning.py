"""Finding the labeled values on one line, however many it has and in whatever order."""

import re
from dataclasses import dataclass

from gmtool.core.labyrinth import CLASSES
from gmtool.formats.clues import LOOSE, Clue
from gmtool.formats.labels import (
    FIELDS,
    INITIALS,
    LISTS,
    PROSE,
    SECTIONS,
    TRAITS,
    key_for,
    label_pattern,
)
from gmtool.formats.values import NUMBER, RUNG, is_blank

_TRAIT = label_pattern(TRAITS)
_ANY_LABEL = label_pattern(TRAITS | FIELDS | SECTIONS)
_INITIAL = "|".join(sorted(INITIALS, key=len, reverse=True))
_CLASS = "(?:" + "|".join(CLASSES).replace("-", "[ -]?") + r")\b"
_LEVEL = r"(?:level|lvl|lv)\.?"
_ASIDE = r"(?: {0,2}(?:\([^()]{0,200}\)|\[[^\[\]]{0,200}\])){0,2}"
_ENDS = r"(?= {0,2}(?:$|[,;|()/]|[-–—.](?: |$))|  )"
# A dash is a separator when a space or a word follows it, and otherwise a minus sign.
_BETWEEN = r"\.? {0,2}(?:[:=] {0,2}|[-–—]{1,2}(?: {1,2}|(?=[a-z])))?"
_RATING = (
    rf"(?:{RUNG}\b(?: {{0,2}}[-+–]?\d{{1,2}}\b)?"
    rf"|{NUMBER}(?![\w%'/])(?: {{1,2}}[-+–]\d\b(?!%)| {{1,2}}0\b)?"
    rf"|[(\[](?:{RUNG}|{NUMBER})[)\]])"
)


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


def _trait_first(labels: str) -> re.Pattern[str]:
    echo = rf"(?: ?\((?:{_TRAIT})\))?"
    return _compiled(rf"({labels})(?![a-z]){echo}{_BETWEEN}({_RATING}{_ASIDE})")


_TRAIT_FIRST = {False: _trait_first(_TRAIT), True: _trait_first(f"{_TRAIT}|{_INITIAL}")}
_RATING_FIRST = _compiled(
    rf"((?:{RUNG}|{NUMBER}){_ASIDE}):? {{1,2}}({_TRAIT})\b(?!:)"
    rf"(?:{_ENDS}|(?= (?:{RUNG}|{NUMBER}|and) ))"
)
_LABELED = _compiled(
    rf"({_ANY_LABEL})(?: ?\([^()]{{0,40}}\))? {{0,2}}(?:[:=]|[-–—] |(?<=  )) {{0,2}}"
)
_NEXT_LABEL = rf"(?:{_ANY_LABEL}) ?[:=]"
_VALUE_ENDS = _compiled(
    rf"  |[,;/]? (?={_NEXT_LABEL})|[,;](?={_NEXT_LABEL})"
    rf"|[,;] ?(?=(?:{_TRAIT}|{_LEVEL}|hp|ac) {_RATING})"
)
_LIST_ENDS = _compiled(rf"(?:[,;.] {{1,2}}|  )(?=(?:{label_pattern(LISTS | PROSE | FIELDS)}):)")
_CLASS_WORDS = r"[a-z]+(?:[ -][a-z]+)??"
_CALLINGS = (
    _compiled(
        rf"(?P<level>\d\d?)(?:st|nd|rd|th)[ -]{_LEVEL}(?: (?P<class>{_CLASS}|{_CLASS_WORDS}{_ENDS}))?"
    ),
    _compiled(
        rf"{_LEVEL} ?(?P<level>\d\d?)(?: (?P<class>{_CLASS})|{_ENDS}|(?= (?:{_ANY_LABEL})\b[ :]+\d))"
    ),
    _compiled(
        rf"(?P<class>{_CLASS}),? ?\(?(?:{_LEVEL} ?|L)?(?P<level>\d\d?)\b(?:(?:st|nd|rd|th) {_LEVEL})?"
    ),
    _compiled(rf"(?P<class>{_CLASS}){_ENDS}"),
    _compiled(rf"(?P<role>N?PC)\b{_ENDS}"),
)
_OWN_CLASS = _compiled(
    rf"{_LEVEL} ?(?P<level>\d\d?) (?P<class>(?!spell){_CLASS_WORDS})(?: ?\)?$|(?=[,;)]))"
)
_INITIAL_SCORE = _compiled(rf"\b(?:{_INITIAL}|{_TRAIT})[:= ]{{0,3}}\d")
_GAP = _compiled(r"(?:[\s,;|/·•:)]|[-–—.](?= |$)|and )*")
_LOOSE_ENDS = re.compile(r"[,;|](?!\d)|  ")
_NAME_ENDS = re.compile(r" ?[,:;(\[] {0,2}| [-–—]{1,2} |  ")
_MOST_LEAD = 70
_MOST_LINE = 4000


@dataclass(frozen=True)
class Scan:
    lead: str = ""
    """The words before the first label, which may be a name."""
    clues: tuple[Clue, ...] = ()

    def count(self, keys: frozenset[str]) -> int:
        return sum(clue.key in keys for clue in self.clues)


def _labeled(text: str, at: int, line: int) -> tuple[list[Clue], int] | None:
    found = _LABELED.match(text, at)
    key = key_for(found[1]) if found else None
    if not found or not key:
        return None
    if key in PROSE:
        end = len(text)
    elif re.match(_NEXT_LABEL, text[found.end() : found.end() + 30], re.I) and key not in LISTS:
        end = found.end()
    else:
        cut = (_LIST_ENDS if key in LISTS else _VALUE_ENDS).search(text, found.end())
        end = cut.start() if cut else len(text)
    value = text[found.end() : end].strip()
    if key == "name" and (named := _after_name(value, line, False)).count(_TELLING):
        return [Clue(line, key, named.lead, named.lead), *named.clues], end
    if key in TRAITS and not is_blank(value) and not re.search("[:=]", found[0]) and "," in value:
        return None
    return [Clue(line, LOOSE if key == "other" else key, value, text[at:end].strip())], end


def _clues_at(text: str, at: int, line: int, initials: bool) -> tuple[list[Clue], int] | None:
    if found := _TRAIT_FIRST[initials].match(text, at):
        key = key_for(found[1]) or INITIALS.get(found[1].lower(), "other")
        # In `STR-12` the dash can only be a separator.
        value = (
            re.sub(r"^[-–](?=\d\d|[5-9])", "", found[2]) if key in INITIALS.values() else found[2]
        )
        return [Clue(line, key, value, found[0])], found.end()
    if found := _RATING_FIRST.match(text, at):
        return [Clue(line, key_for(found[2]) or LOOSE, found[1], found[0])], found.end()
    for pattern in (_OWN_CLASS, *_CALLINGS):
        if found := pattern.match(text, at):
            parts = found.groupdict().items()
            return [
                Clue(line, key, value, value if key != "level" else f"Level {value}")
                for key, value in parts
                if value
            ], found.end()
    return _labeled(text, at, line)


def _clues_from(text: str, at: int, line: int, initials: bool) -> tuple[Clue, ...]:
    clues: list[Clue] = []
    loose_from = at
    while (at := _past_gap(text, at)) < len(text):
        if found := _clues_at(text, at, line, initials):
            clues += found[0]
            at = found[1]
            continue
        cut = _LOOSE_ENDS.search(text, at + 1)
        end = cut.start() if cut else len(text)
        # An unknown label may sit between known ones with only spaces around it.
        if inner := _TRAIT_AFTER_NUMBER.search(text, at, end):
            end = inner.start()
        if clues and clues[-1].key == LOOSE and not clues[-1].value:
            clues.pop()
        else:
            loose_from = at
        clues.append(Clue(line, LOOSE, "", text[loose_from:end].strip()))
        at = end
    return tuple(clues)


_TRAIT_AFTER_NUMBER = _compiled(rf"(?<=[\d)]) (?=(?:{_TRAIT}){_BETWEEN}{_RATING})")
_TELLING = TRAITS | {"level", "role"}


def _past_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _after_name(text: str, line: int, initials: bool) -> Scan:
    """`Hob, 3rd level Halfling`: some words, a break, and then labels."""
    for gap in _NAME_ENDS.finditer(text, 1, _MOST_LEAD):
        if _clues_at(text, gap.end(), line, initials):
            return Scan(text[: gap.start()], _clues_from(text, gap.end(), line, initials))
    return Scan()


def scan(text: str, line: int) -> Scan:
    """A line's clues. It has none if no label opens it or follows a short lead."""
    if len(text) > _MOST_LINE:
        found = _LABELED.match(text)
        key = key_for(found[1]) if found else None
        if found and key and key in LISTS | PROSE:
            return Scan("", (Clue(line, key, text[found.end() :], text),))
        return Scan()
    initials = len(_INITIAL_SCORE.findall(text)) >= 4
    if _clues_at(text, 0, line, initials):
        return Scan("", _clues_from(text, 0, line, initials))
    parted = _after_name(text, line, initials)
    # With only a space after the name, it takes a run of traits to tell a sheet from prose.
    for gap in re.finditer(" ", parted.lead or text[:_MOST_LEAD]):
        if _clues_at(text, gap.end(), line, initials):
            run = Scan(text[: gap.start()], _clues_from(text, gap.end(), line, initials))
            if run.count(TRAITS) >= 3 and (run.count(_TELLING) > parted.count(_TELLING)):
                return run
    return parted

"""Finding the labeled values on one line, however many it has and in whatever order."""

import re
from functools import lru_cache

from gmtool.core.value_class import value_class
from gmtool.formats.read import labels
from gmtool.formats.read.clues import LOOSE, TRAIT, Clue
from gmtool.formats.read.labels import FIELDS, LEVEL, LISTS, PROSE, TRAITS, key_for, trait_key
from gmtool.formats.read.values import NUMBER, RANGE, RUNG, SCALE, is_rated

_TRAIT = labels.pattern(TRAITS)
_ANY_LABEL = labels.pattern(TRAITS | FIELDS | labels.SECTIONS)
_INITIAL = "|".join(sorted(labels.INITIALS, key=len, reverse=True))
_CLASS = "(?:" + "|".join(labels.CLASSES).replace("-", "[ -]?") + r")\b"
_LEVEL = r"(?:level|lvl|lv)\.?"
_ASIDE = r"(?: {0,2}(?:\([^()]{0,200}\)|\[[^\[\]]{0,200}\])){0,2}"
_ENDS = r"(?= {0,2}(?:$|[,;|()/]|[-–—.](?: |$))|  )"
# A dash is a separator when a space or a word follows it, and otherwise a minus sign.
_BETWEEN = r"\.? {0,2}(?:[:=] {0,2}|[-–—]{1,2}(?: {1,2}|(?=[a-z])))?"
_OWN_WORD = r"(?-i:[A-Z])(?!onus|od\b|odifier|ave\b)[a-z]{2,14} ?\([-+–]\d\d?\)"
"""A rung of someone's own ladder: `Colossal (+6)`."""
_RATING = (
    rf"(?:(?:{SCALE},? {{1,2}})?{RUNG}\b(?:{RANGE}{RUNG}\b(?! ?(?:{_TRAIT})\b(?!:)))?"
    rf"(?:(?: {{0,2}}| ?/ ?)[-+–]?\d{{1,2}}\b(?! ?(?:{_TRAIT})(?:$|,)))?"
    rf"(?:{_ASIDE} {SCALE})?|{SCALE}|{_OWN_WORD}"
    rf"|{NUMBER}(?![\w%'])(?:/\d\d?\b| {{1,2}}(?:[-+–]\d\b(?!%)|0\b|{RUNG}(?=$|[,;]|  )))?"
    rf"|[(\[](?:{RUNG}|{NUMBER})(?:[,/ ]{{1,2}}(?:{RUNG}|{NUMBER}))?[)\]])"
)


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


def _trait_first(words: str) -> re.Pattern[str]:
    echo = rf"(?: ?\((?:{_TRAIT})\))?"
    return _compiled(rf"({words})(?![a-z]){echo}{_BETWEEN}({_RATING}{_ASIDE})")


_OR_INITIAL = rf"{_TRAIT}|(?!(?<=\()\w+\))(?:{_INITIAL})"  # `(C1)` is a class and a level.
_TRAIT_FIRST = {False: _trait_first(_TRAIT), True: _trait_first(_OR_INITIAL)}
_OFTEN = "|".join(labels.OFTEN_TRAITS)
_RATING_FIRST = _compiled(
    rf"((?:{RUNG}|{NUMBER}(?!:? +(?:{_OFTEN}))){_ASIDE}):? {{1,2}}({_TRAIT}|{_OFTEN})\b(?!:)"
    rf"( {{1,2}}[-+–]\d(?=$|[,;])| \([-+–]?\d\d?\))?(?:{_ENDS}|(?= (?:{RUNG}|{NUMBER}|and) ))"
)
_ONE_MORE = _compiled(rf"({_TRAIT}|{_OFTEN})\b(?:{_ENDS}|(?= and ))")
_WORD = r"[^\W\d_][\w'’/&.-]{0,20}"
_WORDED = rf"(?=[(\[]?{RUNG}\b|{SCALE}){_RATING}{_ASIDE}"
_OTHER_TRAITS = [
    _compiled(pattern)
    for pattern in (
        rf"({_WORD}(?: (?:{_WORD}|&)){{0,3}}) ?(?:[:=]| [-–—] ) {{0,2}}({_WORDED}|{_OWN_WORD})"
        rf"(?:{_ENDS}|(?= [^:]{{1,30}}[:(]))",
        rf"((?:{_OFTEN})|(?-i:[A-Z])\w*(?: (?-i:[A-Z])\w*)?)(?<!the)(?<!very) {{1,2}}({_WORDED})"
        rf"(?:{_ENDS}|(?= \w+(?: \w+)? {RUNG}))",
        rf"({_OFTEN}) ?[:= ] {{0,2}}((?:[-+–]\d|0)\b{_ASIDE})(?:{_ENDS}|(?= \w+:? [-+–\d]))",
    )
]
"""A trait of any name is known by its ladder word."""
_NUMBER_FIELD = _compiled(
    rf"({labels.pattern(labels.NUMBERS)}) {{1,2}}([-+–]?\d\d?\b{_ASIDE})(?:{_ENDS}|(?= [A-Z]))"
)
_BONUSES = _compiled(
    r"(?:sav(?:es?|ing throws?)|(?:ability )?(?:modifiers|mods|bonuses|checks)|requirements?|"
    rf"prime requisites?)\b[: ]{{1,3}}(?:(?:{_TRAIT})\b[: ]{{0,3}}[-+–]?\d+\+?(?:[,;/ ]|and)*)+"
)
"""These name traits without rating them."""
_COMPOUND = (
    r"(?:(?:xp|exp|experience)\b[a-z /.]{1,25}|(?:(?:to|for) )?(?:next|spell|caster) [a-z]{2,10}"
    rf"|(?:{_ANY_LABEL}) ?/ ?[a-z ]{{1,20}})"
)
"""A label that isn't ours, though it has one of ours in it: `XP/Next level`."""
_COMPOUND_LABELED = _compiled(rf"({_COMPOUND}) ?[:=] {{0,2}}")
_LABELED = _compiled(
    rf"({_ANY_LABEL})(?: ?\([^()]{{0,40}}\))? {{0,2}}(?:[:=]|[-–—] |(?<=  )) {{0,2}}"
)
_NEXT_LABEL = _compiled(rf"(?:{_ANY_LABEL}|{_COMPOUND}) ?[:=]")
_BELONGINGS_END = _compiled(
    rf"  |(?:[,;/·•]| [/·•])? (?={_NEXT_LABEL.pattern})|[,;](?={_NEXT_LABEL.pattern})"
    rf"|[,;] ?(?=(?:{_TRAIT}|{_LEVEL}|hp|ac) {_RATING})"
)
_VALUE_ENDS = _compiled(rf"{_BELONGINGS_END.pattern}|[,;]? (?={_WORD}: {RUNG}\b)")
_LIST_ENDS = _compiled(
    rf"(?:[,;.] {{1,2}}|  )(?=(?:{labels.pattern(LISTS | FIELDS | {'notes'})}|gm notes):)"
    rf"|; (?=(?:{labels.pattern(labels.NUMBERS)}) {NUMBER}(?:$|[,;]))"
    rf"|\. (?=[OD]DF[ :]{{0,2}}[-+–]?\d)"
)
_KIN = rf"(?:(?P<loose>(?:{labels.KIN})(?: (?:{labels.KIN})){{0,2}}) )?"
_KIN_AND_CLASS = rf"{_KIN}(?P<class>{_CLASS})"
_OWN_CLASS = r"(?P<class>(?!spell)[a-z]{1,20}(?:[ -][a-z]{1,20})??)"
_NTH_LEVEL = rf"(?P<level>\d\d?)(?:st|nd|rd|th)[ -]{_LEVEL}"
_LEVEL_N = rf"{_LEVEL} ?(?P<level>\d\d?)"
_CALLINGS = [
    _compiled(pattern)
    for pattern in (
        rf"{_NTH_LEVEL} {_KIN_AND_CLASS}",
        rf"{_LEVEL_N} {_KIN_AND_CLASS}",
        rf"{_KIN}{_NTH_LEVEL}(?: {_OWN_CLASS})?{_ENDS}",
        rf"{_KIN}{_LEVEL_N}(?: {_OWN_CLASS})?{_ENDS}",
        rf"{_LEVEL_N}(?= (?:{_ANY_LABEL})\b[ :]{{1,3}}\d)",
        rf"{_KIN_AND_CLASS},? {_NTH_LEVEL}",
        rf"{_KIN_AND_CLASS},? ?\(?(?:{_LEVEL} ?|L)?(?P<level>\d\d?)\b",
        rf"(?:class )?{_KIN_AND_CLASS}{_ENDS}",
        rf"(?P<role>N?PC)\b{_ENDS}",
    )
]
_DISCIPLINE = _compiled(rf"{LEVEL} [^:]{{1,60}}|[^:]{{1,60}}[ :(]{{1,3}}{LEVEL}[).]{{0,2}}")
_INITIAL_SCORE = _compiled(rf"\b(?:{_INITIAL}|{_TRAIT})[:= ]{{0,3}}\d")
_LONE_SCORE = re.compile(r"[A-Z]{2}[:= ]{1,3}\d\d?(?:$| {1,2}\(?[-+0])")
_RUNS_ON = re.compile(r" (?:or|to|in|on|for|at|if|when|with|but|is)\b")
_GAP = _compiled(r"(?:[\s,;|/·•:)\]]|[-–—.](?= |$)|and )*")
_LOOSE_ENDS = _compiled(rf"[,;|](?!\d)|  |(?<=[\d)]) (?=(?:{_TRAIT}){_BETWEEN}{_RATING})")
_NAME_ENDS = re.compile(r" ?[,:;(\[] {0,2}| [-–—/]{1,2} |  ")
_NAME_WITHOUT_COLON = re.compile(r"(?:Name|NAME) ([A-Z][\w.']*(?: [\w.']+){0,3})")
CALLING = frozenset(("class", "level", "role"))
_TELLING = TRAITS | {"level", "role"}
_MOST_LEAD = 70
_MOST_LINE = 4000
_Match = tuple[list[Clue], int] | None
"""The clues that start at some place, and where they end."""


@value_class
class Scan:
    lead: str = ""
    """The words before the first label, which may be a name."""
    clues: tuple[Clue, ...] = ()

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(clue.key for clue in self.clues)

    @property
    def is_vague(self) -> bool:
        """It has no label of ours, beyond what an item of a list might say of itself."""
        if self.lead or TRAIT in self.keys:
            return self.keys <= {TRAIT, LOOSE, *labels.NUMBERS}
        return not self.clues

    def count(self, keys: frozenset[str]) -> int:
        return sum(clue.key in keys for clue in self.clues)


def _end_of(key: str, label: str) -> re.Pattern[str]:
    """What ends the value of a label, before the end of its line."""
    if key in LISTS or label == "attributes":
        return _LIST_ENDS
    return _BELONGINGS_END if label in labels.BELONGINGS else _VALUE_ENDS


class _Scanner:
    def __init__(self, text: str, line: int) -> None:
        self.text, self.line = text, line
        self.initials = len(_INITIAL_SCORE.findall(text)) >= 3 or bool(_LONE_SCORE.match(text))

    def _trait(self, at: int) -> _Match:
        if match := _TRAIT_FIRST[self.initials].match(self.text, at):
            label, value = match[1], match[2]
            key = key_for(label) or labels.INITIALS.get(label.lower(), LOOSE)
            if key in labels.SCORES:  # In `STR-12` the dash can only be a separator.
                value = re.sub(r"^[-–](?=\d\d|[5-9])", "", value)
        elif match := _RATING_FIRST.match(self.text, at):
            label, key, value = match[2], trait_key(match[2]), match[1] + (match[3] or "")
        if not match or _RUNS_ON.match(self.text, match.end()):
            return None
        return [Clue(self.line, key, value, match[0], label)], match.end()

    def _calling(self, at: int) -> _Match:
        for pattern in _CALLINGS:
            if match := pattern.match(self.text, at):
                clues = [
                    Clue(self.line, key, value, f"Level {value}" if key == "level" else value)
                    for key, value in match.groupdict().items()
                    if value
                ]
                return clues, match.end()
        return None

    def other_trait(self, at: int) -> _Match:
        for pattern in _OTHER_TRAITS:
            if (match := pattern.match(self.text, at)) and labels.may_be_trait(match[1]):
                clue = Clue(self.line, trait_key(match[1]), match[2], match[0], match[1])
                return ([clue], match.end()) if clue.key == TRAIT else None
        return None

    def _unmarked(self, at: int) -> _Match:
        """What needs no colon after its label."""
        if match := _BONUSES.match(self.text, at):
            return [Clue(self.line, LOOSE, "", match[0].rstrip(",;/ "))], match.end()
        if match := _NUMBER_FIELD.match(self.text, at):
            return [Clue(self.line, key_for(match[1]) or LOOSE, match[2], match[0])], match.end()
        return None

    def _labeled(self, at: int) -> _Match:
        text, ours = self.text, _LABELED.match(self.text, at)
        match = ours or _COMPOUND_LABELED.match(text, at)
        key = key_for(ours[1]) if ours else "other"
        if not match or not key:
            return None
        start = match.end()
        if key == "attributes" and (self._trait(start) or self.other_trait(start)):
            return [Clue(self.line, key, "", "")], start
        if key in PROSE:
            end = len(text)
        elif _NEXT_LABEL.match(text, start) and (key not in LISTS or match[0].endswith("  ")):
            end = start
        else:
            cut = _end_of(key, match[1].lower()).search(text, start)
            end = cut.start() if cut else len(text)
        value = text[start:end].strip()
        if key == "name" and (named := _Scanner(value, self.line).after_name()).count(_TELLING):
            return [Clue(self.line, key, named.lead, named.lead), *named.clues], end
        key = LOOSE if key == "other" or (key == "attributes" and not is_rated(value)) else key
        return [Clue(self.line, key, value, text[at:end].strip(), match[1])], end

    def clues_at(self, at: int) -> _Match:
        """The clues that begin at `at`, by the first kind of pattern that fits."""
        return (
            self._trait(at)
            or self._calling(at)
            or self._unmarked(at)
            or self.other_trait(at)
            or self._labeled(at)
        )

    def _by_rung(self, last: Clue, at: int) -> _Match:
        """`Fair: Brains, Craft` gives one rating to several traits."""
        listing = last.key in TRAITS and last.source.startswith(f"{last.value}:")
        if not (listing and (match := _ONE_MORE.match(self.text, at))):
            return None
        source = f"{last.value}: {match[1]}"
        return [Clue(self.line, trait_key(match[1]), last.value, source, match[1])], match.end()

    def clues_from(self, at: int) -> tuple[Clue, ...]:
        """Every clue from `at` to the line's end. What fits no pattern becomes a loose clue."""
        text = self.text
        clues: list[Clue] = []
        loose_from = None
        rated = False
        while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text):
            if hit := (clues and self._by_rung(clues[-1], at)) or self.clues_at(at):
                clues += hit[0]
                at, loose_from = hit[1], None
                rated = rated or any(clue.key in labels.BESIDE_LEVELS for clue in hit[0])
                continue
            cut = _LOOSE_ENDS.search(text, at + 1)
            end = cut.start() if cut else len(text)
            if rated and _DISCIPLINE.fullmatch(text, at, end):
                clues.append(Clue(self.line, "disciplines", text[at:end], text[at:end]))
                loose_from = None
            elif loose_from is None:
                clues.append(Clue(self.line, LOOSE, "", text[at:end].strip()))
                loose_from = at
            else:  # Unknown pieces in a row stay together, as they were written.
                clues[-1] = Clue(self.line, LOOSE, "", text[loose_from:end].strip())
            at = end
        return tuple(clues)

    def after_name(self) -> Scan:
        """`Hob, 3rd level Halfling`: some words, a break, and then labels."""
        for gap in _NAME_ENDS.finditer(self.text, 1, _MOST_LEAD):
            if self.clues_at(gap.end()):
                return Scan(self.text[: gap.start()], self.clues_from(gap.end()))
        return Scan()

    def after_words(self, within: int) -> Scan:
        """With only a space after the name, it takes a run of traits to tell it from prose."""
        for gap in re.finditer(" ", self.text[:within]):
            if self._trait(gap.end()) or self._calling(gap.end()) or self._labeled(gap.end()):
                lead, clues = self.text[: gap.start()], self.clues_from(gap.end())
                if lead.lower().endswith(" the") and clues[0].key == "class":
                    lead += f" {clues[0].source}"
                run = Scan(lead, clues)
                return run if run.count(TRAITS) >= 3 else Scan()
        return Scan()


@lru_cache(maxsize=16)  # Several readers ask about each line in turn.
def scan(text: str, line: int) -> Scan:
    """A line's clues. It has none if no label opens it or follows a short lead."""
    if len(text) > _MOST_LINE:
        match = _LABELED.match(text)
        if match and (key := key_for(match[1])) and key in LISTS | PROSE:
            return Scan("", (Clue(line, key, text[match.end() :], text),))
        return Scan()
    if match := _NAME_WITHOUT_COLON.fullmatch(text):
        return Scan("", (Clue(line, "name", match[1], text),))
    scanner = _Scanner(text, line)
    opening = scanner.clues_at(0)
    if opening and not (opening[0] and opening[0][0].key == TRAIT):
        return Scan("", scanner.clues_from(0))
    parted = scanner.after_name()
    run = scanner.after_words(len(parted.lead) or _MOST_LEAD)
    led = run if run.count(_TELLING) > parted.count(_TELLING) else parted
    # `Bob Strength: Good Dex: Fair Con: Poor` and `Johnny Good, Thief 3` open with names.
    named = (led is run and not is_rated(run.lead) and ":" not in run.lead) or led.count(CALLING)
    return Scan("", scanner.clues_from(0)) if opening and not named else led

"""Taking the GM's sections, and the secrets within each line, out of a sheet."""

import re
from dataclasses import dataclass, replace

from gmtool.core.text.names import fold
from gmtool.core.text.phrases import present
from gmtool.core.text.secrecy import find_secret, is_secret_heading, split_secrets
from gmtool.formats.read.clues import LOOSE, Clue
from gmtool.formats.read.labels import (
    LEVEL,
    LISTS,
    OFTEN_TRAITS,
    SECTIONS,
    TRAITS,
    exact_key,
    key_for,
)
from gmtool.formats.read.text.lists import secret_clue
from gmtool.formats.read.text.markup import BOLD, Line
from gmtool.formats.read.text.scanning import scan
from gmtool.formats.read.text.sections import ScannedLine, SectionReader, item, unlabeled
from gmtool.formats.read.values import RUNG, VALUE

CAPITALS, ALONE, INLINE = range(BOLD + 1, BOLD + 4)
"""The ranks below any heading's: a label on a line of its own, and one with its value."""


def _rank_of(line: Line) -> int:
    """The rank of a line that is a label and nothing more. A lower number outranks a higher."""
    return line.heading or (CAPITALS if line.text.isupper() else ALONE)


@dataclass
class GmSection:
    """A run of lines under a label or heading that marks them as the GM's."""

    opening: Line
    rank: int
    outranked: bool
    """A higher heading stands over it, so the next character has a heading too."""
    after_name: bool
    """Its sheet has a `Name:` line, so the next may begin with one."""
    count: int = 0
    after_title: bool = False
    """The last line could be the next character's name."""

    def ends_at(self, line: Line) -> bool:
        if heading := line.heading or line.was_heading:
            # A lower heading that comes first can only belong to it.
            return heading <= self.rank and (
                self.count > 0 or self.rank <= BOLD or self.rank == INLINE
            )
        if line.quote is not None or (line.depth > self.opening.depth and self.rank > BOLD):
            return False
        is_an_item = self.rank == INLINE and self.opening.bullet
        if is_an_item and (line.bullet or line.depth < self.opening.depth):
            return True
        if key_for(line.text) in SECTIONS and not line.bullet:
            return _rank_of(line) <= self.rank and (self.count > 0 or self.rank == INLINE)
        scanned = scan(line.text, line.number)
        opens_with_a_trait = any(fold(clue.label) in OFTEN_TRAITS for clue in scanned.clues[:1])
        if scanned.is_vague and not opens_with_a_trait:
            return False
        keys = scanned.keys - TRAITS - {LOOSE}
        rated = sum(clue.key in TRAITS and bool(VALUE.match(clue.value)) for clue in scanned.clues)
        if self.rank == INLINE and not scanned.lead and (rated or (keys and ":" in line.text)):
            return True
        if "name" in keys:
            return line.apart and (self.after_name or not self.outranked)
        if self.outranked and self.rank < BOLD:
            return False
        if scanned.lead:
            return rated > 2
        opens = rated or keys & {"class", "level", "player", "role", "game"}
        return bool((opens and self.after_title) or (rated and line.apart and self.rank > BOLD))


_RATING = re.compile(rf"{LEVEL}|{RUNG}(?: \(\d\))?|[-+]?\d|(?:[-+]\d|0), .*", re.I)
_FAULTS = ("secret identity", "secret", "dark secret")
"""Common faults, which among other items are no headings."""
_SECRETS = frozenset(["gm_notes"])


def _is_rated(secret: str) -> bool:
    """`Referee: Expert` is a discipline, and `Hidden: -2` an effect."""
    opening = find_secret(secret)
    return bool(opening and opening["label"] and _RATING.fullmatch(secret, opening.end()))


def _secret_line(section: GmSection, line: Line) -> ScannedLine:
    could_name = not line.heading and line.quote is None and line.could_name
    could_name = could_name and (section.count > 0 or section.rank == INLINE)
    clue = Clue(line.number, "gm_notes", line.prose, line.prose)
    scanned = ScannedLine(line, [clue], could_name=could_name)
    section.count, section.after_title = section.count + 1, scanned.may_name
    return scanned


class LineReader:
    """Reads lines in order, keeping the GM's apart and handing the rest to a `SectionReader`."""

    def __init__(self) -> None:
        self.public = SectionReader()
        self.secret: GmSection | None = None
        self._highest = INLINE + 1
        """The highest rank of any line so far."""
        self._named = False

    def section_at(self, line: Line) -> str:
        if self.secret and not self.secret.ends_at(line):
            return "gm_notes"
        return self.public.section.key if self.public.section and self.public.holds(line) else ""

    def read(self, line: Line) -> ScannedLine:
        if self.secret and self.secret.ends_at(line):
            self.secret = None
        scanned = _secret_line(self.secret, line) if self.secret else self._with_secrets(line)
        self._highest = min(self._highest, line.heading or INLINE)
        self._named |= "name" in scanned.keys
        return scanned

    def _open_secret(self, line: Line, rank: int) -> None:
        outranked = self._highest < min(rank, BOLD)
        self.secret = GmSection(line, rank, outranked=outranked, after_name=self._named)

    def _heads_secrets(self, line: Line) -> bool:
        section = self.public.section
        if line.text.lower() in _FAULTS and section and section.key in LISTS:
            return bool(line.heading) or line.text.isupper() or (line.apart and not line.bullet)
        if (line.heading or line.text.isupper()) and is_secret_heading(line.text):
            return True
        unbracketed = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", line.text)
        return ":" not in unbracketed[:-1] and key_for(line.text.removesuffix(":")) == "gm_notes"

    def _is_power(self, line: Line, public: str, rest: str) -> bool:
        """A power has GM text of its own, so its line stays whole."""
        last = scan(public, 0).clues[-1:]
        if last and last[0].key == "powers":
            return bool(last[0].value) and "notes" not in rest.partition(":")[0].lower()
        section = self.public.section
        in_powers = bool(section and section.key == "powers" and public)
        return in_powers and self.public.holds(replace(line, text=public))

    def _with_secrets(self, line: Line) -> ScannedLine:
        section = self.public.section
        if section and section.claims(line):
            return item(section, line)
        if self._heads_secrets(line):
            if self._highest > INLINE:
                return unlabeled(line, could_name=True)  # It is the title of the whole file.
            self._open_secret(line, INLINE if line.bullet else _rank_of(line))
            value = "" if exact_key(line.text) else line.text
            return ScannedLine(line, [Clue(line.number, "gm_notes", value, line.text)], _SECRETS)
        text = line.text if line.quote is None else line.quote
        public, asides, rest = split_secrets(text)
        if key_for(text.partition(":")[0]) == "gm_notes" and ":" in text:
            public, asides, rest = "", [], text
        if not (asides or rest) or _is_rated(rest) or self._is_power(line, public, rest):
            return self.public.read(line)
        clues = [secret_clue(line.number, secret) for secret in present(*asides, rest)]
        if rest:
            self._open_secret(line, line.was_heading or (INLINE if clues[-1].value else ALONE))
        if not public:
            return ScannedLine(line, clues, _SECRETS if self._named or rest else frozenset())
        scanned = self.public.read(replace(line, text=public, quote=line.quote and public))
        if [clue.key for clue in scanned.clues] == [LOOSE] and not scanned.may_name:
            return unlabeled(line)  # It is all the GM's anyway, so it stays in one piece.
        return replace(scanned, clues=[*scanned.clues, *clues], secrets=tuple(clues))

"""What each line of a sheet says, given the section that it falls under."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gmtool.core.frozen import frozen
from gmtool.core.text.names import MAX_NAME, same_name
from gmtool.core.text.phrases import present
from gmtool.formats.escapes import hidden
from gmtool.formats.read.clues import LOOSE, SECTION, Clue
from gmtool.formats.read.labels import (
    CLASSES,
    FIELDS,
    LEVEL,
    LISTS,
    PROSE,
    SECTIONS,
    TRAITS,
    exact_key,
    key_for,
)
from gmtool.formats.read.secrecy import find_secret, is_secret_heading, split_secrets
from gmtool.formats.read.text.gm_sections import ALONE, INLINE, GmSection, rank_of
from gmtool.formats.read.text.lists import ListReader, list_items, secret_clue
from gmtool.formats.read.text.markup import BOLD, Line
from gmtool.formats.read.text.scanning import Scan, scan
from gmtool.formats.read.values import RANKED, VALUE

_HEADING = re.compile(r"([^:(]{1,40}):? *(\([^()]*\))?:?")
_RANKED_LISTS = ("disciplines", "skills")
_OWN_LABEL = re.compile(r"[^\W\d][\w'’]*(?: [\w'’]+){0,2}(?: ?\(.*\))?:(?: |$)")
_RATING = re.compile(rf"{LEVEL}|[-+]?\d|(?:[-+]\d|0), .*", re.I)
_FAULTS = ("secret identity", "secret", "dark secret")
"""Common faults, which among other items are no headings."""
_SECRETS = frozenset(["gm_notes"])
_INLINE = 10_000
"""The depth of a section whose items are on its label's own line, so that nothing is under it."""


@frozen
class ScannedLine:
    """A line, and what it says."""

    line: Line
    clues: list[Clue]
    keys: frozenset[str] = frozenset()
    """The labels of ours that it has. A line of prose or an item of a list has none."""
    lead: str = ""
    could_name: bool = False
    """It is short and unlabeled, as a name on a line of its own is."""
    secrets: tuple[Clue, ...] = ()
    """Those of the clues that were cut out of the line."""

    @property
    def may_name(self) -> bool:
        """It also stands out, as a heading or after a gap."""
        return self.could_name and bool(self.line.heading or self.line.apart)


def _could_name(line: Line) -> bool:
    text = line.text.removesuffix(":")
    sentence = text.endswith(".") and len(text.split()) > 3
    plain = not (line.bullet or sentence or ":" in text) and 0 < len(text) <= MAX_NAME
    return (bool(line.heading) or plain) and "character sheet" not in text.lower()


def unlabeled(line: Line, *, could_name: bool = False) -> ScannedLine:
    clues = [Clue(line.number, LOOSE, "", line.text)] if line.text else []
    return ScannedLine(line, clues, could_name=could_name and _could_name(line))


def _opens_a_fudge_sheet(line: Line, below: Sequence[Line]) -> bool:
    """Over ladder words, `Thief` is a name and not a class."""
    clues = (clue for other in below for clue in scan(other.text, 0).clues)
    rated = any(clue.key in TRAITS and RANKED.match(clue.value) for clue in clues)
    return rated and bool(line.heading or line.apart)


def with_values_joined(lines: Sequence[Line]) -> Iterator[Line]:
    """A label alone on its line takes the next line for its value, as web pages paste."""
    at = 0
    while at < len(lines):
        line, below = lines[at], lines[min(at + 1, len(lines) - 1)]
        key = key_for(line.text) if line.text.rstrip(":").replace(" ", "").isalpha() else None
        if key in TRAITS or key == "level":
            joins = bool(VALUE.fullmatch(below.text))
        else:
            marked = line.text.endswith(":") or (key != "name" and bool(line.heading))
            joins = key in FIELDS and (marked or line.text.lower() in ("name", "class"))
            joins = joins and _could_name(below) and not (below.heading or key_for(below.text))
        if same_name(line.text[:20], CLASSES) and _opens_a_fudge_sheet(
            line, lines[at + 1 : at + 4]
        ):
            line = replace(line, text=hidden(line.text))
        if joins and below is not line and not below.cells:
            line = replace(
                line,
                text=f"{line.text.rstrip(':')}: {below.text}",
                heading=0,
                was_heading=line.heading,
            )
            at += 1
        yield line
        at += 1


class SectionReader:
    """Reads lines in order."""

    def __init__(self) -> None:
        self.section: ListReader | None = None
        self.secret: GmSection | None = None
        self._highest = INLINE + 1
        """The highest rank of any line so far."""
        self._named = False

    def read(self, line: Line) -> ScannedLine:
        if self.secret and self.secret.ends_at(line):
            self.secret = None
        scanned = _secret_line(self.secret, line) if self.secret else self._with_secrets(line)
        self._highest = min(self._highest, line.heading or INLINE)
        self._named |= "name" in scanned.keys
        return scanned

    def _open_secret(self, line: Line, rank: int) -> None:
        self.secret = GmSection(
            line, rank, outranked=self._highest < min(rank, BOLD), after_name=self._named
        )

    def _heads_secrets(self, line: Line) -> bool:
        if line.text.lower() in _FAULTS and self.section and self.section.key in LISTS:
            return bool(line.heading) or line.text.isupper() or (line.apart and not line.bullet)
        if (line.heading or line.text.isupper()) and is_secret_heading(line.text):
            return True
        return ":" not in line.text[:-1] and key_for(line.text.removesuffix(":")) == "gm_notes"

    def _with_secrets(self, line: Line) -> ScannedLine:
        """Takes out what is marked as the GM's, and reads the rest."""
        section = self.section
        if section and section.claims(line):
            return _item(section, line)
        if self._heads_secrets(line):
            if self._highest > INLINE:
                return unlabeled(line, could_name=True)  # It is the title of the whole file.
            self._open_secret(line, INLINE if line.bullet else rank_of(line))
            value = "" if exact_key(line.text) else line.text
            return ScannedLine(line, [Clue(line.number, "gm_notes", value, line.text)], _SECRETS)
        text = line.text if line.quote is None else line.quote
        public, asides, rest = split_secrets(text)
        if key_for(text.partition(":")[0]) == "gm_notes" and ":" in text:
            public, asides, rest = "", [], text
        if not (asides or rest) or _is_rated(rest) or self._is_power(line, public, rest):
            return self._read(line)
        clues = [secret_clue(line.number, secret) for secret in present(*asides, rest)]
        if rest:
            self._open_secret(line, line.was_heading or (INLINE if clues[-1].value else ALONE))
        if not public:
            return ScannedLine(line, clues, _SECRETS if self._named or rest else frozenset())
        scanned = self._read(replace(line, text=public, quote=line.quote and public))
        return replace(scanned, clues=[*scanned.clues, *clues], secrets=tuple(clues))

    def _is_power(self, line: Line, public: str, rest: str) -> bool:
        """A power has GM text of its own, so its line stays whole."""
        last = scan(public, 0).clues[-1:]
        if last and last[0].key == "powers":
            return bool(last[0].value) and "notes" not in rest.partition(":")[0].lower()
        section = self.section
        in_powers = section and section.key == "powers" and public
        return bool(
            in_powers
            and section
            and (_holds(section, line) or (not last and _continues(section, line)))
        )

    def _read(self, line: Line) -> ScannedLine:
        section = self.section
        if section and section.key in PROSE and line.quote is not None:
            return ScannedLine(line, section.read(line))
        if section and _holds(section, line):
            return _item(section, line)
        heading = _HEADING.fullmatch(line.text) if len(line.text) < 200 else None
        key = key_for(heading[1]) if heading else None
        if heading and key and (key in SECTIONS or (key == "background" and line.heading)):
            return self._open(line, key, has_aside=bool(heading[2]))
        found = scan(line.text, line.number)
        if found.clues and not (section and _outweighs(section, line, found)):
            return self._labeled(line, found)
        if section and _continues(section, line):
            return _item(section, line)
        self.section = None
        return unlabeled(line, could_name=True)

    def _open(self, line: Line, key: str, *, has_aside: bool) -> ScannedLine:
        self.section = ListReader(key, line.depth, line.heading)
        if key in ("other", "background"):
            return unlabeled(line)
        kept = unlabeled(line).clues if has_aside else []
        return ScannedLine(
            line, [Clue(line.number, SECTION, key, line.text), *kept], frozenset([key])
        )

    def _labeled(self, line: Line, found: Scan) -> ScannedLine:
        clues = [
            item
            for clue in found.clues
            for item in (
                list_items(clue.line, clue.key, clue.value) if clue.key in LISTS else [clue]
            )
        ]
        keys, last = frozenset(clue.key for clue in found.clues) - {LOOSE}, found.clues[-1]
        if last.key in LISTS | PROSE:
            # A list that ends in a separator goes on in the next line.
            unfinished = not last.value or (last.key in LISTS and last.value.endswith((",", ";")))
            self.section = ListReader(last.key, line.depth if unfinished else _INLINE)
            self.section.continue_from(line, has_items=bool(last.value))
        elif (
            self.section
            and self.section.key != "attributes"
            and (keys or line.apart or self.section.key in LISTS)
        ):
            self.section = None
        return ScannedLine(line, clues, keys, found.lead)


def _secret_line(section: GmSection, line: Line) -> ScannedLine:
    could_name = not line.heading and line.quote is None and _could_name(line)
    could_name = could_name and (section.count > 0 or section.rank == INLINE)
    scanned = ScannedLine(
        line, [Clue(line.number, "gm_notes", line.prose, line.prose)], could_name=could_name
    )
    section.count, section.after_title = section.count + 1, scanned.may_name
    return scanned


def _is_rated(secret: str) -> bool:
    """`Referee: Expert` is a discipline, and `Hidden: -2` an effect."""
    found = find_secret(secret)
    return bool(found and found["label"] and _RATING.fullmatch(secret, found.end()))


def _holds(section: ListReader, line: Line) -> bool:
    """An item set in under its heading belongs there, even if it looks like a label."""
    if line.heading or section.key == "attributes" or line.depth <= section.depth:
        return False
    if section.key in _RANKED_LISTS:
        return bool(RANKED.search(line.text))
    if section.key in ("other", "background"):
        return not scan(line.text, line.number).count(TRAITS | FIELDS - {"level"})
    return True


def _outweighs(section: ListReader, line: Line, found: Scan) -> bool:
    """Whether a line with labels in it is still no more than an item of its section."""
    if section.key not in LISTS | PROSE or line.heading or not _continues(section, line):
        return False
    first = found.clues[0]
    if found.lead:
        return not line.apart and not (section.depth == _INLINE and found.count(TRAITS) > 1)
    if section.key in PROSE:
        traits = [clue for clue in found.clues if clue.key in TRAITS]
        unrated = any(not VALUE.match(clue.value) for clue in traits)
        if first.key == LOOSE or unrated:
            return True
    # In a run of items, `Craft: Master`, `Thief 2` and the gift `Great Strength` are items too.
    in_run = section.depth != _INLINE and not line.apart
    if ":" in line.text:
        return bool(in_run and re.fullmatch(LEVEL, first.value, re.I))
    lone = len(found.clues) == 1
    if first.key == "class":
        return lone or (in_run and section.key in _RANKED_LISTS)
    return lone and in_run and section.key not in (*_RANKED_LISTS, *PROSE)


def _continues(section: ListReader, line: Line) -> bool:
    if line.heading:
        return 0 < section.heading < line.heading and section.key == "powers"
    if section.depth == _INLINE:
        return not line.apart and (section.key in PROSE or line.depth > section.item_depth)
    return bool(section.heading) or not line.apart or line.bullet or not section.count


def _item(section: ListReader, line: Line) -> ScannedLine:
    # The first item is never the next character's name, and nor is a heading inside the section.
    could_name = section.count > 0 and not line.heading
    if section.key in PROSE and _OWN_LABEL.match(line.text):
        section.key = "other"  # From here on it is under a label that isn't known to be public.
    if section.key in LISTS | PROSE | {"attributes"}:
        return ScannedLine(line, section.read(line), could_name=could_name and _could_name(line))
    section.count += 1
    return unlabeled(line, could_name=could_name)

"""What each public line of a sheet says, given the section that it falls under."""

import re

from gmtool.core.frozen import frozen
from gmtool.core.text.names import fold
from gmtool.formats.read.clues import LOOSE, SECTION, TRAIT, Clue
from gmtool.formats.read.labels import LISTS, OFTEN_TRAITS, PROSE, SECTIONS, TRAITS, key_for
from gmtool.formats.read.text.lists import ListReader, list_items
from gmtool.formats.read.text.markup import Line
from gmtool.formats.read.text.membership import is_item, is_set_in
from gmtool.formats.read.text.scanning import Scan, scan

_HEADING = re.compile(r"([^:(\[]{1,40}?)(:?) *(\([^()]*\)|\[[^\[\]]*\])?(:?)")
_OWN_LABEL = re.compile(r"[^\W\d][\w'’]*(?: [\w'’]+){0,2}(?: ?\(.*\))?:(?: |$)")
_UNKNOWN_VALUE = re.compile(r".*(?::| [-+]\d+(?: ?\(.*\))?$)")
_ITEMIZED = LISTS | {"attributes"}


@frozen
class ScannedLine:
    """A line, and what it says."""

    line: Line
    clues: list[Clue]
    keys: frozenset[str] = frozenset()
    """The labels of ours that it has. A line of prose or an item of a list has none."""
    lead: str = ""
    """The words before its first label, which may be a name."""
    could_name: bool = False
    secrets: tuple[Clue, ...] = ()
    """Those of the clues that were cut out of the line."""

    @property
    def may_name(self) -> bool:
        """It also stands out, as a heading or after a gap."""
        return self.could_name and bool(self.line.heading or self.line.apart)


def unlabeled(line: Line, *, could_name: bool = False) -> ScannedLine:
    clues = [Clue(line.number, LOOSE, "", line.text)] if line.text else []
    return ScannedLine(line, clues, could_name=could_name and line.could_name)


def _heading_key(line: Line, section: ListReader | None) -> str | None:
    if len(line.text) > 200 or not (found := _HEADING.fullmatch(line.text)):
        return None
    marked = bool(found[2] or found[4] or line.heading)
    key = key_for(found[1], heading=marked)
    if key in SECTIONS or (key == "background" and line.heading):
        return key
    # A heading that we don't know still ends a list of names, which nothing describes.
    ends = section and section.key in ("gifts", "faults", "perks") and line.text.endswith(":")
    return "other" if ends and not key and not line.bullet else None


class SectionReader:
    """Reads lines in order."""

    def __init__(self) -> None:
        self.section: ListReader | None = None
        self._attributes: set[str] = set()

    def holds(self, line: Line) -> bool:
        section, found = self.section, scan(line.text, line.number)
        return bool(
            section
            and (is_set_in(section, line) or is_item(section, line, found, self._attributes))
        )

    def read(self, line: Line) -> ScannedLine:
        section = self.section
        if section and section.key in PROSE and line.quote is not None:
            return ScannedLine(line, section.read(line))
        if (key := _heading_key(line, section)) and not (section and is_set_in(section, line)):
            return self._open(line, key)
        if section and self.holds(line):
            return item(section, line)
        if (found := scan(line.text, line.number)).clues:
            return self._labeled(line, found)
        self.section = None
        return unlabeled(line, could_name=True)

    def _open(self, line: Line, key: str) -> ScannedLine:
        self.section = ListReader(key, line.depth, line.heading)
        if key in ("other", "background"):
            return unlabeled(line, could_name=not key_for(line.text))
        kept = (
            []
            if re.fullmatch(r"[^(\[]*", line.text) and key_for(line.text)
            else unlabeled(line).clues
        )
        heading = Clue(line.number, SECTION, key, line.text)
        return ScannedLine(line, [heading, *kept], frozenset([key]))

    def _labeled(self, line: Line, found: Scan) -> ScannedLine:
        clues: list[Clue] = []
        for clue in found.clues:
            if clue.key in _ITEMIZED:
                clues += [Clue(clue.line, SECTION, clue.key, "")]
            clues += (
                list_items(clue.line, clue.key, clue.value) if clue.key in _ITEMIZED else [clue]
            )
        keys, last = frozenset(clue.key for clue in found.clues) - {LOOSE}, found.clues[-1]
        if "name" in keys:
            self._attributes = set()
        self._attributes |= {fold(clue.label) for clue in clues if clue.key in TRAITS}
        section = self.section
        under_attributes = bool(section and section.key == "attributes")
        if last.key in LISTS | PROSE:
            self.section = ListReader(last.key, line.depth, inline=bool(last.value))
        elif section and not under_attributes and (keys or line.apart or section.key in LISTS):
            self.section = None
        if found.lead and (_UNKNOWN_VALUE.match(found.lead) or key_for(found.lead)):
            # `Eyes: green, Aim: Good` opens with a label that we don't know, and not with a name.
            if not keys & TRAITS or key_for(found.lead):
                return unlabeled(line)
            return ScannedLine(line, [Clue(line.number, LOOSE, "", found.lead), *clues], keys)
        if line.could_name and len(clues) == 1 and last.key == TRAIT and not under_attributes:
            # `Johnny Good` is a trait only if it doesn't turn out to be a name.
            sure = fold(last.label) in OFTEN_TRAITS or not (line.apart or line.heading)
            return ScannedLine(line, clues, keys if sure else frozenset(), could_name=not sure)
        return ScannedLine(line, clues, keys, found.lead)


def item(section: ListReader, line: Line) -> ScannedLine:
    # The first item is never the next character's name, and nor is a heading inside the section.
    could_name = section.count > 0 and not line.heading
    if section.key in PROSE and _OWN_LABEL.match(line.text):
        section.key = "other"  # From here on it is under a label that isn't known to be public.
    if section.key in _ITEMIZED | PROSE:
        return ScannedLine(line, section.read(line), could_name=could_name and line.could_name)
    section.count += 1
    return unlabeled(line, could_name=could_name)

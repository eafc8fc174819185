"""What each public line of a sheet says, given the section that it falls under."""

import re

from gmtool.core.text.names import fold
from gmtool.core.value_class import value_class
from gmtool.formats.read.clues import LOOSE, SECTION, TRAIT, Clue
from gmtool.formats.read.labels import (
    BELONGINGS,
    FIELDS,
    LEVEL,
    LISTS,
    NUMBERS,
    OFTEN_TRAITS,
    PROSE,
    QUIRKS,
    RANKED_LISTS,
    SECTIONS,
    TRAITS,
    is_skill_group,
    key_for,
)
from gmtool.formats.read.text.lists import ListReader, list_items
from gmtool.formats.read.text.markup import Line
from gmtool.formats.read.text.scanning import Scan, scan
from gmtool.formats.read.values import VALUE, is_rated


def _is_indented_item(section: ListReader, line: Line) -> bool:
    """An item that is indented under its heading belongs there, even if it looks like a heading."""
    if section.key == "skills" and is_skill_group(line.text.partition(":")[0]):
        return not section.inline and (not line.heading or _reaches(section, line))
    if line.heading or section.inline or section.key == "attributes" or line.depth <= section.depth:
        return False
    if section.key in RANKED_LISTS:
        return is_rated(line.text) and not scan(line.text, 0).count(LISTS | {"level"})
    if section.key in ("other", "background"):
        return not scan(line.text, 0).count((TRAITS | FIELDS) - {"level", TRAIT})
    return True


def _reaches(section: ListReader, line: Line) -> bool:
    """Whether the section goes on as far as this line, by the layout alone.

    A gap ends a list, unless the list has a heading or what follows is rated.
    """
    if line.heading:
        return 0 < section.heading < line.heading and section.key in ("powers", "skills")
    rated = section.key in RANKED_LISTS and is_rated(line.text)
    if section.inline:
        return not line.apart and (rated or section.key in PROSE or line.depth > section.depth)
    last = section.last
    if section.key in QUIRKS and last and not line.bullet:
        outdented = last.bullet and line.depth < last.depth
        if outdented or (line.apart and section.count > 1 and not last.apart):
            return False  # It is set unlike the items, as a footer is.
    if section.heading or not section.count or not line.apart or line.bullet:
        return True
    if (rated and len(line.text) < 80) or (line.could_name and section.key == "skills"):
        return True
    double_spaced = last and last.apart and last.could_name and not re.search("[,;]", last.text)
    return bool(double_spaced) and line.could_name and section.key in LISTS


def _is_usual(trait: Clue) -> bool:
    return trait.key != TRAIT or fold(trait.label) in OFTEN_TRAITS


def _is_skill(section: ListReader, line: Line, scanned: Scan, attributes: set[str]) -> bool:
    """`Craft: Good` is a skill in a run of them, but an attribute under the next one's name."""
    first, last = scanned.clues[0], section.last
    if last and last.could_name and not (is_rated(last.text) or is_skill_group(last.text)):
        return not (_is_usual(first) or fold(first.label) in attributes)
    if not _is_usual(first):
        return True
    in_run = not section.inline and line.depth >= (last.depth if last else 0)
    lone = first.key == TRAIT or (not line.apart and scanned.count(TRAITS - {TRAIT}) == 1)
    return bool(attributes) and in_run and lone


def _is_item(section: ListReader, line: Line, attributes: set[str]) -> bool:
    """Whether the line belongs to the section, by what it says.

    `attributes` are the folded names of those that have been rated so far.
    """
    if not _reaches(section, line):
        return False
    if not (scanned := scan(line.text, line.number)).clues:
        return True
    first, key = scanned.clues[0], section.key
    if key == "attributes" or line.heading or first.label.lower() in BELONGINGS:
        return False
    if first.key == "level" and fold(section.title).startswith("spell"):
        return not line.text.lower().startswith("level:")
    in_run = not (section.inline or line.apart)
    if in_run and re.fullmatch(LEVEL, first.value, re.I):
        return True
    if key == "skills" and first.key in TRAITS and not scanned.lead:
        return _is_skill(section, line, scanned, attributes)
    if scanned.is_vague:
        return key in LISTS | PROSE or not _is_usual(first)
    if key not in LISTS | PROSE:
        return False
    if scanned.lead:
        return not line.apart and not (section.inline and scanned.count(TRAITS) > 1)
    if key in PROSE:
        unrated = any(not VALUE.match(clue.value) for clue in scanned.clues if clue.key in TRAITS)
        if first.key == LOOSE or unrated:
            return True
    if ":" in line.text:
        return False
    # With no colon, `Thief 2` may be a discipline, and `Great Strength` or `Scale 3` a gift.
    lone = len(scanned.clues) == 1
    if first.key == "class":
        return lone or (in_run and key in RANKED_LISTS)
    return lone and in_run and key not in RANKED_LISTS | PROSE and first.key not in NUMBERS


_HEADING = re.compile(r"([^:(\[]{1,40}?)(:?) *(\([^()]*\)|\[[^\[\]]*\])?(:?)")
_OWN_LABEL = re.compile(r"[^\W\d][\w'’]*(?: [\w'’]+){0,2}(?: ?\(.*\))?:(?: |$)")
_UNKNOWN_VALUE = re.compile(r".*(?::| [-+]\d+(?: ?\(.*\))?$)")
_ITEMIZED = LISTS | {"attributes"}


@value_class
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
    """A line that says nothing that we know, as one loose clue."""
    clues = [Clue(line.number, LOOSE, "", line.text)] if line.text else []
    return ScannedLine(line, clues, could_name=could_name and line.could_name)


def _heading_key(line: Line, section: ListReader | None) -> str | None:
    if len(line.text) > 200 or not (match := _HEADING.fullmatch(line.text)):
        return None
    marked = bool(match[2] or match[4] or line.heading)
    key = key_for(match[1], heading=marked)
    if key in SECTIONS or (key == "background" and line.heading):
        return key
    # A heading that we don't know still ends a list of names, which nothing describes.
    ends = section and section.key in QUIRKS and line.text.endswith(":")
    return "other" if ends and not key and not line.bullet else None


class SectionReader:
    """Reads the public lines in order, and remembers which section is open."""

    def __init__(self) -> None:
        self.section: ListReader | None = None
        self._attributes: set[str] = set()

    def holds(self, line: Line) -> bool:
        """Whether the line belongs to the open section."""
        if not self.section:
            return False
        indented = _is_indented_item(self.section, line)
        return indented or _is_item(self.section, line, self._attributes)

    def read(self, line: Line) -> ScannedLine:
        section = self.section
        if section and section.key in PROSE and line.quote is not None:
            return ScannedLine(line, section.read(line))
        key = _heading_key(line, section)
        if key and not (section and _is_indented_item(section, line)):
            return self._open(line, key)
        if section and self.holds(line):
            return item(section, line)
        if (scanned := scan(line.text, line.number)).clues:
            return self._labeled(line, scanned)
        self.section = None
        return unlabeled(line, could_name=True)

    def _open(self, line: Line, key: str) -> ScannedLine:
        self.section = ListReader(key, line.depth, line.heading, line.text)
        if key in ("other", "background"):
            return unlabeled(line, could_name=not key_for(line.text))
        clues = [Clue(line.number, SECTION, key, line.text)]
        if re.search(r"[(\[]", line.text) or not key_for(line.text):
            clues += unlabeled(line).clues  # The heading has words of its own, which are kept.
        return ScannedLine(line, clues, frozenset([key]))

    def _labeled(self, line: Line, scanned: Scan) -> ScannedLine:
        clues: list[Clue] = []
        for clue in scanned.clues:
            if clue.key in _ITEMIZED:
                clues.append(Clue(clue.line, SECTION, clue.key, ""))
                clues += list_items(clue.line, clue.key, clue.value)
            else:
                clues.append(clue)
        keys, last = scanned.keys - {LOOSE}, scanned.clues[-1]
        if "name" in keys:
            self._attributes = set()
        self._attributes |= {fold(clue.label) for clue in clues if clue.key in TRAITS}
        section = self.section
        under_attributes = bool(section and section.key == "attributes")
        if last.key in LISTS | PROSE:
            self.section = ListReader(last.key, line.depth, inline=bool(last.value))
        elif section and not under_attributes and (keys or line.apart or section.key in LISTS):
            self.section = None
        if scanned.lead and (_UNKNOWN_VALUE.match(scanned.lead) or key_for(scanned.lead)):
            # `Eyes: green, Aim: Good` opens with a label that we don't know, and not with a name.
            if not keys & TRAITS or key_for(scanned.lead):
                return unlabeled(line)
            return ScannedLine(line, [Clue(line.number, LOOSE, "", scanned.lead), *clues], keys)
        if line.could_name and len(clues) == 1 and last.key == TRAIT and not under_attributes:
            # `Johnny Good` is a trait only if it doesn't turn out to be a name.
            sure = fold(last.label) in OFTEN_TRAITS or not (line.apart or line.heading)
            return ScannedLine(line, clues, keys if sure else frozenset(), could_name=not sure)
        return ScannedLine(line, clues, keys, scanned.lead)


def item(section: ListReader, line: Line) -> ScannedLine:
    """Reads a line as the section's next item."""
    # The first item is never the next character's name, and nor is a heading inside the section.
    could_name = section.count > 0 and not line.heading
    if section.key in PROSE and _OWN_LABEL.match(line.text):
        section.key = "other"  # From here on it is under a label that isn't known to be public.
    if section.key in _ITEMIZED | PROSE:
        return ScannedLine(line, section.read(line), could_name=could_name and line.could_name)
    section.count += 1
    return unlabeled(line, could_name=could_name)

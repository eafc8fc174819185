"""Whether a line is one more item of the section above it, whatever labels it seems to have."""

import re

from gmtool.core.text.names import fold
from gmtool.formats.read.clues import LOOSE, TRAIT, Clue
from gmtool.formats.read.labels import (
    FIELDS,
    LEVEL,
    LISTS,
    NUMBERS,
    OFTEN_TRAITS,
    PROSE,
    RANKED_LISTS,
    TRAITS,
    is_skill_group,
)
from gmtool.formats.read.text.lists import ListReader
from gmtool.formats.read.text.markup import Line
from gmtool.formats.read.text.scanning import Scan, scan
from gmtool.formats.read.values import VALUE, is_rated


def is_set_in(section: ListReader, line: Line) -> bool:
    """An item that is indented under its heading belongs there, even if it looks like a heading."""
    if section.key == "skills" and is_skill_group(line.text.partition(":")[0]):
        return not section.inline and (not line.heading or reaches(section, line))
    if line.heading or section.inline or section.key == "attributes" or line.depth <= section.depth:
        return False
    if section.key in RANKED_LISTS:
        return is_rated(line.text) and not scan(line.text, 0).count(LISTS | {"level"})
    if section.key in ("other", "background"):
        return not scan(line.text, 0).count((TRAITS | FIELDS) - {"level", TRAIT})
    return True


def reaches(section: ListReader, line: Line) -> bool:
    """By the layout alone. A gap ends a list, unless it has a heading or what follows is rated."""
    if line.heading:
        return 0 < section.heading < line.heading and section.key in ("powers", "skills")
    rated = section.key in RANKED_LISTS and is_rated(line.text)
    if section.inline:
        return not line.apart and (rated or section.key in PROSE or line.depth > section.depth)
    last = section.last
    double_spaced = bool(
        last and last.apart and last.could_name and not re.search("[,;]", last.text)
    )
    grouped = line.could_name and (
        section.key == "skills" or (double_spaced and section.key in LISTS)
    )
    unbroken = not line.apart or line.bullet or not section.count
    return unbroken or bool(section.heading) or grouped or (rated and len(line.text) < 80)


def _is_usual(trait: Clue) -> bool:
    return trait.key != TRAIT or fold(trait.label) in OFTEN_TRAITS


def _is_skill(section: ListReader, line: Line, found: Scan, attributes: set[str]) -> bool:
    """`Craft: Good` is a skill in a run of them, but an attribute under the next one's name."""
    first, last = found.clues[0], section.last
    if last and last.could_name and not (is_rated(last.text) or is_skill_group(last.text)):
        return not (_is_usual(first) or fold(first.label) in attributes)
    if not _is_usual(first):
        return True
    in_run = not section.inline and line.depth >= (last.depth if last else 0)
    lone = first.key == TRAIT or (not line.apart and found.count(TRAITS - {TRAIT}) == 1)
    return bool(attributes) and in_run and lone


def is_item(section: ListReader, line: Line, found: Scan, attributes: set[str]) -> bool:
    """`attributes` are the folded names of those that have been rated so far."""
    if not reaches(section, line):
        return False
    if not found.clues:
        return True
    first, key = found.clues[0], section.key
    if key == "attributes" or line.heading:
        return False
    in_run = not (section.inline or line.apart)
    if in_run and re.fullmatch(LEVEL, first.value, re.I):
        return True
    if key == "skills" and first.key in TRAITS and not found.lead:
        return _is_skill(section, line, found, attributes)
    if found.is_vague:
        return key in LISTS | PROSE or not _is_usual(first)
    if key not in LISTS | PROSE:
        return False
    if found.lead:
        return not line.apart and not (section.inline and found.count(TRAITS) > 1)
    if key in PROSE:
        unrated = any(not VALUE.match(clue.value) for clue in found.clues if clue.key in TRAITS)
        if first.key == LOOSE or unrated:
            return True
    if ":" in line.text:
        return False
    # With no colon, `Thief 2` may be a discipline, and `Great Strength` or `Scale 3` a gift.
    lone = len(found.clues) == 1
    if first.key == "class":
        return lone or (in_run and key in RANKED_LISTS)
    return lone and in_run and key not in RANKED_LISTS | PROSE and first.key not in NUMBERS

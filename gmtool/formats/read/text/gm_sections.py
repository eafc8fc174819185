"""How far the GM's part of a sheet reaches: to the next heading of its rank, or the next sheet."""

from dataclasses import dataclass

from gmtool.core.text.names import fold
from gmtool.formats.read.clues import LOOSE
from gmtool.formats.read.labels import OFTEN_TRAITS, SECTIONS, TRAITS, key_for
from gmtool.formats.read.text.markup import BOLD, Line
from gmtool.formats.read.text.scanning import Scan, scan
from gmtool.formats.read.values import VALUE

CAPITALS, ALONE, INLINE = range(BOLD + 1, BOLD + 4)
"""The ranks below any heading's: a label on a line of its own, and one with its value."""


def rank_of(line: Line) -> int:
    """Of a line that is a label and nothing more."""
    return line.heading or (CAPITALS if line.text.isupper() else ALONE)


@dataclass
class GmSection:
    opening: Line
    rank: int
    outranked: bool
    """A higher heading stands over it, so the next character has a heading too."""
    after_name: bool
    """Its sheet has a `Name:` line, so the next may begin with one."""
    count: int = 0
    after_title: bool = False
    """The last line could be the next character's name."""

    def _is_plain_trait(self, found: Scan) -> bool:
        return any(fold(clue.label) in OFTEN_TRAITS for clue in found.clues[:1])

    def ends_at(self, line: Line) -> bool:
        if heading := line.heading or line.was_heading:
            # A lower heading that comes first can only belong to it.
            return heading <= self.rank and (
                self.count > 0 or self.rank <= BOLD or self.rank == INLINE
            )
        if line.quote is not None or (line.depth > self.opening.depth and self.rank > BOLD):
            return False
        if (
            self.rank == INLINE
            and self.opening.bullet
            and (line.bullet or line.depth < self.opening.depth)
        ):
            return True
        if key_for(line.text) in SECTIONS and not line.bullet:
            return rank_of(line) <= self.rank and (self.count > 0 or self.rank == INLINE)
        found = scan(line.text, line.number)
        found = Scan() if found.is_vague and not self._is_plain_trait(found) else found
        keys = {clue.key for clue in found.clues if clue.key not in TRAITS} - {LOOSE}
        rated = sum(clue.key in TRAITS and bool(VALUE.match(clue.value)) for clue in found.clues)
        if self.rank == INLINE and not found.lead and (rated or (keys and ":" in line.text)):
            return True
        if "name" in keys:
            return line.apart and (self.after_name or not self.outranked)
        if self.outranked and self.rank < BOLD:
            return False
        if found.lead:
            return rated > 2
        opens = rated or keys & {"class", "level", "player", "role", "game"}
        return bool((opens and self.after_title) or (rated and line.apart and self.rank > BOLD))

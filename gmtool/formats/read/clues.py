"""What the readers find in a file, and what comes of it."""

from dataclasses import dataclass, field

from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.formats.escapes import literal

LOOSE = "loose"
"""The key of a clue that has no label of ours."""
SECTION = "section"
"""The key of a heading over a list, whose own key is the clue's value."""


@frozen
class Clue:
    """One labeled value, or one item of a list."""

    line: int
    key: str
    value: str
    source: str
    """As it was written, for the notes if it finds no place."""


@frozen
class Remark:
    line: int
    text: str
    cause: str = ""


@frozen
class Reading:
    """One character as understood."""

    character: Character
    line: int = 0
    converted: bool = False
    """The sheet was ordinary Fudge."""
    unplaced: tuple[Remark, ...] = ()
    """What had no place. It is in the GM's notes."""
    warnings: tuple[Remark, ...] = ()


@dataclass
class FileClues:
    """A file, taken apart into each character's clues."""

    sheets: list[list[Clue]] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    """Titles and the like, which belong to no character."""


def at_line(line: int, message: str, hint: str) -> GmError:
    return GmError("bad_file", f"line {line}: {literal(message)}", literal(hint))

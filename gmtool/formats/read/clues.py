"""What the readers find in a file, and what comes of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import USUAL_GAME
from gmtool.core.value_class import value_class
from gmtool.formats.escapes import literal

LOOSE = "loose"
"""The key of a clue that has no label of ours."""
TRAIT = "trait"
"""The key of a trait whose name isn't one that we know."""
TITLE = "title"
"""The key of a line that may name the character, for want of a label. The likeliest comes first."""
SECTION = "section"
"""The key of a heading over a list, whose own key is the clue's value."""
POWER_PART = "power."
"""Opens the key of a clue that belongs to the power before it: `power.downside`."""


@value_class
class Clue:
    """One labeled value, or one item of a list."""

    line: int
    key: str
    value: str
    source: str
    """As it was written, for the notes if it finds no place."""
    label: str = ""
    """A trait's own name on the sheet. Notes have one unless they are quoted, or a cell."""


@value_class
class Doubt:
    """Something that had to be guessed, and that the GM may be asked about."""

    about: Literal["name", "game"]
    line: int
    text: str
    choices: tuple[str, ...] = ()
    """The first is the guess."""


@value_class
class Assumptions:
    """What to take a sheet for when it doesn't say."""

    game: str | None = None
    """The game that the GM named. A sheet that is plainly of another game is refused."""
    campaign_game: str = USUAL_GAME
    role: str = "pc"
    encoding: str = ""
    """Of a file that isn't Unicode. With none, it is guessed."""
    name: str = ""
    ladder: str = "standard"
    attributes: tuple[str, ...] = ()
    """The attributes that the campaign's settings list."""
    ask: Callable[[Doubt], str] | None = None
    """Puts a doubt to the GM. Without it the guess stands, with a warning."""


@value_class
class Remark:
    """A piece of the file, or a warning about one, for the report of an import."""

    line: int
    text: str
    cause: str = ""


@value_class
class Reading:
    """One character as understood."""

    character: Character
    line: int = 0
    converted: bool = False
    """The sheet was ordinary Fudge."""
    unplaced: tuple[Remark, ...] = ()
    """What had no place. It is in the GM's notes."""
    warnings: tuple[Remark, ...] = ()
    name_guessed: bool = False
    """No label gave her name, and nor did the GM."""
    unstated: frozenset[str] = frozenset()
    """Which of `role` and `active` the sheet left open."""

    @property
    def has_doubts(self) -> bool:
        return bool(self.unplaced or self.warnings or self.name_guessed)


@dataclass
class FileClues:
    """A file, taken apart into each character's clues."""

    sheets: list[list[Clue]] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    """Titles and the like, which belong to no character."""


def at_line(line: int, message: str, hint: str) -> GmError:
    return GmError("bad_file", f"line {line}: {literal(message)}", literal(hint))

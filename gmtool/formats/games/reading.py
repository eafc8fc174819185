"""What making a character of her clues needs of any game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from gmtool.core.games.characters import Character
from gmtool.core.games.registry import game_part
from gmtool.formats.read.clues import Clue
from gmtool.formats.read.drafts import SheetDraft


class SheetReader(ABC):
    converts = ""
    """The game whose sheets it makes its own, unless the GM plays that one."""
    mark = ""
    """What an export says under `Game:`, where the game's name would let it be converted."""

    @abstractmethod
    def signs(self, clues: Sequence[Clue]) -> list[Clue]:
        """The clues that point to this game."""

    @abstractmethod
    def is_likely(self, keys: set[str]) -> bool:
        """Whether a sheet with these labels is this game's, when no clue points to any."""

    @abstractmethod
    def character(self, draft: SheetDraft, role: str) -> Character:
        """All but her effects and notes."""


def sheet_reader(game: str) -> SheetReader:
    reader: SheetReader = game_part(game, __name__)
    return reader

"""What the players' view needs of any game. It is given only PCs' public sheets."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from rich.console import RenderableType

from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C


class PartyDrawing(ABC, Generic[C]):
    @abstractmethod
    def data(self, pc: C, ladder: str, /) -> dict[str, Any]:
        """Her game's own traits, for the page."""

    @abstractmethod
    def lines(self, pcs: Sequence[C], ladder: str, /) -> list[RenderableType]:
        """All of this game's PCs, for a terminal."""


def party_drawing(game: str) -> PartyDrawing[Any]:
    drawing: PartyDrawing[Any] = game_part(game, __name__)
    return drawing

"""What drawing a character needs of any game."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from rich.console import RenderableType

from gmtool.core.budget import Budget
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C, Raise, rules_of
from gmtool.core.text.phrases import counted


class SheetDrawing(ABC, Generic[C]):
    new_traits: tuple[Raise, ...] = ()
    """What `advance` lists beside the raises of those that she has."""

    @abstractmethod
    def data(self, character: C) -> dict[str, Any]:
        """What `--json` adds to her sheet's fields."""

    @abstractmethod
    def lines(self, character: C, ladder: str, budget: Budget) -> list[RenderableType]:
        """Her sheet, as far as her powers."""

    @abstractmethod
    def known_as(self, character: C) -> list[str]:
        """A word or two for the roster."""

    @abstractmethod
    def facts(self, character: C) -> dict[str, list[str]]:
        """Her traits in short, by label, for the summary of an import."""

    def brief(self, character: C) -> list[str]:
        """How she stands, if she has no wound track to show it."""
        return []

    def marks(self, character: C) -> list[str]:
        """What play has done to her, other than wounds and effects."""
        return []

    def after_a_raise(self, character: C) -> str:
        rules = rules_of(character.game)
        return f"{counted(rules.points(character), rules.currency)} left."


def sheet_drawing(game: str) -> SheetDrawing[Any]:
    drawing: SheetDrawing[Any] = game_part(game, __name__)
    return drawing

"""What the printed sheet needs of any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from gmtool.core.frozen import frozen
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C


@frozen
class Rating:
    name: str
    value: int
    score: int | None = None
    boost: int = 0


@frozen
class Row:
    name: str
    detail: str = ""
    coins: int | None = None
    bonus: str = ""


@frozen
class Section:
    title: str
    rows: Sequence[Row] = ()
    prose: str = ""
    style: str = ""
    """`traits` has its names in bold, and `secret` is marked as the GM's."""


@frozen
class PrintedSheet(Generic[C]):
    heading: Callable[[C], Mapping[str, object]]
    """The blanks beside her name."""
    ratings: Callable[[C], list[Rating]]
    sections: Callable[[C], list[Section]]
    """Those before her powers, effects and notes. An empty one is left out."""
    colors: tuple[str, str] = ("#a3242b", "#f9efee")
    ratings_title: str = "Attributes"
    tally: str = ""
    """The heading of some boxes to tick beside each rating."""


def printed_sheet(game: str) -> PrintedSheet[Any]:
    sheet: PrintedSheet[Any] = game_part(game, __name__)
    return sheet


def plus_minus(value: int) -> str:
    return f"{value:+d}".replace("-", "−") if value else "0"

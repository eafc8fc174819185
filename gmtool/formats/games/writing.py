"""What writing a sheet as text needs of any game."""

from collections.abc import Callable
from dataclasses import field
from typing import Any, Generic

from gmtool.core.frozen import frozen
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C

Escape = Callable[[str], str]


@frozen
class Outline:
    """A sheet's parts by label, with the users' words escaped. An empty part isn't written."""

    fields: dict[str, str]
    lists: dict[str, list[str]]
    """An item's later lines go under its first."""
    ratings: dict[str, tuple[str, int]] = field(default_factory=dict)
    prose: dict[str, str] = field(default_factory=dict)


@frozen
class SheetWriter(Generic[C]):
    outline: Callable[[C, Escape, Escape], Outline]
    """The first escape is for a value with others beside it, and the second for one alone."""
    table_head: str
    columns: tuple[str, ...]
    """The outline's labels, in a spreadsheet's order."""


def sheet_writer(game: str) -> SheetWriter[Any]:
    writer: SheetWriter[Any] = game_part(game, __name__)
    return writer

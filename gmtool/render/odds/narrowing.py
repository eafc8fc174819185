"""Tables that give up their bars and lesser columns before any name or number is cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult

from gmtool.render.grids import Cell, grid

_GAP = 2


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[Cell]]
    align: str
    headers: Sequence[str] = ()

    @property
    def width(self) -> int:
        columns = zip_longest(self.headers, *self.rows, fillvalue="")
        return sum(max(1, *(cell_len(str(c)) for c in column)) + _GAP for column in columns) - _GAP

    def without(self, *columns: int) -> "Table":
        return Table(
            [[cell for at, cell in enumerate(row) if at not in columns] for row in self.rows],
            "".join(letter for at, letter in enumerate(self.align) if at not in columns),
            [header for at, header in enumerate(self.headers) if at not in columns],
        )

    def shedding(self, *columns: int) -> list["Table"]:
        """The table whole, and then without one more of these columns each time."""
        gone = accumulate([column] for column in columns)
        return [self, *(self.without(*some) for some in gone)]


@dataclass(frozen=True)
class Narrowing:
    """The first of some tables that fits the screen's width, or else the last."""

    tables: Sequence[Table]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        fitting = (table for table in self.tables if table.width <= options.max_width)
        table = next(fitting, self.tables[-1])
        yield grid(table.rows, table.headers, table.align)

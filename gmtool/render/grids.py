"""Borderless tables, and fitting them to the screen."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from gmtool.render.terminal import QUIET

Cell = Text | str
_GAP = "  "
_PROMPT_ROWS = 3


def grid(
    rows: Iterable[Sequence[Cell]],
    headers: Sequence[str] = (),
    align: str = "",
    spare: Sequence[int] = (),
) -> RenderableType:
    """`align` has a letter a column: `r` right, `n` never wrapped, anything else left.

    In a narrow window the `spare` columns are left out, in that order, before any cell is squeezed.
    """
    cells = [[Text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    if headers:
        cells.insert(0, [Text(header, QUIET) for header in headers])
    return _Grid(cells, align, spare)


class _Grid:
    """Rich's table is slow to lay out, so it is kept for a grid whose cells have to wrap."""

    def __init__(self, rows: list[list[Text]], align: str, spare: Sequence[int]) -> None:
        self.rows, self.align, self.spare = rows, align, spare

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = zip_longest(*self.rows, fillvalue=Text())
        widths = [max(1, *(cell.cell_len for cell in column)) for column in columns]
        one_line_cells = all(cell.plain.isprintable() for row in self.rows for cell in row)
        fits = sum(widths) + len(_GAP) * (len(widths) - 1) <= options.max_width
        if one_line_cells and fits:
            for row in self.rows:
                yield from self._padded(row, widths).render(console, end="\n")
        elif one_line_cells and self.spare:
            yield self._without(self.spare[0])
        else:
            yield self._wrapped(len(widths))

    def _padded(self, row: Sequence[Text], widths: Sequence[int]) -> Text:
        line = Text()
        for column, (cell, width) in enumerate(zip(row, widths, strict=False)):
            if column:
                line.append(_GAP)
            padding = " " * (width - cell.cell_len)
            if self.align[column : column + 1] == "r":
                line.append(padding).append_text(cell)
            else:
                line.append_text(cell).append(padding)
        return line

    def _without(self, column: int) -> "_Grid":
        rows = [row[:column] + row[column + 1 :] for row in self.rows]
        align = self.align[:column] + self.align[column + 1 :]
        return _Grid(rows, align, [at - 1 if at > column else at for at in self.spare[1:]])

    def _wrapped(self, columns: int) -> RenderableType:
        from rich.table import Table

        table = Table(box=None, show_header=False, pad_edge=False, padding=(0, 1))
        for letter in self.align.ljust(columns)[:columns]:
            table.add_column(
                justify="right" if letter == "r" else "left",
                no_wrap=letter in "rn",
                overflow="fold",
            )
        for row in self.rows:
            table.add_row(*row)
        return table


class Fitted:
    """The first of some layouts that leaves room on the screen for the prompt, or else the last."""

    def __init__(self, layouts: Sequence[Sequence[RenderableType]]) -> None:
        self.layouts = layouts

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for layout in self.layouts:
            segments = [segment for line in layout for segment in console.render(line, options)]
            height = sum(segment.text.count("\n") for segment in segments)
            if height <= console.height - _PROMPT_ROWS:
                break
        yield from segments

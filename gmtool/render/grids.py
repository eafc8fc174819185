"""Borderless tables."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from gmtool.render.terminal import QUIET

Cell = Text | str


def grid(rows: Iterable[Sequence[Cell]], headers: Sequence[str] = (), align: str = "") -> Table:
    """`align` has a letter a column: `r` right, `n` never wrapped, anything else left."""
    cells = [[Text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    table = Table(
        box=None, show_header=bool(headers), header_style=QUIET, pad_edge=False, padding=(0, 1)
    )
    for at in range(max([len(headers), *map(len, cells)])):
        letter = align[at : at + 1]
        table.add_column(
            Text(headers[at] if at < len(headers) else ""),
            justify="right" if letter == "r" else "left",
            no_wrap=letter in ("r", "n"),
            overflow="fold",
        )
    for row in cells:
        table.add_row(*row)
    return table

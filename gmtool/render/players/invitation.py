"""What `screen` and `play --phones` print: the page's address, and a QR code for phones."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import segno
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from gmtool.render.terminal import QUIET, STRONG, WARN, View

_QUIET_ZONE = 4
"""The light modules around the code that the standard asks for."""
_WHITE, _BLACK = "#ffffff", "#000000"


def _cell(upper: int, lower: int) -> Segment:
    """Two modules, 1 for dark. A background fills its cell, where a glyph can leave gaps."""
    top, bottom = (_BLACK if dark else _WHITE for dark in (upper, lower))
    return Segment(" " if top == bottom else "▄", Style(color=bottom, bgcolor=top))


class _QrCode:
    """Black on white whatever the terminal's theme, or else the reason why it is left out."""

    def __init__(self, url: str, plain: bool, rows_below: int) -> None:
        self.rows_below = rows_below
        code = segno.make(url, error="l", micro=False)
        rows = [list(row) for row in code.matrix_iter(border=_QUIET_ZONE)]
        if plain:
            # With no half blocks, a square module takes two whole cells.
            self.lines = [[_cell(dark, dark) for dark in row for _ in range(2)] for row in rows]
        else:
            pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
            self.lines = [list(map(_cell, upper, lower)) for upper, lower in pairs]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width, height = len(self.lines[0]), len(self.lines) + self.rows_below
        if console.color_system is None:
            # On a light theme it would come out as a negative, which most decoders can't read.
            yield Text("There is no QR code, since it needs a terminal with color.", QUIET)
        elif options.max_width < width or options.size.height < height:
            size = f"{width} columns and {height} rows"
            yield Text(f"There is no QR code, since it needs a window of {size}.", QUIET)
        else:
            for line in self.lines:
                yield from (*Segment.simplify(line), Segment.line())


class _Unbroken:
    """A line that is never wrapped, so that an address can be copied whole."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from (Segment(self.text, Style.parse(STRONG)), Segment.line())


def _lan_lines(urls: Sequence[str], seats: bool, stop: str) -> list[RenderableType]:
    lines: list[RenderableType] = [Text(f"Also at {url}", QUIET) for url in urls[1:]]
    if len(urls) == 1:
        lines.append(Text("This computer seems to be on no network.", WARN))
    can = "play" if seats else "watch"
    return [*lines, Text(f"Anyone on your network who has the address can {can}. {stop} stops it.")]


def _data(urls: Sequence[str], port: int, lan: bool) -> dict[str, Any]:
    return {"url": urls[0], "urls": list(urls), "port": port, "lan": lan}


def invitation_view(
    urls: Sequence[str], port: int, lan: bool, plain: bool, seats: bool = False
) -> View:
    """`urls` ends with the one for this computer. `plain` keeps the QR code to ASCII."""
    lines: list[RenderableType] = [_Unbroken(urls[0])]
    if lan:
        # The code comes last, so that nothing scrolls it off the screen.
        lines += [*_lan_lines(urls, seats, "Ctrl-C"), _QrCode(urls[0], plain, rows_below=1)]
    else:
        lines.append(Text("The players' page is open to this computer only; --lan lets phones in."))
        lines.append(Text("Ctrl-C stops it."))
    return View(_data(urls, port, lan), lines)


def phones_invitation_view(urls: Sequence[str], port: int, plain: bool) -> View:
    """For the table prompt. The address stays in sight, and the prompt and status bar fit below."""
    code = _QrCode(urls[0], plain, rows_below=3)
    lines = [*_lan_lines(urls, True, "quit"), _Unbroken(urls[0]), code]
    return View(_data(urls, port, True), lines)

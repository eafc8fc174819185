"""What `screen` prints: the page's address, and a QR code for phones."""

from collections.abc import Sequence
from itertools import zip_longest

import segno
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from gmtool.render.terminal import QUIET, STRONG, WARN, View

_BORDER = 2


def qr_lines(url: str, plain: bool) -> list[Text]:
    """The light modules are the ones drawn, so that it scans on a dark terminal with no color."""
    code = segno.make(url, error="l", micro=False)
    light = [[not dark for dark in row] for row in code.matrix_iter(border=_BORDER)]
    if plain:
        # Spaces on a background scan; the #s are for a terminal that has no color either.
        cells = {True: ("##", "#ffffff on #ffffff"), False: ("  ", "on #000000")}
        return [Text.assemble(*(cells[cell] for cell in row), no_wrap=True) for row in light]
    lines = []
    for upper, lower in zip_longest(light[::2], light[1::2], fillvalue=[True] * len(light)):
        halves = (" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        lines.append(Text.assemble(("".join(halves), "#ffffff on #000000"), no_wrap=True))
    return lines


class _Unbroken:
    """A line that is never wrapped, so that an address can be copied whole."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from (Segment(self.text, Style.parse(STRONG)), Segment.line())


def invitation_view(urls: Sequence[str], port: int, lan: bool, plain: bool) -> View:
    """`urls` ends with the one for this computer. `plain` keeps the QR code to ASCII."""
    lines: list[RenderableType] = [_Unbroken(urls[0])]
    if lan:
        lines += qr_lines(urls[0], plain)
        lines += [Text(f"Also at {url}", QUIET) for url in urls[1:]]
        if len(urls) == 1:
            lines.append(Text("This computer seems to be on no network.", WARN))
        lines.append(Text("Anyone on your network who has the address can watch. Ctrl-C stops it."))
    else:
        lines.append(Text("The players' page is open to this computer only; --lan lets phones in."))
        lines.append(Text("Ctrl-C stops it."))
    return View({"url": urls[0], "urls": list(urls), "port": port, "lan": lan}, lines)

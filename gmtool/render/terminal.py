"""Getting a view onto any terminal, safely: with or without color and Unicode."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Any, TextIO

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment, Segments
from rich.text import Text

from gmtool.core.text.names import UNPRINTABLE
from gmtool.core.value_class import value_class

# One character for one, so that columns stay aligned. Draw only with these and ASCII.
_ASCII = str.maketrans("■□●○·→▲█▌░─│╭╮╰╯…−–—×±≤≥", "#.BW|>^#|.-|++++~---x~<>")

GOOD, BAD, WARN, QUIET, STRONG = "green", "red", "yellow", "dim", "bold"


@value_class
class View:
    """A result as lines for a terminal, and as data for `--json`.

    Users' words go in as `Text`, so Rich never reads them as markup.
    """

    data: dict[str, Any]
    lines: Sequence[RenderableType] = field(default_factory=list)
    document: str | None = None
    """Text for a file or another program, written as it is in place of `lines`."""


class Flow:
    """Pieces after a heading, wrapped between pieces and indented to clear the heading."""

    def __init__(self, head: Text, pieces: Iterable[Text], between: str = " · ") -> None:
        self.head, self.pieces, self.between = head, list(pieces), between

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        indent = min(self.head.cell_len, options.max_width // 2)
        room = max(options.max_width - indent, 1)
        rows = [Text()]
        for piece in self.pieces:
            if rows[-1] and rows[-1].cell_len + len(self.between) + piece.cell_len > room:
                rows.append(Text())
            if rows[-1]:
                rows[-1].append(self.between, QUIET)
            rows[-1].append_text(piece)
        lead = self.head
        for row in rows:
            fits = row.cell_len <= room and "\n" not in row.plain
            parts = [row] if fits else row.wrap(console, room, overflow="fold")
            for part in parts:
                yield Text.assemble(lead, part)
                lead = Text(" " * indent)


def labeled(label: str, text: Text | str, width: int = 0, style: str = QUIET) -> Flow:
    piece = Text(text) if isinstance(text, str) else text
    return Flow(Text(f"{label:<{width}} ", style), [piece])


def ascii_only(stream: TextIO) -> bool:
    if os.environ.get("GMTOOL_ASCII"):
        return True
    # Python writes UTF-8 even in the C locale, which says nothing of the terminal.
    plain_locale = (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX")
    return plain_locale or not (stream.encoding or "utf-8").lower().startswith("utf")


def printable(text: str, plain: bool = False) -> str:
    """Text with no control character but line breaks, and in ASCII glyphs if `plain`."""
    text = UNPRINTABLE.sub(lambda match: match[0] if match[0] in "\n\t" else "?", text)
    return text.translate(_ASCII) if plain else text


def _encodable(stream: TextIO, text: str) -> str:
    """A letter that the stream can't encode loses its accent, or becomes a question mark."""
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        return bare.encode(encoding, "replace").decode(encoding)
    return text


def write(stream: TextIO, text: str) -> None:
    stream.write(_encodable(stream, text))
    stream.flush()


def _console(stream: TextIO) -> Console:
    return Console(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        # Rich would take a pipe on Windows for the classic console, and narrow it.
        legacy_windows=None if stream.isatty() else False,
    )


def _segments(console: Console, stream: TextIO, lines: Iterable[RenderableType]) -> list[Segment]:
    plain = ascii_only(stream)
    return [
        Segment(_encodable(stream, printable(segment.text, plain)), segment.style)
        for line in lines
        for segment in console.render(line)
        if not segment.control
    ]


def drawn(stream: TextIO, lines: Iterable[RenderableType]) -> str:
    """The lines as they should be written to `stream`, with color codes if it takes them."""
    console = _console(stream)
    segments = _segments(console, stream, lines)
    if console.legacy_windows:
        segments = list(Segment.strip_styles(segments))
    with console.capture() as capture:
        console.print(Segments(segments), end="", crop=False)
    return "\n".join(line.rstrip(" ") for line in capture.get().split("\n"))


def draw(stream: TextIO, lines: Iterable[RenderableType]) -> None:
    console = _console(stream)
    if console.legacy_windows and console.color_system:
        # Windows' classic console prints color codes as text. Rich colors it by system calls.
        console.print(Segments(_segments(console, stream, lines)), end="", crop=False)
    else:
        write(stream, drawn(stream, lines))

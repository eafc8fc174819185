"""`--watch`: keeping a view up to date in a terminal until Ctrl-C."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from rich.console import Console, RenderableType
from rich.text import Text

from gmtool.app.campaign.watching import POLL_SECONDS
from gmtool.render.terminal import QUIET, drawn, write

_HOME, _CLEAR_LINE, _CLEAR_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"

Lines = Sequence[RenderableType]


def keep_showing(look: Callable[[], Lines]) -> None:
    """`look` gives the very same lines while nothing has changed. A pipe gets each new view."""
    console = Console(file=sys.stdout)
    in_place = sys.stdout.isatty() and not (console.is_dumb_terminal or console.legacy_windows)
    lines, size, shown = None, None, None
    with suppress(KeyboardInterrupt), _own_screen(console, in_place):
        while True:
            new_lines, new_size = look(), shutil.get_terminal_size()
            if new_lines is not lines or new_size != size:
                lines, size = new_lines, new_size
                text = drawn(sys.stdout, lines)
                frame = _fitted(text, size.lines) if in_place else f"{text}\n"
                if frame != shown:
                    write(sys.stdout, shown := frame)
            time.sleep(POLL_SECONDS)


@contextmanager
def _own_screen(console: Console, wanted: bool) -> Iterator[None]:
    """The alternate screen also covers whatever the GM had in this terminal."""
    if not wanted:
        yield
        return
    with console.screen(hide_cursor=True):
        yield


def _fitted(text: str, height: int) -> str:
    rows, room = text.splitlines(), max(height - 1, 1)
    footer = "Ctrl-C stops watching."
    if len(rows) > room:
        footer = f"{len(rows) - room} more below. {footer}"
    rows = [*rows[:room], *drawn(sys.stdout, [Text(footer, QUIET)]).splitlines()[:1]]
    # Each row is cleared before it is written: clearing after a full row would erase its end.
    return _HOME + "\n".join(_CLEAR_LINE + row for row in rows) + _CLEAR_BELOW

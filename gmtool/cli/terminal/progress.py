"""A line of progress on a terminal's stderr, for work that turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from gmtool.render.terminal import write

_FIRST_WAIT, _WAIT = 0.5, 0.1
_WIDTH = 64


@contextmanager
def progress_line() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function to call as often as you like. The line is wiped at the end."""
    on_terminal = bool(sys.stderr) and sys.stderr.isatty()
    due, shown = monotonic() + _FIRST_WAIT, False

    def report(title: str, done: int, total: int) -> None:
        nonlocal due, shown
        if on_terminal and monotonic() >= due:
            due, shown = monotonic() + _WAIT, True
            line = f"{title}: {done:,} of {total:,} ({done / total:.0%}). Ctrl-C stops."
            write(sys.stderr, f"\r{line:<{_WIDTH}}")

    try:
        yield report
    finally:
        if shown:
            # Two more columns, for the ^C that the terminal echoes.
            write(sys.stderr, f"\r{' ' * (_WIDTH + 2)}\r")

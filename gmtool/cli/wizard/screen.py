"""The wizard on the terminal: one full-screen application, so that no key falls between prompts."""

import os
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, UIContent, Window
from prompt_toolkit.utils import is_dumb_terminal
from rich.color import ColorSystem

from gmtool.app.sheets.saving import Saved
from gmtool.cli.wizard.drawing import has_cursor, screen_lines
from gmtool.cli.wizard.walk import Walk
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.errors import GmError
from gmtool.render.terminal import ascii_only, printable

_ESCAPE_SECONDS = 0.05


class _Screen(BufferControl):
    """Draws the whole window. Being a BufferControl gives the answers the usual editing keys."""

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk.buffer)
        self.walk = walk
        self.plain = ascii_only(sys.stdout)
        self.colors = None if os.environ.get("NO_COLOR") else ColorSystem.STANDARD

    def preferred_width(self, max_available_width: int) -> None:
        return None

    def preferred_height(self, *_: Any, **__: Any) -> None:
        return None

    def create_content(self, width: int, height: int, preview_search: bool = False) -> UIContent:
        lines: list[StyleAndTextTuples] = []
        cursor = Point(0, 0)
        for y, segments in enumerate(screen_lines(self.walk, max(width, 1), max(height, 1))):
            coded, x = "", 0
            for segment in segments:
                text, style = printable(segment.text, self.plain), segment.style
                if style and has_cursor(segment):
                    cursor, text = Point(x, y), " " if style.meta.get("blank") else text
                coded += style.render(text, color_system=self.colors) if style else text
                x += len(text)
            lines.append(to_formatted_text(ANSI(coded)))
        return UIContent(lines.__getitem__, len(lines), cursor)


def _cancel() -> None:
    get_app().exit(exception=EOFError())


def _bindings(walk: Walk) -> KeyBindings:
    bindings = KeyBindings()

    def bind(work: Callable[[], object], *keys: str, eager: bool = True) -> None:
        def handle(event: KeyPressEvent) -> None:
            walk.error = None
            try:
                work()
            except GmError as error:
                walk.error = error
            if walk.saved:
                event.app.exit(result=walk.saved)

        for key in keys:
            bindings.add(key, eager=eager)(handle)

    def delete_or_cancel() -> None:
        if not walk.buffer.delete():
            _cancel()

    # An Enter typed before the wizard has started arrives as a line feed.
    bind(walk.enter, "enter", "c-j")
    bind(walk.tab, "tab")
    bind(walk.back, "s-tab")
    bind(walk.up, "up")
    bind(walk.down, "down")
    bind(partial(walk.sideways, -1), "left", "s-left")
    bind(partial(walk.sideways, 1), "right", "s-right")
    bind(partial(walk.turn, -1), "pageup", "c-p")
    bind(partial(walk.turn, 1), "pagedown", "c-n")
    bind(walk.preview, "c-s")
    bind(walk.space, " ")
    bind(walk.escape, "escape", eager=False)
    bind(_cancel, "c-c", Keys.SIGINT)
    bind(delete_or_cancel, "c-d")
    bind(lambda: get_app().suspend_to_background(), "c-z")
    # By default these start a selection, which isn't drawn, or empty the answer.
    bind(lambda: None, "c-@", "c-o", "s-up", "s-down", "s-home", "s-end")
    for letter in "rtx":
        bind(partial(walk.act, letter), f"c-{letter}")
    return bindings


def run_wizard(sheet: Worksheet[Any]) -> Saved:
    """Fill in the worksheet and save it. Cancelling raises a GmError, with nothing written."""
    if is_dumb_terminal():
        raise GmError(
            "usage",
            "The wizard needs a terminal that can move its cursor, and TERM says this one can't.",
            "Give the NAME and traits in one line. gmtool create --help shows how.",
        )
    walk = Walk(sheet)
    walk.buffer.on_text_changed += lambda _: setattr(walk, "error", None)
    app: Application[Saved] = Application(
        Layout(Window(_Screen(walk))),
        key_bindings=_bindings(walk),
        full_screen=True,
        enable_page_navigation_bindings=False,
    )
    app.ttimeoutlen = app.timeoutlen = _ESCAPE_SECONDS

    def end_on_any_error() -> None:
        # prompt_toolkit would print a traceback and carry on. We report it as any other.
        def stop(_: object, context: dict[str, Any]) -> None:
            if app.is_running and not app.is_done:
                app.exit(exception=context.get("exception") or RuntimeError(context["message"]))

        if app.loop:
            app.loop.set_exception_handler(stop)

    try:
        return app.run(pre_run=end_on_any_error, set_exception_handler=False)
    except (EOFError, KeyboardInterrupt):
        raise GmError("cancelled", "Cancelled. Nothing was saved.") from None

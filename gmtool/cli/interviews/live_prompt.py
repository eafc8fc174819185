"""A prompt that keeps watch while it waits: it has a status bar, and a phone can end it."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from dataclasses import field

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import AnyFormattedText, to_plain_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.utils import is_dumb_terminal

from gmtool.cli.interviews.question import shown
from gmtool.core.value_class import value_class
from gmtool.render.status import bar_rows
from gmtool.render.terminal import write

_OFFER_KEYS = {Keys.ControlY: "seats allow", Keys.ControlN: "seats deny"}


@value_class
class Sight:
    """What one look at the campaign found."""

    pieces: Sequence[str] = field(default_factory=list)
    """The status bar."""
    phones: Sequence[str] = field(default_factory=list)
    """A row above it, about seats and plans."""
    offer: Sequence[str] = field(default_factory=list)
    """A row above that, about the oldest offer."""
    answered: bool = False
    """The question was answered elsewhere, so the prompt can end."""


class _Ended(Exception):
    """Ends the line editor with no line from the GM."""


class LivePrompt:
    """Calls `look` every `seconds` while it waits. It never ends on a line that she has begun."""

    def __init__(
        self, editor: PromptSession[str], look: Callable[[], Sight], seconds: float
    ) -> None:
        self._editor, self._look, self._seconds = editor, look, seconds
        self._sight = self._printed = Sight()
        self._begun = ""
        """What the next line starts with, since something cut her off in the middle of it."""
        # The library's own toolbar stays hidden unless the terminal reports its cursor.
        bar = Window(FormattedTextControl(self._bar), style="reverse", dont_extend_height=True)
        has_bar = Condition(lambda: bool(self._bar())) & ~is_done
        whole = HSplit([editor.layout.container, ConditionalContainer(bar, has_bar)])
        editor.app.layout = Layout(whole, editor.layout.current_window)
        keys = KeyBindings()
        for key in _OFFER_KEYS:
            keys.add(key, filter=Condition(lambda: bool(self._sight.offer)))(self._answer_offer)
        editor.key_bindings = merge_key_bindings([editor.key_bindings or KeyBindings(), keys])

    def _bar(self) -> str:
        width, sight = self._editor.output.get_size().columns, self._sight
        parts = (sight.offer, sight.phones, sight.pieces)
        return shown("\n".join(row for pieces in parts for row in bar_rows(pieces, width)))

    def _answer_offer(self, event: KeyPressEvent) -> None:
        """The key stands for a command. Her own line comes back after it."""
        self._begun = event.current_buffer.text
        event.app.erase_when_done = True
        event.app.exit(exception=_Ended(_OFFER_KEYS[Keys(event.key_sequence[0].key)]))

    def _has_news_to_print(self) -> bool:
        """A dumb terminal has no status bar, so it hears of an offer between lines."""
        return is_dumb_terminal() and self._sight.offer != self._printed.offer

    async def _watch(self) -> None:
        # The first look waits only for keys that were typed ahead.
        await asyncio.sleep(0.005)
        while not (app := get_app()).is_done:
            if not self._editor.default_buffer.text and (
                self._sight.answered or self._has_news_to_print()
            ):
                app.erase_when_done = True
                app.exit(exception=_Ended(""))
                return
            await asyncio.sleep(self._seconds)
            if (sight := self._look()) != self._sight:
                self._sight = sight
                app.invalidate()

    async def _edit(self, message: AnyFormattedText) -> str:
        begun, self._begun = self._begun, ""
        watching = asyncio.create_task(self._watch())
        try:
            return await self._editor.prompt_async(message, default=begun)
        finally:
            watching.cancel()
            self._editor.app.erase_when_done = False

    def read(self, message: AnyFormattedText) -> str | None:
        """Her line, or None once the question is answered elsewhere."""
        while True:
            self._sight = self._look()
            if self._has_news_to_print() and self._sight.offer:
                write(sys.stdout, shown(" · ".join(self._sight.offer)) + "\n")
            self._printed = self._sight
            try:
                return asyncio.run(self._edit(message))
            except _Ended as ended:
                if command := str(ended):
                    write(sys.stdout, f"{to_plain_text(message)}{command}\n")
                    return command
                if self._sight.answered:
                    return None

    def finish_begun_line(self, message: AnyFormattedText) -> str | None:
        """The line that she began in the instant after `read` ended, if she began one.

        She hasn't seen the next question yet, so it was meant for this one.
        """
        with self._editor.input.raw_mode():
            keys = [press.key for press in self._editor.input.read_keys()]
        line = ""
        for key in keys:
            if key in (Keys.Enter, Keys.ControlJ):
                return line
            if not isinstance(key, Keys):
                line += key
        return self._editor.prompt(message, default=line) if line else None

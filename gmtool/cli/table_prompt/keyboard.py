"""The table prompt on a terminal: history, completion and a live status bar."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from platformdirs import user_data_path
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.filters import is_done
from prompt_toolkit.history import FileHistory
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from rich.text import Text

from gmtool.app.campaign.opened import peek
from gmtool.app.status import glance, where_play_left_off
from gmtool.cli.interviews.question import line_editor, shown
from gmtool.cli.invocation import Invocation
from gmtool.cli.registry import command_for
from gmtool.cli.table_prompt.runner import LineRunner, offers
from gmtool.core.errors import GmError
from gmtool.render.status import bar_pieces, bar_rows, last_time_lines
from gmtool.render.terminal import QUIET, STRONG

_PROMPT = "gm> "
_REFRESH_SECONDS = 0.3
_REMEMBERED_LINES = 2000


class _History(FileHistory):
    """A history that can't be read or saved lasts for this sitting alone."""

    def __init__(self) -> None:
        self._path = user_data_path("gmtool", appauthor=False) / "history"
        super().__init__(self._path)

    def load_history_strings(self) -> Iterable[str]:
        try:
            return list(islice(super().load_history_strings(), _REMEMBERED_LINES))
        except OSError:
            return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            super().store_string(string)


def _status_pieces(folder: str | None) -> list[str]:
    """What the status bar shows now."""
    try:
        campaign = peek(folder)
        return bar_pieces(glance(campaign), campaign.context.location.practice)
    except GmError as error:
        return [error.message]
    except OSError as error:
        return [f"Can't read the campaign: {error.strerror}."]


class _Prompt:
    def __init__(self, runner: LineRunner) -> None:
        self._runner = runner
        self._pieces: list[str] = []
        self._editor = line_editor(
            lambda before, typed: offers(before, typed, runner.folder),
            message=[("bold", _PROMPT)],
            history=_History(),
            auto_suggest=AutoSuggestFromHistory(),
        )
        # The library's own toolbar stays hidden unless the terminal reports its cursor.
        bar = Window(FormattedTextControl(self._bar), style="reverse", dont_extend_height=True)
        layout = self._editor.layout
        whole = HSplit([layout.container, ConditionalContainer(bar, ~is_done)])
        self._editor.app.layout = Layout(whole, layout.current_window)

    def _bar(self) -> str:
        width = self._editor.output.get_size().columns
        return shown("\n".join(bar_rows(self._pieces, width)))

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            if (pieces := _status_pieces(self._runner.folder)) != self._pieces:
                self._pieces = pieces
                self._editor.app.invalidate()

    def _start_watching(self) -> None:
        self._editor.app.create_background_task(self._watch())

    def read(self) -> str:
        self._pieces = _status_pieces(self._runner.folder)
        return self._editor.prompt(pre_run=self._start_watching)


def _greet(call: Invocation) -> None:
    try:
        location = call.context.location
    except GmError as error:
        call.complain(error)
    else:
        practice = "the practice campaign. init DIR starts your own."
        where = practice if location.practice else str(location.root)
        call.say([Text.assemble(("gmtool", STRONG), f", playing in {where}")])
    # The status bar reports a campaign that won't read.
    with suppress(GmError, OSError):
        call.say(last_time_lines(where_play_left_off(peek(call.folder))))
    call.say([Text("Type a command or a roll. Tab completes, help helps, quit leaves.", QUIET)])


def converse(runner: LineRunner, call: Invocation) -> None:
    """Greet the GM, and run each line typed until quit or Ctrl-D."""
    _greet(call)
    # Loaded now, so that the first blow is as quick as the rest.
    for name in ("roll", "attack"):
        command_for(name)
    prompt = _Prompt(runner)
    while not runner.over:
        try:
            # A paste may hold several lines.
            for line in prompt.read().splitlines():
                if not runner.over:
                    runner.run(line)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return

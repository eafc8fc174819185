"""The table prompt on a terminal: history, completion and a live status bar."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from platformdirs import user_data_path
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.history import FileHistory
from rich.text import Text

from gmtool.app.campaign.opened import peek
from gmtool.app.status import glance, where_play_left_off
from gmtool.cli.interviews.live_prompt import LivePrompt, Sight
from gmtool.cli.interviews.question import line_editor
from gmtool.cli.invocation import Invocation
from gmtool.cli.registry import command_for
from gmtool.cli.table_prompt.meaning import offers
from gmtool.cli.table_prompt.runner import LineRunner
from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES
from gmtool.render.status import bar_pieces, last_time_lines
from gmtool.render.terminal import QUIET, STRONG, View
from gmtool.store.inbox import has_inbox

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


def _look(folder: str | None) -> Sight:
    """What the status bar shows now."""
    try:
        campaign = peek(folder)
        sight = Sight(bar_pieces(glance(campaign), campaign.context.location.practice))
        if not has_inbox(campaign.files.root):
            return sight
        from gmtool.cli.interviews.phones import with_phones

        return with_phones(sight, campaign)
    except GmError as error:
        return Sight([error.message])
    except OSError as error:
        return Sight([f"Can't read the campaign: {error.strerror}."])


def _table_prompt(runner: LineRunner) -> LivePrompt:
    editor = line_editor(
        lambda before, typed: offers(before, typed, runner.folder),
        history=_History(),
        auto_suggest=AutoSuggestFromHistory(),
    )
    return LivePrompt(editor, lambda: _look(runner.folder), _REFRESH_SECONDS)


def _greet(call: Invocation) -> None:
    try:
        location = call.context.location
    except GmError as error:
        call.complain(error)
    else:
        practice = "the practice campaign. init DIR starts your own."
        where = practice if location.practice else str(location.root)
        game = GAMES[call.games()[0]].name
        call.say([Text.assemble(("gmtool", STRONG), f", playing {game} in {where}")])
    # The status bar reports a campaign that won't read.
    with suppress(GmError, OSError):
        call.say(last_time_lines(where_play_left_off(peek(call.folder))))
    call.say([Text("Type a command or a roll. Tab completes, help helps, quit leaves.", QUIET)])


def converse(runner: LineRunner, call: Invocation, invitation: View | None = None) -> None:
    """Greet the GM, and run each line typed until quit or Ctrl-D."""
    _greet(call)
    if invitation:  # Last, so that nothing scrolls its QR code off the screen.
        call.show(invitation)
    # Loaded now, so that the first blow is as quick as the rest.
    for name in ("roll", "attack"):
        command_for(name)
    prompt = _table_prompt(runner)
    while not runner.over:
        try:
            # A paste may hold several lines.
            for line in (prompt.read([("bold", _PROMPT)]) or "").splitlines():
                if not runner.over:
                    runner.run(line)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return

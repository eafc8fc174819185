"""The `status` command, once or kept up to date by `--watch`."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated

from rich.console import Console, RenderableType
from rich.text import Text

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import POLL_SECONDS, Campaign, Watch, open_campaign
from gmtool.app.status import status as table_status
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import Players, switch
from gmtool.core.errors import GmError
from gmtool.render.status import status_view
from gmtool.render.terminal import BAD, QUIET, WARN, View, drawn, labeled, write
from gmtool.store.inbox import InboxWatch, has_inbox

_HOME, _CLEAR_LINE, _CLEAR_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"

_Lines = Sequence[RenderableType]


def status(
    call: Invocation,
    players: Players = False,
    watch: Annotated[bool, switch("--watch", "Keep it up to date until Ctrl-C.")] = False,
) -> None:
    """Show the fight, or the party, on one screen.

    With --players --watch, a second terminal becomes the players' screen.

    gmtool status
    gmtool status --players
    """
    if watch and call.json:
        raise GmError(
            "usage",
            "--json prints one object, and --watch never ends.",
            "Leave one out. A program can follow the events address of gmtool screen.",
        )
    if watch:
        look = _for_players(call.context) if players else _for_gm(call.context)
        call.say(_note_lines(call.context))
        _keep_showing(lambda: look().lines)
    elif players:
        call.show(_for_players(call.context)())
    else:
        with call.open() as campaign:
            view = _gm_view(campaign)
        call.show(view)


def _gm_view(campaign: Campaign) -> View:
    view = status_view(table_status(campaign))
    no_phones = View(view.data | {"seats": [], "plans": [], "offers": []}, view.lines)
    if not has_inbox(campaign.files.root):
        return no_phones
    # Only a table with seats loads these.
    from gmtool.app.phones.overview import overview
    from gmtool.render.phones import with_phones

    try:
        return with_phones(view, overview(campaign))
    except GmError as error:
        campaign.note(f"Left out the phones: {error.message} {error.hint}")
        return no_phones


def _keep_showing(look: Callable[[], _Lines]) -> None:
    """Redraw until Ctrl-C. `look` returns the same object for as long as nothing has changed.

    A terminal is redrawn in place, and a pipe gets each new view in turn.
    """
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
                    write(sys.stdout, frame)
                    shown = frame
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


def _note_lines(context: Context) -> list[RenderableType]:
    return [labeled("Note:", note, style=WARN) for note in context.notes]


def _for_players(context: Context) -> Callable[[], View]:
    from gmtool.app.players.table import PublicTableReader
    from gmtool.render.players.table import players_view

    reader = PublicTableReader(context)
    seen = reader.latest()
    view = players_view(seen)

    def look() -> View:
        nonlocal seen, view
        if (now := reader.latest()) is not seen:
            seen, view = now, players_view(now)
        return view

    return look


def _for_gm(context: Context) -> Callable[[], View]:
    watch = Watch(context)
    inbox = InboxWatch(watch.root)
    lines: _Lines = []

    def look() -> View:
        nonlocal lines
        changes = watch.changed(), inbox.changed()
        if any(changes):
            fresh = watch.context()
            try:
                with open_campaign(fresh) as campaign:
                    lines = [*_gm_view(campaign).lines, *_note_lines(fresh)]
            except GmError as error:
                lines = [labeled("Error:", f"{error.message} {error.hint}", style=f"bold {BAD}")]
                if error.code == "busy":
                    watch.forget()
        return View({}, lines)

    return look

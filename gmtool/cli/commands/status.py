"""The `status` command."""

from collections.abc import Callable
from typing import Annotated

from rich.console import RenderableType

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.campaign.status import status as table_status
from gmtool.app.campaign.watching import Watch
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import Players, switch
from gmtool.cli.terminal.live import Lines, keep_showing
from gmtool.core.errors import GmError
from gmtool.render.campaign.status import status_view
from gmtool.render.terminal import BAD, WARN, View, labeled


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
        keep_showing(lambda: look().lines)
    elif players:
        call.show(_for_players(call.context)())
    else:
        call.do(status_view, table_status)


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
    lines: Lines = []

    def look() -> View:
        nonlocal lines
        if watch.changed():
            fresh = watch.context()
            try:
                with open_campaign(fresh) as campaign:
                    lines = [*status_view(table_status(campaign)).lines, *_note_lines(fresh)]
            except GmError as error:
                lines = [labeled("Error:", f"{error.message} {error.hint}", style=f"bold {BAD}")]
                if error.code == "busy":
                    watch.forget()
        return View({}, lines)

    return look

"""The `status` command."""

from collections.abc import Callable
from typing import Annotated

import typer
from rich.console import RenderableType

from gmtool.app.campaign.context import Table
from gmtool.app.campaign.status import status as table_status
from gmtool.app.campaign.watching import Watch
from gmtool.cli.options.parameters import Players, desk_of, switch
from gmtool.cli.terminal.live import Lines, keep_showing
from gmtool.core.errors import GmError
from gmtool.render.campaign.status import status_view
from gmtool.render.terminal import BAD, WARN, labeled


def status(
    context: typer.Context,
    players: Players = False,
    watch: Annotated[bool, switch("--watch", "Keep it up to date until Ctrl-C.")] = False,
) -> None:
    """Show the fight, or the party, on one screen.

    With --players --watch, a second terminal becomes the players' screen.

    gmtool status
    gmtool status --players
    """
    desk = desk_of(context)
    if watch and desk.json:
        raise GmError(
            "usage",
            "--json prints one object, and --watch never ends.",
            "Leave one out. A program can follow the events address of gmtool screen.",
        )
    if watch:
        look = _for_players(desk.table) if players else _for_gm(desk.table)
        desk.say(_note_lines(desk.table))
        keep_showing(look)
    elif players:
        from gmtool.app.players.table import Onlooker
        from gmtool.render.players.table import players_view

        desk.show(players_view(Onlooker(desk.table).latest()))
    else:
        desk.show(status_view(table_status(desk.table)))


def _note_lines(table: Table) -> list[RenderableType]:
    return [labeled("Note:", note, style=WARN) for note in table.notes]


def _for_players(table: Table) -> Callable[[], Lines]:
    from gmtool.app.players.table import Onlooker
    from gmtool.render.players.table import players_view

    onlooker = Onlooker(table)
    seen = onlooker.latest()
    lines = players_view(seen).lines

    def look() -> Lines:
        nonlocal seen, lines
        if (now := onlooker.latest()) is not seen:
            seen, lines = now, players_view(now).lines
        return lines

    return look


def _for_gm(table: Table) -> Callable[[], Lines]:
    watch = Watch(table)
    lines: Lines = []

    def look() -> Lines:
        nonlocal lines
        if watch.changed():
            fresh = watch.table()
            try:
                lines = [*status_view(table_status(fresh)).lines, *_note_lines(fresh)]
            except GmError as error:
                lines = [labeled("Error:", f"{error.message} {error.hint}", style=f"bold {BAD}")]
                if error.code == "busy":
                    watch.forget()
        return lines

    return look

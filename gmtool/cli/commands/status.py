"""The `status` command."""

import typer

from gmtool.app.status import status as table_status
from gmtool.cli.parameters import desk_of
from gmtool.render.status import status_view


def status(context: typer.Context) -> None:
    """Show the fight, or the party, on one screen.

    gmtool status
    """
    desk = desk_of(context)
    desk.show(status_view(table_status(desk.table)))

"""The `play` command."""

import typer

from gmtool.cli.options.parameters import desk_of


def play(context: typer.Context) -> None:
    """Open the table prompt: every command, without the gmtool.

    Tab completes, and a line that is just a roll rolls it. quit or Ctrl-D leaves.
    Piped input runs as a script.

    gmtool play
    """
    # Imported here, because --help loads every command's module.
    from gmtool.cli.table_prompt.runner import Sitting, run_script

    desk = desk_of(context)
    if not desk.interactive:
        raise typer.Exit(run_script(Sitting(desk)))
    from gmtool.cli.table_prompt.keyboard import converse

    converse(Sitting(desk), desk)

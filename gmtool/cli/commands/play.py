"""The `play` command."""

import typer

from gmtool.cli.invocation import Invocation


def play(call: Invocation) -> None:
    """Open the table prompt: every command, without the gmtool.

    Tab completes, and a line that is just a roll rolls it. quit or Ctrl-D leaves.
    Piped input runs as a script.

    gmtool play
    """
    # Imported here, because --help loads every command's module.
    from gmtool.cli.table_prompt.runner import LineRunner, run_script

    if not call.interactive:
        raise typer.Exit(run_script(LineRunner(call)))
    from gmtool.cli.table_prompt.keyboard import converse

    converse(LineRunner(call), call)

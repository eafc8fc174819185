"""The `completion` command."""

from typing import Annotated

import typer

from gmtool.cli.options.parameters import argument, desk_of, switch
from gmtool.render.terminal import View, labeled


def completion(
    context: typer.Context,
    shell: Annotated[str | None, argument("[SHELL]")] = None,
    install: Annotated[bool, switch("--install", "Set it up for every new shell.")] = False,
) -> None:
    """Set up Tab completion for bash, zsh or fish.

    It prints the script, or with --install saves it where the shell will find it.

    gmtool completion bash
    """
    from gmtool.cli.completion.scripts import SCRIPTS, install_script, shell_named

    desk, name = desk_of(context), shell_named(shell)
    if not install:
        script = SCRIPTS[name]
        desk.show(View({"shell": name, "script": script}, document=script))
        return
    files = [str(path) for path in install_script(name)]
    lines = [labeled("Wrote", path) for path in files]
    lines.append(labeled("Done:", f"Tab completes gmtool's commands in every new {name}."))
    desk.show(View({"shell": name, "files": files}, lines))

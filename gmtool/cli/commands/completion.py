"""The `completion` command."""

from typing import Annotated

from gmtool.cli.invocation import Invocation
from gmtool.cli.options.parameters import argument, switch
from gmtool.render.terminal import View, labeled


def completion(
    call: Invocation,
    shell: Annotated[str | None, argument("[SHELL]")] = None,
    install: Annotated[bool, switch("--install", "Set it up for every new shell.")] = False,
) -> None:
    """Set up Tab completion for bash, zsh or fish.

    It prints the script, or with --install saves it where the shell will find it.

    gmtool completion bash
    """
    from gmtool.cli.completion.scripts import SCRIPTS, install_script, shell_named

    name = shell_named(shell)
    if not install:
        script = SCRIPTS[name]
        call.show(View({"shell": name, "script": script}, document=script))
        return
    files = [str(path) for path in install_script(name)]
    lines = [labeled("Wrote", path) for path in files]
    lines.append(labeled("Done:", f"Tab completes gmtool's commands in every new {name}."))
    call.show(View({"shell": name, "files": files}, lines))

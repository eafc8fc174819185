"""The commands that need no campaign: `rules` and `completion`."""

from typing import Annotated

from gmtool.cli.games.guide import reworded
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import argument, switch
from gmtool.core.games.registry import GAMES
from gmtool.render.rules import rules_view
from gmtool.render.terminal import View, labeled


def rules(
    call: Invocation,
    topic: Annotated[str | None, argument("[TOPIC]")] = None,
    every_game: Annotated[bool, switch("--all", "The other games' rules too.")] = False,
) -> None:
    """Look up a table or a ruling.

    Alone, it shows what you need most often, and lists the topics.

    gmtool rules wounds
    gmtool rules R17
    """
    games = call.games()
    if every_game:
        call.show(rules_view(topic, list(dict.fromkeys([*games, *GAMES])), str))
    else:
        call.show(rules_view(topic, games, lambda text: reworded(text, games[0])))


def completion(
    call: Invocation,
    shell: Annotated[str | None, argument("[SHELL]")] = None,
    install: Annotated[bool, switch("--install", "Set it up for every new shell.")] = False,
) -> None:
    """Set up Tab completion for bash, zsh or fish.

    It prints the script, or with --install saves it where the shell will find it.

    gmtool completion bash
    """
    from gmtool.cli.completion.shells import SCRIPTS, install_script, shell_named

    name = shell_named(shell)
    if not install:
        script = SCRIPTS[name]
        call.show(View({"shell": name, "script": script}, document=script))
        return
    files = [str(path) for path in install_script(name)]
    lines = [labeled("Wrote", path) for path in files]
    lines.append(labeled("Done:", f"Tab completes gmtool's commands in every new {name}."))
    call.show(View({"shell": name, "files": files}, lines))

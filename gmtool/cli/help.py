"""`--help`: the commands by task, and each one's options and examples."""

import inspect
from collections.abc import Iterable

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from gmtool.cli.registry import COMMANDS, TASKS, command_for, function_for, subcommands
from gmtool.core.games.registry import GAMES
from gmtool.core.text.phrases import listed
from gmtool.render.grids import Cell, grid
from gmtool.render.terminal import QUIET, STRONG, Flow, View, labeled

_MOST_IN_SHORT_HELP = 10
_EVERYWHERE = "Everywhere: --json, --seed N, --campaign DIR (-C), --help (-h), --version"
_AT_THE_PROMPT = [
    ("help attack", "A command's options and examples."),
    ("NAME TRAIT vs good", "A roll needs no command. Nor does 4dF+2, or great vs fair."),
    ("attack, round", "Alone, they ask who and whom."),
    ("Tab", "Complete a command, an option, a name or a trait."),
    ("Up, Right", "Recall a line, or take the suggested one."),
    ("Ctrl-C", "Clear the line."),
    ("quit, Ctrl-D", "Leave. Everything is saved as it happens."),
]


def _paragraphs(name: str) -> list[str]:
    return (inspect.getdoc(function_for(name)) or "").split("\n\n")


def summary(name: str) -> str:
    return _paragraphs(name)[0]


def details(name: str) -> list[str]:
    prose = (part for part in _paragraphs(name)[1:] if not part.startswith("gmtool "))
    return [" ".join(part.split()) for part in prose]


def examples(name: str) -> list[str]:
    """The lines of the command's docstring that open with `gmtool`."""
    blocks = (part for part in _paragraphs(name) if part.startswith("gmtool "))
    return [line for block in blocks for line in block.splitlines()]


def usage(name: str) -> str:
    arguments = [argument.metavar for argument in command_for(name).arguments]
    return " ".join(["gmtool", name, *arguments])


def option_panels(name: str) -> dict[str, list[tuple[str, str]]]:
    """Each panel's options as labels and descriptions, the everyday ones first."""
    panels: dict[str, list[tuple[str, str]]] = {"Options": []}
    for option in dict.fromkeys(command_for(name).options.values()):
        if not option.hidden:
            label = f"{'/'.join(option.flags)} {option.metavar}".strip()
            panels.setdefault(option.panel or "Options", []).append((label, option.help))
    return {title: options for title, options in panels.items() if options}


def _panel(title: str, rows: list[tuple[str, str]]) -> list[RenderableType]:
    cells: list[list[Cell]] = [[Text(label, "cyan"), text] for label, text in rows]
    return [Text(title, STRONG), Padding(grid(cells, align="n"), (0, 0, 0, 2), expand=False)]


def _task_names(task: str) -> list[str]:
    """A task's commands, with `fight` standing for `fight start` and its like."""
    names = []
    for name in TASKS[task]:
        first_word = name.split()[0]
        names.append(first_word if first_word in COMMANDS else name)
    return list(dict.fromkeys(names))


def _listing(title: str, names: Iterable[str], width: int = 0, between: str = "  ") -> Flow:
    return Flow(Text(f"{title:<{width}} ", STRONG), (Text(name, "cyan") for name in names), between)


def _overview(at_prompt: bool) -> View:
    first, *others = TASKS
    lines: list[RenderableType]
    if at_prompt:
        lines = [
            _listing(task, (name for name in _task_names(task) if name != "play"), 11)
            for task in TASKS
        ]
        lines += _panel("At this prompt", _AT_THE_PROMPT)
    else:
        games = listed(game.name for game in GAMES.values())
        lines = [
            Text.assemble(("gmtool", STRONG), f": a GM's assistant for {games}"),
            Text("Usage: gmtool COMMAND ..."),
            Text(),
            *_panel(first, [(f"{name:<8}", summary(name)) for name in _task_names(first)]),
            Text(),
            *(_listing(task, _task_names(task), 11) for task in others),
            Text(),
            Text("gmtool help COMMAND has examples, and gmtool COMMAND --help has every option."),
            Text("gmtool play opens a prompt that takes them all, without the gmtool."),
            Text(_EVERYWHERE, QUIET),
        ]
    return View({"commands": {name: summary(name) for name in COMMANDS}}, lines)


def help_view(name: str, short: bool = False, at_prompt: bool = False) -> View:
    """`short` help fits one screen: where options are many, it only names the rarer ones."""
    if not name:
        return _overview(at_prompt)
    if name not in COMMANDS:
        return help_view(f"{name} {subcommands(name)[0]}", short, at_prompt)
    omitted = "gmtool " if at_prompt else ""
    prose = [summary(name), *details(name)]
    if short:
        prose = [" ".join(prose)]
    lines: list[RenderableType] = [
        labeled("Usage:", usage(name).removeprefix(omitted), style=STRONG),
        *map(Text, prose),
        Text("Examples", STRONG),
        *(labeled(" ", example.removeprefix(omitted)) for example in examples(name)),
    ]
    if seconds := subcommands(name):
        commands = [f"{name} {second}" for second in seconds]
        lines += _panel("Commands", [(command, summary(command)) for command in commands])
    panels = option_panels(name)
    options = dict(option for options in panels.values() for option in options)
    described = (
        dict(list(panels.items())[:1]) if short and len(options) > _MOST_IN_SHORT_HELP else panels
    )
    for title, rows in described.items():
        lines += _panel(title, rows)
    if rest := [row[0] for title in panels if title not in described for row in panels[title]]:
        flags = [*(label.split()[0] for label in rest), "(see --help)"]
        lines.append(_listing("Rarer:", flags, between=" "))
    data = {
        "usage": usage(name),
        "summary": summary(name),
        "examples": examples(name),
        "options": options,
    }
    return View(data, lines if short else [*lines, Text(_EVERYWHERE, QUIET)])

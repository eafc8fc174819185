"""`--help`: the commands by task, and each one's options and examples."""

import inspect

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from gmtool.cli.options.parameters import RARE
from gmtool.cli.registry import COMMANDS, TASKS, command_for, function_for, subcommands
from gmtool.render.grids import Cell, grid
from gmtool.render.terminal import QUIET, STRONG, Flow, View, labeled

_EVERYWHERE = "Everywhere: --json, --seed N, --campaign DIR (-C), --help (-h), --version"
_AT_THE_PROMPT = [
    ("help attack", "A command's options and examples."),
    ("shade aim vs good", "A roll needs no command. Nor does 4dF+2, or great vs fair."),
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
    return " ".join(["gmtool", name, *(one.metavar for one in command_for(name).arguments)])


def option_panels(name: str) -> dict[str, list[tuple[str, str]]]:
    """Each panel's options as labels and descriptions, the everyday ones first."""
    panels: dict[str, list[tuple[str, str]]] = {"Options": []}
    for one in dict.fromkeys(command_for(name).options.values()):
        if not one.hidden:
            label = f"{'/'.join(one.flags)} {one.metavar}".strip()
            panels.setdefault(one.panel or "Options", []).append((label, one.help))
    return {title: options for title, options in panels.items() if options}


def _panel(title: str, rows: list[tuple[str, str]]) -> list[RenderableType]:
    cells: list[list[Cell]] = [[Text(label, "cyan"), text] for label, text in rows]
    return [Text(title, STRONG), Padding(grid(cells, align="n"), (0, 0, 0, 2), expand=False)]


def _overview() -> View:
    lines: list[RenderableType] = [
        Text.assemble(("gmtool", STRONG), ": a GM's assistant for SuperFudge and Labyrinth Lord"),
        Text("Usage: gmtool COMMAND ...      gmtool help COMMAND has its options and examples."),
    ]
    for task, commands in TASKS.items():
        shown = [name for name in commands if " " not in name or name.split()[0] not in COMMANDS]
        lines += _panel(task, [(f"{name:<11}", summary(name)) for name in shown])
    lines.append(Text(_EVERYWHERE, QUIET))
    return View({"commands": {name: summary(name) for name in COMMANDS}}, lines)


def _prompt_overview() -> View:
    tasks = [
        (task, "  ".join(dict.fromkeys(name.split()[0] for name in names if name != "play")))
        for task, names in TASKS.items()
    ]
    lines = [*_panel("Commands", tasks), *_panel("At this prompt", _AT_THE_PROMPT)]
    return View(_overview().data, lines)


def help_view(name: str, brief: bool = False) -> View:
    """`brief` is for the table prompt, which has no pager: it names the rarer options only."""
    if not name:
        return _prompt_overview() if brief else _overview()
    if name not in COMMANDS:
        return help_view(f"{name} {subcommands(name)[0]}", brief)
    program, prose = "gmtool " if brief else "", [summary(name), *details(name)]
    lines: list[RenderableType] = [
        labeled("Usage:", usage(name).removeprefix(program), style=STRONG),
        *map(Text, [" ".join(prose)] if brief else prose),
        Text("Examples", STRONG),
        *(labeled(" ", example.removeprefix(program)) for example in examples(name)),
    ]
    if seconds := subcommands(name):
        lines += _panel("Commands", [(f"{name} {s}", summary(f"{name} {s}")) for s in seconds])
    panels = option_panels(name)
    for title, options in panels.items():
        if brief and title == RARE:
            flags = (Text(label.split()[0], "cyan") for label, _ in options)
            lines.append(Flow(Text("Rarer: ", STRONG), [*flags, Text("(see --help)", QUIET)], " "))
        else:
            lines += _panel(title, options)
    data = {
        "usage": usage(name),
        "summary": summary(name),
        "examples": examples(name),
        "options": dict(option for options in panels.values() for option in options),
    }
    return View(data, lines if brief else [*lines, Text(_EVERYWHERE, QUIET)])

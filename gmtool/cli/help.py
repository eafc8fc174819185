"""`--help`: the commands by task, and each one's options and examples, for the games in use."""

import inspect
from collections.abc import Iterable, Sequence
from itertools import chain

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from gmtool.cli.games.guide import first_with, games_with, guide_to, recast, reworded
from gmtool.cli.registry import COMMANDS, TASKS, command_for, function_for, subcommands
from gmtool.core.games.registry import GAMES, USUAL_GAME
from gmtool.core.text.phrases import listed
from gmtool.render.grids import Cell, grid
from gmtool.render.rules import whose_line
from gmtool.render.terminal import QUIET, STRONG, Flow, View, labeled

_MOST_IN_SHORT_HELP = 10
_SCREEN_COLUMNS, _SCREEN_ROWS = 80, 22
"""A small terminal, less the table prompt and its status bar."""
_EVERYWHERE = "Everywhere: --json, --seed N, --campaign DIR (-C), --help (-h), --version"
_ASKING = ("attack, round", "Alone, they ask who and whom.")
_AT_THE_PROMPT = [
    ("help COMMAND", "Its options and examples."),
    ("NAME TRAIT vs good", "A roll needs no command. Nor does 4dF+2, or great vs fair."),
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


def examples(name: str, game: str = USUAL_GAME) -> list[str]:
    """The game's own, or else the lines of the command's docstring that open with `gmtool`."""
    if own := guide_to(game).examples.get(name):
        return [f"gmtool {line}" for line in own]
    blocks = (part for part in _paragraphs(name) if part.startswith("gmtool "))
    return [recast(line, game) for block in blocks for line in block.splitlines()]


def _speaker(name: str, games: Sequence[str]) -> str:
    """The game in whose words a command is explained."""
    return first_with(games, name) or games_with(name)[0]


def first_example(name: str, games: Sequence[str]) -> str:
    return examples(name, _speaker(name, games))[0]


def usage(name: str) -> str:
    arguments = [argument.metavar for argument in command_for(name).arguments]
    return " ".join(["gmtool", name, *arguments])


def option_panels(
    name: str, games: Sequence[str] = tuple(GAMES)
) -> dict[str, list[tuple[str, str]]]:
    """Each panel's options as labels and descriptions. The first game's lead, and others follow."""
    first: list[tuple[str, str]] = []
    panels: dict[str, list[tuple[str, str]]] = {"Options": []}
    others: dict[str, list[tuple[str, str]]] = {GAMES[game].name: [] for game in games[1:]}
    for option in dict.fromkeys(command_for(name).options.values()):
        label, said = f"{'/'.join(option.flags)} {option.metavar}".strip(), set[str]()
        having = () if option.hidden else games_with(name, option.flags[0])
        for game in (game for game in games if game in having):
            text = reworded(option.help, game)
            if said.issuperset(text.split()):  # This game has nothing to add.
                continue
            said.update(text.split())
            if game != games[0]:
                others[GAMES[game].name].append((label, text))
            elif option.flags[0] in guide_to(game).first_options:
                first.append((label, text))
            else:
                panels.setdefault(option.panel or "Options", []).append((label, text))
    panels["Options"][:0] = first
    return {title: options for title, options in (panels | others).items() if options}


def _panel(title: str, rows: list[tuple[str, str]]) -> list[RenderableType]:
    cells: list[list[Cell]] = [[Text(label, "cyan"), text] for label, text in rows]
    return [Text(title, STRONG), Padding(grid(cells, align="n"), (0, 0, 0, 2), expand=False)]


def _tasks(games: Sequence[str]) -> dict[str, list[str]]:
    """The games' commands by task, with `fight` standing for `fight start` and its like."""
    start = guide_to(games[0]).start_with
    first, second, *_ = TASKS
    tasks: dict[str, list[str]] = {task: [] for task in TASKS} | {first: list(start)}
    for task, names in TASKS.items():
        for name in names:
            first_word = name.split()[0]
            shown = first_word if first_word in COMMANDS else name
            if shown not in start and first_with(games, name):
                tasks[second if task == first else task].append(shown)
    return {reworded(task, games[0]): list(dict.fromkeys(names)) for task, names in tasks.items()}


def _listing(title: str, names: Iterable[str], width: int = 0, between: str = "  ") -> Flow:
    return Flow(Text(f"{title:<{width}} ", STRONG), (Text(name, "cyan") for name in names), between)


def summary_for(name: str, games: Sequence[str]) -> str:
    return reworded(summary(name), _speaker(name, games))


def _overview(games: Sequence[str], at_prompt: bool, every_game: bool) -> View:
    (first, start), *others = _tasks(games).items()
    lines: list[RenderableType]
    if at_prompt:
        lines = [
            _listing(task, (name for name in names if name != "play"), 11)
            for task, names in ((first, start), *others)
        ]
        asking = [_ASKING] if first_with(games, "attack") else []
        lines += _panel("At this prompt", [*_AT_THE_PROMPT[:2], *asking, *_AT_THE_PROMPT[2:]])
    else:
        titles = listed(GAMES[game].name for game in (games if every_game else games[:1]))
        lines = [
            Text.assemble(("gmtool", STRONG), f": a GM's assistant for {titles}"),
            Text("Usage: gmtool COMMAND ..."),
            Text(),
            *_panel(first, [(f"{name:<8}", summary_for(name, games)) for name in start]),
            Text(),
            *(_listing(task, names, 11) for task, names in others),
            Text(),
            Text("gmtool help COMMAND has examples, and gmtool COMMAND --help has every option."),
            Text("gmtool play opens a prompt that takes them all, without the gmtool."),
            *([] if every_game else [Text("gmtool --help --all adds the other games.")]),
            Text(_EVERYWHERE, QUIET),
        ]
    return View({"commands": {name: summary(name) for name in COMMANDS}}, lines)


def _example_lines(name: str, games: Sequence[str], omitted: str) -> list[RenderableType]:
    """A later game's are shown only if it has its own."""
    lines: list[RenderableType] = []
    for game in games:
        if not lines or name in guide_to(game).examples:
            lines.append(Text(f"In {GAMES[game].name}" if lines else "Examples", STRONG))
            lines += (labeled(" ", line.removeprefix(omitted)) for line in examples(name, game))
    return lines


def _height(lines: Sequence[RenderableType]) -> int:
    return len(Console(width=_SCREEN_COLUMNS, legacy_windows=False).render_lines(Group(*lines)))


def _short_options(panels: dict[str, list[tuple[str, str]]], room: int) -> list[RenderableType]:
    """Every option if they are few, or else the everyday ones that fit, with the rest named."""
    every = list(chain(*panels.values()))
    if len(every) <= _MOST_IN_SHORT_HELP:
        lines = [line for title, rows in panels.items() for line in _panel(title, rows)]
        if not lines or _height(lines) <= room:
            return lines
    title, everyday = next(iter(panels.items()))
    for count in range(len(everyday), 0, -1):
        lines = _panel(title, everyday[:count])
        described = dict(everyday[:count])
        if rest := [label.split()[0] for label in dict(every) if label not in described]:
            lines.append(_listing("Rarer:", [*rest, "(see --help)"], between=" "))
        if _height(lines) <= room:
            break
    return lines


def help_view(
    name: str,
    short: bool = False,
    at_prompt: bool = False,
    *,
    in_use: Sequence[str] = (USUAL_GAME,),
    every_game: bool = False,
) -> View:
    """`short` help fits one screen: where options are many, it only names the rarer ones.

    The data has every game's commands and options, whichever are shown.
    """
    games = list(dict.fromkeys([*in_use, *(GAMES if every_game else ())]))
    if not name:
        return _overview(games, at_prompt, every_game)
    if name not in COMMANDS:
        name = f"{name} {subcommands(name)[0]}"
    speaker = _speaker(name, games)
    games = [speaker, *(game for game in games if game in games_with(name) and game != speaker)]
    omitted = "gmtool " if at_prompt else ""
    prose = [reworded(part, speaker) for part in (summary(name), *details(name))]
    if short:
        prose = [" ".join(prose)]
    heading = Text(reworded(usage(name), speaker).removeprefix(omitted))
    lines: list[RenderableType] = [
        *([] if speaker in in_use else [whose_line(games_with(name), in_use)]),
        labeled("Usage:", heading, style=STRONG),
        *map(Text, prose),
        *_example_lines(name, games[:1] if short else games, omitted),
    ]
    commands = [f"{name} {second}" for second in subcommands(name)]
    if commands := [command for command in commands if first_with(games, command)]:
        lines += _panel("Commands", [(each, summary_for(each, games)) for each in commands])
    panels = option_panels(name, games)
    if short:
        lines += _short_options(panels, _SCREEN_ROWS - _height(lines))
    else:
        lines += chain(*(_panel(title, rows) for title, rows in panels.items()))
    options: dict[str, str] = {}
    for label, text in chain(*panels.values(), *option_panels(name).values()):
        options.setdefault(label, text)
    data = {
        "usage": usage(name),
        "summary": summary(name),
        "examples": examples(name, speaker),
        "options": options,
    }
    return View(data, lines if short else [*lines, Text(_EVERYWHERE, QUIET)])

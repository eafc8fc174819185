"""The shape of the source, as docs/reference/architecture.md describes it."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from gmtool.core.games.registry import GAMES, game_part
from tests.gm import PROJECT

SOURCES = sorted(path.relative_to(PROJECT) for path in (PROJECT / "gmtool").rglob("*.py"))
FOLDERS = [game.folder for game in GAMES.values()]


def module(path):
    return ".".join(path.with_suffix("").parts)


def nodes(path):
    return ast.walk(ast.parse((PROJECT / path).read_text(encoding="utf-8")))


def imports(path):
    """Every name imported anywhere in the file, with its module and alone."""
    for node in nodes(path):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def asks_which_game(node):
    if isinstance(node, ast.Constant):
        return node.value in GAMES
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq):
        sides = (node.left, *node.comparators)
        return [getattr(side, "attr", "") for side in sides].count("game") == 1
    return False


def names_the_fudge_command(path, node):
    lists_commands = "cli" in path.parts and path.name in (
        "registry.py",
        "meaning.py",
        "verbs.py",
        "arguments.py",
    )
    return lists_commands and getattr(node, "value", None) == "fudge"


def test_only_the_games_folders_know_one_game_from_another():
    own = re.compile(rf"gmtool\.\w+\.games\.({'|'.join(FOLDERS)})\b")
    shared = [path for path in SOURCES if "games" not in path.parts]
    asking = [
        f"{path}:{node.lineno}"
        for path in shared
        for node in nodes(path)
        if asks_which_game(node) and not names_the_fudge_command(path, node)
    ]
    importing = [f"{path}: {name}" for path in shared for name in imports(path) if own.match(name)]
    assert asking + importing == []


def game_parts(path):
    """The module and name of each thing that the file asks a game for."""
    for node in nodes(path):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "game_part":
            yield tuple(word.value for word in node.args[1:])


@pytest.mark.parametrize("game", GAMES)
def test_every_game_answers_every_layer(game):
    parts = [part for path in SOURCES if path.parent.name == "games" for part in game_parts(path)]
    assert len(parts) > 5 and all(game_part(game, *part) for part in parts)


def test_imports_never_go_round_in_a_circle():
    TopologicalSorter({module(path): set(imports(path)) for path in SOURCES}).prepare()


def test_the_rules_name_no_flag():
    texts = [
        f"{path}:{node.lineno}"
        for path in SOURCES
        for node in (nodes(path) if path.parts[1] == "core" else ())
        if isinstance(node, ast.Constant) and re.search(r"(^|\s)--[a-z]", str(node.value))
    ]
    assert texts == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "loaded"),
    [
        ("roll 4dF", []),
        ("karma white", []),
        ("roll borin str", ["labyrinth"]),
        ("show borin", ["labyrinth"]),
        ("edit borin str=9", ["labyrinth"]),
        ("attack shade baron", ["superfudge"]),
        ("create Owl aim=great", ["superfudge"]),
    ],
)
def test_a_games_code_loads_only_with_one_of_its_characters(gm, line, loaded):
    program = (
        "import sys; from gmtool.cli.dispatch import run; run(sys.argv[1:]); print(*sys.modules)"
    )
    words = [sys.executable, "-c", program, "-C", str(gm.root), *line.split()]
    modules = subprocess.run(words, capture_output=True, check=True).stdout.decode()
    assert [folder for folder in FOLDERS if f".games.{folder}" in modules] == loaded

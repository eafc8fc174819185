"""Every command, by task. A command's module is imported only when it runs."""

from functools import cache
from importlib import import_module
from typing import Any

from gmtool.cli.typer_bridge import Command, Parameter

TASKS: dict[str, dict[str, str]] = {
    "Start here": {
        "roll": "commands.rolling:roll",
        "create": "commands.sheets:create",
        "attack": "commands.combat:attack",
        "wound": "commands.upkeep:wound",
        "karma": "commands.karma:bowl",
        "karma white": "commands.karma:white",
        "karma black": "commands.karma:black",
        "karma set": "commands.karma:set_bowl",
        "karma succeed": "commands.karma:succeed",
        "karma fail": "commands.karma:fail",
    },
    "Fights": {
        "fight": "commands.fights:fight",
        "fight start": "commands.fights:start",
        "fight add": "commands.fights:add",
        "fight remove": "commands.fights:remove",
        "fight hide": "commands.fights:hide",
        "fight reveal": "commands.fights:reveal",
        "fight side": "commands.fights:side",
        "fight next": "commands.fights:close",
        "fight end": "commands.fights:end",
        "encounter": "commands.encounters:encounter",
        "tactics": "commands.fights:tactics",
        "round": "commands.combat:fight_round",
        "use": "commands.sheets:use",
        "effect": "commands.upkeep:effect",
        "status": "commands.status:status",
        "heal": "commands.upkeep:heal",
        "fudge": "commands.fudge_points:fudge_point",
        "odds": "commands.odds:check",
        "odds attack": "commands.odds:attack",
        "odds duel": "commands.odds:duel",
        "odds fight": "commands.odds:fight",
    },
    "Characters": {
        "show": "commands.sheets:show",
        "list": "commands.sheets:list_characters",
        "edit": "commands.sheets:edit",
        "power": "commands.sheets:power",
        "advance": "commands.upkeep:advance",
        "bleed": "games.labyrinth.options:bleed",
        "remove": "commands.sheets:remove",
        "check": "commands.campaign:check",
        "import": "commands.import_export:import_characters",
        "export": "commands.import_export:export",
    },
    "The table": {
        "play": "commands.play:play",
        "note": "commands.notebook:note",
        "count": "commands.notebook:count",
        "screen": "commands.play:screen",
        "seats": "commands.seats:seats",
        "seats free": "commands.seats:free",
        "seats reset": "commands.seats:reset",
        "seats allow": "commands.seats:allow",
        "seats deny": "commands.seats:deny",
        "undo": "commands.campaign:undo",
        "redo": "commands.campaign:redo",
        "log": "commands.campaign:log",
        "rules": "commands.reference:rules",
        "session end": "commands.karma:session_end",
        "init": "commands.campaign:init",
        "config": "commands.campaign:config",
        "completion": "commands.reference:completion",
    },
}
"""Each command's function, as `module:function` within this package."""
COMMANDS = {name: home for commands in TASKS.values() for name, home in commands.items()}
FREE_TEXT = ("note",)
"""The commands whose words are a text. Their own options count only before it."""
OTHER_WORDS = {
    "next": "fight next",
    "start": "fight start",
    "end": "fight end, or session end",
    "new": "create",
    "delete": "remove",
    "clear": "count COUNTER --clear, or effect NAME --clear",
    "damage": "wound NAME LEVEL",
    "sheet": "show",
    "who": "list",
    "how": "show NAME, or status",
    "wounds": "status",
    "add": "fight add NAME, or create",
    "give": "count NAME COUNTER +N, or edit NAME",
    "initiative": "tactics, which shows the order of announcing",
    "rest": "heal NAME --weeks N",
    "bowl": "karma",
    "notes": "note",
    "recap": "log --markdown --story",
    **dict.fromkeys(("hp", "xp", "gold"), "count, or count NAME COUNTER +N"),
}
"""Likely guesses that no spelling would lead from."""


def subcommands(name: str) -> list[str]:
    """The second words that can follow `name`."""
    return [command.split()[1] for command in COMMANDS if command.startswith(f"{name} ")]


def first_words() -> list[str]:
    return list(dict.fromkeys(command.split()[0] for command in COMMANDS))


def function_for(name: str) -> Any:
    module, function = COMMANDS[name].split(":")
    return getattr(import_module(f"gmtool.cli.{module}"), function)


@cache
def command_for(name: str) -> Command:
    return Command(function_for(name))


def option_names(name: str) -> dict[str, Parameter]:
    """Every spelling of the command's own options. A mere first word has none."""
    return command_for(name).options if name in COMMANDS else {}

"""Every command, by task. A command's module is imported only when it runs."""

from functools import cache
from importlib import import_module
from typing import Any

from gmtool.cli.typer_bridge import Command, Parameter

TASKS: dict[str, dict[str, str]] = {
    "Start here": {
        "roll": "rolling:roll",
        "create": "sheets:create",
        "attack": "combat:attack",
        "wound": "upkeep:wound",
        "karma": "karma:bowl",
        "karma white": "karma:white",
        "karma black": "karma:black",
        "karma set": "karma:set_bowl",
        "karma succeed": "karma:succeed",
        "karma fail": "karma:fail",
    },
    "Fights": {
        "fight": "fights:fight",
        "fight start": "fights:start",
        "fight add": "fights:add",
        "fight remove": "fights:remove",
        "fight hide": "fights:hide",
        "fight reveal": "fights:reveal",
        "fight side": "fights:side",
        "fight next": "fights:close",
        "fight end": "fights:end",
        "encounter": "encounters:encounter",
        "tactics": "fights:tactics",
        "round": "combat:fight_round",
        "use": "sheets:use",
        "effect": "upkeep:effect",
        "status": "status:status",
        "heal": "upkeep:heal",
        "odds": "odds:check",
        "odds attack": "odds:attack",
        "odds duel": "odds:duel",
        "odds fight": "odds:fight",
    },
    "Characters": {
        "show": "sheets:show",
        "list": "sheets:list_characters",
        "edit": "sheets:edit",
        "power": "sheets:power",
        "advance": "upkeep:advance",
        "bleed": "..games.labyrinth.options:bleed",
        "remove": "sheets:remove",
        "check": "campaign:check",
        "import": "import_export:import_characters",
        "export": "import_export:export",
    },
    "The table": {
        "play": "play:play",
        "note": "notebook:note",
        "count": "notebook:count",
        "screen": "play:screen",
        "undo": "campaign:undo",
        "redo": "campaign:redo",
        "log": "campaign:log",
        "rules": "reference:rules",
        "session end": "karma:session_end",
        "init": "campaign:init",
        "config": "campaign:config",
        "completion": "reference:completion",
    },
}
COMMANDS = {name: home for commands in TASKS.values() for name, home in commands.items()}
FREE_TEXT = ("note",)
"""The commands whose words are a text. Their own options count only before it."""
OTHER_WORDS = {
    "next": "fight next",
    "start": "fight start",
    "end": "fight end, or session end",
    "new": "create",
    "delete": "remove",
    "damage": "wound",
    "sheet": "show",
}
"""Likely guesses that no spelling would lead from."""


def subcommands(name: str) -> list[str]:
    """The second words that can follow `name`."""
    return [command.split()[1] for command in COMMANDS if command.startswith(f"{name} ")]


def first_words() -> list[str]:
    return list(dict.fromkeys(command.split()[0] for command in COMMANDS))


def function_for(name: str) -> Any:
    module, function = COMMANDS[name].split(":")
    return getattr(
        import_module(module if module[0] == "." else f".{module}", "gmtool.cli.commands"), function
    )


@cache
def command_for(name: str) -> Command:
    return Command(function_for(name))


def option_names(name: str) -> dict[str, Parameter]:
    """Every spelling of the command's own options. A mere first word has none."""
    return command_for(name).options if name in COMMANDS else {}

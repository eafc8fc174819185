"""The games, and finding each one's code. None is imported until it is asked for.

Each layer's `games` folder says what that layer needs of any game, and has each game's answer
under the game's name.
"""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

from gmtool.core.text.names import pick, same_name
from gmtool.core.value_class import value_class


@value_class
class Listing:
    """What must be known of a game without loading it."""

    name: str
    short_name: str
    folder: str
    aliases: tuple[str, ...] = ()
    sheet_keys: tuple[str, ...] = ()
    """A sheet that names no game and has one of these keys is this game's."""
    create_words: tuple[str, ...] = ()
    """A new character who is given one of these options or traits is this game's."""
    counter_words: tuple[str, ...] = ()
    """So is one who is given only these, unless the campaign's game takes them as traits."""
    fumbles: bool = False
    """Whether a roll with no character can fumble in its campaigns (R22)."""
    karma: bool = False
    combat: bool = True
    free_traits: bool = False
    """Whether its traits can have any name, even another game's."""
    settings: tuple[str, ...] = ()
    """Its own settings, which not every game has."""
    track: tuple[int, ...] = ()
    """A wound track of its own, which has the game's name."""
    samples: str = ""
    """The subfolder of its own sample characters, if it has any."""


GAMES = {
    "superfudge": Listing(
        "SuperFudge", "SuperFudge", "superfudge", karma=True, settings=("budget", "wounds-apply")
    ),
    "ll": Listing(
        "Labyrinth Lord",
        "LL",
        "labyrinth",
        aliases=("Labyrinth Lord", "labyrinth"),
        sheet_keys=("class", "scores"),
        create_words=("class", "level", "background", "str", "dex", "con", "int", "wis", "cha"),
        counter_words=("hp", "hit points", "gold", "gp", "xp"),
        fumbles=True,
        combat=False,
    ),
    "fudge": Listing(
        "Fudge",
        "Fudge",
        "fudge",
        aliases=("standard Fudge",),
        sheet_keys=("skills", "scale", "experience"),
        create_words=("skills", "Scale"),
        free_traits=True,
        settings=("attributes", "graze", "wounds-apply"),
        track=(3, 1, 1, 1, 1),
        samples="fudge",
    ),
}
USUAL_GAME = "superfudge"


def parse_game(text: str) -> str:
    for key, game in GAMES.items():
        if same_name(text, game.aliases):
            return key
    return pick(text, GAMES, "a game", "bad_value")


def game_of_sheet(fields: Iterable[str]) -> str:
    """The game of a sheet that names none, going by its fields."""
    for field in fields:
        for key, game in GAMES.items():
            if same_name(field, game.sheet_keys):
                return key
    return USUAL_GAME


def game_implied(words: Iterable[str]) -> str | None:
    """The game that a new character's options and traits point to, if any."""
    for word in words:
        for key, game in GAMES.items():
            if same_name(word, game.create_words):
                return key
    return None


@cache
def game_part(game: str, module: str, name: str) -> Any:
    """What the game's own `module` has under `name`. `{}` in the module stands for the game."""
    return getattr(import_module(module.format(GAMES[game].folder)), name)

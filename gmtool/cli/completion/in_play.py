"""Keeping one game's options, settings and topics from a table that doesn't play it."""

from collections.abc import Collection, Iterable

from gmtool.cli.games.options import game_options
from gmtool.cli.options.sheets import SheetOptions
from gmtool.core.games.registry import GAMES
from gmtool.core.settings import SETTING_CHOICES
from gmtool.render.games.topics import game_topics
from gmtool.render.reference.topics import topics

SHEET_FIELDS = {
    flag: name
    for name, kind in SheetOptions.__annotations__.items()
    for parameter in getattr(kind, "__metadata__", ())
    for flag in parameter.default.split("/")
}
"""The field of `SheetOptions` that each flag sets."""


def _of_others(own: dict[str, Iterable[str]], games: Collection[str]) -> set[str]:
    """Of each game's `own` words, those that none of `games` has."""
    words = {word for theirs in own.values() for word in theirs}
    return words.difference(*(own[game] for game in games))


def settings_of(games: Collection[str]) -> list[str]:
    others = _of_others({key: game.settings for key, game in GAMES.items()}, games)
    return [key for key in SETTING_CHOICES if key not in others]


def topics_of(games: Collection[str]) -> list[str]:
    others = _of_others({game: game_topics(game) for game in GAMES}, games)
    return [topic for topic in topics() if topic not in others]


def sheet_flags_lacked(games: Collection[str]) -> set[str]:
    others = _of_others({game: game_options(game).takes for game in GAMES}, games)
    lacked = {flag for flag, name in SHEET_FIELDS.items() if name in others}
    return lacked if "budget" in settings_of(games) else {*lacked, "--budget"}


def orders_lacked(games: Collection[str]) -> set[str]:
    """The options of a roll or a blow that none of `games` has a use for."""
    lacks = [set(game_options(game).lacks_orders) for game in games]
    return set.intersection(*lacks) if lacks else set()

"""What taking loose text apart needs of any game. It comes before a sheet's game is known."""

from collections.abc import Mapping
from dataclasses import field

from gmtool.core.frozen import frozen
from gmtool.core.games.registry import GAMES, game_part


@frozen
class Vocabulary:
    """Labels are by key, with their spellings parted by commas."""

    traits: Mapping[str, str]
    fields: Mapping[str, str]
    lists: Mapping[str, str]
    numbers: tuple[str, ...] = ()
    """The fields whose number needs no colon before it."""
    often_traits: tuple[str, ...] = ()
    """Words that are traits when a ladder word follows, whatever else they may be."""
    scores: tuple[str, ...] = ()
    """The traits that are never negative."""
    initials: Mapping[str, str] = field(default_factory=dict)
    """Short labels for traits, which count only where several stand together."""
    classes: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    """Patterns for the words that rate a discipline."""
    beside_levels: tuple[str, ...] = ()
    """The traits that a discipline may follow on their line, with no label."""


def vocabularies() -> list[Vocabulary]:
    return [game_part(game, __name__) for game in GAMES]

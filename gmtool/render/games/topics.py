"""What `rules` needs of any game: its tables and paragraphs, by topic."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from gmtool.core.games.registry import game_part

Rows = Sequence[Sequence[str]]
Topic = list[str | Rows]
"""Paragraphs and tables. A table's first row is its header."""

AT_A_GLANCE = ""
"""The topic that `rules` shows when none is named."""


def runs_of(values: Iterable[int], result: Callable[[int], int]) -> dict[int, str]:
    runs = {key: list(run) for key, run in groupby(values, result)}
    return {key: f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for key, run in runs.items()}


def game_topics(game: str) -> Mapping[str, Callable[[], Topic]]:
    found: Mapping[str, Callable[[], Topic]] = game_part(game, __name__)
    return found

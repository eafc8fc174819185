"""How a simulated fight ends, whatever plays it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

MOST_ROUNDS = 200

Result = Literal["win", "lose", "together", "stalemate", "unfinished"]


class Ending(NamedTuple):
    result: Result
    """For the first side."""
    rounds: int
    fallen: tuple[int, ...]
    """The places of the PCs who went down, even if they got up again."""


Random = Callable[[], float]
Play = Callable[[Random], Ending]
"""Plays one fight. A fighter's place is her index in the first side followed by the second."""


def result_for(*, first: bool, second: bool) -> Result:
    """For a fight that has stopped, given whether each side has anyone who can act."""
    if first:
        return "unfinished" if second else "win"
    return "lose" if second else "together"

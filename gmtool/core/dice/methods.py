"""The four dice methods, and the source that every roll draws from."""

from collections.abc import Callable
from random import Random

from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.text.names import same_name
from gmtool.core.text.phrases import listed, quoted

FUDGE_FACES = (-1, 0, 1)
_D6 = (1, 2, 3, 4, 5, 6)
_D4 = (1, 2, 3, 4)
TABLE_3D6 = dict(enumerate((-4, -4, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 4, 4), 3))


class Dice:
    """A source of randomness. The same seed always gives the same rolls.

    Each named roll has a stream of its own, so adding or dropping one roll never changes
    another. That is why a round can be resolved again, or resumed, without rerolling.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._drawn = 0

    def stream(self, *name: object) -> Random:
        return Random(repr((self.seed, *name)))

    def next_stream(self) -> Random:
        self._drawn += 1
        return self.stream(self._drawn)


def draw(stream: Random, sides: int) -> int:
    """One die, from 1. Python keeps only `random()` the same across its versions."""
    return int(stream.random() * sides) + 1


@frozen
class Method:
    """A way to get a result on the ladder: some like dice, and how to read them."""

    name: str
    count: int
    faces: tuple[int, ...]
    read: Callable[[tuple[int, ...]], int]
    reach: int
    """Results run from -reach to +reach."""

    def throw(self, stream: Random) -> tuple[int, ...]:
        return tuple(self.faces[draw(stream, len(self.faces)) - 1] for _ in range(self.count))


METHODS = {
    method.name: method
    for method in (
        Method("4dF", 4, FUDGE_FACES, sum, 4),
        Method("3d6", 3, _D6, lambda faces: TABLE_3D6[sum(faces)], 4),
        Method("d6-d6", 2, _D6, lambda faces: faces[0] - faces[1], 5),
        Method("d4-d4", 2, _D4, lambda faces: faces[0] - faces[1], 3),
    )
}


def parse_method(text: str) -> str:
    if name := same_name(text, METHODS):
        return name
    raise GmError(
        "bad_value", f"{quoted(text)} isn't a dice method.", f"Use {listed(METHODS, 'or')}."
    )


def fudge_faces(faces: tuple[int, ...]) -> str:
    return " ".join("-0+"[face + 1] for face in faces)

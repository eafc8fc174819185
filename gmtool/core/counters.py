"""Counters: numbers that the GM keeps by hand, such as hit points, torches or a chase."""

from collections.abc import Iterable
from dataclasses import replace

from gmtool.core.errors import GmError
from gmtool.core.text.names import fold
from gmtool.core.value_class import value_class

MAX_COUNT = 999_999_999
MAX_COUNTERS = 200
HIT_POINTS = "hp"


@value_class
class Counter:
    name: str
    value: int = 0
    max: int | None = None
    public: bool = False
    """The GM has shown it to the players."""
    secret: bool = False
    """The GM has kept it from them. With neither, they see it if it is a PC's."""

    def is_seen(self, *, of_pc: bool) -> bool:
        return not self.secret and (self.public or of_pc)

    @property
    def reading(self) -> str:
        return str(self.value) if self.max is None else f"{self.value}/{self.max}"

    def at(self, value: int) -> "Counter":
        """The counter set to `value`. It stops at its maximum, and may go below 0."""
        if self.max is not None:
            value = min(value, self.max)
        if abs(value) > MAX_COUNT:
            message = f"That would take {self.name} past {MAX_COUNT:,}."
            raise GmError("limit", message, "Count it in larger units.")
        return replace(self, value=value)


Counters = tuple[Counter, ...]


def counter_named(counters: Iterable[Counter], name: str) -> Counter | None:
    return next((counter for counter in counters if fold(counter.name) == fold(name)), None)


def with_counter(counters: Counters, new: Counter) -> Counters:
    """The counters with `new` among them, in the place of any of the same name."""
    if old := counter_named(counters, new.name):
        return tuple(new if counter is old else counter for counter in counters)
    if len(counters) >= MAX_COUNTERS:
        raise GmError("limit", f"No one keeps over {MAX_COUNTERS} counters.", "Clear one first.")
    return (*counters, new)


def with_full_hit_points(counters: Counters) -> Counters:
    hit_points = counter_named(counters, HIT_POINTS)
    if hit_points is None or hit_points.max is None:
        return counters
    return with_counter(counters, hit_points.at(hit_points.max))

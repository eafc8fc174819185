"""What a run of simulated fights came to."""

from collections import Counter
from dataclasses import field
from math import sqrt

from gmtool.core.frozen import frozen
from gmtool.core.odds.endings import Ending, Result

_Z_95 = 1.96
_DRAWS: tuple[Result, ...] = ("together", "stalemate", "unfinished")


@frozen
class Tally:
    endings: Counter[Ending] = field(default_factory=Counter)
    """One count is all that a fight changes, so Ctrl-C can't leave one half tallied."""

    @property
    def fights(self) -> int:
        return self.endings.total()

    def share(self, *results: Result) -> float:
        return (
            sum(n for ending, n in self.endings.items() if ending.result in results) / self.fights
        )

    @property
    def win(self) -> float:
        return self.share("win")

    @property
    def lose(self) -> float:
        return self.share("lose")

    @property
    def draw(self) -> float:
        return self.share(*_DRAWS)

    @property
    def margin_of_error(self) -> float:
        """From `win` to the far end of its 95% Wilson interval, which isn't 0 even at 100%."""
        win, spread = self.win, _Z_95**2 / self.fights
        center = (win + spread / 2) / (1 + spread)
        return abs(center - win) + sqrt(spread * (win * (1 - win) + spread / 4)) / (1 + spread)

    def down(self, place: int | None = None) -> float:
        """The share of fights in which the PC at `place` went down, or else any PC did."""
        fell = (
            count
            for (_, _, fallen), count in self.endings.items()
            if (fallen if place is None else place in fallen)
        )
        return sum(fell) / self.fights

    def _lengths(self) -> Counter[int]:
        lengths: Counter[int] = Counter()
        for ending, count in self.endings.items():
            if ending.result not in ("stalemate", "unfinished"):
                lengths[ending.rounds] += count
        return lengths

    def rounds(self, percentile: int = 50) -> int | None:
        """The length within which that share of the finished fights ended."""
        lengths, ended = self._lengths(), 0
        for rounds in sorted(lengths):
            ended += lengths[rounds]
            if ended * 100 >= percentile * lengths.total():
                return rounds
        return None

    @property
    def mean_rounds(self) -> float | None:
        lengths = self._lengths()
        return (
            sum(rounds * n for rounds, n in lengths.items()) / lengths.total() if lengths else None
        )

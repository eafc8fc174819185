"""Dice notation, understood whole or refused."""

import re
from dataclasses import dataclass
from random import Random

from gmtool.core.dice.methods import draw
from gmtool.core.errors import Fix, GmError
from gmtool.core.text.numbers import MAX_COINS, plain_minus
from gmtool.core.text.phrases import quoted

MAX_DICE = 1000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
MAX_LENGTH = 200

_PART = re.compile(
    r"""\s*(?P<sign>[+-])?\s*(?:
        (?P<count>[0-9]*)d(?P<sides>[0-9]+|f|%)
            (?:k(?P<end>[hl]?)(?P<keep>[0-9]+))?
            (?:\s*[x*×]\s*(?P<times>[0-9]+))?
        | (?P<coins>[0-9]+)c
        | (?P<number>[0-9]+)
    )\s*""",
    re.VERBOSE,
)
_OPENING = re.compile(r"[+-]?([0-9]*d([0-9%]|f(?![a-z]{2})|fk[hl][0-9])|[0-9]+c(?![a-z]))")
_HINT = "Notation looks like 4dF+2, 4dF+2c, d20, d%, 3d8x10, 4d6kh3 or d6-d6."


@dataclass(frozen=True)
class Pool:
    """Like dice rolled together, such as 4d6kh3. Each shows a number from `low` to `high`."""

    label: str
    count: int
    low: int
    high: int
    keep: int
    keep_highest: bool = True
    factor: int = 1
    """Multiplies the kept dice. Negative for dice that are subtracted."""

    @property
    def fudge(self) -> bool:
        return self.low == -1

    def throw(self, stream: Random) -> tuple[int, ...]:
        sides = self.high - self.low + 1
        return tuple(draw(stream, sides) + self.low - 1 for _ in range(self.count))

    def value(self, faces: tuple[int, ...]) -> int:
        return sum(sorted(faces, reverse=self.keep_highest)[: self.keep]) * self.factor


@dataclass(frozen=True)
class Notation:
    pools: tuple[Pool, ...] = ()
    coins: int = 0
    numbers: tuple[int, ...] = ()


def looks_like_notation(word: str) -> bool:
    """Whether a word opens as notation does. It may still be refused as a whole."""
    return _OPENING.match(plain_minus(word).lower()) is not None


def parse_notation(text: str) -> Notation:
    if len(text) > MAX_LENGTH:
        raise GmError("limit", f"Notation can have at most {MAX_LENGTH} characters.", "Shorten it.")
    line = " ".join(plain_minus(text).lower().split())
    pools: list[Pool] = []
    numbers: list[int] = []
    coins = position = 0
    while position < len(line):
        part = _PART.match(line, position)
        if part is None or (position and not part["sign"]):
            where = f" in {quoted(text)}" if position else ""
            message = f"Can't read {quoted(line[position:])}{where}."
            raise GmError("bad_notation", message, _HINT, fix=Fix("not_notation"))
        position = part.end()
        sign = -1 if part["sign"] == "-" else 1
        if part["number"]:
            numbers.append(sign * _within(part["number"], 0, MAX_NUMBER, "A number"))
        elif not part["coins"]:
            pools.append(_pool(part, sign))
        elif sign > 0:
            coins += int(part["coins"])
        else:
            count = _within(part["coins"], 1, MAX_COINS, "The number of coins")
            pools.append(Pool(f"{count}c", count, 0, 1, count, factor=-1))
    _within(coins, 0, MAX_COINS, "The number of coins")
    _within(sum(pool.count for pool in pools), 0, MAX_DICE, "The number of dice")
    return Notation(tuple(pools), coins, tuple(numbers))


def _pool(part: re.Match[str], sign: int) -> Pool:
    count = _within(part["count"] or 1, 1, MAX_DICE, "The number of dice")
    if part["sides"] == "f":
        low, high = -1, 1
    else:
        low, high = 1, _within(part["sides"].replace("%", "100"), 1, MAX_SIDES, "A die's sides")
    keep = _within(part["keep"] or count, 1, count, "The number of dice kept")
    times = _within(part["times"] or 1, 1, MAX_NUMBER, "A multiplier")
    label = f"{count if part['count'] else ''}d{part['sides'].upper()}"
    label += f"k{part['end'] or 'h'}{keep}" if part["keep"] else ""
    label += f"x{times}" if part["times"] else ""
    return Pool(label, count, low, high, keep, part["end"] != "l", sign * times)


def _within(digits: str | int, low: int, high: int, what: str) -> int:
    value = int(digits)
    if not low <= value <= high:
        raise GmError(
            "limit" if value > high else "bad_notation",
            f"{what} can't be {quoted(str(digits))}.",
            f"Use {low:,} to {high:,}.",
        )
    return value

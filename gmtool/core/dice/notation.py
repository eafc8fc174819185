"""Dice notation, understood whole or refused.

line    = [number "x"] (number "in" number | [sum] [comparison number])
sum     = [sign] product {sign product}
product = atom {("x" | "*" | "/") atom}
atom    = dice | coins | number | "(" sum ")"
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from gmtool.core.dice.methods import draw
from gmtool.core.errors import Fix, GmError
from gmtool.core.text.phrases import MAX_COINS, plain_minus, quoted
from gmtool.core.value_class import value_class

_MAX_DICE = 1000
_MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
_MAX_TOTAL = 10**15
_MAX_LENGTH = 200
MAX_TIMES = 10_000

_TOKEN = r"""\s*(?P<text>
      (?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f(?:ate|udge)?)
          (?:(?P<pick>[kd][hl]?|\s*-\s*[hl])(?P<picked>[0-9]*))?
    | (?P<coins>[0-9]+)c
    | (?P<number>[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)
    | under | -in- | in | [<>]=? | .
)"""
_ONLY_NOTATION = r"[+-]?([0-9]*d([0-9%]|f(?![a-z]{2})|fk[hl][0-9])|[0-9]+c(?![a-z]))"
_LIKE_NOTATION = (
    r"[(<>≤≥*×]|[0-9]*df(ate|udge|d[hl])|d[+*/!]|x[0-9]+d"
    r"|[0-9]+([dx](?![a-z]{2})|df|xd|in(?![a-z]))"
)
_HINT = "Notation looks like 4dF+2, d20, d%, 4d6d1, (1d6+1)x10, 6x3d6, 2in6 or d20 under 13."
_TIMES = ("x", "*", "×")
# What each adds to its number to make the last total that succeeds, and whether less succeeds.
_COMPARISONS = {"<": (-1, True), ">": (1, False)}
_COMPARISONS |= dict.fromkeys(("under", "<=", "≤"), (0, True))
_COMPARISONS |= dict.fromkeys((">=", "≥"), (0, False))


@value_class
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


class Product(NamedTuple):
    """`left` times `right`, or with a `/` divided by it and rounded down."""

    label: str
    left: "Node"
    operator: str
    right: "Node"
    factor: int = 1
    """-1 if it is subtracted."""


Part = Pool | Product
Node = int | Part | list["int | Part"]
"""A list is a sum."""


class Goal(NamedTuple):
    number: int
    or_less: bool = False
    is_chance: bool = False


class Notation(NamedTuple):
    pools: tuple[Part, ...] = ()
    coins: int = 0
    numbers: tuple[int, ...] = ()
    title: str = ""
    """As typed, without the repeats and the goal."""
    goal: Goal | None = None
    repeats: int = 1


def pools_in(*nodes: Node) -> Iterator[Pool]:
    for node in nodes:
        if isinstance(node, Pool):
            yield node
        elif isinstance(node, Product):
            yield from pools_in(node.left, node.right)
        elif isinstance(node, list):
            yield from pools_in(*node)


def largest(node: Node) -> int:
    """No total is further from zero than this."""
    if isinstance(node, Pool):
        return node.keep * node.high * abs(node.factor)
    if isinstance(node, Product):
        left, right = largest(node.left), largest(node.right)
        return -(-left // right) if node.operator == "/" else left * right
    return abs(node) if isinstance(node, int) else sum(map(largest, node))


def opens_as_dice(word: str) -> bool:
    """Whether a word opens with dice, which beat a name. It may still be refused as a whole."""
    return re.match(_ONLY_NOTATION, plain_minus(word).lower()) is not None


def looks_like_notation(word: str) -> bool:
    """Whether a word opens with dice, or is notation unless someone is so named, as `2x4` is."""
    return opens_as_dice(word) or re.match(_LIKE_NOTATION, word.lower()) is not None


def parse_notation(text: str) -> Notation:
    if len(text) > _MAX_LENGTH:
        raise GmError(
            "limit", f"Notation can have at most {_MAX_LENGTH} characters.", "Shorten it."
        )
    notation = _Reader(" ".join(text.split())).line()
    _within(notation.coins, 0, MAX_COINS, "The number of coins")
    _within(
        sum(pool.count for pool in pools_in(*notation.pools)), 0, _MAX_DICE, "The number of dice"
    )
    return notation


class _Reader:
    """Reads the grammar at the top of this module, with a method for each of its rules."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.tokens = list(re.finditer(_TOKEN, plain_minus(text), re.VERBOSE | re.I | re.ASCII))

    def peek(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.tokens[at]["text"].lower() if at < len(self.tokens) else ""

    def take(self, *wanted: str) -> str:
        """Step past the next token and return it, if it is one of these. Otherwise nothing."""
        token = self.peek()
        if token not in wanted:
            return ""
        self.at += 1
        return token

    def since(self, start: int) -> str:
        """The text as typed, from the token at `start` to the last one taken."""
        if start == self.at:
            return ""
        return self.text[self.tokens[start].start("text") : self.tokens[self.at - 1].end()]

    def unreadable(self) -> GmError:
        if self.peek() in ("!", "e") and self.at and self.tokens[self.at - 1]["sides"]:
            hint = "Roll the dice plain, and roll again for each that shows its highest face."
            return GmError("bad_notation", f"{quoted(self.text)}: dice can't explode here.", hint)
        if not self.peek():
            return GmError("bad_notation", f"{quoted(self.text)} stops short.", _HINT)
        where = f" in {quoted(self.text)}" if self.at else ""
        message = f"Can't read {quoted(self.text[self.tokens[self.at].start('text') :])}{where}."
        return GmError("bad_notation", message, _HINT, fix=Fix("not_notation"))

    def number(self, low: int = 0, high: int = MAX_NUMBER, what: str = "A number") -> int:
        digits = self.tokens[self.at]["number"] if self.peek() else None
        if not digits:
            raise self.unreadable()
        self.at += 1
        return _within(digits.replace(",", ""), low, high, what)

    def line(self) -> Notation:
        repeats, goal = 1, None
        if self.peek(1) == "x" and self.tokens[0]["number"] and self.dice_follow(2):
            repeats = self.number(1, MAX_TIMES, "The number of rolls")
            self.take("x")
        if self.peek(1).strip("-") == "in":
            goal = Goal(self.number(), or_less=True, is_chance=True)
            self.at += 1
            sides = self.number(1, _MAX_SIDES, "A die's sides")
            parts: list[int | Part] = [Pool(f"d{sides}", 1, 1, sides, 1)]
            title = f"d{sides}"
        else:
            start = self.at
            parts = self.sum() if self.peek() and self.peek() not in _COMPARISONS else []
            title = self.since(start)
            if comparison := self.take(*_COMPARISONS):
                step, or_less = _COMPARISONS[comparison]
                goal = Goal((self.sign() or 1) * self.number() + step, or_less)
        if self.peek():
            raise self.unreadable()
        coins = [part for part in parts if isinstance(part, Pool) and _is_added_coins(part)]
        pools = tuple(part for part in parts if not isinstance(part, int) and part not in coins)
        numbers = tuple(part for part in parts if isinstance(part, int))
        return Notation(pools, sum(pool.count for pool in coins), numbers, title, goal, repeats)

    def dice_follow(self, ahead: int) -> bool:
        opening = self.peek(ahead) == "(" or self.peek(ahead + 1).strip("-") == "in"
        return opening or any(token["sides"] for token in self.tokens[ahead : ahead + 1])

    def sign(self) -> int:
        """1 or -1, or 0 for no sign. `+-1` is -1, but four Fudge faces are never arithmetic."""
        start, signs = self.at, self.take("+", "-")
        if signs and self.peek() == "-" and self.peek(1)[:1] != "0":
            signs += self.take("-")
        if signs and self.peek() in ("+", "-"):
            self.at = start
            raise self.unreadable()
        if not signs:
            return 0
        return -1 if signs.count("-") == 1 else 1

    def sum(self) -> list[int | Part]:
        parts: list[int | Part] = []
        sign = self.sign() or 1
        while sign:
            node = self.product()
            parts += [_signed(part, sign) for part in (node if isinstance(node, list) else [node])]
            sign = self.sign()
        return parts

    def product(self) -> Node:
        start, node = self.at, self.atom()
        while operator := self.take(*_TIMES, "/"):
            left, right = node, self.atom()
            label = self.since(start).replace(" ", "")
            if isinstance(right, int):
                _within(right, 1, MAX_NUMBER, "A divisor" if operator == "/" else "A multiplier")
            elif operator == "/":
                raise GmError("bad_notation", f"{quoted(label)} divides by dice.", "Use a number.")
            elif operator == "x" and isinstance(left, int):
                hint = "Put the repeats first, as in 6x3d6+1, or multiply with *."
                raise GmError("bad_notation", f"The x of {quoted(label)} would repeat.", hint)
            node = Product(label, left, "x" if operator == "×" else operator, right)
            _within(largest(node), 0, _MAX_TOTAL, "The highest total")
            if isinstance(left, Pool) and isinstance(right, int) and operator != "/":
                node = replace(_scaled(left, right), label=f"{left.label}x{right}")
        if isinstance(node, Product) and not any(pools_in(node)):
            # Those who write d6+2x10 mostly mean (d6+2)x10, which arithmetic doesn't.
            hint = "Put what it applies to in parentheses, as in (d6+2)x10, or work the number out."
            raise GmError("bad_notation", f"{quoted(node.label)} has no dice to work on.", hint)
        return node

    def atom(self) -> Node:
        if self.take("("):
            parts = self.sum()
            if not self.take(")"):
                raise self.unreadable()
            numbers = [part for part in parts if isinstance(part, int)]
            return sum(numbers) if numbers == parts else parts
        token = self.tokens[self.at] if self.peek() else None
        if token is None or not (token["sides"] or token["coins"]):
            return self.number()
        self.at += 1
        if token["sides"]:
            return _pool(token)
        count = _within(token["coins"], 0, MAX_COINS, "The number of coins")
        return Pool(f"{count}c", count, 0, 1, count)


def _is_added_coins(pool: Pool) -> bool:
    return pool.low == 0 and pool.factor == 1


def _scaled(pool: Pool, factor: int) -> Pool:
    return replace(pool, factor=pool.factor * factor)


def _signed(part: int | Part, sign: int) -> int | Part:
    if isinstance(part, Product):
        return part._replace(factor=part.factor * sign)
    return part * sign if isinstance(part, int) else _scaled(part, sign)


def _pool(token: re.Match[str]) -> Pool:
    count = _within(token["count"] or 1, 1, _MAX_DICE, "The number of dice")
    sides = token["sides"].upper()
    if sides.startswith("F"):
        sides, low, high = "F", -1, 1
    else:
        low = 1
        high = _within(100 if sides in ("%", "00") else sides, 1, _MAX_SIDES, "A die's sides")
    label = f"{count if token['count'] else ''}d{sides}"
    pick = (token["pick"] or "").strip().lower()
    if not pick:
        return Pool(label, count, low, high, count)
    if pick.startswith("k"):
        keep = _within(token["picked"] or 1, 1, count, "The number of dice kept")
        highest = not pick.endswith("l")
    elif count == 1 or (pick == "d" and not token["picked"]):
        message = f"Can't tell what {quoted(token['text'])} drops."
        raise GmError("bad_notation", message, "4d6d1 drops the lowest of four, and d6+d8 adds.")
    else:
        keep = count - _within(token["picked"] or 1, 1, count - 1, "The number of dice dropped")
        highest = not pick.endswith("h")
    return Pool(f"{label}k{'h' if highest else 'l'}{keep}", count, low, high, keep, highest)


def _within(digits: str | int, low: int, high: int, what: str) -> int:
    """The number, or a refusal if it is out of range."""
    value = int(digits)
    if not low <= value <= high:
        raise GmError(
            "limit" if value > high else "bad_notation",
            f"{what} can't be {quoted(str(digits))}.",
            f"Use {low:,} to {high:,}.",
        )
    return value

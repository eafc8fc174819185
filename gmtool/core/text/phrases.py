"""Whole numbers as people type them, and the small pieces of English that messages share."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from gmtool.core.errors import GmError

T = TypeVar("T")

MAX_MODIFIER = 99
MAX_COINS = 100
MAX_POINTS = 9999

_OTHER_MINUSES = "−–—"
SIGNS = f"+-{_OTHER_MINUSES}"

_MINUSES = str.maketrans(dict.fromkeys(_OTHER_MINUSES, "-"))
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


def signed(value: int) -> str:
    return f"{value:+d}" if value else "0"


def quoted(text: str, most: int = 40) -> str:
    """The user's own text in a message, cut short so that a paste can't flood the screen."""
    return f"'{text}'" if len(text) <= most else f"'{text[:most]}...'"


def counted(count: int, singular: str, many: str = "") -> str:
    """`3 coins`. `many` is the plural, where adding an s won't make it."""
    plural = many or f"{singular}s"
    return f"{count:,} {singular if abs(count) == 1 else plural}"


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`. Past `most`, the rest are only counted."""
    names = list(items)
    if len(names) > most:
        return f"{', '.join(names[:most])} {last} {len(names) - most} more"
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"


def first_few(parts: Sequence[str], most: int) -> str:
    more = [f"and {len(parts) - most} more"] if len(parts) > most else []
    return "; ".join([*parts[:most], *more])


def present(*parts: T | None) -> list[T]:
    """The parts that aren't empty, as for a line with optional pieces."""
    return [part for part in parts if part]


def plain_minus(text: str) -> str:
    return text.translate(_MINUSES)


def as_number(text: str) -> int | None:
    """The number that `text` spells, or None if it is anything else."""
    text = plain_minus(text).strip()
    return int(text) if _NUMBER.fullmatch(text) else None


def parse_number(text: str, what: str, low: int = -MAX_MODIFIER, high: int = MAX_MODIFIER) -> int:
    value = as_number(text)
    if value is None or not low <= value <= high:
        raise GmError(
            "bad_value",
            f"{what} can't be {quoted(text)}.",
            f"Use a whole number from {low:,} to {high:,}.",
        )
    return value

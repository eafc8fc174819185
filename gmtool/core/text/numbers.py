"""Whole numbers as people type them."""

import re

from gmtool.core.errors import GmError
from gmtool.core.text.phrases import quoted

MAX_MODIFIER = 99
MAX_COINS = 100
MAX_POINTS = 9999

_OTHER_MINUSES = "−–—"
SIGNS = f"+-{_OTHER_MINUSES}"

_MINUSES = str.maketrans(dict.fromkeys(_OTHER_MINUSES, "-"))
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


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

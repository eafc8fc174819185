"""Tactics: the offensive modifier that each fighter picks for a round."""

import re
from random import Random

from gmtool.core.dice.methods import draw
from gmtool.core.errors import GmError
from gmtool.core.text.numbers import as_number, plain_minus
from gmtool.core.text.phrases import quoted

D6_TACTICS = {1: -2, 2: -1, 3: 0, 4: 0, 5: 1, 6: 2}


def parse_tactics(text: str, stream: Random) -> int:
    """Read a number, `d6:N`, two Fudge faces, or `random`, which rolls the d6."""
    word = plain_minus(text).strip().lower()
    if word in ("+0", "-0"):
        raise GmError(
            "bad_value",
            f"{quoted(text)} could be the number 0, or two faces that make {word[0]}1.",
            f"Type 0, or {word[0]}1.",
        )
    if len(word) > 1 and "random".startswith(word):
        return D6_TACTICS[draw(stream, 6)]
    if re.fullmatch(r"[+0-]{2}", word):
        return word.count("+") - word.count("-")
    if re.fullmatch(r"d6:[1-6]", word):
        return D6_TACTICS[int(word[-1])]
    number = as_number(word)
    if number is None or abs(number) > 2:
        raise GmError(
            "bad_value",
            f"Tactics can't be {quoted(text)}.",
            "Use -2 to +2, two Fudge faces (++, +-, 0+), d6:1 to d6:6, or random.",
        )
    return number

"""`NAME:COPIES`, where the number may be left to the dice: `thug:5` or `thug:1d4+2`."""

import re

from gmtool.core.combat.fight import MAX_FIGHTERS, usual_copies
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import plain_minus, quoted


def name_and_count(word: str) -> tuple[str, int | None]:
    """`NAME[:COPIES]`, with a plain number."""
    numbered = re.fullmatch(r"(.+):([+-]?[0-9]*)", word)
    if numbered is None:
        return word, None
    digits = numbered[2].lstrip("+")
    if not digits.isdigit() or not digits.strip("0"):
        raise GmError("bad_value", f"{quoted(word)} needs a count of 1 or more.", "Try: thug:5")
    return numbered[1], min(int(digits[:9]), MAX_FIGHTERS + 1)


def name_count_and_dice(word: str) -> tuple[str, int | None, str]:
    """`NAME[:COPIES]` or `NAME:DICE`. With dice, the count is their average."""
    name, _, dice = word.rpartition(":")
    if name and re.match(r"\(?[0-9]*[dD][0-9]", dice):
        dice = plain_minus(dice).lower()
        return name, usual_copies(dice), dice
    return *name_and_count(word), ""

"""`NAME:COPIES`, where the number may be left to the dice: `thug:5` or `thug:1d4+2`."""

import re
from collections.abc import Callable, Sequence

from gmtool.cli.parse.words import in_doubt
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


def with_counts_joined(words: Sequence[str], is_name: Callable[[str], bool]) -> list[str]:
    """`3 thugs` and `thug x3` as `thug:3`. A word that names someone is left as it is."""
    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined else ""
        times = re.fullmatch("[x×]([0-9]+)", word.lower())
        forms = (word, word.removesuffix("s"), word.removesuffix("es"))
        if times and last and ":" not in last and not is_name(word):
            joined[-1] = f"{last}:{times[1]}"
        elif last.isdecimal() and not is_name(last) and (names := list(filter(is_name, forms))):
            joined[-1] = f"{names[0]}:{last}"
            if names[0] == word and joined[1:] and is_name(joined[-2]):  # `thug 3 zip`
                message = f"The {last} could count {joined[-2]} or {word}."
                raise in_doubt(message, [[f"{joined[-2]}:{last}", word], joined[-2:]])
        else:
            joined.append(word)
    return joined

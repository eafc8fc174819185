"""The two ladders of words, and ratings read from words or numbers."""

import re
from functools import lru_cache

from gmtool.core.errors import GmError
from gmtool.core.text.names import fold, pick, same_name
from gmtool.core.text.phrases import as_number, plain_minus, quoted

LOWEST_RATING, HIGHEST_RATING = -10, 20
_MIDDLE = ("Poor", "Mediocre", "Fair", "Good")
_TOP = ("Great", "Superb", "Legendary")
LADDERS: dict[str, dict[int, str]] = {
    "standard": dict(enumerate(("Abysmal", "Terrible", *_MIDDLE, *_TOP), -4)),
    "very-good": dict(enumerate(("Abysmal", *_MIDDLE, "Very Good", *_TOP), -3)),
}
RUNG_WORDS = tuple(dict.fromkeys(word for rungs in LADDERS.values() for word in rungs.values()))
_ALL_WORDS = frozenset(map(fold, RUNG_WORDS))
_WITH_STEPS = re.compile(r"(.*?[^\s+-]) ?([+-][0-9]{1,4})?")


def parse_ladder(text: str) -> str:
    return pick(text, LADDERS, "a ladder", "bad_value")


def rung_word(value: int, ladder: str = "standard") -> str:
    """The word for a total. Past the ends it reads `Legendary+2` or `Abysmal-1` (R1)."""
    rungs = LADDERS[ladder if ladder in LADDERS else parse_ladder(ladder)]
    end = max(min(rungs), min(value, max(rungs)))
    return rungs[end] if value == end else f"{rungs[end]}{value - end:+d}"


def _word_and_steps(text: str) -> tuple[str, int]:
    """`Legendary+2` as its word and its 2. The word is empty if `text` has no such shape."""
    match = _WITH_STEPS.fullmatch(" ".join(plain_minus(text).split()))
    # Digits and a leading sign must never be folded away as if they were punctuation.
    if not match or not re.fullmatch(r"[^\W\d_]+([ _-][^\W\d_]+)?", match[1]):
        return "", 0
    return match[1], int(match[2] or 0)


def is_rung_word(text: str) -> bool:
    """Whether `text` is a whole word of either ladder, perhaps with steps (`Legendary+2`)."""
    return fold(_word_and_steps(text)[0]) in _ALL_WORDS


@lru_cache(maxsize=256)  # Every sheet spells the same few words.
def rung_value(text: str, ladder: str = "standard") -> int:
    """The number for a ladder word, a unique prefix of one, or a number."""
    if (number := as_number(text)) is not None:
        return number
    values = {word: value for value, word in LADDERS[parse_ladder(ladder)].items()}
    word, steps = _word_and_steps(text)
    hint = f"Use a number or one of {', '.join(values)}."
    if not word:
        raise GmError("bad_value", f"{quoted(text)} isn't a ladder word or a number.", hint)
    if fold(word) in _ALL_WORDS and not same_name(word, values):
        raise GmError("bad_value", f"The {ladder} ladder has no {quoted(word)}.", hint)
    return values[pick(word, values, "a ladder word or a number", "bad_value")] + steps


def parse_rating(text: str) -> int:
    rating = rung_value(text)
    if not LOWEST_RATING <= rating <= HIGHEST_RATING:
        raise GmError(
            "bad_value",
            f"A rating can't be {quoted(text)}.",
            f"Use Terrible (-3) to Superb (+3); the limits are {LOWEST_RATING} and "
            f"+{HIGHEST_RATING}.",
        )
    return rating

"""Ratings on the ladder, as sheets spell them: words, numbers, both, ranges, and with a Scale."""

import re
from collections.abc import Callable
from dataclasses import replace

from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.trait_words import rating_on
from gmtool.core.text.names import fold
from gmtool.core.text.numbers import as_number, plain_minus
from gmtool.core.text.phrases import quoted, signed
from gmtool.formats.read.clues import Clue
from gmtool.formats.read.labels import trait_key
from gmtool.formats.read.values import NUMBER, RANGE, RUNG, SCALE, whole

_SCALE = re.compile(rf"[,;]? ?[(\[]?\b{SCALE}[)\]]?,?", re.I)
_RANGE = re.compile(rf"({RUNG})(?: \([-+]?\d\))?{RANGE}({RUNG})\b(?: \([-+]?\d\))?", re.I)
_WORD = rf"{RUNG}\b|[a-z]{{3,15}}(?:[ -][a-z]{{3,15}})?"
_WORD_FIRST = re.compile(rf"(?P<word>{_WORD}) ?(?P<mark>[(\[/,]?) ?(?P<n>{NUMBER}) ?[)\]]?", re.I)
_NUMBER_FIRST = re.compile(rf"(?P<n>{NUMBER})(?P<mark>) ?[(\[/]? ?(?P<word>{RUNG})\b ?[)\]]?", re.I)
_ONLY_WORD = re.compile(rf"{RUNG}\b", re.I)

_RATING = rf"(?:{RUNG}\b|{NUMBER}|{SCALE}|\w+ ?\([-+–]\d\d?\))"
_NAMED = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<name>.{{1,80}}?) {{0,2}}(?:[:=,]|[-–—] |[-–—](?=[a-z])) {{0,2}}"
        rf"(?P<value>{_RATING}.*)",
        rf"(?P<name>.{{1,80}}?)(?: at)? {{1,2}}(?P<value>{RUNG}\b(?:{RANGE}{RUNG})?"
        rf"(?:[ /]{{0,3}}{NUMBER})?(?: {{0,2}}[(\[].*)?)\.?",
        rf"(?P<name>.{{1,80}}?) {{0,2}}[(\[](?P<value>{RUNG}\b[^()]{{0,100}})[)\]]\.?",
        rf"(?P<value>(?:{RUNG}|[-+–]\d)(?: ?\({NUMBER}\))?)(?::| [-–—]| at| in)? {{1,2}}"
        r"(?P<name>[^\d\s(].{0,80}?)\.?",
        rf"(?P<name>.{{1,80}}?) {{1,2}}"
        rf"(?P<value>{NUMBER}(?: {{0,2}}[(\[].*)?|[(\[]{NUMBER}[)\]])\.?",
        r"(?P<name>.{1,80}): {0,2}(?P<value>.+)",
    )
]


@frozen
class Rating:
    value: int
    scale: int | None = None
    remark: str = ""
    guess: str = ""
    """What the GM should know, if it could have been read otherwise."""


def rated_clue(line: int, text: str) -> Clue | None:
    """`Fencing: Great`, `Fencing (Great)` or `Great Fencing`, as a trait of any name."""
    matches = (pattern.fullmatch(text) for pattern in _NAMED if len(text) < 400)
    if not (found := next(filter(None, matches), None)):
        return None
    return Clue(line, trait_key(found["name"]), found["value"], text, found["name"])


def _word_and_number(
    found: re.Match[str], ladder: str, price: Callable[[int], int | None], *, by_number: bool
) -> Rating:
    word, number = found["word"], whole(found["n"])
    try:
        rating = rating_on(word, ladder)
    except GmError:
        guess = f"{quoted(word)} isn't on the ladder, so it goes by the number, {number}."
        return Rating(rating_on(number, ladder), guess=guess)
    beside = as_number(number)
    paid = found["mark"] in ("(", "[") and (number[0].isdigit() or beside == price(rating))
    stepped = found[0].rstrip() == word + number
    if stepped and fold(word) in ("legendary", "abysmal"):
        return Rating(rating_on(found[0], ladder))
    if beside == rating or paid:
        return Rating(rating)
    if stepped and abs(rating) >= 3:
        return Rating(rating_on(found[0], ladder))
    said = f"{quoted(found[0].strip())} says two things: {word} is {signed(rating)}."
    if by_number:
        return Rating(rating_on(number, ladder), guess=f"{said} It goes by the number.")
    raise GmError("bad_value", said, "Keep the word or the number.")


def read_rating(
    text: str, price: Callable[[int], int | None], ladder: str = "standard", *, by_number: bool
) -> Rating:
    """A number in brackets is the points paid, if it is bare or is the word's `price`.

    With `by_number`, any other number beats its word, as on a sheet with a ladder of its own.
    """
    text, scale = " ".join(plain_minus(text).split()), None
    if found := _SCALE.search(text):
        text, scale = _SCALE.sub("", text, 1).strip(), int(re.findall(r"[-+]?\d+", found[0])[0])
    if text[:1] in "([" and text[-1:] in ")]":
        text = text[1:-1]
    if not text and scale is not None:
        return Rating(0, scale)
    if found := _RANGE.match(text):
        low = min(found.groups(), key=lambda word: rating_on(word, ladder))
        guess = f"{quoted(found[0])} is a range, so it is the low end, {low}."
        rating = Rating(rating_on(low, ladder), guess=guess)
    elif (found := _NUMBER_FIRST.match(text) or _WORD_FIRST.match(text)) and _is_pair(found):
        rating = _word_and_number(found, ladder, price, by_number=by_number)
    elif found := _ONLY_WORD.match(text):
        rating = Rating(rating_on(found[0], ladder))
    else:
        value, bracket, remark = text.partition("(")
        return Rating(rating_on(whole(value), ladder), scale, bracket + remark)
    return replace(rating, scale=scale, remark=text[found.end() :].strip(" ."))


def _is_pair(found: re.Match[str]) -> bool:
    """Not so in `Great (8 points)`, nor in `about 3`."""
    closed = found[0].rstrip().endswith((")", "]"))
    if _ONLY_WORD.fullmatch(found["word"]):
        return closed or found["mark"] not in ("(", "[")
    return not _ONLY_WORD.match(found["word"]) and (closed or not found["n"][0].isdigit())

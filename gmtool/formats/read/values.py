"""Numbers, ratings, lists and names, as sheets and spreadsheets spell them."""

import re
from collections.abc import Callable
from dataclasses import replace

from gmtool.core.dice.ladder import LADDERS
from gmtool.core.errors import GmError
from gmtool.core.games.rules import rating_on
from gmtool.core.text.names import MAX_NAME, fold
from gmtool.core.text.phrases import as_number, plain_minus, quoted, signed
from gmtool.core.value_class import value_class
from gmtool.formats.read.clues import Clue
from gmtool.formats.read.labels import LEVEL, trait_key

RUNG = "(?:very good|" + "|".join(LADDERS["standard"].values()) + ")"
NUMBER = r"[-+–—]?\d{1,9}(?:\.\d{1,9}|,0{1,9}(?!\d))?"
RANGE = r"(?: to | or | ?[-–—/] ?)"
SCALE = r"scale[ :=]{0,2}[-+–]?\d\d?\b"

VALUE = re.compile(rf"(?:{NUMBER}|{RUNG}\b)(?: ?\([^()]{{0,20}}\))?", re.I)
RANKED = re.compile(rf"\b(?:{LEVEL}|{RUNG})\b", re.I)

_CLAUSE = re.compile(r"(?:but|or|especially|except|even|though|when|which|who|if|unless|so) ")
_IN_A_NUMBER = re.compile(r"(?<=\d),\d{3}(?!\d)")
_WHOLE = re.compile(r"([-+]?) ?(\d{1,9})(?:[.,]0{1,9})?")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９＋", "0123456789+")
_BLANKS = ("", "-", "–", "—", "--", "none", "n/a", "(none)", "none.")


def is_blank(text: str) -> bool:
    return text.strip().lower() in _BLANKS


def is_rated(text: str) -> bool:
    """Whether the text has a ladder word, a discipline's level or a signed digit in it."""
    return bool(RANKED.search(text) or re.search(r"[ :(][-+–]\d\b|[ :]0$", text))


def whole(text: str) -> str:
    """`2.0` and `2,0` as `2`. Anything else is left for the rule that reads it to refuse."""
    text = plain_minus(text).translate(_WIDE_DIGITS).strip()
    match = _WHOLE.fullmatch(text)
    return match[1] + match[2] if match else text


def leading_number(text: str) -> tuple[str, str]:
    """The first word of a value, as a whole number if it is one, and the remark after it."""
    match = re.fullmatch(r"[(\[]?([^\s()\[\]]*)[)\]]?(.*)", text.strip(), re.S)
    return (whole(match[1].rstrip(",;.")), match[2].strip()) if match else (text, "")


def split_outside_brackets(text: str, marks: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for match in re.finditer(rf"[()\[\]{marks}]", text):
        if match[0] in "([":
            depth += 1
        elif match[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth and not _IN_A_NUMBER.match(text, match.start()):
            parts.append(text[start : match.start()])
            start = match.end()
    return [part.strip() for part in (*parts, text[start:]) if not is_blank(part)]


def split_list(text: str, *, commas: bool = True) -> list[str]:
    """The items of a list on one line: parted by semicolons if it has any, else by commas."""
    if re.fullmatch(r"\[[^\[\]]*\]", text):
        text = text[1:-1]
    items = split_outside_brackets(text, ";|·•")
    if not commas or items != [text.strip()]:
        return items
    clauses: list[list[str]] = []
    for part in split_outside_brackets(text, ","):
        if clauses and _CLAUSE.match(part):
            clauses[-1].append(part)
        else:
            clauses.append([part.removeprefix("and ")])
    return [", ".join(parts) for parts in clauses]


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
        rf"(?P<value>(?:{RUNG}|[-+–]\d)(?: ?\({NUMBER}\))?)(?::| [-–—]| at)? {{1,2}}"
        r"(?P<name>[^\d\s(].{0,80}?)\.?",
        rf"(?P<name>.{{1,80}}?) {{1,2}}"
        rf"(?P<value>{NUMBER}(?: {{0,2}}[(\[].*)?|[(\[]{NUMBER}[)\]])\.?",
        r"(?P<name>.{1,80}): {0,2}(?P<value>.+)",
    )
]


@value_class
class Rating:
    value: int
    scale: int | None = None
    remark: str = ""
    guess: str = ""
    """What the GM should know, if it could have been read otherwise."""


def rated_clue(line: int, text: str) -> Clue | None:
    """`Fencing: Great`, `Fencing (Great)` or `Great Fencing`, as a trait of any name."""
    matches = (pattern.fullmatch(text) for pattern in _NAMED if len(text) < 400)
    match = next(filter(None, matches), None)
    if match is None:
        return None
    return Clue(line, trait_key(match["name"]), match["value"], text, match["name"])


def _word_and_number(
    match: re.Match[str], ladder: str, price: Callable[[int], int | None], *, by_number: bool
) -> Rating:
    """The rating that a word and a number give together, as in `Great (+2)`."""
    word, number = match["word"], whole(match["n"])
    try:
        rating = rating_on(word, ladder)
    except GmError:
        guess = f"{quoted(word)} isn't on the ladder, so it goes by the number, {number}."
        return Rating(rating_on(number, ladder), guess=guess)
    beside = as_number(number)
    paid = match["mark"] in ("(", "[") and (number[0].isdigit() or beside == price(rating))
    stepped = match[0].rstrip() == word + number
    agrees = beside == rating or paid
    if stepped and (fold(word) in ("legendary", "abysmal") or (abs(rating) >= 3 and not agrees)):
        return Rating(rating_on(match[0], ladder))
    if agrees:
        return Rating(rating)
    said = f"{quoted(match[0].strip())} says two things: {word} is {signed(rating)}."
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
    if match := _SCALE.search(text):
        text, scale = _SCALE.sub("", text, 1).strip(), int(re.findall(r"[-+]?\d+", match[0])[0])
    if text[:1] in "([" and text[-1:] in ")]":
        text = text[1:-1]
    if not text and scale is not None:
        return Rating(0, scale)
    if match := _RANGE.match(text):
        low = min(match.groups(), key=lambda word: rating_on(word, ladder))
        guess = f"{quoted(match[0])} is a range, so it is the low end, {low}."
        rating = Rating(rating_on(low, ladder), guess=guess)
    elif (match := _NUMBER_FIRST.match(text) or _WORD_FIRST.match(text)) and _is_pair(match):
        rating = _word_and_number(match, ladder, price, by_number=by_number)
    elif match := _ONLY_WORD.match(text):
        rating = Rating(rating_on(match[0], ladder))
    else:
        value, bracket, remark = text.partition("(")
        return Rating(rating_on(whole(value), ladder), scale, bracket + remark)
    return replace(rating, scale=scale, remark=text[match.end() :].strip(" ."))


def _is_pair(match: re.Match[str]) -> bool:
    """Whether this is a rating as both word and number. `Great (8 points)` and `about 3` aren't."""
    closed = match[0].rstrip().endswith((")", "]"))
    if _ONLY_WORD.fullmatch(match["word"]):
        return closed or match["mark"] not in ("(", "[")
    return not _ONLY_WORD.match(match["word"]) and (closed or not match["n"][0].isdigit())


_NUMBERING = re.compile(
    r"(?:§ ?[\d.]+|\d+(?:\.\d+)+\.?|(?:#|no\. ?)\d+|\(?\d{1,3}[.):]|\[\d+\]|\d{1,3}(?=  )"
    r"|[IVX]{1,4}\.(?= \w+ \w)|(?:(?:sample|example|pregen\w*) (?:character|n?pc)|example|character"
    r"|n?pc|chapter|section)(?: #?[\d.]+)?(?::| [-–—]))[ :]+(?:[-–—] )?(?=\S)",
    re.I,
)
_CAPTION = re.compile(r"(?<=\S)(?:, (?![JS]r\b|the \w+$)| [-–—/]{1,2} |—| [(\[]|  |: )", re.I)
_OF_A_FILE = re.compile(
    r"\b(?:campaign|characters?|sheets?|n?pcs|party|roster|chapter|page|appendix|samples?|"
    r"fudge|superfudge|labyrinth lord|copyright|version|draft|report|notes|session|contents?|"
    r"menu|navigation|search|log ?in|wiki|generator)\b|©|://",
    re.I,
)
_SMALL_WORDS = "the of de la le du da di van von der den al el ibn bin ap y and"
_ODDITIES = (
    (1, re.compile(",")),
    (1, re.compile(r"\d{3}|\d(?:st|nd|rd|th) c", re.I)),
    (2, re.compile(r"^(?:an?|by|from|for) (?!\.)|^[(\[\"“].*[)\]\"”]$|^[\W\d]*$", re.I)),
    (1, re.compile(r"\w{3}[.!?]$")),
    (1, re.compile(rf"^[A-Z].* (?!(?:{_SMALL_WORDS.replace(' ', '|')})\b)[a-z]{{3}}")),
    (2, re.compile(rf"(?<! the) {RUNG}$", re.I)),
    (2, re.compile(r"\b(?:name|class|level)\b", re.I)),
    (4, _OF_A_FILE),
)
NO_NAME = 4
"""A line as odd as this is taken for a name only if there is no other."""


def unnumbered(title: str) -> str:
    """A title without the numbering before it, such as `4.12` or `Example 2:`."""
    match = _NUMBERING.match(title)
    return title[match.end() :] if match else title


def name_in(title: str) -> str:
    """`4.12 Odo Marsh, a cleric` names Odo Marsh."""
    name = _CAPTION.split(unnumbered(title).removesuffix(":"))[0]
    return name if len(name) <= MAX_NAME else name[:MAX_NAME].rsplit(" ", 1)[0]


def is_title(text: str) -> bool:
    """Whether a line could be a title: short, or a short name with a caption, and no sentence."""
    if len(text) > MAX_NAME * 2 or ":" in unnumbered(text):
        return False
    words = name_in(text).split()
    captioned = len(words) < 6 and all(
        word[0].isupper() or word in _SMALL_WORDS.split() for word in words
    )
    sentence = text.endswith(".") and len(text.split()) > 3
    return not sentence and (len(text) <= MAX_NAME or captioned)


def oddness(title: str) -> int:
    """0 for what looks just like a name, and more for a caption or a file's own title."""
    return sum(weight for weight, pattern in _ODDITIES if pattern.search(unnumbered(title)))


def is_doubtful(title: str) -> bool:
    """Whether the name in a title is only a guess: it looks odd, or has a caption after it."""
    return oddness(name_in(title)) > 1 or name_in(title) != unnumbered(title).removesuffix(":")

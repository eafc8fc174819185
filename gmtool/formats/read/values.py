"""Numbers, ratings and lists, as sheets and spreadsheets spell them."""

import re

from gmtool.core.dice.ladder import LADDERS
from gmtool.core.text.numbers import plain_minus
from gmtool.formats.read.labels import LEVEL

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
    return bool(RANKED.search(text) or re.search(r"[ :(][-+–]\d\b|[ :]0$", text))


def whole(text: str) -> str:
    """`2.0` and `2,0` as `2`. Anything else is left for the rule that reads it to refuse."""
    text = plain_minus(text).translate(_WIDE_DIGITS).strip()
    found = _WHOLE.fullmatch(text)
    return found[1] + found[2] if found else text


def leading_number(text: str) -> tuple[str, str]:
    """The first word of a value, as a whole number if it is one, and the remark after it."""
    found = re.fullmatch(r"[(\[]?([^\s()\[\]]*)[)\]]?(.*)", text.strip(), re.S)
    return (whole(found[1].rstrip(",;.")), found[2].strip()) if found else (text, "")


def split_outside_brackets(text: str, marks: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"[()\[\]{marks}]", text):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth and not _IN_A_NUMBER.match(text, found.start()):
            parts.append(text[start : found.start()])
            start = found.end()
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

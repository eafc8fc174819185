"""Lines with no label that may name a character: how likely each is, and the name in it."""

import re

from gmtool.core.text.names import MAX_NAME
from gmtool.formats.read.values import RUNG

_NUMBERING = re.compile(
    r"(?:§ ?[\d.]+|\d+(?:\.\d+)+\.?|(?:#|no\. ?)\d+|\(?\d{1,3}[.):]|\[\d+\]|\d{1,3}(?=  )"
    r"|[IVX]{1,4}\.(?= \w+ \w)|(?:(?:sample|example|pregen\w*) (?:character|n?pc)|example|character"
    r"|n?pc|chapter|section)(?: #?[\d.]+)?(?::| [-–—]))[ :]+(?:[-–—] )?(?=\S)",
    re.I,
)
_CAPTION = re.compile(r"(?<=\S)(?:, (?![JS]r\b|the \w+$)| [-–—]{1,2} |—| [(\[]|  |: )", re.I)
_OF_A_FILE = re.compile(
    r"\b(?:campaign|characters?|sheets?|n?pcs|party|roster|chapter|page|appendix|samples?|"
    r"fudge|superfudge|labyrinth lord|copyright|version|draft|report|notes|session)\b|©|://",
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
    (4, _OF_A_FILE),
)
NO_NAME = 4
"""A line as odd as this is taken for a name only if there is no other."""


def unnumbered(title: str) -> str:
    found = _NUMBERING.match(title)
    return title[found.end() :] if found else title


def name_in(title: str) -> str:
    """`4.12 Odo Marsh, a cleric` names Odo Marsh."""
    name = _CAPTION.split(unnumbered(title).removesuffix(":"))[0]
    return name if len(name) <= MAX_NAME else name[:MAX_NAME].rsplit(" ", 1)[0]


def is_title(text: str) -> bool:
    """Short, or a short name with a caption, and no sentence."""
    if len(text) > MAX_NAME * 2 or ":" in unnumbered(text):
        return False
    words = name_in(text).split()
    captioned = len(words) < 6 and all(w[0].isupper() or w in _SMALL_WORDS.split() for w in words)
    sentence = text.endswith(".") and len(text.split()) > 3
    return not sentence and (len(text) <= MAX_NAME or captioned)


def oddness(title: str) -> int:
    """0 for what looks just like a name, and more for a caption or a file's own title."""
    return sum(weight for weight, pattern in _ODDITIES if pattern.search(unnumbered(title)))


def is_doubtful(title: str) -> bool:
    return oddness(name_in(title)) > 1 or name_in(title) != unnumbered(title).removesuffix(":")

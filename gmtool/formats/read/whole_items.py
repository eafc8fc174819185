"""A trait comes only from an item that is understood whole. These checks refuse the rest.

A rating is easy to find in any sentence, so it is the words around it that must be a name.
"""

import re

from gmtool.core.errors import GmError
from gmtool.core.text.phrases import quoted
from gmtool.formats.read.labels import ASIDE
from gmtool.formats.read.values import RANGE, RUNG

_JOINING = "a an and as at be but by for from in not of on or than the to with"
_NEVER_FIRST = (
    f"{_JOINING} all any anything every everything most no other others some her his their this"
)
_NEVER_LAST = f"{_JOINING} her his their"
_OF_A_SENTENCE = (
    "he she they it is are was has have had can cannot must may needs wants gets gains counts "
    "default defaults if when unless while except better worse total"
)
_MOST_WORDS = 6
_SET_APART = re.compile(r"$|[(\[,;:*]|[-–—]{1,2} ")
_NO_QUIRK = {
    "It is a page's number or its small print.": (
        r"^[\d\W]*$|^(?:page|chapter|copyright) \d|^retrieved from|^categor(?:y|ies):|©|://"
        r"|privacy policy|terms of (?:use|service)|all rights reserved|last edited|back to top"
        r"|^(?:(?:created|generated|made|built) (?:with|using)|(?:posted|submitted|written) by) "
        r"|^last (?:updated|modified)|released under|\bwww\.|\w@\w+\.\w|^(?:back|return) to\b"
    ),
    "Its box isn't ticked.": r"^(?:☐|\[ ?\])",
    "It is a sentence.": r"^(?:he|she|they|it) .* .*\.$|^none |^(?:[\w'’,]+ ){8,}\w+\.$",
    "A rating has run into it.": rf": {RUNG}(?:{RANGE}{RUNG})?\.?$",
}


def check_trait_name(name: str) -> None:
    """`River Lore` is a name. `Poor to`, `all other skills` and `needs a` are pieces of prose."""
    words = re.sub(ASIDE, " ", name).lower().split() or [""]
    if (
        len(words) > _MOST_WORDS
        or re.search(r"^[☐\[]|\w{5}\. ", name)
        or name.count("(") != name.count(")")
        or words[0] in _NEVER_FIRST.split()
        or words[-1] in _NEVER_LAST.split()
        or set(words) & set(_OF_A_SENTENCE.split())
    ):
        raise GmError("bad_value", f"{quoted(name)} doesn't read as the name of one trait.")


def check_remark(remark: str) -> None:
    """`Good (with a rope)` is Good, with a remark. `Good or better` and `Fair in towns` aren't."""
    if not _SET_APART.match(remark):
        raise GmError("bad_value", f"Its rating runs on into {quoted(remark)}.")


def check_quirk(text: str) -> None:
    """Refuses what stands among gifts or faults without being one."""
    for cause, pattern in _NO_QUIRK.items():
        if re.search(pattern, text, re.I):
            raise GmError("bad_value", cause)

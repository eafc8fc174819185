"""A character's counters, as an export lists them."""

import re
from dataclasses import replace

from gmtool.core.errors import GmError
from gmtool.core.notebook.counters import MAX_COUNT, Counter, Counters, counter_named, with_counter
from gmtool.core.text.names import MAX_NAME
from gmtool.core.text.numbers import parse_number
from gmtool.formats.read.drafts import SheetDraft, phrase

_NUMBER = r"-?(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![.,]?[0-9])"
READING = rf"(?P<value>{_NUMBER})(?: ?(?:/|of) ?(?P<max>{_NUMBER}))?"
_ITEM = re.compile(rf"(?P<name>.{{1,400}}?):? {READING}(?P<public> \(public\))?")


def _number(text: str) -> int:
    return parse_number(text.replace(",", ""), "A counter", -MAX_COUNT, MAX_COUNT)


def counter_read(name: str, found: re.Match[str]) -> Counter:
    """`found` is a match of `READING`."""
    return Counter(name, _number(found["value"]), _number(found["max"]) if found["max"] else None)


def listed_counters(draft: SheetDraft, counters: Counters) -> Counters:
    """Those that her game has found, and those under the label Counters."""
    for clue in draft.take("counters"):
        with draft.or_kept(clue):
            if not (found := _ITEM.fullmatch(clue.value)):
                raise GmError("bad_value", "A counter is a name and a number, as in hp: 12/18.")
            new = counter_read(phrase(found["name"], most=MAX_NAME), found)
            if counter_named(counters, new.name):
                raise GmError("bad_value", "It is given twice, and the first stands.")
            counters = with_counter(counters, replace(new, public=bool(found["public"])))
    return counters

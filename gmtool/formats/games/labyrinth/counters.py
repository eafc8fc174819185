"""Hit points, experience and gold, picked out of what has no other place on a sheet."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gmtool.core.notebook.counters import HIT_POINTS, Counter, Counters
from gmtool.formats.escapes import literal
from gmtool.formats.read.clues import LOOSE
from gmtool.formats.read.counters import READING, counter_read
from gmtool.formats.read.drafts import SheetDraft

_HP = r"(?:hp|h\.p\.|hit ?points)"
_MOST_HP = "most"
_LABELS = {
    HIT_POINTS: rf"(?:current )?{_HP}(?: \(?current\)?)?",
    _MOST_HP: rf"(?:max(?:imum|\.)? {_HP}|{_HP} \(?max(?:imum|\.)?\)?)",
    "xp": r"(?:xp|x\.p\.|exp\.?|experience(?: points)?)",
    "gold": r"(?:gp|gold(?: pieces)?|(?:money|coins|wealth)(?=[: =]{1,3}[0-9,]{1,12} ?gp))",
}
_FIELDS = {
    name: re.compile(
        rf"{label}[: =]{{0,3}}{READING}(?: ?(?:hp|xp|gp|gold))?\.?(?P<remark> [(\[].*)?", re.I
    )
    for name, label in _LABELS.items()
}
_BETWEEN = re.compile(r" ?[;|] ?|, |  +|(?<=[0-9]) (?=(?:hp|xp|gp|gold|ac|hd)[: ]{1,2}[0-9])", re.I)
_STAT = re.compile(r"[#\w]{1,6}:? \S{1,9}")
"""Such as `AC 7` or `AL N`. After anything else, the numbers may be a retainer's or a mule's."""
_MOST_LETTERS = 300


def _parts(text: str) -> Iterator[tuple[str, Counter, bool] | None]:
    """For each part of a line: what it counts, and whether that is all it says. Else None."""
    for part in _BETWEEN.split(text):
        for name, field in _FIELDS.items():
            if found := field.fullmatch(part):
                counter = counter_read(name, found)
                # In `XP 1200/2000`, the second number is only what the next level takes.
                plain = counter if name == HIT_POINTS else replace(counter, max=None)
                yield name, plain, plain == counter and not found["remark"]
                break
        else:
            yield None
            if not _STAT.fullmatch(part):
                return


def read_counters(draft: SheetDraft) -> Counters:
    """The first of each counts. A line that says more is kept for the GM as well."""
    found: dict[str, Counter] = {}
    for clue in draft.take(LOOSE):
        text, whole = literal(clue.source), True
        for part in _parts(text) if len(text) <= _MOST_LETTERS else [None]:
            is_first = part is not None and found.setdefault(part[0], part[1]) == part[1]
            whole = whole and is_first and part is not None and part[2]
        if not whole:
            draft.keep(clue)
    most = found.pop(_MOST_HP, None)
    if now := found.get(HIT_POINTS) or most:
        full = most.value if most else now.max or 0
        found[HIT_POINTS] = Counter(HIT_POINTS, now.value, max(full, now.value, 0))
    return tuple(found[name] for name in _LABELS if name in found)

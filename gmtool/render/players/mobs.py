"""Numbered copies, told together."""

import re
from collections.abc import Iterable
from itertools import groupby


def mob_and_number(name: str) -> tuple[str, int | None]:
    """`Thug 3` is number 3 of Thug. It goes by the name alone, which is all that players know."""
    numbered = re.fullmatch(r"(.+) ([1-9][0-9]{0,3})", name)
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


def mob_words(mob: str, numbers: Iterable[int | None]) -> str:
    """`Thug 1-3, 5`."""
    ordered = sorted(set(filter(None, numbers)))
    runs = groupby(enumerate(ordered), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    words = (f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
    return f"{mob} {', '.join(words)}".strip()

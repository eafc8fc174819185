"""Lists that stand side by side, put one under another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gmtool.formats.read.labels import RANKED_LISTS, key_for
from gmtool.formats.read.text.markup import Line, plain_lines

_SIDE_BY_SIDE = RANKED_LISTS | {"attributes", "gifts", "faults", "powers"}


def _headings(line: Line) -> list[str]:
    words = [word.rstrip(":") for word in line.text.split("  ")]
    listed = all(key_for(word) in _SIDE_BY_SIDE and word[-1] in "sS" for word in words)
    return words if listed and words[1:] else []


def _pieces(header: Line, line: Line) -> Sequence[str]:
    """Nothing, if the line doesn't keep to the header's columns."""
    headings = _headings(header)
    if header.cells or line.cells:
        return line.cells if len(line.cells) == len(header.cells) == len(headings) else ()
    starts = [0, *(header.spaced.find(word) for word in headings[1:])]
    if line.heading or any(line.spaced[at - 1 : at].strip() for at in starts[1:]):
        return ()
    return [line.spaced[start:end] for start, end in pairwise([*starts, len(line.spaced)])]


def stacked(lines: Sequence[Line]) -> Iterator[Line]:
    at = 0
    while at < len(lines):
        header, at = lines[at], at + 1
        rows = []
        while at < len(lines) and not lines[at].apart and _headings(header):
            if _headings(lines[at]) or not (pieces := _pieces(header, lines[at])):
                break
            rows.append((lines[at].number, pieces))
            at += 1
        if not rows:
            yield header
        for column, heading in enumerate(_headings(header) if rows else ()):
            yield Line(header.number, heading, apart=True)
            for number, pieces in rows:
                items = plain_lines(pieces[column].strip())
                yield from (replace(item, number=number, apart=False) for item in items)

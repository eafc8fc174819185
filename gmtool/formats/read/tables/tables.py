"""Tables in a sheet: their headings, columns lined up with spaces, and rows as labeled lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gmtool.formats.escapes import literal, shielded
from gmtool.formats.read.clues import at_line
from gmtool.formats.read.labels import (
    FIELDS,
    INITIALS,
    LISTS,
    PROSE,
    TRAITS,
    key_for,
    power_part,
    squeezed,
)
from gmtool.formats.read.text.markup import Line, gm_aside
from gmtool.formats.read.text.scanning import scan
from gmtool.formats.read.values import VALUE, is_blank

RANK = "rank"
"""The key of a column that holds the level of the discipline to its left."""

_RANK_COLUMNS = ("level", "rating", "rank")
PLAIN_COLUMNS = (
    *_RANK_COLUMNS,
    *("value", "score", "mod", "modifier", "bonus", "adj", "field", "key"),
    *("coins", "points", "cost", "name", "notes", "description", "effect"),
)
_NAME_COLUMNS = ("npc", "pc", "hero", "villain", "who", "names", "characters")
_PLACED = TRAITS | FIELDS | LISTS | PROSE
_MOST_ALIGNED = 400


def _column_key(cell: str, *, initials: bool) -> str | None:
    word = squeezed(cell)
    if initials and word in INITIALS:
        return INITIALS[word]
    if key := key_for(cell):
        return key if key in _PLACED else None
    if (key := key_for(word.rstrip("0123456789"))) in LISTS:
        return key
    key = key_for(re.sub("score$|rating$", "", word))
    return key if key in TRAITS else None


def column_keys(cells: Sequence[str]) -> list[str | None]:
    """Each heading's key. `Gift 2` is one more column of gifts."""
    words = [squeezed(cell) for cell in cells]
    initials = sum(word in INITIALS for word in words) >= 4
    keys = [_column_key(cell, initials=initials) for cell in cells]
    has_class = "class" in keys
    for at, word in enumerate(words[1:], 1):
        ranks = word.rstrip("0123456789") in _RANK_COLUMNS and not has_class
        if ranks and keys[at - 1] in ("disciplines", "skills"):
            keys[at] = RANK
    if "name" not in keys and sum(key in TRAITS for key in keys) >= 2:
        for at in [at for at, word in enumerate(words) if word in _NAME_COLUMNS][:1]:
            keys[at] = "name"
    return keys


def _are_labels(cells: Sequence[str]) -> bool:
    if len(cells) < 3 or any(VALUE.fullmatch(cell) or ":" in cell for cell in cells):
        return False
    keys = column_keys(cells)
    return sum(key in TRAITS for key in keys) > 1 and sum(map(bool, keys)) * 3 >= len(cells) * 2


def _cells_under(header: Line, line: Line) -> list[str]:
    if "name" not in column_keys(header.cells):
        values = VALUE.findall(line.text)
        # Words may follow the last label without heading a value.
        spare = column_keys(header.cells)[len(values) :]
        fits = (
            len(values) <= len(header.cells)
            and not any(spare)
            and not VALUE.sub("", line.text).strip()
        )
        return values if fits else []
    starts, at = [], 0
    for cell in header.cells:
        starts.append(header.spaced.find(cell, at))
        at = starts[-1] + len(cell)
    if len(cells := line.text.split("  ")) == len(starts):
        return cells
    if "  " in line.spaced and not any(line.spaced[at - 1 : at].strip() for at in starts[1:]):
        spans = zip([0, *starts[1:]], [*starts[1:], None], strict=True)
        return [line.spaced[start:end].strip() for start, end in spans]
    if len(cells := line.text.split()) == len(starts):
        return cells
    if line.apart:
        return []
    raise at_line(
        line.number,
        f"this row doesn't line up with the header's {len(starts)} columns.",
        "Part the columns with tabs, commas or | signs.",
    )


def with_aligned_cells(lines: Sequence[Line]) -> Iterator[Line]:
    """Gives cells to a table that is laid out with spaces: labels above, values below."""
    header = None
    for line in lines:
        if line.cells or line.bullet or line.heading or len(line.text) > _MOST_ALIGNED:
            header = None
        elif header and (cells := _cells_under(header, line)):
            line = replace(line, cells=tuple(cells), apart=False)
        else:
            labels = next(filter(_are_labels, (line.text.split("  "), line.text.split())), None)
            header = replace(line, cells=tuple(labels)) if labels else None
            line = header or line
        yield line


def _is_whole(cell: str) -> bool:
    """Whether a cell has both a label and its value."""
    rated = (clue.value for clue in scan(cell, 0).clues if clue.key in TRAITS | {"level"})
    return bool(re.search(r":\s*\S", cell)) or any(rated)


def _pairs(row: Line) -> Iterator[Line]:
    """`Str | 13 | +1 | Dex | 9` as a line for each label."""
    cells = list(filter(None, row.cells))
    if cells[1:] and not key_for(cells[0]) and all(map(_is_whole, cells[1:3])):
        yield replace(row, text="  ".join(cells), cells=())  # A name, and then her traits.
        return
    groups: list[list[str]] = []
    for cell in cells:
        needs_value = bool(groups) and len(groups[-1]) == 1 and not _is_whole(groups[-1][0])
        is_label = key_for(cell) or cell.endswith(":") or _is_whole(cell)
        if not groups or (not needs_value and (is_label or len(groups[-1]) == 1)):
            groups.append([])
        groups[-1].append(cell)
    for at, (label, *values) in enumerate(groups):
        if values and key_for(values[0]) in TRAITS and VALUE.fullmatch(label):
            label, values[0] = values[0], label
        aside = f" ({', '.join(values[1:])})" if values[1:] else ""
        text = f"{label.rstrip(':')}: {values[0]}{aside}" if values else label
        is_item = bool(values) and not key_for(label)
        yield Line(row.number, text, bullet=is_item, apart=row.apart and not at)


def _heads_the_next(row: Line, below: Line) -> bool:
    filled = [cell for cell in row.cells if cell]
    keys = zip(column_keys(row.cells), row.cells, strict=True)
    labels = sum(bool(key or key_for(cell)) and not _is_whole(cell) for key, cell in keys)
    mostly = labels > 1 and labels * 3 >= len(filled) * 2
    return mostly and not any(key_for(cell) in TRAITS for cell in below.cells)


def _across(header: Line, row: Line) -> Iterator[Line]:
    keys = column_keys(header.cells)
    for at, cell in enumerate(row.cells):
        key, label = (keys[at], header.cells[at].rstrip(":")) if at < len(keys) else (None, "")
        if key and key != RANK and not key_for(label):
            label = key
        if cell and (label or squeezed(cell) not in PLAIN_COLUMNS):
            yield Line(row.number, f"{label}: {cell}" if label else cell)
    if spare := " ".join(header.cells[len(row.cells) :]).strip():
        yield Line(header.number, spare)


def _with_secret_columns_marked(rows: Sequence[Line]) -> Sequence[Line]:
    """In a table of powers or faults, a column may be the GM's."""
    header = rows[0].cells
    secret = [at for at, cell in enumerate(header) if at and key_for(cell) == "gm_notes"]
    if not secret or not (key_for(header[0]) in LISTS or squeezed(header[0]) in PLAIN_COLUMNS):
        return rows
    marked = [replace(rows[0], cells=(header[0], "value"))]
    for row in rows[1:]:
        cells = [cell for at, cell in enumerate(row.cells) if cell and at not in secret] or [""]
        asides = (cell for at, cell in enumerate(row.cells) if at in secret and not is_blank(cell))
        cells[-1] += shielded("".join(gm_aside(literal(cell)) for cell in asides))
        marked.append(replace(row, cells=tuple(cells)))
    return marked if all(map(_is_heading, header)) else rows


def _is_heading(cell: str) -> bool:
    return bool(key_for(cell) or power_part(cell)) or squeezed(cell) in PLAIN_COLUMNS


def sheet_lines(rows: Sequence[Line]) -> Iterator[Line]:
    """One character's table as labeled lines."""
    at, rows = 0, _with_secret_columns_marked(rows)
    while at < len(rows):
        row, at = rows[at], at + 1
        first, *others = [cell for cell in row.cells if cell] or [""]
        plain = bool(others) and all(squeezed(cell) in PLAIN_COLUMNS for cell in others)
        if plain and key_for(first) in LISTS | {"attributes"}:
            yield Line(row.number, f"{first}:", apart=row.apart)
        elif plain and squeezed(first) in PLAIN_COLUMNS:
            continue
        elif at < len(rows) and _heads_the_next(row, rows[at]):
            yield from _across(row, rows[at])
            at += 1
        else:
            yield from _pairs(row)

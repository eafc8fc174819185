"""Rows of cells: a roster with a character a row or a column, or one sheet laid out as a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gmtool.formats.clues import LOOSE, Clue, Found, Remark, at_line
from gmtool.formats.escapes import hidden, literal, shielded
from gmtool.formats.labels import FIELDS, INITIALS, LISTS, PROSE, TRAITS, key_for, squeezed
from gmtool.formats.lists import ListReader, list_items
from gmtool.formats.markup import Line, plain_lines
from gmtool.formats.scanning import scan
from gmtool.formats.values import is_blank, whole

_NAME_COLUMNS = ("npc", "pc", "hero", "villain", "who", "names", "characters")
_RANK_COLUMNS = ("level", "rating", "rank")
_PLAIN_COLUMNS = (*_RANK_COLUMNS, "value", "score", "mod", "modifier", "bonus", "field", "key")
_PLAIN_COLUMNS += ("coins", "points", "cost", "name", "notes", "description", "effect", "adj", "")
_PLACED = TRAITS | FIELDS | LISTS | PROSE


def column_keys(cells: Sequence[str]) -> list[str | None]:
    """Each heading's key. `Gift 2` is one more column of gifts."""
    keys = [key_for(cell) for cell in cells]
    words = [squeezed(cell) for cell in cells]
    initials = sum(word in INITIALS for word in words) >= 4
    for at, word in enumerate(words):
        if keys[at] is None and key_for(word.rstrip("0123456789")) in LISTS:
            keys[at] = key_for(word.rstrip("0123456789"))
        elif keys[at] is None and word.endswith("score") and key_for(word[:-5]) in TRAITS:
            keys[at] = key_for(word[:-5])
        elif initials and word in INITIALS:
            keys[at] = INITIALS[word]
        elif at and keys[at - 1] in ("disciplines", "skills"):
            keys[at] = (
                "rank"
                if word.rstrip("0123456789") in _RANK_COLUMNS and "class" not in keys
                else keys[at]
            )
    if "name" not in keys and sum(key in TRAITS for key in keys) >= 2:
        named = [at for at, word in enumerate(words) if word in _NAME_COLUMNS]
        if named:
            keys[named[0]] = "name"
    return [key if key in _PLACED or key == "rank" else None for key in keys]


def is_roster_header(cells: Sequence[str]) -> bool:
    if len(cells) < 2 or (any(cell.endswith(":") for cell in cells[:1]) and ":" not in cells[1]):
        return False
    keys = column_keys(cells)
    return "name" in keys and any(key and key != "name" for key in keys)


def _cell_clues(line: int, heading: str, key: str | None, cell: str) -> list[Clue]:
    source = f"{heading}: {cell}" if heading else cell
    if key in LISTS and "\n" in cell:
        reader = ListReader(key, -1)
        return [replace(c, line=line) for row in plain_lines(cell) for c in reader.read(row)]
    if key in LISTS:
        return list_items(line, key, shielded(cell))
    if key:
        # Only a defense has parts that an escape could need to keep apart.
        return [Clue(line, key, shielded(cell) if key == "defense" else cell, source)]
    kind, colon, name = heading.partition(":")
    if colon and key_for(kind) in ("disciplines", "skills"):
        return [Clue(line, key_for(kind) or LOOSE, f"{name.strip()}: {whole(cell)}", source)]
    if key_for(heading) == "attributes" and (found := scan(cell, line)).clues and not found.lead:
        return list(found.clues)
    return [Clue(line, LOOSE, "", source)]


def _row_clues(
    header: Sequence[str], keys: list[str | None], row: Line, lines: Sequence[int] = ()
) -> list[Clue]:
    clues: list[Clue] = []
    for at, cell in enumerate(row.cells):
        heading, key = (header[at], keys[at]) if at < len(keys) else ("", None)
        if not cell or (is_blank(cell) and key not in ("name", *PROSE)):
            continue
        if keys[at + 1 : at + 2] == ["rank"] and any(row.cells[at + 1 : at + 2]):
            cell = f"{cell}: {whole(row.cells[at + 1])}"
        elif key == "rank" and row.cells[at - 1]:
            continue
        line = lines[at] if lines else row.number
        clues += _cell_clues(line, heading.rstrip(": "), None if key == "rank" else key, cell)
    return clues


def read_roster(rows: Sequence[Line], found: Found, lines: Sequence[int] = ()) -> None:
    """The first row is the header. `lines` has each cell's line, if the table was turned."""
    header, keys = rows[0].cells, column_keys(rows[0].cells)
    named = keys.index("name")
    keys = [None if key == "name" and at != named else key for at, key in enumerate(keys)]
    width = max(at + 1 for at, cell in enumerate(header) if cell)
    for row in rows[1:]:
        filled = [cell for cell in row.cells if cell]
        name = row.cells[named] if named < len(row.cells) else ""
        if key_for(name) == "name" and is_roster_header(row.cells):
            header, keys = row.cells, column_keys(row.cells)
            named = keys.index("name")
            width = max(at + 1 for at, cell in enumerate(header) if cell)
        elif len(filled) == 1 and (not name or _is_caption(name, row, width)):
            found.skipped.append(Remark(row.number, literal(filled[0])))
        elif not name and filled:
            raise at_line(row.number, "this row has no name.", "Name the character, or delete it.")
        elif squeezed(name) in ("total", "totals", "average", "sum"):
            found.skipped.append(Remark(row.number, literal(", ".join(filled))))
        elif any(row.cells[len(header) :]):
            raise at_line(
                row.number,
                f"this row has {len(row.cells)} cells, and the header has {len(header)}.",
                "Put double quotes around a cell that holds the separator.",
            )
        elif filled:
            found.sheets.append(_row_clues(header, keys, row, lines))


def _is_caption(name: str, row: Line, width: int) -> bool:
    """A lone first cell is a character with every default, unless it reads as a remark."""
    return (
        len(row.cells) == 1 < width or name.startswith("#") or name.endswith(":") or len(name) > 60
    )


def is_turned_roster(rows: Sequence[Line]) -> bool:
    """Labels down the side, and a character in each column."""
    first = rows[0].cells
    names = [cell for cell in first[1:] if cell]
    side = [key_for(row.cells[0]) for row in rows[1:] if row.cells]
    return (
        len(names) > 1
        and key_for(first[0]) in ("name", "attributes", None)
        and (key_for(first[0]) is not None or not first[0])
        and not any(key_for(name) or squeezed(name) in _PLAIN_COLUMNS for name in names)
        and sum(key in TRAITS for key in side) >= 2
        and "name" not in side
    )


def read_turned_roster(rows: Sequence[Line], found: Found) -> None:
    width = max(len(row.cells) for row in rows)
    if width * len(rows) > 2_000_000:
        raise at_line(rows[0].number, "this table is too wide.", "Give each character a row.")
    padded = [row.cells + ("",) * (width - len(row.cells)) for row in rows]
    padded[0] = ("Name", *padded[0][1:])
    turned = [Line(rows[0].number, cells=cells) for cells in zip(*padded, strict=True)]
    read_roster(turned, found, [row.number for row in rows])


def _pairs(row: Line) -> Iterator[Line]:
    """`Str | 13 | +1 | Dex | 9` as a line for each label."""
    groups: list[list[str]] = []
    for cell in filter(None, row.cells):
        waiting = groups and len(groups[-1]) == 1 and not scan(groups[-1][0], 0).count(TRAITS)
        waiting = waiting and not re.search(r":\s*\S", groups[-1][0])
        opens = key_for(cell) or cell.endswith(":") or scan(cell, 0).count(_PLACED - {"class"})
        if not groups or (not waiting and (opens or len(groups[-1]) == 1)):
            groups.append([])
        groups[-1].append(cell)
    for at, (label, *values) in enumerate(groups):
        if values and key_for(values[0]) in TRAITS and not key_for(label):
            label, values[0] = values[0], label
        aside = f" ({', '.join(values[1:])})" if values[1:] else ""
        text = f"{label.rstrip(':')}: {values[0]}{aside}" if values else label
        yield Line(
            row.number, text, bullet=not key_for(label) and bool(values), apart=row.apart and not at
        )


def sheet_lines(rows: Sequence[Line]) -> Iterator[Line]:
    """One character's table as labeled lines."""
    at = 0
    while at < len(rows):
        row = rows[at]
        filled = [cell for cell in row.cells if cell]
        keys = column_keys(row.cells)
        labels = sum(bool(key or key_for(cell)) for key, cell in zip(keys, row.cells, strict=True))
        at += 1
        if (
            len(filled) > 1
            and all(squeezed(cell) in _PLAIN_COLUMNS and cell != "" for cell in filled[1:])
            and all(c.replace(" ", "").isalpha() for c in filled)
        ):
            if key_for(filled[0]) in LISTS | {"attributes"}:
                yield Line(row.number, f"{filled[0]}:", apart=row.apart)
                continue
            if squeezed(filled[0]) in _PLAIN_COLUMNS:
                continue
        if (
            labels > 1
            and labels * 3 >= len(filled) * 2
            and at < len(rows)
            and len(rows[at].cells) <= len(row.cells) + 1
            and not any(key_for(c) for c in rows[at].cells[1:])
        ):
            values = rows[at]
            for key, label, cell in zip(keys, row.cells, values.cells, strict=False):
                if cell and (label or squeezed(cell) not in _PLAIN_COLUMNS):
                    label = key if key in TRAITS and not key_for(label) else label.rstrip(":")
                    yield Line(values.number, f"{label}: {cell}" if label else cell)
            for cell in filter(None, values.cells[len(keys) :]):
                yield Line(values.number, hidden(cell))
            at += 1
        else:
            yield from _pairs(row)

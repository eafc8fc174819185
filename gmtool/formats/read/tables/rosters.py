"""Rosters: a table with a character in each row, or in each column."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.text.names import MAX_NAME
from gmtool.core.text.phrases import present
from gmtool.formats.escapes import literal, shielded
from gmtool.formats.read.clues import LOOSE, SECTION, TRAIT, Clue, FileClues, Remark, at_line
from gmtool.formats.read.labels import (
    FIELDS,
    FREE_TEXT,
    LISTS,
    PROSE,
    TRAITS,
    exact_key,
    key_for,
    may_be_trait,
    squeezed,
)
from gmtool.formats.read.secrecy import find_secret, split_secrets
from gmtool.formats.read.tables.tables import PLAIN_COLUMNS, RANK, column_keys
from gmtool.formats.read.text.lists import ListReader, list_items, secret_clue
from gmtool.formats.read.text.markup import Line, plain_lines
from gmtool.formats.read.text.scanning import scan
from gmtool.formats.read.values import RUNG, is_blank, whole

_TOTALS = ("total", "totals", "average", "averages", "sum")
_WORDED = re.compile(rf"{RUNG}(?:$| ?[-+(/]| to )", re.I)
_MOST_CELLS = 2_000_000


def is_header(cells: Sequence[str]) -> bool:
    if len(cells) < 2 or (cells[0].endswith(":") and not cells[1].endswith(":")):
        return False
    keys = column_keys(cells)
    return "name" in keys and any(key and key != "name" for key in keys)


def is_one_sheet(rows: Sequence[Line]) -> bool:
    """`Name | Bob | Class | Thief` over more of the same only looks like a roster."""
    labeled = sum(key_for(row.cells[0]) in TRAITS | FIELDS - {"name"} for row in rows[1:])
    return labeled >= 2 and labeled * 4 >= len(rows) and not all(map(key_for, rows[0].cells[:3]))


def _is_turned(rows: Sequence[Line]) -> bool:
    corner, *names = rows[0].cells
    side = [key_for(row.cells[0]) for row in rows[1:]]
    return (
        (not corner or key_for(corner) in ("name", "attributes"))
        and sum(map(bool, names)) > 1
        and not any(key_for(name) or squeezed(name) in PLAIN_COLUMNS for name in names if name)
        and sum(key in TRAITS for key in side) >= 2
        and "name" not in side
    )


def is_roster(rows: Sequence[Line], *, in_list: bool) -> bool:
    """A header over one row alone reads as that character's sheet, which may go on below."""
    if in_list and not any(key in TRAITS for key in column_keys(rows[0].cells)):
        return False
    if is_header(rows[0].cells):
        return len(rows) > 2 and not is_one_sheet(rows)
    return _is_turned(rows)


def _cell_clues(line: int, heading: str, key: str | None, cell: str) -> list[Clue]:
    source = f"{heading}: {cell}" if heading else cell
    if key in TRAITS and re.fullmatch(r"\([1-9]\)", cell):
        return [
            Clue(line, key, f"{cell[1]} or -{cell[1]}", source, heading)
        ]  # As accounts show it.
    if key == "gm_notes":
        return [Clue(line, key, cell if exact_key(heading) else source, source)]
    if key in FREE_TEXT - {"powers"} and find_secret(cell):  # A power has GM text of its own.
        public, asides, rest = split_secrets(cell)
        secrets = [secret_clue(line, shielded(secret)) for secret in present(*asides, rest)]
        return [*_cell_clues(line, heading, key, public), *secrets]
    if key in LISTS and "\n" in cell:
        reader = ListReader(key, -1)
        return [replace(c, line=line) for row in plain_lines(cell) for c in reader.read(row)]
    if key in LISTS:
        return list_items(line, key, shielded(cell))
    if key in ("notes", "background", "defense"):
        # Only these have parts that an escape could need to keep apart.
        return [Clue(line, key, shielded(cell), source)]
    if key:
        return [Clue(line, key, cell, source, heading if key_for(heading) else key)]
    kind, colon, name = heading.partition(":")
    if colon and (listed := key_for(kind)) in ("disciplines", "skills"):
        return [Clue(line, listed or LOOSE, f"{name.strip()}: {whole(cell)}", source)]
    if _WORDED.match(cell) and heading and may_be_trait(heading):
        return [Clue(line, TRAIT, cell, source, heading)]
    if key_for(heading) == "attributes":
        found = scan(shielded(cell), line)
        whole_cell = found.clues and not found.lead and found.count(TRAITS) == len(found.clues)
        items = found.clues if whole_cell else list_items(line, "attributes", shielded(cell))
        return [Clue(line, SECTION, "attributes", heading), *items]
    return [Clue(line, LOOSE, "", source)]


class _Header:
    def __init__(self, cells: Sequence[str]) -> None:
        self.headings = [cell.rstrip(": ") for cell in cells]
        keys = column_keys(cells)
        self.named = keys.index("name")
        self.keys = [None if k == "name" and at != self.named else k for at, k in enumerate(keys)]

    def clues(self, row: Line, lines: Sequence[int]) -> list[Clue]:
        if any(row.cells[len(self.keys) :]):
            raise at_line(
                row.number,
                f"this row has {len(row.cells)} cells, and the header has {len(self.keys)}.",
                "Put double quotes around a cell that holds the separator.",
            )
        clues: list[Clue] = []
        for at, (heading, key, cell) in enumerate(
            zip(self.headings, self.keys, row.cells, strict=False)
        ):
            if not cell or (is_blank(cell) and key not in ("name", *PROSE)):
                continue
            if self.keys[at + 1 : at + 2] == [RANK] and any(row.cells[at + 1 : at + 2]):
                cell = f"{cell}: {whole(row.cells[at + 1])}"
            elif key == RANK and row.cells[at - 1]:
                continue
            line = lines[at] if lines else row.number
            clues += _cell_clues(line, heading, None if key == RANK else key, cell)
        return clues


def _is_caption(row: Line, name: str) -> bool:
    """A name alone is a character with every default, unless it reads as a remark."""
    remark = name.startswith("#") or name.endswith(":") or len(name) > MAX_NAME
    return not name or remark or len(row.cells) == 1


def read_roster(rows: Sequence[Line], found: FileClues, lines: Sequence[int] = ()) -> None:
    """The first row is the header. `lines` has each cell's line, if the table was turned."""
    header = _Header(rows[0].cells)
    restarts = {at for at, row in enumerate(rows) if at and _is_header_again(row)}
    for at, row in enumerate(rows[1:], 1):
        filled = [cell for cell in row.cells if cell]
        name = row.cells[header.named] if header.named < len(row.cells) else ""
        if at in restarts:
            header = _Header(row.cells)
        elif len(filled) == 1 and (at + 1 in restarts or _is_caption(row, name)):
            found.skipped.append(Remark(row.number, literal(filled[0])))
        elif filled and squeezed(filled[0]) in _TOTALS and not any(map(str.isalpha, filled[1:])):
            found.skipped.append(Remark(row.number, literal(", ".join(filled))))
        elif filled:
            found.sheets.append(header.clues(row, lines))


def _is_header_again(row: Line) -> bool:
    filled = [cell for cell in row.cells if cell]
    known = sum(key_for(cell) is not None for cell in filled)
    return known * 2 > len(filled) and is_header(row.cells)


def read_table(rows: Sequence[Line], found: FileClues) -> None:
    if is_header(rows[0].cells):
        read_roster(rows, found)
        return
    width = max(len(row.cells) for row in rows)
    if width * len(rows) > _MOST_CELLS:
        raise at_line(rows[0].number, "this table is too wide.", "Give each character a row.")
    padded = [row.cells + ("",) * (width - len(row.cells)) for row in rows]
    padded[0] = ("Name", *padded[0][1:])
    turned = [Line(rows[0].number, cells=cells) for cells in zip(*padded, strict=True)]
    read_roster(turned, found, [row.number for row in rows])

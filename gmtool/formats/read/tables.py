"""Tables: their headings and columns, within one sheet or with a character in each row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from gmtool.core.text.names import MAX_NAME
from gmtool.core.text.phrases import present
from gmtool.core.text.secrecy import find_secret, split_secrets
from gmtool.formats.escapes import literal, shielded
from gmtool.formats.read.clues import LOOSE, SECTION, TRAIT, Clue, FileClues, Remark, at_line
from gmtool.formats.read.labels import (
    FIELDS,
    FREE_TEXT,
    INITIALS,
    LISTS,
    PROSE,
    TRAITS,
    exact_key,
    key_for,
    may_be_trait,
    power_part,
    squeezed,
)
from gmtool.formats.read.limits import MAX_CHARACTERS, SheetSize, check_count
from gmtool.formats.read.text.lists import ListReader, list_items, secret_clue
from gmtool.formats.read.text.markup import Line, gm_aside, plain_lines
from gmtool.formats.read.text.scanning import scan
from gmtool.formats.read.values import RUNG, VALUE, is_blank, whole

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
_MOST_ROWS = MAX_CHARACTERS + 1000
"""With room for titles, headers and totals."""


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
        for at, word in enumerate(words):
            if word in _NAME_COLUMNS:
                keys[at] = "name"
                break
    return keys


def _are_labels(cells: Sequence[str]) -> bool:
    if len(cells) < 3 or any(VALUE.fullmatch(cell) or ":" in cell for cell in cells):
        return False
    keys = column_keys(cells)
    return sum(key in TRAITS for key in keys) > 1 and sum(map(bool, keys)) * 3 >= len(cells) * 2


def _cells_under(header: Line, line: Line) -> list[str]:
    """A line's values, lined up with the header's labels. Empty if it isn't a row of that table."""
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


def _with_aligned_cells(lines: Iterable[Line]) -> Iterator[Line]:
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


def blocks(lines: Iterable[Line]) -> Iterator[tuple[bool, Iterator[Line]]]:
    """Each table's rows together, and each run of other lines, with whether it is a table."""
    gaps = 0

    def table_of(line: Line) -> int | None:
        nonlocal gaps
        gaps += line.apart
        return gaps if line.cells else None

    for table, block in groupby(_with_aligned_cells(lines), table_of):
        yield table is not None, block


def all_rows(table: Iterable[Line]) -> list[Line]:
    """The rows of a table, unless it is too long to be a roster."""
    rows = list(islice(table, _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        message = f"this table runs past the limit of {MAX_CHARACTERS:,} characters, one a row."
        raise at_line(rows[-1].number, message, "Split it up.")
    return rows


def _has_label_and_value(cell: str) -> bool:
    rated = (clue.value for clue in scan(cell, 0).clues if clue.key in TRAITS | {"level"})
    return bool(re.search(r":\s*\S", cell)) or any(rated)


def _labeled_pairs(row: Line) -> Iterator[Line]:
    """`Str | 13 | +1 | Dex | 9` as a line for each label."""
    cells = list(filter(None, row.cells))
    if cells[1:] and not key_for(cells[0]) and all(map(_has_label_and_value, cells[1:3])):
        yield replace(row, text="  ".join(cells), cells=())  # A name, and then her traits.
        return
    groups: list[list[str]] = []
    for cell in cells:
        needs_value = (
            bool(groups) and len(groups[-1]) == 1 and not _has_label_and_value(groups[-1][0])
        )
        is_label = key_for(cell) or cell.endswith(":") or _has_label_and_value(cell)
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
    """Whether `row` is labels, and `below` is their values."""
    filled = [cell for cell in row.cells if cell]
    keys = zip(column_keys(row.cells), row.cells, strict=True)
    labels = sum(
        bool(key or key_for(cell)) and not _has_label_and_value(cell) for key, cell in keys
    )
    mostly = labels > 1 and labels * 3 >= len(filled) * 2
    return mostly and not any(key_for(cell) in TRAITS for cell in below.cells)


def _labeled_by_header(header: Line, row: Line) -> Iterator[Line]:
    """A line for each cell of `row`, labeled with the heading above it."""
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
            yield from _labeled_by_header(row, rows[at])
            at += 1
        else:
            yield from _labeled_pairs(row)


_TOTALS = ("total", "totals", "average", "averages", "sum")
_WORDED = re.compile(rf"{RUNG}(?:$| ?[-+(/]| to )", re.I)
_MOST_CELLS = 2_000_000


def is_header(cells: Sequence[str]) -> bool:
    """Whether the cells head a roster: a column of names, and another that we know."""
    if len(cells) < 2 or (cells[0].endswith(":") and not cells[1].endswith(":")):
        return False
    keys = column_keys(cells)
    return "name" in keys and any(key and key != "name" for key in keys)


def is_one_sheet(rows: Sequence[Line]) -> bool:
    """`Name | Bob | Class | Thief` over more of the same only looks like a roster."""
    labeled = sum(key_for(row.cells[0]) in TRAITS | FIELDS - {"name"} for row in rows[1:])
    return labeled >= 2 and labeled * 4 >= len(rows) and not all(map(key_for, rows[0].cells[:3]))


def _is_turned(rows: Sequence[Line]) -> bool:
    """Whether the names run along the top, and the traits down the side."""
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
    """Whether a table has several characters. A header over one row is a part of one sheet."""
    if in_list and not any(key in TRAITS for key in column_keys(rows[0].cells)):
        return False
    if is_header(rows[0].cells):
        return len(rows) > 2 and not is_one_sheet(rows)
    return _is_turned(rows)


def _listed_in_cell(line: int, key: str, cell: str) -> list[Clue]:
    """The items in a cell of several lines."""
    reader, size = ListReader(key, -1), SheetSize()
    clues: list[Clue] = []
    for row in plain_lines(cell):
        items = [replace(clue, line=line) for clue in reader.read(row)]
        size.add(items)
        clues += items
    return clues


def _cell_clues(line: int, heading: str, key: str | None, cell: str) -> list[Clue]:
    source = f"{heading}: {cell}" if heading else cell
    if key in TRAITS and re.fullmatch(r"\([1-9]\)", cell):
        # A spreadsheet's accounting format writes -2 as (2).
        return [Clue(line, key, f"{cell[1]} or -{cell[1]}", source, heading)]
    if key == "gm_notes":
        return [Clue(line, key, cell if exact_key(heading) else source, source)]
    if key in FREE_TEXT - {"powers"} and find_secret(cell):  # A power has GM text of its own.
        public, asides, rest = split_secrets(cell)
        secrets = [secret_clue(line, shielded(secret)) for secret in present(*asides, rest)]
        return [*_cell_clues(line, heading, key, public), *secrets]
    if key in LISTS and "\n" in cell:
        return _listed_in_cell(line, key, cell)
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
        scanned = scan(shielded(cell), line)
        whole_cell = (
            scanned.clues and not scanned.lead and scanned.count(TRAITS) == len(scanned.clues)
        )
        items = scanned.clues if whole_cell else list_items(line, "attributes", shielded(cell))
        return [Clue(line, SECTION, "attributes", heading), *items]
    return [Clue(line, LOOSE, "", source)]


class _Header:
    def __init__(self, cells: Sequence[str]) -> None:
        self.headings = [cell.rstrip(": ") for cell in cells]
        keys = column_keys(cells)
        self.named = keys.index("name")
        self.keys = [
            None if key == "name" and at != self.named else key for at, key in enumerate(keys)
        ]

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


def read_roster(rows: Sequence[Line], file_clues: FileClues, lines: Sequence[int] = ()) -> None:
    """The first row is the header. `lines` has each cell's line, if the table was turned."""
    header = _Header(rows[0].cells)
    restarts = {at for at, row in enumerate(rows) if at and _is_header_again(row)}
    for at, row in enumerate(rows[1:], 1):
        filled = [cell for cell in row.cells if cell]
        name = row.cells[header.named] if header.named < len(row.cells) else ""
        if at in restarts:
            header = _Header(row.cells)
        elif len(filled) == 1 and (at + 1 in restarts or _is_caption(row, name)):
            file_clues.skipped.append(Remark(row.number, literal(filled[0])))
        elif filled and squeezed(filled[0]) in _TOTALS and not any(map(str.isalpha, filled[1:])):
            file_clues.skipped.append(Remark(row.number, literal(", ".join(filled))))
        elif filled:
            file_clues.sheets.append(header.clues(row, lines))
            check_count(len(file_clues.sheets))


def _is_header_again(row: Line) -> bool:
    filled = [cell for cell in row.cells if cell]
    known = sum(key_for(cell) is not None for cell in filled)
    return known * 2 > len(filled) and is_header(row.cells)


def read_table(rows: Sequence[Line], file_clues: FileClues) -> None:
    """Adds a roster's characters, whether each has a row or a column."""
    if is_header(rows[0].cells):
        read_roster(rows, file_clues)
        return
    width = max(len(row.cells) for row in rows)
    if width * len(rows) > _MOST_CELLS:
        raise at_line(rows[0].number, "this table is too wide.", "Give each character a row.")
    padded = [row.cells + ("",) * (width - len(row.cells)) for row in rows]
    padded[0] = ("Name", *padded[0][1:])
    check_count(width - 1)
    turned = [Line(rows[0].number, cells=cells) for cells in zip(*padded, strict=True)]
    read_roster(turned, file_clues, [row.number for row in rows])

"""CSV and TSV: telling them from loose text, and finding the header under any title."""

import csv
import io
import re
from dataclasses import replace
from itertools import islice, takewhile

from gmtool.formats.escapes import unguarded
from gmtool.formats.read import tables
from gmtool.formats.read.clues import FileClues, Remark, at_line
from gmtool.formats.read.labels import TRAITS, key_for
from gmtool.formats.read.text.loose_text import read_lines
from gmtool.formats.read.text.markup import Line, plain_lines
from gmtool.formats.read.text.scanning import scan

_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.I)
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 60
_SAMPLE = 100_000
_QUOTES = "Look for a double quote that is missing its partner."


def _cell(text: str) -> str:
    text = unguarded(text.strip())
    # A spreadsheet keeps a sign or a leading zero by writing ="+1".
    return text[2:-1] if re.fullmatch(r'="[-+]?\d+"', text) else text


def _rows(text: str, delimiter: str, most: int | None = None) -> list[Line]:
    """The rows that aren't blank. With `most` it is a sample, which may end anywhere."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[Line] = []
    number, apart = 1, True
    try:
        for cells in islice(reader, most):
            row = Line(number, cells=tuple(map(_cell, cells)), apart=apart)
            apart = not any(row.cells)
            if not apart:
                rows.append(replace(row, text=" ".join(filter(None, row.cells))))
            number = reader.line_num + 1
    except csv.Error:
        if most is None:
            raise at_line(number, "a cell here is too long.", _QUOTES) from None
    if most is None and rows and _left_open(text.split("\n", rows[-1].number - 1)[-1], delimiter):
        raise at_line(rows[-1].number, "a double quote opens here and never closes.", _QUOTES)
    return rows


def _left_open(last_row: str, delimiter: str) -> bool:
    """The csv module lets an open quote swallow the rest of the file without a word."""
    rows = csv.reader(io.StringIO(f"{last_row}\nend"), delimiter=delimiter, skipinitialspace=True)
    try:
        return list(rows)[-1] != ["end"]
    except csv.Error:
        return True


def _is_loose_text(row: Line) -> bool:
    """Whether the first cell is a label and its value in one, as in `Name: Bob`."""
    lines = plain_lines(row.cells[0][:200])
    clues = scan(lines[0].text, 0).clues if lines else ()
    return any(clue.value for clue in clues if clue.key in TRAITS | {"name"})


def _header_at(rows: list[Line]) -> int | None:
    for at, row in enumerate(rows):
        if _is_loose_text(row):
            return None
        if tables.is_header(row.cells):
            return None if tables.is_one_sheet(rows[at:]) else at
    return None


def _labels_down_the_side(rows: list[Line]) -> bool:
    labeled = [row for row in rows if key_for(row.cells[0]) in TRAITS and any(row.cells[1:])]
    parted = sum(len(row.cells) > 1 for row in rows)
    return len(labeled) > 1 and parted * 2 > len(rows) and not any(map(_is_loose_text, rows))


def _is_lone_text(row: Line) -> bool:
    """Whether the row has only one cell filled, and that is no label."""
    return row.text in row.cells and not key_for(row.text)


def read_spreadsheet(text: str) -> tuple[FileClues, str] | None:
    """The characters and the format's name, or None if the text isn't a spreadsheet."""
    delimiters = _DELIMITERS
    if (declared := _DECLARED.match(text)) and declared[1] not in '" ':
        delimiters, text = declared[1], "\n" + text[declared.end() :]
    if re.search(r"^ *\|.*[^|\s]| \| ", text[:_SAMPLE], re.M):
        delimiters = delimiters.replace("|", "")  # A Markdown or wiki table.
    samples = {mark: _rows(text[:_SAMPLE], mark, _HEADER_WITHIN) for mark in delimiters}
    headers = {mark: at for mark, rows in samples.items() if (at := _header_at(rows)) is not None}
    if headers:
        delimiter = min(headers, key=lambda mark: samples[mark][headers[mark]].number)
        rows, at = _rows(text, delimiter), headers[delimiter]
        file_clues = FileClues(skipped=[Remark(row.number, row.text) for row in rows[:at]])
        tables.read_roster(rows[at:], file_clues)
        return file_clues, "TSV" if delimiter == "\t" else "CSV"
    for delimiter in delimiters.replace("\t", "").replace("|", ""):
        if _labels_down_the_side(samples[delimiter]):
            rows = _rows(text, delimiter)
            lines = [replace(row, cells=()) if _is_lone_text(row) else row for row in rows]
            return read_lines(lines), "CSV"
    _check_named(samples)
    return None


def _check_named(samples: dict[str, list[Line]]) -> None:
    """A roster without names would otherwise be read as one character, named for its title."""
    for delimiter, rows in samples.items():
        for at, row in enumerate(takewhile(lambda row: not _is_loose_text(row), rows)):
            keys = tables.column_keys(row.cells)
            if sum(key in TRAITS for key in keys) < 2 or "name" in keys:
                continue
            below = sum(len(other.cells) == len(row.cells) for other in rows[at + 1 : at + 4])
            # With tabs, it may be one sheet's scores over their bonuses.
            if below >= (3 if delimiter == "\t" and at else 1):
                hint = "Head the column of names with Name."
                raise at_line(row.number, "this header has no Name column.", hint)

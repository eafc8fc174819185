"""CSV and TSV: telling them from loose text, and finding the header under any title."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, takewhile

from gmtool.core.errors import GmError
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


def _with_quotes_mended(text: str, delimiter: str) -> str:
    """Strict CSV, where a quote that is only part of a cell's text has been escaped.

    A spreadsheet copies `"Mad" Jack` and `"Tiny` just as they are. It quotes a cell, and doubles
    the quotes in it, only when the cell has several lines.
    """
    ends = re.escape(delimiter) + "\n"
    if delimiter == "\t":
        quoted, bare = r'"(?:[^"\t]|"")*+"', rf'"[^{ends}]*'
    else:
        quoted, bare = r'"(?:[^"]|"")*+"', rf'"[^"{ends}]*"[^{ends}]+'

    def mended(cell: re.Match[str]) -> str:
        return cell["quoted"] or '"' + cell["bare"].replace('"', '""') + '"'

    quoted_cell = rf"(?<![^{ends}]) *+(?:(?P<quoted>{quoted}) *(?![^{ends}])|(?P<bare>{bare}))"
    return re.sub(quoted_cell, mended, text) if '"' in text else text


def _rows(text: str, delimiter: str) -> Iterator[Line]:
    """The rows that aren't blank."""
    lines = io.StringIO(_with_quotes_mended(text, delimiter))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number, apart = 1, True
    try:
        for raw in reader:
            cells = tuple(map(_cell, raw)) if any(raw) else ()
            if any(cells):
                yield Line(number, " ".join(filter(None, cells)), cells=cells, apart=apart)
            number, apart = reader.line_num + 1, not any(cells)
    except csv.Error as error:
        if "limit" in str(error):
            raise at_line(number, "a cell here is too long.", _QUOTES) from None
        raise at_line(number, "a double quote opens here and never closes.", _QUOTES) from None


def _first_rows(text: str, delimiter: str) -> list[Line]:
    """A sample, as far as it can be read with this delimiter."""
    rows = []
    with suppress(GmError):
        for row in islice(_rows(text[:_SAMPLE], delimiter), _HEADER_WITHIN):
            rows.append(row)
    return rows


def _is_loose_text(row: Line) -> bool:
    """Whether the first cell is a label and its value in one, as in `Name: Bob`."""
    line = next(plain_lines(row.cells[0][:200]), None)
    clues = scan(line.text, 0).clues if line else ()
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
    samples = {mark: _first_rows(text, mark) for mark in delimiters}
    headers = {mark: at for mark, rows in samples.items() if (at := _header_at(rows)) is not None}
    if headers:
        delimiter = min(headers, key=lambda mark: samples[mark][headers[mark]].number)
        rows, at = tables.all_rows(_rows(text, delimiter)), headers[delimiter]
        file_clues = FileClues(skipped=[Remark(row.number, row.text) for row in rows[:at]])
        tables.read_roster(rows[at:], file_clues)
        return file_clues, "TSV" if delimiter == "\t" else "CSV"
    for delimiter in delimiters.replace("\t", "").replace("|", ""):
        if _labels_down_the_side(samples[delimiter]):
            rows = tables.all_rows(_rows(text, delimiter))
            lines = [replace(row, cells=()) if _is_lone_text(row) else row for row in rows]
            return read_lines(lines, max(len(line.text) for line in lines)), "CSV"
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

"""Sheets in loose text: each line is mended, then read, then dealt to its character."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gmtool.core.text.names import same_name
from gmtool.formats.escapes import hidden
from gmtool.formats.read.clues import FileClues
from gmtool.formats.read.labels import CLASSES, LISTS, TRAITS
from gmtool.formats.read.tables import rosters, tables
from gmtool.formats.read.text.columns import stacked
from gmtool.formats.read.text.gm_sections import INLINE
from gmtool.formats.read.text.markup import Line
from gmtool.formats.read.text.reflow import Reflow
from gmtool.formats.read.text.scanning import scan
from gmtool.formats.read.text.secret_lines import LineReader
from gmtool.formats.read.text.splitting import SheetSplitter
from gmtool.formats.read.values import RANKED


def _with_names_marked(lines: Sequence[Line]) -> Iterator[Line]:
    """Over ladder words, a first line that says `Thief` is a name and not a class."""
    for at, line in enumerate(lines):
        if (line.heading or line.apart) and same_name(line.text[:20], CLASSES):
            clues = (clue for below in lines[at + 1 : at + 4] for clue in scan(below.text, 0).clues)
            if any(clue.key in TRAITS and RANKED.match(clue.value) for clue in clues):
                line = replace(line, text=hidden(line.text))
        yield line


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each table's rows together, and each run of other lines."""
    for in_table, group in groupby(tables.with_aligned_cells(lines), lambda line: bool(line.cells)):
        block: list[Line] = []
        for line in group:
            if in_table and line.apart and block:
                yield block
                block = []
            block.append(line)
        yield block


def read_lines(lines: Sequence[Line]) -> FileClues:
    found, reader = FileClues(), LineReader()
    splitter, reflow = SheetSplitter(found), Reflow(lines, reader.section_at)
    for block in _blocks(list(_with_names_marked(list(stacked(lines))))):
        in_list = reader.public.section is not None and reader.public.section.key in LISTS
        secret = reader.secret and reader.secret.rank < INLINE
        if block[0].cells and not secret and rosters.is_roster(block, in_list=in_list):
            splitter.close(plain_titles=True)
            reader.public.section = reader.secret = None
            rosters.read_table(block, found)
            continue
        for line in tables.sheet_lines(block) if block[0].cells else reflow.lines(block):
            splitter.take(reader.read(line))
    splitter.flush()
    return found

"""Sheets in loose text: what each line says, and where one character ends and the next begins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from gmtool.core.names import MAX_NAME
from gmtool.formats import tables
from gmtool.formats.clues import LOOSE, SECTION, Clue, Found, Remark, at_line
from gmtool.formats.escapes import literal
from gmtool.formats.labels import FIELDS, LISTS, PROSE, SECTIONS, TRAITS, key_for
from gmtool.formats.lists import ListReader, list_items
from gmtool.formats.markup import BOLD, Line
from gmtool.formats.scanning import Scan, scan
from gmtool.formats.values import LEVEL, NUMBER, RUNG

_OPENERS = TRAITS | {"class", "level", "role", "game", "player", "attributes"}
"""What a sheet is likely to begin with, once its name is given."""
_HEADING = re.compile(r"([^:(]{1,40}):? *(\([^()]*\))?:?")
_RATED = re.compile(rf"\b(?:{LEVEL}|{RUNG})\b", re.I)
_VALUES = re.compile(rf"(?:{NUMBER}|{RUNG})(?: ?\([^()]{{0,20}}\))?", re.I)


@dataclass
class _Said:
    """A line, and what it says."""

    line: Line
    clues: list[Clue]
    keys: frozenset[str] = frozenset()
    """The labels of ours that it has. A line of prose or an item of a list has none."""
    lead: str = ""
    may_name: bool = False


def _loose(line: Line) -> list[Clue]:
    return [Clue(line.number, LOOSE, "", line.text)] if line.text else []


def _may_name(line: Line) -> bool:
    if line.heading:
        return True
    text = line.text.removesuffix(":")
    plain = not (line.bullet or ":" in text or (text.endswith(".") and len(text.split()) > 3))
    return line.apart and plain and 0 < len(text) <= MAX_NAME


class _Lines:
    """Reads lines in order, knowing which section each falls under."""

    def __init__(self) -> None:
        self.section: ListReader | None = None

    def read(self, line: Line) -> _Said:
        section = self.section
        if section and section.key in PROSE and line.quote is not None:
            return _Said(line, section.read(line))
        if section and (section.claims(line) or self._holds(section, line)):
            return self._item(section, line)
        heading = _HEADING.fullmatch(line.text) if len(line.text) < 200 else None
        key = key_for(heading[1]) if heading else None
        if heading and key and (key in SECTIONS or (key == "background" and line.heading)):
            return self._open(line, key, heading[2])
        found = scan(line.text, line.number)
        if self._counts(found, line):
            return self._labeled(line, found)
        if section and self._continues(section, line):
            return self._item(section, line)
        self.section = None
        return _Said(line, _loose(line), may_name=_may_name(line))

    def _holds(self, section: ListReader, line: Line) -> bool:
        """An item set in under its heading belongs there, even if it looks like a label."""
        if line.heading or section.key in ("attributes", "background"):
            return False
        if section.key in ("disciplines", "skills") and not _RATED.search(line.text):
            return False
        if section.key == "other":
            found = scan(line.text, line.number)
            return line.depth > section.depth and not found.count(TRAITS | FIELDS - {"level"})
        if section.key == "gm_notes" and not line.apart and section.count == 0:
            return True
        return line.depth > section.depth

    def _continues(self, section: ListReader, line: Line) -> bool:
        if line.heading:
            return 0 < section.heading < line.heading and section.key in ("powers", *PROSE)
        if section.depth == _INLINE:
            # Text that runs on from a secret is a secret too.
            return section.key in PROSE and not line.apart
        return bool(section.heading) or not line.apart or line.bullet or not section.count

    def _counts(self, found: Scan, line: Line) -> bool:
        if not found.lead:
            # A lone `Thief` in a list is an item, and not a class.
            listed = self.section and self.section.key in LISTS | PROSE
            bare = len(found.clues) == 1 and found.clues[0].source == found.clues[0].value
            rated = self.section and self.section.key in ("disciplines", "skills")
            return bool(found.clues) and not (
                listed
                and (
                    bare
                    or (
                        rated
                        and ":" not in line.text
                        and not line.apart
                        and not found.count(TRAITS)
                    )
                )
            )
        if self.section and self.section.key in LISTS | PROSE and not (line.apart or line.heading):
            return self.section.depth == _INLINE and found.count(TRAITS) > 1
        return bool(found.count(TRAITS | FIELDS | LISTS))

    def _item(self, section: ListReader, line: Line) -> _Said:
        may_name = _may_name(line) and section.count > 0 and not line.heading
        if section.key in LISTS | PROSE:
            return _Said(line, section.read(line), may_name=may_name)
        section.count += 1
        if section.key == "background":
            return _Said(line, [Clue(line.number, "background", line.text, line.text)])
        return _Said(line, _loose(line), may_name=_may_name(line) and section.count > 1)

    def _open(self, line: Line, key: str, aside: str | None) -> _Said:
        self.section = ListReader(key, line.depth, line.heading)
        if key == "other":
            return _Said(line, _loose(line))
        clues = [Clue(line.number, SECTION, key, line.text), *(_loose(line) if aside else ())]
        return _Said(line, clues, frozenset([key]))

    def _labeled(self, line: Line, found: Scan) -> _Said:
        clues: list[Clue] = []
        keys = {clue.key for clue in found.clues} - {LOOSE}
        for clue in found.clues:
            if clue.key in LISTS:
                clues += list_items(clue.line, clue.key, clue.value)
            elif clue.key == "attributes":
                inner = scan(line.text[line.text.find(clue.value) :], clue.line)
                if inner.clues and not inner.lead and clue.value:
                    return self._labeled(line, Scan(found.lead, (*clues, *inner.clues)))
                clues.append(replace(clue, key=LOOSE))
            else:
                clues.append(clue)
        last = found.clues[-1]
        if last.key in LISTS | PROSE:
            self.section = ListReader(last.key, line.depth if not last.value else _INLINE)
            self.section.continue_from(line, bool(last.value))
        elif keys and not (self.section and self.section.key == "attributes"):
            self.section = None
        return _Said(line, clues, frozenset(keys), found.lead)


_INLINE = 10_000
"""The depth of a section whose items were on its heading's line, so that little is under it."""


@dataclass
class _Sheet:
    clues: list[Clue] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    title: Line | None = None
    """The line that named her, if no `Name:` did."""
    one_line: bool = False


class _Sheets:
    """Deals the lines out to characters."""

    def __init__(self, found: Found) -> None:
        self.found = found
        self.sheet: _Sheet | None = None
        self.waiting: list[_Said] = []
        """The lines since the last label. One of them may turn out to be the next one's name."""

    def take(self, said: _Said) -> None:
        if said.lead and not self._leads(said):
            kept = key_for(said.lead) is None and said.keys & TRAITS and self._is_run_on(said)
            clues = [Clue(said.line.number, LOOSE, "", said.lead), *said.clues]
            said = (
                replace(said, clues=clues, lead="") if kept else _Said(said.line, _loose(said.line))
            )
        if not said.keys:
            self.waiting.append(said)
            return
        sheet = self.sheet
        if said.lead:
            self._begin(self._next_from(), _Sheet(title=said.line, one_line=True), said.lead)
        elif "name" in said.keys and (sheet is None or "name" in sheet.keys or sheet.title):
            if sheet and sheet.title and not sheet.keys & (TRAITS | LISTS):
                self._rename(sheet)
            else:
                self._begin(self._next_from(), _Sheet())
        elif (at := self._title(said)) is not None:
            title = self.waiting[at].line
            self._begin(at, _Sheet(title=title), title.text.removesuffix(":"))
        elif sheet is None:
            self._begin(self._next_from(), _Sheet())
        self.flush()
        if self.sheet:
            self.sheet.clues += said.clues
            self.sheet.keys |= said.keys

    def _is_run_on(self, said: _Said) -> bool:
        """`Luck: Fair, Aim: Good` opens with a trait that we don't know, and not with a name."""
        return bool(_RATED.search(said.lead) or re.search(r"\d", said.lead))

    def _leads(self, said: _Said) -> bool:
        """Whether the words before a line's labels are a name."""
        if (
            key_for(said.lead)
            or (":" in said.lead)
            or (_VALUES.fullmatch(said.lead.split()[-1])
            and not said.lead[-1].isdigit())
        ):
            return False
        sheet, line = self.sheet, said.line
        if sheet is None or (sheet.one_line and sheet.title and line.depth <= sheet.title.depth):
            return bool(said.keys & _OPENERS)
        if said.keys & {"class", "level", "role"}:
            return line.apart or bool(line.heading) or len(said.keys & TRAITS) > 2
        return len(said.keys & TRAITS) > (1 if line.apart else 3) and bool(sheet.keys & TRAITS)

    def _rename(self, sheet: _Sheet) -> None:
        title = sheet.clues.pop(0)
        self.found.skipped.append(Remark(title.line, literal(title.value)))
        sheet.title = None

    def _next_from(self) -> int:
        """Where, among the waiting lines, the last character's own text ends."""
        if self.sheet is None:
            return 0
        at = len(self.waiting)
        while at and self.waiting[at - 1].may_name:
            at -= 1
        return at

    def _title(self, said: _Said) -> int | None:
        """Which of the waiting lines names the character that `said` begins, if any does."""
        sheet, under = self.sheet, said.line.heading
        names = [(at, w.line.heading) for at, w in enumerate(self.waiting) if w.may_name]
        # A heading must outrank the section under it, unless there is nothing better.
        ranked = [at for at, level in names if level and (not under or level < under)]
        ranked = [at for at in ranked if self.waiting[at].line.heading < BOLD] or ranked
        if sheet is None:
            headings = [at for at, level in names if level]
            return (ranked[-1:] or headings[:1] or [at for at, _ in names[-1:]] or [None])[0]
        level = sheet.title.heading if sheet.title else 0
        if level:
            peers = [at for at, own in names if 0 < own <= level]
            fresh = said.keys & _OPENERS or (peers and peers[-1] in ranked and level < BOLD)
            return peers[-1] if peers and fresh else None
        repeats = said.keys & sheet.keys - PROSE
        opens = sheet.title and said.keys & _OPENERS and sheet.keys & (TRAITS | LISTS)
        return (ranked or [at for at, _ in names])[-1] if names and (repeats or opens) else None

    def _begin(self, at: int, sheet: _Sheet, name: str = "") -> None:
        """Start a character. The waiting lines before `at` are the last one's, or nobody's."""
        titled = bool(name) and not sheet.one_line
        before, after = self.waiting[:at], self.waiting[at + titled :]
        if self.sheet is None:
            before, after = ([], before + after) if not titled else (before, after)
            self._skip(before)
        else:
            while titled and before and before[-1].may_name and before[-1].line.heading:
                self._skip([before.pop()])
            self.sheet.clues += [clue for said in before for clue in said.clues]
        if not titled:
            # Only labeled lines right above the name are hers: `Alignment: Lawful`.
            own = len(after)
            while own and ":" in after[own - 1].line.text and self._touches(after, own):
                own -= 1
            self._skip(after[:own])
            after = after[own:]
        if name and sheet.title:
            sheet.clues.append(Clue(sheet.title.number, "name", name, name))
        self.waiting = [_Said(said.line, _loose(said.line)) for said in after]
        self.sheet = sheet
        self.found.sheets.append(sheet.clues)

    def _touches(self, lines: Sequence[_Said], at: int) -> bool:
        return (
            lines[at - 1].clues != [] and key_for(lines[at - 1].line.text.split(":")[0]) == "other"
        )

    def _skip(self, lines: Sequence[_Said]) -> None:
        self.found.skipped += [
            Remark(s.line.number, literal(s.line.text)) for s in lines if s.line.text
        ]

    def flush(self) -> None:
        if self.sheet is None:
            self._skip(self.waiting)
        else:
            self.sheet.clues += [clue for said in self.waiting for clue in said.clues]
        self.waiting = []

    def close(self) -> None:
        """End the character, because a roster or the end of the file comes next."""
        at = self._next_from()
        while at < len(self.waiting) and not self.waiting[at].line.heading:
            at += 1
        self._skip(self.waiting[at:])
        del self.waiting[at:]
        self.flush()
        self.sheet = None


def _aligned(lines: Sequence[Line]) -> Iterator[Line]:
    """Gives cells to a table that is laid out with spaces: labels above, values below."""
    header: list[str] = []
    for line in lines:
        wide = line.text.split("  ")
        if line.cells or line.bullet or len(line.text) > 400:
            header = []
        elif header and (cells := _cells_under(header, line)):
            line = replace(line, cells=tuple(cells), apart=False)
        else:
            choices = (cells for cells in (wide, line.text.split()) if len(cells) > 2)
            header = next((cells for cells in choices if _are_labels(cells)), [])
            line = replace(line, cells=tuple(header)) if header else line
        yield line


def _are_labels(cells: Sequence[str]) -> bool:
    keys = tables.column_keys(cells)
    traits = sum(key in TRAITS for key in keys)
    valued = any(_VALUES.fullmatch(cell) or ":" in cell for cell in cells)
    return traits > 1 and not valued and sum(map(bool, keys)) * 3 >= len(cells) * 2


def _cells_under(header: Sequence[str], line: Line) -> list[str]:
    if "name" not in tables.column_keys(header):
        values = _VALUES.findall(line.text)
        only = not _VALUES.sub("", line.text).strip()
        return values if only and len(values) == len(header) else []
    for cells in (line.text.split("  "), line.text.split()):
        if len(cells) == len(header):
            return cells
    if line.apart:
        return []
    raise at_line(
        line.number,
        f"this row doesn't have the header's {len(header)} columns.",
        "Part the columns with tabs, commas or | signs, so that an empty one shows.",
    )


def read_lines(lines: Sequence[Line]) -> Found:
    found, reader = Found(), _Lines()
    sheets = _Sheets(found)
    for in_table, group in groupby(_aligned(lines), lambda line: bool(line.cells)):
        for block in _blocks(list(group)) if in_table else [list(group)]:
            listing = reader.section is not None and reader.section.key in LISTS
            listing = listing and not any(k in TRAITS for k in tables.column_keys(block[0].cells))
            if in_table and block[1:] and not listing and _is_roster(block):
                sheets.close()
                reader.section = None
                if tables.is_roster_header(block[0].cells):
                    tables.read_roster(block, found)
                else:
                    tables.read_turned_roster(block, found)
                continue
            for line in tables.sheet_lines(block) if in_table else block:
                sheets.take(reader.read(line))
    sheets.flush()
    return found


def _is_roster(rows: Sequence[Line]) -> bool:
    header = rows[0].cells
    if not tables.is_roster_header(header):
        return tables.is_turned_roster(rows)
    # `Name | Bob | Class | Thief` is a sheet's first row, and so is a header over one row alone.
    labels_below = sum(key_for(row.cells[0]) in TRAITS | FIELDS for row in rows[1:])
    return len(rows) > 2 and labels_below < 2


def _blocks(rows: list[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for row in rows:
        if not blocks or row.apart:
            blocks.append([])
        blocks[-1].append(row)
    return blocks

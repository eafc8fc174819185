"""Sheets in loose text: where one character ends and the next begins, and which line names her."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from gmtool.formats.escapes import literal
from gmtool.formats.read.clues import LOOSE, Clue, FileClues, Remark
from gmtool.formats.read.labels import FIELDS, LISTS, PROSE, TRAITS, key_for
from gmtool.formats.read.tables import rosters, tables
from gmtool.formats.read.text.gm_sections import INLINE
from gmtool.formats.read.text.markup import BOLD, Line
from gmtool.formats.read.text.sections import (
    ScannedLine,
    SectionReader,
    unlabeled,
    with_values_joined,
)
from gmtool.formats.read.values import RUNG

_CALLING = frozenset(("class", "level", "role"))
_OPENERS = TRAITS | _CALLING | {"game", "player", "attributes"}
"""What a sheet is likely to begin with, once its name is given."""
_UNKNOWN_TRAIT = re.compile(rf".*(?:: ?\S+| {RUNG}| [-+]\d+)(?: ?\(.*\))?|{RUNG} \w+", re.I)


@dataclass
class _Sheet:
    title: Line | None = None
    """The line that named her, if no `Name:` did."""
    one_line: bool = False
    name_is_late: bool = False
    clues: list[Clue] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)


class _SheetSplitter:
    """Deals the lines out to characters."""

    def __init__(self, found: FileClues) -> None:
        self.found = found
        self.sheet: _Sheet | None = None
        self.waiting: list[ScannedLine] = []
        """The lines since the last label. One of them may turn out to be the next one's name."""

    def take(self, scanned: ScannedLine) -> None:
        if scanned.lead and not self._lead_is_a_name(scanned):
            scanned = _without_lead(scanned)
        if not scanned.keys:
            self.waiting.append(scanned)
            return
        sheet = self._sheet_for(scanned)
        self.flush()
        sheet.name_is_late |= "name" in scanned.keys and bool(sheet.keys)
        sheet.clues += scanned.clues
        sheet.keys |= scanned.keys

    def _sheet_for(self, scanned: ScannedLine) -> _Sheet:
        sheet = self.sheet
        if scanned.lead:
            return self._begin_untitled(_Sheet(scanned.line, one_line=True), scanned.lead)
        if "name" in scanned.keys:
            if sheet and sheet.title and not sheet.keys & (TRAITS | LISTS):
                # What looked like her name was only a title.
                title, sheet.title = sheet.clues.pop(0), None
                self.found.skipped.append(Remark(title.line, literal(title.value)))
            elif sheet is None or sheet.title or "name" in sheet.keys:
                return self._begin_untitled(_Sheet())
            return sheet
        if (
            sheet
            and sheet.name_is_late
            and scanned.line.apart
            and scanned.keys & sheet.keys & FIELDS
        ):
            return self._begin_untitled(_Sheet())
        if (at := self._title(scanned)) is not None:
            return self._begin_titled(at)
        return sheet or self._begin_untitled(_Sheet())

    def _lead_is_a_name(self, scanned: ScannedLine) -> bool:
        sheet, line, traits = self.sheet, scanned.line, len(scanned.keys & TRAITS)
        if key_for(scanned.lead.partition(":")[0]) or ":" in scanned.lead:
            return False
        if sheet and _UNKNOWN_TRAIT.fullmatch(scanned.lead):
            return False
        if sheet is None or (sheet.one_line and sheet.title and line.depth <= sheet.title.depth):
            titled = any(waiting.may_name for waiting in self.waiting[-1:]) and not line.apart
            unknown = titled and _UNKNOWN_TRAIT.fullmatch(scanned.lead)
            return bool(scanned.keys & _OPENERS) and not unknown
        if scanned.keys & _CALLING:
            return line.apart or bool(line.heading) or traits > 2
        return traits > (1 if line.apart else 3) and bool(sheet.keys & TRAITS)

    def _title(self, scanned: ScannedLine) -> int | None:
        """Which of the waiting lines names the character that `scanned` begins, if any does."""
        sheet, under = self.sheet, scanned.line.heading
        levels = {at: one.line.heading for at, one in enumerate(self.waiting) if one.may_name}
        headings = [at for at, level in levels.items() if level]
        short = [at for at, one in enumerate(self.waiting) if one.could_name]
        # A heading must outrank the section under it, unless there is nothing better.
        outranking = [at for at in headings if not under or levels[at] < under]
        best = [at for at in outranking if levels[at] < BOLD] or outranking
        if sheet is None:
            return next(iter(best[-1:] or headings[:1] or list(levels)[-1:] or short[:1]), None)
        if sheet.title and (level := sheet.title.heading):
            peers = [at for at in headings if levels[at] <= level]
            fresh = peers and (scanned.keys & _OPENERS or (peers[-1] in best and level < BOLD))
            return peers[-1] if fresh else None
        if scanned.keys & sheet.keys & (_OPENERS if not sheet.title else _OPENERS | LISTS):
            choices = best or list(levels) or (short if scanned.keys & _OPENERS else [])
        else:
            opens = sheet.title and scanned.keys & _OPENERS and sheet.keys & (TRAITS | LISTS)
            choices = (best or list(levels)) if opens else []
        return choices[-1] if choices else None

    def _begin_titled(self, at: int) -> _Sheet:
        title, after = self.waiting[at].line, self.waiting[at + 1 :]
        after.insert(0, ScannedLine(title, list(self.waiting[at].secrets)))
        del self.waiting[at:]
        self.close()
        return self._begin(_Sheet(title), title.text.removesuffix(":"), after)

    def _begin_untitled(self, sheet: _Sheet, name: str = "") -> _Sheet:
        # Labeled lines that open her paragraph are hers: `Alignment: Lawful` above `Name:`.
        at = len(self.waiting)
        while at and key_for(self.waiting[at - 1].line.text.partition(": ")[0]) == "other":
            at -= 1
            if self.waiting[at].line.apart:
                break
        own = self.waiting[at:] if self.sheet is None or self.sheet.name_is_late else []
        del self.waiting[len(self.waiting) - len(own) :]
        self.close(plain_titles=True)
        return self._begin(sheet, name, own)

    def _begin(self, sheet: _Sheet, name: str, own: Sequence[ScannedLine]) -> _Sheet:
        if name and sheet.title:
            sheet.clues.append(Clue(sheet.title.number, "name", name, name))
        self.sheet, self.waiting = (
            sheet,
            [one if _is_secret(one) else _as_prose(one) for one in own],
        )
        self.found.sheets.append(sheet.clues)
        return sheet

    def flush(self) -> None:
        """The waiting lines go to the present character, or are reported as nobody's."""
        if self.sheet:
            self.sheet.clues += [clue for scanned in self.waiting for clue in scanned.clues]
        else:
            lines = (scanned.line for scanned in self.waiting if scanned.line.text)
            self.found.skipped += [Remark(line.number, literal(line.text)) for line in lines]
        self.waiting = []

    def close(self, *, plain_titles: bool = False) -> None:
        """End the character. Headings at the end of her text are titles of what follows."""
        at = len(self.waiting)
        while at and (last := self.waiting[at - 1]).may_name:
            placed = any(clue.key != LOOSE for clue in last.clues)
            if placed or not (last.line.heading or plain_titles):
                break
            at -= 1
        titles, self.waiting = self.waiting[at:], self.waiting[:at]
        self.flush()
        self.sheet, self.waiting = None, titles
        self.flush()


def _is_secret(scanned: ScannedLine) -> bool:
    return all(clue.key == "gm_notes" for clue in scanned.clues)


def _without_lead(scanned: ScannedLine) -> ScannedLine:
    """`Luck: Fair, Aim: Good` opens with a trait that we don't know. Any other lead is prose."""
    lead = scanned.lead
    known = key_for(lead.partition(":")[0]) == "other" and ":" in lead
    if scanned.keys - PROSE and (
        known or (_UNKNOWN_TRAIT.fullmatch(lead) and scanned.keys & TRAITS)
    ):
        return replace(
            scanned, clues=[Clue(scanned.line.number, LOOSE, "", lead), *scanned.clues], lead=""
        )
    return _as_prose(scanned)


def _as_prose(scanned: ScannedLine) -> ScannedLine:
    return ScannedLine(scanned.line, [*unlabeled(scanned.line).clues, *scanned.secrets])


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
    found, reader = FileClues(), SectionReader()
    splitter = _SheetSplitter(found)
    for block in _blocks(lines):
        in_list = reader.section is not None and reader.section.key in LISTS
        secret = reader.secret and reader.secret.rank < INLINE
        if block[0].cells and not secret and rosters.is_roster(block, in_list=in_list):
            splitter.close(plain_titles=True)
            reader.section = reader.secret = None
            rosters.read_table(block, found)
            continue
        for line in tables.sheet_lines(block) if block[0].cells else with_values_joined(block):
            splitter.take(reader.read(line))
    splitter.flush()
    return found

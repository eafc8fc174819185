"""Sheets in loose text: each line is mended, then read, then dealt to the character it is about."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gmtool.core.text.names import same_name
from gmtool.formats.escapes import hidden, literal
from gmtool.formats.read import tables
from gmtool.formats.read.clues import LOOSE, TITLE, Clue, FileClues, Remark
from gmtool.formats.read.labels import CLASSES, FIELDS, LISTS, TRAITS, key_for
from gmtool.formats.read.limits import SheetSize, check_count, check_text
from gmtool.formats.read.text.markup import BOLD, Line, plain_lines, stacked, with_next
from gmtool.formats.read.text.reflow import reflowed
from gmtool.formats.read.text.scanning import CALLING, scan
from gmtool.formats.read.text.secret_lines import INLINE, LineReader
from gmtool.formats.read.text.sections import ScannedLine, unlabeled
from gmtool.formats.read.values import NO_NAME, RANKED, oddness, unnumbered

_OPENERS = TRAITS | CALLING | {"game", "player", "attributes", "scale"}
"""What a sheet is likely to begin with, once its name is given."""


@dataclass
class _Sheet:
    title: Line | None = None
    """The line that named her, if no `Name:` did."""
    one_line: bool = False
    name_is_late: bool = False
    clues: list[Clue] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)


class SheetSplitter:
    """Deals the lines out to characters."""

    def __init__(self, file_clues: FileClues) -> None:
        self.file_clues = file_clues
        self.sheet: _Sheet | None = None
        self.waiting: list[ScannedLine] = []
        """The lines since the last label. One of them may turn out to be the next one's name."""
        self._size = SheetSize(has_notes=False)

    def take(self, scanned: ScannedLine) -> None:
        captions = scanned.keys == {"role"} and not scanned.line.apart and self._titles(scanned)
        if scanned.lead and captions and self.waiting[captions[0]].line.heading:
            # `Spymaster, NPC` under her heading gives her role, and no name.
            scanned = replace(
                scanned, lead="", clues=[*unlabeled(scanned.line).clues, *scanned.clues]
            )
        elif scanned.lead and not self._lead_is_a_name(scanned):
            scanned = _as_prose(scanned)
        if not scanned.keys:
            self.waiting.append(scanned)
        else:
            sheet = self._sheet_for(scanned)
            self.flush()
            sheet.name_is_late |= "name" in scanned.keys and bool(sheet.keys)
            sheet.clues += scanned.clues
            sheet.keys |= scanned.keys
        self._size.add(scanned.clues)

    def _sheet_for(self, scanned: ScannedLine) -> _Sheet:
        sheet = self.sheet
        if scanned.lead:
            title = Clue(scanned.line.number, TITLE, scanned.lead, scanned.lead)
            return self._begin_untitled(_Sheet(scanned.line, one_line=True, clues=[title]))
        if "name" in scanned.keys:
            if sheet and sheet.title and not sheet.keys & (TRAITS | LISTS):
                if any(clue.key == "name" and clue.value for clue in scanned.clues):
                    self._untitle(sheet)
            elif sheet is None or sheet.title or "name" in sheet.keys:
                return self._begin_untitled(_Sheet())
            return sheet
        repeats_a_field = sheet and sheet.name_is_late and scanned.keys & sheet.keys & FIELDS
        if repeats_a_field and scanned.line.apart:
            return self._begin_untitled(_Sheet())
        if titles := self._titles(scanned):
            return self._begin_titled(*titles)
        return sheet or self._begin_untitled(_Sheet())

    def _untitle(self, sheet: _Sheet) -> None:
        """Reports the line that was taken for the name as skipped: it was only a title."""
        self.file_clues.skipped.append(Remark(sheet.clues[0].line, literal(sheet.clues[0].value)))
        sheet.title, sheet.clues[:] = None, [clue for clue in sheet.clues if clue.key != TITLE]

    def _lead_is_a_name(self, scanned: ScannedLine) -> bool:
        sheet, line, traits = self.sheet, scanned.line, len(scanned.keys & TRAITS)
        if sheet is None or (sheet.one_line and sheet.title and line.depth <= sheet.title.depth):
            return bool(scanned.keys & _OPENERS)
        if scanned.keys & CALLING:
            return line.apart or bool(line.heading) or traits > 2
        return traits > (1 if line.apart else 3) and bool(sheet.keys & TRAITS)

    def _titles(self, scanned: ScannedLine) -> list[int]:
        """The waiting lines that may name a character whom `scanned` begins, likeliest first."""
        sheet, keys, under = self.sheet, scanned.keys, scanned.line.heading
        short = [at for at, waiting in enumerate(self.waiting) if waiting.could_name]
        levels = {at: self.waiting[at].line.heading for at in short if self.waiting[at].may_name}
        # A heading must outrank the section under it, unless there is nothing better.
        outranking = [at for at, level in levels.items() if 0 < level < (under or BOLD + 1)]
        best = [at for at in outranking if levels[at] < BOLD] or outranking
        if sheet is None:
            return self._by_likelihood([*reversed(best), *short])
        if sheet.title and (level := sheet.title.heading):
            peers = [at for at in levels if 0 < levels[at] <= level][-1:]
            return [at for at in peers if keys & _OPENERS or (at in best and level < BOLD)]
        again = keys & sheet.keys & (_OPENERS | LISTS if sheet.title else _OPENERS)
        if not (again or (sheet.title and keys & _OPENERS and sheet.keys & (TRAITS | LISTS))):
            return []
        choices = best or list(levels)
        if not choices and again and keys & _OPENERS:
            choices = short[-1:]
        return self._by_likelihood(choices[::-1])

    def _by_likelihood(self, choices: list[int]) -> list[int]:
        """The line that looks most like a name, and any rivals. The order given settles a tie."""
        lines = {at: self.waiting[at].line for at in choices}
        odd = {at: oddness(line.text) for at, line in lines.items()}
        headings = [at for at, line in lines.items() if line.heading and odd[at] < NO_NAME]
        numbered = [at for at, line in lines.items() if unnumbered(line.text) != line.text]
        if headings:
            return [min(headings, key=lambda at: odd[at] > 1)]
        if numbered and odd[max(numbered)] < NO_NAME:
            return [max(numbered)]
        apart = [at for at in lines if self.waiting[at].may_name]
        ranked = sorted(
            lines, key=lambda at: (odd[at] + (0 if at in apart else 2), at not in apart)
        )
        return ranked[:1] + [at for at in ranked[1:4] if at in apart and odd[at] < NO_NAME]

    def _begin_titled(self, at: int, *rivals: int) -> _Sheet:
        title, after = self.waiting[at], self.waiting[at + 1 :]
        lines = (self.waiting[index].line for index in (at, *rivals))
        clues = [Clue(line.number, TITLE, line.text.removesuffix(":"), line.text) for line in lines]
        del self.waiting[at:]
        self.close()
        return self._begin(_Sheet(title.line, clues=[*clues, *title.secrets]), after)

    def _begin_untitled(self, sheet: _Sheet) -> _Sheet:
        # Labeled lines that open her paragraph are hers: `Alignment: Lawful` above `Name:`.
        at = len(self.waiting)
        while at and key_for(self.waiting[at - 1].line.text.partition(": ")[0]) == "other":
            at -= 1
            if self.waiting[at].line.apart:
                break
        own = self.waiting[at:] if self.sheet is None or self.sheet.name_is_late else []
        del self.waiting[len(self.waiting) - len(own) :]
        self.close(plain_titles=True)
        return self._begin(sheet, own)

    def _begin(self, sheet: _Sheet, own: Sequence[ScannedLine]) -> _Sheet:
        self.sheet, self.waiting, self._size = sheet, list(map(_reread, own)), SheetSize()
        self.file_clues.sheets.append(sheet.clues)
        check_count(len(self.file_clues.sheets))
        return sheet

    def flush(self) -> None:
        """The waiting lines go to the present character, or are reported as nobody's."""
        if self.sheet:
            self.sheet.clues += [clue for scanned in self.waiting for clue in scanned.clues]
        else:
            lines = (scanned.line for scanned in self.waiting if scanned.line.text)
            self.file_clues.skipped += [Remark(line.number, literal(line.text)) for line in lines]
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
        self.sheet, self.waiting, self._size = None, titles, SheetSize(has_notes=False)
        self.flush()


def _reread(scanned: ScannedLine) -> ScannedLine:
    """Reads afresh a line that was taken for an item of the previous character's list."""
    if all(clue.key == "gm_notes" for clue in scanned.clues):
        return scanned
    fresh = scan(scanned.line.text, scanned.line.number)
    if fresh.clues and fresh.is_vague and not fresh.lead:
        return ScannedLine(scanned.line, [*fresh.clues, *scanned.secrets])
    return _as_prose(scanned)


def _as_prose(scanned: ScannedLine) -> ScannedLine:
    return ScannedLine(scanned.line, [*unlabeled(scanned.line).clues, *scanned.secrets])


def _with_names_marked(lines: Iterable[Line]) -> Iterator[Line]:
    """Over ladder words, a first line that says `Thief` is a name and not a class."""
    for line, following in with_next(lines):
        if (line.heading or line.apart) and same_name(line.text[:20], CLASSES):
            clues = (clue for below in following for clue in scan(below.text, 0).clues)
            if any(clue.key in TRAITS and RANKED.match(clue.value) for clue in clues):
                line = replace(line, text=hidden(line.text))
        yield line


def read_lines(lines: Iterable[Line], width: int) -> FileClues:
    """Each character's clues, and the lines that belong to no one. `width` is the longest's."""
    file_clues, reader = FileClues(), LineReader()
    splitter = SheetSplitter(file_clues)
    for is_table, block in tables.blocks(_with_names_marked(stacked(lines))):
        if is_table:
            rows = tables.all_rows(block)
            in_list = reader.public.section is not None and reader.public.section.key in LISTS
            secret = reader.secret and reader.secret.rank < INLINE
            if not secret and tables.is_roster(rows, in_list=in_list):
                splitter.close(plain_titles=True)
                reader.public.section = reader.secret = None
                tables.read_table(rows, file_clues)
                continue
        mended = tables.sheet_lines(rows) if is_table else reflowed(block, width, reader.section_at)
        for line in mended:
            splitter.take(reader.read(line))
    splitter.flush()
    return file_clues


def read_text(text: str) -> FileClues:
    return read_lines(plain_lines(text), check_text(text))

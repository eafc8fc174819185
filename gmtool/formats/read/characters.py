"""From a file's text to its characters: the format, then each one's game, then her sheet."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.formats.games.reading import sheet_reader
from gmtool.formats.read.clues import Assumptions, Clue, Reading, Remark
from gmtool.formats.read.counters import listed_counters
from gmtool.formats.read.drafts import SheetDraft
from gmtool.formats.read.effects import read_effect
from gmtool.formats.read.game_choice import chosen_game
from gmtool.formats.read.tables.spreadsheets import read_spreadsheet
from gmtool.formats.read.text.loose_text import read_lines
from gmtool.formats.read.text.markup import plain_lines

MAX_CHARACTERS = 20_000


@frozen
class FileReading:
    format: str
    readings: tuple[Reading, ...]
    skipped: tuple[Remark, ...] = ()
    guess: str = ""
    """What the GM should know, if the encoding was guessed."""


def _reading(clues: Sequence[Clue], assume: Assumptions, *, alone: bool) -> Reading:
    draft = SheetDraft(clues, assume, alone=alone)
    character = sheet_reader(chosen_game(draft)).character(draft, assume.role)
    effects = draft.each("effects", lambda text: read_effect(character, text))
    character = replace(character, counters=listed_counters(draft, character.counters))
    notes, gm_notes, unplaced = draft.finish()
    character = replace(character, effects=effects, notes=notes, gm_notes=gm_notes)
    return Reading(character, draft.line, draft.converted, unplaced, tuple(draft.warnings))


def read_characters(text: str, label: str, assume: Assumptions) -> FileReading:
    """Every character in some decoded text. A fault is named by `label` and line."""
    try:
        found, form = read_spreadsheet(text) or (read_lines(plain_lines(text)), "text")
        check_count(len(found.sheets))
        sheets = [clues for clues in found.sheets if clues]
        readings = tuple(_reading(clues, assume, alone=len(sheets) == 1) for clues in sheets)
    except GmError as error:
        if error.code == "cancelled":
            raise
        raise GmError(error.code, f"{label}, {error.message}", error.hint) from None
    if not readings:
        raise GmError(
            "bad_file",
            f"{label} holds no character that gmtool can find.",
            "A sheet needs labels, such as Name: Odo and Str 13 or Aim: Great. "
            "A roster needs a header row with Name, and rows under it.",
        )
    return FileReading(form, readings, tuple(sorted(found.skipped, key=lambda r: r.line)))


def check_count(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise GmError(
            "limit", f"this has over {MAX_CHARACTERS:,} characters in it.", "Split it up."
        )

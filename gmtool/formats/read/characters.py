"""From a file's text to its characters: the format, then each one's game, then her sheet."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.registry import GAMES, USUAL_GAME
from gmtool.core.text.names import same_name
from gmtool.core.text.phrases import listed
from gmtool.formats.games.reading import sheet_reader
from gmtool.formats.read.clues import Clue, Reading, Remark, at_line
from gmtool.formats.read.counters import listed_counters
from gmtool.formats.read.drafts import SheetDraft
from gmtool.formats.read.effects import read_effect
from gmtool.formats.read.tables.spreadsheets import read_spreadsheet
from gmtool.formats.read.text.loose_text import read_lines
from gmtool.formats.read.text.markup import plain_lines

MAX_CHARACTERS = 20_000


@frozen
class Assumptions:
    """What to take a sheet for when it doesn't say."""

    game: str | None = None
    """The GM's word. A sheet that is plainly of another game is refused."""
    campaign_game: str = USUAL_GAME
    role: str = "pc"
    encoding: str = ""
    """Of a file that isn't Unicode. With none, it is guessed."""


@frozen
class FileReading:
    format: str
    readings: tuple[Reading, ...]
    skipped: tuple[Remark, ...] = ()
    guess: str = ""
    """What the GM should know, if the encoding was guessed."""


def wrong_game(where: str, game: str, assume: Assumptions) -> GmError:
    message = f"{where} is a {GAMES[game].name} sheet."
    return GmError("wrong_game", message, f"Leave out --game {assume.game}.")


def _stated_game(text: str) -> str:
    named = [key for key, game in GAMES.items() if same_name(text, (key, game.name))]
    named = named or [key for key in GAMES if same_name(text, sheet_reader(key).other_names)]
    if not named:
        raise GmError("bad_value", "It isn't one of gmtool's games.")
    return named[0]


def _game(draft: SheetDraft, assume: Assumptions) -> str:
    stated = draft.optional("game", _stated_game, "")
    if stated and assume.game in (None, stated):
        return stated
    signs = {game: list(filter(sheet_reader(game).is_sign, draft.clues)) for game in GAMES}
    *_, fewer, more = sorted(signs, key=lambda game: len(signs[game]))
    plain = stated or (more if signs[more] and not signs[fewer] else "")
    if plain and assume.game not in (None, plain):
        raise wrong_game(f"line {draft.line}: this", plain, assume)
    if assume.game or plain:
        return assume.game or plain
    if not signs[more]:
        keys = {clue.key for clue in draft.clues}
        if likely := [game for game in GAMES if sheet_reader(game).is_likely(keys)]:
            return likely[0]
        name = GAMES[assume.campaign_game].name
        draft.warn(draft.line, f"Nothing shows the game, so it is the campaign's: {name}.")
        return assume.campaign_game
    if len(signs[more]) < 2 * len(signs[fewer]):
        one, other = signs[fewer][0], signs[more][0]
        raise at_line(
            one.line,
            f"'{one.source[:40]}' is {GAMES[fewer].name}, but '{other.source[:40]}' "
            f"on line {other.line} is {GAMES[more].name}.",
            f"Say which game it is with {listed((f'--game {game}' for game in GAMES), 'or')}.",
        )
    return more


def _reading(clues: Sequence[Clue], assume: Assumptions) -> Reading:
    draft = SheetDraft(clues)
    character = sheet_reader(_game(draft, assume)).character(draft, assume.role)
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
        sheets = (clues for clues in found.sheets if clues)
        readings = tuple(_reading(clues, assume) for clues in sheets)
    except GmError as error:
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

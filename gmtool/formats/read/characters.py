"""From a file's text to its characters: the format, then each one's game, then her sheet."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES
from gmtool.core.text.decoding import not_text
from gmtool.core.text.names import same_name
from gmtool.core.text.phrases import quoted
from gmtool.core.value_class import value_class
from gmtool.formats.games.sheet import sheet_reader
from gmtool.formats.read.clues import LOOSE, Assumptions, Clue, Doubt, Reading, Remark
from gmtool.formats.read.drafts import SheetDraft, listed_counters, read_effect
from gmtool.formats.read.limits import MAX_BYTES, check_count
from gmtool.formats.read.spreadsheets import read_spreadsheet
from gmtool.formats.read.text.loose_text import read_text

_DOCUMENTS = {
    b"PK\x03\x04": "a zip file, such as a workbook or a word processor's document",
    b"\xd0\xcf\x11\xe0": "an older workbook or word processor's document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
_COLOR_CODE = re.compile("\x1b\\[[0-9;]{0,40}m")
_LINE_END = re.compile("\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\u202a-\u202e\u2066-\u2069]")
_LIGATURE = re.compile("[\\ufb01-\\ufb04] (?=[a-z])|[\\ufb00-\\ufb06]")
"""A PDF may leave a space after one, in the middle of its word."""
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


def check_plain(data: bytes, label: str) -> None:
    """Refuses a file that is too large, or that is a PDF, a workbook or the like."""
    if len(data) > MAX_BYTES:
        raise GmError(
            "limit", f"{label} is over the limit of {MAX_BYTES // 1_000_000} MB.", "Split it up."
        )
    hint = "Save it as plain text or CSV, or paste its text into: gmtool import -"
    for opening, kind in _DOCUMENTS.items():
        if data.startswith(opening):
            raise GmError("bad_file", f"{label} isn't plain text: it is {kind}.", hint)


def clean_text(text: str, label: str) -> str:
    """Text with one kind of line end, and without color codes or invisible characters."""
    text = _LINE_END.sub("\n", _COLOR_CODE.sub("", text)).rstrip("\x1a")
    if CONTROL.search(text):
        raise not_text(label)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0][0]), text)
    text = text.replace("\xad\n", "-\n")
    return unicodedata.normalize("NFC", _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text)))


_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*"?)|//.*|/\*(?s:.*?)(?:\*/|\Z)|#.*')
_FENCE = re.compile(r"^ *(?:```|~~~)(?:json\w?)?|``` *$", re.M | re.I)
_OPENING = re.compile(r'^[ \t]*(?:\{\s*["}]|\[\s*(?:\{|\]\s*\Z))', re.M)
_FOREIGN = {
    "Foundry VTT": (
        *("_id system", "_id data", "system items", "type system", "type data items"),
        *("prototypeToken", "_stats", "type flags"),
    ),
    "Roll20": ("attribs", "schema_version character", "oldId"),
    "D&D Beyond": ("readonlyUrl", "baseHitPoints", "success data"),
}
"""The keys that give each program away."""
_NAMED = re.compile(r'[{,]\s*"name"\s*:', re.I)


def _uncommented(text: str) -> str:
    return _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)


def check_ours(sheet: Mapping[str, object], where: str) -> None:
    """Another program's JSON is refused as that, and not for its first odd key."""
    for program, shapes in _FOREIGN.items():
        if any(sheet.keys() >= set(shape.split()) for shape in shapes):
            raise GmError(
                "bad_file",
                f"{where} is a {program} export, and gmtool reads only its own JSON.",
                "Copy the sheet's text and paste it into gmtool import -, or use gmtool create.",
            )


def _has_a_sheet(text: str) -> bool:
    try:
        return bool(read_text(text).sheets)
    except GmError:
        return True  # It is refused again when it is read as text, and then the file is named.


def find_json(text: str, *, expected: bool) -> tuple[list[str], list[Remark]]:
    """Each JSON document, on the lines that it had, and the words around them."""
    text = re.sub("\r\n?", "\n", text)
    documents: list[str] = []
    around: list[str] = []
    line = 0
    for part in _FENCE.split(text):
        bare = _uncommented(part) if "{" in part or "[" in part else ""
        opening = _OPENING.search(bare)
        if opening and (_NAMED.search(bare) or not bare[: opening.start()].strip()):
            before = bare.count("\n", 0, opening.start())
            documents.append("\n" * (line + before) + bare[opening.start() :])
            around.append(
                "\n".join(part.split("\n")[:before])
                + "\n" * (part.count("\n") - max(before - 1, 0))
            )
        else:
            around.append(part)
        line += part.count("\n")
    if not documents:
        looks_like_json = expected and text.lstrip()[0] in "{["
        return ([text] if looks_like_json else []), []
    words = "".join(around)
    if _has_a_sheet(words):
        return [], []  # The JSON is only part of its notes.
    lines = enumerate(words.split("\n"), 1)
    return documents, [
        Remark(number, text_line.strip()) for number, text_line in lines if text_line.strip()
    ]


def wrong_game(where: str, game: str, assume: Assumptions) -> GmError:
    message = f"{where} is a {GAMES[game].name} sheet."
    return GmError("wrong_game", message, f"Leave out --game {assume.game}.")


def _stated_game(draft: SheetDraft, text: str) -> str:
    for key, game in GAMES.items():
        mark = sheet_reader(key).mark
        if mark and same_name(text, [mark]):
            draft.exported = True
            return key
        if same_name(text, (key, game.name, *game.aliases)):
            return key
    raise GmError("bad_value", "It isn't one of gmtool's games.")


def _signs(draft: SheetDraft) -> list[tuple[str, list[Clue]]]:
    """The games that anything points to, the likeliest first."""
    signs = {game: sheet_reader(game).signs(draft.clues) for game in GAMES}
    for game in GAMES:
        # What a game shares with its parent points to the game, once something of its own does.
        if signs.get(game) and (parent := sheet_reader(game).converts):
            signs[game] += signs.pop(parent)
    games = sorted(
        signs, key=lambda game: _game_to_read_as(game, draft) != draft.assume.campaign_game
    )
    games.sort(key=lambda game: -len(signs[game]))
    return [(game, signs[game]) for game in games if signs[game]]


def _game_to_read_as(written_for: str, draft: SheetDraft) -> str:
    """The GM's game if the sheet can be read as that, and otherwise the usual one."""
    converting = [game for game in GAMES if sheet_reader(game).converts == written_for]
    games = [written_for] if draft.exported else [*converting, written_for]
    wanted = draft.assume.game or draft.assume.campaign_game
    return wanted if wanted in games else games[0]


def _choose_game(draft: SheetDraft) -> str:
    """The game that the sheet states, else that its clues point to, else the GM's or a guess."""
    assume = draft.assume
    stated = draft.read_optional("game", lambda text: _stated_game(draft, text), "")
    signs = [] if stated else _signs(draft)
    if stated or len(signs) == 1:
        game = _game_to_read_as(stated or signs[0][0], draft)
        if assume.game not in (None, game):
            raise wrong_game(f"line {draft.line}: this", game, assume)
        draft.converted = stated not in ("", game)
        return game
    if assume.game:
        return assume.game
    if signs:
        game, rival = (_game_to_read_as(written_for, draft) for written_for, _ in signs[:2])
        sign, rival_sign = (clues[0] for _, clues in signs[:2])
        text = (
            f"'{sign.source[:40]}' is {GAMES[game].name}, but '{rival_sign.source[:40]}' on line "
            f"{rival_sign.line} is {GAMES[rival].name}, so {GAMES[game].name} is a guess."
        )
        return draft.settle(Doubt("game", sign.line, text, (game, rival)))
    keys = {clue.key for clue in draft.clues}
    if likely := [game for game in GAMES if sheet_reader(game).is_likely(keys)]:
        return _game_to_read_as(likely[0], draft)
    game = assume.campaign_game
    text = f"Nothing shows the game, so the campaign's is a guess: {GAMES[game].name}."
    return draft.settle(Doubt("game", draft.line, text, (game, *sorted(set(GAMES) - {game}))))


@value_class
class FileReading:
    format: str
    readings: tuple[Reading, ...]
    skipped: tuple[Remark, ...] = ()
    guess: str = ""
    """What the GM should know, if the encoding was guessed."""


_OF_NPCS = re.compile(r"\b(?:npcs?|non-player|villains|enemies|monsters)\b", re.I)


def _read_sheet(
    clues: Sequence[Clue], assume: Assumptions, npcs: Remark | None, *, alone: bool
) -> Reading:
    """`npcs` is the file's first title that speaks of NPCs."""
    draft = SheetDraft(clues, assume, alone=alone)
    stated = {clue.key for clue in draft.clues}
    unstated = frozenset(() if draft.verbatim else {"role", "active"} - stated)
    character = sheet_reader(_choose_game(draft)).character(draft, assume.role)
    effects = draft.read_all("effects", lambda text: read_effect(character, text))
    character = replace(character, counters=listed_counters(draft, character.counters))
    notes, gm_notes, unplaced = draft.finish()
    character = replace(character, effects=effects, notes=notes, gm_notes=gm_notes)
    if npcs and npcs.line < draft.line and character.pc and "role" in unstated:
        text = f"This comes after {quoted(npcs.text)}, but with no Role it is a PC, and public."
        draft.warn(draft.line, f"{text} --npc settles it.")
    warnings = tuple(draft.warnings)
    return Reading(
        character, draft.line, draft.converted, unplaced, warnings, draft.name_guessed, unstated
    )


def read_characters(text: str, label: str, assume: Assumptions) -> FileReading:
    """Every character in some decoded text. A fault is named by `label` and line."""
    try:
        file_clues, form = read_spreadsheet(text) or (read_text(text), "text")
        check_count(len(file_clues.sheets))
        sheets = [clues for clues in file_clues.sheets if clues]
        if all(clue.key in (LOOSE, "gm_notes") for clues in sheets for clue in clues):
            sheets = []  # Prose with a secret in it lacks more than a name.
        npcs = next((title for title in file_clues.skipped if _OF_NPCS.search(title.text)), None)
        alone = len(sheets) == 1
        readings = tuple(_read_sheet(clues, assume, npcs, alone=alone) for clues in sheets)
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
    return FileReading(
        form, readings, tuple(sorted(file_clues.skipped, key=lambda remark: remark.line))
    )

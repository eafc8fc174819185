"""What `import` reads: the files that a word names, and the characters in each."""

import glob
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from gmtool.core.errors import GmError
from gmtool.core.games.rules import Note
from gmtool.core.text.decoding import decode
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import listed
from gmtool.formats.read import characters
from gmtool.formats.read.characters import FileReading
from gmtool.formats.read.cleaning import MAX_BYTES, check_plain, clean_text
from gmtool.formats.read.clues import Assumptions, Reading
from gmtool.formats.read.code_pages import guess_code_page
from gmtool.formats.read.game_choice import wrong_game
from gmtool.formats.read.json_text import check_ours, find_json
from gmtool.store.disk.files import check_format, disk_error, parse_json
from gmtool.store.disk.location import is_campaign, user_path
from gmtool.store.documents.sheet_names import SHEET_FOLDER
from gmtool.store.documents.sheets import character_from, normalized

_ENDINGS = (".txt", ".text", ".md", ".markdown", ".wiki", ".csv", ".tsv", ".json")


def _in_folder(word: str, note: Note) -> list[str]:
    folder = Path(word, SHEET_FOLDER) if is_campaign(user_path(word)) else Path(word)
    try:
        # Systems and editors leave files of their own under such names.
        paths = [p for p in user_path(str(folder)).iterdir() if not p.name.startswith((".", "~"))]
    except OSError as error:
        raise disk_error(error, f"read {folder}") from None
    sheets = sorted(p.name for p in paths if p.suffix.lower() in _ENDINGS and p.is_file())
    if not sheets:
        hint = f"A sheet's file ends in {listed(_ENDINGS, 'or')}. Name any other by itself."
        raise GmError("bad_file", f"The folder {folder} has no sheets in it.", hint)
    if others := sorted({path.name for path in paths} - set(sheets)):
        note(f"Passed over in {folder}: {listed(others, most=6)}. Name one to import it.")
    return [str(folder / name) for name in sheets]


def files_named(word: str, note: Note) -> list[str]:
    """A file, a folder or a pattern. Windows and the table prompt have no shell to expand one."""
    if not re.search(r"[*?\[]", word):
        return _in_folder(word, note) if user_path(word).is_dir() else [word]
    pattern = str(user_path(word)) if word.startswith("~") else word
    # A real name beats a pattern, and brackets are far more often part of a name.
    for tried in (glob.escape(pattern), pattern.replace("[", "[[]"), pattern):
        found = sorted(glob.glob(tried, recursive=True))  # noqa: PTH207
        if files := [name for name in found if not Path(name).is_dir()]:
            return files
        if found:
            return [file for folder in found for file in _in_folder(folder, note)]
    raise GmError("bad_file", f"There is no file like {word}.", "Check the path.")


def bytes_of(file: str) -> bytes:
    try:
        # Not read_file: a pipe such as <(command) is as good as a file here.
        with user_path(file).open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise GmError("bad_file", f"There is no file {file}.", "Check the path.") from None
    except OSError as error:
        raise disk_error(error, f"read {file}") from None


def _json_sheets(document: Any, label: str) -> Iterator[tuple[Any, str]]:
    if isinstance(document, dict) and "characters" in document and "name" not in document:
        fields = check_format(document, label, "roster")
        if others := [key for key in fields if key != "characters"]:
            raise GmError("bad_file", f"{label}: there is no key {others[0][:40]!r}.", "Remove it.")
        document = fields["characters"]
    if not isinstance(document, list):
        yield document, label
        return
    if not document:
        raise GmError("bad_file", f"{label} holds no character.", "Its list is empty.")
    characters.check_count(len(document))
    yield from ((sheet, f"{label}, character {at}") for at, sheet in enumerate(document, 1))


def _json_reading(sheet: Any, where: str, assume: Assumptions) -> Reading:
    if isinstance(sheet, dict):
        check_ours(sheet, where)
        if "condition" in sheet and sheet.keys() <= {
            "format",
            "name",
            "game",
            "condition",
            "powers",
        }:
            message = f"{where} is an NPC as exported for the players, so it has no sheet in it."
            raise GmError("bad_file", message, "Export again without --players, or with PCs only.")
        given, usual = (
            set(map(fold, sheet)),
            {"game": assume.game, "role": assume.role, "name": assume.name},
        )
        sheet = {key: value for key, value in usual.items() if value and key not in given} | sheet
    character = character_from(sheet, where)
    if assume.game not in (None, character.game):
        raise wrong_game(where, character.game, assume)
    return Reading(character)


def read_source(data: bytes, label: str, assume: Assumptions) -> FileReading:
    """The valid characters in any bytes at all, or else a GmError."""
    check_plain(data, label)
    code_page, guess = (assume.encoding, "") if assume.encoding else guess_code_page(data, label)
    exact = decode(data, label, code_page)
    text = clean_text(exact, label)
    if not text.strip():
        raise GmError("bad_file", f"{label} is empty.", "There is nothing to import.")
    if re.match(r"\s*<(!doctype html|html)\b", text, re.I):
        raise GmError(
            "bad_file", f"{label} is a web page.", "Paste its text, or export as text or JSON."
        )
    documents, around = find_json(exact, expected=label.lower().endswith(".json"))
    if documents:
        values = (parse_json(document.encode(), label) for document in documents)
        sheets = (found for value in values for found in _json_sheets(value, label))
        readings = tuple(_json_reading(sheet, where, assume) for sheet, where in sheets)
        return FileReading("JSON", readings, tuple(around), guess)
    read = characters.read_characters(text, label, assume)
    return replace(read, readings=tuple(_valid(one, label) for one in read.readings), guess=guess)


def _valid(reading: Reading, label: str) -> Reading:
    try:
        return replace(reading, character=normalized(reading.character))
    except GmError as error:
        where = f"{label}, line {reading.line}"
        raise GmError(error.code, f"{where}: {error.message}", error.hint) from None

"""`import`: reading the files that are named, and saving all their characters or none."""

import glob
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gmtool.app.campaign.lasting import follow_gifts
from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.campaign.prepared import check_no_encounter
from gmtool.app.sheets.roster import keeping_secrets, name_cautions, update_copies
from gmtool.core.counters import counter_named
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import Note, new_cautions, rules_of
from gmtool.core.text.decoding import CERTAIN, decode, encoding_of, not_text
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class
from gmtool.formats.games.sheet import sheet_reader
from gmtool.formats.read import characters
from gmtool.formats.read.characters import (
    FileReading,
    check_ours,
    check_plain,
    clean_text,
    find_json,
    wrong_game,
)
from gmtool.formats.read.clues import Assumptions, Reading, Remark
from gmtool.formats.read.limits import MAX_BYTES, check_count
from gmtool.store.files import check_format, disk_error, parse_json
from gmtool.store.history.entries import Entry
from gmtool.store.settings import is_campaign, user_path
from gmtool.store.sheets import SHEET_FOLDER, character_from, normalized

_ENDINGS = (".txt", ".text", ".md", ".markdown", ".wiki", ".csv", ".tsv", ".json")
_PUBLIC_NPC_KEYS = {"format", "name", "game", "condition", "powers"}
_NAME_THE_ENCODING = "import it with --encoding NAME, such as mac-roman, cp1250 or cp1251"


@value_class
class Arrival:
    file: str
    reading: Reading
    replaces: str = ""
    """The name of the character whose sheet this one takes."""


@value_class
class Imported:
    files: dict[str, FileReading]
    arrivals: tuple[Arrival, ...]
    saved: bool


def _in_folder(word: str, note: Note) -> list[str]:
    folder = Path(word, SHEET_FOLDER) if is_campaign(user_path(word)) else Path(word)
    try:
        # Systems and editors leave files of their own under such names.
        paths = [
            path
            for path in user_path(str(folder)).iterdir()
            if not path.name.startswith((".", "~"))
        ]
    except OSError as error:
        raise disk_error(error, f"read {folder}") from None
    sheets = sorted(
        path.name for path in paths if path.suffix.lower() in _ENDINGS and path.is_file()
    )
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
        matches = sorted(glob.glob(tried, recursive=True))  # noqa: PTH207
        if files := [name for name in matches if not Path(name).is_dir()]:
            return files
        if matches:
            return [file for folder in matches for file in _in_folder(folder, note)]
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
    """Each sheet in a JSON value, with the words that say where it is."""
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
    check_count(len(document))
    yield from ((sheet, f"{label}, character {at}") for at, sheet in enumerate(document, 1))


def _json_reading(sheet: Any, where: str, assume: Assumptions) -> Reading:
    unstated = frozenset[str]()
    if isinstance(sheet, dict):
        check_ours(sheet, where)
        if "condition" in sheet and sheet.keys() <= _PUBLIC_NPC_KEYS:
            message = f"{where} is an NPC as exported for the players, so it has no sheet in it."
            raise GmError("bad_file", message, "Export again without --players, or with PCs only.")
        written = set(map(fold, sheet))
        if "role" not in written:  # Every export has one.
            unstated = frozenset({"role", "active"} - written)
        assumed = {"game": assume.game, "role": assume.role, "name": assume.name}
        sheet = {
            key: value for key, value in assumed.items() if value and key not in written
        } | sheet
    character = character_from(sheet, where)
    if assume.game not in (None, character.game):
        raise wrong_game(where, character.game, assume)
    return Reading(character, unstated=unstated)


def read_source(data: bytes, label: str, assume: Assumptions) -> FileReading:
    """The valid characters in any bytes at all, or else a GmError."""
    check_plain(data, label)
    encoding = encoding_of(data)
    if encoding in CERTAIN:
        return _read_text(decode(data, label, encoding), label, assume)
    if assume.encoding:
        return _read_text(decode(data, label, assume.encoding), label, assume)
    if encoding is None:
        error = not_text(label)
        raise GmError(error.code, error.message, f"{error.hint} Or {_NAME_THE_ENCODING}.")
    guess = (
        f"{label} isn't UTF-8, so its encoding is a guess: {encoding.replace('_', '-')}. "
        f"If that is wrong, {_NAME_THE_ENCODING}."
    )
    try:
        return replace(_read_text(decode(data, label, encoding), label, assume), guess=guess)
    except GmError as error:
        raise GmError(error.code, error.message, f"{error.hint} {guess}") from None


def _read_text(exact: str, label: str, assume: Assumptions) -> FileReading:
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
        sheets = (sheet for value in values for sheet in _json_sheets(value, label))
        readings = tuple(_json_reading(sheet, where, assume) for sheet, where in sheets)
        return FileReading("JSON", readings, tuple(around))
    read = characters.read_characters(text, label, assume)
    return replace(read, readings=tuple(_valid(reading, label) for reading in read.readings))


def _valid(reading: Reading, label: str) -> Reading:
    try:
        return replace(reading, character=normalized(reading.character))
    except GmError as error:
        where = f"{label}, line {reading.line}"
        raise GmError(error.code, f"{where}: {error.message}", error.hint) from None


def _where(arrival: Arrival) -> str:
    return arrival.file + (f", line {arrival.reading.line}" if arrival.reading.line else "")


def _check_distinct(arrivals: Sequence[Arrival]) -> None:
    firsts: dict[str, Arrival] = {}
    for arrival in arrivals:
        name = arrival.reading.character.name
        if (first := firsts.setdefault(fold(name), arrival)) is not arrival:
            message = f"{_where(arrival)}: {name} is also in {_where(first)}."
            raise GmError("duplicate_name", message, "Rename one of them, or leave one out.")


def _holders(campaign: Campaign) -> dict[str, str]:
    """Each name that is taken, with its holder's key. Built once, so that time stays linear."""
    keys = campaign.files.keys
    holders = {fold(key): key for key in keys} | {fold(campaign.name(key)): key for key in keys}
    seats = campaign.fight.seats if campaign.fight else ()
    return holders | {fold(seat.name): seat.key for seat in seats if seat.copy}


def _has_secrets(character: Character) -> bool:
    powers = character.powers if isinstance(character, Combatant) else ()
    return bool(character.gm_notes) or any(power.gm_text or power.gm_downside for power in powers)


def _losses(before: Character, after: Character) -> Iterator[str]:
    if _has_secrets(before) and not _has_secrets(after):
        yield "The old sheet had GM-only text, and this one has none."
    if isinstance(before, Combatant) and isinstance(after, Combatant):
        if any(before.wounds) and not any(after.wounds):
            yield "The old sheet had wounds, and this one has none."
        rules = rules_of(before.game)
        if rules.points(before) and not rules_of(after.game).points(after):
            yield f"The old sheet had {rules.currency}s, and this one has none."
    if before.role != after.role:
        yield f"The old sheet said {before.role.upper()}, and this one says {after.role.upper()}."


def _with_what_the_table_set(before: Character, reading: Reading) -> Character:
    """A player's new sheet rarely has every counter, and its silence must publish nothing."""
    new, secret = reading.character, {fold(old.name) for old in before.counters if old.secret}
    given = (
        replace(counter, secret=True)
        if fold(counter.name) in secret and not counter.public
        else counter
        for counter in new.counters
    )
    kept = (old for old in before.counters if not counter_named(new.counters, old.name))
    return replace(
        new,
        counters=(*given, *kept),
        role=before.role if new.pc and "role" in reading.unstated else new.role,
        active=before.active if "active" in reading.unstated else new.active,
    )


def _replace_sheet(campaign: Campaign, key: str, reading: Reading) -> list[str]:
    """Write over an old sheet, keeping the fight in step. Returns what the GM should know."""
    character = reading.character
    if key.startswith(COPY):
        message = f"The name {character.name} is taken, by a copy in the fight."
        raise GmError("duplicate_name", message, "Rename it, or use fight remove first.")
    try:
        before = campaign.get(key)
    except GmError:
        before = None  # Replacing is a way to mend a broken sheet.
    if before:
        character = _with_what_the_table_set(before, reading)
        character = keeping_secrets(before, character, campaign.note)
    seat = campaign.seat(key)
    old_name = before.name if before else character.name
    if isinstance(character, Combatant):
        update_copies(campaign, before or character, character)
    elif seat or (campaign.fight and old_name in campaign.fight.mobs()):
        message = (
            f"{old_name} is in the fight, where a {GAMES[character.game].name} character can't be."
        )
        raise GmError("wrong_game", message, "Use fight remove or fight end first.")
    campaign.files.put(key, character)
    if before:
        follow_gifts(campaign, key, before, character)
    if seat:
        # As with `wound`, the new sheet's marks count at once.
        same = isinstance(before, Combatant) and before.wounds == campaign.combatant(key).wounds
        stance = seat.stance if same else replace(seat.stance, began=None)
        campaign.set_seat(replace(seat, name=character.name, stance=stance))
    return list(_losses(before, character)) if before else []


def import_characters(
    campaign: Campaign, files: dict[str, FileReading], *, dry_run: bool, overwrite: bool
) -> Imported:
    arrivals = [Arrival(file, reading) for file, read in files.items() for reading in read.readings]
    _check_distinct(arrivals)
    settings, holders = campaign.settings, _holders(campaign)
    names = [arrival.reading.character.name for arrival in arrivals]
    if not overwrite and (clashes := [name for name in names if fold(name) in holders]):
        message = f"The campaign has {listed(clashes)} already."
        if not dry_run:
            hint = "Nothing was imported. Add --replace to write over them, or rename them."
            raise GmError("duplicate_name", message, hint)
        campaign.note(f"{message} The import itself will need --replace.")
    keys = []
    for at, arrival in enumerate(arrivals):
        character, holder = arrival.reading.character, holders.get(fold(names[at]))
        check_no_encounter(campaign, character.name)
        replaces = campaign.name(holder) if holder else ""
        losses = _replace_sheet(campaign, holder, arrival.reading) if holder else []
        keys.append(holder or campaign.files.add(character))
        character = campaign.get(keys[-1])
        unusual = (caution.text for caution in new_cautions(character, None, settings.budget))
        cautions = (*name_cautions(character.name), *unusual, *losses)
        warnings = (*arrival.reading.warnings, *(Remark(0, text) for text in cautions))
        reading = replace(arrival.reading, character=character, warnings=warnings)
        arrivals[at] = Arrival(arrival.file, reading, replaces)
    if converted := [
        arrival.reading.character for arrival in arrivals if arrival.reading.converted
    ]:
        parent = sheet_reader(converted[0].game).converts
        campaign.note(
            f"Converted from {GAMES[parent].name} to {GAMES[converted[0].game].name}: "
            f"{listed((character.name for character in converted), most=6)}. "
            f"With --game {parent}, a sheet keeps its own attributes and skills."
        )
    if not dry_run:
        entry = Entry("import", f"Imported {listed(names, most=6)}", tuple(keys))
        campaign.commit(entry, undoable=True)
    return Imported(files, tuple(arrivals), saved=not dry_run)

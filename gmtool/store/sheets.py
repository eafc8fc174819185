"""The folder of sheets: which file is whose, and a sheet's JSON to a character and back."""

import json
import os
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any

from gmtool.core.combat.effects import Effect
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES, game_of_sheet, parse_game
from gmtool.core.games.rules import C, rules_of
from gmtool.core.text.names import check_unrepeated, fold, name_words
from gmtool.store.files import (
    MAX_SHEET_BYTES,
    check_format,
    disk_error,
    dump_document,
    name_stood_for,
    parse_json,
    plain_text,
    read_file,
    too_large,
)
from gmtool.store.games.sheet import counters_document, filled, in_field, in_use, sheet_format
from gmtool.store.migrations import FORMAT
from gmtool.store.validation import validated

SHEET_FOLDER = "characters"
_SLUG = re.compile("[a-z0-9-]+")
_MAX_SLUG_BYTES = 200
_MOST_SURVEYED = 200
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{digit}" for port in ("com", "lpt") for digit in range(10)
}


def slug(name: str) -> str:
    """Letters, digits and hyphens only, so that no name can lead out of the folder."""
    stem = "-".join(name_words(name)) or f"sheet-{zlib.crc32(name.encode()):08x}"
    stem = stem.encode()[:_MAX_SLUG_BYTES].decode(errors="ignore")
    return f"{stem}_" if stem in _WINDOWS_DEVICES else stem


def sheet_path(key: str) -> str:
    return f"{SHEET_FOLDER}/{key}.json"


def loosely(name: str) -> str:
    """A file name less its case and its form of accents, which some disks and sync tools change."""
    return unicodedata.normalize("NFC", name).casefold()


def sheet_files(folder: Path) -> dict[str, str]:
    """Every sheet's key and file name, from the names alone."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each is slow)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise disk_error(error, f"read {SHEET_FOLDER}/") from None
    files: dict[str, str] = {}
    # Reversed, so that .json comes before .JSON.
    for name in sorted(set(map(name_stood_for, names)), reverse=True):
        if name[-5:].lower() == ".json" and name[0] != ".":
            # macOS splits letters from their accents, and some tools shout the whole name.
            stem = name[:-5] if name.endswith(".json") else name[:-5].lower()
            key = unicodedata.normalize("NFC", stem)
            files[name if key in files else key] = name
    return dict(sorted(files.items()))


def games_of_sheets(folder: Path, originals: Path | None = None) -> list[str]:
    """The sheets' games, commonest first. Of a great many sheets, an even spread is read.

    A sheet that is still just as it is in `originals` doesn't count.
    """
    names = list(sheet_files(folder).values())
    games: Counter[str] = Counter()
    for name in names[:: len(names) // (_MOST_SURVEYED + 1) + 1]:
        with suppress(GmError):
            data = read_file(folder / name, name, MAX_SHEET_BYTES)
            original = read_file(originals / name, name) if originals else None
            if data and original and data.splitlines() == original.splitlines():
                continue
            games[_take_game(check_format(parse_json(data or b"", name), name, "sheet"), name)] += 1
    return [game for game, _ in games.most_common()]


def _words(key: str) -> tuple[str, ...]:
    return tuple(key.split("-")) if _SLUG.fullmatch(key) else name_words(key)


def _shortenings(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """What a file may have been called before it was `zip copy`, `Copy of zip` or `zip2`."""
    for cut in range(1, len(words)):
        yield words[:cut]
        yield words[cut:]
    if words and words[-1][-1:].isdigit():
        yield (*words[:-1], words[-1].rstrip("0123456789"))


class SheetFolder:
    """The files in characters/, by key. A second file for one character is a copy, with no key.

    Only files with related names are opened to find that out, so that the cost stays flat.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = sheet_files(folder)
        self._names: dict[str, str] = {}
        self._new_files: dict[str, str] = {}
        originals = self._originals()
        self.copies = {self.path(copy): self.path(key) for copy, key in originals.items()}
        """The path of each copy, and that of the sheet in use."""
        self.keys = [key for key in self._files if key not in originals]
        self._copy_keys = set(originals)

    def _name(self, key: str) -> str:
        """The folded name on a sheet, without validating it. Empty if there is none to read."""
        if key not in self._names:
            try:
                data = read_file(self._folder / self._files[key], key, MAX_SHEET_BYTES)
                fields = json.loads(plain_text(data or b"") or "")
                name = next(value for field, value in fields.items() if fold(field) == "name")
                self._names[key] = fold(str(name))
            except (AttributeError, GmError, RecursionError, StopIteration, ValueError):
                self._names[key] = ""
        return self._names[key]

    def _originals(self) -> dict[str, str]:
        """For each copy's key, the key of its original."""
        by_words: dict[tuple[str, ...], str] = {}
        related: set[str] = set()
        for key in self._files:
            if (first := by_words.setdefault(_words(key), key)) != key:
                related |= {first, key}
        for words, key in by_words.items():
            for shorter in _shortenings(words):
                if shorter in by_words:
                    related |= {by_words[shorter], key}
        holders: dict[str, str] = {}
        originals = {}
        for key in sorted(related, key=self._precedence):
            if self._name(key) and holders.setdefault(self._name(key), key) != key:
                originals[key] = holders[self._name(key)]
        return originals

    def _precedence(self, key: str) -> tuple[bool, int, str]:
        """The file that gmtool itself would have named comes first, then the shortest."""
        return fold(key) != self._name(key), len(key), key.swapcase()

    @cached_property
    def _by_fold(self) -> dict[str, str]:
        return {fold(key): key for key in self._files if key not in self._copy_keys}

    def original_of(self, key: str, name: str) -> str | None:
        """The sheet that a loaded one is a copy of, though their file names are unrelated."""
        if fold(key) == fold(name):
            return None
        holder = self._by_fold.get(fold(name))
        return holder if holder and self._name(holder) == fold(name) else None

    def file_name(self, key: str) -> str:
        return self._new_files.get(key) or self._files.get(key) or f"{key}.json"

    def path(self, key: str) -> str:
        return f"{SHEET_FOLDER}/{self.file_name(key)}"

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {loosely(name): name for name in self._files.values()}

    def free_key(self, stem: str) -> str:
        keys = chain([stem], (f"{stem}-{number}" for number in count(2)))
        return next(key for key in keys if loosely(f"{key}.json") not in self._spellings)

    def path_to_write(self, key: str) -> str:
        """A new sheet never takes the file of a copy, nor one that differs only in case."""
        if key not in self._new_files and (key not in self._files or key in self._copy_keys):
            self._new_files[key] = name = f"{self.free_key(key)}.json"
            self._spellings[loosely(name)] = name
        return self.path(key)

    def located(self, path: str) -> str:
        """Today's spelling of a path that was recorded before a file's name was respelled."""
        folder, _, name = path.partition("/")
        if folder != SHEET_FOLDER or name in self._files.values():
            return path
        return f"{folder}/{self._spellings.get(loosely(name), name)}"


def copy_fault(copy: str, original: str) -> GmError:
    return GmError(
        "duplicate_name",
        f"{copy} is a second sheet for the character in {original}, which is the one in use.",
        "Delete one, or change the name in it. gmtool check --repair sets the copy aside.",
    )


def parse_sheet(data: bytes, label: str) -> Character:
    return character_from(parse_json(data, label), label)


def _take_game(fields: dict[str, Any], label: str) -> str:
    """A sheet's game, which is taken out of its `fields`."""
    games = [fields.pop(key) for key in list(fields) if fold(key) == "game"]
    in_field(label, "game", check_unrepeated, ["game"] * len(games))
    return in_field(label, "game", parse_game, str(games[0])) if games else game_of_sheet(fields)


def character_from(document: Any, label: str) -> Character:
    """Validate a sheet's JSON value. A fault is named by `label` and field."""
    fields = check_format(document, label, "sheet")
    stored = sheet_format(_take_game(fields, label))
    character: Character = stored.character(validated(stored.model, fields, label), label)
    effects = (_scoped(character, effect, label) for effect in character.effects)
    return replace(character, effects=tuple(effects)) if character.effects else character


def _scoped(character: Character, effect: Effect, label: str) -> Effect:
    """The effect, with what it is `on` checked against her traits and spelled as they are."""
    find = rules_of(character.game).find_scope
    return replace(effect, on=in_field(label, "effects", find, character, effect.on))


def sheet_document(character: Character) -> dict[str, Any]:
    """A character as the JSON value of her sheet."""
    return filled(
        {
            "format": FORMAT,
            "game": character.game,
            "name": character.name,
            "role": character.role,
            "player": character.player,
            "active": character.active,
            **sheet_format(character.game).fields(character),
            "effects": [in_use(effect, "modifier", "on") for effect in character.effects],
            "counters": counters_document(character.counters),
            "notes": character.notes,
            "gm_notes": character.gm_notes,
        }
    )


def normalized(character: C) -> C:
    """The character as she would load once saved. What couldn't be loaded is refused now."""
    loaded = character_from(sheet_document(character), f"{character.name}'s sheet")
    assert isinstance(loaded, type(character))
    return loaded


def dump_sheet(character: Character) -> bytes:
    data = dump_document(sheet_document(normalized(character)))
    if len(data) > MAX_SHEET_BYTES:
        raise too_large(f"{character.name}'s sheet", MAX_SHEET_BYTES)
    return data


def sheet_schema() -> dict[str, Any]:
    """The JSON Schema of a sheet as gmtool writes it. Reading forgives more, such as case."""
    definitions: dict[str, Any] = {}
    header = {"$schema": {"type": "string"}, "format": {"enum": list(range(1, FORMAT + 1))}}
    for game in GAMES:
        stored = sheet_format(game)
        schema = stored.model.model_json_schema()
        definitions |= schema.pop("$defs")
        schema["properties"] = header | {"game": {"const": game}} | schema["properties"]
        for field, keys in stored.fixed_keys.items():
            schema["properties"][field]["propertyNames"] = {"enum": list(keys)}
        if GAMES[game].free_traits:  # Or it would pass any other game's misspelled trait.
            schema["required"] = [*schema["required"], "game"]
        definitions[stored.model.__name__] = schema
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "gmtool character sheet",
        "anyOf": [{"$ref": f"#/$defs/{sheet_format(game).model.__name__}"} for game in GAMES],
        "$defs": definitions,
    }

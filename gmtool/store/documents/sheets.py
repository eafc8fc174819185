"""A sheet's JSON to a character, and back."""

from dataclasses import replace
from typing import Any

from gmtool.core.combat.effects import Effect
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES, game_of_sheet, parse_game
from gmtool.core.games.rules import C, rules_of
from gmtool.core.text.names import check_unrepeated, fold
from gmtool.store.disk.files import (
    MAX_SHEET_BYTES,
    check_format,
    dump_document,
    parse_json,
    too_large,
)
from gmtool.store.disk.validation import validated
from gmtool.store.games.sheet import counters_document, filled, in_field, in_use, sheet_format
from gmtool.store.migrations import FORMAT


def parse_sheet(data: bytes, label: str) -> Character:
    return character_from(parse_json(data, label), label)


def character_from(document: Any, label: str) -> Character:
    """Validate a sheet's JSON value. A fault is named by `label` and field."""
    fields = check_format(document, label, "sheet")
    games = [fields.pop(key) for key in list(fields) if fold(key) == "game"]
    in_field(label, "game", check_unrepeated, ["game"] * len(games))
    game = in_field(label, "game", parse_game, str(games[0])) if games else game_of_sheet(fields)
    stored = sheet_format(game)
    character: Character = stored.character(validated(stored.model, fields, label), label)
    effects = (_scoped(character, effect, label) for effect in character.effects)
    return replace(character, effects=tuple(effects)) if character.effects else character


def _scoped(character: Character, effect: Effect, label: str) -> Effect:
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

"""A sheet's JSON to a character, and back."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from typing import Any, TypeVar

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.wounds import WOUND_LEVELS, check_fits, track_name
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import (
    ABILITIES,
    ATTRIBUTES,
    DISCIPLINE_LEVELS,
    Adventurer,
    Attack,
    Bleed,
    Character,
    Defense,
    Power,
    Quirk,
    Super,
)
from gmtool.core.games.superfudge.traits import find_bonus_target
from gmtool.core.settings import parse_game
from gmtool.core.text.names import check_unrepeated, fold, same_name, suggestion
from gmtool.core.text.phrases import quoted
from gmtool.store.disk.files import (
    MAX_SHEET_BYTES,
    check_format,
    dump_document,
    parse_json,
    too_large,
)
from gmtool.store.disk.validation import validated
from gmtool.store.games.sheet import LabyrinthLordSheet, Sheet, SuperFudgeSheet
from gmtool.store.migrations import FORMAT

T = TypeVar("T")


def parse_sheet(data: bytes, label: str) -> Character:
    return character_from(parse_json(data, label), label)


def character_from(document: Any, label: str) -> Character:
    """Validate a sheet's JSON value. A fault is named by `label` and field."""
    fields = check_format(document, label, "sheet")
    games = [fields.pop(key) for key in list(fields) if fold(key) == "game"]
    _in_field(label, "game", check_unrepeated, ["game"] * len(games))
    looks_ll = any(fold(key) in ("scores", "class") for key in fields)
    usual = "ll" if looks_ll else "superfudge"
    if _in_field(label, "game", parse_game, str(games[0]) if games else usual) == "ll":
        return _adventurer(validated(LabyrinthLordSheet, fields, label))
    return _super(validated(SuperFudgeSheet, fields, label), label)


def _in_field(label: str, field: str, rule: Callable[..., T], *arguments: Any) -> T:
    try:
        return rule(*arguments)
    except GmError as error:
        raise GmError("bad_file", f"{label}, {field}: {error.message}", error.hint) from None


def _own(name: str, traits: Iterable[str]) -> str:
    if found := same_name(name, traits):
        return found
    raise GmError("bad_file", f"{quoted(name)} isn't on this sheet.", suggestion(name, traits))


def _shared(sheet: Sheet) -> dict[str, Any]:
    fields = {name: getattr(sheet, name) for name in Sheet.model_fields}
    return fields | {"effects": tuple(Effect(**dict(effect)) for effect in sheet.effects)}


def _adventurer(sheet: LabyrinthLordSheet) -> Adventurer:
    return Adventurer(
        **_shared(sheet),
        character_class=sheet.character_class,
        level=sheet.level,
        background=sheet.background,
        scores={ability: sheet.scores.get(ability, 10) for ability in ABILITIES},
        bleeds=tuple(Bleed(bleed.ability, bleed.until) for bleed in sheet.bleeds),
    )


def _super(sheet: SuperFudgeSheet, label: str) -> Super:
    def discipline(field: str, name: str) -> str | None:
        return _in_field(label, field, _own, name, sheet.disciplines) if name else None

    attacks = tuple(
        Attack(a.label or a.attribute, a.attribute, discipline("attacks", a.discipline), a.weapon)
        for a in sheet.attacks
    )
    labels = [attack.label for attack in attacks]
    _in_field(label, "attacks", check_unrepeated, labels)
    _in_field(label, "powers", check_unrepeated, [power.name for power in sheet.powers])
    powers = []
    for power in sheet.powers:
        field = f"powers, {power.name}, bonuses"
        targets = [_in_field(label, field, find_bonus_target, t, labels) for t in power.bonuses]
        _in_field(label, field, check_unrepeated, targets)
        bonuses = dict(zip(targets, power.bonuses.values(), strict=True))
        powers.append(replace(Power(**dict(power)), bonuses=bonuses))
    wounds = tuple(sheet.wounds.get(level, 0) for level in WOUND_LEVELS)
    _in_field(label, "wounds", check_fits, sheet.track, wounds)
    traits = [*ATTRIBUTES, *sheet.disciplines]
    usual = sheet.defense
    return Super(
        **_shared(sheet),
        attributes={name: sheet.attributes.get(name, 0) for name in ATTRIBUTES},
        disciplines=sheet.disciplines,
        gifts=tuple(Quirk(gift.name, gift.points) for gift in sheet.gifts),
        faults=tuple(Quirk(fault.name, fault.points) for fault in sheet.faults),
        powers=tuple(powers),
        perks=tuple(sheet.perks),
        attacks=attacks,
        defense=Defense(discipline("defense", usual.discipline), usual.armor)
        if usual
        else Defense(),
        track=sheet.track,
        wounds=wounds,
        fudge_points=sheet.fudge_points,
        prices={_in_field(label, "prices", _own, t, traits): n for t, n in sheet.prices.items()},
    )


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    """Empty fields are left out, to keep a sheet short enough to read."""
    return {key: value for key, value in fields.items() if value not in (None, "", [], {})}


def _super_fields(hero: Super) -> dict[str, Any]:
    return {
        "attributes": {name: rung_word(rating) for name, rating in hero.attributes.items()},
        "disciplines": {name: DISCIPLINE_LEVELS[c] for name, c in hero.disciplines.items()},
        "gifts": [vars(gift).copy() for gift in hero.gifts],
        "faults": [vars(fault).copy() for fault in hero.faults],
        "powers": [_filled(asdict(power)) for power in hero.powers],
        "perks": list(hero.perks),
        "attacks": [_filled(vars(attack)) for attack in hero.attacks],
        "defense": None if hero.defense == Defense() else _filled(vars(hero.defense)),
        "track": track_name(hero.track),
        "wounds": dict(zip(WOUND_LEVELS, hero.wounds, strict=True)),
        "fudge_points": hero.fudge_points,
        "prices": dict(hero.prices),
    }


def _adventurer_fields(adventurer: Adventurer) -> dict[str, Any]:
    return {
        "class": adventurer.character_class,
        "level": adventurer.level,
        "background": adventurer.background,
        "scores": dict(adventurer.scores),
        "bleeds": [_filled(vars(bleed)) for bleed in adventurer.bleeds],
    }


def sheet_document(character: Character) -> dict[str, Any]:
    """A character as the JSON value of her sheet."""
    return _filled(
        {
            "format": FORMAT,
            "game": character.game,
            "name": character.name,
            "role": character.role,
            "player": character.player,
            "active": character.active,
            **(
                _super_fields(character)
                if isinstance(character, Super)
                else _adventurer_fields(character)
            ),
            "effects": [_filled(vars(effect)) for effect in character.effects],
            "notes": character.notes,
            "gm_notes": character.gm_notes,
        }
    )


def normalized(character: Character) -> Character:
    """The character as she would load once saved. What couldn't be loaded is refused now."""
    return character_from(sheet_document(character), f"{character.name}'s sheet")


def dump_sheet(character: Character) -> bytes:
    data = dump_document(sheet_document(normalized(character)))
    if len(data) > MAX_SHEET_BYTES:
        raise too_large(f"{character.name}'s sheet", MAX_SHEET_BYTES)
    return data


def sheet_schema() -> dict[str, Any]:
    """The JSON Schema of a sheet as gmtool writes it. Reading forgives more, such as case."""
    definitions: dict[str, Any] = {}
    for game, model in (("superfudge", SuperFudgeSheet), ("ll", LabyrinthLordSheet)):
        schema = model.model_json_schema()
        definitions |= schema.pop("$defs")
        header = {"$schema": {"type": "string"}, "format": {"const": FORMAT}}
        schema["properties"] = header | {"game": {"const": game}} | schema["properties"]
        definitions[model.__name__] = schema
    for name, field, keys in (
        ("SuperFudgeSheet", "attributes", ATTRIBUTES),
        ("SuperFudgeSheet", "wounds", WOUND_LEVELS),
        ("LabyrinthLordSheet", "scores", ABILITIES),
    ):
        definitions[name]["properties"][field]["propertyNames"] = {"enum": list(keys)}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "gmtool character sheet",
        "anyOf": [{"$ref": f"#/$defs/{n}"} for n in ("SuperFudgeSheet", "LabyrinthLordSheet")],
        "$defs": definitions,
    }

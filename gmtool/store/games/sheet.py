"""What a character sheet may hold. The published JSON Schema is made from these models."""

from typing import Annotated

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from gmtool.core.combat.effects import MAX_ROUNDS, SCOPES, Scope
from gmtool.core.combat.wounds import (
    MAX_BOXES,
    TRACKS,
    WOUND_LEVELS,
    Boxes,
    parse_boxes,
    parse_track,
)
from gmtool.core.games.characters import ABILITIES, ATTRIBUTES, DISCIPLINE_LEVELS, MAX_TRAITS, Role
from gmtool.core.games.labyrinth.abilities import ABILITY_WORDS, MAX_LEVEL, parse_ability
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    parse_attribute,
    parse_discipline_level,
    parse_rating,
)
from gmtool.core.text.names import pick
from gmtool.core.text.numbers import MAX_POINTS
from gmtool.store.disk.validation import (
    NAMED_KEYS,
    Document,
    FreeText,
    Modifier,
    Name,
    OptionalName,
    Phrase,
    Price,
    Switch,
    as_fault,
    keys_from,
    number_from,
    number_schema,
    read_with,
)


def _one_of(*words: str) -> WithJsonSchema:
    return WithJsonSchema({"enum": list(words)})


def _counts(value: object) -> str:
    return "/".join(map(str, value)) if isinstance(value, list) else str(value)


def _by_level(value: object) -> object:
    if isinstance(value, list | str):
        return dict(zip(WOUND_LEVELS, as_fault(parse_boxes, _counts(value)), strict=True))
    return value


def _word_or_number(description: str) -> WithJsonSchema:
    return WithJsonSchema({"type": ["string", "integer"], "description": description})


Rating = Annotated[int, read_with(parse_rating), _word_or_number("Terrible to Superb, or a number")]
Coins = Annotated[
    int, read_with(parse_discipline_level), _word_or_number(", ".join(DISCIPLINE_LEVELS))
]
Track = Annotated[
    Boxes,
    PlainValidator(lambda value: as_fault(parse_track, _counts(value))),
    WithJsonSchema({"type": ["string", "array"], "description": "pc, henchman, thug or 2/1/1/1/0"}),
]
Marked = Annotated[int, number_from(0, MAX_BOXES), number_schema(0, MAX_BOXES)]
Rounds = Annotated[int, number_from(1, MAX_ROUNDS), number_schema(1, MAX_ROUNDS)]
Score = Annotated[int, number_from(3, 18), number_schema(3, 18)]
FEW = Field(max_length=MAX_TRAITS)


class EffectEntry(Document):
    name: Name
    modifier: Modifier = 0
    on: Annotated[
        Scope, read_with(lambda text: pick(text, SCOPES, "a kind of roll")), _one_of(*SCOPES)
    ] = "all"
    rounds: Rounds | None = None


class QuirkEntry(Document):
    """A gift or a fault."""

    name: Phrase
    points: Annotated[int, number_from(1, 2), number_schema(1, 2)] = 1


Quirk = Annotated[
    QuirkEntry,
    BeforeValidator(
        lambda value: {"name": value} if isinstance(value, str) else value,
        json_schema_input_type=QuirkEntry | str,
    ),
]


class PowerEntry(Document):
    name: Name
    text: FreeText = ""
    gm_text: FreeText = ""
    downside: FreeText = ""
    gm_downside: FreeText = ""
    bonuses: Annotated[dict[str, Modifier], NAMED_KEYS] = {}
    cost: Price = 0
    on: Switch = True
    revealed: Switch = False


class AttackEntry(Document):
    label: OptionalName = ""
    attribute: Annotated[str, read_with(parse_attribute), _one_of(*ATTRIBUTES)] = "brawn"
    discipline: OptionalName = ""
    weapon: Modifier = 0


class DefenseEntry(Document):
    discipline: OptionalName = ""
    armor: Modifier = 0


class BleedEntry(Document):
    ability: Annotated[str, read_with(parse_ability), _one_of(*ABILITIES)]
    until: OptionalName = ""


class Sheet(Document):
    name: Name
    role: Annotated[
        Role, read_with(lambda text: pick(text, ("pc", "npc"), "a role")), _one_of("pc", "npc")
    ] = "pc"
    player: OptionalName = ""
    active: Switch = True
    effects: Annotated[list[EffectEntry], FEW] = []
    notes: FreeText = ""
    gm_notes: FreeText = ""


class SuperFudgeSheet(Sheet):
    attributes: Annotated[dict[str, Rating], keys_from(ATTRIBUTE_WORDS)] = {}
    disciplines: Annotated[dict[str, Coins], FEW, NAMED_KEYS] = {}
    gifts: Annotated[list[Quirk], FEW] = []
    faults: Annotated[list[Quirk], FEW] = []
    powers: Annotated[list[PowerEntry], FEW] = []
    perks: Annotated[list[Phrase], FEW] = []
    attacks: Annotated[list[AttackEntry], FEW] = []
    defense: DefenseEntry | None = None
    track: Track = TRACKS["pc"]
    wounds: Annotated[
        dict[str, Marked],
        keys_from({level: level for level in WOUND_LEVELS}),
        BeforeValidator(_by_level),
    ] = {}
    fudge_points: Annotated[int, number_from(0, MAX_POINTS), number_schema(0, MAX_POINTS)] = 0
    prices: Annotated[dict[str, Price], NAMED_KEYS] = {}


class LabyrinthLordSheet(Sheet):
    character_class: OptionalName = Field("", alias="class")
    level: Annotated[int, number_from(1, MAX_LEVEL), number_schema(1, MAX_LEVEL)] = 1
    background: OptionalName = ""
    scores: Annotated[
        dict[str, Score], keys_from(ABILITY_WORDS | {ability: ability for ability in ABILITIES})
    ] = {}
    bleeds: Annotated[list[BleedEntry], FEW] = []

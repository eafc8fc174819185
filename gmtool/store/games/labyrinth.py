"""A Labyrinth Lord sheet."""

from typing import Annotated, Any

from pydantic import Field

from gmtool.core.games.characters import MAX_LEVEL
from gmtool.core.games.labyrinth.rules import (
    ABILITIES,
    ABILITY_WORDS,
    Adventurer,
    Bleed,
    parse_ability,
)
from gmtool.store.games.sheet import FEW, Sheet, SheetFormat, filled, one_of, shared_fields
from gmtool.store.validation import (
    Document,
    OptionalName,
    keys_from,
    number_from,
    number_schema,
    read_with,
)

Score = Annotated[int, number_from(3, 18), number_schema(3, 18)]


class BleedEntry(Document):
    ability: Annotated[str, read_with(parse_ability), one_of(*ABILITIES)]
    until: OptionalName = ""


class LabyrinthLordSheet(Sheet):
    character_class: OptionalName = Field("", alias="class")
    level: Annotated[int, number_from(1, MAX_LEVEL), number_schema(1, MAX_LEVEL)] = 1
    background: OptionalName = ""
    scores: Annotated[
        dict[str, Score], keys_from(ABILITY_WORDS | {ability: ability for ability in ABILITIES})
    ] = {}
    bleeds: Annotated[list[BleedEntry], FEW] = []


class LabyrinthLordFormat(SheetFormat[Adventurer]):
    model = LabyrinthLordSheet
    fixed_keys = {"scores": ABILITIES}

    def character(self, sheet: LabyrinthLordSheet, label: str) -> Adventurer:
        return Adventurer(
            **shared_fields(sheet),
            character_class=sheet.character_class,
            level=sheet.level,
            background=sheet.background,
            scores={ability: sheet.scores.get(ability, 10) for ability in ABILITIES},
            bleeds=tuple(Bleed(bleed.ability, bleed.until) for bleed in sheet.bleeds),
        )

    def fields(self, adventurer: Adventurer) -> dict[str, Any]:
        return {
            "class": adventurer.character_class,
            "level": adventurer.level,
            "background": adventurer.background,
            "scores": dict(adventurer.scores),
            "bleeds": [filled(vars(bleed)) for bleed in adventurer.bleeds],
        }


SHEET_FORMAT = LabyrinthLordFormat()

"""A standard Fudge sheet. Its words are on the ladder that it names."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from gmtool.core.combat.attacks import SHOTS, Attack, Factor, Shot, factor_text
from gmtool.core.combat.wounds import TRACKS, WOUND_LEVELS
from gmtool.core.dice.ladder import LADDERS, parse_ladder, rung_word
from gmtool.core.games.characters import Defense
from gmtool.core.games.fudge.traits import MAX_SCALE, USUAL_ODF, FudgeCharacter, parse_factor
from gmtool.core.games.rules import rating_on
from gmtool.core.text.names import check_unrepeated, pick, trait_name
from gmtool.store.games.combatants import (
    CombatantSheet,
    Points,
    PowerEntry,
    combatant_document,
    combatant_fields,
    with_powers,
)
from gmtool.store.games.sheet import FEW, SheetFormat, Track, filled, in_field, one_of, rung_schema
from gmtool.store.validation import (
    NAMED_KEYS,
    Document,
    OptionalName,
    as_fault,
    number_from,
    number_schema,
    read_with,
)


def _with_trait_names(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {as_fault(trait_name, name): rating for name, rating in value.items()}


Ratings = Annotated[
    dict[str, Annotated[str, read_with(str), rung_schema("A ladder word, or a number")]],
    FEW,
    BeforeValidator(_with_trait_names),
    NAMED_KEYS,
]
Trait = Annotated[str, read_with(trait_name), WithJsonSchema({"type": "string"})]
DamageFactor = Annotated[
    Factor,
    read_with(parse_factor),
    WithJsonSchema({"type": ["string", "integer"], "description": "Strength+2, or a number"}),
]
ShotField = Annotated[
    Shot, read_with(lambda text: pick(text, SHOTS, "ranged or thrown")), one_of(*SHOTS)
]


class SkillEntry(Document):
    """What an attack rolls, its offensive damage factor, and whether it is a shot."""

    skill: Trait
    odf: DamageFactor = Field(USUAL_ODF, json_schema_extra={"default": factor_text(USUAL_ODF)})
    shot: ShotField | None = None


class FudgeAttackEntry(SkillEntry):
    label: OptionalName = ""
    kind: OptionalName = ""


class FudgePowerEntry(PowerEntry):
    attack: SkillEntry | None = None


class FudgeDefenseEntry(Document):
    trait: Trait | None = None
    ddf: DamageFactor | None = None


class FudgeSheet(CombatantSheet):
    ladder: Annotated[str, read_with(parse_ladder), one_of(*LADDERS)] = "standard"
    attributes: Ratings = {}
    skills: Ratings = {}
    scale: Annotated[
        int, number_from(-MAX_SCALE, MAX_SCALE), number_schema(-MAX_SCALE, MAX_SCALE)
    ] = 0
    powers: Annotated[list[FudgePowerEntry], FEW] = []
    attacks: Annotated[list[FudgeAttackEntry], FEW] = []
    defense: FudgeDefenseEntry | None = None
    track: Track = TRACKS["fudge"]
    experience: Points = 0


def _factor(factor: Factor | None) -> str | int | None:
    if factor is None:
        return None
    return factor_text(factor) if factor.attribute else factor.amount


def _rolled(attack: Attack) -> dict[str, Any]:
    return filled({"skill": attack.attribute, "odf": _factor(attack.odf), "shot": attack.shot})


class FudgeFormat(SheetFormat[FudgeCharacter]):
    model = FudgeSheet
    fixed_keys = {"wounds": WOUND_LEVELS}

    def character(self, sheet: FudgeSheet, label: str) -> FudgeCharacter:
        def rated(part: str) -> dict[str, int]:
            return {
                name: in_field(label, f"{part}.{name}", rating_on, word, sheet.ladder)
                for name, word in getattr(sheet, part).items()
            }

        def attack(entry: SkillEntry, name: str, kind: str = "") -> Attack:
            return Attack(name, entry.skill, odf=entry.odf, kind=kind, shot=entry.shot)

        in_field(label, "skills", check_unrepeated, [*sheet.attributes, *sheet.skills])
        usual = sheet.defense or FudgeDefenseEntry()
        hero = FudgeCharacter(
            **combatant_fields(sheet, label),
            attributes=rated("attributes"),
            skills=rated("skills"),
            scale=sheet.scale,
            experience=sheet.experience,
            ladder=sheet.ladder,
            attacks=tuple(
                attack(entry, entry.label or entry.skill, entry.kind) for entry in sheet.attacks
            ),
            defense=Defense(usual.trait, ddf=usual.ddf),
        )
        plain = [
            attack(entry.attack, entry.name) if entry.attack else None for entry in sheet.powers
        ]
        return with_powers(hero, sheet.powers, plain, label)

    def fields(self, hero: FudgeCharacter) -> dict[str, Any]:
        return {
            "ladder": None if hero.ladder == "standard" else hero.ladder,
            "attributes": {
                name: rung_word(rating, hero.ladder) for name, rating in hero.attributes.items()
            },
            "skills": {
                name: rung_word(rating, hero.ladder) for name, rating in hero.skills.items()
            },
            "scale": hero.scale,
            **combatant_document(hero, _rolled),
            "defense": filled({"trait": hero.defense.trait, "ddf": _factor(hero.defense.ddf)}),
            "experience": hero.experience,
        }


SHEET_FORMAT = FudgeFormat()

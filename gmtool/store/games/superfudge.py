"""A SuperFudge sheet."""

from typing import Annotated, Any

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.wounds import WOUND_LEVELS
from gmtool.core.dice.ladder import parse_rating, rung_word
from gmtool.core.games.characters import Defense
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES,
    DISCIPLINE_LEVELS,
    Super,
    parse_attribute,
    parse_discipline_level,
)
from gmtool.store.games.combatants import (
    CombatantSheet,
    Points,
    PowerEntry,
    combatant_document,
    combatant_fields,
    with_powers,
)
from gmtool.store.games.sheet import (
    FEW,
    SheetFormat,
    filled,
    in_field,
    one_of,
    own_trait,
    rung_schema,
    word_or_number,
)
from gmtool.store.validation import (
    NAMED_KEYS,
    Document,
    Modifier,
    OptionalName,
    Phrase,
    Price,
    keys_from,
    read_with,
)

Rating = Annotated[int, read_with(parse_rating), rung_schema("Terrible to Superb, or a number")]
Coins = Annotated[
    int,
    read_with(parse_discipline_level),
    word_or_number(", ".join(DISCIPLINE_LEVELS), DISCIPLINE_LEVELS),
]


class RolledEntry(Document):
    """What an attack rolls."""

    attribute: Annotated[str, read_with(parse_attribute), one_of(*ATTRIBUTES)] = "brawn"
    discipline: OptionalName = ""
    weapon: Modifier = 0


class AttackEntry(RolledEntry):
    label: OptionalName = ""
    kind: OptionalName = ""


class SuperPowerEntry(PowerEntry):
    attack: RolledEntry | None = None


class DefenseEntry(Document):
    discipline: OptionalName = ""
    armor: Modifier = 0


class SuperFudgeSheet(CombatantSheet):
    attributes: Annotated[dict[str, Rating], keys_from(ATTRIBUTE_WORDS)] = {}
    disciplines: Annotated[dict[str, Coins], FEW, NAMED_KEYS] = {}
    powers: Annotated[list[SuperPowerEntry], FEW] = []
    perks: Annotated[list[Phrase], FEW] = []
    attacks: Annotated[list[AttackEntry], FEW] = []
    defense: DefenseEntry | None = None
    fudge_points: Points = 0
    prices: Annotated[dict[str, Price], NAMED_KEYS] = {}


def _rolled(attack: Attack) -> dict[str, Any]:
    return filled({name: getattr(attack, name) for name in RolledEntry.model_fields})


def _defense_document(defense: Defense) -> dict[str, Any] | None:
    if defense == Defense():
        return None
    return filled({"discipline": defense.trait, "armor": defense.armor})


class SuperFudgeFormat(SheetFormat[Super]):
    model = SuperFudgeSheet
    fixed_keys = {"attributes": ATTRIBUTES, "wounds": WOUND_LEVELS}

    def character(self, sheet: SuperFudgeSheet, label: str) -> Super:
        def discipline(field: str, name: str) -> str | None:
            return in_field(label, field, own_trait, name, sheet.disciplines) if name else None

        def attack(entry: RolledEntry, name: str, kind: str = "") -> Attack:
            return Attack(
                name,
                entry.attribute,
                discipline("attacks", entry.discipline),
                entry.weapon,
                kind=kind,
            )

        def defense(entry: DefenseEntry | None) -> Defense:
            if entry is None:
                return Defense()
            return Defense(discipline("defense", entry.discipline), entry.armor)

        traits = [*ATTRIBUTES, *sheet.disciplines]
        hero = Super(
            **combatant_fields(sheet, label),
            attributes={name: sheet.attributes.get(name, 0) for name in ATTRIBUTES},
            disciplines=sheet.disciplines,
            perks=tuple(sheet.perks),
            attacks=tuple(
                attack(entry, entry.label or entry.attribute, entry.kind) for entry in sheet.attacks
            ),
            defense=defense(sheet.defense),
            fudge_points=sheet.fudge_points,
            prices={
                in_field(label, "prices", own_trait, trait, traits): price
                for trait, price in sheet.prices.items()
            },
        )
        plain = [
            attack(power.attack, power.name) if power.attack else None for power in sheet.powers
        ]
        return with_powers(hero, sheet.powers, plain, label)

    def fields(self, hero: Super) -> dict[str, Any]:
        return {
            "attributes": {name: rung_word(rating) for name, rating in hero.attributes.items()},
            "disciplines": {
                name: DISCIPLINE_LEVELS[coins] for name, coins in hero.disciplines.items()
            },
            "perks": list(hero.perks),
            **combatant_document(hero, _rolled),
            "defense": _defense_document(hero.defense),
            "fudge_points": hero.fudge_points,
            "prices": dict(hero.prices),
        }


SHEET_FORMAT = SuperFudgeFormat()

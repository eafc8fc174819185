"""A SuperFudge sheet."""

from typing import Annotated, Any

from pydantic import BeforeValidator

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.wounds import TRACKS, WOUND_LEVELS, check_fits, track_name
from gmtool.core.dice.ladder import parse_rating, rung_word
from gmtool.core.games.characters import Defense, Quirk
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES,
    DISCIPLINE_LEVELS,
    Super,
    parse_attribute,
    parse_discipline_level,
)
from gmtool.core.text.numbers import MAX_POINTS
from gmtool.store.disk.validation import (
    NAMED_KEYS,
    Document,
    Modifier,
    OptionalName,
    Phrase,
    Price,
    keys_from,
    number_from,
    number_schema,
    read_with,
)
from gmtool.store.games.powers import PowerEntry, power_fields, with_powers
from gmtool.store.games.sheet import (
    FEW,
    Marked,
    QuirkField,
    Sheet,
    SheetFormat,
    SideField,
    Track,
    by_level,
    filled,
    in_field,
    one_of,
    own_trait,
    rung_schema,
    shared_fields,
    word_or_number,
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


class SuperPowerEntry(PowerEntry):
    attack: RolledEntry | None = None


class DefenseEntry(Document):
    discipline: OptionalName = ""
    armor: Modifier = 0


class SuperFudgeSheet(Sheet):
    attributes: Annotated[dict[str, Rating], keys_from(ATTRIBUTE_WORDS)] = {}
    disciplines: Annotated[dict[str, Coins], FEW, NAMED_KEYS] = {}
    gifts: Annotated[list[QuirkField], FEW] = []
    faults: Annotated[list[QuirkField], FEW] = []
    powers: Annotated[list[SuperPowerEntry], FEW] = []
    perks: Annotated[list[Phrase], FEW] = []
    attacks: Annotated[list[AttackEntry], FEW] = []
    usual: OptionalName = ""
    defense: DefenseEntry | None = None
    side: SideField | None = None
    track: Track = TRACKS["pc"]
    wounds: Annotated[
        dict[str, Marked],
        keys_from({level: level for level in WOUND_LEVELS}),
        BeforeValidator(by_level),
    ] = {}
    fudge_points: Annotated[int, number_from(0, MAX_POINTS), number_schema(0, MAX_POINTS)] = 0
    prices: Annotated[dict[str, Price], NAMED_KEYS] = {}


def _rolled(attack: Attack) -> dict[str, Any]:
    return filled({name: getattr(attack, name) for name in RolledEntry.model_fields})


class SuperFudgeFormat(SheetFormat[Super]):
    model = SuperFudgeSheet
    fixed_keys = {"attributes": ATTRIBUTES, "wounds": WOUND_LEVELS}

    def character(self, sheet: SuperFudgeSheet, label: str) -> Super:
        def discipline(field: str, name: str) -> str | None:
            return in_field(label, field, own_trait, name, sheet.disciplines) if name else None

        def attack(entry: RolledEntry, name: str) -> Attack:
            return Attack(
                name, entry.attribute, discipline("attacks", entry.discipline), entry.weapon
            )

        wounds = tuple(sheet.wounds.get(level, 0) for level in WOUND_LEVELS)
        in_field(label, "wounds", check_fits, sheet.track, wounds)
        traits = [*ATTRIBUTES, *sheet.disciplines]
        usual = sheet.defense
        hero = Super(
            **shared_fields(sheet),
            attributes={name: sheet.attributes.get(name, 0) for name in ATTRIBUTES},
            disciplines=sheet.disciplines,
            gifts=tuple(Quirk(gift.name, gift.points) for gift in sheet.gifts),
            faults=tuple(Quirk(fault.name, fault.points) for fault in sheet.faults),
            usual=sheet.usual,
            side=sheet.side,
            perks=tuple(sheet.perks),
            attacks=tuple(attack(one, one.label or one.attribute) for one in sheet.attacks),
            defense=Defense(discipline("defense", usual.discipline), usual.armor)
            if usual
            else Defense(),
            track=sheet.track,
            wounds=wounds,
            fudge_points=sheet.fudge_points,
            prices={
                in_field(label, "prices", own_trait, t, traits): n for t, n in sheet.prices.items()
            },
        )
        plain = [attack(one.attack, one.name) if one.attack else None for one in sheet.powers]
        return with_powers(hero, sheet.powers, plain, label)

    def fields(self, hero: Super) -> dict[str, Any]:
        return {
            "attributes": {name: rung_word(rating) for name, rating in hero.attributes.items()},
            "disciplines": {name: DISCIPLINE_LEVELS[c] for name, c in hero.disciplines.items()},
            "gifts": [vars(gift).copy() for gift in hero.gifts],
            "faults": [vars(fault).copy() for fault in hero.faults],
            "powers": [power_fields(power, _rolled) for power in hero.powers],
            "perks": list(hero.perks),
            "attacks": [{"label": attack.label} | _rolled(attack) for attack in hero.attacks],
            "usual": hero.usual,
            "side": hero.side,
            "defense": None if hero.defense == Defense() else filled(vars(hero.defense)),
            "track": track_name(hero.track),
            "wounds": dict(zip(WOUND_LEVELS, hero.wounds, strict=True)),
            "fudge_points": hero.fudge_points,
            "prices": dict(hero.prices),
        }


GAME = SuperFudgeFormat()

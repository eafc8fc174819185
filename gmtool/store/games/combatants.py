"""What the sheets of every game with combat hold: a wound track, attacks and powers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from gmtool.core.combat.attacks import RIDERS, Attack, with_parts
from gmtool.core.combat.effects import MAX_ROUNDS, Effect
from gmtool.core.combat.power_notation import (
    check_trigger_count,
    parse_resistance,
    with_against,
    with_blockers,
    with_written_trigger,
    words_typed,
)
from gmtool.core.combat.power_parts import PARTS, Part
from gmtool.core.combat.powers import Period, Power, parse_period
from gmtool.core.combat.reveals import secrets_told, with_reveal_settled
from gmtool.core.combat.triggers import Trigger
from gmtool.core.combat.wounds import TRACKS, WOUND_LEVELS, check_fits, track_name
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, Quirk
from gmtool.core.games.rules import F, combat_rules, with_bonuses
from gmtool.core.text.names import check_unrepeated
from gmtool.core.text.phrases import MAX_POINTS, as_number, listed, parse_number
from gmtool.store.games.sheet import (
    FEW,
    EffectEntry,
    Marked,
    QuirkField,
    Sheet,
    SideField,
    Track,
    by_level,
    filled,
    in_field,
    in_use,
    one_of,
    own_trait,
    rung_schema,
    shared_fields,
    word_or_number,
)
from gmtool.store.validation import (
    NAMED_KEYS,
    Document,
    FreeText,
    Modifier,
    Name,
    OptionalName,
    Price,
    Switch,
    keys_from,
    number_from,
    number_schema,
    read_with,
)

Points = Annotated[int, number_from(0, MAX_POINTS), number_schema(0, MAX_POINTS)]
_Period = Annotated[Period, read_with(parse_period), one_of("session", "fight")]
_Bonus = Annotated[
    int | str,
    read_with(lambda text: text if as_number(text) is None else parse_number(text, "this")),
    rung_schema("A number, or a ladder word that sets an attribute"),
]
_Resistance = Annotated[
    int | str, read_with(parse_resistance), word_or_number("A number, or immune", ["immune"])
]


class _PowerBasics(Document):
    name: Name
    text: FreeText = ""
    gm_text: FreeText = ""
    downside: FreeText = ""
    gm_downside: FreeText = ""
    bonuses: Annotated[dict[str, _Bonus], NAMED_KEYS] = {}
    cost: Price = 0
    on: Switch | None = None
    revealed: Switch = False
    told: list[str] | None = None


def _count_up_to(most: int) -> Any:
    return Annotated[int, number_from(0, most), number_schema(0, most)]


def _words(description: str) -> Any:
    """A list of words as the GM types them. A lone one needs no brackets."""
    return Annotated[
        list[FreeText],
        FEW,
        BeforeValidator(
            lambda value: [value] if isinstance(value, str) else value,
            json_schema_input_type=list[str] | str,
        ),
        Field(description=description),
    ]


def _stored_fields(part: Part) -> dict[str, tuple[Any, Any]]:
    """The keys that hold a part in a sheet, each with its type and its default."""
    match part.kind:
        case "switch":
            return {part.key: (Switch, False)}
        case "count":
            return {part.key: (_count_up_to(part.most), 0)}
        case "uses":
            count = _count_up_to(part.most)
            return {part.key: (count, 0), "per": (_Period, "session"), "left": (count | None, None)}
        case "pool":
            count = _count_up_to(part.most)
            return {part.key: (count, 0), "pool": (count | None, None)}
        case "numbers_by_kind":
            return {part.key: (Annotated[dict[str, _Resistance], NAMED_KEYS], {})}
        case "immunities":
            return {}  # They are among the resistances.
        case "blockers":
            return {part.key: (_words("An effect's name, or a wound level"), [])}
        case "triggers":
            return {part.key: (_words("As typed, such as ends: Crashed=-2 for 2"), [])}
        case "numbers_by_scope":
            return {part.key: (Annotated[dict[str, Modifier], NAMED_KEYS], {})}
        case "attack":
            return {}  # Each game adds its own.
        case "attribute" | "attack_kind":
            return {part.key: (OptionalName, "")}
        case "effect":
            return {part.key: (EffectEntry | None, None)}


if TYPE_CHECKING:  # mypy can't see the fields that come from the table.
    PowerEntry = _PowerBasics
else:
    PowerEntry = create_model(
        "PowerEntry",
        __base__=_PowerBasics,
        **{key: field for part in PARTS for key, field in _stored_fields(part).items()},
        rounds_left=(_count_up_to(MAX_ROUNDS) | None, None),
    )

_AS_WRITTEN = ("name", "text", "gm_text", "downside", "gm_downside", "cost", "revealed", "per")


def _part_value(hero: Combatant, part: Part, stored: Any) -> Any:
    """A part as the power holds it, with the traits that it names found on her sheet."""
    rules = combat_rules(hero)
    match part.kind:
        case "numbers_by_scope":
            scopes = [rules.find_scope(hero, text) for text in stored]
            check_unrepeated(scopes)
            return dict(zip(scopes, stored.values(), strict=True))
        case "attribute":
            return rules.find_attribute(hero, stored)
        case "effect":
            scope = rules.find_scope(hero, stored.on)
            forces = {key: getattr(stored, key) for key in ("out", "wound", "powerless")}
            return Effect(stored.name, stored.modifier, scope, **forces)
        case "blockers":
            return with_blockers((), stored)
        case "triggers":
            triggers: tuple[Trigger, ...] = ()
            for text in stored:
                triggers = with_written_trigger(triggers, text, partial(rules.find_scope, hero))
            return triggers
        case (
            "switch"
            | "count"
            | "uses"
            | "numbers_by_kind"
            | "attack"
            | "attack_kind"
            | "pool"
            | "immunities"
        ):
            return stored


def _attack(hero: Combatant, stored: dict[str, Any], plain: Attack | None) -> Attack | None:
    riders = [part for part in PARTS if part.rides and stored[part.key]]
    if plain is None:
        if riders:
            raise GmError("bad_file", f"{riders[0].key} needs an attack.", "Add one, or remove it.")
        return None
    if stored["inflicts"] and stored["also"]:
        raise GmError("bad_file", "it has both inflicts and also.", "Keep one.")
    values = {part.key: _part_value(hero, part, stored[part.key]) for part in riders}
    return with_parts(plain, label=stored["name"], **values)


def _power(hero: Combatant, entry: PowerEntry, plain: Attack | None) -> Power:
    """All of it but its bonuses, which may name the attack of another power."""
    stored = dict(entry)
    fields = {key: stored[key] for key in _AS_WRITTEN}
    for part in PARTS:
        if not part.about_the_attack and stored.get(part.key):
            fields[part.key] = _part_value(hero, part, stored[part.key])
    against = fields.pop("against", {})
    told = None if entry.told is None else tuple(entry.told)
    power = Power(**fields, told=told, attack=_attack(hero, stored, plain))
    for kind, value in against.items():
        power = with_against(power, kind, value)
    check_trigger_count(power)
    power = with_reveal_settled(power)
    power = power.switched(not power.starts_off if entry.on is None else entry.on)
    if stored["left"] is not None:
        power = replace(power, spent=max(power.uses - stored["left"], 0))
    if power.rounds_left and stored["rounds_left"]:
        power = replace(power, rounds_left=stored["rounds_left"])
    if power.pool and stored["pool"] is not None:
        power = replace(power, pool=min(stored["pool"], power.soak))
    return power


def _with_bonuses(hero: Combatant, power: Power, entry: PowerEntry) -> Power:
    check_unrepeated(combat_rules(hero).bonus_target(hero, text) for text in entry.bonuses)
    return with_bonuses(hero, power, entry.bonuses.items(), keep_zero=True)


def with_powers(
    hero: F, entries: Sequence[PowerEntry], attacks: Sequence[Attack | None], label: str
) -> F:
    """`attacks` are the entries' plain attacks, which each game reads in its own way."""
    in_field(label, "powers", check_unrepeated, [entry.name for entry in entries])
    powers = [
        in_field(label, f"powers, {entry.name}", _power, hero, entry, attack)
        for entry, attack in zip(entries, attacks, strict=True)
    ]
    hero = replace(hero, powers=tuple(powers))
    in_field(label, "attacks", check_unrepeated, [attack.label for attack in hero.all_attacks])
    if len(forms := [power.name for power in powers if power.form and power.on]) > 1:
        message = f"{label}, powers: {listed(forms)} are forms, and only one can be on (R26)."
        raise GmError("bad_file", message, 'Set "on" to false for the others.')
    powers = [
        in_field(label, f"powers, {entry.name}, bonuses", _with_bonuses, hero, power, entry)
        for entry, power in zip(entries, powers, strict=True)
    ]
    armed = [power.name for power in powers if power.attack]
    usual = in_field(label, "usual", own_trait, hero.usual, armed) if hero.usual else ""
    return replace(hero, powers=tuple(powers), usual=usual)


def _power_document(
    power: Power, plain: Callable[[Attack], dict[str, Any]], ladder: str
) -> dict[str, Any]:
    words = {attribute: rung_word(rating, ladder) for attribute, rating in power.ratings.items()}
    fields = in_use(power, "bonuses", "cost", "on", "revealed", "per" if power.uses else "")
    # A sheet keeps the ratings among the bonuses, and the uses left in place of those spent.
    fields |= {"bonuses": {**power.bonuses, **words}, "ratings": None}
    fields |= {"spent": None, "left": power.left}
    fields |= {
        "against": {**power.against, **dict.fromkeys(power.immune, "immune")},
        "immune": None,
    }
    fields["pool"] = power.pool if power.on and power.pool != power.soak else None
    for part in PARTS:
        if part.kind in ("blockers", "triggers"):
            fields[part.key] = words_typed(part, power)
    if power.attack:
        fields |= {key: value for key, value in in_use(power.attack).items() if key in RIDERS}
        fields["attack"] = plain(power.attack)
    fields = filled(fields | {"told": None})
    if power.revealed:  # Even an empty list is written, since with no list every secret is told.
        fields["told"] = list(secrets_told(power))
    return fields


class CombatantSheet(Sheet):
    gifts: Annotated[list[QuirkField], FEW] = []
    faults: Annotated[list[QuirkField], FEW] = []
    usual: OptionalName = ""
    side: SideField | None = None
    track: Track = TRACKS["pc"]
    wounds: Annotated[
        dict[str, Marked],
        keys_from({level: level for level in WOUND_LEVELS}),
        BeforeValidator(by_level),
    ] = {}


def combatant_fields(sheet: CombatantSheet, label: str) -> dict[str, Any]:
    """All but her attacks, defense and powers."""
    wounds = tuple(sheet.wounds.get(level, 0) for level in WOUND_LEVELS)
    in_field(label, "wounds", check_fits, sheet.track, wounds)
    return shared_fields(sheet) | {
        "gifts": tuple(Quirk(gift.name, gift.points) for gift in sheet.gifts),
        "faults": tuple(Quirk(fault.name, fault.points) for fault in sheet.faults),
        **{name: getattr(sheet, name) for name in ("usual", "side", "track")},
        "wounds": wounds,
    }


def combatant_document(
    hero: Combatant, plain: Callable[[Attack], dict[str, Any]]
) -> dict[str, Any]:
    """`plain` writes the game's own part of an attack. The defense only has its place kept."""
    ladder = combat_rules(hero).own_ladder(hero)
    return {
        "gifts": [vars(gift).copy() for gift in hero.gifts],
        "faults": [vars(fault).copy() for fault in hero.faults],
        "powers": [_power_document(power, plain, ladder) for power in hero.powers],
        "attacks": [
            filled({"label": attack.label, **plain(attack), "kind": attack.kind})
            for attack in hero.attacks
        ],
        "usual": hero.usual,
        "defense": None,
        "side": hero.side,
        "track": track_name(hero.track),
        "wounds": dict(zip(WOUND_LEVELS, hero.wounds, strict=True)),
    }

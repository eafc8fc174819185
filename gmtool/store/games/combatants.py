"""What the sheets of every game with combat hold: a wound track, attacks and powers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator

from gmtool.core.combat.attacks import RIDERS, Attack, with_parts
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.powers import MAX_REPEATS, MAX_USES, Period, Power, parse_period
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

Repeats = Annotated[int, number_from(0, MAX_REPEATS), number_schema(0, MAX_REPEATS)]
Count = Annotated[int, number_from(0, MAX_USES), number_schema(0, MAX_USES)]
Bonus = Annotated[
    int | str,
    read_with(lambda text: text if as_number(text) is None else parse_number(text, "this")),
    rung_schema("A number, or a ladder word that sets an attribute"),
]


class PowerEntry(Document):
    name: Name
    text: FreeText = ""
    gm_text: FreeText = ""
    downside: FreeText = ""
    gm_downside: FreeText = ""
    bonuses: Annotated[dict[str, Bonus], NAMED_KEYS] = {}
    cost: Price = 0
    on: Switch | None = None
    revealed: Switch = False
    form: Switch = False
    extra_attacks: Repeats = 0
    regen: Repeats = 0
    heals: Repeats = 0
    against: Annotated[dict[str, Modifier], NAMED_KEYS] = {}
    gives: Annotated[dict[str, Modifier], NAMED_KEYS] = {}
    vs: OptionalName = ""
    kind: OptionalName = ""
    nonlethal: Switch = False
    inflicts: EffectEntry | None = None
    also: EffectEntry | None = None
    uses: Count = 0
    per: Annotated[Period, read_with(parse_period), one_of("session", "fight")] = "session"
    left: Count | None = None
    rounds: Count = 0
    rounds_left: Count | None = None


_AS_WRITTEN = (
    *("name", "text", "gm_text", "downside", "gm_downside", "cost", "revealed", "form"),
    *("extra_attacks", "regen", "heals", "against", "uses", "per", "rounds"),
)


def _attack(hero: Combatant, entry: PowerEntry, plain: Attack | None) -> Attack | None:
    rules = combat_rules(hero)
    if plain is None:
        if rider := next((name for name in RIDERS if getattr(entry, name)), None):
            raise GmError("bad_file", f"{rider} needs an attack.", "Add one, or remove it.")
        return None
    if entry.inflicts and entry.also:
        raise GmError("bad_file", "it has both inflicts and also.", "Keep one.")
    inflicts, also = (
        one and Effect(one.name, one.modifier, rules.find_scope(hero, one.on), out=one.out)
        for one in (entry.inflicts, entry.also)
    )
    vs = entry.vs and rules.find_attribute(hero, entry.vs)
    parts = {"vs": vs, "kind": entry.kind, "nonlethal": entry.nonlethal}
    return with_parts(plain, label=entry.name, inflicts=inflicts, also=also, **parts)


def _power(hero: Combatant, entry: PowerEntry, plain: Attack | None) -> Power:
    scopes = [combat_rules(hero).find_scope(hero, text) for text in entry.gives]
    check_unrepeated(scopes)
    power = Power(
        **{name: getattr(entry, name) for name in _AS_WRITTEN},
        gives=dict(zip(scopes, entry.gives.values(), strict=True)),
        attack=_attack(hero, entry, plain),
        spent=0 if entry.left is None else max(entry.uses - entry.left, 0),
    )
    power = power.switched(not power.starts_off if entry.on is None else entry.on)
    counting = power.rounds_left and entry.rounds_left
    return replace(power, rounds_left=entry.rounds_left or 0) if counting else power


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
    usual = hero.usual and in_field(label, "usual", own_trait, hero.usual, armed)
    return replace(hero, powers=tuple(powers), usual=usual)


def power_fields(
    power: Power, plain: Callable[[Attack], dict[str, Any]], ladder: str
) -> dict[str, Any]:
    words = {attribute: rung_word(rating, ladder) for attribute, rating in power.ratings.items()}
    fields = in_use(power, "bonuses", "cost", "on", "revealed", "per" if power.uses else "")
    fields |= {"bonuses": {**power.bonuses, **words}, "ratings": None, "spent": None}
    fields |= {"left": power.left}
    if power.attack:
        fields |= {name: v for name, v in in_use(power.attack).items() if name in RIDERS}
        fields["attack"] = plain(power.attack)
    return filled(fields)


Points = Annotated[int, number_from(0, MAX_POINTS), number_schema(0, MAX_POINTS)]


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


def combatant_document(one: Combatant, plain: Callable[[Attack], dict[str, Any]]) -> dict[str, Any]:
    """`plain` writes the game's own part of an attack. The defense only has its place kept."""
    ladder = combat_rules(one).own_ladder(one)
    return {
        "gifts": [vars(gift).copy() for gift in one.gifts],
        "faults": [vars(fault).copy() for fault in one.faults],
        "powers": [power_fields(power, plain, ladder) for power in one.powers],
        "attacks": [{"label": attack.label} | plain(attack) for attack in one.attacks],
        "usual": one.usual,
        "defense": None,
        "side": one.side,
        "track": track_name(one.track),
        "wounds": dict(zip(WOUND_LEVELS, one.wounds, strict=True)),
    }

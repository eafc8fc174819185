"""What the sheets of every game with combat hold."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.wounds import TRACKS, WOUND_LEVELS, check_fits, track_name
from gmtool.core.games.characters import Combatant, Quirk
from gmtool.core.games.rules import combat_rules
from gmtool.core.text.numbers import MAX_POINTS
from gmtool.store.disk.validation import OptionalName, keys_from, number_from, number_schema
from gmtool.store.games.powers import power_fields
from gmtool.store.games.sheet import (
    FEW,
    Marked,
    QuirkField,
    Sheet,
    SideField,
    Track,
    by_level,
    in_field,
    shared_fields,
)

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

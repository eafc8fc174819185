"""Spending experience (R42)."""

from dataclasses import replace
from typing import Any

from gmtool.core.combat.powers import Power
from gmtool.core.dice.ladder import HIGHEST_RATING, rung_word
from gmtool.core.games.characters import Quirk
from gmtool.core.games.fudge.traits import POOR, FudgeCharacter
from gmtool.core.games.rules import Purchase, Raise, lacking

_COSTS = {1: 2, 2: 4, 3: 8, 4: 16, 5: 30}
_ATTRIBUTE_TIMES = 3
GIFT_COST, POWER_COST = 6, 12


def skill_cost(rating: int) -> int:
    """To raise a skill to this rung, by its number."""
    return 1 if rating < min(_COSTS) else _COSTS.get(rating, 50)


def trait_raise(one: FudgeCharacter, name: str) -> Raise:
    now = one.traits.get(name, POOR)
    cost = skill_cost(now + 1) * (_ATTRIBUTE_TIMES if name in one.attributes else 1)
    return Raise(name, rung_word(now, one.ladder), rung_word(now + 1, one.ladder), cost)


def raises(one: FudgeCharacter) -> list[Raise]:
    return [
        trait_raise(one, name) for name, rating in one.traits.items() if rating < HIGHEST_RATING
    ]


def raised(one: FudgeCharacter, purchase: Purchase) -> tuple[Raise, FudgeCharacter]:
    name = purchase.name
    match purchase.kind:
        case "perk":
            raise lacking(one, "perks")
        case "gift":
            step, one = (
                Raise(name, None, "gift", GIFT_COST),
                replace(one, gifts=(*one.gifts, Quirk(name))),
            )
        case "power" if one.power(name):
            step = Raise(name, "power", "greater power", None)
        case "power":
            step, one = Raise(name, None, "power", POWER_COST), one.with_power(Power(name))
        case "fault":
            kept = tuple(fault for fault in one.faults if fault.name != name)
            step, one = Raise(name, "fault", "gone", None), replace(one, faults=kept)
        case _:
            step, higher = trait_raise(one, name), {name: one.traits.get(name, POOR) + 1}
            part = "attributes" if name in one.attributes else "skills"
            changes: dict[str, Any] = {part: {**getattr(one, part), **higher}}
            one = replace(one, **changes)
    return step if purchase.cost is None else replace(step, cost=purchase.cost), one

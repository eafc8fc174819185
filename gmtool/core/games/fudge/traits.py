"""A standard Fudge character: what her traits add to a roll, and raising them (R42)."""

import re
from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, ClassVar

from gmtool.core.combat.attacks import Factor
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import TRACKS, Boxes
from gmtool.core.dice.ladder import HIGHEST_RATING, rung_word
from gmtool.core.dice.rolls import Term
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Combatant, Quirk
from gmtool.core.games.rules import Purchase, Raise, lacking
from gmtool.core.text.names import (
    best_matches,
    capitalized,
    fold,
    nearest,
    pick,
    same_name,
    trait_name,
)
from gmtool.core.text.phrases import as_number, listed, parse_number, plain_minus, quoted
from gmtool.core.value_class import value_class

POOR = -2
"""The rating of a skill that she lacks (R40)."""
MAX_SCALE = 99
USUAL_ODF = Factor("Strength")
"""For an attack that is given none."""


@value_class
class FudgeCharacter(Combatant):
    game: ClassVar[str] = "fudge"

    track: Boxes = TRACKS["fudge"]
    attributes: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    scale: int = 0
    experience: int = 0
    ladder: str = "standard"

    @property
    def traits(self) -> dict[str, int]:
        return {**self.attributes, **self.skills}

    @property
    def levels(self) -> tuple[int, int]:
        """Those spent on attributes, from Fair, and on skills, from Poor (R41)."""
        return sum(self.attributes.values()), sum(rating - POOR for rating in self.skills.values())


def trait_key(name: str) -> str:
    """What a bonus or an effect calls the trait."""
    return name.lower()


def trait_terms(one: FudgeCharacter, name: str, otherwise: int = POOR) -> list[Term]:
    """A trait with what her powers and effects do to it. One that she lacks is at `otherwise`."""
    own = same_name(name, one.traits)
    rating = one.traits[own] if own else otherwise
    label = f"{own or capitalized(name)} {rung_word(rating, one.ladder)}"
    label += " (untrained)" if own is None and otherwise == POOR else ""
    term = Term("attribute" if own in one.attributes else "skill", label, rating)
    return [term, *one.boosts(trait_key(own or name), rating, one.ladder)]


def rating_now(one: FudgeCharacter, name: str) -> int:
    return sum(term.value for term in trait_terms(one, name))


def trait_meant(one: FudgeCharacter, text: str, new: bool) -> str:
    """One of hers, or else a new name. A near miss is taken for a typo unless `new` (R40)."""
    own = list(one.traits)
    if whole := same_name(text, own):
        return whole
    if not new and best_matches(text, own):
        return pick(text, own, "a trait")
    # A longer word that starts otherwise is another word: Stealth is no slip for Health.
    alike = [name for name in own if fold(name)[0] == fold(text)[:1] or len(text) <= len(name)]
    short = [
        name for name in own if len(name) == len(text) == 3 and fold(name)[0] == fold(text)[:1]
    ]
    if not new and (close := nearest(text, alike, 0.75) or nearest(text, short, 0.6)):
        message = f"{one.name} has no {quoted(text)}, but it is close to {listed(close)}."
        raise GmError("unknown_name", message, fix=Fix("new_trait"), close=close)
    return trait_name(text)


def parse_factor(text: str) -> Factor:
    """`ATTRIBUTE[±N]`, or a plain number (R43). The attribute is as written."""
    found = re.fullmatch(r"(.*?) ?([+-] ?[0-9]+)?", plain_minus(text).strip())
    if as_number(text) is not None or not found or not found[1]:
        return Factor("", parse_number(text, "A damage factor"))
    return Factor(
        trait_name(found[1]), parse_number((found[2] or "0").replace(" ", ""), "A factor")
    )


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

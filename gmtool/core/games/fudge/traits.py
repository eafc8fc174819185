"""A standard Fudge character: what her traits add to a roll, and raising them (R42)."""

import re
from collections.abc import Mapping
from dataclasses import field, replace
from typing import ClassVar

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

_SKILL_COSTS = {1: 2, 2: 4, 3: 8, 4: 16, 5: 30}
_ATTRIBUTE_COST_FACTOR = 3
GIFT_COST, POWER_COST = 6, 12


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
        """The levels spent on attributes, from Fair, and on skills, from Poor (R41)."""
        return sum(self.attributes.values()), sum(rating - POOR for rating in self.skills.values())


def trait_key(name: str) -> str:
    """What a bonus or an effect calls the trait."""
    return name.lower()


def trait_terms(hero: FudgeCharacter, name: str, otherwise: int = POOR) -> list[Term]:
    """A trait with what her powers and effects do to it. One that she lacks is at `otherwise`."""
    own_name = same_name(name, hero.traits)
    rating = hero.traits[own_name] if own_name else otherwise
    label = f"{own_name or capitalized(name)} {rung_word(rating, hero.ladder)}"
    if own_name is None and otherwise == POOR:
        label += " (untrained)"
    term = Term("attribute" if own_name in hero.attributes else "skill", label, rating)
    return [term, *hero.boosts(trait_key(own_name or name), rating, hero.ladder)]


def rating_now(hero: FudgeCharacter, name: str) -> int:
    return sum(term.value for term in trait_terms(hero, name))


def trait_meant(hero: FudgeCharacter, text: str, new: bool) -> str:
    """One of her traits, or else a new name. A near miss is taken for a typo unless `new` (R40)."""
    traits = list(hero.traits)
    if name := same_name(text, traits):
        return name
    if not new:
        if best_matches(text, traits):
            return pick(text, traits, "a trait")
        if close := _near_misses(text, traits):
            message = f"{hero.name} has no {quoted(text)}, but it is close to {listed(close)}."
            raise GmError("unknown_name", message, fix=Fix("new_trait"), close=close)
    return trait_name(text)


def _near_misses(text: str, traits: list[str]) -> list[str]:
    same_start = [name for name in traits if fold(name)[0] == fold(text)[:1]]
    # A longer word that starts otherwise is another word: Stealth is no slip for Health.
    alike = [name for name in traits if name in same_start or len(text) <= len(name)]
    short = [name for name in same_start if len(name) == len(text) == 3]
    return nearest(text, alike, 0.75) or nearest(text, short, 0.6)


def parse_factor(text: str) -> Factor:
    """`ATTRIBUTE[±N]`, or a plain number (R43). The attribute is as written."""
    match = re.fullmatch(r"(.*?) ?([+-] ?[0-9]+)?", plain_minus(text).strip())
    if as_number(text) is not None or not match or not match[1]:
        return Factor("", parse_number(text, "A damage factor"))
    return Factor(
        trait_name(match[1]), parse_number((match[2] or "0").replace(" ", ""), "A factor")
    )


def skill_cost(rating: int) -> int:
    """What it costs to raise a skill to this rating."""
    return 1 if rating < min(_SKILL_COSTS) else _SKILL_COSTS.get(rating, 50)


def _trait_raise(hero: FudgeCharacter, name: str) -> Raise:
    rating = hero.traits.get(name, POOR)
    cost = skill_cost(rating + 1) * (_ATTRIBUTE_COST_FACTOR if name in hero.attributes else 1)
    return Raise(name, rung_word(rating, hero.ladder), rung_word(rating + 1, hero.ladder), cost)


def raises(hero: FudgeCharacter) -> list[Raise]:
    return [
        _trait_raise(hero, name) for name, rating in hero.traits.items() if rating < HIGHEST_RATING
    ]


def raised(hero: FudgeCharacter, purchase: Purchase) -> tuple[Raise, FudgeCharacter]:
    name = purchase.name
    match purchase.kind:
        case "perk":
            raise lacking(hero, "perks")
        case "gift":
            step = Raise(name, None, "gift", GIFT_COST)
            hero = replace(hero, gifts=(*hero.gifts, Quirk(name)))
        case "power" if hero.power(name):
            step = Raise(name, "power", "greater power", None)
        case "power":
            step = Raise(name, None, "power", POWER_COST)
            hero = hero.with_power(Power(name))
        case "fault":
            step = Raise(name, "fault", "gone", None)
            hero = replace(hero, faults=tuple(fault for fault in hero.faults if fault.name != name))
        case _:
            step = _trait_raise(hero, name)
            higher = {name: hero.traits.get(name, POOR) + 1}
            if name in hero.attributes:
                hero = replace(hero, attributes={**hero.attributes, **higher})
            else:
                hero = replace(hero, skills={**hero.skills, **higher})
    if purchase.cost is not None:
        step = replace(step, cost=purchase.cost)
    return step, hero

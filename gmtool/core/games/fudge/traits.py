"""A standard Fudge character, and what her traits add to a roll."""

import re
from collections.abc import Mapping
from dataclasses import field
from typing import ClassVar

from gmtool.core.combat.attacks import Factor
from gmtool.core.combat.wounds import TRACKS, Boxes
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import Term
from gmtool.core.errors import Fix, GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import (
    best_matches,
    capitalized,
    fold,
    nearest,
    pick,
    same_name,
    trait_name,
)
from gmtool.core.text.numbers import as_number, parse_number, plain_minus
from gmtool.core.text.phrases import listed, quoted

POOR = -2
"""The rating of a skill that she lacks (R40)."""
MAX_SCALE = 99
USUAL_ODF = Factor("Strength")
"""For an attack that is given none."""


@frozen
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

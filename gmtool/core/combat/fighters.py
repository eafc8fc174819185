"""A fighter's state within a round: her tactics, and how her Speed is split and carried (R11)."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.wounds import Boxes, is_down
from gmtool.core.dice.methods import draw
from gmtool.core.dice.rolls import Roller
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, Side, remembered
from gmtool.core.games.rules import CombatRules, combat_rules
from gmtool.core.text.phrases import as_number, plain_minus, quoted, signed
from gmtool.core.value_class import replace, value_class

_D6_TACTICS = {1: -2, 2: -1, 3: 0, 4: 0, 5: 1, 6: 2}


def parse_tactics(text: str, stream: Random) -> int:
    """Read a number, `d6:N`, two Fudge faces, or `random`, which rolls the d6."""
    word = plain_minus(text).strip().lower()
    if word in ("+0", "-0"):
        raise GmError(
            "bad_value",
            f"{quoted(text)} could be the number 0, or two faces that make {word[0]}1.",
            f"Type 0, or {word[0]}1.",
        )
    if len(word) > 1 and "random".startswith(word):
        return _D6_TACTICS[draw(stream, 6)]
    if re.fullmatch(r"[+0-]{2}", word):
        return word.count("+") - word.count("-")
    if re.fullmatch(r"d6:[1-6]", word):
        return _D6_TACTICS[int(word[-1])]
    number = as_number(word)
    if number is None or abs(number) > 2:
        raise GmError(
            "bad_value",
            f"Tactics can't be {quoted(text)}.",
            "Use -2 to +2, two Fudge faces (++, +-, 0+), d6:1 to d6:6, or random.",
        )
    return number


@value_class
class Stance:
    """What a fight remembers about a fighter beyond her sheet."""

    tactics: int = 0
    carry: int = 0
    spent: int = 0
    """Fresh Speed used this round. What is left is derived, so an edit to Speed stays right."""
    defended: bool = False
    attacked: bool = False
    hidden: bool = False
    began: Boxes | None = None
    """Her wounds before this round's first blow at her, for `wounds-apply round-end`."""
    more_attacks: int = 0
    """How many attacks she has made this round after the first."""
    side: Side | None = None
    """The side that she is on for this fight only."""
    warned: tuple[str, ...] = ()
    """Her powers whose downsides the GM has been shown in this fight (R57)."""

    @property
    def attacks_made(self) -> int:
        return self.more_attacks + (1 if self.attacked else 0)

    def lasting(self, carry: int = 0) -> "Stance":
        """What outlives the round."""
        return Stance(carry=carry, hidden=self.hidden, side=self.side, warned=self.warned)


@remembered
def _speed(character: Combatant) -> int:
    return combat_rules(character).speed(character)


@remembered
def _roller(character: Combatant, key: str, hidden: bool) -> Roller:
    return Roller(key, character.name, character.pc, hidden)


@value_class
class Fighter:
    """A character in a fight."""

    character: Combatant
    stance: Stance = Stance()

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def rules(self) -> CombatRules[Combatant]:
        return combat_rules(self.character)

    @property
    def speed(self) -> int:
        return _speed(self.character)

    @property
    def fresh(self) -> int:
        """What is left of this round's Speed."""
        speed = _speed(self.character)
        return _up_to(speed - self.stance.spent, speed)

    @property
    def carry(self) -> int:
        """The carried Speed that her next defense gets."""
        return 0 if self.stance.defended else self.stance.carry

    @property
    def side(self) -> Side:
        by_role: Side = "ally" if self.character.pc else "foe"
        return self.stance.side or self.character.side or by_role

    @property
    def attacks_left(self) -> int:
        """How many more attacks she may make this round (R15, R28)."""
        if self.character.busy_with:
            return 0
        return self.character.attacks_a_round - self.stance.attacks_made

    @property
    def next_stance(self) -> Stance:
        """Hers in the next round: unused Speed carries, and tactics reset (R11)."""
        return self.stance.lasting(carry=self.fresh)

    def roller(self, key: str) -> Roller:
        return _roller(self.character, key, self.stance.hidden)

    def as_judged(self, wounds: Boxes) -> Combatant:
        """Her character with the wounds that count, where they bear on what is blocked (R14)."""
        character = self.character
        if wounds != character.wounds and character.minds_wounds:
            return replace(character, wounds=wounds)
        return character

    def changed(self, **changes: Any) -> "Fighter":
        """The same fighter, with these changes to her character."""
        return Fighter(replace(self.character, **changes), self.stance)

    def with_stance(self, **changes: Any) -> "Fighter":
        """The same fighter, with these changes to her stance."""
        return Fighter(self.character, replace(self.stance, **changes))

    def with_wounds(self, wounds: Boxes) -> "Fighter":
        """With the marks that a blow left. Under `wounds-apply round-end` they don't count yet."""
        began = self.stance.began or self.character.wounds
        return Fighter(self.character.with_wounds(wounds), replace(self.stance, began=began))

    def after_attack(self, attack: Attack) -> "Fighter":
        """A power's use is spent as its offense is rolled, but a form's by changing shape (R27)."""
        character = self.character
        power = character.power_behind(attack)
        if power and power.uses and not power.form:
            character = character.with_power(power.used_once())
        stance = replace(self.stance, attacked=True, more_attacks=self.stance.attacks_made)
        return Fighter(character, stance)

    def can_act(self, round_end: bool) -> bool:
        return not (is_down(self.judged_wounds(round_end)) or self.character.out)

    def after_defense(self, portion: int) -> "Fighter":
        stance = replace(self.stance, spent=self.stance.spent + portion, defended=True)
        return Fighter(self.character, stance)

    def judged_wounds(self, round_end: bool) -> Boxes:
        """The wounds that count against her now."""
        began = self.stance.began
        return began if round_end and began is not None else self.character.wounds


def _up_to(value: int, end: int) -> int:
    """`value`, kept between 0 and `end`, which may be negative."""
    low, high = (0, end) if end > 0 else (end, 0)
    return min(max(value, low), high)


def default_portion(fighter: Fighter) -> int:
    """The fresh Speed that a defense takes unless the GM says otherwise."""
    if fighter.speed >= 0:
        return fighter.fresh
    if fighter.stance.defended:
        return 0
    return _up_to(fighter.speed - fighter.carry, fighter.fresh)


def check_portions(fighter: Fighter, portions: Sequence[int]) -> None:
    left = fighter.fresh
    for portion in portions:
        if portion != _up_to(portion, left):
            raise GmError(
                "against_rules",
                f"{fighter.name} has {signed(left)} of Speed left this round, "
                f"so a defense can't take {signed(portion)} (R11).",
                f"Give a portion from 0 to {signed(left)}." if left else "Only 0 is left to give.",
            )
        left -= portion


def fresh_round(fighter: Fighter) -> Fighter:
    """The fighter at the top of a round, at tactics 0, with the Speed that she carries now."""
    return Fighter(fighter.character, Stance(carry=fighter.carry, side=fighter.stance.side))

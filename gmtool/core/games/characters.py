"""What every game's characters have, and what those who fight have too, as plain values."""

from dataclasses import replace
from typing import ClassVar, Literal, Self

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.combat.effects import Effect, effect_terms
from gmtool.core.combat.powers import (
    Power,
    power_terms,
    powers_after_fight,
    rating_terms,
    with_power,
    with_uses_back,
)
from gmtool.core.combat.wounds import TRACKS, UNHURT, Boxes, is_down
from gmtool.core.counters import Counters, with_full_hit_points
from gmtool.core.dice.rolls import Term
from gmtool.core.text.names import fold, pick
from gmtool.core.value_class import value_class

Role = Literal["pc", "npc"]
Side = Literal["ally", "foe", "bystander"]
SIDES: tuple[Side, ...] = ("ally", "foe", "bystander")

MAX_TEXT = 20_000
MAX_PHRASE = 200
MAX_TRAITS = 200
MAX_LEVEL = 99


@value_class
class Defense:
    trait: str | None = None
    """What she defends with: a discipline in SuperFudge, a skill or an attribute in Fudge."""
    armor: int = 0
    ddf: Factor | None = None


@value_class
class Quirk:
    """A gift or a fault."""

    name: str
    points: int = 1


@value_class
class Character:
    game: ClassVar[str]

    name: str
    role: Role = "pc"
    player: str = ""
    active: bool = True
    effects: tuple[Effect, ...] = ()
    notes: str = ""
    gm_notes: str = ""
    counters: Counters = ()

    @property
    def pc(self) -> bool:
        return self.role == "pc"

    @property
    def down(self) -> bool:
        return False

    @property
    def out(self) -> bool:
        """Whether an effect keeps her from acting, as being held or asleep does (R33)."""
        return any(effect.out and not effect.waiting for effect in self.effects)

    @property
    def worn(self) -> bool:
        """Whether play has left a mark on her that the GM should keep in sight."""
        return bool(self.effects)

    def unhurt(self) -> Self:
        """As she would be if nothing had befallen her."""
        return replace(self, effects=(), counters=with_full_hit_points(self.counters))


@value_class
class Combatant(Character):
    """A character of any game that has blows and wound tracks."""

    gifts: tuple[Quirk, ...] = ()
    faults: tuple[Quirk, ...] = ()
    powers: tuple[Power, ...] = ()
    attacks: tuple[Attack, ...] = ()
    defense: Defense = Defense()
    track: Boxes = TRACKS["pc"]
    wounds: Boxes = UNHURT
    usual: str = ""
    """The power whose attack is her usual one, if it is a power's (R26)."""
    side: Side | None = None
    """None leaves it to her role (R39)."""

    @property
    def all_attacks(self) -> list[Attack]:
        return [*self.attacks, *(power.attack for power in self.powers if power.attack)]

    @property
    def attacks_a_round(self) -> int:
        return 1 + sum(power.extra_attacks for power in self.powers if power.on)

    def power(self, name: str) -> Power | None:
        return next((power for power in self.powers if power.name == name), None)

    def power_behind(self, attack: Attack) -> Power | None:
        """The power that this attack belongs to, if any."""
        power = self.power(attack.label)
        return power if power and power.attack else None

    def with_power(self, power: Power) -> Self:
        return replace(self, powers=with_power(self.powers, power))

    def boosts(self, attribute: str, bought: int, ladder: str = "standard") -> list[Term]:
        """What her powers and effects add to an attribute, wherever it counts (R9, R26, R34)."""
        return [
            *rating_terms(self.powers, attribute, bought, ladder),
            *power_terms(self.powers, attribute),
            *effect_terms(self.effects, attribute),
        ]

    def roll_terms(self, *targets: str) -> list[Term]:
        """What her powers and effects add to every roll, and to those of these kinds."""
        return [*power_terms(self.powers, "all"), *effect_terms(self.effects, "all", *targets)]

    @property
    def down(self) -> bool:
        return is_down(self.wounds)

    @property
    def worn(self) -> bool:
        return bool(self.effects) or any(self.wounds)

    def unhurt(self) -> Self:
        rested = with_uses_back(powers_after_fight(self.powers), "fight", "session")
        powers = tuple(
            power.switched(not power.starts_off) if power.gives else power for power in rested
        )
        return replace(super().unhurt(), wounds=UNHURT, powers=powers)

    def copied(self, name: str) -> Self:
        """A fresh NPC like her, as each of a mob is."""
        return replace(self.unhurt(), name=name, role="npc", player="")


def parse_side(text: str) -> Side:
    synonyms = {"enemy": "foe", "friend": "ally", "neutral": "bystander"}
    return pick(synonyms.get(fold(text), text), SIDES, "a side", "bad_value")

"""An attack: what is rolled, the orders that bear on the rolls, and what two totals come to."""

from dataclasses import fields
from typing import Any, Literal

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.wounds import Boxes, Level, condition, wound_for_margin, wound_penalty
from gmtool.core.dice.methods import Throw
from gmtool.core.dice.rolls import Term
from gmtool.core.value_class import replace, value_class

Shot = Literal["ranged", "thrown"]
SHOTS: tuple[Shot, ...] = ("ranged", "thrown")


@value_class
class Factor:
    """A damage factor: an attribute and her Scale with `amount`, or else `amount` alone (R43)."""

    attribute: str = ""
    amount: int = 0


@value_class
class Attack:
    label: str = "brawn"
    attribute: str = "brawn"
    """The trait that is rolled."""
    discipline: str | None = None
    weapon: int = 0
    vs: str = ""
    """The attribute that the target defends with, in place of her usual defense (R30)."""
    kind: str = ""
    nonlethal: bool = False
    inflicts: Effect | None = None
    """Put on in place of a wound, as `also` is beside one (R32). An attack has one or neither."""
    also: Effect | None = None
    odf: Factor | None = None
    difficulty: int | None = None
    """The GM's, for one blow, which it makes a shot (R44)."""
    shot: Shot | None = None
    """Set on a stored attack that is always a shot (R58)."""
    surprise: bool = False
    """The GM's, for one shot that its target doesn't see coming (R59)."""

    @property
    def is_shot(self) -> bool:
        return self.shot is not None or self.difficulty is not None

    @property
    def effect(self) -> Effect | None:
        return self.inflicts or self.also

    @property
    def has_riders(self) -> bool:
        return any(getattr(self, name) for name in RIDERS)


RIDERS = ("vs", "kind", "nonlethal", "inflicts", "also")
"""The parts that make an attack more than a plain blow."""
NO_EFFECT = Effect("")
"""Given as `inflicts` or `also`, it takes that part off."""
NO_DIFFICULTY: Literal["none"] = "none"
"""Given as `difficulty`, it takes off the one that was kept from an earlier round."""
PARTS_OF_AN_ATTACK = [part.name for part in fields(Attack) if part.name not in ("label", "shot")]
"""Those that the GM's orders can change for one blow."""


def with_parts(attack: Attack, **parts: Any) -> Attack:
    """The attack with each part that isn't None. Giving `inflicts` or `also` clears the other."""
    changes = {name: value for name, value in parts.items() if value is not None}
    for part, other in (("inflicts", "also"), ("also", "inflicts")):
        if changes.get(part) == NO_EFFECT:
            changes[part] = None
        elif changes.get(part):
            changes[other] = None
    if changes.get("difficulty") == NO_DIFFICULTY:
        changes["difficulty"] = None
    return replace(attack, **changes)


def factor_text(factor: Factor) -> str:
    if factor.amount:
        return f"{factor.attribute}{factor.amount:+d}"
    return factor.attribute or "0"


@value_class
class Orders:
    """The GM's word on one fighter's rolls. None leaves a part as her sheet has it.

    A discipline of "" means that she rolls without one.
    """

    attack: str | None = None
    attribute: str | None = None
    discipline: str | None = None
    coins: int | None = None
    weapon: int | None = None
    mod: int | None = None
    defense_discipline: str | None = None
    defense_coins: int | None = None
    defense_mod: int | None = None
    tactics: int | None = None
    no_penalty: bool = False
    extra: bool = False
    force: bool = False
    speed: tuple[int | None, ...] = ()
    """Portions of fresh Speed for her defenses, in order. None takes the default."""
    dice: tuple[Throw, ...] = ()
    defense_dice: tuple[Throw, ...] = ()
    redirect: str | None = None
    """Whom she strikes instead if her target is down."""
    covers: tuple[str, ...] = ()
    """Those whose blows she takes this round (R38)."""
    vs: str | None = None
    kind: str | None = None
    nonlethal: bool | None = None
    inflicts: Effect | None = None
    also: Effect | None = None
    odf: Factor | None = None
    ddf: Factor | None = None
    difficulty: int | Literal["none"] | None = None
    surprise: bool | None = None
    given_defense_dice: bool = False
    """The GM declared some, so she dodges any shot (R59). Rolling fills in `defense_dice` too."""

    @property
    def defense_trait(self) -> str | None:
        """What she defends with, in any game. A paused round stores it under SuperFudge's word."""
        return self.defense_discipline

    def applied_to(self, attack: Attack) -> Attack:
        """The attack as these orders have it."""
        return with_parts(attack, **{part: getattr(self, part) for part in PARTS_OF_AN_ATTACK})


@value_class
class Circumstances:
    """How things stand for one roll."""

    method: str
    orders: Orders
    wounds: Boxes
    """Those that count now (R13, R14)."""
    attack: Attack
    """The one that is being made, or defended against."""
    tactics: int = 0
    portion: int = 0
    """The fresh Speed that this defense takes, as `carry` is the carried Speed (R11)."""
    carry: int = 0
    resisted: bool = True
    """Whether the target rolls against the attack."""

    @property
    def wound_terms(self) -> list[Term]:
        return wound_terms(self.wounds, waived=self.orders.no_penalty)


def wound_terms(wounds: Boxes, waived: bool) -> list[Term]:
    penalty = 0 if waived else wound_penalty(wounds)
    return [Term("wound", condition(wounds), penalty)] if penalty else []


@value_class
class Landing:
    """What an offense total comes to against a defense total."""

    hit: bool = False
    wound: Level | None = None
    """Before anything that the attack itself changes, such as being nonlethal."""
    damage: int | None = None
    graze: bool = False
    feeble: bool = False
    """It beat the defense, but with too poor a total to hit (R44)."""


def margin_over(offense: int, defense: int, difficulty: int | None) -> int:
    """A dodged shot's margin counts from the higher of the dodge and its difficulty (R59)."""
    return offense - (defense if difficulty is None else max(defense, difficulty))


@value_class
class Judge:
    """Says how a blow lands: by the margin alone, unless a game has more to say."""

    factors: tuple[Term, ...] = ()
    """What is added to the margin to make damage."""
    difficulty: int | None = None
    """What the offense must meet as well, in a shot that is dodged (R59)."""

    def landing(self, offense: int, defense: int) -> Landing:
        return Landing(offense > defense, wound_for_margin(offense - defense))

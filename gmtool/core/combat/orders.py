"""What bears on one fighter's rolls, beyond her sheet."""

from dataclasses import fields

from gmtool.core.combat.attacks import Attack, Factor, with_parts
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.wounds import Boxes, condition, wound_penalty
from gmtool.core.dice.rolls import Term
from gmtool.core.dice.throws import Throw
from gmtool.core.frozen import frozen

PARTS_OF_AN_ATTACK = [one.name for one in fields(Attack) if one.name != "label"]


@frozen
class Orders:
    """The GM's word on one fighter's rolls. None leaves the sheet's habit; "" is no discipline."""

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
    difficulty: int | None = None

    def shaped(self, attack: Attack) -> Attack:
        """The attack as these orders have it."""
        return with_parts(attack, **{part: getattr(self, part) for part in PARTS_OF_AN_ATTACK})


@frozen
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

    @property
    def wound_terms(self) -> list[Term]:
        return wound_terms(self.wounds, waived=self.orders.no_penalty)


def wound_terms(wounds: Boxes, waived: bool) -> list[Term]:
    penalty = 0 if waived else wound_penalty(wounds)
    return [Term("wound", condition(wounds), penalty)] if penalty else []

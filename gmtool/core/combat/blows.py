"""One blow: the offense, the defense, and what came of them."""

from dataclasses import dataclass
from typing import Literal

from gmtool.core.combat.fighters import Fighter, check_portions, default_portion
from gmtool.core.combat.orders import Circumstances, Orders
from gmtool.core.combat.wounds import UNHURT, Boxes, Level, is_down
from gmtool.core.dice.rolls import KarmaDie, Roll, Roller, RollPlan

Outcome = Literal["hit", "miss", "lost", "skipped"]


@dataclass(frozen=True)
class Blow:
    attacker: Roller
    defender: Roller
    offense: Roll
    defense: Roll | None
    outcome: Outcome
    nth: int = 0
    """Which of the attacker's attacks this is, from 0."""
    slot: int = 0
    """Which of that attack's targets this is, from 0."""
    wound: Level | None = None
    marked: Level | None = None
    karma: KarmaDie | None = None
    track: Boxes = UNHURT
    wounds: Boxes = UNHURT
    """The defender's marks after the blow."""

    @property
    def margin(self) -> int | None:
        return None if self.defense is None else self.offense.total - self.defense.total


def offense_plan(fighter: Fighter, orders: Orders, wounds: Boxes, method: str) -> RollPlan:
    now = Circumstances(method, orders, wounds, fighter.stance.tactics)
    return fighter.rules.offense_plan(fighter.character, now)


def defense_plan(
    fighter: Fighter, orders: Orders, wounds: Boxes, method: str, nth: int = 0
) -> tuple[RollPlan, int]:
    """Her `nth` defense, and the fresh Speed that it takes. Down, she has no dice to roll (R16)."""
    if is_down(wounds):
        terms = fighter.rules.helpless_terms(fighter.character, orders)
        return RollPlan(None, terms=terms, title="defense"), 0
    portion = orders.speed[nth] if nth < len(orders.speed) else None
    # Outside a fight her stance stays blank, and the default is then the whole of Speed.
    portion = default_portion(fighter) if portion is None else portion
    check_portions(fighter, [portion])
    now = Circumstances(method, orders, wounds, fighter.stance.tactics, portion, fighter.carry)
    return fighter.rules.defense_plan(fighter.character, now), portion

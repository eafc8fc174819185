"""One blow: the offense, the defense, and what came of them."""

from dataclasses import replace
from typing import Literal

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import with_effects
from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.fighters import Fighter, check_portions, default_portion
from gmtool.core.combat.landing import Judge
from gmtool.core.combat.orders import Circumstances, Orders
from gmtool.core.combat.wounds import UNHURT, Boxes, Level, is_down, take_wound
from gmtool.core.dice.rolls import KarmaDie, Roll, Roller, RollPlan, Term
from gmtool.core.frozen import frozen

Outcome = Literal["hit", "miss", "lost", "skipped"]


@frozen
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
    inflicted: str | None = None
    """The name of the effect that it put on."""
    held: bool = False
    """It was lost because the attacker was out, and not down."""
    covered: Roller | None = None
    """The ward whose blow the defender took (R38)."""
    factors: tuple[Term, ...] = ()
    damage: int | None = None
    graze: bool = False
    foiled: Literal["feeble", "outnumbered"] | None = None
    """Why it missed, though it beat the defense (R44, R47)."""

    @property
    def margin(self) -> int | None:
        return None if self.defense is None else self.offense.total - self.defense.total


def offense_plan(
    fighter: Fighter, orders: Orders, wounds: Boxes, method: str, attack: Attack
) -> RollPlan:
    now = Circumstances(method, orders, wounds, attack, fighter.stance.tactics)
    return fighter.rules.offense_plan(fighter.character, now)


def defense_plan(
    fighter: Fighter, orders: Orders, wounds: Boxes, method: str, attack: Attack, nth: int = 0
) -> tuple[RollPlan, int | None]:
    """Her defense against `attack`, and its portion of fresh Speed if it is one that takes any.

    `nth` counts those that did so before it. Down, out or shot at, she rolls nothing (R33, R44).
    """
    now, one = (
        Circumstances(method, orders, wounds, attack, fighter.stance.tactics),
        fighter.character,
    )
    if is_down(wounds) or one.out or attack.difficulty is not None:
        return RollPlan(None, terms=fighter.rules.helpless_terms(one, now), title="defense"), None
    if attack.vs:
        return fighter.rules.defense_plan(one, now), None
    portion = orders.speed[nth] if nth < len(orders.speed) else None
    # Outside a fight her stance stays blank, and the default is then the whole of Speed.
    portion = default_portion(fighter) if portion is None else portion
    check_portions(fighter, [portion])
    now = replace(now, portion=portion, carry=fighter.carry)
    return fighter.rules.defense_plan(one, now), portion


def struck(
    target: Fighter, attack: Attack, rounds: int, wound: Level | None
) -> tuple[Fighter, Level | None, Level | None]:
    """The target of a hit afterward, her wound, and the box marked. `rounds` times the effect."""
    marked, one = None, target.character
    if wound:
        wound, wounds, marked = take_wound(one.track, one.wounds, wound, attack.nonlethal)
        target = target.with_wounds(wounds)
    if attack.effect:
        effect = replace(attack.effect, rounds=rounds or None, inflicted=True, waiting=True)
        target = target.changed(effects=with_effects(one.effects, effect))
    return target, wound, marked


def judge_of(
    exchange: Exchange, attack: Attack, attacker: Fighter, key: str, target: Fighter
) -> Judge:
    """For a blow at `target`, whose key is `key`."""
    orders, wounds = exchange.orders_for(key), target.judged_wounds(exchange.round_end)
    now = Circumstances(exchange.method, orders, wounds, attack)
    return attacker.rules.judge(attacker.character, target.character, now, exchange.graze)

"""The exact odds of one blow, and of each choice of tactics."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import product

from gmtool.core.combat.attacks import Attack, Judge, Landing
from gmtool.core.combat.exchange import (
    Exchange,
    Strike,
    defense_plan,
    judge_of,
    offense_plan,
    struck,
)
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.legality import ready_attack
from gmtool.core.combat.wounds import WOUND_LEVELS, Level
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.odds.distributions import Distribution
from gmtool.core.odds.rolls import bonus, luck, open_roll
from gmtool.core.value_class import value_class

TACTICS = (2, 1, 0, -1, -2)
HARMS = (None, *WOUND_LEVELS)
"""What a blow can do, from no wound up."""


@value_class
class BlowOdds:
    attacker: Fighter
    defender: Fighter
    offense: RollPlan
    defense: RollPlan
    attack: Attack
    judge: Judge
    hit: Fraction
    """The chance of a hit, and so of any effect that the attack has."""
    graze: Fraction
    wounds: Mapping[Level | None, Fraction]
    """None is no wound, whether it hits or not."""
    marks: Mapping[Level, Level | None]
    """The box that each wound would mark, given those marked already."""
    down: Fraction
    """The chance that the defender is down afterward."""

    @property
    def harmless(self) -> Fraction:
        """The chance of a hit with no wound."""
        return self.wounds[None] - (1 - self.hit)


@value_class
class TacticsOdds:
    tactics: int
    blow: BlowOdds
    counter: BlowOdds | None
    """The defender's blow back, unless she is down or out."""


def landing_chances(
    judge: Judge, offense: Distribution, defense: Distribution
) -> dict[Landing, Fraction]:
    ways: Counter[Landing] = Counter()
    for (total, weight), (defense_total, count) in product(
        offense.weights.items(), defense.weights.items()
    ):
        ways[judge.landing(total, defense_total)] += weight * count
    return {
        landing: Fraction(count, offense.out_of * defense.out_of) for landing, count in ways.items()
    }


def after_hit(
    target: Fighter, attack: Attack, level: Level | None
) -> tuple[Fighter, Level | None, Level | None]:
    """What `struck` gives for a hit that is judged to be of `level`, with any effect untimed."""
    return struck(target, attack, 0, None if attack.inflicts else level)


def _offense(exchange: Exchange, key: str, fighter: Fighter, attack: Attack) -> RollPlan:
    orders, wounds = exchange.orders_for(key), fighter.judged_wounds(exchange.round_end)
    plan = offense_plan(fighter, orders, wounds, exchange.method, attack)
    return open_roll(plan, next(iter(orders.dice), None)).plan


def _defense(exchange: Exchange, key: str, fighter: Fighter, attack: Attack) -> RollPlan:
    orders, wounds = exchange.orders_for(key), fighter.judged_wounds(exchange.round_end)
    plan = defense_plan(fighter, orders, wounds, exchange.method, attack)[0]
    return open_roll(plan, next(iter(orders.defense_dice), None)).plan if plan.method else plan


def blow_odds(
    exchange: Exchange, fighters: Mapping[str, Fighter], strike: Strike, defender: str
) -> BlowOdds:
    """The odds of the strike's blow at `defender`, if it is the next that she faces."""
    attacker = exchange.as_ordered(strike.attacker, fighters[strike.attacker])
    target = exchange.as_ordered(defender, fighters[defender])
    attack = exchange.attack_of(strike, attacker)
    offense = _offense(exchange, strike.attacker, attacker, attack)
    defense = _defense(exchange, defender, target, attack)
    judge = judge_of(exchange, attack, attacker, defender, target)
    totals = (luck(plan).shifted(bonus(plan)) for plan in (offense, defense))
    wounds: dict[Level | None, Fraction] = dict.fromkeys(HARMS, Fraction(0))
    marks: dict[Level, Level | None] = {}
    hit = graze = down = Fraction(0)
    for landing, chance in landing_chances(judge, *totals).items():
        after, wound, marked = after_hit(target, attack, landing.wound)
        wounds[wound] += chance
        if landing.hit:
            hit += chance
        if landing.graze and not attack.inflicts:
            graze += chance
        if after.character.down:
            down += chance
        if wound:
            marks[wound] = marked
    return BlowOdds(
        attacker, target, offense, defense, attack, judge, hit, graze, wounds, marks, down
    )


def tactics_odds(
    exchange: Exchange, fighters: Mapping[str, Fighter], strike: Strike, defender: str
) -> list[TacticsOdds]:
    """What each of the attacker's choices does to her blow, and to the blow that comes back."""
    attacker, target = strike.attacker, fighters[defender]
    label = exchange.orders_for(defender).attack or ready_attack(target.character, None).label
    answer = Strike(defender, ((attacker,),), label) if target.can_act(exchange.round_end) else None
    choices = []
    for tactics in TACTICS:
        chosen = exchange.with_orders(
            attacker, replace(exchange.orders_for(attacker), tactics=tactics)
        )
        counter = blow_odds(chosen, fighters, answer, attacker) if answer else None
        choices.append(TacticsOdds(tactics, blow_odds(chosen, fighters, strike, defender), counter))
    return choices

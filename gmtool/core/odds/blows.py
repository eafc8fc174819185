"""The exact odds of one blow, and of each choice of tactics."""

import sys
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
from gmtool.core.combat.powers import immunity
from gmtool.core.combat.soaking import Soak, soaks_of, wound_past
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
    immune: str = ""
    """The defender's power that the attack can't get past (R55)."""
    pools: tuple[Soak, ...] = ()
    """Each pool over the defender, with all that it could take (R56)."""

    @property
    def harmless(self) -> Fraction:
        """The chance of a hit with no wound."""
        return self.wounds[None] - (1 - self.hit)


@value_class
class TacticsOdds:
    tactics: int
    blow: BlowOdds
    counter: BlowOdds | None
    """The defender's blow back, unless she is down, out or busy."""


def pools_over(key: str, fighters: Mapping[str, Fighter], round_end: bool) -> tuple[Soak, ...]:
    """All that each pool over this fighter could take from one blow."""
    judged = {other: fighter.judged_wounds(round_end) for other, fighter in fighters.items()}
    return soaks_of(sys.maxsize, key, fighters, judged)


def landing_chances(
    judge: Judge, offense: Distribution, defense: Distribution, pools: tuple[Soak, ...] = ()
) -> dict[Landing, Fraction]:
    ways: Counter[Landing] = Counter()
    for (total, weight), (defense_total, count) in product(
        offense.weights.items(), defense.weights.items()
    ):
        landing = judge.landing(total, defense_total)
        if pools and landing.wound:
            harm = total - defense_total if landing.damage is None else landing.damage
            landing = replace(landing, wound=wound_past(pools, max(harm, 1), landing.wound))
        ways[landing] += weight * count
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
    rolled, met = (luck(plan).shifted(bonus(plan)) for plan in (offense, defense))
    wounds: dict[Level | None, Fraction] = dict.fromkeys(HARMS, Fraction(0))
    marks: dict[Level, Level | None] = {}
    hit = graze = down = Fraction(0)
    working = target.as_judged(target.judged_wounds(exchange.round_end)).working_powers
    immune = immunity(working, attack)
    pools = () if immune or attack.inflicts else pools_over(defender, fighters, exchange.round_end)
    landings = {Landing(): Fraction(1)} if immune else landing_chances(judge, rolled, met, pools)
    for landing, chance in landings.items():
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
    odds = BlowOdds(
        attacker, target, offense, defense, attack, judge, hit, graze, wounds, marks, down
    )
    return replace(odds, immune=immune.name if immune else "", pools=pools)


def tactics_odds(
    exchange: Exchange, fighters: Mapping[str, Fighter], strike: Strike, defender: str
) -> list[TacticsOdds]:
    """What each of the attacker's choices does to her blow, and to the blow that comes back."""
    attacker, target = strike.attacker, fighters[defender]
    label = exchange.orders_for(defender).attack or ready_attack(target.character, None).label
    answers = target.can_act(exchange.round_end) and not target.character.busy_with
    answer = Strike(defender, ((attacker,),), label) if answers else None
    # Having attacked, she doesn't dodge a shot that comes back (R59).
    afterward = {**fighters, attacker: fighters[attacker].with_stance(attacked=True)}
    choices = []
    for tactics in TACTICS:
        chosen = exchange.with_orders(
            attacker, replace(exchange.orders_for(attacker), tactics=tactics)
        )
        counter = blow_odds(chosen, afterward, answer, attacker) if answer else None
        choices.append(TacticsOdds(tactics, blow_odds(chosen, fighters, strike, defender), counter))
    return choices

"""The exact odds of one blow, and of each choice of tactics."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.blows import defense_plan, offense_plan, struck
from gmtool.core.combat.exchange import Exchange, Strike
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.legality import ready_attack
from gmtool.core.combat.wounds import WOUND_LEVELS, Level, wound_for_margin
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.frozen import frozen
from gmtool.core.odds.distributions import Distribution
from gmtool.core.odds.rolls import bonus, luck, open_roll

TACTICS = (2, 1, 0, -1, -2)
WoundChances = Mapping[Level | None, Fraction]


@frozen
class BlowOdds:
    attacker: Fighter
    defender: Fighter
    offense: RollPlan
    defense: RollPlan
    attack: Attack
    hit: Fraction
    """With it comes any effect that the attack has."""
    wounds: WoundChances
    """By margin. None is no wound."""
    marks: Mapping[Level, Level | None]
    """The box that each wound would mark, given those marked already."""
    down: Fraction
    """The chance that the defender is down afterward."""


@frozen
class TacticsOdds:
    tactics: int
    blow: BlowOdds
    counter: BlowOdds | None
    """The defender's blow back, unless she is down or out."""


def wound_chances(margins: Distribution) -> WoundChances:
    ways: dict[Level | None, int] = dict.fromkeys((None, *WOUND_LEVELS), 0)
    for margin, weight in margins.weights.items():
        ways[wound_for_margin(margin)] += weight
    return {level: Fraction(weight, margins.out_of) for level, weight in ways.items()}


def after_hit(
    target: Fighter, attack: Attack, level: Level
) -> tuple[Fighter, Level | None, Level | None]:
    """As `struck`, for a hit whose margin is that of `level`. An effect is left untimed."""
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
    striking, target = (
        exchange.as_ordered(key, fighters[key]) for key in (strike.attacker, defender)
    )
    attack = exchange.attack_of(strike, striking)
    offense = _offense(exchange, strike.attacker, striking, attack)
    defense = _defense(exchange, defender, target, attack)
    margins = luck(offense).minus(luck(defense)).shifted(bonus(offense) - bonus(defense))
    by_margin = wound_chances(margins)
    wounds = dict.fromkeys(by_margin, Fraction(0))
    marks: dict[Level, Level | None] = {}
    down = Fraction(0)
    for level, chance in by_margin.items():
        after, wound, marked = after_hit(target, attack, level) if level else (target, None, None)
        wounds[wound] += chance
        down += chance if after.character.down else 0
        if wound:
            marks[wound] = marked
    hit = 1 - by_margin[None]
    return BlowOdds(striking, target, offense, defense, attack, hit, wounds, marks, down)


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

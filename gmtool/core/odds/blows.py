"""The exact odds of one blow, and of each choice of tactics."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.blows import defense_plan, offense_plan
from gmtool.core.combat.exchange import Exchange, Strike
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import WOUND_LEVELS, Level, is_down, mark_wound, wound_for_margin
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.odds.distributions import Distribution
from gmtool.core.odds.rolls import bonus, luck, open_roll

TACTICS = (2, 1, 0, -1, -2)
WoundChances = Mapping[Level | None, Fraction]


@dataclass(frozen=True)
class BlowOdds:
    attacker: Fighter
    defender: Fighter
    offense: RollPlan
    defense: RollPlan
    wounds: WoundChances
    """By margin. None is a miss."""
    marks: Mapping[Level, Level | None]
    """The box that each wound would mark, given those marked already."""
    down: Fraction
    """The chance that the defender is down afterward."""

    @property
    def hit(self) -> Fraction:
        return 1 - self.wounds[None]


@dataclass(frozen=True)
class TacticsOdds:
    tactics: int
    blow: BlowOdds
    counter: BlowOdds | None
    """The defender's blow back, unless she is down already."""


def wound_chances(margins: Distribution) -> WoundChances:
    ways: dict[Level | None, int] = dict.fromkeys((None, *WOUND_LEVELS), 0)
    for margin, weight in margins.weights.items():
        ways[wound_for_margin(margin)] += weight
    return {level: Fraction(weight, margins.out_of) for level, weight in ways.items()}


def _offense(exchange: Exchange, key: str, fighter: Fighter, attack: Attack) -> RollPlan:
    orders, wounds = exchange.orders_for(key), fighter.judged_wounds(exchange.round_end)
    plan = offense_plan(fighter, orders, wounds, exchange.method, attack)
    return open_roll(plan, next(iter(orders.dice), None)).plan


def _defense(exchange: Exchange, key: str, fighter: Fighter, attack: Attack) -> RollPlan:
    orders, wounds = exchange.orders_for(key), fighter.judged_wounds(exchange.round_end)
    plan = defense_plan(fighter, orders, wounds, exchange.method, attack)[0]
    return open_roll(plan, next(iter(orders.defense_dice), None)).plan if plan.method else plan


def blow_odds(
    exchange: Exchange, fighters: Mapping[str, Fighter], attacker: str, defender: str
) -> BlowOdds:
    """The odds of `attacker`'s blow, if it is the next that `defender` faces."""
    striking, struck = (exchange.as_ordered(key, fighters[key]) for key in (attacker, defender))
    attack = exchange.attack_of(Strike(attacker, ()), striking)
    offense = _offense(exchange, attacker, striking, attack)
    defense = _defense(exchange, defender, struck, attack)
    margins = luck(offense).minus(luck(defense)).shifted(bonus(offense) - bonus(defense))
    wounds, hero = wound_chances(margins), struck.character
    after = {level: mark_wound(hero.track, hero.wounds, level) for level in WOUND_LEVELS}
    down = sum(
        chance
        for level, chance in wounds.items()
        if is_down(after[level][0] if level else hero.wounds)
    )
    marks = {level: marked for level, (_, marked) in after.items()}
    return BlowOdds(striking, struck, offense, defense, wounds, marks, Fraction(down))


def tactics_odds(
    exchange: Exchange, fighters: Mapping[str, Fighter], attacker: str, defender: str
) -> list[TacticsOdds]:
    """What each of the attacker's choices does to her blow, and to the blow that comes back."""
    answers = not is_down(fighters[defender].judged_wounds(exchange.round_end))
    choices = []
    for tactics in TACTICS:
        chosen = exchange.with_orders(
            attacker, replace(exchange.orders_for(attacker), tactics=tactics)
        )
        counter = blow_odds(chosen, fighters, defender, attacker) if answers else None
        choices.append(
            TacticsOdds(tactics, blow_odds(chosen, fighters, attacker, defender), counter)
        )
    return choices

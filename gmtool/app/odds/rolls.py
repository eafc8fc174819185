"""`odds` and `odds attack`: the exact chances of anything that `roll` or `attack` takes."""

from dataclasses import replace
from fractions import Fraction
from math import prod

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign
from gmtool.app.checks.rolling import Check, RollRequest, note_doubts, whose
from gmtool.app.combat.exchanges import fighters_for
from gmtool.core.combat.exchange import Exchange, first_standing, ready_fighters, unfitness
from gmtool.core.errors import GmError
from gmtool.core.odds.blows import BlowOdds, TacticsOdds, blow_odds, tactics_odds
from gmtool.core.odds.habits import with_effects_held
from gmtool.core.odds.rolls import Contest, RollOdds, check_countable, contest, open_roll, roll_odds
from gmtool.core.value_class import value_class


@value_class
class CheckOdds:
    roll: RollOdds
    difficulty: int | None = None
    contest: Contest | None = None
    auto: bool = False

    @property
    def chance(self) -> Fraction | None:
        """The chance of success. None when nothing is at stake."""
        if self.auto:
            return Fraction(1)
        if self.contest:
            return self.contest.win
        if self.difficulty is None:
            return None
        if self.roll.plan.or_less:
            return self.roll.totals.chance(high=self.difficulty)
        return self.roll.totals.chance(low=self.difficulty)


@value_class
class ChecksOdds:
    checks: tuple[CheckOdds, ...]
    opponent: RollOdds | None = None
    times: int = 1
    note: str = ""

    @property
    def any_and_all(self) -> tuple[float, float] | None:
        """For several tries, the chances that at least one succeeds and that all do."""
        chances = [float(check.chance) for check in self.checks if check.chance is not None]
        # A group faces one opposing roll, so its tries aren't independent.
        if len(chances) * self.times < 2 or (self.opponent and len(chances) > 1):
            return None
        return 1 - prod(1 - chance for chance in chances) ** self.times, prod(chances) ** self.times


def amend_refused() -> GmError:
    return GmError(
        "usage",
        "odds changes nothing, so it can't --amend.",
        "Leave it out. --dice gives the odds once the dice are down.",
    )


def _check_request(request: RollRequest, first: Check) -> None:
    if request.amend:
        raise amend_refused()
    if request.auto and (request.dice or first.opponent):
        raise GmError("usage", "--auto leaves nothing to chance.", "Leave it out to see the odds.")
    if request.times > 1 and (request.dice or request.vs_dice):
        raise GmError(
            "usage", "Typed dice settle one roll, and this asks about many.", "Keep one of them."
        )


def check_odds(context: Context, request: RollRequest) -> ChecksOdds:
    checks, typed = request.checks, request.dice
    _check_request(request, checks[0])
    note_doubts(context, request)
    rolls = []
    for check in checks:
        throws = typed.get(whose(check.plan), ())
        rolls.append(open_roll(check.plan, throws[0] if throws else None))
    opponent = None
    if other := checks[0].opponent:
        opposing = open_roll(other, next(iter(request.vs_dice), None))
        for roll in rolls:
            check_countable(roll.plan, opposing.plan)
        opponent = roll_odds(opposing)
    results = [
        CheckOdds(
            odds, check.difficulty, contest(odds, opponent) if opponent else None, request.auto
        )
        for check, odds in zip(checks, map(roll_odds, rolls), strict=True)
    ]
    if request.times > 1 and results[0].chance is None:
        context.note("These odds are for each roll. A difficulty adds those for all of them.")
    return ChecksOdds(tuple(results), opponent, request.times, request.note)


@value_class
class AttackOdds:
    blows: tuple[BlowOdds, ...]
    tactics: tuple[TacticsOdds, ...]
    """What each choice of tactics would do for the first blow."""


def attack_odds(campaign: Campaign, exchange: Exchange) -> AttackOdds:
    for strike in exchange.strikes:
        # Asking isn't attacking, so it doesn't matter that she has had her attack.
        orders = replace(exchange.orders_for(strike.attacker), extra=True)
        exchange = exchange.with_orders(strike.attacker, orders)
    fighters = ready_fighters(exchange, fighters_for(campaign, exchange))
    if not exchange.round_end:
        fighters = {key: with_effects_held(fighter) for key, fighter in fighters.items()}

    def unfit(key: str) -> int:
        return unfitness(fighters[key].judged_wounds(exchange.round_end), fighters[key].character)

    pairs = []
    for strike in exchange.strikes:
        attacker = fighters[strike.attacker]
        is_area = attacker.character.is_area(exchange.attack_of(strike, attacker))
        for target in strike.targets:
            others = [key for key in target if key != strike.attacker]
            standing = [key for key in others if is_area and not fighters[key].character.down]
            defenders = standing or [first_standing(target, strike.attacker, unfit)]
            pairs += [(strike, defender) for defender in defenders]
    if len({defender for _, defender in pairs}) < len(pairs):
        campaign.note("Each blow is counted as the next one that its target faces.")
    for key, orders in exchange.orders.items():
        if max(len(orders.dice), len(orders.defense_dice), len(orders.speed)) > 1:
            what = "dice and Speed portion" if fighters[key].rules.splits_speed else "dice"
            campaign.note(f"Only the first {what} given for {fighters[key].name} count.")
    blows = tuple(blow_odds(exchange, fighters, *pair) for pair in pairs)
    return AttackOdds(blows, tuple(tactics_odds(exchange, fighters, *pairs[0])))

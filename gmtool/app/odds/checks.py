"""`odds`: the exact chances of anything that `roll` takes."""

from fractions import Fraction
from math import prod

from gmtool.app.campaign.context import Context
from gmtool.app.checks.rolling import Check, RollRequest, note_doubts, whose
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.odds.rolls import Contest, RollOdds, check_countable, contest, open_roll, roll_odds


@frozen
class CheckOdds:
    roll: RollOdds
    difficulty: int | None = None
    contest: Contest | None = None
    auto: bool = False

    @property
    def chance(self) -> Fraction | None:
        """Of success. None when nothing is at stake."""
        if self.auto:
            return Fraction(1)
        if self.contest:
            return self.contest.win
        if self.difficulty is None:
            return None
        if self.roll.plan.or_less:
            return self.roll.totals.chance(high=self.difficulty)
        return self.roll.totals.chance(low=self.difficulty)


@frozen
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
    rolls = [open_roll(c.plan, next(iter(typed.get(whose(c.plan), ())), None)) for c in checks]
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

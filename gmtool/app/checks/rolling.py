"""`roll`: making checks. One with no character opens no campaign."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gmtool.core.dice.methods import Dice
from gmtool.core.dice.rolls import Roll, RollPlan, against, automatic, make_roll, opposed
from gmtool.core.dice.throws import Throw
from gmtool.core.errors import GmError

MAX_DICE_IN_ALL = 1_000_000


@dataclass(frozen=True)
class Rolled:
    rolls: tuple[Roll, ...]
    opposed: bool = False
    """If so, the rolls come in pairs."""
    note: str = ""
    secret: bool = False
    amended: bool = False


@dataclass(frozen=True)
class Check:
    plan: RollPlan
    difficulty: int | None = None
    opponent: RollPlan | None = None


@dataclass(frozen=True)
class RollRequest:
    """Rolling and the odds both start from this."""

    checks: Sequence[Check]
    dice: Mapping[str, Sequence[Throw]] = field(default_factory=dict)
    """The first side's real dice, by key."""
    vs_dice: Throw | None = None
    auto: bool = False
    times: int = 1
    secret: bool = False
    note: str = ""
    amend: bool = False
    method_named: bool = False


def roll_one_off(request: RollRequest, dice: Dice) -> Rolled:
    if request.amend:
        raise GmError(
            "nothing_to_do",
            "A roll with no character isn't recorded, so there is none to amend.",
            "Roll it again, and give the same dice with --dice.",
        )
    return make_checks(request, dice, {})[0]


def whose(plan: RollPlan | Roll) -> str:
    return plan.roller.key if plan.roller else ""


def _check_request(checks: Sequence[Check], request: RollRequest) -> None:
    if request.auto and (request.dice or checks[0].opponent):
        raise GmError(
            "usage", "--auto is a success with no roll.", "Leave out the dice and the opponent."
        )
    plans = [plan for check in checks for plan in (check.plan, check.opponent) if plan]
    dice = sum(4 + plan.coins + sum(pool.count for pool in plan.pools) for plan in plans)
    if dice * request.times > MAX_DICE_IN_ALL:
        raise GmError("limit", f"That is over {MAX_DICE_IN_ALL:,} dice.", "Lower --times.")


def make_checks(
    request: RollRequest, dice: Dice, kept: Mapping[str, Sequence[Throw]]
) -> tuple[Rolled, list[Throw]]:
    """Roll the checks. `kept` holds each character's throws from the roll being amended."""
    checks, typed = request.checks, request.dice
    _check_request(checks, request)
    rolls: list[Roll] = []
    throws: list[Throw] = []
    made: Counter[str] = Counter()

    def make(plan: RollPlan, given: Throw | None, *name: object) -> Roll:
        earlier = next(iter(kept.get(whose(plan), ())[made[whose(plan)] :]), None)
        made[whose(plan)] += 1
        if earlier and request.method_named and earlier.method != plan.method:
            earlier = Throw().over(earlier)
        throw = given.over(earlier) if given else earlier
        result, throw = make_roll(plan, throw, dice.stream(whose(plan), *name))
        throws.append(throw)
        return result

    for repeat in range(request.times):
        for check in checks:
            given = next(iter(typed.get(whose(check.plan), ())[repeat:]), None)
            if request.auto:
                rolls.append(automatic(check.plan, check.difficulty))
                throws.append(Throw())
            elif check.opponent is None:
                rolls.append(against(make(check.plan, given, repeat), check.difficulty))
            else:
                first = make(check.plan, given, repeat)
                other = None if repeat else request.vs_dice
                # The stream is the same for each of a group, so all face one opposing roll.
                rolls += opposed(first, make(check.opponent, other, "vs", repeat))
    is_opposed = checks[0].opponent is not None
    return Rolled(tuple(rolls), is_opposed, request.note, request.secret, request.amend), throws

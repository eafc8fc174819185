"""`roll`: making the checks of a roll line. One with no character opens no campaign."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gmtool.app.campaign.context import Context
from gmtool.cli.parse.rolls import Check, RollRequest, plan_checks, plan_one_off, split_sides
from gmtool.core.dice.methods import Dice
from gmtool.core.dice.rolls import Roll, RollPlan, against, automatic, make_roll, opposed
from gmtool.core.dice.throws import Throw, parse_throw
from gmtool.core.errors import GmError
from gmtool.core.text.names import pick
from gmtool.core.text.phrases import counted

MAX_DICE_IN_ALL = 1_000_000


@dataclass(frozen=True)
class Rolled:
    rolls: tuple[Roll, ...]
    opposed: bool = False
    """If so, the rolls come in pairs."""
    note: str = ""
    secret: bool = False
    amended: bool = False


def roll(context: Context, request: RollRequest) -> Rolled:
    sides = split_sides(request)
    if sides.need_characters:
        from gmtool.app.checks.logged import roll_characters

        return roll_characters(context, request, sides)
    if request.amend:
        raise GmError(
            "nothing_to_do",
            "A roll with no character isn't recorded, so there is none to amend.",
            "Roll it again, and give the same dice with --dice.",
        )
    return make_checks(one_off_checks(context, request), request, context.dice, {})[0]


def one_off_checks(context: Context, request: RollRequest) -> list[Check]:
    settings = context.settings()
    return plan_checks(
        split_sides(request), request, lambda words, side: [plan_one_off(words, side, settings)]
    )


def whose(plan: RollPlan | Roll) -> str:
    return plan.roller.key if plan.roller else ""


def typed_dice(checks: Sequence[Check], request: RollRequest) -> dict[str, list[Throw]]:
    """The first side's typed dice, by key. In a group each is `NAME=ROLL`."""
    plans = {check.plan.roller.name: check.plan for check in checks if check.plan.roller}
    typed: dict[str, list[Throw]] = {}
    for text in request.dice:
        name, named, dice = text.rpartition("=")
        if not named and len(checks) > 1:
            raise GmError(
                "usage", "Typed dice belong to one character.", f"Say whose: --dice NAME={text}"
            )
        plan = plans[pick(name, plans, "in this roll")] if named else checks[0].plan
        typed.setdefault(whose(plan), []).append(parse_throw(dice, plan.method))
    if (most := max(map(len, typed.values()), default=0)) > request.times:
        raise GmError(
            "usage",
            f"--dice is given {most} times for {counted(request.times, 'roll')}.",
            f"Give it once, use --vs-dice for the other side, or add --times {most}.",
        )
    return typed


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
    checks: Sequence[Check], request: RollRequest, dice: Dice, kept: Mapping[str, Sequence[Throw]]
) -> tuple[Rolled, list[Throw]]:
    """Roll the checks. `kept` holds each character's throws from the roll being amended."""
    _check_request(checks, request)
    typed = typed_dice(checks, request)
    rolls: list[Roll] = []
    throws: list[Throw] = []
    made: Counter[str] = Counter()

    def make(plan: RollPlan, given: Throw | None, *name: object) -> Roll:
        earlier = next(iter(kept.get(whose(plan), ())[made[whose(plan)] :]), None)
        made[whose(plan)] += 1
        if earlier and request.method is not None and earlier.method != plan.method:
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
                other = None
                if request.vs_dice is not None and not repeat:
                    other = parse_throw(request.vs_dice, check.opponent.method)
                # The stream is the same for each of a group, so all face one opposing roll.
                rolls += opposed(first, make(check.opponent, other, "vs", repeat))
    is_opposed = checks[0].opponent is not None
    return Rolled(tuple(rolls), is_opposed, request.note, request.secret, request.amend), throws

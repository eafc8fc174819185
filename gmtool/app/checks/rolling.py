"""`roll`: making checks. One with no character opens no campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import NamedTuple

from gmtool.app.campaign.context import Context
from gmtool.core.dice.methods import Dice, Throw
from gmtool.core.dice.one_off import check_dice_in_all, probably_meant
from gmtool.core.dice.rolls import Roll, RollPlan, against, automatic, make_roll, opposed
from gmtool.core.errors import GmError
from gmtool.core.value_class import value_class


class Place(NamedTuple):
    """Whose roll it is, and whether she comes after the `vs`."""

    key: str
    opposing: bool = False


Kept = Mapping[Place, Sequence[Throw]]
"""The throws of the roll being amended, one for each repeat."""


@value_class
class Rolled:
    rolls: tuple[Roll, ...]
    opposed: bool = False
    """If so, the rolls come in pairs."""
    note: str = ""
    secret: bool = False
    amended: bool = False


class Check(NamedTuple):
    plan: RollPlan
    difficulty: int | None = None
    opponent: RollPlan | None = None


@value_class
class RollRequest:
    """Rolling and the odds both start from this."""

    checks: Sequence[Check]
    dice: Mapping[str, Sequence[Throw]] = field(default_factory=dict)
    """The first side's real dice, by key."""
    vs_dice: Sequence[Throw] = ()
    auto: bool = False
    times: int = 1
    secret: bool = False
    note: str = ""
    amend: bool = False
    method_named: bool = False

    def typed(self, place: Place) -> Sequence[Throw]:
        return self.vs_dice if place.opposing else self.dice.get(place.key, ())


class Contest(NamedTuple):
    """Those who faced one opposing roll, and that roll as it was judged against each."""

    own: list[Roll]
    against: list[Roll]

    @property
    def faced(self) -> Roll:
        """The opposing roll. Against several, it has no one verdict."""
        first = self.against[0]
        return replace(first, success=None, margin=None, karma=None) if self.own[1:] else first


def note_doubts(context: Context, request: RollRequest) -> None:
    """Tell the GM of dice notation that she probably didn't mean."""
    for plan in plans_by_place(request).values():
        if plan.roller is None:
            for note in probably_meant(plan):
                context.note(note)


def roll_one_off(context: Context, request: RollRequest) -> Rolled:
    if request.amend:
        raise GmError(
            "nothing_to_do",
            "A roll with no character isn't recorded, so there is none to amend.",
            "Roll it again, and give the same dice with --dice.",
        )
    note_doubts(context, request)
    return make_checks(request, context.dice, {})[0]


def whose(plan: RollPlan | Roll) -> str:
    """The roller's key. Empty with no character."""
    return plan.roller.key if plan.roller else ""


def plans_by_place(request: RollRequest) -> dict[Place, RollPlan]:
    """Who rolls in each repeat. A group faces one opposing roll."""
    plans = {Place(whose(check.plan)): check.plan for check in request.checks}
    if opponent := request.checks[0].opponent:
        plans[Place(whose(opponent), opposing=True)] = opponent
    return plans


def contests(rolls: Sequence[Roll]) -> list[Contest]:
    """An opposed check's pairs, with those who faced the same roll together."""
    in_order: list[Contest] = []
    leaders: set[str] = set()
    this_repeat: dict[object, Contest] = {}
    for own, other in zip(rolls[::2], rolls[1::2], strict=False):
        if whose(own) in leaders:
            leaders, this_repeat = set(), {}
        leaders.add(whose(own))
        contest = this_repeat.setdefault((other.roller, other.terms), Contest([], []))
        if not contest.own:
            in_order.append(contest)
        contest.own.append(own)
        contest.against.append(other)
    return in_order


def check_request(request: RollRequest) -> None:
    if request.auto and (request.dice or request.checks[0].opponent):
        raise GmError(
            "usage", "--auto is a success with no roll.", "Leave out the dice and the opponent."
        )
    check_dice_in_all(sum(plan.dice for plan in plans_by_place(request).values()) * request.times)


def _nth(throws: Sequence[Throw], repeat: int) -> Throw | None:
    return throws[repeat] if repeat < len(throws) else None


def make_checks(request: RollRequest, dice: Dice, kept: Kept) -> tuple[Rolled, list[Throw]]:
    """Roll the checks. The throws go with the rolls, one for one."""
    check_request(request)
    opponent = request.checks[0].opponent
    rolls: list[Roll] = []
    throws: list[Throw] = []

    def make(plan: RollPlan, repeat: int, *, opposing: bool = False) -> tuple[Roll, Throw]:
        place = Place(whose(plan), opposing)
        typed, earlier = _nth(request.typed(place), repeat), _nth(kept.get(place, ()), repeat)
        if earlier and request.method_named and earlier.method != plan.method:
            earlier = Throw().over(earlier)
        name = ("vs", repeat) if opposing else (repeat,)
        throw = typed.over(earlier) if typed else earlier
        return make_roll(plan, throw, dice.stream(place.key, *name))

    for repeat in range(request.times):
        faced = make(opponent, repeat, opposing=True) if opponent else None
        for check in request.checks:
            if request.auto:
                rolls.append(automatic(check.plan, check.difficulty))
                throws.append(Throw())
                continue
            roll, throw = make(check.plan, repeat)
            if faced:
                opposing_roll, opposing_throw = faced
                rolls += opposed(roll, opposing_roll)
                throws += [throw, opposing_throw]
            else:
                rolls.append(against(roll, check.difficulty))
                throws.append(throw)
    is_opposed = opponent is not None
    return Rolled(tuple(rolls), is_opposed, request.note, request.secret, request.amend), throws

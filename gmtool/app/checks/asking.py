"""Which of a check's dice are the players' to throw."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.checks.rolling import Kept, Place, RollRequest, check_request, rolling
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.dice.throws import Throw
from gmtool.core.frozen import frozen


@frozen
class Wanted:
    place: Place
    plan: RollPlan
    repeat: int


def dice_wanted(request: RollRequest, kept: Kept) -> list[Wanted]:
    """The PCs' rolls that have no dice yet, in turn. With no character, the first side's."""
    check_request(request)
    plans = rolling(request)
    if any(plan.roller for plan in plans.values()):
        plans = {place: plan for place, plan in plans.items() if plan.roller and plan.roller.pc}
    else:
        plans = {place: plan for place, plan in plans.items() if not place.opposing}
    return [
        Wanted(place, plan, repeat)
        for repeat in range(0 if request.auto else request.times)
        for place, plan in plans.items()
        if repeat >= max(len(request.typed(place)), len(_thrown(kept, place)))
    ]


def _thrown(kept: Kept, place: Place) -> list[Throw]:
    """A success that was granted left no dice to keep."""
    return [throw for throw in kept.get(place, ()) if throw != Throw()]


def with_answers(
    request: RollRequest, answers: Sequence[tuple[Wanted, Throw]], kept: Kept
) -> RollRequest:
    typed = {place: list(request.typed(place)) for place in rolling(request)}
    for wanted, throw in answers:
        if (own := typed.get(wanted.place)) is not None:
            own += [*kept.get(wanted.place, ())[len(own) : wanted.repeat], throw]
    return replace(
        request,
        dice={place.key: own for place, own in typed.items() if own and not place.opposing},
        vs_dice=next((own for place, own in typed.items() if place.opposing), ()),
    )

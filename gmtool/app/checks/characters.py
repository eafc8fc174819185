"""Checks by characters: planned, asked for, and logged so that karma and --amend can reach them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gmtool.app.campaign.naming import Named, leave_out, standing_keys
from gmtool.app.campaign.opened import OUTSIDE, Campaign
from gmtool.app.campaign.reach import moment
from gmtool.app.checks.amending import find_earlier, keep_from_earlier, whole_group
from gmtool.app.checks.rolling import (
    Kept,
    Place,
    Rolled,
    RollRequest,
    check_request,
    contests,
    make_checks,
    note_doubts,
    plans_by_place,
    whose,
)
from gmtool.core.combat.wounds import condition
from gmtool.core.dice.methods import Throw
from gmtool.core.dice.rolls import Roll, RollPlan, verdict
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.rules import CheckOptions, rules_of
from gmtool.core.text.phrases import first_few, quoted, signed
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry, Replay


def plan_checks(
    campaign: Campaign, rollers: Named, traits: Sequence[str], options: CheckOptions, force: bool
) -> list[RollPlan]:
    """A plan for each who can roll. `traits` are matched loosely against each one's own."""
    if not force:
        keys = standing_keys(campaign, rollers)
    else:
        keys = []
        for named in rollers.items:
            able = [key for key in named.keys if named.is_mob and campaign.is_standing(key)]
            keys += [key for key in able or named.keys if key not in keys]

    def plan(key: str, traits: Sequence[str]) -> RollPlan:
        character = campaign.get(key)
        if not force and not campaign.is_standing(key):
            message = f"{character.name} is {condition(campaign.combatant(key).wounds)}"
            raise GmError("against_rules", f"{message}, and can't act.", fix=Fix("act_anyway"))
        if character.out:
            campaign.note(f"{character.name} is out, and may be in no state to try.")
        rules = rules_of(character.game)
        matched = rules.sorted_traits(character, traits, options.new)
        planned = rules.check_plan(character, matched, options, campaign.note)
        return replace(planned, roller=campaign.roller(key))

    if rollers.group and not rollers.is_mob:
        return _group_plans(campaign, keys, traits, plan)
    return [plan(key, traits) for key in keys]


def _group_plans(
    campaign: Campaign,
    keys: Sequence[str],
    traits: Sequence[str],
    plan: Callable[[str, Sequence[str]], RollPlan],
) -> list[RollPlan]:
    """Whoever lacks the discipline rolls without it; whoever lacks the trait is left out."""
    plans: dict[str, RollPlan] = {}
    errors: list[GmError] = []
    for key in keys:
        try:
            plans[key] = plan(key, traits)
        except GmError as error:
            if error.code not in ("unknown_name", "wrong_game"):
                raise
            errors.append(error)
    if not plans:
        close = (error for error in errors if error.close)
        raise next(close, errors[0])
    games = {campaign.get(key).game for key in plans}
    for key in keys:
        if len(traits) > 1 and key not in plans and campaign.get(key).game in games:
            try:
                plans[key] = plan(key, traits[:1])
            except GmError:
                continue
            campaign.note(f"{campaign.name(key)} rolls without {quoted(' '.join(traits[1:]))}.")
    leave_out(campaign, [key for key in keys if key not in plans], f"no {quoted(traits[0])}")
    return [plans[key] for key in keys if key in plans]


@value_class
class Wanted:
    """A roll whose real dice are to be asked for."""

    place: Place
    plan: RollPlan
    repeat: int


def dice_wanted(request: RollRequest, kept: Kept) -> list[Wanted]:
    """The PCs' rolls that have no dice yet, in turn. With no character, the first side's."""
    check_request(request)
    plans = plans_by_place(request)
    if any(plan.roller for plan in plans.values()):
        plans = {place: plan for place, plan in plans.items() if plan.roller and plan.roller.pc}
    else:
        plans = {place: plan for place, plan in plans.items() if not place.opposing}
    if request.auto:
        return []
    return [
        Wanted(place, plan, repeat)
        for repeat in range(request.times)
        for place, plan in plans.items()
        if repeat >= max(len(request.typed(place)), len(_thrown(kept, place)))
    ]


def _thrown(kept: Kept, place: Place) -> list[Throw]:
    """A success that was granted left no dice to keep."""
    return [throw for throw in kept.get(place, ()) if throw != Throw()]


def with_answers(
    request: RollRequest, answers: Sequence[tuple[Wanted, Throw]], kept: Kept
) -> RollRequest:
    typed = {place: list(request.typed(place)) for place in plans_by_place(request)}
    for wanted, throw in answers:
        if (own := typed.get(wanted.place)) is not None:
            own += [*kept.get(wanted.place, ())[len(own) : wanted.repeat], throw]
    return replace(
        request,
        dice={place.key: own for place, own in typed.items() if own and not place.opposing},
        vs_dice=next((own for place, own in typed.items() if place.opposing), ()),
    )


def kept_throws(campaign: Campaign, request: RollRequest) -> Kept:
    return find_earlier(campaign, request).kept if request.amend else {}


def is_secret(campaign: Campaign, request: RollRequest) -> bool:
    """An amendment is as secret as the roll that it amends."""
    return request.secret or (request.amend and find_earlier(campaign, request).entry.secret)


def roll_characters(campaign: Campaign, request: RollRequest) -> Rolled:
    note_doubts(campaign.context, request)
    if not request.amend:
        rolled, throws = make_checks(request, campaign.dice, {})
        _log(campaign, rolled, throws)
        return rolled
    earlier = find_earlier(campaign, request)
    rolled, throws = make_checks(request, campaign.dice, earlier.kept)
    rolled = keep_from_earlier(campaign, rolled, earlier)
    whole = whole_group(campaign, rolled, throws, earlier)
    _log(campaign, replace(rolled, rolls=tuple(whole.rolls)), whole.throws, earlier.entry)
    return rolled


def _log(
    campaign: Campaign, rolled: Rolled, throws: Sequence[Throw], amends: Entry | None = None
) -> None:
    rolls = (*rolled.rolls[::2], *rolled.rolls[1::2]) if rolled.opposed else rolled.rolls
    keys = tuple(dict.fromkeys(whose(roll) for roll in rolls if roll.roller))
    if all(key.startswith(OUTSIDE) for key in keys):
        return
    now = moment(campaign, keys)
    if amends and amends.replay:
        # A roll that stands is no fresher for another's being amended.
        then = amends.replay.after.digests
        now = replace(now, digests={key: then.get(key, now.digests[key]) for key in keys})
    entry = Entry(
        "roll",
        ("Amended: " if amends else "") + rolls_summary(rolled.rolls, rolled.opposed),
        keys,
        "roll",
        rolls=rolled.rolls,
        opposed=rolled.opposed,
        note=rolled.note,
        secret=rolled.secret,
        replay=Replay(now, throws=tuple(throws)),
        replaces=amends.id if amends else 0,
    )
    campaign.commit(entry, undoable=amends is not None)


def rolls_summary(rolls: Sequence[Roll], opposed: bool) -> str:
    parts = []
    if opposed:
        rolls = [roll for contest in contests(rolls) for roll in (*contest.own, contest.faced)]
    for roll in rolls:
        who = f"{roll.roller.name} rolls {roll.title}" if roll.roller else roll.title
        result = "" if roll.auto else f"{signed(roll.total)} {roll.rung or ''}".strip()
        parts.append(f"{who}: {', '.join(filter(None, (result, verdict(roll, opposed))))}")
    return first_few(parts, 6)

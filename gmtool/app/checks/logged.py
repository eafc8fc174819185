"""Rolls by characters: logged, so that karma and --amend can reach them."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import OUTSIDE, Campaign
from gmtool.app.checks.amending import amended, among_the_others, find_earlier
from gmtool.app.checks.rolling import (
    Kept,
    Rolled,
    RollRequest,
    contests,
    make_checks,
    note_doubts,
    whose,
)
from gmtool.app.rewrite.reach import moment
from gmtool.core.dice.rolls import Roll, verdict
from gmtool.core.dice.throws import Throw
from gmtool.core.text.phrases import first_few, signed
from gmtool.store.history.entries import Entry, Replay


def kept_throws(campaign: Campaign, request: RollRequest) -> Kept:
    return find_earlier(campaign, request).kept if request.amend else {}


def roll_characters(campaign: Campaign, request: RollRequest) -> Rolled:
    note_doubts(campaign.context, request)
    if not request.amend:
        rolled, throws = make_checks(request, campaign.dice, {})
        _log(campaign, rolled, throws)
        return rolled
    earlier = find_earlier(campaign, request)
    rolled, throws = make_checks(request, campaign.dice, earlier.kept)
    rolled = amended(campaign, rolled, earlier)
    whole = among_the_others(campaign, rolled, throws, earlier)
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
        rolled.rolls,
        rolled.opposed,
        note=rolled.note,
        secret=rolled.secret,
        replay=Replay(now, throws=tuple(throws)),
        replaces=amends.id if amends else 0,
    )
    campaign.commit(entry, undoable=amends is not None)


def rolls_summary(rolls: Sequence[Roll], opposed: bool) -> str:
    parts = []
    for roll in (r for c in contests(rolls) for r in (*c.own, c.faced)) if opposed else rolls:
        who = f"{roll.roller.name} rolls {roll.title}" if roll.roller else roll.title
        result = "" if roll.auto else f"{signed(roll.total)} {roll.rung or ''}".strip()
        parts.append(f"{who}: {', '.join(filter(None, (result, verdict(roll, opposed))))}")
    return first_few(parts, 6)

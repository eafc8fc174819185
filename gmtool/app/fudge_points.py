"""`fudge`: spending a Fudge point on a roll or a wound (R61)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from gmtool.app.campaign.lasting import put_wounds
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import check_unchanged, has_waiting_round, last_action
from gmtool.app.checks.characters import rolls_summary
from gmtool.app.checks.rolling import Rolled, whose
from gmtool.app.combat.exchanges import Exchanged, fighters_for, play, settle, take_back
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.counters import Counter, with_counter
from gmtool.core.errors import GmError
from gmtool.core.fudge_points import (
    Nudge,
    latest_blow,
    latest_check,
    lowered,
    nudged_checks,
    nudged_exchange,
    points_counter,
)
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry

How = Nudge | Literal["wound"]
HOWS: Sequence[How] = ("+1", "-1", "+4", "succeed", "wound")

_SPEND = "spend a Fudge point on"


@value_class
class PointSpent:
    name: str
    summary: str
    left: Counter
    rewritten: Rolled | Exchanged | None = None


def spend_point(
    campaign: Campaign,
    key: str,
    how: How,
    theirs: bool = False,
    number: int | None = None,
    entry: Entry | None = None,
) -> PointSpent:
    """`number` picks the blow or roll within `entry`, which is her latest unless it is given."""
    if theirs and how not in ("+1", "-1"):
        raise GmError("usage", "--theirs goes only with +1 or -1 (R61).", "Leave it out.")
    if has_waiting_round(campaign):
        hint = "Finish it with round, and then spend the point."
        raise GmError("against_rules", "An interrupted round is waiting.", hint)
    name, left = campaign.name(key), _pay(campaign, key)
    if how == "wound":
        return PointSpent(name, _lower_wound(campaign, key, left), left)
    entry = entry or last_action(campaign, _SPEND, about=[key])
    moved = f"{how} to the other side's roll" if theirs else f"{how} to the roll"
    effect = {"succeed": "a success", "+4": "the dice show +4"}.get(how, moved)
    summary = f"{name} spends a Fudge point: {effect}"
    if entry.action == "roll":
        rolled = _rewrite_check(campaign, entry, key, how, theirs, number, summary)
        return PointSpent(name, summary, left, rolled)
    taken_back = take_back(campaign, entry, _SPEND)
    at = latest_blow(entry.blows, key, theirs, number)
    before = fighters_for(campaign, taken_back.exchange, taken_back)
    exchange = nudged_exchange(taken_back.exchange, before, entry.blows, at, key, how, theirs)
    fighters, resolution = play(campaign, exchange, taken_back)
    exchanged = settle(campaign, fighters, resolution, taken_back, karma=summary)
    return PointSpent(name, summary, left, exchanged)


def _pay(campaign: Campaign, key: str) -> Counter:
    character = campaign.get(key)
    counter = points_counter(character)
    if counter is None or counter.value < 1:
        lacks = "Fudge points left" if counter else "counter of Fudge points"
        message = f"{character.name} has no {lacks} (R61)."
        named = counter.name if counter else "Fudge points"
        hint = f'Give some: count "{character.name}" "{named}" 3'
        raise GmError("not_enough_points", message, hint)
    left = counter.at(counter.value - 1)
    campaign.put(key, replace(character, counters=with_counter(character.counters, left)))
    return left


def _lower_wound(campaign: Campaign, key: str, left: Counter) -> str:
    fighter = campaign.fighter(key)
    wounds, was, now = lowered(fighter.character)
    put_wounds(campaign, key, wounds)
    result = f"is now {LEVEL_WORDS[now]}" if now else "is gone"
    summary = f"{fighter.name} spends a Fudge point: {LEVEL_WORDS[was]} {result}"
    campaign.commit(Entry("heal", summary, (key,), secret=left.secret), undoable=True)
    return summary


def _rewrite_check(
    campaign: Campaign,
    entry: Entry,
    key: str,
    how: Nudge,
    theirs: bool,
    number: int | None,
    summary: str,
) -> Rolled:
    index = latest_check(entry.rolls, key, number)
    check_unchanged(campaign, entry, _SPEND, [roll for roll in entry.rolls if whose(roll) == key])
    throws = entry.replay.throws if entry.replay else ()
    rolls, throws = nudged_checks(entry.rolls, throws, index, how, theirs, entry.opposed)
    rewritten = replace(
        entry,
        kind="karma",
        summary=f"{summary}. {rolls_summary(rolls, entry.opposed)}",
        rolls=rolls,
        replay=replace(entry.replay, throws=throws) if entry.replay else None,
        replaces=entry.id,
    )
    campaign.commit(rewritten, undoable=True)
    return Rolled(rolls, entry.opposed, entry.note, entry.secret)

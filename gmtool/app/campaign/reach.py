"""Whether play has moved past something: a roll that karma or --amend wants, or a paused round."""

import json
import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from hashlib import blake2b

from gmtool.app.campaign.opened import Campaign
from gmtool.core.dice.rolls import Roll
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import listed
from gmtool.store.history.entries import Entry, Moment, PausedRound
from gmtool.store.sheets import sheet_document
from gmtool.store.validation import to_record


def digest(campaign: Campaign, key: str) -> str:
    """A fingerprint of a character and her stance. Empty if she is gone or won't load."""
    try:
        seat = campaign.seat(key)
        # Fingerprints outlive upgrades, so the version is fixed, and defaults are left out.
        sheet = sheet_document(campaign.get(key))
        sheet["format"] = 1
        sheet.pop("counters", None)  # No roll reads them, and no rewriting changes them.
        for power in sheet.get("powers", ()):
            power.pop("told", None)  # An upgrade adds it.
        state = [sheet, to_record(seat.stance) if seat else None]
    except GmError:
        return ""
    return blake2b(json.dumps(state, sort_keys=True).encode(), digest_size=6).hexdigest()


def moment(campaign: Campaign, keys: Iterable[str]) -> Moment:
    digests = {key: digest(campaign, key) for key in keys}
    if campaign.fight is None:
        return Moment(digests)
    return Moment(digests, campaign.fight.number, campaign.fight.round)


def fight_moved_on(campaign: Campaign, then: Moment) -> bool:
    now = moment(campaign, ())
    return (now.fight, now.round) != (then.fight, then.round)


def changed_since(campaign: Campaign, then: Moment, keys: Iterable[str]) -> list[str]:
    return [key for key in keys if digest(campaign, key) != then.digests.get(key)]


def _leads(entry: Entry, keys: Collection[str]) -> bool:
    """Whether one of `keys` began it: the attacker, or a roller before the `vs`."""
    if entry.action == "roll":
        leading = entry.rolls[::2] if entry.opposed else entry.rolls
        firsts = [roll.roller for roll in leading if roll.roller]
        return not firsts or any(roller.key in keys for roller in firsts)
    return any(blow.attacker.key in keys for blow in entry.blows)


def last_action(
    campaign: Campaign,
    verb: str,
    action: str | None = None,
    about: Collection[str] | None = None,
) -> Entry:
    """The last `action` that `about` began. With no `action`, the last of any kind with a PC."""
    what = action or "roll, attack or round"
    if about:
        what += f" by {listed(map(campaign.name, about), 'or')}"
    elif not action:
        what += " by a PC"
    for logged in campaign.files.log():
        if not logged.stands:
            continue
        if logged.kind == "session end":
            raise GmError(
                "too_late",
                f"There is no {what} to {verb} since the game session ended.",
                "undo reopens the last game session.",
            )
        if not logged.action or action not in (None, logged.action):
            continue
        if about is not None and not any(key in about for key in logged.who):
            continue
        entry = logged.entry()
        if action is None and any(roller.pc for roller in entry.rollers):
            return entry
        if action is not None and (about is None or _leads(entry, about)):
            return entry
    raise GmError("nothing_to_do", f"There is no {what} to {verb}.", "log lists what was rolled.")


def check_unchanged(campaign: Campaign, entry: Entry, verb: str, only: Sequence[Roll] = ()) -> None:
    """Refuse to resolve an action again once later play has built on it.

    Of a group's checks, `only` those being rewritten count.
    """
    then = entry.replay.after if entry.replay else Moment()
    exchange = entry.replay.exchange if entry.replay else None
    rollers = dict.fromkeys(roll.roller.key for roll in only if roll.roller)
    keys = exchange.keys if exchange else rollers or entry.who
    keys = [*keys, *(entry.replay.reached if entry.replay else ())]
    if fight_moved_on(campaign, then):
        reason = "the fight has moved on"
    elif changed := changed_since(campaign, then, keys):
        reason = f"{listed(map(campaign.name, changed), most=4)} changed"
    else:
        return
    raise GmError(
        "too_late",
        f"It is too late to {verb} that {entry.action}: {reason} since.",
        "undo the later changes first, or set things right with wound and heal.",
    )


def is_past(campaign: Campaign, paused: PausedRound) -> bool:
    """Whether the fight has left an interrupted round behind."""
    expected = paused.start
    if paused.amends and paused.steps[0].kind == "round":
        # The round being amended was closed, so the fight is already in the next.
        expected = replace(expected, round=expected.round + 1)
    return fight_moved_on(campaign, expected)


def has_waiting_round(campaign: Campaign) -> bool:
    try:
        paused = campaign.files.paused_round()
    except GmError:
        return True  # Resuming it explains the fault.
    return paused is not None and not is_past(campaign, paused)


def new_series() -> str:
    """For a paused round's questions. It isn't seeded, so no two rounds ever share one."""
    return os.urandom(8).hex()


def retire_questions(campaign: Campaign) -> None:
    """Make late any answer that is on its way to the paused round, which then asks anew."""
    try:
        paused = campaign.files.paused_round()
    except GmError:
        return  # A broken one takes no answers.
    if paused:
        campaign.files.set_paused_round(replace(paused, series=new_series()))

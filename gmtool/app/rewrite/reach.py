"""Finding the roll, attack or round that karma or --amend reaches, and whether it still can."""

import json
from collections.abc import Collection, Iterable
from dataclasses import replace
from hashlib import blake2b

from gmtool.app.campaign.opened import Cast
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import listed
from gmtool.store.documents.sheets import sheet_document
from gmtool.store.history.entries import Draft, Entry, Moment
from gmtool.store.history.records import to_record


def digest(cast: Cast, key: str) -> str:
    """A fingerprint of a character and her stance. Empty if she is gone or won't load."""
    try:
        seat = cast.seat(key)
        state = [sheet_document(cast.get(key)), to_record(seat.stance) if seat else None]
    except GmError:
        return ""
    return blake2b(json.dumps(state, sort_keys=True).encode(), digest_size=6).hexdigest()


def moment(cast: Cast, keys: Iterable[str]) -> Moment:
    digests = {key: digest(cast, key) for key in keys}
    return Moment(digests, cast.fight.number, cast.fight.round) if cast.fight else Moment(digests)


def fight_moved_on(cast: Cast, then: Moment) -> bool:
    now = moment(cast, ())
    return (now.fight, now.round) != (then.fight, then.round)


def changed_since(cast: Cast, then: Moment, keys: Iterable[str]) -> list[str]:
    return [key for key in keys if digest(cast, key) != then.digests.get(key)]


def _leads(entry: Entry, keys: Collection[str]) -> bool:
    """Whether one of `keys` began it: the attacker, or a roller before the `vs`."""
    if entry.action == "roll":
        firsts = [r.roller for r in entry.rolls[:: 2 if entry.opposed else 1] if r.roller]
        return not firsts or any(roller.key in keys for roller in firsts)
    return any(blow.attacker.key in keys for blow in entry.blows)


def last_action(
    cast: Cast, verb: str, action: str | None = None, about: Collection[str] | None = None
) -> Entry:
    """The last `action` that `about` began. With no `action`, the last of any kind with a PC."""
    what = action or "roll, attack or round"
    what += f" by {listed(map(cast.name, about), 'or')}" if about else "" if action else " by a PC"
    for logged in cast.campaign.log():
        if not logged.stands:
            continue
        if logged.get("kind") == "session end":
            raise GmError(
                "too_late",
                f"There is no {what} to {verb} since the game session ended.",
                "undo reopens the last game session.",
            )
        if not logged.get("action") or action not in (None, logged.get("action")):
            continue
        if about is not None and not any(key in about for key in logged.get("who")):
            continue
        entry = logged.entry()
        if action is None and any(roller.pc for roller in entry.rollers):
            return entry
        if action is not None and (about is None or _leads(entry, about)):
            return entry
    raise GmError("nothing_to_do", f"There is no {what} to {verb}.", "log lists what was rolled.")


def check_unchanged(cast: Cast, entry: Entry, verb: str) -> None:
    """Refuse to resolve an action again once later play has built on it."""
    then = entry.replay.after if entry.replay else Moment()
    exchange = entry.replay.exchange if entry.replay else None
    if fight_moved_on(cast, then):
        reason = "the fight has moved on"
    elif changed := changed_since(cast, then, exchange.keys if exchange else entry.who):
        reason = f"{listed(map(cast.name, changed), most=4)} changed"
    else:
        return
    raise GmError(
        "too_late",
        f"It is too late to {verb} that {entry.action}: {reason} since.",
        "undo the later changes first, or set things right with wound and heal.",
    )


def is_past(cast: Cast, draft: Draft) -> bool:
    """Whether the fight has left an interrupted round behind."""
    amends_a_closed_round = bool(draft.amends) and draft.steps[0].kind == "round"
    return fight_moved_on(
        cast, replace(draft.start, round=draft.start.round + amends_a_closed_round)
    )


def has_waiting_round(cast: Cast) -> bool:
    try:
        draft = cast.campaign.draft()
    except GmError:
        return True  # Resuming it explains the fault.
    return draft is not None and not is_past(cast, draft)

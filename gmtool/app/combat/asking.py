"""Asking for the players' dice. Each answer is saved in a draft, so nothing is lost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Table
from gmtool.app.campaign.opened import Cast
from gmtool.app.combat.exchanges import Exchanged, TakenBack, bowl_after, play, settle, take_back
from gmtool.app.rewrite.reach import (
    changed_since,
    fight_moved_on,
    has_waiting_round,
    is_past,
    moment,
)
from gmtool.cli.parse.answers import with_answer
from gmtool.core.combat.blows import Blow
from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.rounds import Need
from gmtool.core.combat.wounds import is_down
from gmtool.core.errors import GmError
from gmtool.core.karma import Bowl
from gmtool.core.text.phrases import listed
from gmtool.store.history.entries import Draft

_BACK = ("b", "back", "undo")
_CANCEL = "round --cancel drops it, and lists the dice typed so far."


@dataclass(frozen=True)
class Question:
    need: Need
    blows: tuple[Blow, ...]
    """Those resolved so far."""
    bowl: Bowl
    step: int
    """How many answers have been given. The next answer must quote it."""
    standing: tuple[str, ...]
    """The names of those to whom a blow could be redirected."""


def start_asking(
    cast: Cast, exchange: Exchange, pcs: Sequence[str], back: TakenBack | None, dry_run: bool
) -> Exchanged | Question:
    fighters, resolution = play(cast, exchange, back, pcs)
    if resolution.need is None:
        return settle(cast, fighters, resolution, back, dry_run)
    check_no_draft(cast, back)
    amends = back.entry.id if back else 0
    draft = Draft((exchange,), tuple(pcs), moment(cast, exchange.keys), amends, dry_run)
    return _advance(cast, draft, back)


def check_no_draft(cast: Cast, back: TakenBack | None = None) -> None:
    """A waiting round is never dropped unasked, unless its moment has passed."""
    draft = cast.campaign.draft()
    if draft is None:
        return
    if not back and is_past(cast, draft):
        cast.campaign.set_draft(None)
        cast.table.note(f"Dropped an interrupted {draft.steps[0].kind} that play has moved past.")
        return
    kind = draft.steps[0].kind
    raise GmError(
        "against_rules", f"An interrupted {kind} is waiting.", f"{kind} alone resumes it. {_CANCEL}"
    )


def is_waiting(table: Table) -> bool:
    with table.open() as cast:
        return has_waiting_round(cast)


def _reopen(cast: Cast) -> tuple[Draft, TakenBack | None]:
    draft = cast.campaign.draft()
    if draft is None:
        raise GmError("nothing_to_do", "No round is waiting.", "It was finished or cancelled.")
    back = None
    if draft.amends:
        amended = next(line for line in cast.campaign.log() if line.get("id") <= draft.amends)
        back = take_back(cast, amended.entry(), "amend") if amended.stands else None
    changed = changed_since(cast, draft.start, draft.start.digests)
    if changed or fight_moved_on(cast, draft.start) or bool(draft.amends) != bool(back):
        reason = listed(map(cast.name, changed), most=4) if changed else "the fight"
        raise GmError(
            "too_late",
            f"The interrupted {draft.steps[0].kind} can't resume: {reason} changed since.",
            f"undo that change to resume. {_CANCEL}",
        )
    return draft, back


def _advance(cast: Cast, draft: Draft, back: TakenBack | None) -> Exchanged | Question:
    exchange = draft.steps[-1]
    fighters, resolution = play(cast, exchange, back, draft.ask)
    bowl = bowl_after(cast, exchange, back)
    cast.campaign.set_draft(draft)
    if resolution.need is None:
        result = settle(cast, fighters, resolution, back, draft.dry_run)
        cast.campaign.set_draft(None)
        return result
    others = [f for key, f in resolution.fighters.items() if key != resolution.need.key]
    up = tuple(f.name for f in others if not is_down(f.character.wounds))
    step = len(draft.steps) - 1
    return Question(resolution.need, resolution.blows, bowl, step, up)


def resume(table: Table) -> Exchanged | Question:
    with table.open() as cast:
        return _advance(cast, *_reopen(cast))


def answer(table: Table, step: int, text: str) -> Exchanged | Question:
    """Take the answer to question `step`. A bad one raises, and leaves the draft as it was."""
    with table.open() as cast:
        draft, back = _reopen(cast)
        if step != len(draft.steps) - 1:
            table.note("Another terminal answered that one.")
        elif text.strip().lower() in _BACK and step:
            draft = replace(draft, steps=draft.steps[:-1])
        elif text.strip().lower() in _BACK:
            raise GmError("bad_value", "This is the first question.", "Ctrl-C leaves it waiting.")
        else:
            answered = with_answer(cast, draft.steps[-1], draft.ask, back, text)
            draft = replace(draft, steps=(*draft.steps, answered))
        return _advance(cast, draft, back)


def cancel(table: Table) -> list[str]:
    """Drop the waiting round. Returns the dice typed for it, so that they can be given again."""
    with table.open() as cast:
        if not cast.campaign.has_draft():
            raise GmError(
                "nothing_to_do", "No round is waiting.", "undo takes back a finished one."
            )
        try:
            draft = cast.campaign.draft()
        except GmError:
            draft = None
        cast.campaign.set_draft(None)
        return [
            f"{cast.name(key)}'s {what} {throw}"
            for key, orders in (draft.steps[-1].orders.items() if draft else ())
            for what, throws in (("attack", orders.dice), ("defense", orders.defense_dice))
            for throw in throws
            if str(throw)
        ]

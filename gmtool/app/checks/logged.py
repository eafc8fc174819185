"""Rolls by characters: logged, so that karma and --amend can reach them."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import OUTSIDE, Campaign
from gmtool.app.checks.rolling import Rolled, RollRequest, make_checks, whose
from gmtool.app.rewrite.reach import check_unchanged, last_action, moment
from gmtool.core.dice.rolls import Roll, verdict
from gmtool.core.dice.throws import Throw
from gmtool.core.karma import with_karma
from gmtool.core.text.phrases import first_few, signed
from gmtool.store.history.entries import Entry, Replay


def roll_characters(campaign: Campaign, request: RollRequest) -> Rolled:
    checks = request.checks
    firsts = [whose(check.plan) for check in checks if check.plan.roller]
    seconds = [whose(c.opponent) for c in checks[:1] if c.opponent and c.opponent.roller]
    keys = tuple(dict.fromkeys(firsts + seconds))
    earlier = None
    if request.amend:
        earlier = last_action(campaign, "amend", "roll", about=firsts or seconds)
        check_unchanged(campaign, earlier, "amend")
    rolled, throws = make_checks(request, campaign.dice, _kept_throws(earlier))
    if earlier:
        rolled = _keeping_karma(campaign, rolled, earlier)
    if any(not key.startswith(OUTSIDE) for key in keys):
        entry = Entry(
            "roll",
            ("Amended: " if earlier else "") + rolls_summary(rolled.rolls, rolled.opposed),
            keys,
            "roll",
            rolled.rolls,
            rolled.opposed,
            note=rolled.note,
            secret=rolled.secret,
            replay=Replay(moment(campaign, keys), throws=tuple(throws)),
            replaces=earlier.id if earlier else 0,
        )
        campaign.commit(entry, undoable=earlier is not None)
    return rolled


def _kept_throws(earlier: Entry | None) -> dict[str, list[Throw]]:
    kept: dict[str, list[Throw]] = {}
    if earlier and earlier.replay:
        for roll, throw in zip(earlier.rolls, earlier.replay.throws, strict=False):
            kept.setdefault(whose(roll), []).append(throw)
    return kept


def _keeping_karma(campaign: Campaign, rolled: Rolled, earlier: Entry) -> Rolled:
    """Karma already spent stays, and so does secrecy: an amendment mustn't expose a roll."""
    rolls = list(rolled.rolls)
    for at, old in enumerate(earlier.rolls):
        if not old.karma:
            continue
        nth = sum(whose(roll) == whose(old) for roll in earlier.rolls[:at])
        places = [place for place, roll in enumerate(rolls) if whose(roll) == whose(old)]
        if nth < len(places):
            rolls = with_karma(rolls, places[nth], old.karma, rolled.opposed)
        else:
            campaign.note(f"The {old.karma} die stays spent, though its roll is gone.")
    secret = rolled.secret or earlier.secret
    rolled = replace(rolled, rolls=tuple(rolls), secret=secret)
    return replace(rolled, note=rolled.note or _kept_note(campaign, rolled, earlier))


def _kept_note(campaign: Campaign, rolled: Rolled, earlier: Entry) -> str:
    from gmtool.app.players.policy import note_is_public  # Only an amendment needs it.

    was_public = note_is_public(earlier.rolls, opposed=earlier.opposed)
    is_public = note_is_public(rolled.rolls, opposed=rolled.opposed) and not rolled.secret
    if earlier.note and is_public and not was_public:
        campaign.note("The note is left off, since players would now see it. --note gives one.")
        return ""
    return earlier.note


def rolls_summary(rolls: Sequence[Roll], opposed: bool) -> str:
    parts = []
    for roll in rolls:
        who = f"{roll.roller.name} rolls {roll.title}" if roll.roller else roll.title
        result = "" if roll.auto else f"{signed(roll.total)} {roll.rung or ''}".strip()
        parts.append(f"{who}: {', '.join(filter(None, (result, verdict(roll, opposed))))}")
    return first_few(parts, 6)

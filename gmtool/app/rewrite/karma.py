"""`karma`: filling the bowl, and spending a die on a roll already made."""

from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.checks.logged import rolls_summary
from gmtool.app.checks.rolling import Rolled
from gmtool.app.combat.exchanges import Exchanged, play, settle, take_back
from gmtool.app.rewrite.reach import check_unchanged, last_action
from gmtool.core.combat.wounds import Level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.core.karma import (
    Bowl,
    check_has_karma,
    check_spender,
    force_blow,
    force_roll,
    with_karma,
)
from gmtool.core.text.phrases import counted
from gmtool.store.history.entries import Entry

_VERB = "spend karma on"


@frozen
class Karma:
    bowl: Bowl
    summary: str = ""
    rewritten: Rolled | Exchanged | None = None


def bowl(campaign: Campaign) -> Karma:
    return Karma(campaign.files.session.bowl)


def _save_bowl(campaign: Campaign, new: Bowl, entry: Entry) -> Karma:
    campaign.files.set_session(replace(campaign.files.session, bowl=new))
    campaign.commit(entry, undoable=True)
    return Karma(new, entry.summary)


def drop_dice(campaign: Campaign, die: KarmaDie, count: int, reason: str) -> Karma:
    summary = f"{counted(count, f'{die} die', f'{die} dice')} into the bowl"
    entry = Entry("karma", f"{summary}: {reason}" if reason else summary)
    return _save_bowl(campaign, campaign.files.session.bowl.plus(die, count), entry)


def set_bowl(campaign: Campaign, white: int, black: int) -> Karma:
    summary = f"The bowl is set to {white} white, {black} black"
    return _save_bowl(campaign, Bowl(white, black), Entry("karma", summary))


def _spender(campaign: Campaign, spender: Character | None, lucky: str) -> str:
    """Who spends the die, as words for the summary."""
    if spender:
        check_spender(spender, campaign.get(lucky))
    return f" from {spender.name}" if spender else ""


def spend(
    campaign: Campaign,
    die: KarmaDie,
    pc: str | None = None,
    by: Character | None = None,
    number: int | None = None,
    level: Level | None = None,
) -> Karma:
    """Make a PC's roll succeed (white) or fail (black). `number` picks the blow or roll."""
    if pc:
        check_has_karma(campaign.get(pc))
    left = campaign.files.session.bowl.take(die)
    entry = last_action(campaign, _VERB, about=[pc] if pc else None)
    if entry.action == "roll":
        if level:
            raise GmError("usage", "That was a check, so it has no wound.", "Drop --wound.")
        return _on_roll(campaign, entry, left, force_roll(entry.rolls, die, pc, number), die, by)
    back = take_back(campaign, entry, _VERB)
    forced = force_blow(entry.blows, die, pc, number, level)
    lucky = forced.attacker if forced.side == "offense" else forced.defender
    summary = (
        f"A {die} die{_spender(campaign, by, lucky)} on {campaign.name(lucky)}'s {forced.side}"
    )
    exchange = replace(back.exchange, forced=(*back.exchange.forced, forced))
    return Karma(
        left, summary, settle(campaign, *play(campaign, exchange, back), back, karma=summary)
    )


def _on_roll(
    campaign: Campaign, entry: Entry, left: Bowl, index: int, die: KarmaDie, by: Character | None
) -> Karma:
    sides = (index, index ^ 1) if entry.opposed else (index,)
    check_unchanged(campaign, entry, _VERB, [entry.rolls[at] for at in sides])
    rolls = tuple(with_karma(entry.rolls, index, die, entry.opposed))
    roller = rolls[index].roller
    key = roller.key if roller else ""
    check_has_karma(campaign.get(key))
    summary = f"A {die} die{_spender(campaign, by, key)} on {campaign.name(key)}'s roll"
    rewritten = replace(
        entry,
        kind="karma",
        summary=f"{summary}. {rolls_summary(rolls, entry.opposed)}",
        rolls=rolls,
        replaces=entry.id,
    )
    _save_bowl(campaign, left, rewritten)
    return Karma(left, summary, Rolled(rolls, entry.opposed, entry.note, entry.secret))

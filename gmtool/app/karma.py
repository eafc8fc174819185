"""The bowl: filling it, spending a die on a roll, and cashing it in at `session end`."""

from collections.abc import Mapping
from dataclasses import replace

from gmtool.app.campaign.lasting import note_what_stands, restore_uses
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import check_unchanged, last_action
from gmtool.app.checks.characters import rolls_summary
from gmtool.app.checks.rolling import Rolled, whose
from gmtool.app.combat.exchanges import Exchanged, play, settle, take_back
from gmtool.core.combat.wounds import Level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import rules_of
from gmtool.core.karma import (
    Bowl,
    check_has_karma,
    check_shares,
    check_spender,
    force_blow,
    roll_to_force,
    with_karma,
)
from gmtool.core.text.phrases import counted
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry
from gmtool.store.state_files import Session

_SPEND = "spend karma on"


@value_class
class Karma:
    bowl: Bowl
    summary: str = ""
    rewritten: Rolled | Exchanged | None = None


@value_class
class SessionEnded:
    number: int
    bowl: Bowl
    """As it was before it was emptied."""
    awards: tuple[tuple[Character, int], ...]
    restored: tuple[str, ...]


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


def _from_spender(campaign: Campaign, spender: Character | None, lucky: str) -> str:
    """The summary's words for who spends the die, once it is known that she may."""
    if spender is None:
        return ""
    check_spender(spender, campaign.get(lucky))
    return f" from {spender.name}"


def spend(
    campaign: Campaign,
    die: KarmaDie,
    pc: str | None = None,
    by: Character | None = None,
    number: int | None = None,
    level: Level | None = None,
    entry: Entry | None = None,
) -> Karma:
    """Make a PC's roll succeed (white) or fail (black).

    `number` picks the blow or roll within `entry`, which is her latest unless it is given.
    """
    if pc:
        check_has_karma(campaign.get(pc))
    left = campaign.files.session.bowl.take(die)
    entry = entry or last_action(campaign, _SPEND, about=[pc] if pc else None)
    if entry.action == "roll":
        if level:
            raise GmError("usage", "That was a check, so it has no wound.", "Drop --wound.")
        return _spend_on_roll(
            campaign, entry, left, roll_to_force(entry.rolls, die, pc, number), die, by
        )
    taken_back = take_back(campaign, entry, _SPEND)
    forced = force_blow(entry.blows, die, pc, number, level)
    lucky = forced.key
    summary = (
        f"A {die} die{_from_spender(campaign, by, lucky)} on {campaign.name(lucky)}'s {forced.side}"
    )
    exchange = replace(taken_back.exchange, forced=(*taken_back.exchange.forced, forced))
    fighters, resolution = play(campaign, exchange, taken_back)
    return Karma(left, summary, settle(campaign, fighters, resolution, taken_back, karma=summary))


def _spend_on_roll(
    campaign: Campaign, entry: Entry, left: Bowl, index: int, die: KarmaDie, by: Character | None
) -> Karma:
    first = index - index % 2  # Opposed rolls come in pairs.
    changing = entry.rolls[first : first + 2] if entry.opposed else [entry.rolls[index]]
    check_unchanged(campaign, entry, _SPEND, changing)
    rolls = tuple(with_karma(entry.rolls, index, die, entry.opposed))
    key = whose(rolls[index])
    check_has_karma(campaign.get(key))
    summary = f"A {die} die{_from_spender(campaign, by, key)} on {campaign.name(key)}'s roll"
    rewritten = replace(
        entry,
        kind="karma",
        summary=f"{summary}. {rolls_summary(rolls, entry.opposed)}",
        rolls=rolls,
        replaces=entry.id,
    )
    _save_bowl(campaign, left, rewritten)
    return Karma(left, summary, Rolled(rolls, entry.opposed, entry.note, entry.secret))


def _active_pcs(campaign: Campaign) -> dict[str, Character]:
    return {key: sheet for key, sheet in campaign.sheets() if sheet.pc and sheet.active}


def sharers(campaign: Campaign) -> dict[str, Character]:
    """The active PCs who can share the bowl's points, if it has any."""
    if not campaign.files.session.bowl.points:
        return {}
    return {key: pc for key, pc in _active_pcs(campaign).items() if GAMES[pc.game].karma}


def learners(campaign: Campaign) -> dict[str, Character]:
    """The active PCs whose points are the GM's to give, and don't come from the bowl (R42)."""
    pcs = _active_pcs(campaign).items()
    return {key: pc for key, pc in pcs if GAMES[pc.game].combat and not GAMES[pc.game].karma}


def end_session(campaign: Campaign, awards: Mapping[str, int]) -> SessionEnded:
    session = campaign.files.session
    for key, points in awards.items():
        sheet = campaign.get(key)
        rules = rules_of(sheet.game)
        campaign.put(key, rules.with_points(sheet, rules.points(sheet) + points))
        if not sheet.pc:
            message = f"{sheet.name} is an NPC, and these points are the players'."
            raise GmError("against_rules", message, "Give an NPC points with edit NAME --points N.")
    check_shares(
        session.bowl,
        sum(points for key, points in awards.items() if GAMES[campaign.get(key).game].karma),
    )
    restored = []
    for key, sheet in campaign.sheets():
        if (rested := rules_of(sheet.game).after_session(sheet)) != sheet:
            campaign.put(key, rested)
            restored.append(key)
    restore_uses(campaign, "session")
    note_what_stands(campaign, (sheet for _, sheet in campaign.sheets()))
    if campaign.fight:
        campaign.note(f"The fight is still running, in round {campaign.fight.round}.")
    campaign.files.set_session(Session(session.number + 1))
    names = tuple(map(campaign.name, awards))
    shares = ", ".join(f"{campaign.name(key)} +{points}" for key, points in awards.items())
    summary = f"Game session {session.number} ends" + (f": {shares}" if shares else "")
    campaign.commit(
        Entry("session end", summary, (*awards, *restored), names=names, session=session.number)
    )
    heroes = tuple((campaign.get(key), points) for key, points in awards.items())
    return SessionEnded(session.number, session.bowl, heroes, tuple(map(campaign.name, restored)))

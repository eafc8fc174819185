"""`karma`: filling the bowl, and spending a die on a roll already made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import find_one
from gmtool.app.campaign.opened import Campaign
from gmtool.app.checks.logged import rolls_summary
from gmtool.app.checks.rolling import Rolled
from gmtool.app.combat.exchanges import Exchanged, play, settle, take_back
from gmtool.app.rewrite.reach import check_unchanged, last_action
from gmtool.core.combat.wounds import parse_level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.errors import GmError
from gmtool.core.karma import MAX_KARMA, Bowl, force_blow, force_roll, with_karma
from gmtool.core.text.names import fold, same_name
from gmtool.core.text.numbers import as_number, parse_number
from gmtool.core.text.phrases import counted
from gmtool.store.history.entries import Entry

_VERB = "spend karma on"


@dataclass(frozen=True)
class Karma:
    bowl: Bowl
    summary: str = ""
    rewritten: Rolled | Exchanged | None = None


def bowl(context: Context) -> Karma:
    with context.open() as campaign:
        return Karma(campaign.files.session.bowl)


def _save_bowl(campaign: Campaign, new: Bowl, entry: Entry) -> Karma:
    campaign.files.set_session(replace(campaign.files.session, bowl=new))
    campaign.commit(entry, undoable=True)
    return Karma(new, entry.summary)


def drop_dice(context: Context, die: KarmaDie, words: Sequence[str]) -> Karma:
    """`[N] [REASON…]`."""
    count = 1
    if words and as_number(words[0]) is not None:
        count, words = parse_number(words[0], "The number of dice", 1, MAX_KARMA), words[1:]
    reason = " ".join(words)[:500]
    summary = f"{counted(count, f'{die} die', f'{die} dice')} into the bowl"
    with context.open() as campaign:
        entry = Entry("karma", f"{summary}: {reason}" if reason else summary)
        return _save_bowl(campaign, campaign.files.session.bowl.plus(die, count), entry)


def set_bowl(context: Context, white: int, black: int) -> Karma:
    with context.open() as campaign:
        summary = f"The bowl is set to {white} white, {black} black"
        return _save_bowl(campaign, Bowl(white, black), Entry("karma", summary))


def _pc(campaign: Campaign, name: str) -> str:
    key = find_one(campaign, name)
    if not campaign.hero(key, "karma").pc:
        raise GmError(
            "against_rules",
            f"{campaign.name(key)} is an NPC, and karma is for PCs (R20).",
            "Name a PC. For an NPC's roll, use --amend with other dice.",
        )
    return key


def _spender(campaign: Campaign, by: str | None, target: str) -> str:
    """Who spends the die, as words for the summary. It must be another player."""
    lucky = campaign.hero(target, "karma")
    if by is None:
        return ""
    try:
        spender = campaign.get(_pc(campaign, by))
        name, player = spender.name, spender.player
    except GmError as error:
        players = [one.player for _, one in campaign.sheets() if one.player]
        if error.code != "unknown_name" or not (known := same_name(by, players)):
            raise
        name = player = known
    if name == lucky.name or (player and fold(player) == fold(lucky.player)):
        raise GmError(
            "against_rules",
            f"Only another player can spend a white die on {lucky.name}'s roll.",
            "Name someone else with --by, or leave it out.",
        )
    return f" from {name}"


def spend(
    context: Context,
    die: KarmaDie,
    name: str | None = None,
    by: str | None = None,
    number: int | None = None,
    wound: str | None = None,
) -> Karma:
    """Make a PC's roll succeed (white) or fail (black). `number` picks the blow or roll."""
    level = None if wound is None else parse_level(wound)
    with context.open() as campaign:
        pc = _pc(campaign, name) if name else None
        left = campaign.files.session.bowl.take(die)
        entry = last_action(campaign, _VERB, about=[pc] if pc else None)
        if entry.action == "roll":
            if level:
                raise GmError("usage", "That was a check, so it has no wound.", "Drop --wound.")
            return _on_roll(
                campaign, entry, left, force_roll(entry.rolls, die, pc, number), die, by
            )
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
    campaign: Campaign, entry: Entry, left: Bowl, index: int, die: KarmaDie, by: str | None
) -> Karma:
    check_unchanged(campaign, entry, _VERB)
    rolls = tuple(with_karma(entry.rolls, index, die, entry.opposed))
    roller = rolls[index].roller
    key = roller.key if roller else ""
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

"""`session end`: the bowl becomes Fudge points, and bleeds without a span are restored."""

from collections.abc import Mapping

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.lasting import note_what_stands, restore_uses
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import rules_of
from gmtool.core.karma import Bowl, check_shares
from gmtool.store.documents.session import Session
from gmtool.store.history.entries import Entry


@frozen
class SessionEnded:
    number: int
    bowl: Bowl
    """As it was before it was emptied."""
    awards: tuple[tuple[Character, int], ...]
    restored: tuple[str, ...]


def sharers(campaign: Campaign) -> dict[str, Character]:
    """The active PCs who can share the bowl's points, if it has any."""
    everyone = campaign.sheets() if campaign.files.session.bowl.points else ()
    return {key: one for key, one in everyone if one.pc and one.active and GAMES[one.game].karma}


def learners(campaign: Campaign) -> dict[str, Character]:
    """The active PCs whose points are the GM's to give, and don't come from the bowl (R42)."""
    pcs = {key: one for key, one in campaign.sheets() if one.pc and one.active}
    return {
        key: one for key, one in pcs.items() if GAMES[one.game].combat and not GAMES[one.game].karma
    }


def end_session(campaign: Campaign, awards: Mapping[str, int]) -> SessionEnded:
    session = campaign.files.session
    for key, points in awards.items():
        one = campaign.get(key)
        rules = rules_of(one.game)
        campaign.put(key, rules.with_points(one, rules.points(one) + points))
        if not one.pc:
            message = f"{one.name} is an NPC, and these points are the players'."
            raise GmError("against_rules", message, "Give an NPC points with edit NAME --points N.")
    check_shares(
        session.bowl, sum(n for key, n in awards.items() if GAMES[campaign.get(key).game].karma)
    )
    restored = []
    for key, one in campaign.sheets():
        if (rested := rules_of(one.game).after_session(one)) != one:
            campaign.put(key, rested)
            restored.append(key)
    restore_uses(campaign, "session")
    note_what_stands(campaign, (one for _, one in campaign.sheets()))
    if campaign.fight:
        campaign.note(f"The fight is still running, in round {campaign.fight.round}.")
    campaign.files.set_session(Session(session.number + 1))
    shares = ", ".join(f"{campaign.name(key)} +{points}" for key, points in awards.items())
    summary = f"Game session {session.number} ends" + (f": {shares}" if shares else "")
    campaign.commit(Entry("session end", summary, (*awards, *restored), session=session.number))
    heroes = tuple((campaign.get(key), points) for key, points in awards.items())
    return SessionEnded(session.number, session.bowl, heroes, tuple(map(campaign.name, restored)))

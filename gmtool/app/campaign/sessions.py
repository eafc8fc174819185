"""`session end`: the bowl becomes Fudge points, and bleeds without a span are restored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import PARTY, comma_names, find_supers, only
from gmtool.app.campaign.opened import Campaign
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Adventurer, Super
from gmtool.core.games.labyrinth.abilities import after_session
from gmtool.core.karma import MAX_KARMA, Bowl
from gmtool.core.text.numbers import parse_number
from gmtool.core.text.phrases import counted, quoted
from gmtool.store.documents.session import Session
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class SessionEnded:
    number: int
    bowl: Bowl
    """As it was before it was emptied."""
    awards: tuple[tuple[Super, int], ...]
    restored: tuple[str, ...]


def _awards(campaign: Campaign, words: Sequence[str]) -> dict[str, int]:
    awards: dict[str, int] = {}
    for word in words:
        names, equals, text = word.rpartition("=")
        if not equals:
            raise GmError(
                "usage", f"{quoted(word)} isn't NAME=POINTS.", "Try: session end shade=3 zip=2"
            )
        points = parse_number(text, "A share of points", 0, MAX_KARMA)
        for found in (find_supers(campaign, name) for name in comma_names(campaign, names)):
            for key in found.keys if found.group == PARTY else (only(campaign, found),):
                if not campaign.hero(key, "karma or Fudge points").pc:
                    raise GmError(
                        "against_rules",
                        f"{campaign.name(key)} is an NPC, and the bowl's points are the players'.",
                        "Give an NPC points with edit NAME --points N.",
                    )
                awards[key] = awards.get(key, 0) + points
    return awards


def end_session(context: Context, words: Sequence[str]) -> SessionEnded:
    with context.open() as campaign:
        session, awards = campaign.files.session, _awards(campaign, words)
        bowl, given = session.bowl, sum(awards.values())
        if given != bowl.points:
            pool = counted(bowl.points, "point")
            raise GmError(
                "against_rules",
                f"{bowl.points - given} of {pool} unassigned (R19)."
                if given < bowl.points
                else f"That assigns {given}, and the bowl gives {pool} (R19).",
                f"The bowl has {bowl.white} white and {bowl.black} black. "
                "Share out the difference: session end NAME=POINTS...",
            )
        for key, points in awards.items():
            hero = campaign.hero(key)
            campaign.put(key, replace(hero, fudge_points=hero.fudge_points + points))
        restored = []
        for key, one in campaign.sheets():
            if isinstance(one, Adventurer) and after_session(one) != one:
                campaign.put(key, after_session(one))
                restored.append(key)
        if campaign.fight:
            context.note(f"The fight is still running, in round {campaign.fight.round}.")
        campaign.files.set_session(Session(session.number + 1))
        shares = ", ".join(f"{campaign.name(key)} +{points}" for key, points in awards.items())
        summary = f"Game session {session.number} ends" + (f": {shares}" if shares else "")
        campaign.commit(Entry("session end", summary, (*awards, *restored), session=session.number))
        heroes = tuple((campaign.hero(key), points) for key, points in awards.items())
        return SessionEnded(session.number, bowl, heroes, tuple(map(campaign.name, restored)))

"""`session end`: the bowl becomes Fudge points, and bleeds without a span are restored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmtool.app.campaign.context import Table
from gmtool.app.campaign.naming import PARTY, comma_names, find_supers, only
from gmtool.app.campaign.opened import Cast
from gmtool.core.characters import Adventurer, Super
from gmtool.core.errors import GmError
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


def _awards(cast: Cast, words: Sequence[str]) -> dict[str, int]:
    awards: dict[str, int] = {}
    for word in words:
        names, equals, text = word.rpartition("=")
        if not equals:
            raise GmError(
                "usage", f"{quoted(word)} isn't NAME=POINTS.", "Try: session end shade=3 zip=2"
            )
        points = parse_number(text, "A share of points", 0, MAX_KARMA)
        for found in (find_supers(cast, name) for name in comma_names(cast, names)):
            for key in found.keys if found.group == PARTY else (only(cast, found),):
                if not cast.hero(key, "karma or Fudge points").pc:
                    raise GmError(
                        "against_rules",
                        f"{cast.name(key)} is an NPC, and the bowl's points are the players'.",
                        "Give an NPC points with edit NAME --points N.",
                    )
                awards[key] = awards.get(key, 0) + points
    return awards


def end_session(table: Table, words: Sequence[str]) -> SessionEnded:
    with table.open() as cast:
        session, awards = cast.campaign.session, _awards(cast, words)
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
            hero = cast.hero(key)
            cast.put(key, replace(hero, fudge_points=hero.fudge_points + points))
        restored = []
        for key, one in cast.sheets():
            if isinstance(one, Adventurer) and after_session(one) != one:
                cast.put(key, after_session(one))
                restored.append(key)
        if cast.fight:
            table.note(f"The fight is still running, in round {cast.fight.round}.")
        cast.campaign.set_session(Session(session.number + 1))
        shares = ", ".join(f"{cast.name(key)} +{points}" for key, points in awards.items())
        summary = f"Game session {session.number} ends" + (f": {shares}" if shares else "")
        cast.commit(Entry("session end", summary, (*awards, *restored), session=session.number))
        heroes = tuple((cast.hero(key), points) for key, points in awards.items())
        return SessionEnded(session.number, bowl, heroes, tuple(map(cast.name, restored)))

"""The latest rolls: a handful, but never part of a round."""

from collections.abc import Iterable, Iterator
from itertools import islice

from gmtool.app.players.events import PublicBlow, PublicRoll
from gmtool.app.players.policy import Audience
from gmtool.core.combat.fight import Fight
from gmtool.core.frozen import frozen
from gmtool.store.history.entries import Entry
from gmtool.store.history.log import Logged

MOST_ROLLS = 16
_MOST_ENTRIES = 2000


@frozen
class Latest:
    rolls: tuple[PublicRoll, ...] = ()
    """The newest command's first."""
    together: int = 0
    """How many of them to show or none: the newest command's, and back through the last round."""


def _by_command(
    log: Iterable[Logged], audience: Audience, fight: Fight | None, unsaved: Entry | None
) -> Iterator[list[PublicRoll]]:
    """This game session's. A fight's blows go when it ends."""
    if unsaved:
        yield audience.rolls_in(unsaved)
    for logged in islice(log, _MOST_ENTRIES):
        if not logged.stands or (unsaved and unsaved.replaces == logged.get("id")):
            continue
        if logged.get("kind") == "session end":
            return
        audience.wind_back(logged)
        if not logged.get("round") or (fight and logged.get("id") > fight.number):
            yield audience.rolls(logged)


def latest_rolls(
    log: Iterable[Logged], audience: Audience, fight: Fight | None, unsaved: Entry | None
) -> Latest:
    rolls: list[PublicRoll] = []
    together = last_round = 0
    for more in filter(None, _by_command(log, audience, fight, unsaved)):
        number = more[0].round if isinstance(more[0], PublicBlow) else 0
        if len(rolls) >= MOST_ROLLS and not (number and number == last_round):
            break
        rolls += more
        last_round = last_round or number
        if not together or (number and number == last_round):
            together = len(rolls)
    return Latest(tuple(rolls[: max(together, MOST_ROLLS)]), together)

"""What the players could see of an event, settled as it goes into the log.

Roles, names and hiding all change, so no view works this out afterward. `players.policy` then
says what they learn of those whom they saw. Every commit runs this, so it reads no sheet but
those of the people concerned.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from gmtool.core.combat.fight import Seat
from gmtool.core.combat.wounds import condition
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.store.history.entries import Entry, Heading, Kind, Seen

LEAVING: tuple[Kind, ...] = ("fight remove", "fight end")
"""These are judged by the fight as it was, since those concerned have no seat afterward."""


def in_view(character: Character, seat: Seat | None) -> bool:
    """Whether she is on the players' page."""
    if seat:
        return not seat.stance.hidden
    return character.pc and character.active


def as_seen(key: str, character: Character, *, fighting: bool) -> Seen:
    in_words = condition(character.wounds) if isinstance(character, Combatant) else ""
    return Seen(key, character.name, character.pc, fighting, in_words)


def summary_is_public(entry: Heading, seen: Collection[Seen]) -> bool:
    """Whether the players may be told the log's own line for an entry that holds no roll."""
    if entry.action or entry.secret or entry.correction:
        return False
    who = set(entry.who)
    leading = set(entry.who[: len(entry.names)])  # Those who were given points, or used a power.
    in_sight = {person.key for person in seen}
    party = {person.key for person in seen if person.pc}
    match entry.kind:
        case "karma":
            return not who
        case "session end":
            return (who if entry.unsettled else leading) <= party
        case "fight start" | "fight add" | "fight reveal" | "fight remove" | "fight side":
            return bool(who) and who <= in_sight
        case "fight end":
            return bool(in_sight)
        case "use":
            return bool(who) and who <= in_sight and {entry.who[0], *leading} <= party
        case "wound" | "heal" | "effect" | "bleed" | "advance" | "count":
            return bool(who) and who <= party
    return False


def settled(entry: Entry, seats: Iterable[Seat], sheet_of: Callable[[str], Character]) -> Entry:
    """The entry, with who was seen in it, who was hidden, and whether its summary is public."""
    seat_of = {seat.key: seat for seat in seats}
    keys = [*entry.concerned, *entry.unseen]
    if entry.action == "round" or entry.kind == "fight next":
        keys += seat_of  # Anyone may mend as a round closes.
    seen, unseen = [], []
    for key in dict.fromkeys(keys):
        seat = seat_of.get(key)
        try:
            character = seat.copy if seat and seat.copy else sheet_of(key)
        except GmError:
            character = None  # She is gone, or her sheet is broken.
        if character and in_view(character, seat):
            seen.append(as_seen(key, character, fighting=seat is not None))
        elif seat:
            unseen.append(key)
    public = summary_is_public(entry, seen)
    return replace(entry, seen=tuple(seen), unseen=tuple(unseen), public=public)

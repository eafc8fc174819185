"""`log --markdown`: a game session as the players saw it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign, open_campaign
from gmtool.app.history import keys_named
from gmtool.app.notebook import readable_notes
from gmtool.app.players.events import (
    PublicBlow,
    PublicCondition,
    PublicEvent,
    PublicFiring,
    PublicWound,
    notes_by_place,
    public_notes,
)
from gmtool.app.players.hindsight import Hindsight
from gmtool.app.players.older_log import SettledLog
from gmtool.app.players.policy import conditions_in, events_in
from gmtool.core.combat.wounds import CONDITIONS, Level, condition_at
from gmtool.core.errors import GmError
from gmtool.core.text.names import same_name
from gmtool.core.text.phrases import counted, present
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry
from gmtool.store.notes import Jotting


@dataclass
class Track:
    """What the players saw become of one wound track in a scene."""

    conditions: list[str] = field(default_factory=list)
    """Each that she was in, the last one last."""
    marked: list[Level] = field(default_factory=list)
    """The boxes that a PC marked, even if they have healed."""


@dataclass(eq=False)
class Scene:
    """A fight, or a stretch of play between fights."""

    fight: bool
    fighters: list[str] = field(default_factory=list)
    rounds: int = 0
    """How many have closed, or had a blow struck in them."""
    ended: bool = False
    tracks: dict[str, Track] = field(default_factory=dict)
    """By name, of everyone whose track was seen to change."""


@value_class
class Told:
    """What the players saw of one log entry."""

    scene: Scene
    round: int
    day: str
    who: Mapping[str, str]
    """By key, the name that the players knew each by."""
    events: tuple[PublicEvent, ...]
    settled: bool = True
    """False for an entry of format 1 or 2, which doesn't say how it left anyone."""


@value_class
class Recap:
    session: int
    told: tuple[Told, ...]
    about: tuple[str, ...]


def _told_of_notes(
    campaign: Campaign, notes: Iterable[Jotting], scene: Scene, round_number: int, day: str
) -> Iterator[Told]:
    for note in public_notes(notes):
        key = same_name(note.about, campaign.files.keys) if note.about else None
        yield Told(scene, round_number, day, {key: note.about} if key else {}, (note,))


def _entries_for(log: SettledLog, session: int) -> dict[int, Entry]:
    """A game session's entries by place, from the start of any fight that ran into it."""
    places = [at for at, logged in enumerate(log.headings) if logged.session == session]
    if not places:
        return {}
    first = places[0]
    for at in reversed(range(first)):
        if log.headings[at].kind in ("fight start", "fight end"):
            first = at if log.headings[at].kind == "fight start" else first
            break
    entries, hindsight = {}, Hindsight()
    for at in reversed(range(first, places[-1] + 1)):
        entries[at] = entry = hindsight.applied_to(log.entry(at))
        hindsight.go_back_past(entry)
        if entry.kind == "fight start":
            hindsight = Hindsight()
    return dict(reversed(entries.items()))


def _harm_told(events: Sequence[PublicEvent]) -> Iterator[tuple[str, str, Level | None]]:
    """Each change to a track that the events tell: whose, the condition left, and a PC's box.

    The condition is empty where only a box is told.
    """
    blows = (event for event in events if isinstance(event, PublicBlow) and event.condition)
    for blow in sorted(blows, key=lambda blow: CONDITIONS.index(blow.condition)):
        if blow.defender:
            yield blow.defender, blow.condition, None
    for event in events:
        if isinstance(event, PublicBlow) and event.defender and event.marked:
            yield event.defender, "", event.marked
        elif isinstance(event, PublicWound):
            yield event.name, "", event.marked
        elif isinstance(event, PublicFiring):
            harms = (deed for deed in event.deeds if deed.verb in ("wound", "mend"))
            yield from ((deed.name, deed.what, deed.marked) for deed in harms)


class _Tracker:
    """Follows every wound track by what the page showed, so that no cause can be missed."""

    def __init__(self, log: SettledLog) -> None:
        self._log = log
        self._believed: dict[str, str] = {}
        """By name, the condition that a reader of the recap takes each to be in."""

    def _shown_before(self, at: int, key: str) -> str:
        for earlier in reversed(range(at)):
            if key in self._log.headings[earlier].who:
                seen = self._log.entry(earlier).seen
                return next((person.condition for person in seen if person.key == key), "")
        return ""

    def follow(
        self, at: int, entry: Entry, events: Sequence[PublicEvent], tracks: dict[str, Track]
    ) -> Iterator[PublicCondition]:
        """Bring `tracks` up to date, and give each new condition that `events` don't tell."""
        believed, party = self._believed, {one.name: one.key for one in entry.seen if one.pc}
        for name in party.keys() - believed.keys():
            believed[name] = self._shown_before(at, party[name])
        for name, condition, box in _harm_told(events):
            track = tracks.setdefault(name, Track())
            if box:
                track.marked.append(box)
                least = condition_at(box)
                condition = condition or max(
                    least, believed.get(name) or least, key=CONDITIONS.index
                )
            believed[name] = condition
            track.conditions.append(condition)
        for name, condition in conditions_in(entry).items():
            before, believed[name] = believed.get(name), condition
            if entry.correction and name in party:
                tracks[name] = Track([condition])  # What was marked before may have been a slip.
            elif condition != before and (before or (entry.public and entry.kind == "heal")):
                tracks.setdefault(name, Track()).conditions += present(before, condition)
                yield PublicCondition(name, condition)
        if entry.kind == "fight end":
            believed.clear()


def _told_in_session(campaign: Campaign, log: SettledLog, session: int) -> Iterator[Told]:
    scene, tracker = Scene(fight=False), _Tracker(log)
    # `begun` stays 0 until the first round is under way, and counts even while everyone hides.
    begun = played = 0
    notes = notes_by_place(readable_notes(campaign), log.headings, session)
    yield from _told_of_notes(campaign, notes.get(-1, ()), scene, 0, "")
    for at, entry in _entries_for(log, session).items():
        if not scene.fight and any(person.fighting for person in entry.seen):
            scene = Scene(fight=True)
        closes = entry.kind == "fight next" or (entry.action == "round" and entry.round > 0)
        begun = entry.round or max(begun, closes)
        if closes or (entry.action and entry.round):
            played = max(played, begun)
        scene.rounds = played if scene.fight else 0
        round_number, day = begun if scene.fight else 0, entry.time[:10]
        events = events_in(entry)
        tracks = scene.tracks if entry.session == session else {}
        events = (*events, *tracker.follow(at, entry, events, tracks))
        if events and entry.session == session:
            scene.fighters += _fighters_in(entry, events)
            who = _whom_it_concerns(entry, events)
            yield Told(scene, round_number, day, who, events, settled=not entry.unsettled)
        yield from _told_of_notes(campaign, notes.get(at, ()), scene, round_number, day)
        begun += closes
        if entry.kind == "fight end":
            begun = played = 0
            scene.ended = True
            scene = Scene(fight=False) if scene.fight else scene


def _fighters_in(entry: Entry, events: Sequence[PublicEvent]) -> list[str]:
    """Those in the fight who struck, were struck at, or came to harm in another way."""
    blows = (event for event in events if isinstance(event, PublicBlow) and event.round)
    names = [name for blow in blows for name in present(blow.attacker, blow.defender)]
    changed = _changed(events)
    return names + [one.name for one in entry.seen if one.fighting and one.name in changed]


def _changed(events: Sequence[PublicEvent]) -> set[str]:
    names = {event.name for event in events if isinstance(event, PublicCondition)}
    return names.union(name for name, _, _ in _harm_told(events))


def _whom_it_concerns(entry: Entry, events: Sequence[PublicEvent]) -> dict[str, str]:
    changed = _changed(events)
    return {
        person.key: person.name
        for person in entry.seen
        if person.key in entry.who or person.name in changed
    }


def recap(
    context: Context, name: str = "", last: int | None = None, session: int | None = None
) -> Recap:
    """By default the current game session or, if nothing has happened in it, the one before."""
    with open_campaign(context) as campaign:
        current = campaign.files.session.number
        if session and session > current:
            message = f"The campaign has had {counted(current, 'game session')}, not {session}."
            raise GmError("bad_value", message, f"Use --session {current} or lower.")
        number, log = session or current, SettledLog(campaign)
        told = list(_told_in_session(campaign, log, number))
        if not session and current > 1:
            earlier = list(_told_in_session(campaign, log, current - 1))
            if not told:
                number, told = current - 1, earlier
            elif earlier and earlier[-1].day == told[-1].day:  # An advance after the end, say.
                campaign.note(f"For the game session that just ended, add --session {current - 1}.")
        keys: set[str] = set()
        if name:
            keys = keys_named(campaign, name)
            told = [moment for moment in told if keys & moment.who.keys()]
        # The title has only a name that is in the story: her last, if her key has changed.
        names = {key: moment.who[key] for moment in told for key in keys & moment.who.keys()}
        current_keys = [key for key in sorted(names) if campaign.name(key) != key]
        about = tuple(present(*(names[key] for key in current_keys)))
        return Recap(number, tuple(told[-last:] if last else told), about)

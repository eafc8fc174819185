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
    notes_by_place,
    public_notes,
)
from gmtool.app.players.hindsight import Hindsight
from gmtool.app.players.older_log import SettledLog
from gmtool.app.players.policy import events_in
from gmtool.core.errors import GmError
from gmtool.core.text.names import same_name
from gmtool.core.text.phrases import counted, present
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry
from gmtool.store.notes import Jotting


@dataclass(eq=False)
class Scene:
    """A fight, or a stretch of play between fights."""

    fight: bool
    fighters: list[str] = field(default_factory=list)
    conditions: dict[str, str] = field(default_factory=dict)
    """How the page last showed each fighter, by name."""


@value_class
class Told:
    """What the players saw of one log entry."""

    scene: Scene
    round: int
    day: str
    who: Mapping[str, str]
    """By key, the name that the players knew each by."""
    events: tuple[PublicEvent, ...]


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


def _new_conditions(
    scene: Scene, entry: Entry, events: Sequence[PublicEvent]
) -> Iterator[PublicCondition]:
    """Keep the scene's conditions up to date, and give each NPC's that `events` don't tell."""
    blows = [event for event in events if isinstance(event, PublicBlow)]
    told = {(blow.defender, blow.condition) for blow in blows}
    firings = [event for event in events if isinstance(event, PublicFiring)]
    told |= {(deed.name, deed.what) for firing in firings for deed in firing.deeds}
    for person in entry.seen:
        if person.fighting and person.condition:
            before = scene.conditions.get(person.name, person.condition)
            scene.conditions[person.name] = person.condition
            is_new = person.condition != before and (person.name, person.condition) not in told
            if is_new and not person.pc:
                yield PublicCondition(person.name, person.condition)


def _told_in_session(campaign: Campaign, log: SettledLog, session: int) -> Iterator[Told]:
    scene, round_number = Scene(fight=False), 0
    notes = notes_by_place(readable_notes(campaign), log.headings, session)
    yield from _told_of_notes(campaign, notes.get(-1, ()), scene, round_number, "")
    for at, entry in _entries_for(log, session).items():
        if not scene.fight and any(person.fighting for person in entry.seen):
            scene = Scene(fight=True)
        if scene.fight and entry.round:
            round_number = entry.round
        events = events_in(entry)
        events = (*events, *_new_conditions(scene, entry, events))
        day = entry.time[:10]
        if events and entry.session == session:
            for blow in events:
                if isinstance(blow, PublicBlow) and blow.round:
                    scene.fighters += filter(None, (blow.attacker, blow.defender))
            yield Told(scene, round_number, day, _whom_it_concerns(entry, events), events)
        yield from _told_of_notes(campaign, notes.get(at, ()), scene, round_number, day)
        if scene.fight and entry.kind == "fight end":
            scene, round_number = Scene(fight=False), 0


def _whom_it_concerns(entry: Entry, events: Sequence[PublicEvent]) -> dict[str, str]:
    changed = {event.name for event in events if isinstance(event, PublicCondition)}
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
        if not told and not session and current > 1:
            number = current - 1
            told = list(_told_in_session(campaign, log, number))
        keys: set[str] = set()
        if name:
            keys = keys_named(campaign, name)
            told = [moment for moment in told if keys & moment.who.keys()]
        # The title has only a name that is in the story: her last, if her key has changed.
        names = {key: moment.who[key] for moment in told for key in keys & moment.who.keys()}
        current_keys = [key for key in sorted(names) if campaign.name(key) != key]
        about = tuple(present(*(names[key] for key in current_keys)))
        return Recap(number, tuple(told[-last:] if last else told), about)

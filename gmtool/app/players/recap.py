"""`log --markdown`: a game session as the players saw it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign, open_campaign
from gmtool.app.history import keys_named
from gmtool.app.notebook import readable_notes
from gmtool.app.players.events import PublicBlow, PublicEvent, notes_by_place, public_notes
from gmtool.app.players.policy import audience_at_the_start
from gmtool.core.errors import GmError
from gmtool.core.text.names import same_name
from gmtool.core.text.phrases import counted
from gmtool.core.value_class import value_class
from gmtool.store.notes import Jotting


@dataclass(eq=False)
class Scene:
    """A fight, or a stretch of play between fights."""

    fight: bool
    fighters: list[str] = field(default_factory=list)


@value_class
class Told:
    """What the players saw of one log entry."""

    scene: Scene
    round: int
    day: str
    who: set[str]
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
        yield Told(scene, round_number, day, {key} if key else set(), (note,))


def _told_in_session(campaign: Campaign, session: int) -> Iterator[Told]:
    audience, log = audience_at_the_start(campaign)
    scene, round_number = Scene(fight=False), 0
    notes = notes_by_place(readable_notes(campaign), log, session)
    yield from _told_of_notes(campaign, notes.get(-1, ()), scene, round_number, "")
    for at, logged in enumerate(log):
        events = tuple(audience.events(logged)) if logged.session == session else ()
        audience.follow(logged)
        if audience.fighters and not scene.fight:
            scene = Scene(fight=True)
        if scene.fight and logged.round:
            round_number = logged.round
        for blow in events:
            if isinstance(blow, PublicBlow) and blow.round:
                scene.fighters += filter(None, (blow.attacker, blow.defender))
        if events:
            who = set(logged.who) & (audience.party | audience.met) - audience.hidden
            yield Told(scene, round_number, logged.time[:10], who, events)
        yield from _told_of_notes(
            campaign, notes.get(at, ()), scene, round_number, logged.time[:10]
        )
        if scene.fight and not audience.fighters:
            scene, round_number = Scene(fight=False), 0


def recap(
    context: Context, name: str = "", last: int | None = None, session: int | None = None
) -> Recap:
    """By default the current game session or, if nothing has happened in it, the one before."""
    with open_campaign(context) as campaign:
        current = campaign.files.session.number
        if session and session > current:
            message = f"The campaign has had {counted(current, 'game session')}, not {session}."
            raise GmError("bad_value", message, f"Use --session {current} or lower.")
        number = session or current
        told = list(_told_in_session(campaign, number))
        if not told and not session and current > 1:
            number = current - 1
            told = list(_told_in_session(campaign, number))
        keys: set[str] = set()
        if name:
            keys = keys_named(campaign, name)
            told = [moment for moment in told if keys & moment.who]
        # The title names only someone who is in the story, and whose name can still be read.
        names = {key: campaign.name(key) for moment in told for key in keys & moment.who}
        about = tuple(names[key] for key in sorted(names) if names[key] != key)
        return Recap(number, tuple(told[-last:] if last else told), about)

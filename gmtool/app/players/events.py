"""What players may know of the things that happened, with the GM's public notes among them."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from gmtool.core.combat.exchange import Outcome
from gmtool.core.combat.triggers import Verb
from gmtool.core.combat.wounds import Level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Kind
from gmtool.store.history.log import Logged
from gmtool.store.notes import Jotting


@value_class
class OwnRoll:
    """A PC's dice and total."""

    name: str
    title: str
    faces: str
    """What her Fudge dice showed, as in `++0-`. Empty for other dice, or if none were given."""
    total: int | None
    """None for a success with no roll."""
    rung: str | None


@value_class
class PublicCheck:
    roll: OwnRoll
    against: str
    """The difficulty's rung or the opponent's name, where that is told."""
    opposed: bool
    success: bool | None
    """A tie is just False: to call it a tie would give the other side's total."""
    fumble: bool
    karma: KarmaDie | None
    note: str


@value_class
class PublicBlow:
    attacker: str | None
    """None for someone who goes unnamed, as is `defender`."""
    defender: str | None
    outcome: Outcome
    offense: OwnRoll | None
    defense: OwnRoll | None
    by_pc: bool
    at_pc: bool
    marked: Level | None
    """The box that a PC marked. An NPC's would show the shape of her track."""
    condition: str
    """How a hit left an NPC in the fight."""
    worse: bool
    """Whether that condition is new."""
    harmless: bool
    graze: bool
    inflicted: str | None
    """The effect that it put on, if a PC dealt it or took it."""
    covered: str | None
    held: bool
    karma: KarmaDie | None
    round: int


@value_class
class PublicUse:
    """What a PC did with no roll: the use of a power, or a bleed."""

    what: str
    """As in `Zip uses Bubble on Brick`."""
    round: int


@value_class
class PublicWound:
    """A box that the GM marked on a PC's track."""

    name: str
    marked: Level


@value_class
class PublicDeed:
    """One thing that a trigger did, which the page shows."""

    verb: Verb
    name: str
    """Whom it was done to."""
    what: str = ""
    """The effect's name. For a wound or a mending, the condition that it left."""
    marked: Level | None = None
    """The box that a PC marked."""


@value_class
class PublicFiring:
    """A trigger that went off."""

    cause: str
    """As in `Zip's Blur`. Empty if it is secret, and only what befell the PCs is told."""
    deeds: tuple[PublicDeed, ...]
    round: int


@value_class
class PublicCondition:
    """How the page came to show someone, where nothing else that is told says so."""

    name: str
    condition: str


@value_class
class PublicNote:
    text: str
    about: str
    session: int


@value_class
class News:
    """Anything but a roll or a blow, by the kind of its log entry."""

    kind: Kind
    summary: str
    """The log's own line, where all of it is public."""
    several: bool = False
    """Whether it is about more than one character."""


PublicRoll = PublicCheck | PublicBlow | PublicFiring | PublicUse
PublicEvent = PublicRoll | PublicWound | PublicCondition | PublicNote | News


def public_notes(notes: Iterable[Jotting]) -> list[PublicNote]:
    """The public ones, less the GM's asides."""
    public = []
    for note in notes:
        if text := note.for_players:
            public.append(PublicNote(text, note.written_about, note.session))
    return public


def notes_by_place(
    notes: Sequence[Jotting], log: Sequence[Logged], session: int
) -> dict[int, list[Jotting]]:
    """A game session's notes, by the place in `log` of the entry that each follows, or -1.

    The file says what the notes are, and the log only when. One that the GM has reworded keeps
    its place, and one that she has written in stays beside its neighbor.
    """
    notes = [note for note in notes if note.session == session]
    places = [at for at, line in enumerate(log) if line.kind == "note" and line.session == session]
    logged, written = [log[at].digest for at in places], [note.digest for note in notes]
    by_place: dict[int, list[Jotting]] = {}
    for _, start, end, first, last in SequenceMatcher(None, logged, written, False).get_opcodes():
        for offset, note in enumerate(notes[first:last]):
            nth = min(start + offset, end - 1)
            by_place.setdefault(places[nth] if nth >= 0 else -1, []).append(note)
    return by_place

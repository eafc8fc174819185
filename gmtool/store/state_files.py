"""The JSON files at a campaign's top level: the game session, counters, encounters and the fight.

A file in `STATE_FILES` is checked, repaired and watched. `CampaignFiles.state` reads it, and
`set_state` changes it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from gmtool.core.combat.fight import MAX_FIGHTERS, Encounter, Fight, LastAttack, Member, Seat
from gmtool.core.combat.fighters import Stance
from gmtool.core.combat.powers import Power
from gmtool.core.counters import Counters
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.karma import MAX_KARMA, Bowl
from gmtool.core.settings import Settings
from gmtool.core.value_class import value_class
from gmtool.store.files import dump_document, parse_document
from gmtool.store.games.sheet import (
    FEW,
    UNREPEATED,
    CountersField,
    SideField,
    counters_document,
    counters_from,
    filled,
)
from gmtool.store.settings import SETTINGS_FILE, dump_settings, parse_settings
from gmtool.store.sheets import character_from, sheet_document, slug
from gmtool.store.validation import (
    Document,
    FreeText,
    Modifier,
    Name,
    Switch,
    number_from,
    to_record,
    validated,
)

SESSION_FILE = "session.json"


@value_class
class Session:
    number: int = 1
    bowl: Bowl = Bowl()


class _SessionFile(Document):
    number: Annotated[int, number_from(1, 1_000_000)] = 1
    white: Annotated[int, number_from(0, MAX_KARMA)] = 0
    black: Annotated[int, number_from(0, MAX_KARMA)] = 0


def parse_session(data: bytes) -> Session:
    stored = validated(_SessionFile, parse_document(data, SESSION_FILE, "session"), SESSION_FILE)
    return Session(stored.number, Bowl(stored.white, stored.black))


def dump_session(session: Session) -> bytes:
    return dump_document({"number": session.number, **vars(session.bowl)})


COUNTERS_FILE = "counters.json"


class _CountersFile(Document):
    counters: CountersField = []


def parse_counters(data: bytes) -> Counters:
    document = parse_document(data, COUNTERS_FILE, "counters")
    return counters_from(validated(_CountersFile, document, COUNTERS_FILE).counters)


def dump_counters(counters: Counters) -> bytes:
    return dump_document({"counters": counters_document(counters)})


ENCOUNTERS_FILE = "encounters.json"


class _MemberEntry(Document):
    name: Name
    key: FreeText = ""
    copies: Annotated[int, number_from(1, MAX_FIGHTERS)] | None = None
    hidden: Switch = False
    side: SideField | None = None
    sheet: dict[str, Any] | None = None


class _EncounterEntry(Document):
    name: Name
    note: FreeText = ""
    fighters: Annotated[list[_MemberEntry], FEW] = []


class _EncountersFile(Document):
    encounters: Annotated[list[_EncounterEntry], UNREPEATED] = []


def _member(entry: _MemberEntry) -> Member:
    label = f"{ENCOUNTERS_FILE}, {entry.name}"
    extra = None if entry.sheet is None else character_from(entry.sheet, label)
    if extra is not None and not isinstance(extra, Combatant):
        raise GmError("bad_file", f"{label}: her game has no combat.", "Remove her.")
    key = "" if extra else entry.key or slug(entry.name)
    return Member(entry.name, key, entry.copies, entry.hidden, entry.side, extra)


def parse_encounters(data: bytes) -> tuple[Encounter, ...]:
    document = parse_document(data, ENCOUNTERS_FILE, "encounters")
    stored = validated(_EncountersFile, document, ENCOUNTERS_FILE).encounters
    return tuple(Encounter(e.name, tuple(map(_member, e.fighters)), e.note) for e in stored)


def _member_document(one: Member) -> dict[str, Any]:
    plain = {"name": one.name, "key": one.key, "copies": one.copies, "side": one.side}
    sheet = one.extra and sheet_document(one.extra)
    return filled(plain | {"hidden": one.hidden or None, "sheet": sheet})


def dump_encounters(encounters: tuple[Encounter, ...]) -> bytes:
    each = [
        filled({"name": e.name, "note": e.note, "fighters": list(map(_member_document, e.members))})
        for e in encounters
    ]
    return dump_document({"encounters": each})


FIGHT_FILE = "fight.json"


class _SeatEntry(Document):
    key: str
    name: str
    mob: str | None = None
    attacks: list[LastAttack] = []
    more_attacks: int = 0
    side: SideField | None = None
    tactics: Modifier = 0
    carry: int = 0
    spent: int = 0
    defended: Switch = False
    attacked: Switch = False
    hidden: Switch = False
    began: tuple[int, int, int, int, int] | None = None
    texts_of: str = ""
    sheet: dict[str, Any] | None = None


class _FightFile(Document):
    number: int
    round: Annotated[int, Field(ge=1)] = 1
    fighters: Annotated[list[_SeatEntry], Field(max_length=MAX_FIGHTERS)] = []
    gone: list[str] = []


def _seat(entry: _SeatEntry) -> Seat:
    label = f"{FIGHT_FILE}, {entry.name}"
    copy = None if entry.sheet is None else character_from(entry.sheet, label)
    if copy is not None and not isinstance(copy, Combatant):
        raise GmError("bad_file", f"{label}: her game has no combat.", "Remove her.")
    stance = Stance(**{name: getattr(entry, name) for name in vars(Stance())})
    attacks = tuple(entry.attacks)
    return Seat(entry.key, entry.name, stance, copy, entry.mob, attacks, entry.texts_of)


def parse_fight(data: bytes) -> Fight:
    try:
        stored = validated(_FightFile, parse_document(data, FIGHT_FILE, "fight"), FIGHT_FILE)
        seats = tuple(map(_seat, stored.fighters))
    except GmError as error:
        if error.code == "bad_file":
            error.hint += " Or drop the fight with: gmtool fight end --force"
        raise
    return Fight(stored.number, stored.round, seats, tuple(stored.gone))


def _seat_document(seat: Seat) -> dict[str, Any]:
    document = {"key": seat.key, "name": seat.name, **to_record(seat.stance)}
    if seat.attacks:
        document["attacks"] = to_record(seat.attacks)
    if seat.mob:
        document["mob"] = seat.mob
    if seat.texts_of:
        document["texts_of"] = seat.texts_of
    if seat.copy:
        document["sheet"] = sheet_document(seat.copy)
    return document


def dump_fight(fight: Fight) -> bytes:
    seats = [_seat_document(seat) for seat in fight.seats]
    return dump_document(
        {"number": fight.number, "round": fight.round, "fighters": seats, "gone": fight.gone}
    )


def _power_with_texts(power: Power, source: Power | None) -> Power:
    source = source or Power(power.name)
    power = replace(power, text=source.text, gm_text=source.gm_text)
    return replace(power, downside=source.downside, gm_downside=source.gm_downside)


def _with_texts(copy: Combatant, sheet: Combatant | None) -> Combatant:
    """With no sheet, she has none."""
    powers = tuple(
        _power_with_texts(one, sheet.power(one.name) if sheet else None) for one in copy.powers
    )
    notes, gm_notes = (sheet.notes, sheet.gm_notes) if sheet else ("", "")
    return replace(copy, notes=notes, gm_notes=gm_notes, powers=powers)


def texts_left_out(fight: Fight, sheets: Mapping[str, Character]) -> Fight:
    """A copy whose texts are her sheet's names that sheet instead."""
    models = {one.name: (key, one) for key, one in sheets.items() if isinstance(one, Combatant)}

    def stored(seat: Seat) -> Seat:
        if seat.copy and seat.mob in models:
            key, sheet = models[seat.mob]
            bare = _with_texts(seat.copy, None)
            if bare != seat.copy == _with_texts(seat.copy, sheet):
                return replace(seat, copy=bare, texts_of=key)
        return seat

    return replace(fight, seats=tuple(map(stored, fight.seats)))


def texts_put_back(fight: Fight, sheet_of: Callable[[str], Character]) -> Fight:
    """While a sheet is broken or gone, its copies fight on without its texts."""
    seats = fight.seats
    for key in {seat.texts_of for seat in seats if seat.texts_of}:
        with suppress(GmError):
            if isinstance(sheet := sheet_of(key), Combatant):
                seats = tuple(
                    replace(seat, copy=_with_texts(seat.copy, sheet), texts_of="")
                    if seat.copy and seat.texts_of == key
                    else seat
                    for seat in seats
                )
    return replace(fight, seats=seats)


T = TypeVar("T")


@value_class
class StateFile(Generic[T]):
    path: str
    parse: Callable[[bytes], T]
    dump: Callable[[Any], bytes]
    absent: T
    """What it holds while there is no such file. Setting it to None deletes the file."""


SETTINGS = StateFile(SETTINGS_FILE, parse_settings, dump_settings, Settings())
SESSION = StateFile(SESSION_FILE, parse_session, dump_session, Session())
FIGHT: StateFile[Fight | None] = StateFile(FIGHT_FILE, parse_fight, dump_fight, None)
COUNTERS: StateFile[Counters] = StateFile(COUNTERS_FILE, parse_counters, dump_counters, ())
ENCOUNTERS: StateFile[tuple[Encounter, ...]] = StateFile(
    ENCOUNTERS_FILE, parse_encounters, dump_encounters, ()
)

STATE_FILES: list[StateFile[Any]] = [
    SETTINGS,
    SESSION,
    FIGHT,
    COUNTERS,
    ENCOUNTERS,
]

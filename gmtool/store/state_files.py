"""The JSON files at a campaign's top level: the game session, counters, encounters and the fight.

A file in `STATE_FILES` is checked, repaired and watched. `CampaignFiles.state` reads it, and
`set_state` changes it.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from gmtool.core.combat.fight import (
    MAX_FIGHTERS,
    Encounter,
    Fight,
    LastAttack,
    Member,
    Seat,
    usual_copies,
)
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

T = TypeVar("T")


@value_class
class StateFile(Generic[T]):
    path: str
    parse: Callable[[bytes], T]
    dump: Callable[[Any], bytes]
    absent: T
    """What it holds while there is no such file. Setting it to None deletes the file."""


_SESSION_FILE = "session.json"


@value_class
class Session:
    number: int = 1
    bowl: Bowl = Bowl()


class _SessionFile(Document):
    number: Annotated[int, number_from(1, 1_000_000)] = 1
    white: Annotated[int, number_from(0, MAX_KARMA)] = 0
    black: Annotated[int, number_from(0, MAX_KARMA)] = 0


def _parse_session(data: bytes) -> Session:
    stored = validated(_SessionFile, parse_document(data, _SESSION_FILE, "session"), _SESSION_FILE)
    return Session(stored.number, Bowl(stored.white, stored.black))


def _dump_session(session: Session) -> bytes:
    return dump_document({"number": session.number, **vars(session.bowl)})


_COUNTERS_FILE = "counters.json"


class _CountersFile(Document):
    counters: CountersField = []


def _parse_counters(data: bytes) -> Counters:
    document = parse_document(data, _COUNTERS_FILE, "counters")
    return counters_from(validated(_CountersFile, document, _COUNTERS_FILE).counters)


def _dump_counters(counters: Counters) -> bytes:
    return dump_document({"counters": counters_document(counters)})


_ENCOUNTERS_FILE = "encounters.json"


class _MemberEntry(Document):
    name: Name
    key: FreeText = ""
    copies: Annotated[int, number_from(1, MAX_FIGHTERS)] | None = None
    dice: FreeText = ""
    hidden: Switch = False
    side: SideField | None = None
    sheet: dict[str, Any] | None = None


class _EncounterEntry(Document):
    name: Name
    note: FreeText = ""
    fighters: Annotated[list[_MemberEntry], FEW] = []


class _EncountersFile(Document):
    encounters: Annotated[list[_EncounterEntry], UNREPEATED] = []


def _inner_sheet(sheet: dict[str, Any] | None, label: str) -> Combatant | None:
    """The sheet of a fighter who has no file of her own."""
    if sheet is None:
        return None
    character = character_from(sheet, label)
    if not isinstance(character, Combatant):
        raise GmError("bad_file", f"{label}: her game has no combat.", "Remove her.")
    return character


def _member(entry: _MemberEntry) -> Member:
    extra = _inner_sheet(entry.sheet, f"{_ENCOUNTERS_FILE}, {entry.name}")
    key = "" if extra else entry.key or slug(entry.name)
    try:
        copies = usual_copies(entry.dice) if entry.dice else entry.copies
    except GmError as error:
        message = f"{_ENCOUNTERS_FILE}, {entry.name}: {error.message}"
        raise GmError("bad_file", message, error.hint) from None
    return Member(entry.name, key, copies, entry.hidden, entry.side, extra, entry.dice)


def _parse_encounters(data: bytes) -> tuple[Encounter, ...]:
    document = parse_document(data, _ENCOUNTERS_FILE, "encounters")
    stored = validated(_EncountersFile, document, _ENCOUNTERS_FILE).encounters
    return tuple(
        Encounter(entry.name, tuple(map(_member, entry.fighters)), entry.note) for entry in stored
    )


def _member_document(member: Member) -> dict[str, Any]:
    plain = {"name": member.name, "key": member.key, "copies": member.copies, "side": member.side}
    if member.dice:
        plain |= {"copies": None, "dice": member.dice}
    sheet = member.extra and sheet_document(member.extra)
    return filled(plain | {"hidden": member.hidden or None, "sheet": sheet})


def _encounter_document(encounter: Encounter) -> dict[str, Any]:
    fighters = [_member_document(member) for member in encounter.members]
    return filled({"name": encounter.name, "note": encounter.note, "fighters": fighters})


def _dump_encounters(encounters: tuple[Encounter, ...]) -> bytes:
    return dump_document({"encounters": list(map(_encounter_document, encounters))})


_FIGHT_FILE = "fight.json"


class _SeatEntry(Document):
    key: str
    name: str
    mob: str | None = None
    attacks: list[LastAttack] = []
    warned: Annotated[tuple[Name, ...], FEW] = ()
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
    copy = _inner_sheet(entry.sheet, f"{_FIGHT_FILE}, {entry.name}")
    stance = Stance(**{name: getattr(entry, name) for name in vars(Stance())})
    attacks = tuple(entry.attacks)
    return Seat(entry.key, entry.name, stance, copy, entry.mob, attacks, entry.texts_of)


# The table prompt reads the same bytes to check a save, for its status bar, and for the next line.
@lru_cache(maxsize=2)
def _parse_fight(data: bytes) -> Fight:
    try:
        stored = validated(_FightFile, parse_document(data, _FIGHT_FILE, "fight"), _FIGHT_FILE)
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


def _dump_fight(fight: Fight) -> bytes:
    seats = [_seat_document(seat) for seat in fight.seats]
    return dump_document(
        {"number": fight.number, "round": fight.round, "fighters": seats, "gone": fight.gone}
    )


def _power_with_texts(power: Power, source: Power | None) -> Power:
    """A reveal goes with the texts, so a copy tells no more of them than their sheet does."""
    source = source or Power(power.name, revealed=power.revealed, told=())
    revealed = power.revealed and source.revealed
    power = replace(power, revealed=revealed, told=source.told if revealed else None)
    power = replace(power, text=source.text, gm_text=source.gm_text)
    return replace(power, downside=source.downside, gm_downside=source.gm_downside)


def _with_texts(copy: Combatant, sheet: Combatant | None) -> Combatant:
    """The copy with that sheet's notes and power descriptions, or with no sheet, without any."""
    powers = tuple(
        _power_with_texts(power, sheet.power(power.name) if sheet else None)
        for power in copy.powers
    )
    notes, gm_notes = (sheet.notes, sheet.gm_notes) if sheet else ("", "")
    return replace(copy, notes=notes, gm_notes=gm_notes, powers=powers)


def texts_left_out(fight: Fight, sheets: Mapping[str, Character]) -> Fight:
    """The fight as it is stored: a copy refers to her sheet for long texts that they share."""
    models = {
        sheet.name: (key, sheet) for key, sheet in sheets.items() if isinstance(sheet, Combatant)
    }

    def stored(seat: Seat) -> Seat:
        if seat.copy and seat.mob in models:
            key, sheet = models[seat.mob]
            bare = _with_texts(seat.copy, None)
            if seat.copy != bare and seat.copy == _with_texts(seat.copy, sheet):
                return replace(seat, copy=bare, texts_of=key)
        return seat

    return replace(fight, seats=tuple(map(stored, fight.seats)))


def texts_put_back(fight: Fight, sheet_of: Callable[[str], Character]) -> Fight:
    """Reverses `texts_left_out`. While a sheet is broken or gone, its copies go without."""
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


SETTINGS = StateFile(SETTINGS_FILE, parse_settings, dump_settings, Settings())
SESSION = StateFile(_SESSION_FILE, _parse_session, _dump_session, Session())
FIGHT: StateFile[Fight | None] = StateFile(_FIGHT_FILE, _parse_fight, _dump_fight, None)
COUNTERS: StateFile[Counters] = StateFile(_COUNTERS_FILE, _parse_counters, _dump_counters, ())
ENCOUNTERS: StateFile[tuple[Encounter, ...]] = StateFile(
    _ENCOUNTERS_FILE, _parse_encounters, _dump_encounters, ()
)

STATE_FILES: list[StateFile[Any]] = [
    SETTINGS,
    SESSION,
    FIGHT,
    COUNTERS,
    ENCOUNTERS,
]

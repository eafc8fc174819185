"""fight.json: the running fight. The file exists only while there is one."""

from typing import Annotated, Any

from pydantic import Field

from gmtool.core.combat.fight import MAX_FIGHTERS, Fight, LastAttack, Seat
from gmtool.core.combat.fighters import Stance
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.store.disk.files import dump_document, parse_document
from gmtool.store.disk.validation import Document, Modifier, Switch, validated
from gmtool.store.documents.sheets import character_from, sheet_document
from gmtool.store.games.sheet import SideField
from gmtool.store.history.records import to_record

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

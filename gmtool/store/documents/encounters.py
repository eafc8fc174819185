"""encounters.json: the fights prepared ahead."""

from typing import Annotated, Any

from gmtool.core.combat.fight import MAX_FIGHTERS
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.notebook.encounters import Encounter, Member
from gmtool.store.disk.files import dump_document, parse_document
from gmtool.store.disk.validation import Document, FreeText, Name, Switch, number_from, validated
from gmtool.store.documents.sheet_names import slug
from gmtool.store.documents.sheets import character_from, sheet_document
from gmtool.store.games.sheet import FEW, UNREPEATED, SideField, filled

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

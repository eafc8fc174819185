"""Sheets that are gone while the fight or an encounter still needs them, for `check`."""

from contextlib import suppress
from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.prepared import sheet_of
from gmtool.core.combat.fight import Encounter
from gmtool.core.errors import GmError
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import listed
from gmtool.store.history.last_good import last_good
from gmtool.store.repair import Fault, Mended
from gmtool.store.sheets import parse_sheet, slug
from gmtool.store.state_files import ENCOUNTERS

_FIGHT = "the fight"


def _needs(campaign: Campaign) -> dict[str, list[str]]:
    """The key of each missing sheet, and what needs it. A broken file is a fault of its own."""
    files = campaign.files
    needs: dict[str, dict[str, None]] = {}
    with suppress(GmError):
        for seat in files.fight.seats if files.fight else ():
            key = seat.texts_of if seat.copy else seat.key
            if key and key not in files.keys:
                needs.setdefault(key, {})[_FIGHT] = None
    with suppress(GmError):
        for encounter in files.state(ENCOUNTERS):
            for member in encounter.members:
                if not member.extra and sheet_of(campaign, member) is None:
                    needs.setdefault(member.key, {})[f"the encounter {encounter.name}"] = None
    return {key: list(places) for key, places in needs.items()}


def missing_sheets(campaign: Campaign) -> list[Fault]:
    hint = "Put it back. gmtool check --repair does, or with no spare copy, goes on without it."
    faults = []
    for key, places in _needs(campaign).items():
        path = campaign.files.sheets.path(key)
        message = f"{path} is gone, and is needed by {listed(places)}."
        faults.append(Fault(path, GmError("bad_file", message, hint)))
    return faults


def mend_missing(campaign: Campaign) -> list[Mended]:
    """Put back each one's last good version, or else do without her. Nothing is saved yet."""
    mended = []
    for key, places in _needs(campaign).items():
        if _put_back(campaign, key):
            outcome = "back at its last good version"
        else:
            _do_without(campaign, key)
            outcome = f"gone, and no longer needed by {listed(places)}"
        mended.append(Mended(campaign.files.sheets.path(key), outcome, None))
    return mended


def _put_back(campaign: Campaign, key: str) -> bool:
    files = campaign.files
    path = files.sheets.path(key)
    # A key is typed by hand in encounters.json, and mustn't lead out of the folder.
    good = last_good(files.journal, path, b"") if key == slug(key) else None
    if good is None:
        return False
    # If her file was only renamed, this would make two of her.
    if fold(parse_sheet(good, path).name) in {fold(campaign.name(other)) for other in files.keys}:
        return False
    files.put_bytes(path, good)
    return True


def _do_without(campaign: Campaign, key: str) -> None:
    files = campaign.files

    def without_her(encounter: Encounter) -> Encounter:
        members = tuple(member for member in encounter.members if member.key != key)
        return replace(encounter, members=members)

    with suppress(GmError):
        if fight := files.fight:
            gone = (*fight.gone, *(seat.name for seat in fight.seats if seat.key == key))
            seats = tuple(
                replace(seat, texts_of="") if seat.texts_of == key else seat
                for seat in fight.seats
                if seat.key != key
            )
            if seats != fight.seats:
                files.set_fight(replace(fight, seats=seats, gone=gone))
    with suppress(GmError):
        encounters = files.state(ENCOUNTERS)
        if (remaining := tuple(map(without_her, encounters))) != encounters:
            files.set_state(ENCOUNTERS, remaining)

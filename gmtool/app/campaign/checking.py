"""`check`: finding the faults in files that were edited by hand, and repairing them."""

from collections.abc import Sequence
from contextlib import suppress

from gmtool.app.campaign.opened import Campaign, read_outside
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.text.phrases import counted
from gmtool.store import repair
from gmtool.store.disk.files import REPAIR_HINT
from gmtool.store.disk.text import CONFLICT_MARKER
from gmtool.store.documents.notes import NOTES_FILE, read_notes_text
from gmtool.store.history.journal import MISMATCH
from gmtool.store.unlocked import UnlockedFiles


@frozen
class Checked:
    """Files that are all sound, some perhaps only after a repair."""

    files: tuple[str, ...]
    mended: tuple[repair.Mended, ...] = ()


def _refuse(faults: Sequence[GmError], hint: str) -> None:
    if len(faults) == 1:
        raise faults[0]
    if faults:
        lines = "".join(
            f"\n{fault.message} {fault.hint.removesuffix(REPAIR_HINT)}".rstrip() for fault in faults
        )
        raise GmError("bad_file", f"{counted(len(faults), 'file')} need mending.{lines}", hint)


def check_sheets(paths: Sequence[str]) -> Checked:
    faults = []
    for path in paths:
        try:
            read_outside(path)
        except GmError as error:
            faults.append(error)
    _refuse(faults, "Mend them, then check again.")
    return Checked(tuple(paths))


def _faults(campaign: Campaign) -> list[repair.Fault]:
    faults = repair.find_faults(campaign.files)
    for fault in faults:  # Other commands hear of a copied sheet by a note.
        campaign.context.drop_note(f"{fault.error.message} {fault.error.hint}")
    return faults


def _tell_of_merged_notes(campaign: Campaign) -> None:
    with suppress(GmError):
        if CONFLICT_MARKER.search(read_notes_text(campaign.files.root)):
            campaign.note(
                f"{NOTES_FILE} has conflict markers. Both sides' notes are read, "
                "so delete the markers when you like."
            )


def check_campaign(campaign: Campaign) -> Checked:
    files = campaign.files
    hint = "Mend them, or let gmtool check --repair put back their last good versions."
    _refuse([fault.error for fault in _faults(campaign)], hint)
    if repair.has_shared_ids(files):
        campaign.note("Some entries of the log share an id, as after a merge. All are kept.")
    if files.journal.strays:
        campaign.note(f"Some undo history {MISMATCH}. The next change sets it aside.")
    _tell_of_merged_notes(campaign)
    return Checked(tuple(repair.checked_paths(files)))


def repair_campaign(campaign: Campaign) -> Checked:
    """What no repair can mend, such as a file from a later gmtool, refuses it all."""
    faults = _faults(campaign)
    _refuse([fault.error for fault in faults if not fault.repairable], "Nothing was repaired.")
    mended = repair.repair(campaign.files, faults)
    _tell_of_merged_notes(campaign)
    if mended:
        campaign.context.mark_saved()
    return Checked(tuple(repair.checked_paths(UnlockedFiles(campaign.files.root))), tuple(mended))

"""`init`, `config` and `check`: starting a campaign, its house rules, and sound files."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gmtool.app.campaign.missing import mend_missing, missing_sheets
from gmtool.app.campaign.opened import Campaign, read_outside
from gmtool.app.notebook import check_notes
from gmtool.core.errors import GmError
from gmtool.core.games.registry import USUAL_GAME
from gmtool.core.settings import Settings
from gmtool.core.text.phrases import counted
from gmtool.core.value_class import value_class
from gmtool.store import repair
from gmtool.store.campaign import add_samples, open_files, start_campaign
from gmtool.store.files import CONFLICT_MARKER, REPAIR_HINT
from gmtool.store.history.entries import Entry
from gmtool.store.history.journal import MISMATCH
from gmtool.store.notes import NOTES_FILE, read_notes_text
from gmtool.store.settings import is_campaign
from gmtool.store.unlocked import UnlockedFiles


@value_class
class Started:
    root: Path
    game: str
    samples: tuple[str, ...]
    is_new: bool = True
    notes: tuple[str, ...] = ()


@value_class
class Configured:
    root: Path
    settings: Settings
    key: str | None = None


def init(root: Path, game: str | None, samples: bool) -> Started:
    """On an existing campaign, `samples` adds those that it lacks, and nothing else changes."""
    settings = Settings(game=game or USUAL_GAME)
    with open_files(root) as files:
        if not is_campaign(root):
            added = start_campaign(files, settings, samples)
            return Started(root, settings.game, tuple(added), notes=tuple(files.notes))
        added = add_samples(files) if samples and game is None else []
        if not added:
            raise GmError(
                "duplicate_name",
                f"{root} is a campaign already.",
                "Name another folder, or change this one with config.",
            )
        files.commit(Entry("create", "Added the sample characters"))
        return Started(
            root, files.settings.game, tuple(added), is_new=False, notes=tuple(files.notes)
        )


def configure(campaign: Campaign, key: str | None, settings: Settings | None = None) -> Configured:
    """Show the settings, or save new ones that differ in `key`."""
    if key and settings:
        campaign.files.set_settings(settings)
        word = settings.values()[key]
        if not isinstance(word, str):
            word = "on" if word else "off"
        campaign.commit(Entry("config", f"Set {key} to {word}"), undoable=True)
    return Configured(campaign.files.root, campaign.settings, key)


@value_class
class Checked:
    """Files that are all sound, some perhaps only after a repair."""

    files: tuple[str, ...]
    mended: tuple[repair.Mended, ...] = ()


def _refuse_any(faults: Sequence[GmError], hint: str) -> None:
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
    _refuse_any(faults, "Mend them, then check again.")
    return Checked(tuple(paths))


def _faults(campaign: Campaign) -> list[repair.Fault]:
    faults = repair.find_faults(campaign.files)
    for fault in faults:  # Other commands hear of a copied file by a note.
        campaign.context.drop_note(f"{fault.error.message} {fault.error.hint}")
    return faults


def _tell_of_notes(campaign: Campaign) -> None:
    with suppress(GmError):
        if CONFLICT_MARKER.search(read_notes_text(campaign.files.root)):
            campaign.note(
                f"{NOTES_FILE} has conflict markers. Both sides' notes are read, "
                "so delete the markers when you like."
            )
        check_notes(campaign)


def check_campaign(campaign: Campaign) -> Checked:
    files = campaign.files
    hint = "Mend them, or let gmtool check --repair put back their last good versions."
    faults = (*_faults(campaign), *missing_sheets(campaign))
    _refuse_any([fault.error for fault in faults], hint)
    if repair.has_shared_ids(files):
        campaign.note("Some entries of the log share an id, as after a merge. All are kept.")
    if files.journal.strays:
        campaign.note(f"Some undo history {MISMATCH}. The next change sets it aside.")
        files.journal.tell_of_newer_files()
    _tell_of_notes(campaign)
    return Checked(tuple(repair.checked_paths(files)))


def repair_campaign(campaign: Campaign) -> Checked:
    """What no repair can mend, such as a file from a later gmtool, refuses it all."""
    faults = _faults(campaign)
    _refuse_any([fault.error for fault in faults if not fault.repairable], "Nothing was repaired.")
    mended = repair.repair(campaign.files, faults, mend_missing(campaign))
    _tell_of_notes(campaign)
    if mended:
        campaign.context.mark_saved()
    return Checked(tuple(repair.checked_paths(UnlockedFiles(campaign.files.root))), tuple(mended))

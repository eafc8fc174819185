"""`check`: finding the faults in files that were edited by hand."""

from collections.abc import Sequence

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign, open_campaign, read_outside
from gmtool.core.errors import GmError
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import counted
from gmtool.store.documents.fight import FIGHT_FILE
from gmtool.store.documents.session import SESSION_FILE
from gmtool.store.documents.settings import SETTINGS_FILE
from gmtool.store.documents.sheet_names import sheet_path


def check_files(context: Context, paths: Sequence[str]) -> list[str]:
    """Validate these sheets, or else the whole campaign. Returns the files, if all are sound."""
    if "vs" in paths:
        raise GmError("usage", "check looks for mistakes in sheets.", "For a check, use roll.")
    faults: list[GmError] = []
    checked = list(paths)
    if not paths:
        with open_campaign(context) as campaign:
            checked = _check_campaign(campaign, faults)
    for path in paths:
        try:
            read_outside(path)
        except GmError as error:
            faults.append(error)
    if len(faults) == 1:
        raise faults[0]
    if faults:
        lines = "".join(f"\n{fault.message} {fault.hint}" for fault in faults)
        message = f"{counted(len(faults), 'file')} of {len(checked)} need mending.{lines}"
        raise GmError("bad_file", message, "Mend them, then check again.")
    return checked


def _check_campaign(campaign: Campaign, faults: list[GmError]) -> list[str]:
    files = campaign.files
    parts = {SETTINGS_FILE: "settings", SESSION_FILE: "session", FIGHT_FILE: "fight"}
    parts = {file: part for file, part in parts.items() if (files.root / file).exists()}
    for part in parts.values():
        try:
            getattr(files, part)
        except GmError as error:
            faults.append(error)
    holders: dict[str, str] = {}
    for key in files.keys:
        try:
            name = files.character(key).name
        except GmError as error:
            faults.append(error)
            continue
        if (first := holders.setdefault(fold(name), key)) != key:
            message = f"{sheet_path(key)}, name: {sheet_path(first)} is {name} too."
            faults.append(GmError("duplicate_name", message, "Rename one of them."))
    return [*parts, *map(sheet_path, files.keys)]

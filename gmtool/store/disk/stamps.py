"""Telling that a campaign's files have changed, with no lock and without reading them."""

import os
import time
from pathlib import Path

from gmtool.store.campaign import PAUSED_FILE
from gmtool.store.documents.fight import FIGHT_FILE
from gmtool.store.documents.session import SESSION_FILE
from gmtool.store.documents.settings import SETTINGS_FILE
from gmtool.store.documents.sheet_names import SHEET_FOLDER
from gmtool.store.history.journal import HISTORY_FOLDER

Stamp = tuple[int, ...]

_STATE = (SETTINGS_FILE, SESSION_FILE, FIGHT_FILE, PAUSED_FILE, f"{HISTORY_FOLDER}/marker.json")
_COARSEST_CLOCK_SECONDS = 2


def _stamp(path: str, now: float) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116 (a Path for each is slow)
    except OSError:
        return ()
    # Two edits within one tick of a disk's clock look alike, so a stamp changes once more
    # when its tick is surely over.
    young = abs(now - status.st_mtime) < _COARSEST_CLOCK_SECONDS
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino, young


def stamps(root: Path) -> dict[str, Stamp]:
    """A stamp for each file that a command or an editor may change, by its path in the campaign."""
    try:
        names = os.listdir(root / SHEET_FOLDER)  # noqa: PTH208
    except OSError:
        names = []
    sheets = (f"{SHEET_FOLDER}/{name}" for name in names if name.endswith(".json"))
    now = time.time()
    return {path: _stamp(f"{root}/{path}", now) for path in (*_STATE, *sheets)}

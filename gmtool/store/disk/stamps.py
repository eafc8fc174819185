"""Telling that a campaign's files have changed, with no lock and without reading them."""

import os
import time
from contextlib import suppress
from pathlib import Path

from gmtool.core.errors import GmError
from gmtool.store.disk.layout import LOG_FILE, PAUSED_FILE
from gmtool.store.documents.notes import NOTES_FILE
from gmtool.store.documents.sheet_names import SHEET_FOLDER, sheet_files, sheet_path
from gmtool.store.documents.state_files import STATE_FILES

Stamp = tuple[int, ...]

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
    paths = {
        path: path
        for path in (*(file.path for file in STATE_FILES), NOTES_FILE, PAUSED_FILE, LOG_FILE)
    }
    with suppress(GmError):
        for key, name in sheet_files(root / SHEET_FOLDER).items():
            paths[sheet_path(key)] = f"{SHEET_FOLDER}/{name}"
    now = time.time()
    return {known_as: _stamp(f"{root}/{path}", now) for known_as, path in paths.items()}

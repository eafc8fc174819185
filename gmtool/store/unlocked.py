"""A campaign read without its lock, parsing a file again only when it has changed.

Files are replaced whole, so each one read is sound. Two may be a commit apart, until the next look.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.store.campaign import CampaignFiles
from gmtool.store.disk import INBOX_FILE, LOG_FILE, PAUSED_FILE
from gmtool.store.files import MAX_SHEET_BYTES, MAX_STATE_BYTES, check_downloaded, read_file
from gmtool.store.notes import NOTES_FILE
from gmtool.store.settings import is_campaign, sample_folder
from gmtool.store.sheets import SHEET_FOLDER, parse_sheet, sheet_files, sheet_path
from gmtool.store.state_files import STATE_FILES, StateFile

T = TypeVar("T")
Stamp = tuple[int, ...]

_COARSEST_CLOCK_SECONDS = 2


_known: dict[str, tuple[Stamp, Any]] = {}
"""By path, a file's stamp, and what it parsed to or why it didn't."""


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


def inbox_stamp(root: Path) -> Stamp:
    return _stamp(f"{root}/{INBOX_FILE}", time.time())


def _parsed(path: str, label: str, most: int, parse: Callable[[bytes], T]) -> T | None:
    try:
        now = os.stat(path)  # noqa: PTH116 (a Path for each is slow)
    except OSError:
        check_downloaded(Path(path), label)
        return None
    stamp = (now.st_ino, now.st_size, now.st_mtime_ns, now.st_ctime_ns)
    if path not in _known or _known[path][0] != stamp:
        try:
            data = read_file(Path(path), label, most)
            _known[path] = stamp, None if data is None else parse(data)
        except GmError as error:
            _known[path] = stamp, error
    value = _known[path][1]
    if isinstance(value, GmError):
        raise GmError(value.code, value.message, value.hint)
    return cast(T | None, value)


class UnlockedFiles(CampaignFiles):
    """Files that can't be committed to. Before the practice campaign is made, the samples."""

    def __init__(self, root: Path) -> None:
        super().__init__(root, PermissionError("it was opened only to be read"))
        if not is_campaign(root):
            self._sheet_folder = sample_folder()

    def _load_state(self, file: StateFile[T]) -> T | None:
        return _parsed(str(self.root / file.path), file.path, MAX_STATE_BYTES, file.parse)

    def _load_sheet(self, path: Path, label: str) -> Character | None:
        return _parsed(str(path), label, MAX_SHEET_BYTES, partial(parse_sheet, label=label))

"""A campaign read without its lock, parsing a file again only when it has changed.

Files are replaced whole, so each one read is sound. Two may be a commit apart, until the next look.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.store.campaign import CampaignFiles
from gmtool.store.disk.files import MAX_SHEET_BYTES, MAX_STATE_BYTES, read_file
from gmtool.store.disk.location import is_campaign, sample_folder
from gmtool.store.documents.sheets import parse_sheet
from gmtool.store.documents.state_files import StateFile

T = TypeVar("T")

_known: dict[str, tuple[tuple[int, ...], Any]] = {}
"""By path, a file's stamp, and what it parsed to or why it didn't."""


def _parsed(path: str, label: str, most: int, parse: Callable[[bytes], T]) -> T | None:
    try:
        now = os.stat(path)  # noqa: PTH116 (a Path for each is slow)
    except OSError:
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
    """It recovers nothing and can't commit. An unmade practice campaign shows the samples."""

    def __init__(self, root: Path) -> None:
        super().__init__(root, PermissionError("it was opened only to be read"))
        if not is_campaign(root):
            self._sheet_folder = sample_folder()

    def _load_state(self, file: StateFile[T]) -> T | None:
        return _parsed(str(self.root / file.path), file.path, MAX_STATE_BYTES, file.parse)

    def _load_sheet(self, path: Path, label: str) -> Character | None:
        return _parsed(str(path), label, MAX_SHEET_BYTES, partial(parse_sheet, label=label))

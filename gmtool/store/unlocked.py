"""A campaign read without its lock, parsing a file again only when it has changed.

Files are replaced whole, so each one read is sound. Two may be a commit apart, until the next look.
"""

import os
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar, cast

from gmtool.core.combat.fight import Fight
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.store.campaign import CampaignFiles
from gmtool.store.disk.files import MAX_SHEET_BYTES, MAX_STATE_BYTES, read_file
from gmtool.store.disk.location import is_campaign, sample_folder
from gmtool.store.documents.fight import FIGHT_FILE, parse_fight
from gmtool.store.documents.sheet_names import SHEET_FOLDER, sheet_keys, sheet_path
from gmtool.store.documents.sheets import parse_sheet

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
    """It has no journal, so it can't commit. An unmade practice campaign shows the samples."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._made = is_campaign(root)
        self._folder = root / SHEET_FOLDER if self._made else sample_folder()

    @cached_property
    def keys(self) -> list[str]:
        if self._made:
            return sheet_keys(self.root)
        return sorted(path.stem for path in self._folder.glob("*.json"))

    @cached_property
    def fight(self) -> Fight | None:
        return _parsed(str(self.root / FIGHT_FILE), FIGHT_FILE, MAX_STATE_BYTES, parse_fight)

    def character(self, key: str) -> Character:
        label, path = sheet_path(key), f"{self._folder}{os.sep}{key}.json"
        character = _parsed(path, label, MAX_SHEET_BYTES, partial(parse_sheet, label=label))
        if character is None:
            raise GmError("unknown_name", f"{label} is gone.", "Put it back.")
        return character

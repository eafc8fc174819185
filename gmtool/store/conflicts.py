"""The second file that a sync tool leaves when two computers have changed the same one.

These are copies of the top-level files and of the log. `sheets.py` finds those of sheets.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from gmtool.core.errors import GmError
from gmtool.store.disk import HISTORY_FOLDER, LOG_FILE
from gmtool.store.files import plain_text, read_file
from gmtool.store.history.last_good import is_good
from gmtool.store.notes import NOTES_FILE
from gmtool.store.state_files import STATE_FILES

# What a tool adds to the file's stem. Syncthing says "conflict", and so do Dropbox and
# Nextcloud, in the user's language but always with a date.
_SURELY_ADDED = re.compile(r"[ ._].*(?:[Cc]onflict|\d{4}-\d\d-\d\d.*\)$)")
# iCloud and Google Drive add a number, and OneDrive the computer's name. So might the GM.
_PERHAPS_ADDED = re.compile(r" \d+| \(\d+\)|-.*[A-Z].*")


def conflicted_copies(root: Path) -> dict[str, str]:
    """The path of each copy, and that of the file in use."""
    paths = []
    for folder in ("", f"{HISTORY_FOLDER}/"):
        with suppress(OSError):
            paths += [folder + name for name in os.listdir(root / folder)]  # noqa: PTH208 (slow)
    copies = {}
    for original in (*(file.path for file in STATE_FILES), NOTES_FILE, LOG_FILE):
        stem, suffix = os.path.splitext(original)  # noqa: PTH122 (the stem keeps its folder)
        for path in sorted(paths):
            if path == original or not (path.startswith(stem) and path.endswith(suffix)):
                continue
            added = path.removeprefix(stem).removesuffix(suffix)
            if _SURELY_ADDED.match(added) or (
                _PERHAPS_ADDED.fullmatch(added) and _reads_as(root, path, original)
            ):
                copies[path] = original
    return copies


def _reads_as(root: Path, path: str, original: str) -> bool:
    """Whether it holds what `original` holds, and not something else of the GM's."""
    if original == LOG_FILE:
        return True
    try:
        data = read_file(root / path, path)
        if original == NOTES_FILE:
            return _first_line(data) == _first_line(read_file(root / original, original))
    except GmError:
        return False
    return is_good(original, data)


def _first_line(data: bytes | None) -> str:
    return (plain_text(data or b"") or "").lstrip().partition("\n")[0]


def conflict_fault(copy: str, original: str) -> GmError:
    return GmError(
        "duplicate_name",
        f"{copy} looks like a sync tool's conflicted copy of {original}, which is the one in use.",
        "Carry over what you want from it. gmtool check --repair then sets the copy aside.",
    )

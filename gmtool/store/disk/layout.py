"""What gmtool keeps in a campaign's `.gmtool` folder, and which of it belongs in git."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

from gmtool.store.disk.durable import replace_file

HISTORY_FOLDER = ".gmtool"
LOG_FILE = f"{HISTORY_FOLDER}/log.jsonl"
PAUSED_FILE = f"{HISTORY_FOLDER}/draft.json"
LAST_GOOD_FOLDER = f"{HISTORY_FOLDER}/last-good"
RESCUED_FOLDER = f"{HISTORY_FOLDER}/rescued"

_GIT_FILES = {
    ".gitignore": (
        "# Only the log is shared. The rest belongs to this copy of the campaign.\n"
        "*\n!.gitignore\n!.gitattributes\n!log.jsonl\n"
    ),
    ".gitattributes": (
        "# A merge keeps the entries of both sides.\nlog.jsonl merge=union text eol=lf\n"
    ),
}


def write_git_files(root: Path) -> None:
    """Write those that are missing. One that the GM has changed is hers."""
    for name, text in _GIT_FILES.items():
        path = root / HISTORY_FOLDER / name
        if not path.exists():
            with suppress(OSError):
                replace_file(path, text.encode())


def rescue_path(root: Path, number: int, path: str) -> str:
    """An unused place for what operation `number` displaces from `path`."""
    name = PurePosixPath(path).name
    places = (f"{RESCUED_FOLDER}/{number}{f'.{n}' if n else ''}-{name}" for n in count())
    return next(place for place in places if not os.path.lexists(root / place))

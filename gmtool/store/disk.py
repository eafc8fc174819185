"""Writes that survive a crash or a power cut, and gmtool's own folder within a campaign."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import TypeVar

T = TypeVar("T")

HISTORY_FOLDER = ".gmtool"
LOG_FILE = f"{HISTORY_FOLDER}/log.jsonl"
PAUSED_FILE = f"{HISTORY_FOLDER}/draft.json"
INBOX_FILE = f"{HISTORY_FOLDER}/phones.json"
LAST_GOOD_FOLDER = f"{HISTORY_FOLDER}/last-good"
_RESCUED_FOLDER = f"{HISTORY_FOLDER}/rescued"

_GIT_FILES = {
    ".gitignore": (
        "# Only the log is shared. The rest belongs to this copy of the campaign.\n"
        "*\n!.gitignore\n!.gitattributes\n!log.jsonl\n"
    ),
    ".gitattributes": (
        "# A merge keeps the entries of both sides.\nlog.jsonl merge=union text eol=lf\n"
    ),
}

PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8)
_WINDOWS_IN_USE = (5, 32, 33)

NOT_OFFERED = (
    errno.ENOTSUP,
    errno.EOPNOTSUPP,
    errno.ENOSYS,
    errno.ENOLCK,
    errno.ENOTTY,
    errno.EINVAL,
)
"""How a network share says that it has no such thing as a lock or a sync."""


def may_be_in_use(error: OSError) -> bool:
    """Windows refuses a file that an antivirus, a sync tool or an editor has open."""
    code = getattr(error, "winerror", None)
    if code is None:  # Opening goes through the C library, which drops Windows' own code.
        return os.name == "nt" and error.errno == errno.EACCES
    return code in _WINDOWS_IN_USE


def patiently(action: Callable[[], T]) -> T:
    """Try for about two seconds while the file may be in use."""
    for pause in PAUSES:
        try:
            return action()
        except OSError as error:
            if not may_be_in_use(error):
                raise
        time.sleep(pause)
    return action()


def rename(source: Path, target: Path) -> None:
    patiently(lambda: source.replace(target))


def remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def discard(path: Path) -> None:
    """Remove a file that does no harm if it stays."""
    with suppress(OSError):
        path.unlink()


def _wait_for_disk(descriptor: int) -> None:
    """By the surest way that the disk offers."""
    ways: list[Callable[[int], object]] = [os.fsync]
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache, which a power cut empties.
        ways.insert(0, lambda file: fcntl.fcntl(file, fcntl.F_FULLFSYNC))
    for way in ways:
        try:
            way(descriptor)
        except OSError as error:
            if error.errno not in NOT_OFFERED:
                raise
        else:
            return


def write_synced(path: Path, data: bytes, *, append: bool = False) -> None:
    """Write `data`, and wait for the disk."""
    flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)
    flags |= os.O_APPEND if append else os.O_TRUNC
    descriptor = patiently(lambda: os.open(path, flags, 0o666))
    with os.fdopen(descriptor, "wb") as file:
        file.write(data)
        file.flush()
        _wait_for_disk(descriptor)


def sync_folder(folder: Path) -> None:
    # Windows and some network drives can't sync a folder; their renames are all we have.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _wait_for_disk(descriptor)
        finally:
            os.close(descriptor)


def check_writable(target: Path) -> None:
    """A rename would go through a read-only file's protection, so ask first."""
    for path in (target.parent, target):
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, f"{path.name} is read-only")


def through_link(path: Path) -> Path:
    """The file that a write to `path` should replace, so that a link stays a link."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def staging_place(target: Path, scratch: Path) -> Path:
    """`scratch`, or a place beside `target` if no rename leads from one to the other."""
    if target.parent.exists() and target.parent.stat().st_dev != scratch.parent.stat().st_dev:
        return target.with_name(f".{scratch.name}")
    return scratch


def stage(target: Path, data: bytes, scratch: Path) -> Path:
    """Write `data` where one rename will make it `target`. Returns that place."""
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = staging_place(target, scratch)
    try:
        remove(scratch)
        write_synced(scratch, data)
        with suppress(OSError):
            scratch.chmod(stat.S_IMODE(target.stat().st_mode))
    except OSError:
        discard(scratch)
        raise
    return scratch


def replace_file(target: Path, data: bytes) -> None:
    """Replace one file, whole or not at all."""
    target = through_link(target)
    staged = stage(target, data, target.with_name(f".{target.name}.tmp"))
    try:
        rename(staged, target)
    except OSError:
        discard(staged)
        raise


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
    prefixes = chain([str(number)], (f"{number}.{retry}" for retry in count(1)))
    places = (f"{_RESCUED_FOLDER}/{prefix}-{name}" for prefix in prefixes)
    return next(place for place in places if not os.path.lexists(root / place))

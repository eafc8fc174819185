"""Writes that survive a crash or a power cut."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path


def write_synced(path: Path, data: bytes, at: int = 0) -> None:
    """Write `data` from offset `at`, drop whatever followed, and wait for the disk."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o666)
    with os.fdopen(descriptor, "wb") as file:
        file.seek(at)
        file.truncate()
        file.write(data)
        file.flush()
        os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    # Windows and some network drives can't sync a folder; their renames are all we have.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def check_writable(target: Path) -> None:
    """A rename would go through a read-only file's protection, so ask first."""
    for path in (target.parent, target):
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, f"{path.name} is read-only")


def stage(target: Path, data: bytes, scratch: Path) -> Path:
    """Write `data` where one rename will make it `target`. Returns that place."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.parent.stat().st_dev != scratch.parent.stat().st_dev:
        scratch = target.with_name(f".{scratch.name}")
    try:
        scratch.unlink(missing_ok=True)
        write_synced(scratch, data)
        with suppress(OSError):
            scratch.chmod(stat.S_IMODE(target.stat().st_mode))
    except OSError:
        discard(scratch)
        raise
    return scratch


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def replace_file(target: Path, data: bytes) -> None:
    """Replace one file, whole or not at all."""
    staged = stage(target, data, target.with_name(f".{target.name}.tmp"))
    try:
        staged.replace(target)
    except OSError:
        discard(staged)
        raise

"""The lock that lets one gmtool at a time change a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmtool.core.errors import GmError

LOCK_SECONDS = 30


@contextmanager
def locked(path: Path) -> Iterator[None]:
    # Slow to import, and not every command takes the lock.
    from filelock import FileLock, Timeout

    try:
        held = FileLock(path).acquire(LOCK_SECONDS, poll_interval=0.01)
    except Timeout:
        raise GmError(
            "busy",
            f"Another gmtool has held this campaign for {LOCK_SECONDS} seconds.",
            "Let it finish or stop it, then try again.",
        ) from None
    with held:
        yield

"""The lock that lets one gmtool at a time change a campaign."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gmtool.core.errors import GmError

LOCK_SECONDS = 30


def _took_at_once(path: Path, stack: ExitStack) -> bool:
    """The lock that filelock would take. This spares most commands the time to import it."""
    if sys.platform != "win32":
        import fcntl

        with ExitStack() as attempt:
            try:
                handle = os.open(path, os.O_RDWR | os.O_NOFOLLOW)
                attempt.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if os.path.samestat(os.fstat(handle), path.stat()):
                    stack.push(attempt.pop_all())
                    return True
            except OSError:
                pass  # It is held, or new, or this disk locks some other way.
    return False


@contextmanager
def locked(path: Path) -> Iterator[None]:
    with ExitStack() as stack:
        if not _took_at_once(path, stack):
            from filelock import FileLock, Timeout

            try:
                stack.enter_context(FileLock(path).acquire(LOCK_SECONDS, poll_interval=0.01))
            except Timeout:
                raise GmError(
                    "busy",
                    f"Another gmtool has held this campaign for {LOCK_SECONDS} seconds.",
                    "Let it finish or stop it, then try again.",
                ) from None
        yield

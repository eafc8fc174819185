"""Making a closed pipe on Windows raise what it raises everywhere else."""

import errno
import io
import sys
from typing import Any


class _Pipe(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # Only here is it known that "Invalid argument" came from the pipe and not from a path.
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, "Broken pipe") from None
            raise


def notice_a_closed_pipe() -> None:
    stream = sys.stdout
    if isinstance(stream, io.TextIOWrapper) and stream is sys.__stdout__ and not stream.isatty():
        pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(pipe, stream.encoding, stream.errors)

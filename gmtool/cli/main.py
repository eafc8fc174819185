"""The `gmtool` command."""

import errno
import gc
import io
import os
import sys
from typing import Any


class _Pipe(io.FileIO):
    """Windows reports a write to a closed pipe as EINVAL. This raises BrokenPipeError instead."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # Only here is it known that "Invalid argument" came from the pipe and not from a path.
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, "Broken pipe") from None
            raise


def _notice_a_closed_pipe() -> None:
    stream = sys.stdout
    if isinstance(stream, io.TextIOWrapper) and stream is sys.__stdout__ and not stream.isatty():
        pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(pipe, stream.encoding, stream.errors)


def _run(words: list[str]) -> int:
    if "roll" in words:
        from gmtool.cli.quick_roll import quick_roll

        if (code := quick_roll(words)) is not None:
            return code
    from gmtool.cli.dispatch import run

    return run(words)


def main() -> None:
    # Start-up makes many objects and no garbage, so collecting as often as usual only costs time.
    gc.set_threshold(200_000)
    # We use no plugin of pydantic's, and its search for them reads every installed package.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    if sys.platform == "win32":
        _notice_a_closed_pipe()
    try:
        if instruction := os.environ.get("_GMTOOL_COMPLETE"):
            from gmtool.cli.completion.shells import answer_shell

            sys.exit(answer_shell(instruction))
        code = _run(sys.argv[1:])
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain as it flushed at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    except KeyboardInterrupt:
        code = 1
    gc.freeze()  # Spares Python a last collection on the way out.
    sys.exit(code)

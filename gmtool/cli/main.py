"""The `gmtool` command."""

import os
import sys

from gmtool.cli.quick_roll import quick_roll


def main() -> None:
    words = sys.argv[1:]
    try:
        if instruction := os.environ.get("_GMTOOL_COMPLETE"):
            from gmtool.cli.completion.shells import answer

            sys.exit(answer(instruction))
        code = quick_roll(words)
        if code is None:
            from gmtool.cli.dispatch import run

            code = run(words)
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain as it flushed at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    except KeyboardInterrupt:
        code = 1
    sys.exit(code)

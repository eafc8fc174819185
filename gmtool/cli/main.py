"""The `gmtool` command."""

import gc
import os
import sys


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
        from gmtool.cli.terminal.pipes import notice_a_closed_pipe

        notice_a_closed_pipe()
    try:
        if instruction := os.environ.get("_GMTOOL_COMPLETE"):
            from gmtool.cli.completion.shells import answer

            sys.exit(answer(instruction))
        code = _run(sys.argv[1:])
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain as it flushed at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    except KeyboardInterrupt:
        code = 1
    gc.freeze()  # Spares Python a last collection on the way out.
    sys.exit(code)

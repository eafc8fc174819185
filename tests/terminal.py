"""gmtool in a real pseudo-terminal of 80 by 24, with its screen emulated."""

import os
import shlex
import sys
import time

import pexpect
import pyte

PATIENCE = 60


class Terminal:
    def __init__(self, root, line, columns=80, rows=24, program=None, **environment):
        """`program` is Python source to run in place of gmtool's own entry point."""
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self.screen)
        env = {**os.environ, "TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", **environment}
        env.pop("COLUMNS", None)
        start = ["-c", program] if program else ["-m", "gmtool"]
        words = [*start, "-C", str(root), *shlex.split(line)]
        self.child = pexpect.spawn(
            sys.executable, words, env=env, dimensions=(rows, columns), encoding="utf-8"
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    @property
    def cursor_line(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    def _read(self):
        """Feed the screen what has arrived. False once the program has closed the terminal."""
        try:
            self._stream.feed(self.child.read_nonblocking(65536, timeout=0.05))
        except pexpect.TIMEOUT:
            pass
        except pexpect.EOF:
            return False
        return True

    def until(self, condition, wanted="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            still_open = self._read() and time.monotonic() < deadline
            assert still_open or condition(), f"Never saw {wanted!r} on:\n{self.text}"

    def see(self, wanted):
        self.until(lambda: wanted in self.text, wanted)

    def prompt(self, wanted):
        """Wait until the cursor stands just after `wanted`."""
        self.until(lambda: self.cursor_line.endswith(wanted), wanted)

    def keys(self, keys):
        self.child.send(keys)

    def type(self, line):
        self.child.send(line + "\r")

    def finish(self):
        """Wait for the program to end. Returns its exit code."""
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, f"Still running:\n{self.text}"
        self.child.close()
        return self.child.exitstatus

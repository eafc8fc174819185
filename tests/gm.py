"""Running gmtool inside the test process, the way a GM would type it."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from gmtool.cli.dispatch import run

FIXTURES = Path(__file__).parent / "fixtures"
PROJECT = Path(__file__).parent.parent
EVENING = (FIXTURES / "evening.txt").read_text().splitlines()


@dataclass
class Ran:
    code: int
    out: str
    err: str


def _stream():
    return io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="")


def _written(stream):
    stream.flush()
    return stream.buffer.getvalue().decode()


def _words(line):
    return shlex.split(line) if isinstance(line, str) else [str(word) for word in line]


class Gm:
    """`gm("roll good")` gives the JSON data. A line is a string, or a list of words."""

    def __init__(self, root=None):
        self.root = root

    def run(self, line):
        out, err = _stream(), _stream()
        with redirect_stdout(out), redirect_stderr(err):
            code = run((["-C", str(self.root)] if self.root else []) + _words(line))
        return Ran(code, _written(out), _written(err))

    def __call__(self, line):
        ran = self.run(["--json", *_words(line)])
        assert ran.code == 0, ran.out
        return json.loads(ran.out)["data"]

    def text(self, line):
        ran = self.run(line)
        assert ran.code == 0, ran.err
        return ran.out

    def refused(self, line):
        """The error of a command that must fail, with `exit` added. It must change nothing."""
        before = self.files()
        ran = self.run(["--json", *_words(line)])
        answer = json.loads(ran.out)
        assert ran.code in (1, 2) and not answer["ok"], ran.out
        assert answer["error"]["code"] != "internal", ran.out
        assert self.files() == before
        return answer["error"] | {"exit": ran.code}

    def files(self):
        """The bytes of every file but the history."""
        paths = self.root.rglob("*") if self.root else ()
        named = {path.relative_to(self.root).as_posix(): path for path in paths if path.is_file()}
        return {name: p.read_bytes() for name, p in named.items() if not name.startswith(".gmtool")}

    def sheet(self, key):
        return self.root / "characters" / f"{key}.json"

    def boxes(self, name):
        return "/".join(map(str, self(["show", name])["wounds"].values()))

    def fighter(self, name):
        return next(one for one in self("status")["fighters"] if one["name"] == name)

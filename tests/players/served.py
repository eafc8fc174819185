"""A real `gmtool screen` in a process of its own, reached through loopback."""

import http.client
import json
import signal
import subprocess
import sys
import time
from urllib.parse import urlsplit

from tests.terminal import PATIENCE

# Even with --lan, a test's server listens on loopback alone.
ON_LOOPBACK = """
from gmtool.web import listening
listening.EVERY_INTERFACE = listening.LOOPBACK
"""
MAIN = "from gmtool.cli.main import main; main()"


def eventually(look, wanted=bool):
    """What `look` gives, once `wanted` accepts it."""
    deadline = time.monotonic() + PATIENCE
    while not wanted(seen := look()):
        assert time.monotonic() < deadline, f"Still {seen!r}"
        time.sleep(0.03)
    return seen


class Served:
    def __init__(self, root, *words, port=0, program=MAIN):
        line = [*(["-C", str(root)] if root else []), "screen", "--port", str(port), *words]
        self.process = subprocess.Popen(
            [sys.executable, "-c", ON_LOOPBACK + program, *line],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.first_line = self.process.stdout.readline().strip()
        assert self.first_line, self.process.communicate()[1]
        said = json.loads(self.first_line)["data"]["url"] if "--json" in words else self.first_line
        self.port, self.base = urlsplit(said).port, urlsplit(said).path
        self.url = f"http://127.0.0.1:{self.port}{self.base}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.process.stderr.close()

    def stop(self):
        """Press Ctrl-C. Returns the exit code, the rest of stdout, and stderr."""
        self.process.send_signal(signal.SIGINT)
        code = self.process.wait(PATIENCE)
        return code, self.process.stdout.read(), self.process.stderr.read()

    def open(self, path="", method="GET", host=None):
        """A path that opens with a slash is taken as it is; any other is under the page's."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = {"Connection": "close"} | ({} if host is None else {"Host": host})
        connection.request(method, path if path[:1] == "/" else self.base + path, None, headers)
        return connection.getresponse()

    def status(self, path="", method="GET", host=None):
        with self.open(path, method, host) as response:
            return response.status

    def table(self):
        with self.open("table.json") as response:
            return json.load(response)

    def until(self, wanted):
        return eventually(self.table, wanted)


def next_table(stream):
    """The next table in a response from `events`."""
    while not (line := stream.readline()).startswith(b"data: {"):
        assert line, "The stream ended."
    return json.loads(line.removeprefix(b"data: "))

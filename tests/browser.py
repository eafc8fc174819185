"""Real browsers, for tests of the players' page and the printed sheet.

A test module imports one of the fixtures: `browser` is Chromium, and `each_browser` is Firefox too.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from playwright.sync_api import Browser, sync_playwright

_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
# Left to itself, Chromium calls home for updates.
_ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_browser(kind: str = "chromium") -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS[kind])), None)


@contextmanager
def launched(program: str, kind: str = "chromium") -> Iterator[Browser]:
    # With this channel, Playwright drives an ordinary Firefox, and not its own build.
    options = {"channel": "moz-firefox"} if kind == "firefox" else {"args": _ARGUMENTS}
    with sync_playwright() as playwright:
        running = playwright[kind].launch(executable_path=program, **options)
        try:
            yield running
        finally:
            running.close()


def _running(kind: str) -> Iterator[Browser]:
    program = find_browser(kind)
    if program is None:
        why = f"No browser: none of {', '.join(_PROGRAMS[kind])} is on PATH."
        if os.environ.get("GMTOOL_REQUIRE_BROWSER"):
            pytest.fail(f"{why} GMTOOL_REQUIRE_BROWSER is set.")
        pytest.skip(why)
    with launched(program, kind) as running:
        yield running


# Playwright allows one instance at a time, and each importing module has its own copy of these
# fixtures, so a wider scope would make two of them clash.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    yield from _running("chromium")


@pytest.fixture(scope="module", params=_PROGRAMS)
def each_browser(request: pytest.FixtureRequest) -> Iterator[Browser]:
    yield from _running(request.param)

"""A real Chromium, for tests of the players' page and the printed sheet.

A test module takes the fixture with `from tests.browser import browser`.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from playwright.sync_api import Browser, sync_playwright

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
# Left to itself, Chromium calls home for updates.
_ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


@contextmanager
def launched(program: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=program, args=_ARGUMENTS)
        try:
            yield running
        finally:
            running.close()


# Playwright allows one instance at a time, and each importing module has its own copy of this
# fixture, so a wider scope would make two of them clash.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    program = find_browser()
    if program is None:
        why = f"No browser: none of {', '.join(_PROGRAMS)} is on PATH."
        if os.environ.get("GMTOOL_REQUIRE_BROWSER"):
            pytest.fail(f"{why} GMTOOL_REQUIRE_BROWSER is set.")
        pytest.skip(why)
    with launched(program) as running:
        yield running

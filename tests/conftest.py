import os
import shutil
import signal
import sys
import traceback
from collections import Counter
from itertools import count

import pexpect
import pytest
from hypothesis import HealthCheck, settings

from tests.gm import Gm

# The same examples on every run, so that a failure can be repeated.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

ON_WINDOWS = sys.platform == "win32"
HOMES = ("HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")


def pytest_collection_modifyitems(config, items):
    """Wine is several times slower, so on Windows a test with many seeds plays its first two."""
    if not ON_WINDOWS:
        return
    kept, dropped, seeds = [], [], Counter()
    for item in items:
        if hasattr(item, "callspec") and "seed" in item.callspec.params:
            seeds[item.function] += 1
        (dropped if seeds[item.function] > 2 else kept).append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


def pytest_runtest_setup(item):
    if ON_WINDOWS and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")
    if not ON_WINDOWS and item.get_closest_marker("windows"):
        pytest.skip("needs Windows")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """On Windows, a test skips itself by reaching for a pseudo-terminal, `os.fork` or the like."""
    try:
        return (yield)
    except AttributeError as error:
        # If gmtool itself reaches for one, that is a failure.
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        by_a_test = frame.f_globals["__name__"].startswith("tests.")
        if ON_WINDOWS and by_a_test and error.obj in (os, signal, pexpect):
            pytest.skip(f"needs {error.obj.__name__}.{error.name}")
        raise


@pytest.fixture(autouse=True)
def away_from_real_campaigns(tmp_path, monkeypatch):
    """No test can reach the user's own campaigns, or feel her terminal's settings."""
    for name in ("GMTOOL_CAMPAIGN", "GMTOOL_ASCII", "NO_COLOR", "FORCE_COLOR", "LC_ALL", "LINES"):
        monkeypatch.delenv(name, raising=False)
    for name in HOMES:
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


@pytest.fixture
def empty(tmp_path):
    """A campaign with no characters."""
    gm = Gm(tmp_path / "empty")
    gm("init")
    return gm


@pytest.fixture(scope="session")
def sample_campaign(tmp_path_factory):
    root = tmp_path_factory.mktemp("samples")
    Gm(root)("init --samples")
    return root


@pytest.fixture
def gm(tmp_path, sample_campaign):
    """A campaign with the sample characters."""
    return Gm(shutil.copytree(sample_campaign, tmp_path / "campaign"))


@pytest.fixture
def fight(gm):
    """The sample campaign, with nine in a fight."""
    gm("fight start shade brick zip baron thug:5")
    return gm


@pytest.fixture(autouse=True)
def the_same_luck_every_run(monkeypatch):
    """Commands run in this process with no --seed still get dice that can be repeated."""
    monkeypatch.setattr("gmtool.app.campaign.context.fresh_seed", count(1000).__next__)

import shutil

import pytest

from tests.gm import FIXTURES, Gm

SCRIPT = (FIXTURES / "powers-fight.txt").read_text(encoding="utf-8").splitlines()
ROUNDS = [line for line in SCRIPT if line.startswith("round")]


@pytest.fixture(scope="session")
def cast(tmp_path_factory):
    gm = Gm(tmp_path_factory.mktemp("supers"))
    for line in ("init", *SCRIPT[: -len(ROUNDS) - 1]):
        gm(line)
    return gm.root


@pytest.fixture
def supers(tmp_path, cast):
    """The seven of the worked fight, before it starts."""
    return Gm(shutil.copytree(cast, tmp_path / "supers"))


@pytest.fixture
def brawl(supers):
    supers("fight start party mesmer volt clerk")
    return supers

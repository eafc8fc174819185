import shutil

import pytest

from tests.gm import FIXTURES, Gm

WORKED_FIGHT = (FIXTURES / "fudge-fight.txt").read_text().splitlines()


@pytest.fixture(scope="session")
def fudge_campaign(tmp_path_factory):
    gm = Gm(tmp_path_factory.mktemp("fudge"))
    gm("init --game fudge")
    for line in WORKED_FIGHT[:3]:
        gm(line)
    return gm.root


@pytest.fixture
def gm(tmp_path, fudge_campaign):
    """A Fudge campaign with Sigrun, Ogre and Knave."""
    return Gm(shutil.copytree(fudge_campaign, tmp_path / "campaign"))


@pytest.fixture
def fight(gm):
    gm("fight start sigrun ogre knave")
    return gm

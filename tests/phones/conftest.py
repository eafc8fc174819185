import pytest

from tests.phones.client import Phone, serving_seats


@pytest.fixture
def url(gm, monkeypatch):
    """The page's address, with seats. All its phones share one address, so posts aren't limited."""
    monkeypatch.setattr("gmtool.web.seats._MOST_POSTS_A_SECOND", 10_000)
    with serving_seats(gm.root) as url:
        yield url


@pytest.fixture
def zip_(url):
    return Phone(url, "Zip")


@pytest.fixture
def brick(url):
    return Phone(url, "Brick")

"""Files that Windows really guards, held open as an antivirus or a sync tool holds them."""

from contextlib import ExitStack, contextmanager

import pytest

pytestmark = [pytest.mark.windows, pytest.mark.slow]

BLOW = "attack shade baron --dice total:9 --defense-dice total:5"
ALONE, SHARED = 0, 3
"""What the holder lets others do: nothing, or read and write but not replace."""


@contextmanager
def held(path, sharing):
    import _winapi

    handle = _winapi.CreateFile(
        str(path), _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def blows(gm):
    return sum(entry["kind"] == "attack" for entry in gm("log")["entries"])


@pytest.mark.parametrize("sharing", [ALONE, SHARED])
@pytest.mark.parametrize(
    "name", ["fight.json", "characters/baron.json", ".gmtool/marker.json", ".gmtool/log.jsonl"]
)
def test_a_brief_hold_costs_nothing(fight, monkeypatch, name, sharing):
    with ExitStack() as holder, monkeypatch.context() as patch:
        holder.enter_context(held(fight.root / name, sharing))
        patch.setattr("time.sleep", lambda _: holder.close())  # It lets go once gmtool waits.
        fight(BLOW)
    assert (blows(fight), fight.boxes("baron")) == (1, "0/1/0/0/0")
    fight("undo")
    assert fight.boxes("baron") == "0/0/0/0/0"


@pytest.mark.parametrize("sharing", [ALONE, SHARED])
@pytest.mark.parametrize("name", ["fight.json", "characters/baron.json"])
def test_a_long_hold_is_named_and_the_blow_doesnt_land_later(fight, name, sharing):
    before = fight.files()
    with held(fight.root / name, sharing):
        ran = fight.run(BLOW)
    said = " ".join(ran.err.split())
    assert ran.code == 1 and f"{name.split('/')[-1]} is open in another program" in said
    assert "space" not in said
    assert blows(fight) == 0 and fight.files() == before

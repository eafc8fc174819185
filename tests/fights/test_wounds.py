"""The words of `wound` and `heal`."""

import pytest


@pytest.mark.parametrize(
    "words", ["shade 3 scratches", "shade three scratches", "shade scratch x3", "3 scratches shade"]
)
def test_several_wounds_are_one_step(gm, words):
    gm(f"wound {words}")
    assert gm.boxes("shade") == "3/0/0/0/0"
    gm("heal shade 2 scratches")
    assert gm.boxes("shade") == "1/0/0/0/0"
    gm("undo")
    gm("undo")
    assert gm.boxes("shade") == "0/0/0/0/0"


def test_the_name_may_come_last(gm):
    gm("wound very hurt the shade")
    assert gm.boxes("shade") == "0/0/1/0/0"
    gm("heal all party")
    assert gm.boxes("shade") == "0/0/0/0/0"


def test_a_copys_number_is_not_taken_for_a_count(fight):
    assert "how many" in fight.refused("wound thug 3 scratches")["message"]

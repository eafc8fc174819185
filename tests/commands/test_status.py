"""`status`: how things stand, on any screen and after a week away."""

import pytest

from gmtool.app.campaign.opened import peek
from gmtool.app.status import glance
from gmtool.render.status import bar_pieces
from tests.terminal import Terminal


@pytest.mark.parametrize("columns", [40, 50])
def test_a_narrow_status_keeps_names_and_wounds(fight, monkeypatch, columns):
    fight("wound shade very hurt")
    monkeypatch.setenv("COLUMNS", str(columns))
    said = fight.text("status")
    assert all(word in said for word in ("The Shade", "Thug 5", "Very Hurt -2"))
    assert max(map(len, said.splitlines())) <= columns


REMEMBERED = ["STR bled", "Zip 2 points", "chase 2/5", "hp 12/18", "docks", "the mayor knows"]


A_NIGHT = [
    "wound brick hurt",
    "bleed borin str --until 'the new moon'",
    "edit zip --points 2",
    "count chase 2/5",
    "count borin hp 12/18",
    "encounter docks thug:2",
    "note the mayor knows",
    "session end",
]


def test_status_outside_a_fight_says_where_things_stand(gm):
    for line in A_NIGHT:
        gm(line)
    text, data = gm.text("status"), gm("status")
    assert [words for words in REMEMBERED if words not in text] == []
    assert (data["encounters"], data["unspent"]) == (["docks"], {"Zip": 2})
    assert bar_pieces(glance(peek(str(gm.root))), practice=False)[-4:] == [
        "Hurt: Brick",
        "Borin: STR bled",
        "hp: Borin 12/18",
        "chase 2/5",
    ]


@pytest.mark.slow
def test_the_table_prompt_opens_with_last_time(gm):
    for line in (*A_NIGHT, "fight start docks", "fight next"):
        gm(line)
    with Terminal(gm.root, "play") as terminal:
        terminal.see("gm>")
        wanted = [*REMEMBERED, "Last time", "Brick: Hurt", "paused in round 2"]
        assert [words for words in wanted if words not in terminal.text] == []

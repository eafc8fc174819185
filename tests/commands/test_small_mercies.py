"""Commands that should do what was meant, and say only what matters."""

import json

import jsonschema
import pytest

from gmtool.app.campaign.opened import peek
from gmtool.app.status import status
from gmtool.render.status import bar_pieces
from gmtool.store.sheets import sheet_schema


def test_points_go_on_a_power(gm):
    gm("edit brick --points 3")
    before = gm("show brick")
    after = gm("advance brick 'Stone skin' --cost 1")
    assert after["disciplines"] == before["disciplines"] and after["fudge_points"] == 2
    assert after["powers"][0]["cost"] == before["powers"][0]["cost"] + 1
    assert "--cost" in gm.refused("advance brick stone")["hint"]


def test_a_gifts_name_makes_no_discipline_unasked(gm):
    gm("edit brick --points 3 --gift Lucky")
    assert "--new" in gm.refused("advance brick lucky")["hint"]


def test_a_change_prints_what_changed(fight):
    said = fight.text("edit shade spirit=superb --discipline Cook=student")
    assert "→ Superb" in said and "Cook: Student (new)" in said and "Brawn" not in said
    for line in ("fight add lookout", "fight remove t3"):
        assert "Brick" not in fight.text(line)


def test_notes_can_be_added_to(gm):
    gm("edit zip --gm-notes One")
    assert gm("edit zip --add-gm-notes Two")["gm_notes"] == "One\nTwo"


@pytest.mark.parametrize("columns", [40, 50])
def test_a_narrow_status_keeps_names_and_wounds(fight, monkeypatch, columns):
    fight("wound shade very hurt")
    monkeypatch.setenv("COLUMNS", str(columns))
    said = fight.text("status")
    assert all(word in said for word in ("The Shade", "Thug 5", "Very Hurt -2"))
    assert max(map(len, said.splitlines())) <= columns


def test_the_bar_shows_only_what_matters_now(gm, empty):
    gm("wound baron incapacitated")
    assert "Baron" not in " ".join(bar_pieces(status(peek(str(gm.root))), practice=False))
    empty("config game ll")
    assert "Bowl" not in " ".join(bar_pieces(status(peek(str(empty.root))), practice=False))
    assert "Bowl" not in empty.text("status")


def test_a_name_with_an_equals_sign_can_fight(gm):
    gm("create '=1+1'")
    assert gm("fight start '=1+1' baron")["fighters"][0]["name"] == "=1+1"


def test_a_misspelled_key_hides_no_other_fault(gm):
    sheet = {"name": "Al", "trak": "pc", "role": "x", "attributes": {"aym": 1, "craft": "Grate"}}
    gm.sheet("al").write_text(json.dumps(sheet))
    error = gm.refused("check")
    assert all(
        word in error["message"] + error["hint"] for word in ("trak", "role", "aym", "Grate")
    )


@pytest.mark.parametrize(
    ("fields", "sound"),
    [
        ({"attributes": {"aim": "Grate"}}, False),
        ({"disciplines": {"Law": "Expret"}}, False),
        ({"track": "thugg"}, False),
        ({"attributes": {"aim": "great", "craft": "Legendary+2", "brawn": 1}}, True),
        ({"track": "2/1/1/1/0", "disciplines": {"Law": "Super Master"}}, True),
    ],
)
def test_the_schema_knows_the_words(fields, sound):
    validator = jsonschema.Draft202012Validator(sheet_schema())
    assert validator.is_valid({"name": "Al", **fields}) is sound

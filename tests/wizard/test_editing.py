"""Reopening a sheet in the wizard, on a real pseudo-terminal."""

import json
import shutil

import pytest

from tests.gm import Gm
from tests.wizard.keys import (
    CLEAR,
    DOWN,
    ENTER,
    LEFT,
    PAGE_DOWN,
    PREVIEW,
    REMOVE,
    RIGHT,
    USUAL,
    answers,
    save,
    see_row,
    wizard,
)

pytestmark = pytest.mark.slow


def sheet_of(gm, key):
    return json.loads(gm.sheet(key).read_text())


def test_walking_through_changes_nothing(gm):
    before = gm.files()
    with wizard(gm, "edit madame undertow") as screen:
        screen.see("Editing Madame Undertow")
        screen.keys(ENTER * 80)
        assert screen.finish() == 0
    assert gm.files() == before


def test_an_edit_is_the_one_line_edit_and_keeps_what_is_not_shown(gm, tmp_path):
    gm("edit shade --points 9 brawn=legendary --price brawn=30")
    gm("advance shade --perk Lair --cost 2")
    gm("wound shade hurt")
    gm("effect shade Blinded -2")
    gm("power shade Fade --bonus pistol=+1 --off --reveal")
    twin = Gm(shutil.copytree(gm.root, tmp_path / "twin"))
    twin("edit shade toughness=good --rename Shadow")
    with wizard(gm, "edit shade") as screen:
        screen.keys(CLEAR + "Shadow" + PAGE_DOWN + LEFT)
        see_row(screen, "Brawn", "Superb", "cost  15")
        screen.keys(RIGHT + DOWN + RIGHT)
        see_row(screen, "Brawn", "Legendary", "cost  30")
        save(screen)
    assert gm.files() == twin.files()


def test_changes_from_another_terminal_are_kept(gm):
    with wizard(gm, "edit brick") as screen:
        screen.keys(PAGE_DOWN + DOWN * 4 + RIGHT + PAGE_DOWN * 4 + DOWN + "Granite" + PREVIEW)
        screen.see("Granite")
        gm("wound brick very_hurt")
        gm("power brick stone --off")
        gm("edit brick aim=great --points 4 --discipline Driver=student --rename Rock")
        screen.keys(ENTER)
        assert screen.finish() == 0
    rock = gm("show rock")
    assert (rock["attributes"]["craft"], rock["attributes"]["aim"]) == (1, 2)
    assert (rock["powers"][0]["text"], rock["powers"][0]["on"]) == ("Granite", False)
    assert (rock["fudge_points"], rock["disciplines"]["Driver"]) == (4, "Student")
    assert gm.boxes("rock") == "0/0/1/0/0"
    assert not gm.sheet("brick").exists()


def test_a_sheet_removed_meanwhile_can_be_saved_as_new(gm):
    with wizard(gm, "edit brick") as screen:
        gm("remove brick")
        screen.keys(PAGE_DOWN + LEFT + PREVIEW + ENTER)
        screen.see("Brick's sheet was removed while the wizard was open")
        assert not gm.sheet("brick").exists()
        save(screen)
    assert gm("show brick")["attributes"]["brawn"] == 2


def test_dropping_a_discipline_and_an_attack_leaves_a_valid_sheet(gm):
    gm("edit shade --attack fists=brawn,Boxer --attack kick=brawn,Boxer")
    gm("power shade Fade --bonus pistol=+1 --bonus fists=+2 --bonus aim=+1")
    with wizard(gm, "edit shade") as screen:
        screen.keys(PAGE_DOWN * 2 + DOWN + CLEAR + ENTER + PAGE_DOWN * 2)
        screen.keys(REMOVE + CLEAR + "jab" + DOWN + USUAL)
        see_row(screen, "kick", "(none)", "usual")
        save(screen)
    shade = sheet_of(gm, "the-shade")
    assert list(shade["disciplines"]) == ["Policeman", "Driver"]
    assert [(a["label"], a.get("discipline")) for a in shade["attacks"]] == [
        ("kick", None),
        ("jab", None),
    ]
    assert shade["powers"][0]["bonuses"] == {"jab": 2, "aim": 1}
    assert "defense" not in shade
    gm("check")


def test_trying_a_shorter_track_loses_no_wounds(gm):
    gm("wound baron --set 3/2/0/0/0")
    with wizard(gm, "edit baron") as screen:
        screen.keys(DOWN * 2 + RIGHT * 2)
        see_row(screen, "Track", "[thug]")
        screen.keys(LEFT * 2 + PAGE_DOWN + RIGHT)
        save(screen)
    assert gm.boxes("baron") == "3/2/0/0/0"


def test_an_unpriced_rating_on_a_pc_takes_the_override(gm):
    with wizard(gm, "edit zip") as screen:
        screen.keys(PAGE_DOWN + answers("legendary") + PREVIEW)
        screen.see("No table prices brawn at Legendary")
        screen.keys(ENTER)
        screen.see("[Attributes]")
        screen.keys(PREVIEW + RIGHT + ENTER)
        assert screen.finish() == 0
    assert gm("show zip")["attributes"]["brawn"] == 4


def test_an_adventurer_keeps_her_bleeds(gm):
    gm("bleed borin str --until dawn")
    with wizard(gm, "edit borin") as screen:
        screen.keys(PAGE_DOWN + RIGHT)
        see_row(screen, "STR", "< 16 >", "+2", "Great")
        assert "rolled" not in screen.text
        screen.keys(PAGE_DOWN + DOWN + answers("5"))
        save(screen)
    borin = gm("show borin")
    assert (borin["level"], borin["scores"]["str"]) == (5, 16)
    assert borin["bleeds"] == [{"ability": "str", "until": "dawn"}]


def test_a_copy_in_a_fight_is_edited_alone(fight):
    with wizard(fight, "edit t2") as screen:
        screen.keys(PAGE_DOWN + RIGHT)
        save(screen)
    assert [fight(f"show {name}")["attributes"]["brawn"] for name in ("t1", "t2")] == [1, 2]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("create", "NAME"),
        ("create --game ll", "NAME"),
        ("edit shade", "TRAIT=VALUE"),
        ("edit the shade --force", "TRAIT=VALUE"),
    ],
)
def test_without_a_terminal_it_is_a_usage_error(gm, line, named):
    error = gm.refused(line)
    assert (error["code"], error["exit"]) == ("usage", 2)
    assert named in error["message"] + error["hint"]
    assert gm.run(line).code == 2

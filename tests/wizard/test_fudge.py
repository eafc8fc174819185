"""The wizard for standard Fudge, on a real pseudo-terminal."""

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
    answers,
    save,
    see_row,
    wizard,
)

pytestmark = pytest.mark.slow

SIGRUN = (
    "create Sigrun strength=good --skill Sword=great --skill Dodge=fair "
    "--attack Sword,Strength+3 --attack pistol=Guns,+4,ranged --defense Dodge,Health+2"
)


@pytest.fixture
def table(empty):
    empty("config game fudge")
    return empty


def copy(gm, tmp_path):
    return Gm(shutil.copytree(gm.root, tmp_path / "twin"))


def test_a_whole_character_is_byte_for_byte_the_one_line_sheet(table, tmp_path):
    twin = copy(table, tmp_path)
    twin(f"{SIGRUN} luck=great --scale 1 --gift Lucky --fault Proud")
    twin("power sigrun Fury --bonus sword=superb --bonus odf=+1 --attack Sword,Willpower+2")
    with wizard(table) as screen:
        screen.see("New Fudge character")
        screen.keys(answers("Sigrun") + PAGE_DOWN)
        screen.keys(answers("", "", "", RIGHT, "", "", "1", "Luck=great", ""))
        screen.keys(answers("sword great", "Dodge", "", ""))
        see_row(screen, "Levels spent", "attributes 3", "skills 6")
        screen.keys(answers("Lucky", "", "Proud", ""))
        screen.keys(answers("Sword", "", "+3", "", "pistol", "Guns", CLEAR + "4", RIGHT))
        see_row(screen, "Sword", "Strength+3", "= +5", "usual")
        screen.see("She has no Guns, so it is Poor")
        screen.keys(answers("", "dodge", "hea+2"))
        screen.keys(answers("Fury", "", "", "", "", "sword superb, odf +1", "attack"))
        screen.keys(answers("swrod"))
        screen.see("close to Sword. Mend the spelling")
        assert "--new" not in screen.text
        screen.keys(answers(CLEAR + "sword, will+2"))
        see_row(screen, "Attack", "Sword, Willpower+2")
        assert "Price" not in screen.text
        save(screen)
    assert table.files() == twin.files()


def test_fudge_is_a_choice_of_game_and_keeps_its_own_track(gm):
    with wizard(gm) as screen:
        screen.keys(answers("Sigrun", "fudge") + RIGHT + LEFT)
        see_row(screen, "Game", "SuperFudge", "[Fudge]")
        screen.keys(PREVIEW)
        screen.see("[Save]")
        save(screen)
    gm("create Other --game fudge")
    assert gm.sheet("sigrun").read_text() == gm.sheet("other").read_text().replace(
        "Other", "Sigrun"
    )


def test_no_screen_has_another_games_words(gm):
    with wizard(gm, "create --game fudge") as screen:
        screen.keys("Sigrun")
        for title in ("Attributes", "Skills", "Gifts", "Combat", "Powers"):
            screen.keys(PAGE_DOWN)
            screen.see(f"[{title}]")
            shown = screen.text.lower()
            assert not [w for w in ("coin", "discipline", "point", "brawn", "worth") if w in shown]
        save(screen)


def test_a_renamed_skill_is_followed_by_all_that_uses_it(table):
    table(SIGRUN)
    table("power sigrun Fury --bonus sword=+1 --bonus pistol=+2 --attack Sword,+1")
    with wizard(table, "edit sigrun") as screen:
        screen.keys(PAGE_DOWN * 2 + CLEAR + "Health" + ENTER)
        screen.see("Health is one of her attributes already")
        screen.keys(CLEAR + "Saber" + DOWN + CLEAR + "Duck" + PAGE_DOWN * 2 + DOWN + REMOVE)
        save(screen)
    assert table("show sigrun")["skills"] == {"saber": 2, "duck": 0}
    text = table.sheet("sigrun").read_text().lower()
    assert not [word for word in ("sword", "dodge", "pistol") if word in text]
    assert table("roll sigrun saber --dice 0")["rolls"][0]["total"] == 3


def test_the_campaigns_attributes_and_ladder_are_the_ones_asked_for(table):
    table("config attributes Body,Mind")
    table("config ladder very-good")
    with wizard(table) as screen:
        screen.keys("Wren" + PAGE_DOWN + RIGHT * 2)
        see_row(screen, "Body", "[Very Good]", "+2")
        screen.keys(PAGE_DOWN + answers("Sleight of hand very good") + PAGE_DOWN * 3)
        screen.keys(answers("Calm", "", "", "", "", "mind very good"))
        screen.see("Mind is Very Good")
        save(screen)
    shown = table("show wren")
    assert (shown["attributes"], shown["skills"]) == (
        {"body": 2, "mind": 0},
        {"sleight of hand": 2},
    )

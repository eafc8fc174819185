"""Making characters with the wizard, on a real pseudo-terminal."""

import re
import shutil

import pytest

from tests.gm import Gm
from tests.terminal import Terminal
from tests.wizard.keys import (
    BACK_TAB,
    CLEAR,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    PREVIEW,
    REROLL,
    RIGHT,
    TAB,
    UP,
    answers,
    save,
    see_row,
    wizard,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def twin(gm, tmp_path):
    """A second campaign like `gm`, for the one-line form."""
    return Gm(shutil.copytree(gm.root, tmp_path / "twin"))


def test_a_whole_super_is_byte_for_byte_the_one_line_sheet(gm, twin):
    twin(
        'create "Night Owl" aim=great speed=good craft=-1 brawn=legendary --price brawn=25 '
        "--player Ann --discipline Archer=pro --discipline Boxer=student "
        '--gift "Night vision" --fault Haunted=2 --attack bow=aim,Archer,+1 --attack brawn,Boxer '
        '--defense Boxer,+2 --notes "Gray [b]cloak" --gm-notes Heir'
    )
    twin(
        "power owl Glide --text Soars --gm-text Borrowed --downside Molts --gm-downside Fading "
        "--bonus defense=+1 --bonus bow=2 --cost 3"
    )
    with wizard(gm) as screen:
        screen.keys(answers("Night Owl", "", "", "Ann", ""))
        screen.keys(answers("legendary", "25", "", RIGHT, "", LEFT, RIGHT * 2, ""))
        screen.keys(answers("Archer", "", "Boxer", LEFT, ""))
        screen.keys(answers("Night vision", "", "", "Haunted", RIGHT, ""))
        screen.keys(answers("bow", "", RIGHT, "+1", "brawn", "", "box", "", "", "Boxer", RIGHT * 2))
        screen.keys(answers("Glide", "Soars", "Borrowed", "Molts", "Fading"))
        screen.keys(answers("defense +1, bow=2", "", "3", "", "Gray [b]cloak", "Heir"))
        screen.see("[Save] Go back")
        screen.see("Night Owl · PC, played by Ann · costs 44 (33 + 9 + 2)")
        assert not gm.sheet("night-owl").exists()
        screen.keys(ENTER)
        assert screen.finish() == 0
    assert gm.files() == twin.files()


def test_enter_alone_goes_all_the_way_even_when_typed_before_the_start(gm, twin):
    twin("create Owl")
    with Terminal(gm.root, "create") as screen:
        screen.keys("Owl" + ENTER * 22)
        assert screen.finish() == 0
        assert "Created Owl." in screen.text
    assert gm.files() == twin.files()


def test_arrows_move_attributes_with_prices_and_points_live(gm):
    gm("config budget 12/10/0")
    with wizard(gm) as screen:
        screen.keys("Owl" + PAGE_DOWN)
        screen.see("Points left: attributes 12 · disciplines 10 · gifts and faults 0")
        for name in ("Brawn", "Toughness", "Speed", "Brains", "Craft", "Aim", "Spirit"):
            see_row(screen, name, "[Fair]", "cost   0")
        screen.keys(RIGHT * 2)
        see_row(screen, "> Brawn", "[Great]", "+2", "cost   8")
        screen.see("attributes 4 ·")
        screen.keys(RIGHT * 5)
        see_row(screen, "> Brawn", "[Superb]", "cost  15")
        screen.see("attributes 3 over")
        screen.keys(DOWN + LEFT * 2)
        see_row(screen, "> Toughness", "[Poor]", "cost  -8")
        screen.see("attributes 5 ·")


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("create --budget 22", "Points left: 19 · 3 of 22 spent"),
        ("create --budget none", "Points spent: 3"),
        ("create --npc", "Points spent: 3"),
    ],
)
def test_which_budget_counts(gm, line, points):
    gm("config budget 12/10/0")
    with wizard(gm, line) as screen:
        screen.keys("Owl" + PAGE_DOWN + RIGHT)
        screen.see(points)


def test_overspending_takes_a_deliberate_override(gm):
    with wizard(gm, "create --budget 12/3/0") as screen:
        screen.keys("Owl" + PAGE_DOWN * 2 + answers("Pilot") + PREVIEW)
        screen.see("Over budget: 6 of 3 on disciplines")
        screen.see("[Go back] Save anyway")
        screen.keys(ENTER)
        screen.see("[Disciplines]")
        assert not gm.sheet("owl").exists()
        screen.keys(PREVIEW + RIGHT + ENTER)
        assert screen.finish() == 0
        assert "Owl spends 6 of 3 on disciplines" in screen.text
    assert gm("show owl")["cost"] == 6


def test_disciplines_are_suggested_and_their_levels_explained(gm):
    gm("edit zip --discipline Pilgrim=hobby")
    with wizard(gm) as screen:
        screen.keys("Owl" + PAGE_DOWN * 2 + "pil")
        screen.see("Suggestions: Pilgrim, Pilot")
        see_row(screen, "Expert", "3", "10", "also fame")
        screen.keys(TAB * 2 + ENTER + LEFT)
        see_row(screen, "Pilot", "< Student >", "1 coin", "cost  3")
        screen.see("Student brings 1 coin, automatic successes, assumed knowledge, contacts.")
        screen.keys(RIGHT * 3)
        screen.see("Owl is a Master at Pilot, which is rare")


def test_bad_answers_are_explained_under_their_own_line(gm):
    def refused(keys, message):
        screen.keys(keys)
        screen.until(lambda: message in screen.screen.display[screen.screen.cursor.y + 1], message)

    with wizard(gm) as screen:
        refused(ENTER, "A name can't be empty")
        refused(answers("the shade"), "The name the shade is taken")
        refused(CLEAR + "Owl" + PAGE_DOWN + answers("grate"), "Did you mean Great?")
        refused(CLEAR + PAGE_DOWN + answers("Spy", "", "spy"), "Spy is on this list already")
        refused(CLEAR + PAGE_DOWN + answers("Rich", "3"), "worth can't be '3'")
        refused(CLEAR + PAGE_DOWN + answers("jab", "", "Boxer"), "isn't one of Owl's disciplines")
        screen.keys(CLEAR + PAGE_DOWN + answers("Fly", "", "", "", ""))
        refused(answers("defense"), "isn't a target and a number")
        screen.keys(ESCAPE)
        screen.until(lambda: "Error" not in screen.text)
        save(screen)
    assert gm("show owl")["disciplines"] == {"Spy": "Professional"}


def test_earlier_answers_can_be_changed(gm, twin):
    twin("create Hawk --npc --track 2/1/1/1/1 spirit=good --discipline Sniper=pro --defense Sniper")
    with wizard(gm) as screen:
        screen.keys(answers("Owl", "", "", "Ann", "") + PAGE_DOWN + answers("Spy") + PAGE_DOWN * 2)
        screen.keys(DOWN + RIGHT + PREVIEW)
        see_row(screen, "Defense", "Spy")
        screen.keys(PAGE_UP * 5 + CLEAR + "Sniper" + UP + RIGHT + PAGE_UP)
        screen.keys(DOWN + BACK_TAB + CLEAR + answers("Hawk", "", RIGHT, "2/1/1/1/1"))
        save(screen)
    assert gm.files() == twin.files()


def test_npc_on_the_command_line_asks_for_a_track(gm, twin):
    twin("create Guard --npc --track thug --gift Big")
    with wizard(gm, "create --npc --gift Big") as screen:
        see_row(screen, "Role", "[NPC]")
        screen.keys(answers("Guard", "", "") + RIGHT * 2)
        screen.see("Wound boxes: 1 Hurt, 1 Incapacitated.")
        save(screen)
    assert gm.files() == twin.files()


def test_one_seed_rolls_the_same_scores_as_the_one_line_form(gm, twin):
    made = twin("--seed 7 create Tam --game ll --class thief --level 3 --background Scribe")
    with wizard(gm, "--seed 7 create") as screen:
        screen.keys(answers("Tam", "lab", "", ""))
        for ability, faces in re.findall(r"([A-Z]{3}) (\d\+\d\+\d)", made["notes"][0]):
            dice = " ".join(f"[{face}]" for face in faces.split("+"))
            see_row(screen, ability, f" {made['scores'][ability.lower()]} ", dice)
        screen.keys(ENTER * 6 + answers("th" + TAB, RIGHT * 2))
        see_row(screen, "Level", "3", "+2 on class tasks")
        screen.keys(answers("Scribe", "", "", "", "", ""))
        assert screen.finish() == 0
    assert gm.files() == twin.files()


def test_typed_scores_show_bonuses_on_the_campaigns_ladder(gm):
    gm("config ladder very-good")
    with wizard(gm, "--seed 7 create --game ll") as screen:
        screen.keys("Tam" + PAGE_DOWN + answers("19"))
        screen.see("STR can't be '19'")
        screen.keys(CLEAR + "16 18 3 9 10 11" + UP)
        see_row(screen, "STR", "16", "+2", "Very Good", "typed")
        see_row(screen, "CON", "3", "-3", "Abysmal")
        save(screen)
    assert list(gm("show tam")["scores"].values()) == [16, 18, 3, 9, 10, 11]


def test_rerolling_shows_the_new_dice_and_saves_their_sums(gm, twin):
    first = twin("--seed 7 create Tam --game ll")["scores"]
    with wizard(gm, "--seed 7 create --game ll") as screen:
        screen.keys("Tam" + PAGE_DOWN + REROLL + UP + DOWN * 6)
        see_row(screen, "> CHA", "rolled")
        dice = re.findall(r"rolled \[(\d)\] \[(\d)\] \[(\d)\]", screen.text)
        save(screen)
    scores = gm("show tam")["scores"]
    assert scores != first
    assert list(scores.values()) == [sum(map(int, faces)) for faces in dice]


def test_trying_the_other_game_loses_nothing(gm):
    with wizard(gm) as screen:
        screen.keys("Owl" + PAGE_DOWN + RIGHT + PAGE_UP + DOWN + RIGHT)
        screen.see("New Labyrinth Lord character: Owl")
        screen.keys(LEFT)
        save(screen)
    assert gm("show owl")["attributes"]["brawn"] == 1


def test_a_refused_save_keeps_the_answers(gm):
    with wizard(gm) as screen:
        screen.keys("Owl" + PAGE_DOWN + RIGHT * 2 + PREVIEW)
        screen.see("[Save] Go back")
        gm("create Owl")
        screen.keys(ENTER)
        screen.see("Not saved. The name Owl is taken")
        screen.keys("et")
        save(screen)
    assert gm("show owlet")["attributes"]["brawn"] == 2
    assert gm("show owl")["attributes"]["brawn"] == 0


def test_a_save_can_be_tried_again_once_the_campaign_is_mended(gm):
    settings = gm.root / "gmtool.json"
    sound = settings.read_bytes()
    with wizard(gm) as screen:
        screen.keys("Owl" + PAGE_DOWN + RIGHT + PREVIEW)
        screen.see("[Save] Go back")
        settings.write_text("{")
        screen.keys(ENTER)
        screen.see("Not saved.")
        settings.write_bytes(sound)
        save(screen)
    assert gm("show owl")["attributes"]["brawn"] == 1


def test_hit_points_and_gold_are_asked_for(gm):
    with wizard(gm, "create --game ll") as screen:
        screen.keys("Tam" + PAGE_DOWN * 2 + answers("", "", "", "8", "3d1x10"))
        save(screen)
    assert "hp 8/8 · gold 30" in gm.text("show tam")


def test_a_trait_and_its_rating_go_to_that_traits_row(gm):
    with wizard(gm) as screen:
        screen.keys("Owl" + PAGE_DOWN + answers("aim +3"))
        see_row(screen, "Aim", "+3", "cost")
        see_row(screen, "> Spirit")
        save(screen)
    attributes = gm("show owl")["attributes"]
    assert (attributes["aim"], attributes["brawn"]) == (3, 0)

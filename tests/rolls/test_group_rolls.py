"""Checks by several at once: their dice typed or asked for, and names that look like dice."""

import pytest

from tests.terminal import Terminal


def nets(rolls):
    return [roll["terms"][0]["value"] for roll in rolls]


def test_one_option_gives_everyones_dice(gm):
    rolls = gm("roll party speed vs baron speed --dice 'brick=1,shade=-2, zip=++0+,baron=4'")
    assert nets(rolls["rolls"]) == [1, 4, -2, 4, 3, 4]
    gm("fight start shade thug:2")
    assert nets(gm("roll thug aim --dice t2=-3,t1=2")["rolls"]) == [2, -3]
    gm("create 'Dr. No, Jr.'")
    assert nets(gm("roll party aim --dice 'no, jr=4,zip=-4'")["rolls"])[1::2] == [4, -4]
    for dice in ("zip=1,2", "zip=1,zip=2", "zip=1,nobody=2", "zip=1,brick=9"):
        assert gm.refused(f"roll party aim --dice {dice}")["hint"]


def test_an_opponents_one_roll_is_shown_once(gm):
    assert gm.text("roll party speed vs baron speed").count("Baron") == 1
    entry = gm("log")["entries"][-1]
    assert entry["summary"].count("Baron") == 1 and len(entry["rolls"]) == 6
    assert gm.text("roll party speed vs baron speed --times 2").count("Baron") == 2


def test_karma_on_an_opponent_shows_whom_it_turned(gm):
    gm("fight start shade thug:2")
    gm("karma white")
    gm("roll thug speed vs shade speed --dice t1=4,t2=4 --vs-dice -4")
    assert "Thug 2: +4 Legendary, loses · a white die on The Shade" in gm.text("karma succeed")


def test_a_fighter_who_looks_like_a_die(gm):
    gm("create Docker --npc")
    gm("fight start shade docker:4")
    die = gm("roll shade brawn vs d4")
    assert die["rolls"][1]["name"] is None and "Docker 4, type '@d4'" in die["notes"][0]
    assert gm("roll shade brawn vs d6")["notes"] == []
    assert gm("roll shade brawn vs d1 brawn")["rolls"][1]["name"] == "Docker 1"
    assert gm("roll d2 +1 brawn vs good")["rolls"][0]["name"] == "Docker 2"
    assert gm("odds d2 brawn")["name"] == "Docker 2"
    assert gm("roll d4 x 10")["rolls"][0]["name"] is None
    assert gm.refused("roll d6 brawn")["code"] == "bad_notation"


@pytest.mark.slow
def test_the_limit_counts_only_the_dice_rolled(gm):
    assert len(gm("roll 100d6 --times 9900")["rolls"]) == 9900
    assert gm.refused("roll 101d6 --times 9901")["code"] == "limit"


def test_with_no_terminal_the_tool_rolls_unless_told_to_ask(gm):
    assert "Brick's dice" in gm.refused("roll party aim --ask")["message"]
    assert gm.refused("odds party aim --ask")["code"] == "usage"
    assert nets(gm("roll shade aim vs baron aim --ask --dice 2")["rolls"])[0] == 2
    gm("config players-roll on")
    assert "no terminal" in gm("roll shade aim")["notes"][0]
    for line in ("shade aim --amend", "baron aim", "shade aim --secret", "zip aim --auto", "d20"):
        assert gm(f"roll {line}")["notes"] == []


def answer(terminal, prompt, text):
    terminal.prompt(prompt)
    terminal.type(text)


@pytest.mark.slow
def test_each_of_the_party_is_asked_in_turn_with_the_campaign_free(gm):
    gm("config players-roll on")
    with Terminal(gm.root, "roll party brains vs baron brains --dice shade=3") as terminal:
        answer(terminal, "Brick's dice>", "1/1")
        terminal.see("can't show 1 head")
        answer(terminal, "Brick's dice>", "1")
        answer(terminal, "Zip's dice>", "back")
        answer(terminal, "Brick's dice>", "--0-")
        terminal.prompt("Zip's dice>")
        gm("wound zip hurt")
        terminal.type("2")
        assert terminal.finish() == 0
    rolls = gm("log")["entries"][-1]["rolls"]
    assert nets(rolls[::2]) == [-3, 3, 2] and rolls[4]["terms"][-1]["kind"] == "wound"


@pytest.mark.slow
def test_a_pc_after_vs_is_asked_and_cancelling_logs_nothing(gm):
    entries = gm("log")["entries"]
    with Terminal(gm.root, "roll baron aim vs shade speed --ask") as terminal:
        terminal.prompt("The Shade's dice>")
        terminal.keys("\x03")
        assert terminal.finish() == 1
    assert gm("log")["entries"] == entries
    with Terminal(gm.root, "roll baron aim vs shade speed --ask --times 3") as terminal:
        answer(terminal, "The Shade's dice>", "")
        answer(terminal, "roll 2>", "total:17")
        answer(terminal, "roll 3>", "rest")
        assert terminal.finish() == 0
    assert gm("log")["entries"][-1]["rolls"][3]["total"] == 17


@pytest.mark.slow
def test_a_roll_with_no_character_asks_when_told_to(gm):
    with Terminal(gm.root, "roll d% under 35 --ask") as terminal:
        answer(terminal, "Dice>", "00")
        terminal.see("= 100, fails by 65")
        assert terminal.finish() == 0

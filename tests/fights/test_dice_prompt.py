"""Asking for the players' dice, through a real pseudo-terminal."""

import pytest

from tests.terminal import Terminal

pytestmark = pytest.mark.slow

ROUND = (
    "round shade=t1 t2,t3=zip --ask --dice t2=total:6 --dice t3=total:5 --defense-dice t1=total:0"
)


def answer(terminal, prompt, text):
    terminal.prompt(prompt)
    terminal.type(text)


def last_blows(gm):
    blows = gm("log")["entries"][-1]["blows"]
    return [(blow["defender"], blow["margin"], blow["wound"]) for blow in blows]


def test_each_roll_is_asked_for_with_what_the_gm_must_know(fight):
    fight("fight next")
    with Terminal(fight.root, ROUND) as terminal:
        answer(terminal, "The Shade's offense dice>", "+++")
        terminal.see("has 3 faces")
        answer(terminal, "offense dice>", "0/3")
        terminal.see("can't show 3 heads")
        answer(terminal, "offense dice>", "0/0")
        terminal.prompt("Zip's defense dice>")
        for fact in ("against Thug 2's +6", "1 coin", "Speed left +3 (taking +3), carried +3"):
            assert fact in terminal.text
        terminal.type("speed 4")
        terminal.see("can't take +4")
        answer(terminal, "defense dice>", "speed 1")
        terminal.see("(taking +1)")
        answer(terminal, "defense dice>", "4/1")
        terminal.see("against Thug 3's +5")
        answer(terminal, "defense dice>", "back")
        terminal.see("(taking +1)")
        answer(terminal, "defense dice>", "0/0")
        terminal.see("6 vs  4  Scratch")
        answer(terminal, "defense dice>", "0/0")
        assert terminal.finish() == 0
    assert last_blows(fight) == [("Zip", 2, "scratch"), ("Zip", 3, "hurt"), ("Thug 1", 3, "hurt")]


def test_a_defense_says_how_many_more_blows_are_coming_at_her(fight):
    dice = " ".join(f"--dice t{number}=total:{9 - number}" for number in (1, 2, 3, 4))
    line = f"round t1,t3=zip t2=brick t4=shade --cover zip=shade --ask {dice}"
    with Terminal(fight.root, line, rows=40) as terminal:
        answer(terminal, "Zip's defense dice>", "total:9")
        answer(terminal, "Brick's defense dice>", "total:9")
        answer(terminal, "Zip's defense dice>", "total:9")
        terminal.see("Zip defends for The Shade against Thug 4's +5\n")
        assert "Zip defends against Thug 1's +8, with 2 more blows coming\n" in terminal.text
        assert "Brick defends against Thug 2's +7\n" in terminal.text
        assert "Zip defends against Thug 3's +6, with 1 more blow coming\n" in terminal.text


def test_the_help_comes_once_in_a_sitting_and_then_when_asked_for(fight):
    with Terminal(fight.root, "play", rows=80) as terminal:
        answer(terminal, "gm>", "round shade=t1 --ask")
        answer(terminal, "The Shade's offense dice>", "total:-9")
        answer(terminal, "gm>", "round brick=t1 --ask")
        terminal.prompt("Brick's offense dice>")
        assert terminal.text.count("Type the dice") == 1
        terminal.type("?")
        terminal.until(lambda: terminal.text.count("Type the dice") == 2)


def test_dice_typed_late_in_a_second_terminal_are_refused_at_once(fight):
    with Terminal(fight.root, "round shade=t1 brick=t2 --ask") as first:
        answer(first, "The Shade's offense dice>", "0/0")
        first.prompt("Brick's offense dice>")
        with Terminal(fight.root, "round") as second:
            answer(second, "Brick's offense dice>", "back")
            answer(second, "The Shade's offense dice>", "mod +1")
            second.prompt("The Shade's offense dice>")
            first.type("total:9")
            first.see("That question is over, so the answer wasn't used.")
            first.prompt("The Shade's offense dice>")
    assert fight("round --cancel")["dice"] == []


@pytest.mark.parametrize("how", ["ctrl-c", "hang up"])
def test_an_interrupted_round_resumes(fight, how):
    before = fight.files()
    with Terminal(fight.root, ROUND) as terminal:
        answer(terminal, "offense dice>", "4/2")
        terminal.prompt("defense dice>")
        assert fight("karma white")["white"] == 1  # The lock is free while it waits.
        fight("undo")
        if how == "ctrl-c":
            terminal.keys("\x03")
            assert terminal.finish() == 1 and "round resumes it" in terminal.text
    assert fight.files() == before and fight("status")["waiting"]
    assert "waiting" in fight.refused("round zip=t1")["message"]
    with Terminal(fight.root, "round") as terminal:
        answer(terminal, "Zip's defense dice>", "total:9")
        terminal.see("Thug 3's +5")
        answer(terminal, "defense dice>", "")
        assert terminal.finish() == 0
    assert last_blows(fight)[0] == ("Thug 1", 9, "near_death") and not fight("status")["waiting"]
    fight("undo")
    assert fight.files() == before


def test_a_draft_is_checked_against_its_fighters_and_can_be_dropped(fight):
    with Terminal(fight.root, ROUND) as terminal:
        answer(terminal, "offense dice>", "4/2")
        terminal.prompt("defense dice>")
    fight("wound zip hurt")
    with Terminal(fight.root, "round") as terminal:
        assert terminal.finish() == 1 and "Zip changed" in terminal.text
    assert "The Shade's attack 4/2" in fight("round --cancel")["dice"]
    assert fight("round zip=t1")["round"] == 1


def test_karma_and_redirecting_at_the_prompt(fight):
    fight("karma white")
    fight("config players-roll on")
    line = "round t1,t2=zip --dice t1=total:20 --dice t2=total:19"
    with Terminal(fight.root, line) as terminal:
        answer(terminal, "defense dice>", "0/0")
        answer(terminal, "New target (Enter skips)>", "succeed")
        terminal.see("miss (white die)")
        answer(terminal, "defense dice>", "0/0 succeed")
        terminal.see("no white die")
        answer(terminal, "defense dice>", "0/0")
        assert terminal.finish() == 0
    assert [wound for *_, wound in last_blows(fight)] == [None, "near_death"]
    assert fight("karma")["white"] == 0
    fight("undo")
    with Terminal(fight.root, line) as terminal:
        answer(terminal, "defense dice>", "0/0")
        answer(terminal, "New target (Enter skips)>", "brick")
        answer(terminal, "Brick's defense dice>", "total:18")
        assert terminal.finish() == 0
    assert last_blows(fight)[1] == ("Brick", 1, "scratch") and fight("karma")["white"] == 1


def test_attack_asks_too_but_never_with_json(gm):
    gm("config players-roll on")
    with Terminal(gm.root, "attack shade baron --defense-dice total:0") as terminal:
        answer(terminal, "The Shade's offense dice>", "++0-/1")
        assert terminal.finish() == 0
    assert gm.boxes("baron") == "0/0/1/0/0"
    with Terminal(gm.root, "attack shade baron --json", rows=99) as terminal:
        assert terminal.finish() == 0 and terminal.text.startswith('{"ok": true')


def test_a_draft_does_not_haunt_the_next_fight(fight):
    with Terminal(fight.root, ROUND) as terminal:
        terminal.prompt("offense dice>")
    assert "unfinished" in fight("fight end")["notes"][0]
    fight("fight start zip baron")
    assert not fight("status")["waiting"] and fight("round zip=baron")["round"] == 1


def test_an_amended_round_asks_only_for_new_dice(fight):
    fight("round baron=zip --dice baron=total:4 --defense-dice zip=total:1")
    with Terminal(fight.root, "round baron=zip,shade --amend --ask") as terminal:
        terminal.prompt("The Shade's defense dice>")
    with Terminal(fight.root, "round") as terminal:
        answer(terminal, "The Shade's defense dice>", "total:3")
        assert terminal.finish() == 0
    assert last_blows(fight) == [("Zip", 3, "hurt"), ("The Shade", 1, "scratch")]
    assert (fight.boxes("zip"), fight("status")["round"]) == ("0/1/0/0/0", 2)


@pytest.mark.parametrize("spending", ["karma succeed shade --by zip", "succeed shade by zip"])
def test_it_takes_what_the_table_prompt_takes(fight, spending):
    fight("karma white")
    fight("count borin hp 9/9")
    a_miss_first = "round shade=t1 t2,t3=zip --ask --dice thug=total:-6 --defense-dice t1=total:9"
    with Terminal(fight.root, a_miss_first) as terminal:
        for line, reply in (
            ("borin hp -2", "7/9"),
            ("baron brains vs good", "Baron: Brains"),
            ("brick stone --off", "ends Stone skin"),
            ("wound baron hurt", "has to wait"),
            ("---- TT", "Zip's defense dice>"),
            ("white shade", "succeed shade, or karma white shade"),
            ("succeed shade by shade", "Only another player"),
        ):
            answer(terminal, "dice>", line)
            terminal.see(reply)
        for line in (spending, "", ""):
            answer(terminal, "dice>", line)
        assert terminal.finish() == 0
    assert last_blows(fight)[0][2] == "hurt"

"""The GM's terminal at a table with phones, through a real pseudo-terminal and a real server."""

import re
import signal
import time
from contextlib import contextmanager

import pytest

from gmtool.store.campaign import open_files
from tests.gm import Gm
from tests.phones.client import Phone
from tests.platforms.camera import scanned
from tests.players.served import MAIN, ON_LOOPBACK, Served
from tests.terminal import Terminal

pytestmark = pytest.mark.slow

ALLOW, DENY, CLEAR, CTRL_C = "\x19", "\x0e", "\x15", "\x03"
MISSES = "--defense-dice t1=total:20 --defense-dice t2=total:20 --defense-dice t3=total:20"
TWO_ATTACK = f"round shade=t1 brick=t2 {MISSES}"
AT_ZIP = "round t1,t2=zip --dice t1=total:9 --dice t2=total:8"


@contextmanager
def table(gm, *names, rows=60, **environment):
    """`play --phones`, and a phone for each name."""
    line, program = "play --phones --port 0", ON_LOOPBACK + MAIN
    with Terminal(gm.root, line, rows=rows, program=program, **environment) as terminal:
        terminal.prompt("gm>")
        url = "http://127.0.0.1" + re.search(r":\d+/\w{26}/", terminal.text)[0]
        yield terminal, *(Phone(url, name) for name in names)


def answer(terminal, prompt, text):
    terminal.prompt(prompt)
    terminal.type(text)


def last_entry(gm):
    return gm("log")["entries"][-1]


def blows(gm):
    return {blow["attacker"]: blow for blow in last_entry(gm)["blows"]}


def thrown(roll):
    """Its dice and heads, as they are typed."""
    return "/".join(
        str(term["value"]) for term in roll["terms"] if term["kind"] in ("dice", "coins")
    )


def test_the_qr_code_the_prompt_and_the_status_bar_fit_a_small_screen(fight):
    line = "play --phones --port 0 --address 192.168.100.200"
    with Terminal(fight.root, line, program=ON_LOOPBACK + MAIN) as terminal:
        terminal.see("Seated: no one yet")
        terminal.see("Round 1")
        terminal.prompt("gm>")
        (address,) = scanned(terminal.screen)
        assert re.fullmatch(r"http://192\.168\.100\.200:\d+/\w{26}/", address)
        terminal.type("quit")
        assert terminal.finish() == 0


def test_the_bar_counts_plans_and_round_reveals_them(fight):
    with table(fight, "The Shade", "Brick", "Zip") as (terminal, shade, brick, zip_):
        brick.plan(tactics=-1, targets=["Thug 4"])
        zip_.plan(tactics=2, targets=["Thug 5"])
        terminal.see("plans 2/3, missing The Shade · Seated: The Shade, Brick, Zip")
        assert "Thug" not in terminal.text.partition("gm>")[2]
        assert "shown only by round: Brick and Zip" in fight.text("tactics baron=+1")
        late = shade.question("plan")
        terminal.type("round")
        terminal.prompt("Plans [take all]>")
        assert re.search(r"Zip +\+2 attacks Thug 5\n +Brick +-1 attacks Thug 4", terminal.text)
        terminal.keys(CTRL_C)
        terminal.see("plans revealed")
        assert shade.answer(late, tactics=1).status == 409
        answer(terminal, "gm>", "round")
        answer(terminal, "Plans [take all]>", "")
        answer(terminal, "Baron attacks [The Shade]>", "skip")
        answer(terminal, "The Shade attacks [Baron]>", "t1")
        answer(terminal, "attack [The Shade]>", "skip")
        for phone in (brick, shade, zip_):
            phone.roll("offense", "0/0")
        terminal.see("Round 2")
    assert {name: blow["defender"] for name, blow in blows(fight).items()} == {
        "Zip": "Thug 5",
        "The Shade": "Thug 1",
        "Brick": "Thug 4",
    }


def test_typing_overrides_any_plan(fight):
    fight("fight remove baron")
    with table(fight, "The Shade", "Brick", "Zip") as (terminal, *phones):
        for phone in phones:
            phone.plan(tactics=1, targets=["Thug 1"])
        terminal.type("round")
        answer(terminal, "Plans [take all]>", "t1 zip")
        terminal.see("Thug 1 has no plan here to change")
        answer(terminal, "Plans [take all]>", "zip -2")
        terminal.see("Noted: zip -2")
        answer(terminal, "Plans [take all]>", "shade=t5")
        answer(terminal, "Plans of Brick and Zip [take all]>", "back")
        answer(terminal, "Plans [take all]>", "shade t2")
        answer(terminal, "Plans of Brick and Zip [take all]>", "brick")
        answer(terminal, "Plans of Zip [take all]>", "")
        answer(terminal, "Brick attacks [Thug 1]>", "t3")
        answer(terminal, "]>", "skip")
        for phone in phones:
            phone.roll("offense", None)
        terminal.see("Round 2")
    made = {
        name: (
            blow["defender"],
            [term["value"] for term in blow["offense"]["terms"] if term["kind"] == "tactics"],
        )
        for name, blow in blows(fight).items()
    }
    assert made == {"The Shade": ("Thug 2", [1]), "Brick": ("Thug 3", [1]), "Zip": ("Thug 1", [-2])}


def test_a_plan_that_can_no_longer_be_done_is_asked_about_and_keeps_its_tactics(fight):
    with table(fight, "Zip") as (terminal, zip_):
        zip_.plan(tactics=2, targets=["Thug 5"])
        fight("fight remove t5")
        terminal.type("round")
        terminal.prompt("Zip attacks [Baron]>")
        assert "Dropped: Someone in it has left the fight" in terminal.text
        terminal.type("")
        answer(terminal, "The Shade attacks [Baron]>", "rest")
        terminal.see("tactics +2")


def test_a_fudge_round_takes_each_plan_and_its_one_roll(tmp_path):
    gm = Gm(tmp_path / "fudge")
    gm("init --game fudge --samples")
    corvin = gm("fight start corvin brigand:2")["fighters"][0]["name"]
    with table(gm, corvin) as (terminal, phone):
        phone.plan(tactics=1, targets=["Brigand 2"])
        terminal.type("round")
        answer(terminal, "Plans [take all]>", "rest")
        phone.roll("roll", "+++0")
        terminal.see("Round 2")
    assert blows(gm)[corvin]["defender"] == "Brigand 2"
    assert thrown(blows(gm)[corvin]["offense"]) == "3"


def test_an_offer_for_the_last_round_is_answered_in_the_next_ones_dialogue(fight):
    fight("karma white")
    with table(fight, "Zip", "Brick") as (terminal, zip_, brick):
        terminal.type("round t1=zip --dice t1=total:5")
        zip_.roll("defense", "-1/0")
        terminal.see("Round 2")
        assert fight.boxes("zip") != "0/0/0/0/0"
        assert brick.offer("Zip").status == 200
        terminal.type("round")
        terminal.prompt("The Shade attacks [Baron]>")
        terminal.see("Ctrl-Y allows")
        terminal.keys("t" + ALLOW)
        terminal.see("white die)")
        terminal.prompt("The Shade attacks [Baron]> t")
    assert fight.boxes("zip") == "0/0/0/0/0"


def test_a_typed_line_takes_the_plans_only_when_told_to(fight):
    with Served(fight.root, "--seats") as served:
        for name in ("Brick", "Zip"):
            Phone(served.url, name).plan(targets=["Thug 1"])
        assert len(fight("round shade=t2 --dry-run")["blows"]) == 1
        fight(f"round zip=t3 --plans {MISSES}")
    assert {name: blow["defender"] for name, blow in blows(fight).items()} == {
        "Brick": "Thug 1",
        "Zip": "Thug 3",
    }


def test_dice_begun_for_a_question_that_a_phone_answers_are_set_aside(fight):
    with table(fight, "The Shade") as (terminal, shade):
        terminal.type(TWO_ATTACK)
        terminal.prompt("The Shade's offense dice>")
        terminal.keys("total:")
        terminal.prompt("dice> total:")
        shade.roll("offense", "1/1")
        terminal.see("A phone has answered, and waits for your line")
        assert terminal.cursor_line == "The Shade's offense dice> total:"
        terminal.type("17")
        terminal.prompt("Brick's offense dice>")
        assert "set aside" in terminal.text
        terminal.type("total:3")
        terminal.see("Round 2")
    assert blows(fight)["Brick"]["offense"]["total"] == 3
    assert thrown(blows(fight)["The Shade"]["offense"]) == "1/1"


@pytest.mark.posix
@pytest.mark.parametrize("early, late", [("total:", "17\r"), ("total:17\r", "")])
def test_keys_pressed_just_as_a_phone_ends_the_prompt_go_to_no_other_question(fight, early, late):
    with table(fight, "The Shade") as (terminal, shade):
        terminal.type(TWO_ATTACK)
        terminal.prompt("The Shade's offense dice>")
        terminal.keys("x")
        terminal.prompt("dice> x")
        shade.roll("offense", "1/1")
        terminal.see("A phone has answered")
        # The lock keeps the terminal between its two questions.
        with open_files(fight.root, print):
            terminal.keys(CLEAR)
            terminal.until(lambda: "dice>" not in terminal.text)
            terminal.keys(early)
            terminal.see("total:")
        if late:
            terminal.prompt("The Shade's offense dice> total:")
            terminal.keys(late)
        terminal.prompt("Brick's offense dice>")
        assert "'total:17' was set aside" in terminal.text


def test_a_begun_line_holds_the_round_and_acts_first(fight):
    with table(fight, "Zip", "Brick") as (terminal, zip_, brick):
        terminal.type(AT_ZIP)
        terminal.prompt("Zip's defense dice>")
        terminal.keys("cover br")
        terminal.prompt("cover br")
        zip_.roll("defense", "-4/0")
        terminal.see("A phone has answered")
        terminal.type("ick")
        brick.roll("defense", "4/0")
        zip_.roll("defense", "4/1")
        terminal.see("Round 2")
    assert blows(fight)["Thug 1"]["defender"] == "Brick"
    assert thrown(blows(fight)["Thug 2"]["defense"]) == "4/1"


def test_the_gm_answers_for_a_dead_phone_and_goes_back(fight):
    with table(fight, "The Shade", "Brick") as (terminal, shade, _):
        terminal.type(TWO_ATTACK)
        first = shade.question("offense")
        answer(terminal, "The Shade's offense dice>", "total:5")
        terminal.prompt("Brick's offense dice>")
        assert shade.answer(first, dice="0/0").status == 409
        assert shade.seat()["answers"][0]["state"] == "gm"
        terminal.type("back")
        terminal.prompt("The Shade's offense dice>")
        assert shade.answer(first, dice="0/0").status == 409
        shade.roll("offense", "2/2")
        answer(terminal, "Brick's offense dice>", "")
        terminal.see("Round 2")
        assert thrown(blows(fight)["The Shade"]["offense"]) == "2/2"
        answer(terminal, "gm>", "round --amend --mod shade=+1")
        terminal.see("(amended)")
    assert thrown(blows(fight)["The Shade"]["offense"]) == "2/2"


def offer_between_two_blows(terminal, zip_, brick):
    terminal.type(AT_ZIP.replace("total:9", "total:5").replace("total:8", "total:4"))
    zip_.roll("defense", "0/0", speed=1)
    terminal.see("against Thug 2")
    assert brick.offer("Zip").status == 200


def test_an_offer_holds_the_round_until_a_key_answers_it(fight):
    fight("karma white")
    with table(fight, "Zip", "Brick") as (terminal, zip_, brick):
        offer_between_two_blows(terminal, zip_, brick)
        terminal.see("Brick offers a white die for Zip's defense")
        terminal.see("Ctrl-Y allows, Ctrl-N denies")
        zip_.roll("defense", "4/1")
        time.sleep(0.3)
        assert fight("status")["waiting"]
        terminal.keys("mod +" + ALLOW)
        terminal.see("A white die from Brick")
        terminal.prompt("Zip's defense dice> mod +")
        terminal.type(CLEAR + "status")
        terminal.see("Round 2")
        assert "Bowl: 0 white" in terminal.text.partition("dice> status")[2].partition("Round 2")[0]
    assert fight.boxes("zip") == "0/0/0/0/0" and fight("status")["white"] == 0


def test_an_offer_is_allowed_at_the_dice_prompt_by_the_whole_command(fight):
    fight("karma white")
    with table(fight, "Zip", "Brick") as (terminal, zip_, brick):
        offer_between_two_blows(terminal, zip_, brick)
        terminal.see("Ctrl-Y allows")
        zip_.roll("defense", "4/1")
        terminal.type("gmtool seats allow")
        terminal.see("Round 2")
        terminal.prompt("gm>")
        assert "No round is waiting" not in terminal.text
    assert fight.boxes("zip") == "0/0/0/0/0"


def test_an_offer_is_answered_at_the_table_prompt_and_her_line_comes_back(fight):
    with table(fight, "Zip") as (terminal, zip_):
        terminal.keys("show ba")
        rival = Phone(zip_.url)
        rival.sit("Zip", ask=True)
        terminal.see("Another phone asks to play Zip")
        terminal.keys(DENY)
        terminal.see("Denied")
        terminal.prompt("gm> show ba")
        assert rival.get("seat.json").status == 401
        terminal.keys(CLEAR)
        rival = Phone(zip_.url)
        rival.sit("Zip", ask=True)
        terminal.type("seats allow")
        terminal.see("now played from the phone that asked")
        assert rival.seat()["characters"] == ["Zip"]


def test_a_check_asks_the_phones_unless_it_is_secret(fight):
    with table(fight, "The Shade", "Zip") as (terminal, shade, zip_):
        terminal.type("roll party brains --ask")
        zip_.roll("check", "++++")
        answer(terminal, "Brick's dice>", "0")
        shade.roll("check", "----")
        terminal.prompt("gm>")
        faces = {roll["name"]: roll["terms"][0]["faces"] for roll in last_entry(fight)["rolls"]}
        assert (faces["Zip"], faces["The Shade"]) == ("+ + + +", "- - - -")
        terminal.type("roll zip brains --ask --secret")
        terminal.prompt("Zip's dice>")
        assert [question["kind"] for question in zip_.seat()["questions"]] == ["plan"]


def test_an_amendment_of_a_secret_roll_asks_no_phone(gm):
    gm("roll zip brains --secret")
    with table(gm, "Zip") as (terminal, zip_):
        terminal.type("roll zip brains --times 2 --amend --ask")
        terminal.prompt("Zip's dice, roll 2>")
        assert zip_.questions() == [] and zip_.table()["waiting"] == []


def test_back_with_a_name_asks_for_her_check_alone(fight):
    with table(fight, "The Shade", "Brick", "Zip") as (terminal, shade, brick, zip_):
        terminal.type("roll shade,brick,zip brains --ask")
        shade.roll("check", "----")
        brick.roll("check", "+000")
        answer(terminal, "Zip's dice>", "back shade")
        shade.roll("check", "++++")
        zip_.roll("check", "0")
        terminal.prompt("gm>")
        assert [roll["terms"][0]["value"] for roll in last_entry(fight)["rolls"]] == [4, 1, 0]


@pytest.mark.posix
def test_killing_the_prompt_loses_no_answer_that_was_acknowledged(fight):
    with table(fight, "The Shade", "Brick", "Zip") as (terminal, shade, brick, zip_):
        terminal.type(f"{TWO_ATTACK} zip=t3")
        shade.roll("offense", "1/2")
        terminal.prompt("Brick's offense dice>")
        zip_.roll("offense", "2/1")
        terminal.keys("mo")
        terminal.prompt("dice> mo")
        brick.roll("offense", "3/0")
        terminal.child.kill(signal.SIGKILL)
    with Terminal(fight.root, "round") as terminal:
        assert terminal.finish() == 0
    dice = {name: thrown(blow["offense"]) for name, blow in blows(fight).items()}
    assert dice == {"The Shade": "1/2", "Brick": "3/0", "Zip": "2/1"}


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
def test_single_commands_hear_the_phones_of_another_terminals_screen(fight, term):
    with Served(fight.root, "--seats") as served:
        shade = Phone(served.url, "The Shade")
        with Terminal(fight.root, TWO_ATTACK, TERM=term) as terminal:
            terminal.prompt("The Shade's offense dice>")
            Phone(served.url).sit("The Shade", ask=True)
            terminal.see("Another phone asks to play The Shade")
            shade.roll("offense", "1/1")
            answer(terminal, "The Shade's offense dice>", "seats deny")
            terminal.see("The Shade's offense from the phone: 1/1")
            answer(terminal, "Brick's offense dice>", "total:3")
            assert terminal.finish() == 0


def test_with_no_server_last_weeks_seats_change_nothing(fight):
    with Served(fight.root, "--seats") as served:
        Phone(served.url, "The Shade")
    with Terminal(fight.root, TWO_ATTACK) as terminal:
        assert terminal.finish() == 0 and "dice>" not in terminal.text


def test_what_a_phone_sends_never_reaches_the_terminal_as_codes(fight):
    with table(fight, "Zip") as (terminal, zip_):
        for text in ("\x1b[2J", "\x1b]0;title\x07", "[red]1[/red]\nquit"):
            assert zip_.answer(zip_.question("plan"), attack=text, targets=[text]).status == 422
        terminal.type(AT_ZIP)
        assert zip_.answer(zip_.question("defense"), dice="\x1b[2J1").status == 422
        zip_.roll("defense", "\n1/1\r")
        terminal.see("Zip's defense from the phone: 1/1\n")
        assert "gm> round" in terminal.text and not terminal.screen.title

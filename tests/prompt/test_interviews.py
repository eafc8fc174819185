"""The commands that ask, on a terminal."""

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign, peek
from gmtool.app.combat.declaring import turns_left
from tests.terminal import Terminal

pytestmark = pytest.mark.slow


def answer(terminal, *exchanges):
    for question, reply in exchanges:
        terminal.prompt(question)
        terminal.type(reply)


def last_blows(gm):
    """Who struck at whom last, from the fight's own record."""
    with open_campaign(Context(str(gm.root))) as campaign:
        return {
            s.name: [campaign.name(k) for k in s.targets] for s in campaign.fight.seats if s.targets
        }


def on_offer(gm):
    turns = turns_left(peek(str(gm.root)))
    return {turn.name: ", ".join(turn.targets.values()) for turn in turns}


def miss(*names):
    return " ".join(f"--dice {name}=total:-20" for name in names)


def test_attack_asks_who_and_whom(gm):
    with Terminal(gm.root, "attack --dice total:9 --defense-dice total:6") as terminal:
        answer(terminal, ("Attacker>", "shde"))
        terminal.see("Did you mean The Shade?")
        answer(terminal, ("Attacker>", "sha\t"), ("Target>", "borin"))
        terminal.see("Labyrinth Lord")
        answer(terminal, ("Target>", "madame undertow"))
        assert terminal.finish() == 0
    assert gm.boxes("undertow") == "0/1/0/0/0"


def test_attack_offers_the_next_fighter_and_her_last_target(fight):
    fight(f"round brick=t4 {miss('brick')}")
    fight(f"attack shade baron {miss('shade')}")
    with Terminal(fight.root, "attack") as terminal:
        answer(terminal, ("Attacker [Brick]>", ""), ("Target [Thug 4]>", ""))
        assert terminal.finish() == 0 and "Brick attacks Thug 4" in terminal.text


def test_the_offers_of_a_round(fight):
    fight("fight add lookout --hidden")
    fight(f"round shade=t1 brick=t2,t3 baron=zip t5=brick {miss('shade', 'brick', 'baron', 't5')}")
    for name in ("t1", "t2", "zip"):
        fight(f"wound {name} incapacitated")
    assert on_offer(fight) == {
        "The Shade": "Thug 3",
        "Brick": "Thug 3",
        "Baron": "The Shade",
        "Thug 3": "The Shade",
        "Thug 4": "The Shade",
        "Thug 5": "Brick",
        "Lookout": "",
    }


def test_round_asks_attacker_by_attacker_and_then_offers_the_same(fight):
    quiet = miss("shade", "brick", "baron", "t1", "t2", "t3", "t4", "t5")
    with Terminal(fight.root, f"round {quiet}") as terminal:
        answer(terminal, ("The Shade attacks [Baron]>", "shade"))
        terminal.see("can't be both attacker and target")
        answer(
            terminal,
            ("The Shade attacks [Baron]>", "t2"),
            ("Brick attacks [Baron]>", "back"),
            ("The Shade attacks [Baron]>", "attacks t1"),
            ("Brick attacks [Baron]>", "t2, baron"),
            ("Zip attacks [Baron]>", "skip"),
            ("Baron attacks [Brick]>", ""),
            ("Thug 1, 2, 3, 4 and 5 attack [The Shade]>", "t1,t2,t5=brick"),
            ("Thug 3 and 4 attack [The Shade]>", "each"),
            ("Thug 3 attacks [The Shade]>", "zi\t"),
        )
        terminal.prompt("Thug 4 attacks [The Shade]>")
        fight("karma white")  # It would wait, were the lock held.
        terminal.type("")
        assert terminal.finish() == 0
    declared = {
        "The Shade": ["Thug 1"],
        "Brick": ["Thug 2", "Baron"],
        **{name: ["Brick"] for name in ("Baron", "Thug 1", "Thug 2", "Thug 5")},
        "Thug 3": ["Zip"],
        "Thug 4": ["The Shade"],
    }
    assert last_blows(fight) == declared
    with Terminal(fight.root, f"round {quiet} {miss('zip')}") as terminal:
        answer(terminal, ("The Shade attacks [Thug 1]>", "rest"))
        assert terminal.finish() == 0
    assert last_blows(fight) == declared | {"Zip": ["Thug 3"]}
    assert fight("status")["round"] == 3


def test_round_asks_in_the_order_of_announcing(fight):
    fight("tactics baron=+2 t4,t5=+1 shade=-1")
    with Terminal(fight.root, "round --tactics zip=-2") as terminal:
        for who in ("Baron", "Thug 4 and 5", "Brick", "Thug 1, 2 and 3", "The Shade", "Zip"):
            terminal.until(lambda who=who: terminal.cursor_line.startswith(f"{who} attack"), who)
            terminal.type("")
        assert terminal.finish() == 0


def test_a_round_that_is_cancelled_or_overtaken_changes_nothing(fight):
    before = fight.files()
    with Terminal(fight.root, "round") as terminal:
        answer(terminal, ("The Shade attacks [Baron]>", ""))
        terminal.prompt("Brick attacks [Baron]>")
        terminal.keys("\x03")
        assert terminal.finish() == 1 and fight.files() == before
    with Terminal(fight.root, "round") as terminal:
        terminal.prompt("The Shade attacks [Baron]>")
        fight("fight next")
        terminal.type("rest")
        assert terminal.finish() == 1 and "Round 1 was closed elsewhere" in terminal.text
    assert fight("status")["round"] == 2


def test_session_end_asks_for_shares_until_none_is_left(gm):
    gm("karma set 6 1")
    with Terminal(gm.root, "session end") as terminal:
        answer(terminal, ("Points for Brick, of 5 left [2]>", "6"))
        terminal.see("from 0 to 5")
        answer(
            terminal,
            ("Points for Brick, of 5 left [2]>", "1"),
            ("Points for The Shade, of 4 left [2]>", ""),
            ("Points for Zip, of 2 left [2]>", "1"),
            ("More points for Brick, of 1 left [1]>", ""),
        )
        assert terminal.finish() == 0
    assert [gm(f"show {name}")["fudge_points"] for name in ("brick", "shade", "zip")] == [2, 2, 1]


def test_advance_lists_the_raises_and_asks(gm):
    gm("edit shade --points 5")
    with Terminal(gm.root, "advance shade") as terminal:
        terminal.see("Hobbyist → Student")
        answer(terminal, ("Buy which (Enter buys nothing)>", ""))
        assert terminal.finish() == 0 and gm("show shade")["fudge_points"] == 5
    with Terminal(gm.root, "advance") as terminal:
        answer(terminal, ("Who advances>", "shade"), ("buys nothing)>", "aim"))
        terminal.see("costs 10 Fudge points")
        answer(terminal, ("buys nothing)>", "Diver"), ("a new discipline [no]>", ""))
        terminal.see("Did you mean Driver?")
        answer(terminal, ("buys nothing)>", "dr\t"))
        assert terminal.finish() == 0
    assert gm("show shade")["disciplines"]["Driver"] == "Student"
    with Terminal(gm.root, "advance shade") as terminal:
        answer(terminal, ("buys nothing)>", "haunted"), ("Your price>", "2"))
        assert terminal.finish() == 0
    assert gm("show shade")["fudge_points"] == 0


def test_wound_asks_which_copy(fight):
    fight("wound t1 incapacitated")
    with Terminal(fight.root, "wound thug 3") as terminal:
        answer(terminal, ("Which Thug [2]>", "7"))
        terminal.see("Type 1, 2, 3, 4 or 5.")
        answer(terminal, ("Which Thug [2]>", "4"))
        assert terminal.finish() == 0
    assert [fight.boxes(name) for name in ("t3", "t4")] == ["0/0/0/0/0", "0/1/0/0/0"]


def test_json_never_asks_even_on_a_terminal(fight):
    with Terminal(fight.root, "round --json") as terminal:
        assert terminal.finish() == 2 and '"code": "usage"' in terminal.text


def test_a_round_says_when_an_offer_falls_back(gm):
    gm("create Ember")
    gm("power ember Blast --attack aim --uses 1")
    gm("fight start ember baron")
    gm(f"round ember:blast=baron {miss('ember')}")
    with Terminal(gm.root, "round") as terminal:
        terminal.prompt("Ember attacks [Baron]>")
        assert "Ember can't repeat Blast, and falls back on brawn." in terminal.text

"""A whole fight, with four phones and a TV in a real browser, and the GM in a pseudo-terminal."""

import pytest
from playwright.sync_api import expect

from tests.browser import each_browser  # noqa: F401 (a fixture)
from tests.phones.in_browser import TV, phones_at, playing_with_phones

pytestmark = pytest.mark.slow

NAMES = ("Aegis", "Brick", "The Shade", "Zip")
# The NPCs' totals are given, so that no step depends on the tool's luck.
FIRST_ROUND = (
    "round --dice baron=total:6 --dice t1=total:5 --dice t2=total:4 "
    "--defense-dice baron=total:20,total:20 --defense-dice t1=total:20 --defense-dice t2=total:20"
)
SECOND_ROUND = (
    "round --dice baron=total:-9 --dice t1=total:-9 --dice t2=total:-9 "
    "--defense-dice baron=total:-20 --defense-dice t1=total:-20 --defense-dice t2=total:-20"
)
ALLOW = "\x19"


def answer(terminal, prompt, line):
    terminal.until(lambda: terminal.cursor_line.startswith(prompt), prompt)
    terminal.type(line)


def card(tv, name):
    return tv.page.locator(".pc", has_text=name)


def plan_in_secret(terminal, tv, aegis, brick, shade, zip_):
    aegis.wifi.cut()
    zip_.tap("Offense +1, defense −1")
    zip_.tap("Thug 2", "Target")
    brick.send_plan()
    expect(zip_.page.locator("#awaited")).not_to_contain_text("Brick")
    zip_.page.reload()
    expect(zip_.chosen("Target")).to_contain_text("Thug 2")
    zip_.send_plan()
    shade.tap("Offense −2, defense +2")
    shade.tap("Baron", "Target")
    shade.send_plan()

    terminal.see("plans 3/4, missing Aegis")
    expect(tv.page.locator(".mark.ready")).to_have_count(3)
    expect(tv.page.locator("#awaited")).to_have_text("Waiting for Aegis")
    assert "Offense" not in tv.page.locator("#party").inner_text()


def declare(terminal, tv):
    terminal.type(FIRST_ROUND)
    answer(terminal, "Plans", "")
    expect(card(tv, "Zip")).to_contain_text("Offense +1 · Defense −1")
    answer(terminal, "Aegis attacks", "t1")
    answer(terminal, "Baron attacks", "brick")
    answer(terminal, "Thug 1 and 2 attack", "zip")


def roll_offense(terminal, brick, shade, zip_):
    """Each total is under the NPCs', so that their blows land first."""
    for phone in (brick, shade, zip_):
        phone.asked("Attack")
    zip_.tap("Tap faces")
    for face in ("Die 1: minus", "Die 2: minus", "Die 3: blank", "Die 4: minus"):
        zip_.tap(face)
    zip_.tap("1", "Heads")
    zip_.button("Send −3, 1 head").dblclick()

    brick.tap_dice("−4", "2")
    brick.wifi.cut()
    brick.tap("Send −4, 2 heads")
    brick.see("Not arrived yet")
    brick.wifi.mend()

    shade.tap_dice("−1", "0")
    shade.tap("Send −1, 0 heads")
    answer(terminal, "Aegis's offense dice>", "-2")


def defend(terminal, brick, shade, zip_):
    brick.asked("Defend against Baron")
    brick.tap_dice("+1", "0")
    brick.tap("Send")
    brick.see("Hit")
    zip_.asked("Defend against Thug 1")
    zip_.see("1 more blow coming")

    shade.seat.locator(".chance", has_text="Brick's defense").get_by_role("button").click()
    shade.see("waiting for the GM")
    terminal.see("offers a white die")
    terminal.keys(ALLOW)
    shade.see("the GM allowed it")
    expect(brick.seat.locator(".badge")).to_have_text("Unhurt")

    zip_.tap("Tap their sum")
    zip_.tap_dice("+2", "0")
    zip_.button("Send").dblclick()
    zip_.asked("Defend against Thug 2")
    terminal.see("defends against Thug 2")
    answer(terminal, "Zip's defense dice>", "back")
    zip_.asked("Defend against Thug 1")
    zip_.tap("+2", "Speed to use now")
    zip_.tap_dice("+4", "1")
    zip_.tap("Send")
    zip_.asked("Defend against Thug 2")
    zip_.tap_dice("+4", "1")
    zip_.tap("Send")


def finish_them(terminal, aegis, brick, shade, zip_):
    aegis.wifi.mend()
    aegis.see("The GM answered for you")
    zip_.asked("Plan round 2")
    expect(zip_.chosen("Target")).to_contain_text("Thug 2")
    aegis.asked("Plan round 2")
    aegis.tap("No attack")
    shade.tap("Thug 1", "Target")
    for phone in (aegis, brick, shade, zip_):
        phone.send_plan()
    terminal.see("plans 4/4")
    terminal.type(SECOND_ROUND)
    answer(terminal, "Plans", "rest")
    for phone in (brick, shade, zip_):
        phone.asked("Attack")
        phone.tap("Roll for me")


def thrown(roll):
    """A PC's dice, heads and Speed, as the log has them."""
    values = {term["kind"]: term["value"] for term in roll["terms"]}
    return values["dice"], values.get("coins"), values.get("speed")


def check_first_round(gm):
    blows = {blow["attacker"]: blow for blow in gm("log")["entries"][-1]["blows"]}
    assert {name: (blows[name]["defender"], thrown(blows[name]["offense"])) for name in NAMES} == {
        "Aegis": ("Thug 1", (-2, None, None)),
        "Brick": ("Baron", (-4, 2, None)),
        "The Shade": ("Baron", (-1, 0, None)),
        "Zip": ("Thug 2", (-3, 1, None)),
    }
    assert thrown(blows["Thug 1"]["defense"]) == (4, 1, 2)
    assert thrown(blows["Thug 2"]["defense"]) == (4, 1, 1)
    assert blows["Baron"]["karma"] and gm.boxes("brick") == "0/0/0/0/0"


def test_four_phones_play_a_whole_fight(gm, each_browser):  # noqa: F811
    gm("create Aegis aim=good --attack aim")
    gm("karma white")
    gm("fight start aegis brick shade zip baron thug:2")
    with (
        playing_with_phones(gm.root) as (terminal, url),
        phones_at(each_browser, url) as open_phone,
    ):
        tv = open_phone(TV)
        aegis, brick, shade, zip_ = phones = [open_phone() for _ in NAMES]
        for phone, name in zip(phones, NAMES, strict=True):
            phone.sit(name)
        expect(tv.seat).to_be_hidden()

        plan_in_secret(terminal, tv, aegis, brick, shade, zip_)
        declare(terminal, tv)
        roll_offense(terminal, brick, shade, zip_)
        defend(terminal, brick, shade, zip_)
        expect(tv.page.locator("h1")).to_have_text("Round 2")
        check_first_round(gm)

        finish_them(terminal, aegis, brick, shade, zip_)
        expect(tv.page.locator(".enemy:is(.harm4, .harm5)")).to_have_count(3)
        answer(terminal, "gm>", "fight end")
        for phone in phones:
            expect(phone.seat.locator(".question")).to_have_count(0)
            expect(phone.refusal).to_be_hidden()
            expect(phone.seat.locator(".own-sheet")).to_contain_text("Attributes")
            assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360

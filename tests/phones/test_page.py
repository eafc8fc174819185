"""A seated player's page in Chromium. The whole fight has a test of its own, in Firefox too."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from gmtool.app.phones.plans import reveal
from tests.browser import browser  # noqa: F401 (a fixture)
from tests.phones.client import serving_seats
from tests.phones.in_browser import TV, phones_at, playing_with_phones
from tests.phones.paused import opened, start_round, type_answer
from tests.players.served import Served

pytestmark = pytest.mark.slow

SMALL_TARGETS = """() => [...document.querySelectorAll("#seat button")]
    .filter((button) => Math.min(button.offsetWidth, button.offsetHeight) < 44)
    .map((button) => button.textContent)"""
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def open_phone(gm, browser):  # noqa: F811
    """For tests that need no prompt."""
    with serving_seats(gm.root) as url, phones_at(browser, url) as opening:
        yield opening


@pytest.fixture
def at_the_prompt(gm, browser):  # noqa: F811
    """Starts the GM's prompt, and seats one phone."""

    @contextmanager
    def seating(name):
        with playing_with_phones(gm.root) as (terminal, url), phones_at(browser, url) as opening:
            phone = opening()
            phone.sit(name)
            yield terminal, phone

    return seating


def test_a_phone_holds_several_seats_and_leaves_them(gm, open_phone):
    phone = open_phone()
    phone.button("Play as Zip").dblclick()
    expect(phone.seat.locator(".own-sheet")).to_contain_text("Kickboxer")
    phone.tap("Seats")
    phone.sit("Brick")
    phone.tap("Leave Zip's seat")
    expect(phone.button("Play as Zip")).to_be_visible()
    phone.page.reload()
    expect(phone.seat.locator(".own-sheet")).to_contain_text("Wrestler")
    expect(phone.page.locator("#party")).to_be_hidden()
    phone.tap("Table")
    expect(phone.page.locator("#party")).to_be_visible()
    phone.tap("Seats")
    phone.tap("Leave Brick's seat")
    phone.see("Who are you playing?")
    expect(phone.refusal).to_be_hidden()


def test_a_taken_seat_is_the_gms_to_give(gm, open_phone):
    lost, found = open_phone(), open_phone()
    lost.sit("Zip")
    found.tap("Zip is taken")
    found.see("Waiting for the GM")
    gm("seats deny")
    expect(found.refusal).to_have_text("The GM didn't give you Zip's seat.")
    found.refusal.click()
    expect(found.refusal).to_be_hidden()
    found.page.reload()
    found.tap("Zip is taken")
    found.see("Waiting for the GM")
    found.page.reload()
    found.see("Waiting for the GM")
    gm("seats allow")
    expect(found.seat.locator(".own-sheet")).to_contain_text("Kickboxer")
    expect(lost.refusal).to_contain_text("Your seat was freed")


def test_a_phone_learns_that_the_address_has_ended(gm, open_phone):
    phone = open_phone()
    phone.sit("Zip")
    gm("seats reset")
    expect(phone.page.locator("#notice")).to_contain_text("Ask the GM for the new one")


def test_a_hidden_pc_plans_with_her_sheet_off_the_page(gm, open_phone):
    phone = open_phone()
    phone.sit("Zip")
    gm("fight start brick baron")
    gm("fight add zip --hidden")
    phone.see("while Zip is out of sight")
    phone.send_plan()


def test_a_laptop_sits_down_from_a_sheet(fight, open_phone):
    laptop = open_phone(TV)
    laptop.page.locator(".pc", has_text="Zip").click()
    laptop.page.get_by_role("dialog").get_by_role("button", name="Play as Zip").click()
    laptop.send_plan()
    expect(laptop.page.locator("#awaited")).to_have_text("All plans are in")


def test_a_plan_can_hold_all_that_she_does_and_be_changed(fight, open_phone):
    fight("power zip Flurry --extra-attacks 1 --uses 2/fight --rounds 2")
    fight("power zip Bubble --gives defense=+2 --rounds 1")
    phone = open_phone()
    phone.sit("Zip")
    phone.tap("Pick several")
    phone.button("Thug 1", "Target").dblclick()
    phone.tap("Flurry")
    phone.tap("speed", "Attack 2")
    expect(phone.button("Tap a target")).to_be_disabled()
    phone.tap("Thug 3", "Target 2")
    phone.tap("Bubble", "Use a power")
    phone.tap("Brick", "Bubble on")
    phone.tap("Cover someone…")
    phone.tap("The Shade", "Take the blows for")
    assert phone.page.evaluate(SMALL_TARGETS) == []
    expect(phone.button("Send plan")).to_be_in_viewport(ratio=1)
    phone.send_plan()
    phone.see(
        "uses Flurry; uses Bubble on Brick; attacks Baron and Thug 1 with speed; "
        "attacks Thug 3 with speed; covers The Shade"
    )
    phone.tap("Change plan")
    phone.tap("Offense +2, defense −2")
    phone.tap("Flurry")
    phone.tap("Send plan")
    phone.see("+2; uses Bubble on Brick; attacks Baron and Thug 1 with speed; covers The Shade")


def test_a_change_in_the_fight_keeps_what_she_can_still_do(fight, open_phone):
    phone = open_phone()
    phone.sit("Zip")
    phone.tap("Offense −1, defense +1")
    phone.tap("Thug 2", "Target")
    fight("wound t1 hurt")
    expect(phone.button("Thug 1", "Target")).to_contain_text("Hurt")
    expect(phone.chosen("Target")).to_contain_text("Thug 2")
    fight("wound t2 near-death")
    expect(phone.button("Tap a target")).to_be_disabled()
    phone.tap("Thug 1", "Target")
    phone.send_plan()
    phone.see("tactics −1; attacks Thug 1 with speed")


def test_a_plan_that_comes_too_late_is_refused_in_words(fight, open_phone):
    phone = open_phone()
    phone.sit("Zip")
    phone.asked("Plan round 1")
    phone.wifi.cut()
    phone.tap("Send plan")
    phone.see("Not arrived yet")
    fight("fight next")
    phone.wifi.mend()
    expect(phone.refusal).to_contain_text("That question is over")
    phone.asked("Plan round 2")


def test_an_answer_on_its_way_outlasts_a_reload(fight, open_phone):
    phone = open_phone()
    phone.sit("Zip")
    phone.page.route("**/answers/*", lambda route: route.abort(), times=1000)
    phone.tap("Send plan")
    phone.see("Not arrived yet")
    phone.page.reload()
    phone.see("Not arrived yet")
    phone.page.unroute_all()
    phone.see("Your plan has arrived")


def test_a_phone_that_slept_comes_back_to_its_question(gm, open_phone):
    phone = open_phone()
    phone.sit("Zip")
    phone.page.evaluate(SET_HIDDEN, True)
    phone.page.evaluate("scrollTo(0, 400)")
    gm("fight start zip baron")
    phone.page.evaluate(SET_HIDDEN, False)
    expect(phone.question.locator("h3")).to_be_in_viewport(ratio=1)


def test_a_browser_with_no_storage_can_still_play(fight, open_phone):
    phone = open_phone()
    phone.page.add_init_script(
        'Object.defineProperty(window, "localStorage", { get() { throw new Error("No"); } })'
    )
    phone.page.reload()
    phone.sit("Zip")
    phone.send_plan()


def test_names_stay_text(gm, open_phone):
    hero, villain, power = "<b>Bold", "<img src>", "<i>Sly"
    gm(["create", hero])
    gm(["create", villain, "--npc"])
    gm(["power", hero, power, "--uses", "1/fight", "--text", "<script>alert(1)</script>"])
    gm(["fight", "start", hero, villain])
    phone = open_phone()
    phone.sit(hero)
    phone.tap(power)
    phone.tap(villain, "Target")
    phone.see(f"{power}: <script>alert(1)</script>")
    phone.send_plan()
    phone.see(f"attacks {villain}")
    assert phone.page.locator("img, body script").count() == 0


def test_she_offers_her_own_fudge_point(gm, open_phone):
    gm("count zip 'Fudge points' 2")
    phone = open_phone()
    phone.sit("Zip")
    gm("roll zip brains vs great --dice 0")
    phone.see("Costs a Fudge point (2 left)")
    phone.tap("+1")
    phone.see("waiting for the GM")
    expect(phone.seat.locator(".chance")).to_have_count(0)
    gm("seats deny")
    phone.see("the GM said no")
    phone.tap("Succeed")
    phone.see("waiting for the GM")
    gm("seats allow")
    expect(phone.seat.locator(".news")).to_contain_text("Success")


def test_a_rounds_chances_leave_the_next_plan_in_sight(fight, open_phone):
    fight("karma white")
    phone = open_phone()
    phone.sit("Zip")
    fight(
        "round shade=t1 brick=t2 zip=t3 baron=zip --dice shade=total:-9 --dice brick=total:-9 "
        "--dice zip=total:-9 --dice baron=total:4 --defense-dice zip=total:3"
    )
    phone.asked("Plan round 2")
    expect(phone.seat.locator(".news .result")).to_have_text(["Miss", "Hit: Scratch"])
    phone.tap("White die…")
    expect(phone.seat.locator(".chance")).to_have_count(2)
    phone.tap("Change nothing")
    phone.tap("White die…")
    phone.see("Brick's attack on Thug 2MissCosts a white die")
    phone.seat.locator(".chance", has_text="Brick's attack").get_by_role("button").click()
    phone.see("A white die for Brick's attack on Thug 2: waiting for the GM")
    phone.page.clock.install()
    fight("seats allow")
    phone.see("the GM allowed it")
    phone.page.clock.fast_forward("01:00")
    expect(phone.seat.locator(".offers")).to_have_count(0)


def test_last_rounds_blow_isnt_shown_as_the_result_of_new_dice(fight, open_phone):
    phone = open_phone()
    phone.sit("Zip")
    fight("round zip=baron --dice zip=total:-9")
    results = phone.seat.locator(".news .result")
    expect(results).to_have_text(["Miss"])
    start_round(fight, "zip=baron shade=t1")
    phone.asked("Attack Baron")
    expect(results).to_have_count(0)
    type_answer(fight, "++00/1")
    phone.see("The GM answered for you: +6, Legendary+2. 1 head")
    expect(results).to_have_count(0)
    type_answer(fight, "0/0")
    expect(results).to_have_count(1)


def test_a_longer_name_is_no_news_of_hers(fight, open_phone):
    fight("create Zipper")
    phone = open_phone()
    phone.sit("Zip")
    fight("roll zip brains vs fair --dice 2")
    fight("roll zipper brains vs fair --dice -4")
    fight("fight end")
    expect(phone.seat).not_to_contain_text("Plan round")
    expect(phone.seat.locator(".news")).to_contain_text("Zip: ")
    expect(phone.seat.locator(".news")).not_to_contain_text("Zipper")


def test_a_phone_says_whose_move_it_is(fight, open_phone):
    zip_, brick = open_phone(), open_phone()
    zip_.sit("Zip")
    brick.sit("Brick")
    awaited = zip_.page.locator("#awaited")
    expect(awaited).to_have_text("Waiting for you and 1 more")
    zip_.tap("Offense +1, defense −1")
    expect(zip_.button("Send plan")).to_contain_text("tactics +1 · speed at Baron")
    zip_.send_plan()
    expect(awaited).to_have_text("Waiting for Brick")
    with opened(fight) as campaign:
        reveal(campaign)
    brick.see("Tell the GM what Brick does")
    start_round(fight, "baron=brick", plans=True)
    expect(brick.seat).not_to_contain_text("Tell the GM")
    zip_.tap_dice("+2", "1")
    zip_.tap("Send")
    zip_.see("Your dice have arrived: +2, 1 head.")
    expect(awaited).to_have_text("Waiting for the GM")


def test_a_check_takes_the_sum_of_3d6(gm, at_the_prompt):
    gm("config method 3d6")
    with at_the_prompt("Borin") as (terminal, phone):
        terminal.type("roll borin str --ask")
        phone.asked("Roll")
        assert phone.page.evaluate(SMALL_TARGETS) == []
        phone.tap_dice("18")
        phone.tap("Send 18")
        phone.see("Your dice were used")
        expect(phone.seat.locator(".roll .own b")).to_have_text("+5")


def test_she_is_told_when_the_gm_answers_first(gm, at_the_prompt):
    with at_the_prompt("Zip") as (terminal, phone):
        terminal.type("roll zip brains --ask")
        phone.tap_dice("+3")
        terminal.prompt("dice>")
        terminal.type("-1")
        phone.see("The GM answered for you")
        expect(phone.seat.locator(".roll .own b")).to_have_text("−1")
        expect(phone.question).to_have_count(0)


def test_a_tap_meant_for_one_question_misses_the_next(fight, open_phone):
    phone = open_phone()
    phone.sit("Zip")
    phone.asked("Plan round 1")
    phone.page.clock.install()
    phone.page.clock.pause_at("2100-01-01")
    fight("fight next")
    phone.asked("Plan round 2")
    box = phone.button("Send plan").bounding_box()
    phone.page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(phone.question).to_have_count(1)
    phone.page.clock.resume()
    phone.send_plan()


def test_without_seats_the_page_has_none_and_keeps_nothing(fight, browser):  # noqa: F811
    with Served(fight.root) as served, phones_at(browser, served.url) as opening:
        phone = opening()
        phone.page.get_by_role("button", name="Zip").click()
        expect(phone.page.get_by_role("dialog")).to_contain_text("Kickboxer")
        assert "Play as" not in phone.page.content()
        assert phone.page.evaluate("localStorage.length") == 0

"""The live page in Chromium."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import browser  # noqa: F401 (a fixture)
from tests.players.served import Served
from tests.terminal import PATIENCE

pytestmark = pytest.mark.slow

TV, PHONE = {"width": 1920, "height": 1080}, {"width": 390, "height": 844}

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def visit(browser):  # noqa: F811
    """Opens the page, and fails on any script error, broken policy or outside request."""

    @contextmanager
    def visiting(served, size=TV):
        faults = []

        def on_console(message):
            if message.type == "error" and "Failed to load resource" not in message.text:
                faults.append(message.text)

        with browser.new_context(viewport=size) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", on_console)
            page.on("request", lambda r: r.url.startswith(served.url) or faults.append(r.url))
            page.goto(served.url)
            expect(page.locator(".pc").first).to_be_visible()
            yield page
        assert faults == []

    return visiting


def test_it_follows_an_evening(gm, visit):
    with Served(gm.root) as served, visit(served) as page:
        expect(page.locator(".pc", has_text="Borin")).to_contain_text("Fighter 4")
        gm("karma set 3 1")
        expect(page.locator(".bowl .die.white")).to_have_count(3)
        expect(page.locator(".bowl .die.black")).to_have_count(1)
        gm("roll shade aim vs good --dice ++0-")
        expect(page.locator(".roll")).to_contain_text(["Superb"])
        expect(page.locator(".roll .die.plus")).to_have_count(2)

        gm("fight start shade brick baron thug:2")
        gm("attack baron shade --dice total:9 --defense-dice total:6")
        gm("wound t2 incapacitated")
        expect(page.locator("h1")).to_have_text("Round 1")
        shade = page.locator(".pc", has_text="The Shade")
        expect(shade.get_by_label("Hurt: 1 of 3 marked")).to_be_visible()
        expect(page.locator(".enemy", has_text="Thug 2")).to_contain_text("Incapacitated")
        gm("undo 2")
        expect(shade.locator(".marked")).to_have_count(0)
        expect(page.locator(".roll")).to_have_count(1)

        sound = gm.sheet("brick").read_bytes()
        gm.sheet("brick").write_text("{")
        expect(page.locator("#notice")).to_contain_text("out of date")
        expect(page.locator(".pc")).to_have_count(2)
        gm.sheet("brick").write_bytes(sound)
        expect(page.locator("#notice")).to_be_hidden()


def test_a_sheet_opens_stays_live_and_keeps_markup_as_text(gm, visit):
    markup = "<img><b>Bold"
    gm(["edit", "shade", "--notes", "<script>alert(1)</script>", "--gift", markup])
    gm(["create", markup])
    with Served(gm.root) as served, visit(served, PHONE) as page:
        expect(page.locator("#party")).to_contain_text(markup)
        page.get_by_role("button", name="The Shade").click()
        sheet = page.get_by_role("dialog")
        expect(sheet).to_contain_text("Professional, 2 coins")
        expect(sheet).to_contain_text("<script>alert(1)</script>")
        gm("power shade Shadows --text Hides --gm-text 'They are alive'")
        expect(sheet).to_contain_text("Hides")
        assert "alive" not in page.content()
        gm("power shade Shadows --reveal")
        expect(sheet).to_contain_text("They are alive")
        assert page.locator("img, body script").count() == 0
        page.get_by_role("button", name="Close").click()
        expect(sheet).to_be_hidden()


def test_it_reconnects_by_itself(gm, visit):
    with Served(gm.root) as served, visit(served) as page:
        assert served.stop()[0] == 0
        expect(page.locator("#notice")).to_contain_text("Reconnecting")
        gm("karma black 2")
        with Served(gm.root, port=served.port):
            expect(page.locator(".bowl .die.black")).to_have_count(2)
            expect(page.locator("#notice")).to_be_hidden()


def test_a_lan_page_works_and_says_when_its_address_has_ended(gm, visit):
    with Served(gm.root, "--lan") as served, visit(served, PHONE) as page:
        gm("karma white")
        expect(page.locator(".bowl .die.white")).to_have_count(1)
        served.stop()
        with Served(gm.root, "--lan", port=served.port):
            expect(page.locator("#notice")).to_contain_text("Ask the GM")


def test_eight_pcs_and_a_mob_fit_a_tv_and_a_phones_width(gm, visit):
    extra = ["Meridian", "Nightjar", "Quill", "Ox", "Vesper"]
    for name in extra:
        gm(["create", name])
    gm(f"fight start shade brick zip {' '.join(extra)} baron thug:40")
    gm("wound t9 hurt")
    gm("round thug=brick --defense-mod brick=30")
    overflows = """() => [document.documentElement, document.getElementById("stage")].map(
        (box) => [box.scrollWidth > box.clientWidth, box.scrollHeight > box.clientHeight])"""
    with Served(gm.root) as served, visit(served) as page:
        expect(page.locator(".mob")).to_contain_text("Unhurt 1–8, 10–40")
        assert page.evaluate(overflows) == [[False, False], [False, False]]
        size = page.locator(".pc h3").first.evaluate("(name) => getComputedStyle(name).fontSize")
        assert float(size.removesuffix("px")) >= 28
        expect(page.locator(".roll:visible").last).to_be_in_viewport(ratio=1)
        page.set_viewport_size(PHONE)
        expect(page.locator(".roll").last).to_be_visible()
        assert [wide for wide, _ in page.evaluate(overflows)] == [False, False]


def test_it_shows_powers_in_play_and_the_sides(fight, visit):
    fight("power zip Flurry --extra-attacks 1 --uses 2/fight --rounds 3")
    with Served(fight.root) as served, visit(served) as page:
        for line in ("use zip flurry", "fight side baron ally", "effect baron Held --out"):
            fight(line)
        expect(page.locator("#allies .card")).to_have_text("BaronUnhurt, out")
        expect(page.locator("#bystanders")).to_be_hidden()
        zip_ = page.locator(".pc", has_text="Zip")
        expect(zip_.locator(".chip")).to_have_text("Flurry (on for 3 rounds, 1 left)")
        zip_.click()
        expect(page.locator("#sheet")).to_contain_text("1 extra attack a round")


def test_the_page_follows_counters_and_public_notes(gm, visit):
    gm("count borin hp 12/18")
    with Served(gm.root) as served, visit(served) as page:
        expect(page.locator(".pc", has_text="Borin")).to_contain_text("hp 12/18")
        for line in ("count doom 1", "count chase 2/5 --public", "note hush"):
            gm(line)
        gm("note --public '<b>a storm</b> breaks'")
        expect(page.locator("#board")).to_have_text("chase 2/5Notes<b>a storm</b> breaks")

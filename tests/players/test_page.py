"""The live page in Chromium and in Firefox."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import each_browser  # noqa: F401 (a fixture)
from tests.gm import Gm
from tests.phones.paused import start_round
from tests.players.served import Served, eventually
from tests.terminal import PATIENCE, Terminal

pytestmark = pytest.mark.slow

TV, PHONE = {"width": 1920, "height": 1080}, {"width": 360, "height": 740}

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def visit(each_browser):  # noqa: F811
    """Opens the page, and fails on any script error, broken policy or outside request.

    A browser's own word that it has lost the server is no fault.
    """

    @contextmanager
    def visiting(served, size=TV):
        faults = []

        def on_error(text):
            if not re.search(
                "Failed to load resource|can’t establish a conn|was interrupted", text
            ):
                faults.append(text)

        with each_browser.new_context(viewport=size) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: on_error(error.message))
            page.on("console", lambda said: said.type == "error" and on_error(said.text))
            page.on("request", lambda r: r.url.startswith(served.url) or faults.append(r.url))
            page.goto(served.url)
            expect(page.locator(".pc, #no-one").first).to_be_visible()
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
        expect(sheet).to_contain_text("Policeman Professional2 coins")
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
            page.reload()
            expect(page.locator("body")).to_contain_text("Ask the GM for the new one")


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
        expect(page.locator(".mob")).to_contain_text("Unhurt #1–8, #10–40Hurt #9")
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


def open_sheet(page, name):
    page.get_by_role("button", name=name).click()
    return page.get_by_role("dialog")


def on_top(locator):
    return locator.evaluate("""(one) => {
        const { x, y, width, height } = one.getBoundingClientRect();
        return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def test_a_phones_sheet_keeps_rolls_wounds_and_the_warning_in_sight(gm, visit):
    gm(["edit", "shade", "--notes", "A line of gear\n" * 60])
    gm("power shade Focus --bonus aim=+1")
    with Served(gm.root) as served, visit(served, PHONE) as page:
        sheet = open_sheet(page, "The Shade")
        expect(sheet.locator(".row").first).to_have_text("Pistol4dF +4, 2 coins")
        expect(sheet.locator(".row", has_text="Aim Superb")).to_have_text("Aim Superb4dF +3")
        sheet.evaluate("(sheet) => sheet.scrollTo(0, 1000)")
        gm("wound shade hurt")
        expect(sheet.locator(".row").first).to_have_text("Pistol4dF +3, 2 coins")
        expect(sheet.locator(".row").first).not_to_be_in_viewport()
        assert on_top(sheet.get_by_label("Hurt: 1 of 3 marked"))
        served.stop()
        expect(page.locator("#notice")).to_contain_text("out of date")
        assert on_top(page.locator("#notice"))
        expect(page.locator("#sheet-vitals")).to_have_css("opacity", "0.45")


def test_an_open_sheet_outlives_a_reload_and_a_rename_and_back_closes_it(gm, visit):
    gm("roll borin str")
    with Served(gm.root) as served, visit(served, PHONE) as page:
        sheet = open_sheet(page, "Borin")
        page.reload()
        expect(sheet).to_contain_text("STR 15, Good4dF +1")
        gm("edit borin --rename Thorin")
        expect(sheet.locator("h3")).to_have_text("Thorin")
        expect(page.locator(".roll")).to_contain_text("Thorin: STR")
        page.evaluate("history.back()")
        expect(sheet).to_be_hidden()
        open_sheet(page, "Mira").get_by_role("button", name="Close").click()
        eventually(lambda: page.evaluate("history.state === null"))
        expect(page.locator(".pc").first).to_be_visible()


def test_hidden_tabs_leave_room_for_a_seventh_and_catch_up(gm, visit):
    # A headless browser never hides a tab of its own accord.
    hide = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with Served(gm.root) as served, visit(served, PHONE) as first:
        tab = first
        for _ in range(6):
            tab.evaluate(hide, True)
            tab = first.context.new_page()
            tab.goto(served.url)
        gm("karma black 2")
        expect(tab.locator(".bowl .die.black")).to_have_count(2)
        expect(first.locator(".bowl .die.black")).to_have_count(0)
        expect(first.locator("#notice")).to_contain_text("out of date")
        first.evaluate(hide, False)
        expect(first.locator(".bowl .die.black")).to_have_count(2)
        expect(first.locator("#notice")).to_be_hidden()


def test_a_tv_shows_the_whole_round_or_says_how_much_is_left_out(gm, visit):
    party = ["Meridian", "Nightjar", "Quill", "Ox", "Vesper", "Wren"]
    for name in party:
        gm(["create", name])
    gm(f"fight start {' '.join(party)} thug:90")
    orders = (
        f"{pc}=t{n + 20} t{n},t{n + 6}={pc} --dice {pc}=total:40 --dice t{n}=total:1"
        f" --dice t{n + 6}=total:-9 --defense-dice {pc}=total:0"
        for n, pc in enumerate(party, 1)
    )
    gm(f"round {' '.join(orders)}")
    with Served(gm.root) as served, visit(served) as page:
        expect(page.locator(".roll")).to_have_count(18)
        expect(page.locator(".roll.bad")).to_have_count(6)
        expect(page.locator(".roll").last).to_be_in_viewport(ratio=1)
        gm(f"round {' '.join(f't{n}=t{n + 1}' for n in range(31, 90))}")
        expect(page.locator(".more")).to_be_in_viewport(ratio=1)
        left_out = int(page.locator(".more").inner_text().split()[1])
        assert page.locator(".roll").count() + left_out == len(served.table()["rolls"])


def test_it_says_whose_dice_are_awaited(fight, visit):
    with Served(fight.root) as served, visit(served) as page:
        with Terminal(fight.root, "attack baron zip --ask") as terminal:
            expect(page.locator("#awaited")).to_have_text("Waiting for Zip's defense")
            expect(page.locator(".awaited h3")).to_contain_text("Zip")
            terminal.prompt("defense dice>")
            terminal.type("0/0")
            assert terminal.finish() == 0
        expect(page.locator("#awaited")).to_be_hidden()


def test_a_narrow_phone_cuts_nothing_and_keeps_signs_before_their_numbers(gm, visit):
    note = "Crossing the rope bridge while the goblins on the far side saw away at the ropes"
    gm("power brick Huge --bonus toughness=+12")
    gm("create Dana --game fudge --skill שמירה=great")
    gm("effect dana מסונוור -2")
    gm("effect dana مبهور -1")
    gm(["roll", "brick", "speed", "--note", note])
    overflowing = """() => [...document.querySelectorAll("html, .card, .rating, .note, dialog")]
        .filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.className)"""
    lefts = """(chip) => {
        const text = chip.querySelector("bdi").nextSibling;
        return [1, 2].map((at) => {
            const range = new Range();
            range.setStart(text, at);
            range.setEnd(text, at + 1);
            return range.getBoundingClientRect().left;
        });
    }"""
    with Served(gm.root) as served, visit(served, PHONE) as page:
        expect(page.locator(".note")).to_have_text(note)
        assert page.evaluate(overflowing) == []
        signs = [chip.evaluate(lefts) for chip in page.locator(".chip:has(bdi)").all()]
        assert [sign < digit for sign, digit in signs] == [True, True]
        open_sheet(page, "Brick")
        assert page.evaluate(overflowing) == []


def test_a_fudge_table_meets_only_its_own_words(tmp_path, visit):
    gm = Gm(tmp_path / "fudge")
    for line in ("init --game fudge --samples", "count petra herbs 2/5", "fight start party fen"):
        gm(line)
    gm("attack petra fen --dice total:1 --defense-dice total:0")
    with Served(gm.root) as served, visit(served, PHONE) as page:
        expect(page.locator(".result")).to_have_text("Graze: no harm")
        sheet = open_sheet(page, "Petra Quill")
        for words in ("herbs 2/5", "Staff, ODF −1", "Lore Great4dF +2", "Experience0"):
            expect(sheet).to_contain_text(words)
        text = page.locator("body").text_content()
        assert re.findall("(?i)karma|bowl|coin|discipline|fudge point", text) == []


def pixels(locator):
    return locator.first.evaluate("(one) => parseFloat(getComputedStyle(one).fontSize)")


def is_cut(locator):
    return locator.evaluate("(one) => one.scrollHeight > one.clientHeight + 1")


def test_a_phones_sheet_gives_the_roll_that_is_awaited_and_no_attack_that_she_lacks(fight, visit):
    for line in (
        *("config method 3d6", "power zip Ray --attack aim --off", "fight next"),
        "power baron Dread --attack brains --vs spirit",
    ):
        fight(line)
    start_round(fight, "baron:dread=zip", dice=["baron=total:3"])
    with Served(fight.root) as served, visit(served, PHONE) as page:
        sheet = open_sheet(page, "Zip")
        expect(sheet.locator(".awaiting")).to_contain_text("defense with Spirit: 3d6 table")
        blows = sheet.locator(".part").first
        expect(blows.locator(".row > span")).to_have_text(["Speed", "Defense"])
        expect(blows).to_contain_text("+3 Speed carried from last roundNot now: Ray (off)")
        expect(sheet.locator(".dice-table")).to_contain_text("14–15+2")
        fight("round --cancel")
        fight("effect zip Held --out")
        expect(blows.locator(".row > span")).to_have_text(["Defense"])
        expect(blows).to_contain_text("No attack now (Held)")


def test_a_phones_sheet_opens_at_its_top_and_can_all_be_read(gm, visit):
    for name in ("shade", "borin"):
        gm(["edit", name, "--notes", "A line of gear\n" * 60])
    for at in range(15):
        gm(["count", "borin", f"flasks of oil {at}", "10/20"])
    gm("count borin hp 5/8")
    with Served(gm.root) as served, visit(served, PHONE) as page:
        sheet = open_sheet(page, "The Shade")
        assert pixels(sheet.locator(".level small")) >= 12
        assert len({box.bounding_box()["y"] for box in sheet.locator(".box").all()}) == 1
        sheet.evaluate("(sheet) => sheet.scrollTo(0, 1000)")
        sheet.get_by_role("button", name="Close").click()
        eventually(lambda: page.evaluate("history.state === null"))
        open_sheet(page, "Borin")
        expect(sheet.locator("#sheet-body .counter")).to_have_count(15)
        expect(sheet.locator("#sheet-top .counter")).to_have_text("hp 5/8")
        assert sheet.evaluate("(sheet) => sheet.scrollTop") == 0
        assert not is_cut(sheet.locator("#sheet-top"))


def test_a_tv_cuts_a_note_only_as_far_as_it_must(fight, visit):
    sentence = "The harbor bell rings three times, and every lamp on the quay goes out. "
    fight(["note", "--public", sentence * 2])
    fight("round shade=t1 brick=t2 zip=t3 baron=zip t4=shade t5=brick")
    with Served(fight.root) as served, visit(served) as page:
        note, last = page.locator(".jotting").first, page.locator(".roll").last
        assert not is_cut(note)
        fight(["note", "--public", "Later. " + sentence * 12])
        expect(note).to_contain_text("Later")
        assert is_cut(note) and note.bounding_box()["height"] > 4 * pixels(note)
        expect(last).to_be_in_viewport(ratio=1)


def test_a_tv_finds_room_for_fifteen_of_the_tables_counters(gm, visit):
    for at in range(15):
        gm(["count", f"barrels of powder {at}", "10/20", "--public"])
    gm("roll zip speed")
    with Served(gm.root) as served, visit(served) as page:
        expect(page.locator(".roll")).to_be_in_viewport(ratio=1)


def test_a_tvs_type_grows_back(fight, visit):
    with Served(fight.root) as served, visit(served) as page:
        roomy = pixels(page.locator("#stage"))
        for at in range(12):
            fight(["effect", "party", f"Slowed by the cold of the harbor {at}"])
        eventually(lambda: pixels(page.locator("#stage")) < roomy)
        fight("effect party --clear")
        expect(page.locator(".chip")).to_have_count(0)
        assert pixels(page.locator("#stage")) == roomy


@pytest.mark.parametrize("size", [TV, PHONE], ids=["tv", "phone"])
def test_the_notice_leaves_whoever_is_awaited_in_sight(fight, visit, size):
    start_round(fight, "baron=shade", dice=["baron=total:3"])
    with Served(fight.root) as served, visit(served, size) as page:
        fight.sheet("mira").write_text("{")
        expect(page.locator("#notice")).to_be_visible()
        notice, awaited = (page.locator(name).bounding_box() for name in ("#notice", "#awaited"))
        is_beside = notice["x"] >= awaited["x"] + awaited["width"]
        assert is_beside or notice["y"] >= awaited["y"] + awaited["height"]
        assert size == PHONE or not is_cut(page.locator("#stage"))


def test_an_ally_stands_beside_the_enemies(fight, visit):
    fight("fight side baron ally")
    with Served(fight.root) as served, visit(served) as page:
        ally, foe = (page.locator(f"#{side} .card").first for side in ("allies", "enemies"))
        # A card has no box while the page is drawing it anew.
        boxes = eventually(lambda: [ally.bounding_box(), foe.bounding_box()], all)
        assert boxes[0]["y"] == boxes[1]["y"]


def test_it_follows_an_adventurer_from_an_empty_table_to_her_fall(empty, visit):
    with Served(empty.root) as served, visit(served) as page:
        expect(page.locator("#no-one")).to_be_visible()
        for line in ("create Borin --game ll", "count borin hp 4/8", "bleed borin str"):
            empty(line)
        expect(page.locator(".roll")).to_contain_text("Borin bleeds")
        expect(page.locator("#no-one")).to_be_hidden()
        empty("count borin hp -4")
        expect(page.locator(".pc.harm4 .badge")).to_have_text("Down")

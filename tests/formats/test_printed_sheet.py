"""The HTML sheet, in a real browser."""

import re

import pytest

from tests.browser import browser  # noqa: F401
from tests.gm import FIXTURES

pytestmark = pytest.mark.slow

SENTENCE = "She bends the light around her until even her shadow has to look twice. "


@pytest.fixture
def page(browser):  # noqa: F811
    with browser.new_page() as opened:
        yield opened


def pages(page, html):
    page.set_content(html)
    papers = (page.pdf(format=paper) for paper in ("A4", "Letter"))
    return [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in papers]


def test_each_character_prints_on_one_page(gm, page):
    everyone = len(gm("list")["characters"])
    assert pages(page, gm.text("export --all --format html")) == [everyone, everyone]


@pytest.mark.parametrize("size", [1, 2, 4, 7, 13])
def test_so_does_a_crowded_sheet(gm, page, size):
    for at in range(size):
        traits = ["--discipline", f"Trade {at}=expert", "--attack", f"blow {at}=aim,+1"]
        gm(["edit", "zip", *traits, "--gift", f"Gift {at}", "--fault", f"Fault {at}"])
        gm(["power", "zip", f"Power {at}", "--new", "--text", SENTENCE * 2, "--gm-text", SENTENCE])
    gm(["edit", "zip", "--notes", SENTENCE * size])
    gm(["edit", "borin", "--notes", "A line of gear\n" * size * 8])
    assert pages(page, gm.text("export zip borin --format html")) == [2, 2]


@pytest.mark.parametrize("method", ["4dF", "3d6"])
def test_short_sections_dont_chain_and_push_a_sheet_to_a_second_page(empty, page, method):
    empty(["config", "method", method])
    empty(["import", FIXTURES / "two-pages.txt"])
    assert pages(page, empty.text("export wilhelmina --format html")) == [1, 1]
    lefts = page.locator(".lists h2").evaluate_all("(all) => all.map((one) => one.offsetLeft)")
    assert lefts[0] == lefts[2] < lefts[-1]


def test_a_blank_sheet_is_in_no_form(gm):
    gm("power zip Wolf --form --bonus brawn=superb --attack brawn,+1")
    before = gm.text("export zip --blank")
    gm("use zip wolf")
    assert gm.text("export zip --blank") == before
    assert "from Fair" in gm.text("export zip --format html") and "from Fair" not in before


def test_it_has_the_ladder_and_empty_boxes_and_loads_nothing(gm, page):
    name = "<script>document.title='ran'</script>"
    gm(["edit", "shade", "--rename", name, "--notes", "<img src=hat.png>"])
    html = gm.text("export script --format html")
    page.set_content(html)
    assert page.title() == page.inner_text("h1") == name
    assert page.locator("script, img, link, [src], [href]").count() == 0
    assert "url(" not in html and "@import" not in html
    assert page.locator(".track .box:empty").count() == 10
    assert page.locator("th.rung").count() == 9


def test_it_says_what_a_power_does_and_has_a_box_for_each_use(gm, page):
    gm("power zip Missiles --new --attack aim,+3 --kind fire --uses 3/session --bonus aim=superb")
    gm("effect zip Held --out")
    page.set_content(gm.text("export zip --format html"))
    text = page.inner_text(".lists")
    assert all(
        part in text for part in ("Attacks with Aim, +3; fire", "Aim is Superb", "Held\nout")
    )
    assert page.locator(".power .box").count() == 3


def test_it_shows_her_as_she_is_unless_blank(gm, page):
    gm("power zip Flurry --extra-attacks 1 --uses 2/fight --rounds 3")
    gm("fight start zip baron")
    for line in ("wound zip hurt", "effect zip Dazzled -1 --rounds 2", "use zip flurry"):
        gm(line)
    for line in ("bleed borin str", "bleed borin str --until dawn", "count borin hp 11/20"):
        gm(line)
    page.set_content(gm.text("export zip borin --format html"))
    marked = [".wounds", ".power", ".tally"]
    assert [page.locator(f"{part} .box", has_text="×").count() for part in marked] == [1, 1, 2]
    assert page.locator("tr", has_text="Strength").locator(".mark").inner_text() == "−1"
    now = ("Hurt", "−1 on every roll, 2 rounds left", "on for 3 rounds", "until dawn", "11 / 20")
    assert all(words in page.text_content("body") for words in (*now, "as of game session 1"))

    page.set_content(gm.text("export zip borin --blank"))
    assert page.locator(".box", has_text="×").count() == 0
    assert page.locator("tr", has_text="Strength").locator(".mark").inner_text() == "+1"
    assert not any(words in page.text_content("body") for words in now[1:])
    assert gm.refused("export zip --blank --format csv")["code"] == "usage"


def test_its_rolls_count_powers_and_leave_wounds_to_her_pencil(gm, page):
    for line in ("config method 3d6", "power shade Focus --bonus aim=+1", "wound shade hurt"):
        gm(line)
    page.set_content(gm.text("export shade --format html"))
    assert page.locator(".blows strong").first.inner_text() == "3d6 table +4, 2 coins"
    assert page.locator(".dice-table td").all_inner_texts()[6::9] == ["14–15", "+2"]
    assert page.locator("tr", has_text="Aim").locator(".mark").inner_text() == "+3"


def test_wide_letters_and_many_fudge_traits_keep_to_a_page(gm, page):
    gm(["edit", "shade", "--notes", "夜の街を影のように歩き、誰にも気づかれない。" * 60])
    attributes = [f"{word}{ending}=good" for word in "ABCDEFG" for ending in ("ura", "ptitude" * 3)]
    skills = [f"--skill={word}-{other}=great" for word in "ABCDE" for other in "VWXYZ"]
    gm(["create", "Sigrun " * 8, "--game", "fudge", *attributes, *skills])
    assert pages(page, gm.text("export shade sigrun --format html")) == [2, 2]
    assert page.locator(".sheet").last.locator("tbody tr, .traits .row").count() == 6 + 14 + 25


@pytest.mark.parametrize("sentences", [0, 60])
def test_no_word_or_short_section_is_split(empty, page, sentences):
    trade = "Deep-sea salvage and underwater demolition of wrecks"
    attacks = [f"--attack=blow {n}=aim" for n in range(4)]
    empty(["create", "Ox", "--discipline", f"{trade}=professional", *attacks])
    empty(["edit", "ox", "--defense", trade, "--notes", SENTENCE * sentences])
    page.set_content(empty.text("export ox --format html"))
    page.emulate_media(media="print")
    assert page.locator(".blows").evaluate("(section) => section.getClientRects().length") == 1
    lines = """(one) => {
        const range = new Range();
        range.selectNodeContents(one);
        return range.getClientRects().length;
    }"""
    words = (page.get_by_text(word, exact=True) for word in ("Professional", "Defense"))
    assert [word.evaluate(lines) for word in words] == [1, 1]


def test_a_number_is_kept_out_of_a_right_to_left_name(empty):
    empty("create Dana --game fudge --skill שמירה=great")
    empty("power dana Focus --bonus שמירה=-2")
    assert "<bdi>שמירה</bdi> −2" in empty.text("export dana --format html")

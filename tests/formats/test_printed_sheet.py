"""The HTML sheet, in a real browser."""

import re

import pytest

from tests.browser import browser  # noqa: F401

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


def test_it_has_the_ladder_and_empty_boxes_and_loads_nothing(gm, page):
    name = "<script>document.title='ran'</script>"
    gm(["edit", "shade", "--rename", name, "--notes", "<img src=hat.png>"])
    gm("wound script hurt")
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

"""The manual's examples run, and its reference is complete."""

import doctest
import re
import runpy
import shlex
from typing import get_args

import pytest

from gmtool import core
from gmtool.core.errors import Code
from gmtool.store.sheets import parse_sheet
from tests.gm import PROJECT, Gm

DOCS = PROJECT / "docs"
REFERENCE = DOCS / "reference"
PAGES = [PROJECT / "README.md", *sorted(DOCS.rglob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page, tag):
    return re.findall(rf"^```{tag}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page).lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def shown_commands(page):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            line, *output = example.splitlines()
            yield shlex.split(line, comments=True), output


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_the_examples_print_what_the_page_shows(gm, page, monkeypatch):
    monkeypatch.chdir(gm.root)
    for words, output in shown_commands(page):
        if words[0] == "cd":
            monkeypatch.chdir(words[1])
            continue
        assert words[0] == "gmtool"
        ran = Gm().run(words[1:])
        assert bool(ran.code) == any(line.startswith("Error:") for line in output[:1]), ran.err
        for piece in (piece.strip() for line in output for piece in line.split("...")):
            assert piece in ran.out + ran.err, f"{words}\n{ran.out}{ran.err}"


def test_the_readmes_first_blow_marks_a_wound():
    line = re.search(r"^python3 -m venv .*/gmtool (attack .*)$", read(PAGES[0]), re.MULTILINE)[1]
    assert Gm()(line)["blows"][0]["marked"] and any(Gm()("show baron")["wounds"].values())


def test_the_python_examples_run():
    page = REFERENCE / "python-api.md"
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)
    results = doctest.DocTestRunner().run(test)
    assert results.attempted and not results.failed
    assert all(f"`{name}" in read(page) for name in core.__all__)


def test_the_sheets_in_the_manual_load():
    sheets = blocks(REFERENCE / "files.md", "json")
    assert [parse_sheet(sheet.encode(), "files.md").game for sheet in sheets] == [
        "superfudge",
        "fudge",
        "ll",
    ]


def test_the_reference_pages_are_current():
    pages = runpy.run_path(str(PROJECT / "scripts" / "make_reference.py"))["pages"]()
    stale = [name for name, text in pages.items() if read(DOCS / name) != text]
    assert not stale, "Run scripts/make_reference.py"


def test_every_error_code_is_listed():
    assert [code for code in get_args(Code) if f"`{code}`" not in read(REFERENCE / "json.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"`[^`]*`", "", read(page))
    for path, heading in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not heading or heading in anchors(target), f"{path}#{heading}"
    assert page == PAGES[0] or page.relative_to(PROJECT).as_posix() in read(PAGES[0])


def test_the_architecture_names_only_files_that_exist():
    paths = re.findall(r"`(\w+/[\w/]+\.py)`", read(REFERENCE / "architecture.md"))
    named = [path for path in paths if "GAME" not in path]
    roots = (PROJECT, PROJECT / "gmtool")
    missing = [path for path in named if not any((root / path).exists() for root in roots)]
    assert named and missing == []

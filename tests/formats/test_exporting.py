"""The `export` command: its formats, its files, and what the players don't get."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from gmtool.store.migrations import FORMAT

FORMATS = ["text", "markdown", "csv", "json", "html"]
ODD = "=SUM(1) <script>|x"


@pytest.mark.parametrize("ending", ["txt", "md", "csv", "json"])
def test_a_whole_campaign_imports_back_unchanged(gm, empty, ending):
    gm("wound shade hurt")
    for line in ("borin hp -3/18", "borin gold 1200", "baron 'bad: luck, 2' 1/3 --public"):
        gm(f"count {line}")
    gm(
        [
            "edit",
            "zip",
            "--rename",
            ODD,
            "--gift",
            "Rich, but; stingy (2)",
            "--notes",
            "# One\n\n- *two* \\",
        ]
    )
    gm(f"export --all --output all.{ending}")
    data = empty(f"import all.{ending}")
    assert not any(one["unplaced"] for one in data["characters"])
    assert empty("list")["characters"] == gm("list")["characters"]


def test_plain_sheets_need_no_escapes(gm):
    for form in ("text", "markdown", "csv"):
        document = gm.text(f"export --all --format {form}")
        assert "\\" not in document and "&#" not in document


def test_json_is_the_sheet_itself_or_a_versioned_list(gm):
    zip_sheet = json.loads(gm.sheet("zip").read_text())
    assert json.loads(gm.text("export zip --format json")) == zip_sheet
    both = json.loads(gm.text("export zip the shade --format json"))
    assert both["format"] == FORMAT and both["characters"][0] == zip_sheet


def test_a_name_stays_text(gm):
    gm(
        [
            "edit",
            "zip",
            "--rename",
            ODD,
            "--notes",
            "@SUM(2) <img src=x> [a](b)",
            "--gift",
            "+1 hat",
        ]
    )
    for form in ("html", "markdown"):
        document = gm.text(["export", "sum", "--format", form])
        assert "<script" not in document and "<img" not in document
    assert "\\|x" in document and "[a](b)" not in document
    header, row = csv.reader(io.StringIO(gm.text("export sum --format csv")))
    assert row[header.index("Name")] == f"'{ODD}"
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row)


@pytest.mark.parametrize("form", FORMATS)
def test_the_players_get_no_secret(gm, form):
    gm("edit zip --gm-notes HUSH1")
    gm("edit borin --gm-notes HUSH2")
    gm("power zip Blur --text Fast --gm-text HUSH3 --gm-downside HUSH4")
    gm("edit baron --notes HUSH5 --gift HUSH6 --discipline HUSH7=master")
    gm("power baron HUSH8 --text HUSH9")
    gm("power baron Glare --gm-text Petrifies --reveal")
    line = f"export zip borin baron --format {form}"
    assert all(f"HUSH{n}" in gm.text(line) for n in range(1, 10))
    for shown in (gm.text(f"{line} --players"), json.dumps(gm(f"{line} --players"))):
        assert "HUSH" not in shown and "Fast" in shown and "Petrifies" in shown
    baron = gm.text(f"export baron --players --format {form}")
    assert "Unhurt" in baron and not any(word in baron for word in ("Superb", "Duelist", "saber"))


def test_the_players_get_only_those_whom_they_have_met(gm):
    gm("fight start zip baron thug:2")
    gm("fight add lookout --hidden")
    data = gm("export --all --players")
    pcs = [pc["name"] for pc in gm("status --players")["party"]]
    assert set(data["names"]) == {*pcs, "Baron", "Thug"}
    assert "Lookout" in data["notes"][0] and "Lookout" not in data["document"]
    assert gm("export baron t1 --players")["notes"] == []
    named = gm("export lookout --players")
    assert named["names"] == ["Lookout"] and "Lookout" in named["notes"][0]


def test_with_no_one_met_there_is_nothing_for_the_players(empty):
    empty("create Spy --npc")
    assert empty.refused("export --all --players")["code"] == "nothing_to_do"


def test_the_ending_picks_the_format_unless_it_is_given(gm):
    gm("export zip --output zip.HTML")
    gm("export zip --output zip.dat --format md")
    assert Path("zip.HTML").read_text().startswith("<!DOCTYPE html>")
    assert Path("zip.dat").read_text().startswith("# Zip")
    assert gm.refused("export zip --output zip.pdf")["exit"] == 2
    assert sorted(path.name for path in Path().iterdir()) == ["zip.HTML", "zip.dat"]


@pytest.mark.parametrize(
    "path",
    [
        "gmtool.json",
        "fight.json",
        "characters/zip.json",
        "characters/new.json",
        ".gmtool/x",
        "notes.md",
        "counters.json",
        "encounters.json",
    ],
)
def test_a_campaigns_own_data_is_never_written_over(gm, empty, path):
    for campaign in (gm, empty):
        error = gm.refused(["export", "brick", "--output", campaign.root / path])
        assert error["code"] == "against_rules"


def test_nor_through_a_link(gm):
    Path("link.json").symlink_to(gm.sheet("zip"))
    assert gm.refused("export brick --output link.json")["code"] == "against_rules"


def test_a_failed_write_leaves_the_old_file(gm, monkeypatch):
    Path("zip.txt").write_text("old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert gm.refused("export zip --output zip.txt")["code"] == "disk"
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("zip.txt", "old")]


@pytest.mark.parametrize(
    "line",
    ["100. times", "12345) x", "  - x", " + x", "   1. x", "    code", "\t- x", " ---", " =="],
)
def test_a_line_of_notes_stays_text_in_markdown(gm, empty, line):
    notes = f"First\n{line}\n\n{line}"
    gm(["edit", "zip", "--notes", notes])
    gm("export zip --output zip.md")
    shown = MarkdownIt().render(Path("zip.md").read_text(encoding="utf-8").split("## Notes")[1])
    assert set(re.findall(r"<(\w+)", shown)) == {"blockquote", "p", "br"}
    assert shown.count(line.strip()) == 2
    empty("import zip.md")
    assert empty("show zip")["notes"] == gm("show zip")["notes"]

"""However a sheet marks text as the GM's, the players don't get it and the GM does."""

import csv
import io

import pytest

from gmtool.app.players.sheets import public_sheet
from tests.formats.sheets import characters, only

LABELS = [
    *("GM notes", "Notes (GM)", "Notes (GM only)", "Notes [private]", "GM's notes", "GM’s Notes"),
    *("Private notes", "Private", "Secret identity", "DM note", "Notes for the GM", "Spoilers"),
    *("For GM eyes only", "Referee's notes", "Game Master notes", "Hidden agenda", "GM-only"),
    *("Do not show players", "Not for players", "Unknown to her", "Secret faults", "gm_notes"),
    *("Powers (secret)", "Faults (GM)", "Gifts (she doesn't know)", "Notes - GM", "Plot hooks"),
    *("Notes (not yet)", "Background (secret)", "GM plans", "Confidential", "G.M. notes"),
]
PLACES = [
    "{}: HUSH1, HUSH2",
    "{}: HUSH1\nHUSH2\n\nHUSH3",
    "{}:\nHUSH1\n\nHUSH2\n\nPowers: HUSH3",
    "Notes: OPEN\n{}: HUSH1\nHUSH2",
    "Notes:\n  OPEN\n  {}: HUSH1\n  HUSH2",
    "Faults:\n- Greedy\n- {}: HUSH1\n  - HUSH2\n- OPEN",
    "Powers:\n- Flight: OPEN\n\n{}: HUSH1\nHUSH2",
    "Powers:\n- Flight: OPEN\n{}: HUSH1\nHUSH2",
    "**{}:** HUSH1\n**Gifts:** OPEN",
    "## {}\nHUSH1\n\n### Powers\n- HUSH2\n\nFaults: HUSH3\nNotes: HUSH4\n\n## Gifts\n- OPEN",
    "## Notes\nOPEN\n### {}\nHUSH1\n#### Faults\n- HUSH2",
    "## Powers\n### Flight\nOPEN\n#### {}\nHUSH1\n\nHUSH2",
    "== {} ==\n=== Powers ===\n* HUSH1\n'''Faults:''' HUSH2\n== Gifts ==\n* OPEN",
    "**{}**\nPowers: HUSH1\n\nFaults\n- HUSH2\n\n**Gifts**\n- OPEN",
    "## {}\n| Name | Aim |\n|---|---|\n| HUSH1 | 1 |\n| HUSH2 | 2 |",
    "\n| Gifts | OPEN |\n| {} | HUSH1 |",
    "## Powers\n| Power | Effect | {} |\n|---|---|---|\n| Flight | OPEN | HUSH1 (a), HUSH2 |",
]
OTHERS = [
    "Notes: OPEN. GM notes: HUSH1\nHUSH2",
    "Notes: OPEN (GM: HUSH1) and so on",
    "Notes: OPEN [secret - HUSH1]",
    "Notes: OPEN, but secretly HUSH1",
    "Notes: OPEN\nWhat comes next: HUSH1\nHUSH2",
    "Notes: OPEN\n[GM] HUSH1\nHUSH2",
    "Notes: OPEN\nHUSH1 (GM only)",
    "Notes: OPEN <!-- HUSH1\nFaults: HUSH2 -->",
    "Notes: OPEN ||HUSH1||",
    "Notes: OPEN [spoiler]HUSH1[/spoiler]",
    "## Notes\nOPEN\n> GM: HUSH1\n> HUSH2",
    "## Notes\nOPEN\n### Where this is going\nHUSH1",
    "Gifts: OPEN\n[spoiler=GM only]\nBrawn: Superb HUSH1\nFaults: HUSH2\n[/spoiler]",
    "Gifts: OPEN\n<details><summary>Later</summary>\nPowers: HUSH1\n</details>",
    "Gifts: OPEN. GM: HUSH1, HUSH2",
    "Gifts: OPEN, HUSH1 (secret)",
    "Gifts: OPEN (Secret: HUSH1, HUSH2), Tall",
    "Faults\n- HUSH1 [GM only]\n- HUSH2 - secret\n- HUSH3 (the player doesn't know)\n- OPEN",
    "Disciplines: OPEN Expert, HUSH1 Master (secret)",
    "Powers: OPEN; Secret: HUSH1; HUSH2",
    "Powers: OPEN. GM text: HUSH1, HUSH2",
    "Powers\n- HUSH1 (GM only): HUSH2\n  Downside: HUSH3\n- OPEN",
    "Powers\n- Flight: OPEN. Private note: HUSH1\n  HUSH2",
    "Powers\n- Flight: OPEN\n  - GM's notes: HUSH1\n    - Downside: HUSH2",
    "Powers\n- Flight: OPEN\n  Downside (GM): HUSH1\n  Downside: cold (secretly HUSH2)",
    "Powers\nFlight: OPEN\nSecret: HUSH1\nHUSH2",
    "Powers\n- OPEN [GM: HUSH1]",
    "Player: OPEN (GM: HUSH1)",
    "Real name: HUSH1\nHUSH2\nLuck: HUSH3",
    "GM ONLY\n\nPowers\n- HUSH1\n\nFaults: HUSH2\n\nGIFTS\n- OPEN",
    "## Her family (private)\nNotes: HUSH1\n## Notes\nOPEN",
    "--- GM ONLY BELOW THIS LINE ---\nNotes: HUSH1\n\nPowers: HUSH2",
]


def check(one, text):
    seen, kept = repr(public_sheet(one)), repr(one)
    assert one.pc and "HUSH" not in seen and ("OPEN" in seen) == ("OPEN" in text), text
    assert all(f"HUSH{n}" in kept for n in range(1, text.count("HUSH") + 1)), text


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("top", ["Name: Owl", "# Owl"])
def test_any_label_in_any_place(top, label):
    for place in PLACES:
        text = f"{top}\nAim: Great\n{place.format(label)}\n"
        check(only(text), text)


@pytest.mark.parametrize("text", OTHERS)
def test_other_ways_to_mark_a_secret(text):
    check(only(f"Name: Owl\nAim: Great\n{text}\n"), text)


def roster(heading, cell):
    text = io.StringIO()
    csv.writer(text).writerows([["Name", "Aim", heading], ["Owl", "Great", cell]])
    return only(text.getvalue().encode())


@pytest.mark.parametrize("label", [*LABELS, "Anything else"])
def test_a_rosters_column(label):
    check(roster(label, "HUSH1, HUSH2"), "HUSH1 HUSH2")


@pytest.mark.parametrize("column", ["Notes", "Gifts", "Powers"])
@pytest.mark.parametrize("cell", ["OPEN. GM notes: HUSH1, HUSH2", "OPEN\nPrivate: HUSH1\nHUSH2"])
def test_a_rosters_cell(column, cell):
    check(roster(column, cell), cell)


def test_a_name_or_a_background_keeps_no_secret():
    text = "# OPEN (secretly HUSH1)\nThief 2\nStr 9\nBackground: cook (GM: HUSH2)"
    check(one := only(text), text)
    assert (one.name, one.background) == ("OPEN", "cook")


def test_traits_that_only_sound_secret_stay_on_the_sheet():
    one = only(
        "# The Hidden Hand\nAim: Great\n\nDisciplines\n- Secret Agent: Expert\n- Referee: Student\n"
        "\nFaults\n- Secret identity\n- Greedy\n\nPowers\n- Hidden Blade: springs out\n"
    )
    assert (one.name, list(one.disciplines)) == ("The Hidden Hand", ["Secret Agent", "Referee"])
    assert [len(one.faults), one.powers[0].text, one.gm_notes] == [2, "springs out", ""]


@pytest.mark.parametrize("secret", ["GM notes: a mole", "GM notes:\na mole", "**Private**\na mole"])
@pytest.mark.parametrize("title", ["Name: {}", "{}", "# {}"])
def test_the_gms_section_ends_at_the_next_character(title, secret):
    sheets = (f"{title.format(name)}\nAim: Good\nGifts: Tall\n{secret}\n" for name in ("Ox", "Wat"))
    party = characters("\n".join(sheets))
    assert [(one.name, one.attributes["aim"], len(one.gifts)) for one in party] == [
        ("Ox", 1, 1),
        ("Wat", 1, 1),
    ]
    assert all(one.gm_notes.endswith("a mole") for one in party)


def test_a_file_of_npcs_may_be_titled_as_the_gms():
    assert only("# GM notes\n\n## Baron\nRole: NPC\nAim: Good").name == "Baron"


def test_the_summary_says_what_the_players_will_see(empty, tmp_path):
    (tmp_path / "owl.txt").write_text("Name: Owl\nAim: Great\nNotes: Nice. Private: a mole\nhp 4")
    shown = empty.text(["import", "--dry-run", tmp_path / "owl.txt"])
    secret, public = shown.split("Players see")
    assert "a mole" in secret and "Notes: Nice." in public and "a mole" not in public
    [owl] = empty(["import", tmp_path / "owl.txt"])["characters"]
    assert owl["public_text"] == ["Notes: Nice."]

"""The sample inputs, clean and as people really save them."""

import pytest

from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Quirk
from tests.formats.sheets import INPUTS, adventurer_facts, characters, only, read, super_facts

ADVENTURERS = {
    "ll-wiki.txt": [
        ("Odo Marsh", "Cleric", 2, (13, 8, 14, 6, 16, 11)),
        ("Ysolde the Pale", "Magic-User", 1, (7, 14, 10, 17, 9, 12)),
    ],
    "ll-generator.txt": [("Garrick", "Thief", 5, (9, 17, 12, 13, 5, 10))],
    "ll-one-line.txt": [
        ("Hob", "Halfling", 3, (8, 16, 13, 10, 11, 14)),
        ("Sister Anwen", "Cleric", 6, (12, 9, 11, 10, 17, 13)),
    ],
}
SUPERS = {
    "superfudge-notes.txt": [
        (
            "Nightjar",
            {"aim": 2, "speed": 1, "brawn": -1, "spirit": 1},
            {"Burglar": 3, "Bird Watcher": 0},
        )
    ],
    "fudge-classic.txt": [
        (
            "Deputy Vance",
            {"brawn": 1, "speed": 2, "toughness": -1},
            {"Pistol": 3, "Riding/Driving": 2, "Law": 1, "Cooking": 0},
        )
    ],
    "roster-excel.csv": [
        ("Señor Humo", {"brawn": -1, "speed": 3, "aim": 1}, {"Magician": 3, "Pickpocket": 1}),
        ("Dock Boss", {"brawn": 2, "toughness": 1}, {"Brawler": 2}),
        ("Lookout", {"brawn": -1, "speed": 1, "toughness": -1, "aim": 2}, {}),
    ],
}
SAVINGS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian, no mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "a title": lambda text: f"Our campaign, autumn\n\n{text}".encode(),
    "empty lines around": lambda text: f"\n\n{text}\n\n\n".encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "indented": lambda text: ("    " + text.replace("\n", "\n    ")).encode(),
    "real minus signs": lambda text: text.replace("-1", "−1").encode(),
    "split accents": lambda text: text.replace("ñ", "n\u0303").encode(),
}


def text_of(name):
    return (INPUTS / name).read_text(encoding="utf-8-sig")


@pytest.mark.parametrize("name", ADVENTURERS)
def test_adventurers(name):
    assert (
        list(map(adventurer_facts, characters((INPUTS / name).read_bytes()))) == ADVENTURERS[name]
    )


@pytest.mark.parametrize("name", SUPERS)
def test_supers(name):
    assert list(map(super_facts, characters((INPUTS / name).read_bytes()))) == SUPERS[name]


def test_the_rest_of_what_the_inputs_say():
    odo, ysolde = characters(text_of("ll-wiki.txt"))
    assert (odo.background, ysolde.background) == ("Beekeeper", "Scribe")
    assert all(kept in odo.gm_notes for kept in ("Lawful", "cannot write", "light"))
    assert [(one.name, one.reading) for one in odo.counters] == [("hp", "9/11")]
    nightjar = only(text_of("superfudge-notes.txt"))
    assert nightjar.gifts == (Quirk("Light sleeper"),)
    assert nightjar.faults == (Quirk("Wanted by the police", 2),)
    assert nightjar.powers == (Power("Silent flight", "glides from any height without a sound"),)
    assert {one.role for one in characters(text_of("roster-excel.csv"))} == {"npc"}
    [vance] = read(text_of("fudge-classic.txt")).readings
    assert vance.converted and "Luck" in vance.character.gm_notes
    assert [remark.line for remark in vance.unplaced if remark.cause] == [8, 15]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", [*ADVENTURERS, *SUPERS])
def test_how_a_file_is_saved_changes_nothing(name, saving):
    assert characters(SAVINGS[saving](text_of(name))) == characters(text_of(name))


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("name", [*ADVENTURERS, *SUPERS])
def test_letter_case_changes_only_the_names(name, case):
    changed = characters(case(text_of(name)))
    assert repr(changed).lower() == repr(characters(text_of(name))).lower()


@pytest.mark.parametrize("delimiter", [",", "\t", "|"])
def test_the_roster_with_other_delimiters(delimiter):
    text = text_of("roster-excel.csv")
    other = text.replace("; ", "@").replace(";", delimiter).replace("@", "; ")
    assert characters(other.encode("cp1252")) == characters(text)


def test_a_spreadsheets_decimals():
    text = text_of("roster-excel.csv")
    assert characters(text.replace("-1;1;-1;2", "-1,0;1.0;-1.00;2,0")) == characters(text)

"""Standard Fudge sheets: kept as they are or converted, and exported."""

import json
from pathlib import Path

import pytest

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Defense
from tests.formats.sheets import INPUTS, only, read
from tests.gm import Gm

VANCE = INPUTS / "fudge-classic.txt"


@pytest.fixture
def fudge(tmp_path):
    Gm()(["init", tmp_path / "fudge", "--game", "fudge", "--samples"])
    return Gm(tmp_path / "fudge")


@pytest.mark.parametrize("ending", ["txt", "md", "csv", "json"])
def test_our_exports_come_back_whole_and_are_never_converted(fudge, empty, ending):
    fudge("wound troll hurt")
    fudge("count ysolde arrows 12/20")
    fudge("edit ysolde Luck=legendary+2 --points 3 --skill 'River Lore=good'")
    fudge("power ysolde Hawk --new --bonus 'River Lore=superb' --bonus odf=+1 --attack Bow,+2")
    fudge(f"export --all --output all.{ending}")
    assert ending == "json" or "Fudge (gmtool)" in Path(f"all.{ending}").read_text("utf-8")
    assert "\\" not in Path(f"all.{ending}").read_text("utf-8")
    data = empty(f"import all.{ending}")
    assert not any(one["unplaced"] or one["warnings"] for one in data["characters"])
    line = "export --all --format json"
    assert json.loads(empty.text(line)) == json.loads(fudge.text(line))
    assert empty.refused(f"import all.{ending} --game superfudge")["code"] == "wrong_game"


def test_the_flag_or_the_campaign_keeps_a_sheet_as_it_is(fudge, empty):
    for data in (fudge(["import", VANCE]), empty(["import", VANCE, "--game", "fudge"])):
        [one] = data["characters"]
        assert (one["game"], one["converted"], data["notes"]) == ("fudge", False, [])
        assert (one["attributes"]["damage capacity"], one["attributes"]["luck"]) == (-1, 0)
        assert (one["skills"]["pistol"], one["skills"]["swimming"]) == (2, -2)


def test_otherwise_it_is_converted_with_a_note(fudge, empty):
    for data in (empty(["import", VANCE]), fudge(["import", VANCE, "--game", "superfudge"])):
        assert data["characters"][0]["game"] == "superfudge" and "--game fudge" in data["notes"][0]
    stated = "Name: Ox\nGame: Fudge\nBrawn: Good"
    assert read(stated).readings[0].converted and only(stated).game == "superfudge"
    assert only(stated, campaign_game="fudge").attributes == {"Brawn": 1}


@pytest.mark.parametrize(
    ("file", "game"), [("superfudge-notes", "superfudge"), ("ll-generator", "ll")]
)
def test_another_games_sheet_stays_that_games(file, game):
    data = (INPUTS / f"{file}.txt").read_bytes()
    assert only(data, campaign_game="fudge").game == game
    with pytest.raises(GmError, match="sheet"):
        only(data, game="fudge")


@pytest.mark.parametrize(
    "text",
    [
        "Skills: Sword Great\nAttacks: Sword, ODF Strength+3\nDefense: Dodge, DDF +2",
        "Skills: Sword Great\nAttack: Sword=Sword,Str+3\nDefense: Dodge,+2",
        "Skills: Sword Great (ODF: Strength+3)\nDefense: Dodge\nDDF: 2",
        "Skills: Sword Great, ODF Strength+3\nDefense: Dodge (DDF 2)",
        "Skills: Sword Great\nODF: Strength+3 (sword)\nDefense: Dodge, DDF: +2",
    ],
)
def test_damage_factors(text):
    one = only(f"Name: Ox\nStrength: Good\n{text}", game="fudge")
    assert one.attacks == (Attack("Sword", "Sword", odf=Factor("Strength", 3)),)
    assert (one.skills, one.defense) == ({"Sword": 2}, Defense("Dodge", ddf=Factor("", 2)))


def test_words_are_on_the_campaigns_ladder():
    text = "Name: Ox\nStrength: Very Good\nSkills: Sword Great"
    one = only(text, game="fudge", ladder="very-good")
    assert (one.attributes, one.skills) == ({"Strength": 2}, {"Sword": 3})


@pytest.mark.parametrize(
    "text",
    [
        "Name: Tam\nGame: Fudge\nMight: Good\nGrace: Great\nPluck: Poor\nSkills: Bow Great",
        "Name: Tam\nMight +1, Grace +2, Pluck -2\nSkills: Bow Great",
        "Name,Might,Grace,Pluck,Skills\nTam,1,2,-2,Bow Great",
    ],
)
def test_the_campaigns_own_attributes_are_known(fudge, text):
    fudge("config attributes Might,Grace,Pluck")
    Path("tam.txt").write_text(text, encoding="utf-8")
    [tam] = fudge("import tam.txt")["characters"]
    assert (tam["attributes"], tam["skills"]) == ({"might": 1, "grace": 2, "pluck": -2}, {"bow": 2})
    assert not tam["unplaced"] and not tam["warnings"]


def names(traits):
    return [trait.name for trait in traits]


def test_damage_factors_after_a_list_are_no_items_of_it():
    text = "Name: Wolf\nSkills: Bite Good. Gifts: Keen nose. Faults: Hungry. ODF +2, DDF +1."
    one = only(text, game="fudge")
    assert (names(one.gifts), names(one.faults)) == (["Keen nose"], ["Hungry"])
    assert (one.attacks[0].odf.amount, one.defense.ddf.amount) == (2, 1)


def test_headings_in_capitals_are_found_inside_wrapped_lines():
    text = (
        "Name: Odo\nSKILLS Herb Lore: Great\nGIFTS Divine favor; Always keeps his\n"
        "cool FAULTS Owes 3,000 crowns, Pacifist except in self-\ndefense"
    )
    one = only(text, game="fudge")
    assert names(one.gifts) == ["Divine favor", "Always keeps his cool"]
    assert names(one.faults) == ["Owes 3,000 crowns", "Pacifist except in self-defense"]

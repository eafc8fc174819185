"""Invented sheets in the layouts of published ones, and others of each kind."""

import textwrap
from pathlib import Path

import pytest

from gmtool.core.combat.attacks import Factor
from gmtool.core.errors import GmError
from tests.formats.sheets import LAYOUTS, adventurer_facts, characters, only, read, super_facts
from tests.terminal import Terminal

SLINGER = {"Sling": 2, "Cooking": 1}
FUDGE = {
    "two-synonyms": ("Bram Oakes", {"Strength": 1, "Health": 1, "Damage Capacity": 2}, {}),
    "other-attributes": ("Mother Ember", {"Body": -1, "Mind": 2, "Soul": 3}, {}),
    "own-ladder": ("Storm Titan", {"Strength": 6, "Agility": 0}, {}),
    "scale-or-range": ("Dray Ox", {"Strength": 1, "Endurance": 2, "Speed": -2}, {}),
    "ligature": ("Sunniva Roe", {"Reflexes": 2, "Strength": -2}, {}),
    "skill-groups": ("Edda Voss", {"Reflexes": 1}, {"Sabre": 2, "Musket": 1}),
    "colon-heading": ("Nightjar", {"Strength": 1}, {"Gliding": 2, "Burglary": 1}),
    "run-in-heading": ("Tansy Burrow", {"Strength": -2}, SLINGER),
    "wrong-game": ("Tansy Burrow", {"Strength": -2, "Agility": 3}, SLINGER),
    "wrapped-list": ("Ilse Brandt", {"Strength": 1}, {"Fencing": 2, "River Lore": 1, "Riding": 0}),
    "list-runs-on": ("Marsh Hag", {"Strength": 1}, {}),
    "caption-name": ("Odile Marchetti", {"Strength": -1, "Dexterity": 2}, {}),
    "name-extras": ("Marshal Quill", {"Strength": 1, "Willpower": 2}, {}),
    "to-gm-notes": ("Wenna Pike", {"Strength": 1}, {}),
}
LISTED = {
    "colon-heading": (["Silent wings"], [], []),
    "wrapped-list": (["Night Vision", "Never Forgets a Face", "Lucky"], [], []),
    "list-runs-on": (["Webbed feet"], [], ["Fog calling", "Drowning song"]),
}


def sheet(name, **assumptions):
    [reading] = read((LAYOUTS / f"{name}.txt").read_bytes(), **assumptions).readings
    return reading


def facts(one):
    return one.name, one.attributes, one.skills


def lists(one):
    return tuple([item.name for item in part] for part in (one.gifts, one.faults, one.powers))


def warnings(reading):
    return " ".join(warning.text for warning in reading.warnings)


@pytest.mark.parametrize("name", FUDGE)
def test_a_fudge_sheet_kept_and_converted(name):
    kept, converted = sheet(name, game="fudge").character, sheet(name).character
    assert facts(kept) == FUDGE[name]
    assert lists(kept) == lists(converted) == LISTED.get(name, ([], [], []))
    assert (converted.game, converted.name) == ("superfudge", kept.name)
    assert converted.disciplines == {skill: rating + 1 for skill, rating in kept.skills.items()}


def test_the_rest_of_what_the_fudge_sheets_say():
    bram, ember = sheet("two-synonyms").character, sheet("other-attributes").character
    assert (bram.attributes["toughness"], bram.gm_notes) == (1, "Damage Capacity: Great")
    assert super_facts(ember)[1] == {"brawn": -1, "brains": 2, "spirit": 3}
    assert "Colossal" in warnings(sheet("own-ladder", game="fudge"))
    ox = sheet("scale-or-range", game="fudge")
    assert ox.character.scale == 4 and warnings(ox).count("low end") == 2
    attacks = sheet("skill-groups", game="fudge").character.attacks
    assert {a.attribute: a.odf for a in attacks} == {
        "Sabre": Factor("", 3),
        "Musket": Factor("", 4),
    }
    paragraph = (LAYOUTS / "to-gm-notes.txt").read_text("utf-8").splitlines()[1:4]
    assert sheet("to-gm-notes").character.gm_notes == " ".join(map(str.strip, paragraph))
    assert "guess" in warnings(sheet("caption-name")) and not sheet("name-extras").warnings


def test_the_labyrinth_lord_sheets():
    hulda, witch, wystan = map(sheet, ("next-level", "save-bonus", "no-class"))
    assert adventurer_facts(hulda.character)[:3] == ("Hulda Stoneshin", "Dwarf", 1)
    assert "No level" in warnings(hulda)
    assert adventurer_facts(witch.character)[3] == (9, 12, 11, 17, 14, 8)
    assert witch.character.gm_notes == "Saving Throws Int +5, Cha +2"
    assert "No class" in warnings(witch)
    assert adventurer_facts(wystan.character)[1:3] == ("Thief", 3) and "guess" in warnings(wystan)


def test_a_sheet_with_no_name_takes_the_gms(empty):
    error = empty.refused(["import", LAYOUTS / "blank-name.txt"])
    assert "no name" in error["message"] and "--name" in error["hint"]
    data = empty(["import", LAYOUTS / "blank-name.txt", LAYOUTS / "ligature.txt", "--name", "Odo"])
    odo, sunniva = data["characters"]
    assert (odo["name"], odo["class"], odo["level"]) == ("Odo", "Cleric", 2)
    assert sunniva["name"] == "Sunniva Roe"
    notes = empty(["import", LAYOUTS / "next-level.txt", "--name", "Wat"])["notes"]
    assert "--name wasn't used" in notes[0]


@pytest.mark.parametrize(
    "top", ["Name:", "Name: ______", "NAME", "Name ____ Player ____", "Name:\nPlayer: Jo"]
)
def test_other_blank_names(top):
    text = f"{top}\nClass: Cleric\nLevel: 2\nStr 11"
    with pytest.raises(GmError, match="no name"):
        only(text)
    assert adventurer_facts(only(text, name="Odo"))[:3] == ("Odo", "Cleric", 2)


def test_another_programs_json_is_refused_as_that(empty):
    error = empty.refused(["import", LAYOUTS / "foundry.json"])
    assert "Foundry" in error["message"] and "import -" in error["hint"]
    with pytest.raises(GmError, match="Roll20"):
        only('{"schema_version": 3, "character": {"name": "Ox", "attribs": []}}')


def test_a_doubtful_game_is_called_a_guess():
    [reading] = read("Name: Ox\nStrength: 25\nAim: Good").readings
    assert reading.character.game == "superfudge"
    assert all(part in warnings(reading) for part in ("guess", "Labyrinth Lord", "--game"))


@pytest.mark.slow
def test_a_terminal_asks_about_doubts_before_saving(empty):
    Path("ox.txt").write_text("Name: Ox", encoding="utf-8")
    files = f"'{LAYOUTS / 'caption-name.txt'}' '{LAYOUTS / 'blank-name.txt'}' ox.txt"
    with Terminal(empty.root, f"import {files}") as terminal:
        for question, answer in (
            ("[Odile Marchetti]>", ""),
            ("Name>", "Odo"),
            ("[superfudge]>", "ll"),
            ("(Enter for none)>", ""),
        ):
            terminal.see(question)
            terminal.type(answer)
        terminal.finish()
    games = {one["name"]: one["game"] for one in empty("list")["characters"]}
    assert games == {"Odile Marchetti": "superfudge", "Odo": "ll", "Ox": "ll"}


@pytest.mark.parametrize(
    "top",
    [
        "6.311 Ada Finch",
        "12. Ada Finch",
        "#3 Ada Finch",
        "Sample Character: Ada Finch",
        "Ada Finch, Surveyor of the King's Roads and Bridges in the North, 1790",
        "Ada Finch (a surveyor)",
        "Ada Finch - Surveyor",
        "Ada Finch\n\nRoyal Surveyor",
        "Ada Finch\nRoyal Surveyor",
        "Ada Finch\n\nA surveyor from the north",
        "York, 1790\n\nAda Finch",
        "Sample Characters\n\nAda Finch\n\nSurveyor, 1790",
        "6.3 Historical Fiction\n\n6.31 Ada Finch, Surveyor, 1790",
        "# Ada Finch\n## Surveyor, 1790",
        "Ada Finch\n\nGM limits: four attributes (two free levels); thirty\nskill levels",
        "Ada Finch\n\nShe has walked every road north of the river and\nmapped most of them",
    ],
)
def test_a_name_among_numbers_and_captions(top):
    assert only(f"{top}\n\nStrength: Good").name == "Ada Finch"


@pytest.mark.parametrize(
    ("text", "rating", "scale"),
    [
        ("Strength: Good to Great", 1, 0),
        ("Strength: Great-Superb", 2, 0),
        ("Strength Good or Great, Scale 3", 1, 3),
        ("Strength: Good (1) Scale -2", 1, -2),
        ("Strength: Good (Scale +2)", 1, 2),
        ("Strength: Scale 8", 0, 8),
        ("Strength: Scale 3, Great", 2, 3),
        ("Strength: Poor\nStrength/Mass Scale: -4", -2, -4),
        ("Scale 2\nStrength: Good", 1, 2),
        ("Strength: Awesome (+4)", 4, 0),
        ("Strength: Epic +5", 5, 0),
        ("Strength: +5 (Titanic)", 5, 0),
        ("Strength: Very Good (+2)", 2, 0),
        ("Strength: Superb (+4)", 4, 0),
        ("Strength: Average (0)", 0, 0),
        ("STR\nGood", 1, 0),
    ],
)
def test_ranges_scales_and_other_ladders(text, rating, scale):
    one = only(f"Name: Ox\n{text}\nWits: Fair", campaign_game="fudge")
    assert (one.attributes, one.scale) == ({"Strength": rating, "Wits": 0}, scale)


@pytest.mark.parametrize(
    "text",
    [
        "Moxie: Good\nInner Fire: Poor\nSkills: Sling Great, Cooking Good",
        "Moxie Good, Inner Fire Poor\nSkills\nSling (Great)\nCooking (Good)",
        "Attributes: Moxie +1, Inner Fire -2\nSkills: Sling +2 Cooking +1",
        "ATTRIBUTES\nMoxie\nGood\nInner Fire\nPoor\nSKILLS\nSling\nGreat\nCooking\nGood",
        "ATTRIBUTES Moxie Good Inner Fire Poor SKILLS Sling Great Cooking Good",
        "Moxie: Good Inner Fire: PoorSkills: Sling: Great Cooking: Good",
        "Moxie: Good, Inner\nFire: Poor\nSkills: Sling Great, Cook-\ning Good",
        "Moxie: Good, Inner Fire:\nPoor\nSkills: Sling\nGreat\nCooking Good",
        "Moxie: Good\nInner Fire: Poor\n\n"
        "Combat Skills:\nSling: Great\n\nHome Skills:\nCooking: Good",
        "Moxie: Good\nInner Fire: Poor\nSkills:\n\nCombat\nSling: Great\n\nHome\nCooking: Good",
        "Moxie: Good\nInner Fire: Poor\nSkills:\nCombat: Sling Great\nHome:\n  Cooking Good",
        "Moxie: Good\nInner Fire: Poor\n"
        "## Skills\n### Combat\n- Sling: Great\n### Home\n- Cooking: Good",
        "Moxie.....Good\nInner Fire.....Poor\n"
        "Skills: (30 free: 7 taken)\n  Sling:   Great   (4)   Cooking:  Good  (3)",
        "Attributes          Skills\nMoxie: Good         Sling: Great\n"
        "Inner Fire: Poor    Cooking: Good",
        "Attributes\tSkills\nMoxie Good\tSling Great\nInner Fire Poor\tCooking Good",
        "Moxie: Good\tInner Fire: Poor Skills (seven) Sling: Great Cooking: Good",
        "Moxie\tGood\nInner Fire\tPoor\n\nSkills\nSling\tGreat\nCooking\tGood",
        "| Attribute | Level |\n|-|-|\n| Moxie | Good |\n| Inner Fire | Poor |\n\n"
        "| Skill | Level |\n|-|-|\n| Sling | Great |\n| Cooking | Good |",
    ],
)
def test_traits_of_any_name_in_any_layout(text):
    wanted = {"Moxie": 1, "Inner Fire": -2}, SLINGER
    party = characters(f"Tansy\n\n{text}\n\nBram\n\n{text}", game="fudge")
    assert list(map(facts, party)) == [("Tansy", *wanted), ("Bram", *wanted)]


def test_a_skill_may_have_an_attributes_name():
    one = only(
        "Ox\nStrength: Good\nSkills\nSling: Great\nCraft: Fair\nPerception: Poor", game="fudge"
    )
    assert facts(one) == ("Ox", {"Strength": 1}, {"Sling": 2, "Craft": 0, "Perception": -2})


def test_a_bestiary():
    lion, dog = characters(
        """
        Lion:
        Perception: Great
        Strength/Mass Scale: 2
        Skills: Spear Good, Sneak Great; ODF +1, DDF -1
        Fault: Lazy

        Dog:
        Perception: Good
        Fudge points: 2
        Skills:
          Lore, Smells: Great
        """,
        game="fudge",
    )
    assert (lion.name, lion.scale, lion.defense.ddf) == ("Lion", 2, Factor("", -1))
    assert [(attack.label, attack.odf) for attack in lion.attacks] == [("Spear", Factor("", 1))]
    assert facts(dog) == ("Dog", {"Perception": 1}, {"Lore (Smells)": 2})
    assert [(counter.name, counter.value) for counter in dog.counters] == [("Fudge points", 2)]


CLEAN = """Name: Ilse Brandt
Attributes: Strength: Good, Damage Capacity: Great, Perception: Fair, Inner Fire: Poor
Skills: Fencing: Great (4), River Lore: Good (3), Knowledge of the Coast: Fair (2), Riding: Poor (0)
Gifts: Night Vision; Never Forgets a Face; Friends in High Places; Animal Empathy; Lucky
Faults: Owes Money to the Guild, Afraid of Deep Water, Stubborn, Wanted in Three Counties"""


@pytest.mark.parametrize("width", [*range(30, 90, 3), 500])
@pytest.mark.parametrize("run_together", [False, True])
def test_wrapped_at_any_width_it_reads_as_the_clean_sheet(width, run_together):
    paragraphs = [CLEAN.replace("\n", " ")] if run_together else CLEAN.split("\n")
    text = "\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    clean = only(CLEAN, game="fudge")
    assert [len(part) for part in (*facts(clean)[1:], *lists(clean))] == [4, 4, 5, 4, 0]
    assert only(text, game="fudge") == clean, text


@pytest.mark.parametrize(
    "below",
    [
        "She was born in Rome, a long way from any sea.",
        "Real name: HUSH, of Rome",
        "GM: a spy, a liar",
    ],
)
def test_what_follows_a_list_isnt_wrapped_into_it(below):
    one = only(f"Name: Ox\nAim: Good\nGifts: Night Vision, Animal Empathy\n{below}")
    assert lists(one)[0] == ["Night Vision", "Animal Empathy"] and below[4:] in one.gm_notes


@pytest.mark.parametrize(
    "heading", ["Psionic Powers:", "Supernormal Powers (2 free)", "Possessions:", "Contacts (two):"]
)
def test_any_heading_ends_a_list(heading):
    assert lists(only(f"Name: Ox\nAim: Good\nGifts:\nTall\n{heading}\nFog"))[0] == ["Tall"]


@pytest.mark.parametrize(
    "text",
    [
        "Class: Dwarf Next level: 2187\nSCORES",
        "Class: Dwarf XP for next level: 60\nSCORES",
        "Class: Dwarf\nSCORES\nSpell level: 3",
        "Class: Dwarf\nSaves: Str +5, Cha +2\nSCORES",
        "Class: Dwarf\nSCORES\nSaving Throws\nInt +5\nCha -2",
        "Class: Dwarf\nSCORES\nRequirements: Con 9",
        "Class: Dwarf\nAlignment: Good\nEyesight: Poor\nSCORES",
        "Class: Dwarf\nStr 15, Dex 9, Con\n14, Int 8, Wis 11, Cha 10",
    ],
)
def test_a_label_inside_another_gives_no_level_or_score(text):
    scores = "Str 15, Dex 9, Con 14, Int 8, Wis 11, Cha 10"
    [reading] = read(f"Name: Hulda\n{text.replace('SCORES', scores)}").readings
    assert adventurer_facts(reading.character) == ("Hulda", "Dwarf", 1, (15, 9, 14, 8, 11, 10))
    assert warnings(reading) == "No level is given, so it is 1."

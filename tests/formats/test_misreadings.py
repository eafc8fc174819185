"""Sheets that invite a misreading. Each comes out right, or the doubt is reported."""

import csv
import io
import json
from pathlib import Path

import jsonschema
import pytest

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.errors import GmError
from gmtool.formats.read.text import markup
from gmtool.store.sheets import sheet_schema
from tests.formats.sheets import adventurer_facts, characters, only, read
from tests.gm import FIXTURES
from tests.terminal import Terminal

MISREAD = FIXTURES / "misread"
SCORES = "Str 10 Int 15 Wis 9 Dex 13 Con 11 Cha 12"


def reading_of(source, game="fudge"):
    [reading] = read(source, campaign_game=game).readings
    return reading


def published(name, game):
    return reading_of((MISREAD / f"{name}.txt").read_bytes(), game)


def names(items):
    return [item.name for item in items]


def counters(character):
    return {counter.name: counter.value for counter in character.counters}


def warnings(reading):
    return " ".join(warning.text for warning in reading.warnings)


def is_reported(text, reading):
    listed = any(text in remark.text for remark in reading.unplaced)
    return listed and text in reading.character.gm_notes


def test_the_fudge_sheets():
    tolly = published("tick-bullets", "fudge").character
    assert (names(tolly.gifts), names(tolly.faults)) == (["light sleeper"], ["vain"])
    assert counters(tolly) == {"Fudge points": 2}
    orsa = published("gifts-and-faults", "fudge")
    assert orsa.character.skills == {"Sailing": 1, "Lore (Tides)": 2}
    assert is_reported("Keen nose", orsa) and is_reported("or better Resolve roll", orsa)
    ox = published("run-on-range", "fudge")
    assert (ox.character.skills, ox.character.gifts) == ({}, ())
    assert is_reported("Poor to Great", ox) and is_reported("Swamp Footing", ox)
    warden = published("grouped-traits", "fudge")
    assert warden.character.attributes == {"Bodily": 1, "Social": -2}
    assert is_reported("River Skills: Great", warden) and is_reported("All other skills", warden)


def test_the_labyrinth_lord_sheets():
    page = published("page-furniture", "ll")
    assert "'Jump to content' is a guess" in warnings(page)
    assert counters(page.character) == {"gold": 40}
    purse = published("bare-purse", "ll")
    assert counters(purse.character) == {"gold": 40} and is_reported("7sp", purse)
    nessa = published("two-classes", "ll")
    assert adventurer_facts(nessa.character)[:3] == ("Nessa the Quick", "Fighter", 2)
    assert "thief" in warnings(nessa)
    scores = published("two-letter-scores", "ll").character.scores
    assert scores == {"str": 16, "dex": 9, "int": 7, "wis": 12, "con": 14, "cha": 6}
    ilsa = published("slash-title", "ll").character
    assert adventurer_facts(ilsa)[:3] == ("Ilsa Crane", "Cleric", 4)


@pytest.mark.parametrize("campaign_game", ["ll", "superfudge"])
def test_a_monster_is_an_npc_who_has_earned_no_xp(campaign_game):
    moth = published("monster", campaign_game)
    assert (moth.character.game, moth.character.role, moth.character.counters) == ("ll", "npc", ())
    assert is_reported("XP: 20", moth) and "monster" in warnings(moth)


def test_a_henchman_with_morale_is_no_monster():
    kit = only(f"Name: Kit\nClass: Fighter 1\nMorale: 8\n{SCORES}\nXP 200")
    assert (kit.role, counters(kit)) == ("pc", {"xp": 200})


@pytest.mark.parametrize(
    "prose",
    [
        "all other boat skills default to Fair",
        "Good at most sports",
        "Great with children",
        "Superb in woods",
        "Stealth: Fair in towns",
        "Default: Poor",
        "Poor: everything else",
        "Good (+1) or better Resolve roll to walk on",
        "☐ Herbalism: Great",
        "Equipment: Good horse, Lockpicks (Great), Sword: Superb",
    ],
)
def test_prose_with_a_rating_in_it_is_no_trait(prose):
    iva = reading_of(f"Name: Iva\nWits: Good\nSkills:\nRiding: Fair\n{prose}")
    assert (iva.character.attributes, iva.character.skills) == ({"Wits": 1}, {"Riding": 0})
    assert is_reported(prose, iva)


@pytest.mark.parametrize(
    "prose", ["Trained for years under a Master", "Student of the old ways", "Master of none"]
)
def test_nor_is_prose_with_a_level_in_it(prose):
    volt = reading_of(f"Name: Volt\nDisciplines:\n- Chess Expert\n- {prose}", "superfudge")
    assert volt.character.disciplines == {"Chess": 3} and is_reported(prose, volt)


@pytest.mark.parametrize(
    "name", ["Hide in Shadows", "Great Sword", "Jack of All Trades", "People Skills", "Fast-Talk"]
)
def test_a_skill_may_have_small_words_in_its_name(name):
    abe = only(f"Name: Abe\nSkills: Bow: Good, {name}: Fair, Law: Poor", game="fudge")
    assert abe.skills == {"Bow": 1, name: 0, "Law": -2}


@pytest.mark.parametrize(
    "text",
    [
        "58",
        "Page 58 of 107",
        "Categories: Heroes",
        "Privacy policy",
        "☐ Lucky",
        "Yara was born in the hills above the town and never left them.",
    ],
)
def test_what_only_stands_among_the_gifts_is_no_gift(text):
    yara = reading_of(f"Name: Yara\nStrength: Fair\nGifts:\nTall\n{text}")
    assert names(yara.character.gifts) == ["Tall"] and is_reported(text, yara)


@pytest.mark.parametrize("bullet", ["→", "►", "✔", "❌", "☑", "[x]", "o", "\uf0b7", "🔥", "⚔️"])
def test_any_bullet(bullet):
    text = f"★ Juniper ★\n\n{bullet} Body: Good\nGifts\n{bullet} Green thumb"
    juniper = only(text, game="fudge")
    assert (juniper.name, juniper.attributes) == ("Juniper", {"Body": 1})
    assert names(juniper.gifts) == ["Green thumb"]


@pytest.mark.parametrize("public", ["Notes\nTall", "Gifts\n✓ Tall"])
@pytest.mark.parametrize(
    "secret", ["🔒 GM notes\nHUSH", "▸ Secret: a spy\nHUSH", "★ GM only\n✓ HUSH"]
)
def test_a_symbol_before_a_secrets_label_doesnt_cut_the_secret_short(public, secret):
    ox = only(f"Name: Ox\nAim: Good\n{public}\n{secret}")
    assert "HUSH" in ox.gm_notes and "HUSH" not in repr((ox.notes, ox.gifts))


def test_powers_that_each_have_a_description_are_parted_by_commas():
    comet = only("Name: Comet\nPowers: Flight - up to Mach 2, Punch - leaves a trail")
    assert names(comet.powers) == ["Flight", "Punch"]


@pytest.mark.parametrize(
    "top",
    [
        "Name: Ivo\nClass: Fighter/Thief\nLevel: 2/3",
        "Name: Ivo\nClass: Fighter 2 / Thief 3",
        "Ivo, Fighter/Thief 2/3",
    ],
)
def test_of_two_classes_the_first_stands(top):
    ivo = reading_of(f"{top}\n{SCORES}", "ll")
    assert adventurer_facts(ivo.character)[:3] == ("Ivo", "Fighter", 2)
    assert "without Thief" in warnings(ivo)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Treasure: 3 pp, 120 gp, 14 sp", {"gold": 120}),
        ("Purse: 1,250 gp", {"gold": 1250}),
        ("Coins: 7 sp", {}),
        ("Gear: plate mail (450 gp), lantern 9 gp", {}),
        ("Equipment:\nDagger\n3 gp\nGold: 14", {"gold": 14}),
        ("Equipment: rope; Gold: 14", {"gold": 14}),
        ("Retainers:\nMule\nhp 9", {}),
    ],
)
def test_only_her_own_numbers_become_counters(text, wanted):
    assert counters(only(f"Name: Gil\nClass: Thief 1\n{SCORES}\n{text}")) == wanted


def test_a_spells_level_is_not_hers():
    fay = reading_of(f"Name: Fay\nClass: Elf\n{SCORES}\nSpells:\nLevel 2\nWeb\nLevel 3\nFly", "ll")
    assert fay.character.level == 1 and "No level" in warnings(fay)


def test_a_column_of_scores_under_a_column_of_labels_is_not_paired_wrongly():
    edric = reading_of("Name: Edric\nClass: Elf 1\nWIS\nCON\nCHA\n12\n9\n16", "ll")
    assert edric.character.scores["cha"] == 10 and "CHA" in warnings(edric)


def test_a_sheet_that_mostly_found_no_place_is_a_guess():
    top = "Name: Mill\nAim: Good\nThe door is stuck.\nRats nest here.\n"
    assert not reading_of(top).warnings
    assert "3 of its 5 lines found no place" in warnings(reading_of(top + "So do owls."))


def test_a_name_with_no_label_is_said_to_be_a_guess(empty):
    Path("ada.txt").write_text("Ada Finch\nAim: Good", encoding="utf-8")
    assert "a guess, since no Name: label" in empty.text("import ada.txt --dry-run")
    assert empty("import ada.txt --dry-run")["characters"][0]["name_guessed"]
    assert not empty("import ada.txt --name Ada")["characters"][0]["name_guessed"]
    empty("export ada --output ada.md")
    assert not empty("import ada.md --replace")["characters"][0]["name_guessed"]


FIGHTER = "Name: Rolf\nMight: Good\nStamina: Fair\nSkills:\nSword: Great\nPistol: Good\nBow: Fair\n"


@pytest.mark.parametrize(
    "gear",
    [
        "Weapons: Long sword (+3), Pistol (+4)\nArmor: Leather (+1)",
        "Weapons: Long sword +3, Pistol +4\nArmour: +1",
        "\nWeapons\n  Long sword: +3 damage\n  Pistol (ODF 4)\nArmor\n  Leather +1",
    ],
)
def test_plain_weapons_and_armor(gear):
    rolf = reading_of(FIGHTER + gear)
    assert rolf.character.attacks == (
        Attack("Long sword", "Sword", odf=Factor("Might", 3)),
        Attack("Pistol", "Pistol", odf=Factor("", 4), shot="ranged"),
    )
    assert rolf.character.defense.ddf == Factor("Stamina", 1)
    assert list(rolf.character.skills) == ["Sword", "Pistol", "Bow"]
    assert not rolf.warnings and "+" not in rolf.character.gm_notes


@pytest.mark.parametrize("game", ["fudge", "superfudge"])
@pytest.mark.parametrize("weapon", ["whatever he finds", "Sword", "Crossbow +2", "Sword 1d8+1"])
def test_with_any_other_weapon_she_is_said_to_be_unarmed(weapon, game):
    rolf = reading_of(f"{FIGHTER}\nWeapons: {weapon}", game)
    assert not rolf.character.attacks and is_reported(weapon, rolf)
    assert "Rolf will fight unarmed until edited" in warnings(rolf)


def test_armor_that_isnt_plain_is_said_to_add_nothing():
    rolf = reading_of(f"{FIGHTER}\nArmor: Leather +1, Chain +3")
    assert rolf.character.defense.ddf is None and "adds nothing" in warnings(rolf)


@pytest.mark.parametrize(
    ("text", "wounds"),
    [
        ("Hurt", (0, 1, 0, 0, 0)),
        ("Very Hurt (-2) and 2 Scratches", (2, 0, 1, 0, 0)),
        ("Scratch x3", (3, 0, 0, 0, 0)),
        ("Hurt last week", None),
        ("Scratch, Hurt, Very Hurt, Incapacitated, Near Death", None),
    ],
)
def test_wounds_in_words(text, wounds):
    rolf = reading_of(f"{FIGHTER}Wounds: {text}")
    assert rolf.character.wounds == (wounds or (0, 0, 0, 0, 0))
    assert is_reported(text, rolf) == (wounds is None)


@pytest.mark.slow
def test_a_terminal_offers_the_wizard_only_after_doubts(empty):
    Path("sure.txt").write_text("Name: Ox\nAim: Good", encoding="utf-8")
    with Terminal(empty.root, "import sure.txt") as terminal:
        assert terminal.finish() == 0 and "wizard" not in terminal.text
    Path("ada.txt").write_text("Ada Finch\nAim: Good", encoding="utf-8")
    with Terminal(empty.root, "import ada.txt") as terminal:
        terminal.see("Check Ada Finch in the wizard [no]>")
        terminal.type("y")
        terminal.see("Ctrl-C")
        terminal.keys("\x03")
        assert terminal.finish() == 0 and "The import stands" in terminal.text
    assert empty("show ada")["attributes"]["aim"] == 1


def test_pasted_cells_keep_their_quotes():
    jack, wat, odo = characters(
        "Name\tAim\tNotes\tGM notes\n"
        '"Mad" Jack\t1\t"Tiny\ta spy\n'
        "Wat\t2\t6'2\"\ta liar\n"
        'Odo\t0\t"Says ""hm""\nat length"\ta thief\n'
    )
    assert (jack.name, jack.notes, jack.gm_notes) == ('"Mad" Jack', '"Tiny', "a spy")
    assert (wat.notes, wat.gm_notes) == ("6'2\"", "a liar")
    assert (odo.notes, odo.gm_notes) == ('Says "hm"\nat length', "a thief")


def test_an_open_quote_in_a_csv_file_swallows_nothing():
    assert only('Name,Aim\n"Mad" Jack,1').name == '"Mad" Jack'
    with pytest.raises(GmError, match="line 2: a double quote"):
        read('Name,Notes,GM notes\nOx,"Tiny,a spy\nWat,"Tall",a liar')


@pytest.mark.parametrize(
    "text", ["007", "1/2", "True", "1e5", "50%", "3-4", "12:30", "May 4", "1,000", "'007", "=A1"]
)
def test_a_spreadsheet_is_given_no_cell_that_it_would_retype(empty, text):
    sheet = {"name": "Ox", "game": "ll", "level": 3, "player": text, "gm_notes": text}
    Path("ox.json").write_text(json.dumps(sheet), encoding="utf-8")
    empty("import ox.json")
    exported = empty("export ox --format csv")["document"]
    [row] = csv.DictReader(io.StringIO(exported))
    assert (row["Player"], row["GM notes"], row["Level"]) == (f"'{text}", f"'{text}", "3")
    ox = only(exported.encode())
    assert (ox.player, ox.gm_notes) == (text, text)


def test_every_default_in_the_schema_fits_its_own_field():
    schema = sheet_schema()
    for model in schema["$defs"].values():
        for field in model.get("properties", {}).values():
            if field.get("default") is not None:
                jsonschema.validate(field["default"], field | {"$defs": schema["$defs"]})
    assert schema["$defs"]["FudgeAttackEntry"]["properties"]["odf"]["default"] == "Strength"


@pytest.mark.parametrize(
    ("top", "repeated", "cause"),
    [
        ("Name: Ox\nAim: Good\n", "She walks along the river for a while.\n", "notes come to over"),
        ("Name: Ox\nGifts:\n", "- Tall\n", "at most 200"),
        ("", "Some words here\n", "have no place"),
        ("", "Ox\nAim: Good\n\n", "limit is 20,000 sheets"),
        ("Name,Aim\n", "Ox,1\n", "limit of 20,000"),
        ("Name: Ox\nAim: Good\n", "%%a %%b\n", "marks of hidden text"),
        ("Name: Ox\nAim: Good\n", "(", "this line is over the limit"),
    ],
)
def test_input_past_a_limit_is_refused_before_much_of_it_is_read(monkeypatch, top, repeated, cause):
    lines_read = []
    line = markup._line
    monkeypatch.setattr(
        markup, "_line", lambda *args, **dialect: lines_read.append(0) or line(*args, **dialect)
    )
    with pytest.raises(GmError, match=cause):
        read((top + repeated * (1_800_000 // len(repeated))).encode())
    assert len(lines_read) < 5000


@pytest.mark.parametrize(
    "written",
    [
        "Gifts\nLucky\nRich\n\nA Moonbeam Games production",
        "## Gifts\n- Lucky\n- Rich\n\n---\n*A Moonbeam Games production*",
        "Gifts\n- Lucky\n- Rich\nMoonbeam Games",
        "Gifts\nLucky\nRich\nCreated with Moonbeam 2.1",
        "Gifts\nLucky\nRich\nmail@Moonbeam.example",
    ],
)
def test_a_footer_is_no_gift(written):
    reading = reading_of(f"Name: Al\nStrength: Good\n{written}")
    assert names(reading.character.gifts) == ["Lucky", "Rich"] and is_reported("Moonbeam", reading)


@pytest.mark.parametrize(
    ("game", "written"),
    [
        ("fudge", "Skills\nBow: Fair\nTwo-Handed\nSword: Good"),
        ("fudge", "Skills\n- Two-Handed\n  Sword: Good"),
        ("superfudge", "Disciplines\nTwo-Handed\nSword: Expert"),
    ],
)
def test_a_name_that_may_have_wrapped_is_warned_of(game, written):
    reading = reading_of(f"Name: Al\nSpeed: Good\n{written}", game)
    assert "may be the second half of 'Two-Handed'" in warnings(reading)


def test_a_name_wrapped_within_its_column_makes_no_skills():
    reading = reading_of(
        "Name: Al\nSkills\nAcrobatics: Good          Area Knowledge (Lower\n"
        "Climbing: Great             City): Fair"
    )
    assert reading.character.skills == {"Acrobatics": 1} and is_reported("City)", reading)


def test_a_caption_under_a_heading_is_not_the_name():
    sheets = "# The Cardinal\n*Spymaster, NPC*\n\nAim: Great\n\n# Pim\n*Page, NPC*\n\nAim: Poor"
    facts = [(one.name, one.role, one.gm_notes) for one in characters(sheets)]
    assert facts == [("The Cardinal", "npc", "Spymaster, NPC"), ("Pim", "npc", "Page, NPC")]
    assert only("# Owl\nAim: Great\n\n## Allies\nBob, NPC").role == "pc"
    assert only(f"Iron Company\nWulf, Fighter 2\n{SCORES}").name == "Wulf"


def test_a_class_initial_is_no_score():
    cora = only(f"Cora (C1): {SCORES}")
    assert (cora.name, cora.scores["con"]) == ("Cora", 11) and "(C1)" in cora.gm_notes


def test_prose_with_a_secret_is_refused_for_having_no_labels():
    with pytest.raises(GmError, match="holds no character"):
        read("The heron is a retired burglar who lives by the docks.\n\nSecretly he is a spy.")


def test_a_counter_may_end_in_point_zero_and_an_unclear_one_has_its_cause():
    reading = reading_of("Name,Class,HP,XP\nHob,Thief,11.0,2.600\n", "ll")
    assert counters(reading.character) == {"hp": 11}
    assert [remark.cause for remark in reading.unplaced] == [
        "It isn't one whole number, as in 2600."
    ]

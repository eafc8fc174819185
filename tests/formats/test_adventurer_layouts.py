"""One Labyrinth Lord character, or two, written down in many ways."""

import pytest

from tests.formats.sheets import GORM, TAMSIN, adventurer_facts, characters, only, read

SCORES = "Str 9, Dex 17, Con 12, Int 13, Wis 5, Cha 10"
GORMS = "Str 16, Dex 8, Con 15, Int 7, Wis 11, Cha 6"
DOWN = "\n".join(SCORES.replace(" ", ": ").split(",: "))

ONE = {
    "labels": f"Name: Tamsin Reed\nClass: Thief\nLevel: 4\n{DOWN}",
    "name last": f"Class: Thief\nLevel: 4\n{DOWN}\nName: Tamsin Reed",
    "equals": "name = Tamsin Reed\nclass = thief\nlevel = 4\n" + DOWN.replace(":", " ="),
    "dashes": "Name - Tamsin Reed\nClass - Thief\nLevel - 4\n" + DOWN.replace(":", " -"),
    "tight dashes": "Tamsin Reed\nThief 4\nSTR-9 DEX-17 CON-12 INT-13 WIS-5 CHA-10",
    "leaders": "Name....Tamsin Reed\nClass.....Thief\nLevel ... 4\n" + DOWN.replace(": ", "....."),
    "bare name": f"Tamsin Reed\nLevel 4 Thief\n{SCORES}",
    "race first": f"Tamsin Reed\n4th-level thief\nAlignment: Neutral\n{SCORES}",
    "human": f"Tamsin Reed\nHuman Thief 4\n{SCORES}",
    "ordinal human": f"Tamsin Reed, 4th level human thief\n{SCORES}",
    "class with level": f"Character Name: Tamsin Reed\nClass/Level: Thief 4\n{SCORES}",
    "class in the name": f"Name: Tamsin Reed (Thief 4)\n{SCORES}",
    "fields on a line": f"Name: Tamsin Reed Class: Thief Level: 4\nStats: {SCORES}",
    "fields with commas": f"Name: Tamsin Reed, Class: Thief, Level: 4, {SCORES}",
    "strange field between": f"Name: Tamsin Reed   Eyes: green   Class: Thief   Lvl: 4\n{SCORES}",
    "bars": "Tamsin Reed | Thief 4 | " + SCORES.replace(", ", " | "),
    "slashes": "Tamsin Reed - Thief 4\n" + SCORES.replace(", ", " / "),
    "initials": "Tamsin Reed (Thief 4): S9 D17 C12 I13 W5 Ch10",
    "initials with colons": "Tamsin Reed, Thief, level 4\nS:9 I:13 W:5 D:17 C:12 Ch:10",
    "no breaks": "Tamsin Reed Thief 4 STR 9 DEX 17 CON 12 INT 13 WIS 5 CHA 10",
    "stat block": f"Tamsin Reed (Thief 4): AC 7; hp 11; #AT 1; Dmg 1d6; {SCORES}; AL N",
    "score first": "Tamsin Reed\nThief, level 4\n9 STR, 17 DEX, 12 CON, 13 INT, 5 WIS, 10 CHA",
    "score first, down": "Tamsin Reed\nThief 4\n9 Strength\n17 Dexterity (+2)\n12 Constitution\n"
    "13 Intelligence +1\n5 Wisdom\n10 Charisma",
    "bonuses": "Tamsin Reed\nThief 4\n"
    "STR 9 (+0) DEX 17 (+2) CON 12 (0) INT 13 [+1] WIS 5 -2 CHA 10",
    "abbreviated": "Tamsin Reed\nThief 4\nStr. 9, Dex. 17, Con. 12, Int. 13, Wis. 5, Cha. 10.",
    "scores under labels": """
        Tamsin Reed, Thief 4
        STR DEX CON INT WIS CHA
         9  17  12  13   5  10
    """,
    "words after the labels": "Tamsin Reed, Thief 4\nSTR DEX CON INT WIS CHA as rolled\n"
    "9 17 12 13 5 10",
    "markdown": """
        # Tamsin Reed
        *Thief, level 4*

        ## Appearance
        Small and quick.

        ## Ability scores
        | STR | DEX | CON | INT | WIS | CHA |
        |:---:|:---:|:---:|:---:|:---:|:---:|
        | 9 | 17 (+2) | 12 | 13 (+1) | 5 (−2) | 10 |
        ## Equipment
        - Strength potion
    """,
    "markdown table down": """
        Tamsin Reed
        ===========
        **Class:** Thief · **Level:** 4

        | Ability | Score | Mod |
        |---|---|---|
        | **Strength** | 9 | 0 |
        | Dexterity | 17 | +2 |
        | Constitution | 12 | 0 |
        | Intelligence | 13 | +1 |
        | Wisdom | 5 | -2 |
        | Charisma | 10 | 0 |
    """,
    "key-value table": """
        | Field | Value |
        |---|---|
        | Name | Tamsin Reed |
        | Class | Thief |
        | Level | 4 |
        | STR | 9 | INT | 13 |
        | DEX | 17 | WIS | 5 |
        | CON | 12 | CHA | 10 |
    """,
    "one-row table": """
        | Name | Class | Level |
        |---|---|---|
        | Tamsin Reed | Thief | 4 |

        | Str | Dex | Con | Int | Wis | Cha |
        |---|---|---|---|---|---|
        | 9 | 17 | 12 | 13 | 5 | 10 |
    """,
    "bbcode": """
        [size=150][b]Tamsin Reed[/b][/size]
        [b]Class:[/b] Thief [b]Level:[/b] 4
        [list][*][color=#ff0000]STR[/color] 9[*]DEX 17[*]CON 12
        [*]INT 13
        [*]WIS 5
        [*]CHA 10[/list]
    """,
    "bbcode table": """
        [b]Name[/b]: Tamsin Reed
        [i]Thief 4[/i]
        [table][tr][td]Str[/td][td]9[/td][/tr][tr][td]Dex[/td][td]17[/td][/tr]
        [tr][td]Con[/td][td]12[/td][/tr][tr][td]Int[/td][td]13[/td][/tr]
        [tr][td]Wis[/td][td]5[/td][/tr][tr][td]Cha[/td][td]10[/td][/tr][/table]
    """,
    "mediawiki": """
        == Tamsin Reed ==
        '''Class:''' [[Thief]]<br>'''Level:''' 4
        === Abilities ===
        {| class="wikitable"
        ! Str !! Dex !! Con !! Int !! Wis !! Cha
        |-
        | 9 || 17 || 12 || 13 || 5 || 10
        |}
    """,
    "infobox": "{{Character\n| name = Tamsin Reed\n| class = Thief\n| level = 4\n| "
    + SCORES.replace(" ", "=").replace(",=", "\n| ")
    + "\n}}",
    "dokuwiki table": """
        ====== Tamsin Reed ======
        //Class:// Thief\\\\ Level: 4
        ^ Str ^ Dex ^ Con ^ Int ^ Wis ^ Cha ^
        | 9 | 17 | 12 | 13 | 5 | 10 |
    """,
    "ascii frame": """
        +---------------------------+
        | Tamsin Reed               |
        +-------------+-------------+
        | Class: Thief | Level: 4   |
        | STR 9  | DEX 17 | CON 12  |
        | INT 13 | WIS 5  | CHA 10  |
        +-------------+-------------+
    """,
    "quoted mail": "> Name: Tamsin Reed\n> Class: Thief\n> Level: 4\n> " + SCORES,
    "tabs": "Name:\tTamsin Reed\nClass:\tThief\nLevel:\t4\n" + DOWN.replace(" ", "\t"),
    "key-value csv": "Name,Tamsin Reed\nClass,Thief\nLevel,4.0\n" + DOWN.replace(": ", ","),
    "value below": f"Name:\nTamsin Reed\nClass:\nThief\nLevel:\n4\n{SCORES}",
    "bold labels": f"# Tamsin Reed\n**Class** Thief\n**Level** 4\n{SCORES}",
    "no colons": f"Name Tamsin Reed\nClass Thief\nLevel 4\n{SCORES}",
    "under a title": f"Labyrinth Lord Character Sheet\nTamsin Reed\nThief 4\n{SCORES}",
    "html": f"<h1>Tamsin Reed</h1><p><b>Class:</b> Thief<br>Level: 4</p><ul><li>{SCORES}</li></ul>",
    "saves": f"Tamsin Reed\nThief 4\n{SCORES}\nSpeed: 120'\n\nSaving Throws\nSpells: 14\nWands 15",
}

TWO = {
    "blank lines": f"Tamsin Reed\nThief 4\n{SCORES}\n\nGorm\nDwarf 2\n{GORMS}",
    "no blank lines": f"Tamsin Reed\nThief 4\n{SCORES}\nGorm\nDwarf 2\n{GORMS}",
    "title lines": f"Tamsin Reed, Thief 4\n{SCORES}\nGorm, Dwarf 2\n{GORMS}",
    "rules": f"Name: Tamsin Reed\nThief 4\n{SCORES}\n---\nName: Gorm\nDwarf 2\n{GORMS}",
    "class before name": f"Class: Thief 4\nName: Tamsin Reed\n{SCORES}\n\n"
    f"Class: Dwarf 2\nName: Gorm\n{GORMS}",
    "headings": f"# Party\n## Tamsin Reed\nThief 4\n### Stats\n{SCORES}\n### Gear\n- rope\n"
    f"## Gorm\nDwarf 2\n### Stats\n{GORMS}",
    "bullets": f"The party:\n1. Tamsin Reed, Thief 4: {SCORES}\n2. **Gorm** (Dwarf 2) {GORMS}",
    "csv": "Name,Class,Level,STR,DEX,CON,INT,WIS,CHA\n"
    "Tamsin Reed,Thief,4,9,17,12,13,5,10\nGorm,Dwarf,2,16,8,15,7,11,6",
    "tsv in another order": "Player\tCha\tWis\tInt\tCon\tDex\tStr\tLvl\tClass\tCharacter\n"
    "\t10\t5\t13\t12\t17\t9\t4\tthief\tTamsin Reed\n\t6\t11\t7\t15\t8\t16\t2\tDWARF\tGorm",
    "sep line": "sep=;\nName;Class;Level;S;D;C;I;W;Ch\n"
    "Tamsin Reed;Thief;4,0;9,0;17;12;13;5;10\nGorm;Dwarf;2.0;16;8;15;7;11;6",
    "bonus columns": "Name,Class,Level,Str,Str mod,Dex,Con,Int,Wis,Cha,HP\n"
    "Tamsin Reed,Thief,4,9,0,17,12,13,5,10,11\nGorm,Dwarf,2,16,+2,8,15,7,11,6,14",
    "a column each": "Name,Tamsin Reed,Gorm\nClass,Thief,Dwarf\nLevel,4,2\nStr,9,16\nDex,17,8\n"
    "Con,12,15\nInt,13,7\nWis,5,11\nCha,10,6",
    "markdown roster": """
        ## The party
        | Name | Class | Level | Str | Dex | Con | Int | Wis | Cha |
        |---|---|--:|---|---|---|---|---|---|
        | **Tamsin Reed** | Thief | 4 | 9 | 17 | 12 | 13 | 5 | 10 |
        | Gorm | Dwarf | 2 | 16 | 8 | 15 | 7 | 11 | 6 |
    """,
    "columns of spaces": """
        Name         Class  Level  Str  Dex  Con  Int  Wis  Cha
        -----------  -----  -----  ---  ---  ---  ---  ---  ---
        Tamsin Reed  Thief  4      9    17   12   13   5    10
        Gorm         Dwarf  2      16   8    15   7    11   6
    """,
    "narrow columns": """
        Name        Class Level Str Dex Con Int Wis Cha
        Tamsin Reed Thief 4     9   17  12  13  5   10
        Gorm        Dwarf 2     16  8   15  7   11  6
    """,
}


@pytest.mark.parametrize("layout", ONE)
def test_one_adventurer(layout):
    assert adventurer_facts(only(ONE[layout])) == TAMSIN


@pytest.mark.parametrize("layout", TWO)
def test_two_adventurers(layout):
    assert list(map(adventurer_facts, characters(TWO[layout]))) == [TAMSIN, GORM]


@pytest.mark.parametrize(
    ("layout", "kept"),
    [
        ("strange field between", "Eyes: green"),
        ("human", "Human"),
        ("stat block", "AC 7; hp 11; #AT 1; Dmg 1d6\nAL N"),
        ("markdown", "Appearance\nSmall and quick.\nEquipment\nStrength potion"),
        ("saves", "Speed: 120'\nSaving Throws\nSpells: 14\nWands 15"),
        ("markdown table down", ""),
    ],
)
def test_what_has_no_place_goes_in_the_gms_notes(layout, kept):
    assert only(ONE[layout]).gm_notes == kept


def test_a_class_of_the_gms_own_and_a_story_for_a_background():
    one = only(
        f"Wren, 3rd level Hedge Witch\n{SCORES}\n"
        "Background: She grew up in the marsh and left it only when it burned."
    )
    assert (one.character_class, one.level, one.background) == ("Hedge Witch", 3, "")
    assert "grew up in the marsh" in one.gm_notes


def test_missing_scores_and_level_are_announced():
    [reading] = read("Name: Wat\nClass: Fighter\nStr 12\nDex 9").readings
    assert [warning.text for warning in reading.warnings] == [
        "No score is given for CON, INT, WIS and CHA, so 10 stands in.",
        "No level is given, so it is 1.",
    ]


def test_a_secret_with_no_place_goes_in_the_gms_notes():
    one = only(f"Wren\nElf 1\n{SCORES}\nGM plans: a mole\nPowers: Sight\nSecret: it lies")
    assert (one.notes, one.gm_notes) == ("", "GM plans: a mole\nPowers: Sight\nSecret: it lies")

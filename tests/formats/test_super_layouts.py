"""SuperFudge and ordinary Fudge characters, written down in many ways."""

import pytest

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Defense, Quirk
from tests.formats.sheets import ANVIL, KESTREL, characters, only, read, super_facts

RATINGS = "Brawn: Mediocre\nSpeed: Good\nAim: Great"
TRADES = "Disciplines: Pilot (Expert), Bird Watcher (Hobbyist)"
ANVILS = "Brawn: Superb\nToughness: Good\nDisciplines: Smith (Professional)"

ONE = {
    "labels": f"Name: Kestrel\n{RATINGS}\n{TRADES}",
    "one line": "Kestrel: Brawn -1, Speed +1, Aim +2; "
    "Disciplines: Pilot Expert, Bird Watcher Hobby",
    "one line, no labels": "Kestrel - Brawn Mediocre, Speed Good, Aim Great, Pilot (Expert), "
    "Bird Watcher (Hobbyist)",
    "rating first": "Kestrel\nMediocre Brawn, Good Speed, Great Aim\n"
    "Disciplines: Expert Pilot, Hobbyist Bird Watcher",
    "rating first, down": "Kestrel\nAttributes\n-1 Brawn\n+1 Speed\nGreat (+2) Aim\n"
    "Disciplines\nExpert: Pilot\nHobbyist - Bird Watcher",
    "by rung": "Kestrel\nGreat: Aim\nGood: Speed\nFair: Brains, Craft and Spirit\nMediocre: Brawn\n"
    + TRADES,
    "only spaces": "Kestrel\nBrawn Mediocre Speed Good Aim Great\n"
    "Disciplines\nPilot Expert\nBird Watcher Hobbyist",
    "brackets": f"Kestrel\nBrawn (Mediocre), Speed [+1], Aim (Great, +2)\n{TRADES}",
    "number and word": f"Kestrel\nBrawn: -1 (Mediocre)\nSpeed +1 Good\nAim: Great/+2\n{TRADES}",
    "costs": "Kestrel\nBrawn: Mediocre (-3)\nSpeed: Good (3)\nAim: Great (8 points)\n"
    "Disciplines:\n  Pilot: Expert (10)\n  Bird Watcher: Hobbyist [1]",
    "coins": f"Kestrel\n{RATINGS}\nDisciplines: Pilot 3 coins; Bird Watcher: 0",
    "level and coins": f"Kestrel\n{RATINGS}\nDisciplines\n* Pilot - Expert (3 coins)\n"
    "* Bird Watcher, Hobbyist",
    "no heading": f"Kestrel\n{RATINGS}\nPilot: Expert\nBird Watcher (hobby)",
    "command line": "Kestrel\nbrawn=-1 speed=good aim=great\n"
    "Disciplines: Pilot=expert, Bird Watcher=hobby",
    "wrapped list": f"Kestrel\n{RATINGS}\nDisciplines: Pilot (Expert),\n"
    "             Bird Watcher (Hobbyist)",
    "two columns": """
        KESTREL'S SHEET

        Name: Kestrel
        Brawn    Mediocre     Brains  Fair
        Speed    Good         Aim     Great
        DISCIPLINES
        Pilot    Expert       Bird Watcher   Hobbyist
    """,
    "subheadings": """
        # Kestrel
        ## Hideout
        A water tower.
        ## Body
        - Brawn: Mediocre
        - Speed: Good
        ## Mind
        - Aim: Great
        ## Disciplines (11 points)
        1. **Pilot** — Expert
        2. _Bird Watcher_ — Hobbyist
    """,
    "nested bullets": """
        - Name: Kestrel
        - Attributes:
            - Brawn: Mediocre
            - Speed: Good
            - Aim: Great
        - Disciplines:
            - Pilot: Expert
            - Bird Watcher: Hobbyist
        - Role: PC
    """,
    "markdown tables": """
        ## Kestrel
        | Attribute | Rating |
        |---|---|
        | Brawn | Mediocre |
        | Speed | Good |
        | Aim | +2 |

        | Discipline | Level | Coins |
        |---|---|---|
        | Pilot | Expert | 3 |
        | Bird Watcher | Hobbyist | 0 |
    """,
    "table across": """
        **Kestrel**

        Brawn | Speed | Aim
        --- | --- | ---
        Mediocre | Good | Great

        ### Disciplines
        | Name | Level |
        |---|---|
        | Pilot | Expert |
        | Bird Watcher | Hobbyist |
    """,
    "bbcode": """
        [center][b]Kestrel[/b][/center]
        [u]Attributes[/u]
        [b]Brawn[/b] Mediocre | [b]Speed[/b] Good | [b]Aim[/b] Great
        [u]Disciplines[/u]
        [list]
        [*]Pilot: Expert
        [*]Bird Watcher: Hobbyist
        [/list]
    """,
    "key-value csv": "Name;Kestrel\nBrawn;-1,0\nSpeed;Good\nAim;2\n;\nDisciplines;\nPilot;Expert\n"
    "Bird Watcher;Hobbyist",
    "fudge": "Kestrel\nStrength Mediocre, Dexterity Good, Aim Great\n"
    "Skills: Pilot Great, Bird Watcher Mediocre",
    "fudge in numbers": "Kestrel\nSTR -1\nAgility +1\nAim +2\nSkills\nPilot +2\nBird Watcher -1",
    "fudge by rung": "Kestrel\nMediocre Strength\nGood Agility\nGreat Aim\nSkills\n"
    "Great: Pilot\nMediocre Bird Watcher",
}

TWO = {
    "blank lines": f"Kestrel\n{RATINGS}\n{TRADES}\nGifts:\nSharp eyes\n\nAnvil\n{ANVILS}",
    "headings": f"# Kestrel\n{RATINGS}\n{TRADES}\n## Powers\n### Glide\nSoars.\n# Anvil\n{ANVILS}",
    "flat headings": f"## Kestrel\n## Attributes\n{RATINGS}\n{TRADES}\n## Powers\nGlide\n"
    f"## Anvil\n## Attributes\n{ANVILS}",
    "bold names": f"**Kestrel**\n**Attributes**\n{RATINGS}\n{TRADES}\n\n**Anvil**\n{ANVILS}",
    "lines": "Kestrel: Brawn -1, Speed +1, Aim +2. Disciplines: Pilot Expert, Bird Watcher Hobby\n"
    "Anvil: Superb Brawn, Good Toughness, Professional Smith",
    "a column a discipline": "Name,Brawn,Toughness,Speed,Aim,Pilot,Bird Watcher,Smith\n"
    "Kestrel,-1,,1,2.0,Expert,hobby,\nAnvil,Superb,Good,,,,-,Pro",
    "numbered columns": "Name\tBrawn\tToughness\tSpeed\tAim\tDiscipline 1\tLevel 1\tDiscipline 2\t"
    "Level 2\nKestrel\t−1\t0\t+1\t+2\tPilot\tExpert\tBird Watcher\tHobbyist\n"
    "Anvil\t3\t1\t0\t0\tSmith\tProfessional\t\t",
    "lines in a cell": 'Villain,Brawn,Toughness,Speed,Aim,Disciplines\nKestrel,-1,0,1,2,"Pilot: '
    'Expert\nBird Watcher: Hobbyist"\nAnvil,3,1,0,0,"Smith, Professional"',
    "all in two cells": 'Name,Attributes,Skills\nKestrel,"Brawn -1, Speed +1, Aim +2",'
    '"Pilot Great, Bird Watcher Mediocre"\nAnvil,Brawn Superb; Toughness Good,Smith: Good',
    "tight markdown": "|Name|Brawn|Toughness|Speed|Aim|Disciplines|\n|-|-|-|-|-|-|\n"
    "|Kestrel|-1||1|2|Pilot Expert, Bird Watcher Hobbyist|\n|Anvil|3|1|||Smith Pro|",
    "padded csv": ",Name , Brawn , Toughness , Speed , Aim , Disciplines\n"
    ', Kestrel , -1 , , 1 , 2 , "Pilot (Expert), Bird Watcher (Hobbyist)"\n'
    ", Anvil , 3 , 1 , , , Smith (Professional)",
    "header again": "Name,Brawn,Speed,Aim,Disciplines\n"
    "Kestrel,-1,1,2,Pilot: Expert; Bird Watcher: Hobbyist\n\nHenchmen\n"
    "Name,Toughness,Brawn,Disciplines\nAnvil,1,3,Smith: Professional",
}


@pytest.mark.parametrize("layout", ONE)
def test_one_super(layout):
    assert super_facts(only(ONE[layout])) == KESTREL


@pytest.mark.parametrize("layout", TWO)
def test_two_supers(layout):
    assert list(map(super_facts, characters(TWO[layout]))) == [KESTREL, ANVIL]


def test_only_ordinary_fudge_is_called_converted():
    converted = {name for name, text in ONE.items() if read(text).readings[0].converted}
    assert converted == {"fudge", "fudge in numbers", "fudge by rung"}


@pytest.mark.parametrize(
    "text",
    [
        "Faults: Proud, Owes money (to Sal, mostly), Hunted (2)",
        "Flaws: Proud; Owes money (to Sal, mostly); Hunted [2 points]",
        "Faults\n- Proud\n- Owes money (to Sal, mostly)\n- Hunted (-2)",
        "Faults\nProud, Owes money (to Sal, mostly), Hunted (2)",
        "Fault: Proud\nFault: Owes money (to Sal, mostly)\nFault: Hunted=2",
        "Gifts: none   Faults: Proud (1); Owes money (to Sal, mostly); Hunted (2 pts)",
    ],
)
def test_faults(text):
    one = only(f"Name: Kestrel\nAim: Great\n{text}")
    assert one.faults == (Quirk("Proud"), Quirk("Owes money (to Sal, mostly)"), Quirk("Hunted", 2))
    assert (one.gifts, one.notes) == ((), "")


@pytest.mark.parametrize(
    "text",
    [
        "Powers\n- Glide: soars\n  - Downside: needs wind\n  - GM only: borrowed",
        "Power: Glide - soars\nDownside: needs wind\nSecret: borrowed",
        "Powers:\n* **Glide**: soars. Downside: needs wind; GM: borrowed",
        "Powers: Glide: soars; Downside: needs wind; GM only: borrowed",
        "## Powers\n### Glide\nsoars\n\n*Drawback:* needs wind\n\nGM text: borrowed",
        "Powers\n  Glide\n    soars\n    Weakness: needs wind\n    GM notes: borrowed",
    ],
)
def test_a_power_keeps_its_secret_apart(text):
    one = only(f"Name: Kestrel\nAim: Great\n{text}")
    assert one.powers == (Power("Glide", "soars", "borrowed", "needs wind"),)
    assert one.notes == ""


@pytest.mark.parametrize(
    "text",
    [
        "GM notes: a mole\nSpeed: she sells it",
        "## Secrets\na mole\n\nSpeed: she sells it",
        "GM only:\n  a mole\n  Speed: she sells it",
    ],
)
def test_the_gms_notes_never_land_in_the_players(text):
    one = only(f"Name: Kestrel\nAim: Great\n{text}")
    assert (one.gm_notes, one.notes) == ("a mole\nSpeed: she sells it", "")


def test_attacks_defense_and_bonuses():
    one = only(f"""Kestrel (NPC)\n{RATINGS}\n{TRADES}
Attacks: dive=speed,Pilot,+1; sling (Aim +2); harsh words
Defense: Pilot, armor +1
Track: henchman
Powers:
- Feathers (defense +1, dive +2): hard to hit""")
    assert one.attacks == (Attack("dive", "speed", "Pilot", 1), Attack("sling", "aim", None, 2))
    assert (one.role, one.defense, one.track) == ("npc", Defense("Pilot", 1), (2, 1, 1, 1, 0))
    assert one.powers == (Power("Feathers", "hard to hit", bonuses={"defense": 1, "dive": 2}),)
    assert one.gm_notes == "harsh words"


def test_what_is_unclear_is_kept_with_its_cause():
    [reading] = read("""
        Name: Kestrel
        Agility: Good
        Dexterity: Poor
        Skills:
          Pilot
          Cook: 3
          Chess: Legendary
    """).readings
    assert super_facts(reading.character) == ("Kestrel", {"speed": 1}, {})
    assert [(remark.line, remark.cause) for remark in reading.unplaced] == [
        (3, "Speed is given already."),
        (5, "It has no level, such as Student or Expert."),
        (6, "A bare number could be a rating or the points paid."),
        (7, "No discipline level matches Legendary."),
    ]
    assert reading.character.gm_notes == "Dexterity: Poor\nPilot\nCook: 3\nChess: Legendary"


def test_prose_that_mentions_traits_stays_prose():
    prose = ["Strength of purpose marks her.", "She once had Great Brawn, or so she says."]
    one = only(f"Name: Kestrel\n{RATINGS}\n{TRADES}\n\n" + "\n".join(prose))
    assert super_facts(one) == KESTREL
    assert one.gm_notes.split("\n") == prose


def test_names_and_items_that_look_like_labels():
    thief, al = characters(
        "Thief\nAim: Good\nDisciplines\nCraft: Master\nGifts\nGreat Strength\n\nAl\nBrawn: Good"
    )
    assert super_facts(thief) == ("Thief", {"aim": 1}, {"Craft": 4})
    assert (thief.gifts, al.name) == ((Quirk("Great Strength"),), "Al")

"""Reading a sheet with no campaign, and the two characters that many layouts spell out."""

from textwrap import dedent

from gmtool.app.sheets.importing import read_source
from gmtool.formats.read.clues import Assumptions
from tests.gm import FIXTURES

INPUTS = FIXTURES / "inputs"
LAYOUTS = FIXTURES / "layouts"


def read(source, **assumptions):
    data = source if isinstance(source, bytes) else dedent(source).lstrip("\n").encode()
    return read_source(data, "sheet.txt", Assumptions(**assumptions))


def characters(source, **assumptions):
    return [reading.character for reading in read(source, **assumptions).readings]


def only(source, **assumptions):
    [character] = characters(source, **assumptions)
    return character


def adventurer_facts(one):
    return one.name, one.character_class, one.level, tuple(one.scores.values())


def super_facts(one):
    rated = {name: rating for name, rating in one.attributes.items() if rating}
    return one.name, rated, dict(one.disciplines)


TAMSIN = ("Tamsin Reed", "Thief", 4, (9, 17, 12, 13, 5, 10))
GORM = ("Gorm", "Dwarf", 2, (16, 8, 15, 7, 11, 6))
KESTREL = ("Kestrel", {"brawn": -1, "speed": 1, "aim": 2}, {"Pilot": 3, "Bird Watcher": 0})
ANVIL = ("Anvil", {"brawn": 3, "toughness": 1}, {"Smith": 2})

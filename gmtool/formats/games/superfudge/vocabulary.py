"""The words on SuperFudge sheets, and on the ordinary Fudge sheets that convert to them."""

from gmtool.core.games.superfudge.traits import ATTRIBUTES
from gmtool.formats.games.vocabulary import Vocabulary

_SYNONYMS = {
    "brawn": ("str, strength", "might, muscle"),
    "speed": ("dex, dexterity", "agility, agi, reflexes"),
    "toughness": ("con, constitution", "health, damage capacity, endurance, end, stamina"),
    "brains": ("int, intelligence", "reasoning, intellect, smarts"),
    "spirit": ("willpower, will, courage",),
}
_TRAITS = {words: name for name, traits in _SYNONYMS.items() for words in traits}
_FREELY_NAMED = {
    "body": "brawn",
    "physical": "brawn",
    "mind": "brains",
    "mental": "brains",
    "soul": "spirit",
}
FUDGE_ATTRIBUTES = {
    **{word: name for words, name in _TRAITS.items() for word in words.split(", ")},
    **_FREELY_NAMED,
}
"""Where an ordinary Fudge sheet's attributes go."""

GAME = Vocabulary(
    traits={
        **{attribute: attribute for attribute in ATTRIBUTES},
        "speed": "speed, quickness",
        **{words.partition(",")[0]: words for words in _TRAITS},
    },
    fields={"fudge_points": "fudge points, fp"},
    lists={"disciplines": "disciplines, discipline", "perks": "perks, perk", "prices": "prices"},
    levels=(
        "super[ _-]?master",
        "hobby(?:ist)?",
        "student",
        "professional|prof?",
        "expert",
        "master",
    ),
    beside_levels=ATTRIBUTES,
)

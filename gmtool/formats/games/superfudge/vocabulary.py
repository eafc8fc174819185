"""The words on SuperFudge sheets, and on the ordinary Fudge sheets that convert to them."""

from gmtool.core.games.superfudge.traits import ATTRIBUTES
from gmtool.formats.games.vocabulary import Vocabulary

FUDGE_ATTRIBUTES = {
    "str": "brawn",
    "might": "brawn",
    "dex": "speed",
    "agility": "speed",
    "con": "toughness",
    "health": "toughness",
    "int": "brains",
    "reasoning": "brains",
    "willpower": "spirit",
}
"""Where an ordinary Fudge sheet's attributes go."""

GAME = Vocabulary(
    traits={
        **{attribute: attribute for attribute in ATTRIBUTES},
        "speed": "speed, quickness",
        "might": "might, muscle",
        "agility": "agility, agi, reflexes",
        "health": "health, damage capacity, endurance, end, stamina",
        "reasoning": "reasoning, intellect, smarts",
        "willpower": "willpower, will, courage",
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

"""The words on Labyrinth Lord sheets."""

from gmtool.core.games.labyrinth.abilities import ABILITIES, ABILITY_WORDS, CLASSES
from gmtool.formats.games.vocabulary import Vocabulary

_INITIALS = ("s st", "d dx de", "c co cn", "i in", "w wi", "ch")

GAME = Vocabulary(
    traits={key: f"{key}, {word.lower()}" for word, key in ABILITY_WORDS.items()}
    | {"cha": "cha, chr, charisma"},
    fields={
        "class": "class, character class, class/level, class and level, race/class",
        "level": "level, lvl, lv, character level",
        "background": "background, secondary skill, trade, profession, occupation",
    },
    lists={"bleeds": "bleeds"},
    scores=ABILITIES,
    initials={
        w: key for key, words in zip(ABILITIES, _INITIALS, strict=True) for w in words.split()
    },
    classes=CLASSES,
)

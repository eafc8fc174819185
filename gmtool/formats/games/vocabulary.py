"""The words on each game's sheets. Loose text is taken apart before its game is known."""

from collections.abc import Mapping
from dataclasses import field

from gmtool.core.games.labyrinth.rules import ABILITIES, ABILITY_WORDS, CLASSES
from gmtool.core.games.superfudge.traits import ATTRIBUTES, SYNONYMS
from gmtool.core.value_class import value_class


@value_class
class Vocabulary:
    """Labels are by key, with their spellings parted by commas."""

    traits: Mapping[str, str]
    fields: Mapping[str, str]
    lists: Mapping[str, str]
    numbers: tuple[str, ...] = ()
    """The fields whose number needs no colon before it."""
    often_traits: tuple[str, ...] = ()
    """Words that are traits when a ladder word follows, whatever else they may be."""
    scores: tuple[str, ...] = ()
    """The traits that are never negative."""
    initials: Mapping[str, str] = field(default_factory=dict)
    """Short labels for traits, which count only where several stand together."""
    classes: tuple[str, ...] = ()
    before_a_class: tuple[str, ...] = ()
    """Words that may come first, and have no place on a sheet: `Lawful Human Fighter 3`."""
    levels: tuple[str, ...] = ()
    """Patterns for the words that rate a discipline."""
    beside_levels: tuple[str, ...] = ()
    """The traits that a discipline may follow on their line, with no label."""


_SUPERFUDGE = Vocabulary(
    traits={
        **{attribute: attribute for attribute in ATTRIBUTES},
        "speed": "speed, quickness",
        **{words.partition(",")[0]: words for words in SYNONYMS},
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


_INITIALS = ("s st", "d dx de", "c co cn", "i in iq", "w wi ws", "ch")
_KIN = "human half-elf half-elven half-orc gnome elven dwarven male female lawful neutral chaotic"

_LABYRINTH_LORD = Vocabulary(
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
    before_a_class=tuple(_KIN.split()),
)


_OFTEN_ATTRIBUTES = (
    "body mind soul physical mental social perception awareness alertness luck wits wit presence "
    "charm appearance looks empathy intuition insight coordination fitness vigor vigour vitality "
    "resolve grit nerve size mass psyche cunning memory knowledge education magic mana combat "
    "morale move movement senses"
)

_FUDGE = Vocabulary(
    traits={},
    fields={
        "scale": "scale, strength/mass scale, mass/strength scale, strength scale, mass scale, "
        "size scale",
        "odf": "odf, offensive damage factor, offensive damage factors, offensive factors",
        "ddf": "ddf, defensive damage factor, defensive damage factors, defensive factors",
        "ladder": "ladder",
    },
    lists={},
    numbers=("scale", "odf", "ddf"),
    often_traits=tuple(_OFTEN_ATTRIBUTES.split()),
)


def vocabularies() -> list[Vocabulary]:
    return [_SUPERFUDGE, _LABYRINTH_LORD, _FUDGE]

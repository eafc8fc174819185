"""Fudge rulings for Labyrinth Lord: scores, experience, scaling and bleeding."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import field, replace
from typing import ClassVar, Literal, Self

from gmtool.core.dice.ladder import LADDERS
from gmtool.core.dice.methods import METHODS, Dice
from gmtool.core.errors import Fix, GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.core.text.names import best_matches, clean_name, fold, pick
from gmtool.core.text.numbers import parse_number

Experience = Literal["class", "background", "experienced"]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
CLASSES = ("Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User", "Thief")
_LONG_NAMES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
ABILITY_WORDS = dict(zip(_LONG_NAMES, ABILITIES, strict=True))
_BAND_TOPS = (3, 5, 8, 12, 15, 17, 18)


@frozen
class Bleed:
    ability: str
    until: str = ""
    """The stated span. With none, the bleed ends with the game session."""


@frozen
class Adventurer(Character):
    """A Labyrinth Lord character."""

    game: ClassVar[str] = "ll"

    character_class: str = ""
    level: int = 1
    background: str = ""
    scores: Mapping[str, int] = field(default_factory=lambda: dict.fromkeys(ABILITIES, 10))
    bleeds: tuple[Bleed, ...] = ()

    @property
    def class_bonus(self) -> int:
        return 1 + self.level // 3  # R21

    @property
    def worn(self) -> bool:
        return bool(self.effects or self.bleeds)

    def unhurt(self) -> Self:
        return replace(super().unhurt(), bleeds=())


def score_bonus(score: int) -> int:
    return bisect_left(_BAND_TOPS, score) - 3


def roll_scores(dice: Dice, *again: int) -> dict[str, tuple[int, ...]]:
    """3d6 for each ability. `again` numbers a later try."""
    return {ability: METHODS["3d6"].throw(dice.stream(ability, *again)) for ability in ABILITIES}


def parse_ability(text: str) -> str:
    short = [ability.upper() for ability in ABILITIES]
    if len(found := best_matches(text, ABILITY_WORDS)) == 1:
        return ABILITY_WORDS[found[0]]
    return pick(text, short, "an ability", "bad_value").lower()


def parse_score(text: str, ability: str) -> int:
    return parse_number(text, ability.upper(), 3, 18)


def parse_class(text: str) -> str:
    """Any class will do (R24). The book's go by a prefix too, and are spelled the book's way."""
    book = [name for name in CLASSES if len(fold(text)) > 2 and fold(name).startswith(fold(text))]
    return book[0] if book else clean_name(text, "A class")


def rungs_bled(adventurer: Adventurer, ability: str) -> int:
    return sum(bleed.ability == ability for bleed in adventurer.bleeds)


def current_rung(adventurer: Adventurer, ability: str) -> int:
    return score_bonus(adventurer.scores[ability]) - rungs_bled(adventurer, ability)


def bleed(adventurer: Adventurer, ability: str, until: str, ladder: str) -> Adventurer:
    """Lower an ability one rung. Bleeds stack down to Abysmal (R23)."""
    if current_rung(adventurer, ability) <= min(LADDERS[ladder]):
        raise GmError(
            "against_rules",
            f"{adventurer.name}'s {ability.upper()} is Abysmal, and can't bleed further (R23).",
            "Roll for it.",
            fix=Fix("grant_success"),
        )
    return replace(adventurer, bleeds=(*adventurer.bleeds, Bleed(ability, until)))


def experience_words(adventurer: Adventurer) -> dict[str, Experience]:
    """The words that claim experience in a check. The class wins a clash, being worth more."""
    words: dict[str, Experience] = {"background": "background", "experienced": "experienced"}
    if adventurer.background and fold(adventurer.background) != fold(adventurer.character_class):
        words[adventurer.background] = "background"
    return words | dict.fromkeys(filter(None, ("class", adventurer.character_class)), "class")

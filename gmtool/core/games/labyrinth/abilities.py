"""Fudge rulings for Labyrinth Lord: scores, experience, scaling and bleeding."""

from bisect import bisect_left
from dataclasses import replace
from random import Random
from typing import Literal

from gmtool.core.combat.effects import effect_terms
from gmtool.core.dice.ladder import LADDERS, rung_word
from gmtool.core.dice.methods import draw
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import GmError
from gmtool.core.games.characters import ABILITIES, Adventurer, Bleed
from gmtool.core.text.names import best_matches, clean_name, fold, pick
from gmtool.core.text.numbers import parse_number

Experience = Literal["class", "background", "experienced"]

CLASSES = ("Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User", "Thief")
_LONG_NAMES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
ABILITY_WORDS = dict(zip(_LONG_NAMES, ABILITIES, strict=True))
MAX_LEVEL = 99
_BAND_TOPS = (3, 5, 8, 12, 15, 17, 18)


def score_bonus(score: int) -> int:
    return bisect_left(_BAND_TOPS, score) - 3


def roll_score(stream: Random) -> tuple[int, int, int]:
    return draw(stream, 6), draw(stream, 6), draw(stream, 6)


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
            "Roll for it, or grant the success with roll --auto.",
        )
    return replace(adventurer, bleeds=(*adventurer.bleeds, Bleed(ability, until)))


def after_session(adventurer: Adventurer) -> Adventurer:
    return replace(adventurer, bleeds=tuple(bleed for bleed in adventurer.bleeds if bleed.until))


def experience_words(adventurer: Adventurer) -> dict[str, Experience]:
    """The words that claim experience in a check. The class wins a clash, being worth more."""
    words: dict[str, Experience] = {"background": "background", "experienced": "experienced"}
    if adventurer.background and fold(adventurer.background) != fold(adventurer.character_class):
        words[adventurer.background] = "background"
    return words | dict.fromkeys(filter(None, ("class", adventurer.character_class)), "class")


def check_plan(
    adventurer: Adventurer,
    ability: str,
    experience: Experience | None,
    method: str,
    ladder: str,
    scale: int = 0,
) -> RollPlan:
    bonus = score_bonus(adventurer.scores[ability])
    terms = [Term("attribute", f"{ability.upper()} {rung_word(bonus, ladder)}", bonus)]
    if bled := rungs_bled(adventurer, ability):
        terms.append(Term("bleed", "bled", -bled))
    if scale:
        terms.append(Term("scale", "scale", -scale))
    title = ability.upper()
    if experience:
        own = {"class": adventurer.character_class, "background": adventurer.background}
        label = own.get(experience) or experience
        title += f", {label}"
        terms.append(Term("experience", label, 1))
    if experience == "class" and adventurer.level >= 3:
        terms.append(Term("level", f"level {adventurer.level}", adventurer.level // 3))  # R21
    terms += effect_terms(adventurer.effects)
    return RollPlan(method, terms=tuple(terms), ladder=ladder, fumbles=True, title=title)

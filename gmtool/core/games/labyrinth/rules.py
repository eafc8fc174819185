"""The Fudge rulings for Labyrinth Lord: scores, experience, scaling and bleeding."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import ClassVar, Literal, Self

from gmtool.core.combat.effects import effect_terms
from gmtool.core.dice.ladder import LADDERS, rung_word
from gmtool.core.dice.methods import METHODS, Dice
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import MAX_LEVEL, Character
from gmtool.core.games.rules import CheckOptions, Note, Purchase, Raise, Rules, lacking
from gmtool.core.text.names import best_matches, clean_name, fold, pick
from gmtool.core.text.phrases import listed, parse_number
from gmtool.core.value_class import value_class

Experience = Literal["class", "background", "experienced"]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
CLASSES = ("Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User", "Thief")
_LONG_NAMES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
ABILITY_WORDS = dict(zip(_LONG_NAMES, ABILITIES, strict=True))
_BAND_TOPS = (3, 5, 8, 12, 15, 17, 18)
"""The highest score that gives each bonus, from -3 to +3."""


@value_class
class Bleed:
    ability: str
    until: str = ""
    """The stated span. With none, the bleed ends with the game session."""


@value_class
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
    long_names = best_matches(text, ABILITY_WORDS)
    if len(long_names) == 1:
        return ABILITY_WORDS[long_names[0]]
    short = [ability.upper() for ability in ABILITIES]
    return pick(text, short, "an ability", "bad_value").lower()


def parse_score(text: str, ability: str) -> int:
    return parse_number(text, ability.upper(), 3, 18)


def parse_class(text: str) -> str:
    """Any class will do (R24). The book's go by a prefix too, and are spelled the book's way."""
    book = [name for name in CLASSES if len(fold(text)) > 2 and fold(name).startswith(fold(text))]
    return book[0] if book else clean_name(text, "A class")


def rungs_bled(adventurer: Adventurer, ability: str) -> int:
    return sum(1 for bleed in adventurer.bleeds if bleed.ability == ability)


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


def _experience_words(adventurer: Adventurer) -> dict[str, Experience]:
    """The words that claim experience in a check. The class wins a clash, being worth more."""
    words: dict[str, Experience] = {"background": "background", "experienced": "experienced"}
    if adventurer.background and fold(adventurer.background) != fold(adventurer.character_class):
        words[adventurer.background] = "background"
    return words | dict.fromkeys(filter(None, ("class", adventurer.character_class)), "class")


def _experience_terms(adventurer: Adventurer, claims: Sequence[str], note: Note) -> list[Term]:
    claimed = {_experience_words(adventurer)[claim] for claim in claims}
    if len(claimed) > 1:
        note("Class and background don't stack (R21), so only the better counts.")
    if "class" in claimed:
        terms = [Term("experience", adventurer.character_class or "class", 1)]
        if adventurer.class_bonus > 1:
            terms.append(Term("level", f"level {adventurer.level}", adventurer.class_bonus - 1))
        return terms
    if "background" in claimed:
        return [Term("experience", adventurer.background or "background", 1)]
    return [Term("experience", "experienced", 1)] if claimed else []


class LabyrinthLord(Rules[Adventurer]):
    character = Adventurer
    public_fields = ("character_class", "level", "background", "scores", "bleeds")
    trait_kinds = ("ability", "experience")
    currency = ""
    instead = "She can roll and bleed. advance NAME level takes her up, and count keeps hit points."

    def attributes(self, adventurer: Adventurer) -> Mapping[str, str]:
        return ABILITY_WORDS

    def specialties(self, adventurer: Adventurer) -> Iterable[str]:
        return _experience_words(adventurer)

    def check_plan(
        self,
        adventurer: Adventurer,
        traits: Sequence[Sequence[str]],
        options: CheckOptions,
        note: Note,
    ) -> RollPlan:
        abilities, claims = traits
        if options.coins is not None:
            raise lacking(adventurer, "coins")
        if len(abilities) != 1:
            hint = f"Name {listed(map(str.upper, ABILITIES), 'or')}."
            raise GmError("usage", f"A roll for {adventurer.name} takes one ability.", hint)
        ability, ladder = ABILITY_WORDS[abilities[0]], options.ladder
        bonus = score_bonus(adventurer.scores[ability])
        terms = [Term("attribute", f"{ability.upper()} {rung_word(bonus, ladder)}", bonus)]
        if bled := rungs_bled(adventurer, ability):
            terms.append(Term("bleed", "bled", -bled))
        if options.scale:
            terms.append(Term("scale", "scale", -options.scale))
        experience = _experience_terms(adventurer, claims, note)
        title = ", ".join([ability.upper(), *(term.label for term in experience[:1])])
        terms += [*experience, *effect_terms(adventurer.effects, "all", ability)]
        return RollPlan(options.method, (), 0, "", tuple(terms), ladder, fumbles=True, title=title)

    def raised(self, adventurer: Adventurer, purchase: Purchase, /) -> tuple[Raise, Adventurer]:
        """A level is earned with experience, so it costs nothing here."""
        if purchase.kind != "level" or purchase.cost:
            raise lacking(adventurer, "Fudge points")
        if adventurer.level == MAX_LEVEL:
            raise GmError(
                "limit", f"{adventurer.name} is at level {MAX_LEVEL}.", "That is the highest."
            )
        step = Raise("level", str(adventurer.level), str(adventurer.level + 1), 0)
        return step, replace(adventurer, level=adventurer.level + 1)

    def after_session(self, adventurer: Adventurer) -> Adventurer:
        return replace(
            adventurer, bleeds=tuple(bleed for bleed in adventurer.bleeds if bleed.until)
        )


RULES = LabyrinthLord()

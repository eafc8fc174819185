"""The Fudge rulings for Labyrinth Lord."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gmtool.core.combat.effects import effect_terms
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_LEVEL
from gmtool.core.games.labyrinth.abilities import (
    ABILITIES,
    ABILITY_WORDS,
    Adventurer,
    experience_words,
    rungs_bled,
    score_bonus,
)
from gmtool.core.games.rules import CheckOptions, Note, Purchase, Raise, Rules, lacking
from gmtool.core.text.phrases import listed


def _experience_terms(one: Adventurer, claims: Sequence[str], note: Note) -> list[Term]:
    claimed = {experience_words(one)[claim] for claim in claims}
    if len(claimed) > 1:
        note("Class and background don't stack (R21), so only the better counts.")
    if "class" in claimed:
        terms = [Term("experience", one.character_class or "class", 1)]
        if one.class_bonus > 1:
            terms.append(Term("level", f"level {one.level}", one.class_bonus - 1))
        return terms
    if "background" in claimed:
        return [Term("experience", one.background or "background", 1)]
    return [Term("experience", "experienced", 1)] if claimed else []


class LabyrinthLord(Rules[Adventurer]):
    character = Adventurer
    public_fields = ("character_class", "level", "background", "scores", "bleeds")
    trait_kinds = ("ability", "experience")
    currency = ""
    instead = "She can roll and bleed. advance NAME level takes her up, and count keeps hit points."

    def attributes(self, one: Adventurer) -> Mapping[str, str]:
        return ABILITY_WORDS

    def specialties(self, one: Adventurer) -> Iterable[str]:
        return experience_words(one)

    def check_plan(
        self, one: Adventurer, traits: Sequence[Sequence[str]], options: CheckOptions, note: Note
    ) -> RollPlan:
        abilities, claims = traits
        if options.coins is not None:
            raise lacking(one, "coins")
        if len(abilities) != 1:
            hint = f"Name {listed(map(str.upper, ABILITIES), 'or')}."
            raise GmError("usage", f"A roll for {one.name} takes one ability.", hint)
        ability, ladder = ABILITY_WORDS[abilities[0]], options.ladder
        bonus = score_bonus(one.scores[ability])
        terms = [Term("attribute", f"{ability.upper()} {rung_word(bonus, ladder)}", bonus)]
        if bled := rungs_bled(one, ability):
            terms.append(Term("bleed", "bled", -bled))
        if options.scale:
            terms.append(Term("scale", "scale", -options.scale))
        experience = _experience_terms(one, claims, note)
        title = ", ".join([ability.upper(), *(term.label for term in experience[:1])])
        terms += [*experience, *effect_terms(one.effects, "all", ability)]
        return RollPlan(options.method, (), 0, "", tuple(terms), ladder, fumbles=True, title=title)

    def raised(self, one: Adventurer, purchase: Purchase, /) -> tuple[Raise, Adventurer]:
        """A level is earned with experience, so it costs nothing here."""
        if purchase.kind != "level" or purchase.cost:
            raise lacking(one, "Fudge points")
        if one.level == MAX_LEVEL:
            raise GmError("limit", f"{one.name} is at level {MAX_LEVEL}.", "That is the highest.")
        step = Raise("level", str(one.level), str(one.level + 1), 0)
        return step, replace(one, level=one.level + 1)

    def after_session(self, one: Adventurer) -> Adventurer:
        return replace(one, bleeds=tuple(bleed for bleed in one.bleeds if bleed.until))


GAME = LabyrinthLord()

"""SuperFudge's rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gmtool.core.budget import Budget
from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.orders import wound_terms
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.rules import Caution, CheckOptions, CombatRules, Note
from gmtool.core.games.superfudge import advancement, blows, costs, revising
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    Super,
    attribute_terms,
    coins_for,
    find_bonus_target,
    powered,
)


class SuperFudge(CombatRules[Super]):
    character = Super
    public_fields = ("attributes", "disciplines", "perks", "fudge_points", "prices")
    trait_kinds = ("attribute", "discipline")
    currency = "Fudge point"
    instead = "Give her a discipline, or create a character of another game."
    plain_attack = Attack()
    splits_speed = True

    mended = staticmethod(revising.mended)
    raises = staticmethod(advancement.raises)
    raised = staticmethod(advancement.raised)
    offense_plan = staticmethod(blows.offense_plan)
    defense_plan = staticmethod(blows.defense_plan)
    helpless_terms = staticmethod(blows.helpless_terms)

    def attributes(self, hero: Super) -> Mapping[str, str]:
        return ATTRIBUTE_WORDS

    def specialties(self, hero: Super) -> Iterable[str]:
        return hero.disciplines

    def check_plan(
        self, hero: Super, traits: Sequence[Sequence[str]], options: CheckOptions, note: Note
    ) -> RollPlan:
        if options.scale:
            raise GmError(
                "wrong_game",
                f"Scaling is a Labyrinth Lord ruling, and {hero.name} plays SuperFudge.",
                f"Use a modifier, such as {-options.scale:+d}.",
            )
        if any(named[1:] for named in traits):
            message = "A roll takes one attribute and one discipline (R5)."
            raise GmError("against_rules", message, "Pick one of each.", fix=Fix("any_coins"))
        if options.ladder_named and options.ladder != "standard":
            note("SuperFudge characters always use the standard ladder (R3).")
        word, discipline = (next(iter(named), "") for named in traits)
        attribute = ATTRIBUTE_WORDS.get(word, "")
        if not attribute:
            note("No attribute was named, so only the coins count. Amending the roll can add one.")
        terms = attribute_terms(hero, attribute) if attribute else []
        terms += [*wound_terms(hero.wounds, options.no_penalty), *hero.roll_terms()]
        title = ", ".join(filter(None, (attribute.title(), discipline)))
        coins = coins_for(hero, discipline, options.coins)
        return RollPlan(options.method, (), coins, discipline, tuple(terms), title=title)

    def ladder(self, campaign_ladder: str) -> str:
        return "standard"

    def cautions(self, hero: Super, budget: Budget = ()) -> Iterable[Caution]:
        return costs.cautions(hero, budget)

    def points(self, hero: Super) -> int:
        return hero.fudge_points

    def with_points(self, hero: Super, points: int) -> Super:
        return replace(hero, fudge_points=points)

    def bonus_target(self, hero: Super, text: str) -> str:
        return find_bonus_target(text, [attack.label for attack in hero.all_attacks])

    def speed(self, hero: Super) -> int:
        return powered(hero, "speed")


GAME = SuperFudge()

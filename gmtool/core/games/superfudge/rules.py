"""SuperFudge's rules: what goes into a check, an offense and a defense."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gmtool.core.combat.attacks import Attack, Circumstances, wound_terms
from gmtool.core.combat.effects import effect_terms
from gmtool.core.combat.powers import against_terms, power_terms
from gmtool.core.combat.wounds import is_down
from gmtool.core.dice.rolls import RollPlan, Term, term_if_any
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.rules import Caution, CheckOptions, CombatRules, Note
from gmtool.core.games.superfudge import costs
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    GENERAL_BONUSES,
    Super,
    attribute_terms,
    boosted_rating,
    coins_for,
    find_bonus_target,
    mended,
)
from gmtool.core.settings import Budget
from gmtool.core.text.phrases import listed


def half_toughness(toughness: int) -> int:
    """Half, rounded toward Superb (R10)."""
    return -(-toughness // 2)


def offense_plan(hero: Super, now: Circumstances) -> RollPlan:
    """Dice + coins + attribute + weapon + offensive modifier."""
    attack, orders = now.attack, now.orders
    has_own_label = attack.label not in GENERAL_BONUSES
    terms = [
        *attribute_terms(hero, attack.attribute),
        *term_if_any("weapon", attack.label if has_own_label else "weapon", attack.weapon),
        *power_terms(hero.working_powers, "attack", attack.label if has_own_label else ""),
        *term_if_any("tactics", "tactics", now.tactics),
        *now.wound_terms,
        *hero.roll_terms("attack", trait=attack.attribute),
        *term_if_any("modifier", "modifier", orders.mod or 0),
    ]
    coins = coins_for(hero, attack.discipline, orders.coins)
    title = attack.label if has_own_label else attack.attribute.title()
    return RollPlan(now.method, (), coins, attack.discipline or "", tuple(terms), title=title)


def defense_plan(hero: Super, now: Circumstances) -> RollPlan:
    """Dice + coins + Speed portion + half Toughness + defensive modifier, or else as R30 has it."""
    vs, discipline = now.attack.vs, now.orders.defense_discipline
    if discipline is None and not vs:
        discipline = hero.defense.trait
    terms = [
        *([] if vs else _speed_terms(hero, now)),
        *_protection_terms(hero, now),
        *term_if_any("tactics", "tactics", -now.tactics),
        *now.wound_terms,
        *(hero.roll_terms(trait=vs) if vs else hero.roll_terms("defense")),
    ]
    coins = coins_for(hero, discipline, now.orders.defense_coins)
    title = vs.title() or "defense"
    return RollPlan(now.method, (), coins, discipline or "", tuple(terms), title=title)


def helpless_terms(hero: Super, now: Circumstances) -> tuple[Term, ...]:
    """The whole defense of someone who rolls nothing (R16, R33). Another's shield still holds."""
    shields = tuple(effect for effect in hero.effects if effect.giver and not now.attack.vs)
    state = Term("down", "down" if is_down(now.wounds) else "out", -2)
    return (state, *_protection_terms(hero, now), *effect_terms(shields, "defense"))


def _speed_terms(hero: Super, now: Circumstances) -> list[Term]:
    boosts = hero.boosts("speed", hero.attributes["speed"])
    if now.portion == boosted_rating(hero, "speed"):
        terms = [Term("speed", "Speed", hero.attributes["speed"]), *boosts]
    else:
        with_boosts = f" (counting {listed(boost.label for boost in boosts)})" if boosts else ""
        terms = [Term("speed", f"Speed on this blow{with_boosts}", now.portion)]
    return terms + term_if_any("carry", "carried Speed", now.carry)


def _armor_terms(hero: Super) -> list[Term]:
    toughness = hero.attributes["toughness"]
    terms = [Term("toughness", "half Toughness", half_toughness(toughness))]
    for boost in hero.boosts("toughness", toughness):
        # The bonus goes in before halving (R9), so its term is what it adds to the half.
        gain = half_toughness(toughness + boost.value) - half_toughness(toughness)
        terms.append(Term(boost.kind, f"{boost.label} (halved)", gain))
        toughness += boost.value
    return [
        *terms,
        *term_if_any("armor", "armor", hero.defense.armor),
        *power_terms(hero.working_powers, "defense"),
    ]


def _protection_terms(hero: Super, now: Circumstances) -> list[Term]:
    """What protects her whether or not she can move."""
    return [
        *(attribute_terms(hero, now.attack.vs) if now.attack.vs else _armor_terms(hero)),
        *against_terms(hero.working_powers, now.attack),
        *term_if_any("modifier", "modifier", now.orders.defense_mod or 0),
    ]


class SuperFudge(CombatRules[Super]):
    character = Super
    public_fields = ("attributes", "disciplines", "perks", "fudge_points", "prices")
    trait_kinds = ("attribute", "discipline")
    currency = "Fudge point"
    instead = "Give her a discipline, or create a character of another game."
    plain_attack = Attack()
    splits_speed = True

    mended = staticmethod(mended)
    raises = staticmethod(costs.raises)
    raised = staticmethod(costs.raised)
    offense_plan = staticmethod(offense_plan)
    defense_plan = staticmethod(defense_plan)
    helpless_terms = staticmethod(helpless_terms)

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
        if any(len(named) > 1 for named in traits):
            message = "A roll takes one attribute and one discipline (R5)."
            raise GmError("against_rules", message, "Pick one of each.", fix=Fix("any_coins"))
        if options.ladder_named and options.ladder != "standard":
            note("SuperFudge characters always use the standard ladder (R3).")
        word, discipline = (named[0] if named else "" for named in traits)
        attribute = ATTRIBUTE_WORDS.get(word, "")
        if not attribute:
            note("No attribute was named, so only the coins count. Amending the roll can add one.")
        terms = attribute_terms(hero, attribute) if attribute else []
        terms += [*wound_terms(hero.wounds, options.no_penalty), *hero.roll_terms(trait=attribute)]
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
        return boosted_rating(hero, "speed")


RULES = SuperFudge()

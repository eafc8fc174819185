"""What goes into a Fudge offense and defense, and the damage that a hit does."""

from dataclasses import replace

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.combat.effects import SCOPES, effect_terms
from gmtool.core.combat.landing import Judge, Landing
from gmtool.core.combat.orders import Circumstances, Orders
from gmtool.core.combat.powers import against_terms, power_terms
from gmtool.core.combat.wounds import Level, is_down, wound_for_margin
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.frozen import frozen
from gmtool.core.games.fudge.traits import POOR, FudgeCharacter, trait_key, trait_terms
from gmtool.core.games.rules import combat_rules

BRAWLING = Attack("Brawling", "Brawling", odf=Factor("Strength", -1))  # R43
_HURTING_GRAZE = 5


def _flat(kind: str, label: str, value: int) -> list[Term]:
    return [Term(kind, label, value)] if value else []


def own_terms(one: FudgeCharacter, trait: str, now: Circumstances) -> list[Term]:
    """What is in her roll, whether it then serves as an offense or as a defense."""
    return [*trait_terms(one, trait), *now.wound_terms, *one.roll_terms()]


def offense_terms(one: FudgeCharacter, now: Circumstances) -> list[Term]:
    label = now.attack.label
    # A bonus that names a trait is in the trait already.
    own_label = "" if label in (*map(trait_key, one.traits), *SCOPES, "odf", "ddf") else label
    return [
        *power_terms(one.powers, "attack", own_label),
        *effect_terms(one.effects, "attack"),
        *_flat("tactics", "tactics", now.tactics),
        *_flat("modifier", "modifier", now.orders.mod or 0),
    ]


def defense_terms(one: FudgeCharacter, now: Circumstances) -> list[Term]:
    on = "" if now.attack.vs else "defense"
    return [
        *power_terms(one.powers, on),
        *effect_terms(one.effects, on),
        *_flat("tactics", "tactics", -now.tactics),
        *_flat("modifier", "modifier", now.orders.defense_mod or 0),
    ]


def defense_trait(one: FudgeCharacter, orders: Orders) -> str:
    """With none stored, it is her usual attack's skill (R43)."""
    usual = combat_rules(one).find_attack(one, None)
    return orders.defense_discipline or one.defense.discipline or usual.attribute


def offense_plan(one: FudgeCharacter, now: Circumstances) -> RollPlan:
    terms = (*own_terms(one, now.attack.attribute, now), *offense_terms(one, now))
    return RollPlan(now.method, terms=terms, ladder=one.ladder, title=now.attack.label)


def defense_plan(one: FudgeCharacter, now: Circumstances) -> RollPlan:
    trait = now.attack.vs or defense_trait(one, now.orders)
    terms = (*own_terms(one, trait, now), *defense_terms(one, now))
    return RollPlan(now.method, terms=terms, ladder=one.ladder, title="defense")


def helpless_terms(one: FudgeCharacter, now: Circumstances) -> tuple[Term, ...]:
    """The difficulty of a blow that isn't rolled against. Down or out, it is Poor (R44)."""
    difficulty = POOR if now.attack.difficulty is None else now.attack.difficulty
    label = f"difficulty {rung_word(difficulty, one.ladder)}"
    return Term("difficulty", label, difficulty), *_flat(
        "modifier", "modifier", now.orders.defense_mod or 0
    )


def factor_terms(one: FudgeCharacter, factor: Factor | None, which: str) -> list[Term]:
    """`which` is `odf` or `ddf`. With no factor it is her Scale. Wounds don't count (R43)."""
    terms = trait_terms(one, factor.attribute, otherwise=0) if factor and factor.attribute else []
    terms += _flat("scale", "Scale", one.scale if factor is None or factor.attribute else 0)
    gear = "weapon" if which == "odf" else "armor"
    terms += _flat(gear, gear if terms else which.upper(), factor.amount if factor else 0)
    return [*terms, *power_terms(one.powers, which), *effect_terms(one.effects, which)]


@frozen
class FudgeJudge(Judge):
    rolled_against: bool = True
    grazes: bool = True
    least_degree: int = 1

    def landing(self, offense: int, defense: int) -> Landing:
        degree, edge = offense - defense, sum(term.value for term in self.factors)
        if degree < self.least_degree:
            return Landing()
        if self.rolled_against and offense < POOR:
            return Landing(feeble=True)
        if not (self.grazes and degree <= 1):
            return Landing(True, wound_for_margin(degree + edge), degree + edge)
        wound: Level | None = None if edge < 0 else "scratch" if edge < _HURTING_GRAZE else "hurt"
        return Landing(True, wound, degree + edge, graze=True)  # R45


def ddf_terms(one: FudgeCharacter, attack: Attack, named: Factor | None = None) -> list[Term]:
    """Her DDF against `attack` (R48). `named` is the GM's, for this blow."""
    own = [] if attack.vs and not named else factor_terms(one, named or one.defense.ddf, "ddf")
    return [*own, *against_terms(one.powers, attack.kind)]


def judge(
    attacker: FudgeCharacter, defender: FudgeCharacter, now: Circumstances, graze: bool
) -> Judge:
    attack, ddf = now.attack, ddf_terms(defender, now.attack, now.orders.ddf)
    factors = [replace(term, kind="odf") for term in factor_terms(attacker, attack.odf, "odf")]
    factors += [Term("ddf", term.label, -term.value) for term in ddf]
    rolls = attack.difficulty is None and not (is_down(now.wounds) or defender.out)
    return FudgeJudge(tuple(factors), rolls, graze, least_degree=int(rolls))

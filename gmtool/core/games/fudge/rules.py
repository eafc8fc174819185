"""Standard Fudge's rules: what goes into a check, an offense and a defense, and a hit's damage."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from gmtool.core.combat.attacks import (
    Attack,
    Circumstances,
    Factor,
    Judge,
    Landing,
    Orders,
    wound_terms,
)
from gmtool.core.combat.effects import SCOPES, effect_terms
from gmtool.core.combat.powers import against_terms, power_terms
from gmtool.core.combat.wounds import Level, is_down, wound_for_margin
from gmtool.core.dice.ladder import is_rung_word, rung_word
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import GmError
from gmtool.core.games.fudge.traits import (
    POOR,
    FudgeCharacter,
    raised,
    raises,
    trait_key,
    trait_meant,
    trait_terms,
)
from gmtool.core.games.rules import CheckOptions, CombatRules, Note, combat_rules, lacking
from gmtool.core.settings import Settings
from gmtool.core.text.names import best_matches, fold, rekeyed, same_name, trait_name
from gmtool.core.text.phrases import quoted
from gmtool.core.value_class import value_class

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
    return orders.defense_trait or one.defense.trait or usual.attribute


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


@value_class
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


FACTORS = ("odf", "ddf")


class Fudge(CombatRules[FudgeCharacter]):
    character = FudgeCharacter
    public_fields = ("attributes", "skills", "scale", "experience", "ladder")
    trait_kinds = ("attribute", "skill")
    currency = "experience point"
    instead = "She has attributes and skills, and rules fudge says how they are used."
    plain_attack = BRAWLING
    own_rounds = True

    raises = staticmethod(raises)
    raised = staticmethod(raised)
    offense_plan = staticmethod(offense_plan)
    defense_plan = staticmethod(defense_plan)
    helpless_terms = staticmethod(helpless_terms)
    judge = staticmethod(judge)

    def attributes(self, one: FudgeCharacter) -> Mapping[str, str]:
        return {name: trait_key(name) for name in one.attributes}

    def specialties(self, one: FudgeCharacter) -> Iterable[str]:
        return one.skills

    def rated(self, one: FudgeCharacter) -> Mapping[str, str]:
        return {name: trait_key(name) for name in one.traits}

    def own_ladder(self, one: FudgeCharacter) -> str:
        return one.ladder

    def in_campaign(self, one: FudgeCharacter, settings: Callable[[], Settings]) -> FudgeCharacter:
        """The campaign's attributes are Fair unless stated (R40)."""
        unstated = [name for name in settings().attributes if not same_name(name, one.traits)]
        order = (same_name(name, one.attributes) or name for name in settings().attributes)
        first = {name: 0 for name in order if name in one.attributes or name in unstated}
        return replace(one, attributes={**first, **one.attributes}, ladder=settings().ladder)

    def find_attribute(self, one: FudgeCharacter, text: str) -> str:
        """Any trait can be named, since it may be the target's, or one that she lacks."""
        return trait_key(same_name(text, one.traits) or trait_name(text))

    def find_scope(self, one: FudgeCharacter, text: str) -> str:
        if word := same_name(text, (*SCOPES, *FACTORS)):
            return word
        if best_matches(text, (*SCOPES, "offense")) and not same_name(text, one.traits):
            return super().find_scope(one, text)
        return trait_key(same_name(text, one.traits) or trait_name(text))

    def bonus_target(self, one: FudgeCharacter, text: str) -> str:
        labels = {attack.label: attack.label for attack in one.all_attacks}
        targets = {**labels, **{word: word for word in (*SCOPES, *FACTORS)}, **self.rated(one)}
        named = {fold(word): target for word, target in targets.items()} | {"attacks": "attack"}
        return named.get(fold(text)) or self.find_scope(one, text)

    def sorted_traits(
        self, one: FudgeCharacter, words: Sequence[str], new: bool
    ) -> list[list[str]]:
        text = " ".join(words)
        own = [word for word in words if best_matches(word, one.traits) or is_rung_word(word)]
        if (
            not same_name(text, one.traits)
            and not new
            and (len(own) > 1 or any(map(is_rung_word, own)))
        ):
            if rung := next(filter(is_rung_word, own), None):
                hint = f"A difficulty follows vs: vs {rung}"
                raise GmError("unknown_name", f"{one.name} has no {quoted(rung)}.", hint)
            if not best_matches(text, one.traits):
                hint = "Pick one, and add a modifier if the other helps."
                raise GmError("against_rules", "A check takes one trait (R40).", hint)
        trait = trait_meant(one, text, new)
        return [[trait], []] if trait in one.attributes else [[], [trait]]

    def check_plan(
        self,
        one: FudgeCharacter,
        traits: Sequence[Sequence[str]],
        options: CheckOptions,
        note: Note,
    ) -> RollPlan:
        if options.coins is not None or options.scale:
            raise lacking(one, "scaling of checks" if options.scale else "coins")
        trait, one = (
            next(name for named in traits for name in named),
            replace(one, ladder=options.ladder),
        )
        if trait not in one.traits:
            note(f"{one.name} has no {trait}, so it is Poor (R40).")
        terms = (
            *trait_terms(one, trait),
            *wound_terms(one.wounds, options.no_penalty),
            *one.roll_terms(),
        )
        return RollPlan(options.method, terms=terms, ladder=one.ladder, title=trait)

    def mended(self, one: FudgeCharacter) -> FudgeCharacter:
        armed = [power.name for power in one.powers if power.attack]
        return one if one.usual in armed else replace(one, usual="")

    def points(self, one: FudgeCharacter) -> int:
        return one.experience

    def with_points(self, one: FudgeCharacter, points: int) -> FudgeCharacter:
        return replace(one, experience=points)


RULES = Fudge()


def with_trait_renamed(one: FudgeCharacter, old: str, new: str) -> FudgeCharacter:
    keys = trait_key(old), trait_key(new)

    def factor(was: Factor | None) -> Factor | None:
        return replace(was, attribute=new) if was and was.attribute == old else was

    def moved(attack: Attack) -> Attack:
        skill = new if attack.attribute == old else attack.attribute
        return replace(attack, attribute=skill, odf=factor(attack.odf))

    taken = same_name(new, (attack.label for attack in one.all_attacks))
    attacks = (
        replace(moved(a), label=new) if a.label == a.attribute == old and not taken else moved(a)
        for a in one.attacks
    )
    powers = (
        replace(
            power,
            attack=power.attack and moved(power.attack),
            bonuses=rekeyed(power.bonuses, *keys),
            ratings=rekeyed(power.ratings, *keys),
        )
        for power in one.powers
    )
    trait = new if one.defense.trait == old else one.defense.trait
    return replace(
        one,
        attributes=rekeyed(one.attributes, old, new),
        skills=rekeyed(one.skills, old, new),
        attacks=tuple(attacks),
        defense=replace(one.defense, trait=trait, ddf=factor(one.defense.ddf)),
        powers=tuple(powers),
        effects=tuple(replace(e, on=keys[1]) if e.on == keys[0] else e for e in one.effects),
    )


def with_attack_replaced(one: FudgeCharacter, old: Attack, new: Attack | None) -> FudgeCharacter:
    """The powers' bonuses to that attack follow it to its new label, or go when it does."""
    attacks = (new if attack == old else attack for attack in one.attacks)
    one = replace(one, attacks=tuple(filter(None, attacks)))
    general = [*SCOPES, *FACTORS, *one.traits]
    if same_name(old.label, general) or not any(old.label in p.bonuses for p in one.powers):
        return one
    if new and same_name(new.label, general):
        message = f"A power's bonus to {old.label} would become a bonus to all {new.label}."
        raise GmError("bad_value", message, "Use another label.")

    def followed(bonuses: Mapping[str, int]) -> dict[str, int]:
        if new:
            return rekeyed(bonuses, old.label, new.label)
        return {target: n for target, n in bonuses.items() if target != old.label}

    return replace(one, powers=tuple(replace(p, bonuses=followed(p.bonuses)) for p in one.powers))

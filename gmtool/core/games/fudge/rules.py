"""Standard Fudge's rules: what goes into a check, an offense and a defense, and a hit's damage."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from gmtool.core.combat.attacks import (
    Attack,
    Circumstances,
    Factor,
    Judge,
    Landing,
    Orders,
    margin_over,
    wound_terms,
)
from gmtool.core.combat.effects import SCOPES, Effect, effect_terms
from gmtool.core.combat.powers import against_terms, power_terms
from gmtool.core.combat.triggers import Trigger
from gmtool.core.combat.wounds import Level, wound_for_margin
from gmtool.core.dice.ladder import is_rung_word, rung_word
from gmtool.core.dice.rolls import RollPlan, Term, term_if_any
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
from gmtool.core.games.rules import Caution, CheckOptions, CombatRules, Note, combat_rules, lacking
from gmtool.core.settings import Budget, Settings
from gmtool.core.text.names import best_matches, fold, rekeyed, same_name, trait_name
from gmtool.core.text.phrases import quoted, signed
from gmtool.core.value_class import replace, value_class

BRAWLING = Attack("Brawling", "Brawling", odf=Factor("Strength", -1))  # R43
FACTORS = ("odf", "ddf")
_FAIR = 0
_RANGED_DODGE = -2
_HURTING_GRAZE = 5
"""How far ODF must pass DDF for a graze to be a Hurt (R45)."""


def own_terms(hero: FudgeCharacter, trait: str, now: Circumstances) -> list[Term]:
    """What is in her roll, whether it then serves as an offense or as a defense."""
    return [*trait_terms(hero, trait), *now.wound_terms, *hero.roll_terms(trait=trait_key(trait))]


def offense_terms(hero: FudgeCharacter, now: Circumstances) -> list[Term]:
    label = now.attack.label
    # A bonus that names a trait is in the trait already.
    own_label = "" if label in (*map(trait_key, hero.traits), *SCOPES, *FACTORS) else label
    return [
        *power_terms(hero.working_powers, "attack", own_label),
        *effect_terms(hero.effects, "attack", after=("all", trait_key(now.attack.attribute))),
        *term_if_any("tactics", "tactics", now.tactics),
        *term_if_any("modifier", "modifier", now.orders.mod or 0),
    ]


def defense_terms(hero: FudgeCharacter, now: Circumstances) -> list[Term]:
    on = "" if now.attack.vs else "defense"
    hard_to_dodge = on and now.attack.is_shot and now.attack.shot != "thrown"  # R59
    return [
        *term_if_any("shot", "ranged", _RANGED_DODGE if hard_to_dodge else 0),
        *power_terms(hero.working_powers, on),
        *effect_terms(hero.effects, on, after=("all",)),
        *term_if_any("tactics", "tactics", -now.tactics),
        *term_if_any("modifier", "modifier", now.orders.defense_mod or 0),
    ]


def defense_trait(hero: FudgeCharacter, orders: Orders) -> str:
    """What she defends with. If neither orders nor sheet say, her usual attack's skill (R43)."""
    usual = combat_rules(hero).find_attack(hero, None)
    return orders.defense_trait or hero.defense.trait or usual.attribute


def offense_plan(hero: FudgeCharacter, now: Circumstances) -> RollPlan:
    terms = (*own_terms(hero, now.attack.attribute, now), *offense_terms(hero, now))
    return RollPlan(now.method, terms=terms, ladder=hero.ladder, title=now.attack.label)


def defense_plan(hero: FudgeCharacter, now: Circumstances) -> RollPlan:
    trait = now.attack.vs or defense_trait(hero, now.orders)
    terms = (*own_terms(hero, trait, now), *defense_terms(hero, now))
    return RollPlan(now.method, terms=terms, ladder=hero.ladder, title="defense")


def _difficulty_of(attack: Attack) -> int:
    """The GM's. Else Fair for a stored shot, and Poor for a blow at the helpless (R44, R58)."""
    if attack.difficulty is not None:
        return attack.difficulty
    return _FAIR if attack.shot else POOR


def helpless_terms(hero: FudgeCharacter, now: Circumstances) -> tuple[Term, ...]:
    """The difficulty of a blow that isn't rolled against."""
    difficulty = _difficulty_of(now.attack)
    label = f"difficulty {rung_word(difficulty, hero.ladder)}"
    modifier = term_if_any("modifier", "modifier", now.orders.defense_mod or 0)
    return Term("difficulty", label, difficulty), *modifier


def factor_terms(hero: FudgeCharacter, factor: Factor | None, which: str) -> list[Term]:
    """`which` is `odf` or `ddf`. With no factor it is her Scale. Wounds don't count (R43)."""
    terms: list[Term] = []
    if factor and factor.attribute:
        terms += trait_terms(hero, factor.attribute, otherwise=0)
    if factor is None or factor.attribute:
        terms += term_if_any("scale", "Scale", hero.scale)
    if factor:
        gear = "weapon" if which == "odf" else "armor"
        terms += term_if_any(gear, gear if terms else which.upper(), factor.amount)
    return [*terms, *power_terms(hero.working_powers, which), *effect_terms(hero.effects, which)]


@value_class
class FudgeJudge(Judge):
    melee: bool = True
    """It is rolled against, and has no difficulty."""
    grazes: bool = True
    least_degree: int = 1

    def landing(self, offense: int, defense: int) -> Landing:
        degree = margin_over(offense, defense, self.difficulty)
        edge = sum(term.value for term in self.factors)
        dodged = self.difficulty is not None and offense <= defense
        if dodged or degree < self.least_degree:
            return Landing()
        if self.melee and offense < POOR:
            return Landing(feeble=True)
        if not (self.grazes and degree <= 1):
            return Landing(True, wound_for_margin(degree + edge), degree + edge)
        return Landing(True, _graze_wound(edge), degree + edge, graze=True)


def _graze_wound(edge: int) -> Level | None:
    """The wound of a graze (R45). `edge` is ODF - DDF."""
    if edge < 0:
        return None
    return "scratch" if edge < _HURTING_GRAZE else "hurt"


def ddf_terms(hero: FudgeCharacter, attack: Attack, named: Factor | None = None) -> list[Term]:
    """Her DDF against `attack` (R48). `named` is the GM's, for this blow."""
    own = [] if attack.vs and not named else factor_terms(hero, named or hero.defense.ddf, "ddf")
    return [*own, *against_terms(hero.working_powers, attack)]


def judge(
    attacker: FudgeCharacter, defender: FudgeCharacter, now: Circumstances, graze: bool
) -> Judge:
    attack, ddf = now.attack, ddf_terms(defender, now.attack, now.orders.ddf)
    factors = [replace(term, kind="odf") for term in factor_terms(attacker, attack.odf, "odf")]
    factors += [Term("ddf", term.label, -term.value) for term in ddf]
    return judge_with(tuple(factors), attack, resisted=now.resisted, graze=graze)


def judge_with(
    factors: tuple[Term, ...], attack: Attack, *, resisted: bool, graze: bool
) -> FudgeJudge:
    melee = resisted and not attack.is_shot
    difficulty = _difficulty_of(attack) if resisted and attack.is_shot else None
    return FudgeJudge(factors, difficulty, melee, graze, least_degree=1 if melee else 0)


def _scale_cautions(hero: FudgeCharacter) -> Iterator[Caution]:
    """A plain number is all of a factor (R43), which is easy to forget of a giant's club."""
    factors = [(f"{attack.label}'s ODF", attack.odf, "Strength") for attack in hero.all_attacks]
    for what, factor, usual in (*factors, ("the DDF", hero.defense.ddf, "Health")):
        if hero.scale and factor and not factor.attribute:
            brief = f"Scale {signed(hero.scale)} is left out of {what}, a plain number"
            hint = f"To count it, name an attribute, as in {usual}+2."
            yield Caution(f"{hero.name}'s {brief} (R43). {hint}", brief=f"{brief}.")


def _defense_cautions(hero: FudgeCharacter) -> Iterator[Caution]:
    usual = combat_rules(hero).find_attack(hero, None)
    if usual.shot and not hero.defense.trait:
        brief = f"defends with {usual.attribute}, her usual attack's skill"
        hint = "Give her a defense, such as Dodge."
        yield Caution(f"{hero.name} {brief} (R43). {hint}", brief=f"She {brief}.")


def _check_names_one_trait(hero: FudgeCharacter, words: Sequence[str]) -> None:
    """Refuse a difficulty, or two of her traits, that would pass for the name of a new trait."""
    for word in words:
        if is_rung_word(word):
            hint = f"A difficulty follows vs: vs {word}"
            raise GmError("unknown_name", f"{hero.name} has no {quoted(word)}.", hint)
    traits = [word for word in words if best_matches(word, hero.traits)]
    if len(traits) > 1 and not best_matches(" ".join(words), hero.traits):
        hint = "Pick one, and add a modifier if the other helps."
        raise GmError("against_rules", "A check takes one trait (R40).", hint)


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

    def attributes(self, hero: FudgeCharacter) -> Mapping[str, str]:
        return {name: trait_key(name) for name in hero.attributes}

    def specialties(self, hero: FudgeCharacter) -> Iterable[str]:
        return hero.skills

    def rated(self, hero: FudgeCharacter) -> Mapping[str, str]:
        return {name: trait_key(name) for name in hero.traits}

    def own_ladder(self, hero: FudgeCharacter) -> str:
        return hero.ladder

    def in_campaign(self, hero: FudgeCharacter, settings: Callable[[], Settings]) -> FudgeCharacter:
        """The campaign's attributes are Fair unless stated (R40)."""
        unstated = [name for name in settings().attributes if not same_name(name, hero.traits)]
        order = (same_name(name, hero.attributes) or name for name in settings().attributes)
        fair = {name: 0 for name in order if name in hero.attributes or name in unstated}
        return replace(hero, attributes={**fair, **hero.attributes}, ladder=settings().ladder)

    def cautions(self, hero: FudgeCharacter, budget: Budget = ()) -> Iterable[Caution]:
        return (*_scale_cautions(hero), *_defense_cautions(hero))

    def find_attribute(self, hero: FudgeCharacter, text: str) -> str:
        """Any trait can be named, since it may be the target's, or one that she lacks."""
        return trait_key(same_name(text, hero.traits) or trait_name(text))

    def find_scope(self, hero: FudgeCharacter, text: str) -> str:
        if word := same_name(text, (*SCOPES, *FACTORS)):
            return word
        if best_matches(text, (*SCOPES, "offense")) and not same_name(text, hero.traits):
            return super().find_scope(hero, text)
        return trait_key(same_name(text, hero.traits) or trait_name(text))

    def bonus_target(self, hero: FudgeCharacter, text: str) -> str:
        labels = {attack.label: attack.label for attack in hero.all_attacks}
        targets = {**labels, **{word: word for word in (*SCOPES, *FACTORS)}, **self.rated(hero)}
        named = {fold(word): target for word, target in targets.items()} | {"attacks": "attack"}
        return named.get(fold(text)) or self.find_scope(hero, text)

    def sorted_traits(
        self, hero: FudgeCharacter, words: Sequence[str], new: bool
    ) -> list[list[str]]:
        text = " ".join(words)
        if not new and not same_name(text, hero.traits):
            _check_names_one_trait(hero, words)
        trait = trait_meant(hero, text, new)
        return [[trait], []] if trait in hero.attributes else [[], [trait]]

    def check_plan(
        self,
        hero: FudgeCharacter,
        traits: Sequence[Sequence[str]],
        options: CheckOptions,
        note: Note,
    ) -> RollPlan:
        if options.coins is not None or options.scale:
            raise lacking(hero, "scaling of checks" if options.scale else "coins")
        trait = next(name for named in traits for name in named)
        hero = replace(hero, ladder=options.ladder)
        if trait not in hero.traits:
            note(f"{hero.name} has no {trait}, so it is Poor (R40).")
        scale = hero.scale if fold(trait) == "strength" else 0  # R60
        terms = (
            *trait_terms(hero, trait),
            *term_if_any("size", "Scale", scale),
            *wound_terms(hero.wounds, options.no_penalty),
            *hero.roll_terms(trait=trait_key(trait)),
        )
        return RollPlan(options.method, terms=terms, ladder=hero.ladder, title=trait)

    def mended(self, hero: FudgeCharacter) -> FudgeCharacter:
        armed = [power.name for power in hero.powers if power.attack]
        return hero if hero.usual in armed else replace(hero, usual="")

    def points(self, hero: FudgeCharacter) -> int:
        return hero.experience

    def with_points(self, hero: FudgeCharacter, points: int) -> FudgeCharacter:
        return replace(hero, experience=points)


RULES = Fudge()


def with_trait_renamed(hero: FudgeCharacter, old: str, new: str) -> FudgeCharacter:
    """Her attacks, defense, powers and effects all follow the trait to its new name."""
    old_key, new_key = trait_key(old), trait_key(new)

    def renamed_factor(factor: Factor | None) -> Factor | None:
        return replace(factor, attribute=new) if factor and factor.attribute == old else factor

    def renamed_effect(effect: Effect) -> Effect:
        return replace(effect, on=new_key) if effect.on == old_key else effect

    def renamed_attack(attack: Attack) -> Attack:
        return replace(
            attack,
            attribute=new if attack.attribute == old else attack.attribute,
            odf=renamed_factor(attack.odf),
            vs=new_key if attack.vs == old_key else attack.vs,
            inflicts=attack.inflicts and renamed_effect(attack.inflicts),
            also=attack.also and renamed_effect(attack.also),
        )

    def renamed_trigger(trigger: Trigger) -> Trigger:
        actions = (
            replace(action, effect=action.effect and renamed_effect(action.effect))
            for action in trigger.actions
        )
        return replace(trigger, actions=tuple(actions))

    label_is_taken = same_name(new, (attack.label for attack in hero.all_attacks))
    attacks = []
    for attack in hero.attacks:
        if attack.label == attack.attribute == old and not label_is_taken:
            attack = replace(attack, label=new)
        attacks.append(renamed_attack(attack))
    powers = (
        replace(
            power,
            attack=renamed_attack(power.attack) if power.attack else None,
            bonuses=rekeyed(power.bonuses, old_key, new_key),
            ratings=rekeyed(power.ratings, old_key, new_key),
            gives=rekeyed(power.gives, old_key, new_key),
            when=tuple(map(renamed_trigger, power.when)),
            gm_when=tuple(map(renamed_trigger, power.gm_when)),
        )
        for power in hero.powers
    )
    effects = map(renamed_effect, hero.effects)
    trait = new if hero.defense.trait == old else hero.defense.trait
    return replace(
        hero,
        attributes=rekeyed(hero.attributes, old, new),
        skills=rekeyed(hero.skills, old, new),
        attacks=tuple(attacks),
        defense=replace(hero.defense, trait=trait, ddf=renamed_factor(hero.defense.ddf)),
        powers=tuple(powers),
        effects=tuple(effects),
    )


def with_attack_replaced(hero: FudgeCharacter, old: Attack, new: Attack | None) -> FudgeCharacter:
    """The powers' bonuses to that attack follow it to its new label, or go when it does."""
    attacks = (new if attack == old else attack for attack in hero.attacks)
    hero = replace(hero, attacks=tuple(filter(None, attacks)))
    general = [*SCOPES, *FACTORS, *hero.traits]
    if same_name(old.label, general) or not any(
        old.label in power.bonuses for power in hero.powers
    ):
        return hero
    if new and same_name(new.label, general):
        message = f"A power's bonus to {old.label} would become a bonus to all {new.label}."
        raise GmError("bad_value", message, "Use another label.")

    def followed(bonuses: Mapping[str, int]) -> dict[str, int]:
        if new:
            return rekeyed(bonuses, old.label, new.label)
        return {target: bonus for target, bonus in bonuses.items() if target != old.label}

    powers = (replace(power, bonuses=followed(power.bonuses)) for power in hero.powers)
    return replace(hero, powers=tuple(powers))

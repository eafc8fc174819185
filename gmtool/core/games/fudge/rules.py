"""Standard Fudge's rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from gmtool.core.combat.effects import SCOPES
from gmtool.core.combat.orders import wound_terms
from gmtool.core.dice.ladder import is_rung_word
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.errors import GmError
from gmtool.core.games.fudge import advancement, blows
from gmtool.core.games.fudge.traits import FudgeCharacter, trait_key, trait_meant, trait_terms
from gmtool.core.games.rules import CheckOptions, CombatRules, Note, lacking
from gmtool.core.settings import Settings
from gmtool.core.text.names import best_matches, fold, same_name, trait_name
from gmtool.core.text.phrases import quoted

FACTORS = ("odf", "ddf")


class Fudge(CombatRules[FudgeCharacter]):
    character = FudgeCharacter
    public_fields = ("attributes", "skills", "scale", "experience", "ladder")
    trait_kinds = ("attribute", "skill")
    currency = "experience point"
    instead = "She has attributes and skills, and rules fudge says how they are used."
    plain_attack = blows.BRAWLING
    own_rounds = True

    raises = staticmethod(advancement.raises)
    raised = staticmethod(advancement.raised)
    offense_plan = staticmethod(blows.offense_plan)
    defense_plan = staticmethod(blows.defense_plan)
    helpless_terms = staticmethod(blows.helpless_terms)
    judge = staticmethod(blows.judge)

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


GAME = Fudge()

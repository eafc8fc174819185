"""A character's rolls as she would make them now, planned by the rules that judge them."""

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.blows import defense_plan, offense_plan
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.orders import Orders
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import CheckOptions, combat_rules, rules_of
from gmtool.core.settings import Settings


@frozen
class Ready:
    settings: Settings
    stance: Stance = Stance()

    def check(self, one: Character, word: str) -> RollPlan:
        """`word` names one of her attributes or specialties."""
        rules = rules_of(one.game)
        traits = [[word], []] if word in rules.attributes(one) else [[], [word]]
        options = CheckOptions(self.settings.method, rules.ladder(self.settings.ladder))
        return rules.check_plan(one, traits, options, lambda _: None)

    def offense(self, one: Combatant, attack: Attack) -> RollPlan:
        fighter = Fighter(one, self.stance)
        wounds = fighter.judged_wounds(self.settings.round_end)
        return offense_plan(fighter, Orders(), wounds, self.settings.method, attack)

    def defense(self, one: Combatant) -> RollPlan:
        """Her next, against a plain blow."""
        fighter = Fighter(one, self.stance)
        wounds, plain = fighter.judged_wounds(self.settings.round_end), fighter.rules.plain_attack
        return defense_plan(fighter, Orders(), wounds, self.settings.method, plain)[0]


def attacks_of(one: Combatant) -> list[Attack]:
    """All that she can make, the usual one first."""
    rules = combat_rules(one)
    usual = rules.find_attack(one, None)
    armed = (power for power in one.powers if power.on or not power.form)
    attacks = [*(one.attacks or [rules.plain_attack]), *(p.attack for p in armed if p.attack)]
    return sorted(attacks, key=lambda attack: attack != usual)

"""A Fudge round: simultaneous melee, with one roll each (R46, R47)."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gmtool.core.combat.attacks import Attack, Circumstances
from gmtool.core.combat.exchange import Blow, Interruption, first_standing
from gmtool.core.combat.rounds import Need, Offense, Referee
from gmtool.core.dice.rolls import Roll, RollPlan, Term
from gmtool.core.games.fudge import rules
from gmtool.core.games.fudge.rules import FudgeJudge
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.core.value_class import value_class


@value_class
class _Aim:
    """A blow as declared, before any roll."""

    offense: Offense
    blow: Blow
    melee: bool
    """It isn't a shot, and its target is in a state to defend."""


def least_degree(best_lead: int | None, usual: int) -> int:
    """What an outnumbered fighter needs, given her best attacker's lead over her defense (R47)."""
    if best_lead is None or best_lead < 0:
        return usual
    return 2 if best_lead == 0 else sys.maxsize


class MeleeReferee(Referee):
    def play(self) -> None:
        # Everything lands together, so whatever the GM allows counts for the whole round.
        self.allowed, self.to_come = self.to_come, []
        for one in self.allowed:
            self._allow(one)
        aims = list(self._aims())
        self.foes: defaultdict[str, set[str]] = defaultdict(set)
        for aim in (aim for aim in aims if aim.melee):
            self.foes[aim.blow.defender.key].add(aim.blow.attacker.key)
        self.rolls: dict[str, Roll] = {}
        made = [aim for aim in aims if aim.blow.outcome != "lost"]
        facing = (aim.blow.defender.key for aim in made if aim.melee and not aim.offense.attack.vs)
        for key in dict.fromkeys([*(aim.blow.attacker.key for aim in aims), *facing]):
            self.rolls[key] = self._one_roll(key, [a for a in aims if a.blow.attacker.key == key])
        aims = sorted(map(self._with_offense, aims), key=lambda aim: -aim.blow.offense.total)
        # Effects wait for the round's close, so that they have all their rounds ahead of them.
        self._land_all(aims)

    def _here(self, key: str) -> list[Interruption]:
        return [one for one in self.allowed if (one.attacker, one.slot) == (key, None)]

    def _aims(self) -> Iterator[_Aim]:
        made: Counter[str] = Counter()
        for strike in self.exchange.strikes:
            key = strike.attacker
            attack = self.exchange.attack_of(strike, self.fighters[key])
            offense = Offense(strike, made[key], attack, Roll(()))
            made[key] += 1
            self.fighters[key] = self.fighters[key].after_attack(attack)
            for slot, target in enumerate(strike.targets):
                ward = first_standing(target, key, self._unfit)
                if self._unfit(key) and not self.exchange.orders_for(key).force:
                    lost = self._unmade(offense, slot, ward, "lost")
                    yield _Aim(offense, replace(lost, held=self.fighters[key].character.out), False)
                    continue
                own = [
                    one
                    for one in self.allowed
                    if (one.attacker, one.nth, one.slot) == (key, offense.nth, slot)
                ]
                blow = self._aimed(offense, slot, ward, [*self._here(ward), *own])
                yield _Aim(
                    offense, blow, attack.difficulty is None and not self._unfit(blow.defender.key)
                )

    def _now(self, key: str, attack: Attack) -> tuple[FudgeCharacter, Circumstances]:
        fighter, orders = self.fighters[key], self.exchange.orders_for(key)
        assert isinstance(fighter.character, FudgeCharacter)
        now = Circumstances(
            self.exchange.method, orders, self.judged[key], attack, fighter.stance.tactics
        )
        return fighter.character, now

    def _pressed(self, key: str) -> list[Term]:
        others = len(self.foes[key]) - 1
        return [Term("outnumbered", f"{others + 1} foes", -others)] if others > 0 else []

    def _one_roll(self, key: str, own: Sequence[_Aim]) -> Roll:
        """With her first attack's skill if she attacks, and otherwise her defense trait."""
        one, now = self._now(key, own[0].offense.attack if own else rules.BRAWLING)
        trait = now.attack.attribute if own else rules.defense_trait(one, now.orders)
        terms = (*rules.own_terms(one, trait, now), *self._pressed(key))
        plan = RollPlan(
            now.method, terms=terms, ladder=one.ladder, title=now.attack.label if own else trait
        )
        if not own and not now.orders.dice and now.orders.defense_dice:
            # Her one roll is her defense, so that is what the GM gave its dice as.
            first, *rest = now.orders.defense_dice
            moved = replace(now.orders, dice=(first,), defense_dice=tuple(rest))
            self.exchange = self.exchange.with_orders(key, moved)
        targets = tuple(dict.fromkeys(aim.blow.defender.name for aim in own))
        need = Need("roll", key, self.fighters[key], 0, targets=targets)
        return self._roll(need, "offense", plan, self._here(key))

    def _with_offense(self, aim: _Aim) -> _Aim:
        """Extra attacks share her dice, each with its own skill (R48)."""
        key, attack = aim.blow.attacker.key, aim.offense.attack
        one, now = self._now(key, attack)
        roll = self.rolls[key]
        if roll.terms[0].kind != "total":
            allowed = (i.modifier for i in self._here(key) if i.modifier)
            own = (*rules.own_terms(one, attack.attribute, now), *self._pressed(key), *allowed)
            roll = replace(roll, terms=(roll.terms[0], *own))
        terms = (*roll.terms, *rules.offense_terms(one, now))
        offense = replace(roll, terms=terms, title=attack.label, roller=aim.blow.attacker)
        return replace(aim, blow=replace(aim.blow, offense=offense))

    def _defense_against(self, aim: _Aim) -> Roll:
        blow, attack = aim.blow, aim.offense.attack
        if attack.vs or not aim.melee:
            place = (blow.attacker.key, blow.nth, blow.slot)
            here = [one for one in self.allowed if (one.attacker, one.nth, one.slot) == place]
            return self._defense(blow, attack, here)
        roll = self.rolls[blow.defender.key]
        terms = (*roll.terms, *rules.defense_terms(*self._now(blow.defender.key, attack)))
        return replace(roll, terms=terms, title="defense", roller=blow.defender)

    def _land_all(self, aims: Sequence[_Aim]) -> None:
        made = [aim for aim in aims if aim.blow.outcome != "lost"]
        defenses = {id(aim): self._defense_against(aim) for aim in made}
        judges = {id(aim): self._judge_of(aim.blow, aim.offense.attack) for aim in made}
        leads: defaultdict[str, list[int]] = defaultdict(list)
        for aim in (aim for aim in made if aim.melee and self._pressed(aim.blow.defender.key)):
            leads[aim.blow.defender.key].append(aim.blow.offense.total - defenses[id(aim)].total)
        for aim in aims:
            blow = aim.blow
            if isinstance(judge := judges.get(id(aim)), FudgeJudge):
                defense, best = defenses[id(aim)], max(leads[blow.attacker.key], default=None)
                needed = least_degree(best, judge.least_degree)
                if judge.least_degree <= blow.offense.total - defense.total < needed:
                    blow = replace(blow, foiled="outnumbered")
                blow = self._land(
                    blow, aim.offense.attack, defense, replace(judge, least_degree=needed)
                )
            self.blows.append(blow)


REFEREE = MeleeReferee

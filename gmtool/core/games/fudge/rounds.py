"""A Fudge round: simultaneous melee, with one roll each (R46, R47)."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gmtool.core.combat.attacks import Attack, Circumstances
from gmtool.core.combat.exchange import Blow, Interruption, Place, first_standing
from gmtool.core.combat.rounds import Need, Offense, Referee
from gmtool.core.dice.rolls import Roll, RollPlan, Term
from gmtool.core.games.fudge import rules
from gmtool.core.games.fudge.rules import FudgeJudge
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.core.value_class import replace, value_class


@value_class
class _Aim:
    """A blow as declared, before any roll."""

    offense: Offense
    blow: Blow
    melee: bool
    """It isn't a shot, and its target can defend, and needs to."""


def least_degree(best_lead: int | None, usual: int) -> int:
    """What an outnumbered fighter needs, given her best attacker's lead over her defense (R47)."""
    if best_lead is None or best_lead < 0:
        return usual
    return 2 if best_lead == 0 else sys.maxsize


class MeleeReferee(Referee):
    """Everyone rolls once, for offense and defense alike, and all the blows land together."""

    def play(self) -> None:
        # Everything lands together, so whatever the GM allows counts for the whole round.
        self.allowed, self.to_come = self.to_come, []
        for interruption in self.allowed:
            self._apply(interruption)
        aims = list(self._aims())
        self.foes: defaultdict[str, set[str]] = defaultdict(set)
        for aim in aims:
            if aim.melee:
                self.foes[aim.blow.defender.key].add(aim.blow.attacker.key)
        self.rolls: dict[str, Roll] = {}
        struck = [aim for aim in aims if aim.blow.outcome != "lost"]
        facing = (
            aim.blow.defender.key for aim in struck if aim.melee and not aim.offense.attack.vs
        )
        for key in dict.fromkeys([*(aim.blow.attacker.key for aim in aims), *facing]):
            own_aims = [aim for aim in aims if aim.blow.attacker.key == key]
            self.rolls[key] = self._one_roll(key, own_aims)
        aims = sorted(map(self._with_offense, aims), key=lambda aim: -aim.blow.offense.total)
        # Effects wait for the round's close, so that they have all their rounds ahead of them.
        self._land_all(aims)

    def _before_roll_of(self, key: str) -> list[Interruption]:
        """The interruptions that came while her one roll was awaited."""
        return [
            interruption
            for interruption in self.allowed
            if (interruption.attacker, interruption.slot) == (key, None)
        ]

    def _allowed_at(self, place: Place) -> list[Interruption]:
        return [interruption for interruption in self.allowed if interruption.place == place]

    def _aims(self) -> Iterator[_Aim]:
        attacks_made: Counter[str] = Counter()
        for strike in self.exchange.strikes:
            key = strike.attacker
            attack = self.exchange.attack_of(strike, self.fighters[key])
            strike = self._spread(strike, attack)
            offense = Offense(strike, attacks_made[key], attack, Roll(()))
            attacks_made[key] += 1
            self.fighters[key] = self.fighters[key].after_attack(attack)
            for slot, target in enumerate(strike.targets):
                ward = first_standing(target, key, self._unfit)
                if lost := self._lost(offense, slot, ward):
                    yield _Aim(offense, lost, False)
                    continue
                here = [*self._before_roll_of(ward), *self._allowed_at((key, offense.nth, slot))]
                blow = self._aimed(offense, slot, ward, here)
                defends = not (blow.immune or self._unfit(blow.defender.key))
                melee = defends and attack.difficulty is None
                yield _Aim(offense, blow, melee)

    def _circumstances(self, key: str, attack: Attack) -> tuple[FudgeCharacter, Circumstances]:
        fighter, orders = self.fighters[key], self.exchange.orders_for(key)
        character = fighter.as_judged(self.judged[key])
        assert isinstance(character, FudgeCharacter)
        now = Circumstances(
            self.exchange.method, orders, self.judged[key], attack, fighter.stance.tactics
        )
        return character, now

    def _outnumbered_terms(self, key: str) -> list[Term]:
        others = len(self.foes[key]) - 1
        return [Term("outnumbered", f"{others + 1} foes", -others)] if others > 0 else []

    def _one_roll(self, key: str, aims: Sequence[_Aim]) -> Roll:
        """Her roll: with her first attack's skill if she has `aims`, or else her defense trait."""
        character, now = self._circumstances(
            key, aims[0].offense.attack if aims else rules.BRAWLING
        )
        trait = now.attack.attribute if aims else rules.defense_trait(character, now.orders)
        terms = (*rules.own_terms(character, trait, now), *self._outnumbered_terms(key))
        plan = RollPlan(
            now.method,
            terms=terms,
            ladder=character.ladder,
            title=now.attack.label if aims else trait,
        )
        if not aims and not now.orders.dice and now.orders.defense_dice:
            # Her one roll is her defense, so that is what the GM gave its dice as.
            first, *rest = now.orders.defense_dice
            moved = replace(now.orders, dice=(first,), defense_dice=tuple(rest))
            self.exchange = self.exchange.with_orders(key, moved)
        targets = tuple(dict.fromkeys(aim.blow.defender.name for aim in aims))
        need = Need("roll", key, self.fighters[key], 0, targets=targets)
        return self._roll(need, "offense", plan, self._before_roll_of(key))

    def _with_offense(self, aim: _Aim) -> _Aim:
        """Extra attacks share her dice, each with its own skill (R48)."""
        key, attack = aim.blow.attacker.key, aim.offense.attack
        character, now = self._circumstances(key, attack)
        roll = self.rolls[key]
        if roll.terms[0].kind != "total":
            modifiers = (
                interruption.modifier
                for interruption in self._before_roll_of(key)
                if interruption.modifier
            )
            own = (
                *rules.own_terms(character, attack.attribute, now),
                *self._outnumbered_terms(key),
                *modifiers,
            )
            roll = replace(roll, terms=(roll.terms[0], *own))
        terms = (*roll.terms, *rules.offense_terms(character, now))
        offense = replace(roll, terms=terms, title=attack.label, roller=aim.blow.attacker)
        return replace(aim, blow=replace(aim.blow, offense=offense))

    def _defense_against(self, aim: _Aim) -> Roll:
        blow, attack = aim.blow, aim.offense.attack
        if attack.vs or not aim.melee:
            here = self._allowed_at((blow.attacker.key, blow.nth, blow.slot))
            return self._defense(blow, attack, here)
        roll = self.rolls[blow.defender.key]
        terms = (*roll.terms, *rules.defense_terms(*self._circumstances(blow.defender.key, attack)))
        return replace(roll, terms=terms, title="defense", roller=blow.defender)

    def _land_all(self, aims: Sequence[_Aim]) -> None:
        struck = [aim for aim in aims if aim.blow.outcome != "lost" and not aim.blow.immune]
        defenses = {id(aim): self._defense_against(aim) for aim in struck}
        judges = {id(aim): self._judge_of(aim.blow, aim.offense.attack) for aim in struck}
        # For each outnumbered fighter, how far each blow at her is ahead of her defense.
        leads: defaultdict[str, list[int]] = defaultdict(list)
        for aim in struck:
            defender = aim.blow.defender.key
            if aim.melee and len(self.foes[defender]) > 1:
                leads[defender].append(aim.blow.offense.total - defenses[id(aim)].total)
        for aim in aims:
            blow, judge = aim.blow, judges.get(id(aim))
            if isinstance(judge, FudgeJudge):
                defense = defenses[id(aim)]
                best_lead = max(leads[blow.attacker.key], default=None)
                needed = least_degree(best_lead, judge.least_degree)
                if judge.least_degree <= blow.offense.total - defense.total < needed:
                    blow = replace(blow, foiled="outnumbered")
                judge = replace(judge, least_degree=needed)
                blow = self._land(blow, aim.offense.attack, defense, judge)
            self._record(blow, aim.offense)


REFEREE = MeleeReferee

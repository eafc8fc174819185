"""A Fudge round: simultaneous melee and shots, with one roll each (R46, R47, R58, R59)."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gmtool.core.combat.attacks import Attack, Circumstances, margin_over
from gmtool.core.combat.exchange import Blow, Interruption, Place, first_standing, is_resisted
from gmtool.core.combat.rounds import Need, Offense, Referee, outnumbered_terms
from gmtool.core.dice.rolls import Roll, RollPlan, Term, term_if_any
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
        self.dodged: defaultdict[str, list[Blow]] = defaultdict(list)
        """The shots that each fighter dodges."""
        for aim in filter(self._is_dodged, aims):
            self.dodged[aim.blow.defender.key].append(aim.blow)
        self.shooters = {aim.blow.attacker.key for aim in aims if aim.offense.attack.is_shot}
        self.rolls: dict[str, Roll] = {}
        self.dodges: dict[str, Roll] = {}
        """The rolls of those who dodge on dice of their own."""
        facing = (aim.blow.defender.key for aim in aims if self._meets_one_roll(aim))
        for key in dict.fromkeys([*(aim.blow.attacker.key for aim in aims), *facing]):
            own_aims = [aim for aim in aims if aim.blow.attacker.key == key]
            self.rolls[key] = self._one_roll(key, own_aims)
        aims = sorted(map(self._with_offense, aims), key=lambda aim: -aim.blow.offense.total)
        # Effects wait for the round's close, so that they have all their rounds ahead of them.
        self._land_all(aims)

    def _is_dodged(self, aim: _Aim) -> bool:
        """Ask it once every attack is declared, since whoever attacks doesn't dodge (R59)."""
        blow, attack, key = aim.blow, aim.offense.attack, aim.blow.defender.key
        if not attack.is_shot or attack.vs or blow.outcome == "lost" or blow.immune:
            return False
        orders = self.exchange.orders_for(key)
        return is_resisted(attack, self.fighters[key], orders, self.judged[key])

    def _meets_one_roll(self, aim: _Aim) -> bool:
        """Whether its target defends against it with her one roll."""
        if self._is_dodged(aim):
            return not self.exchange.orders_for(aim.blow.defender.key).given_defense_dice
        return aim.melee and not aim.offense.attack.vs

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
                melee = defends and not attack.is_shot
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
        return outnumbered_terms(len(self.foes[key]))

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
            # They serve her dodge as well, if she has one.
            given = now.orders.defense_dice
            left = given if self.dodged[key] else given[1:]
            moved = replace(now.orders, dice=given[:1], defense_dice=left)
            self.exchange = self.exchange.with_orders(key, moved)
        targets = tuple(dict.fromkeys(aim.blow.defender.name for aim in aims))
        need = Need("roll", key, self.fighters[key], 0, targets=targets, foes=tuple(self.foes[key]))
        return self._roll(need, "offense", plan, self._before_roll_of(key))

    def _rolled_with(self, key: str, trait: str) -> Roll:
        """Her one roll's dice, with that trait. A player's own total can't be taken apart."""
        roll = self.rolls[key]
        if roll.terms[0].kind == "total":
            return roll
        character, now = self._circumstances(key, rules.BRAWLING)
        modifiers = (
            interruption.modifier
            for interruption in self._before_roll_of(key)
            if interruption.modifier
        )
        own = (*rules.own_terms(character, trait, now), *self._outnumbered_terms(key), *modifiers)
        return replace(roll, terms=(roll.terms[0], *own))

    def _with_offense(self, aim: _Aim) -> _Aim:
        """Extra attacks share her dice, each with its own skill (R48)."""
        key, attack = aim.blow.attacker.key, aim.offense.attack
        character, now = self._circumstances(key, attack)
        roll = self._rolled_with(key, attack.attribute)
        terms = (*roll.terms, *rules.offense_terms(character, now))
        offense = replace(roll, terms=terms, title=attack.label, roller=aim.blow.attacker)
        return replace(aim, blow=replace(aim.blow, offense=offense))

    def _shooters_defense(self, key: str) -> Roll:
        """Her one roll, with her defense trait in place of the skill that she shot with (R58)."""
        attack = self.exchange.attack_of(self.exchange.strike_by(key, 0), self.fighters[key])
        character, now = self._circumstances(key, attack)
        trait, skill = rules.defense_trait(character, now.orders), now.attack.attribute
        roll = self._rolled_with(key, trait)
        if roll.terms[0].kind != "total":
            return roll
        defending, shooting = (
            sum(term.value for term in rules.own_terms(character, name, now))
            for name in (trait, skill)
        )
        swap = term_if_any("skill", f"{trait} for {skill}", defending - shooting)
        return replace(roll, terms=(*roll.terms, *swap))

    def _dodge(self, blow: Blow) -> Roll:
        """Her dodge on the dice that the GM gave for it: one roll, for every shot at her."""
        key = blow.defender.key
        if key not in self.dodges:
            character, now = self._circumstances(key, rules.BRAWLING)
            own = rules.own_terms(character, rules.defense_trait(character, now.orders), now)
            terms = (*own, *self._outnumbered_terms(key))
            plan = RollPlan(now.method, terms=terms, ladder=character.ladder, title="defense")
            places = ((shot.attacker.key, shot.nth, shot.slot) for shot in self.dodged[key])
            here = [interruption for place in places for interruption in self._allowed_at(place)]
            index, foes = len(self.throws[key, "defense"]), tuple(self.foes[key])
            need = Need("defense", key, self.fighters[key], index, blow=blow, foes=foes)
            self.dodges[key] = self._roll(need, "defense", plan, here)
        return self.dodges[key]

    def _defense_against(self, aim: _Aim) -> Roll:
        blow, attack, key = aim.blow, aim.offense.attack, aim.blow.defender.key
        if self._meets_one_roll(aim):
            roll = self._shooters_defense(key) if key in self.shooters else self.rolls[key]
        elif self._is_dodged(aim):
            roll = self._dodge(blow)
        else:
            here = self._allowed_at((blow.attacker.key, blow.nth, blow.slot))
            return self._defense(blow, attack, here)
        terms = (*roll.terms, *rules.defense_terms(*self._circumstances(key, attack)))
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
                degree = margin_over(blow.offense.total, defense.total, judge.difficulty)
                if judge.least_degree <= degree < needed:
                    blow = replace(blow, foiled="outnumbered")
                judge = replace(judge, least_degree=needed)
                blow = self._land(blow, aim.offense.attack, defense, judge)
            else:  # It does nothing, but others may have landed since it was aimed.
                blow = replace(blow, wounds=self.fighters[blow.defender.key].character.wounds)
            self._record(blow, aim.offense)


REFEREE = MeleeReferee

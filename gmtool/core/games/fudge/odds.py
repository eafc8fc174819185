"""Fudge's rounds of melee and shots, as the odds play them. Tests hold both to `MeleeReferee`."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from operator import itemgetter
from typing import Literal, NamedTuple

from gmtool.core.combat.attacks import Attack, Orders
from gmtool.core.combat.exchange import defense_plan
from gmtool.core.combat.wounds import UNHURT
from gmtool.core.dice.rolls import Term
from gmtool.core.games.fudge import rules
from gmtool.core.games.fudge.rounds import least_degree
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.core.odds.battles import Kernel
from gmtool.core.odds.blows import HARMS
from gmtool.core.odds.duel import Chances, Duel, State
from gmtool.core.odds.habits import Lineup
from gmtool.core.odds.rolls import bonus, luck_of
from gmtool.core.odds.simulation import Battle, Random, Sides, Swing, land
from gmtool.core.odds.states import IMMUNE, Memo, Move, Offense, StanceState, WoundState
from gmtool.core.value_class import replace


def _total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


class _Guard(NamedTuple):
    """Her defense against one move."""

    dice: Literal["one roll", "own", "none"]
    """Whether it shares her one roll, has dice of its own, or is only a difficulty."""
    bonus: int
    ddf: int


class _Footing:
    """What she brings to a round, before her dice, her wounds and the number of her foes."""

    def __init__(self, stance: StanceState, attack: Attack | None, method: str) -> None:
        character = stance.fighter.character
        assert isinstance(character, FudgeCharacter)
        self.stance, self._character, self._method = stance, character, method
        self.odf = _total(rules.factor_terms(character, attack.odf, "odf")) if attack else 0
        # She parries with her first attack's skill, unless she shoots (R46, R58).
        self._parries_with = attack.attribute if attack and not attack.shot else None
        self.guards = Memo(self._guard)

    def _guard(self, move: Move) -> _Guard:
        attack = move.attack
        orders = Orders(defense_discipline=None if attack.vs else self._parries_with)
        plan, _ = defense_plan(self.stance.fighter, orders, UNHURT, self._method, attack)
        ddf = _total(rules.ddf_terms(self._character, attack))
        if plan.method is None:
            return _Guard("none", bonus(plan), ddf)
        return _Guard("own" if attack.vs else "one roll", bonus(plan), ddf)


@cache
def _harms(
    move: Move, odf: int, guard: _Guard, grazes: bool, best_lead: int | None = None
) -> Memo[tuple[int, int], int | None]:
    """By offense and defense, a hit's place in `HARMS`, or None.

    An outnumbered attacker has a `best_lead` against her, and may need more to hit (R47).
    """
    factors = (Term("odf", "", odf - guard.ddf),)
    judge = rules.judge_with(factors, move.attack, resisted=guard.dice != "none", graze=grazes)
    judge = replace(judge, least_degree=least_degree(best_lead, judge.least_degree))

    def harm(totals: tuple[int, int]) -> int | None:
        landing = judge.landing(*totals)
        return HARMS.index(landing.wound) if landing.hit else None

    return Memo(harm)


class MeleeBattle(Battle):
    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup)
        method = lineup.settings.method
        self._luck = luck_of(method, 0)
        self._attacking: Memo[Offense, _Footing] = Memo(
            lambda offense: _Footing(offense.after, offense.attack, method)
        )
        self._defending: Memo[StanceState, _Footing] = Memo(
            lambda stance: _Footing(stance, None, method)
        )

    def play_round(
        self,
        number: int,
        able: Sides,
        wounds: list[WoundState],
        judged: list[WoundState],
        stances: list[StanceState],
        random: Random,
        record: list[Swing] | None,
    ) -> bool:
        footings: dict[int, _Footing] = {}
        aims, aim, attacking = [], self.lineup.aim, self._attacking
        has_immunity = self.lineup.has_immunity
        seen = [stance.profile for stance in stances]
        foes = [0] * len(stances)  # How many set on each fighter.
        for side, others in (able, able[::-1]):
            for place in side:
                stance, set_on = stances[place], []
                if stance.attacks_left <= 0:
                    footings[place] = self._defending[stance]
                for nth in range(stance.attacks_left):
                    choice, targets = aim(place, stance.profile, others, seen, random())
                    offense = stance.offenses[choice]
                    stances[place] = stance = offense.after
                    if nth == 0 or offense.attack.shot:
                        footings[place] = attacking[offense]
                    for target in targets:
                        immune = (
                            has_immunity and stances[target].guards[offense.move].bonus == IMMUNE
                        )
                        aims.append((place, nth, offense, target, immune))
                        if not (immune or offense.attack.shot or target in set_on):
                            foes[target] += 1
                            set_on.append(target)

        low, steps = self._luck.low, self._luck.steps
        thrown, rolls = {}, {}
        for place in footings:
            thrown[place] = dice = low + bisect_right(steps, random())
            rolls[place] = dice + judged[place].penalty - (foes[place] - 1 if foes[place] else 0)

        strikes, leads = [], defaultdict(list)
        for place, nth, offense, target, immune in aims:
            guard, total = footings[target].guards[offense.move], rolls[place] + offense.bonus
            if immune or guard.dice == "none":
                defense_luck, defense = None, IMMUNE if immune else guard.bonus
            elif guard.dice == "own":
                defense_luck = low + bisect_right(steps, random())
                defense = defense_luck + guard.bonus + judged[target].penalty
            else:
                defense_luck, defense = thrown[target], rolls[target] + guard.bonus
            if foes[target] > 1 and not (immune or offense.attack.shot):
                leads[target].append(total - defense)
            strikes.append((total, place, nth, offense, target, defense_luck, defense, guard))
        # They land together, but the order of marking matters to healing and to effects.
        strikes.sort(key=itemgetter(0), reverse=True)

        grazes, changed = self.settings.graze, False
        for total, place, nth, offense, target, defense_luck, defense, guard in strikes:
            if total >= defense:
                best_lead = max(leads[place]) if place in leads else None
                odf = attacking[offense].odf
                harm = _harms(offense.move, odf, guard, grazes, best_lead)[total, defense]
                if harm is not None:
                    land(offense.move, harm, place, target, wounds, stances)
                    if harm > 0 or offense.move.has_effect:
                        changed = True
            if record is not None:
                label, own, marks = offense.attack.label, thrown[place], wounds[target].wounds
                record.append(
                    Swing(
                        number, place, nth, label, target, own, total, defense_luck, defense, marks
                    )
                )
        return changed

    def can_harm(
        self,
        offenses: Mapping[int, set[Offense]],
        foes: Sequence[int],
        wounds: list[WoundState],
        stances: list[StanceState],
    ) -> bool:
        answers_of = {foe: self.offenses_at(foe, [*offenses], stances) for foe in foes}
        blows = [(place, offense) for place, own in offenses.items() for offense in own]
        # At best all of her side set on one foe. Someone alone is always set on by all in melee.
        foes_penalty = len({place for place, offense in blows if not offense.attack.shot}) - 1
        in_melee = sum(any(not one.attack.shot for one in own) for own in answers_of.values())
        own_penalty = in_melee - 1 if len(offenses) == 1 and in_melee else 0
        for target, answers in answers_of.items():
            stance = stances[target]
            footings = [self._attacking[answer] for answer in answers] or [self._defending[stance]]
            for (place, offense), footing in product(blows, footings):
                move, odf = offense.move, self._attacking[offense].odf
                total = self._luck.high + offense.bonus + wounds[place].penalty - own_penalty
                if stance.guards[move].bonus == IMMUNE:
                    continue
                guard = footing.guards[move]
                defense = guard.bonus
                if guard.dice != "none":
                    defense += self._luck.low + wounds[target].penalty
                if guard.dice == "one roll":
                    defense -= max(foes_penalty, 0)
                harm = _harms(move, odf, guard, self.settings.graze)[total, defense]
                mends = move.heals and any(wounds[place].wounds)
                if harm is not None and (harm or move.has_effect or mends):
                    return True
        return False


class _Thrust(NamedTuple):
    """One duelist's part in a round."""

    offense: Offense
    footing: _Footing


_Round = tuple[_Thrust, _Thrust]


class MeleeDuel(Duel[_Round]):
    """Each one's dice are in both blows, so the two are counted together."""

    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup)
        dice = luck_of(lineup.settings.method, 0).distribution
        self._dice = [(net, ways / dice.out_of) for net, ways in dice.weights.items()]
        self._harm_pairs = cache(self._count_harm_pairs)

    def meet(self, dealt: Offense, taken: Offense) -> tuple[_Round, StanceState, StanceState]:
        first, second = (
            _Thrust(offense, _Footing(offense.after, offense.attack, self.settings.method))
            for offense in (dealt, taken)
        )
        return (first, second), dealt.after.closed, taken.after.closed

    def _blow(
        self, own: _Thrust, roll: int, target: _Footing, dice: int, penalty: int
    ) -> Iterable[tuple[int, float]]:
        """The chance of each harm, given her roll, and her target's dice and wound penalty."""
        move, added, odf = own.offense.move, own.offense.bonus, own.footing.odf
        if target.stance.guards[move].bonus == IMMUNE:
            return [(0, 1.0)]
        guard = target.guards[move]
        rolls = [(0 if guard.dice == "none" else dice + penalty, 1.0)]
        if guard.dice == "own":
            rolls = [(apart + penalty, chance) for apart, chance in self._dice]
        harms = _harms(move, odf, guard, self.settings.graze)
        chances: defaultdict[int, float] = defaultdict(float)
        for defense, chance in rolls:
            chances[harms[roll + added, defense + guard.bonus] or 0] += chance
        return chances.items()

    def _count_harm_pairs(
        self, now: _Round, our_penalty: int, their_penalty: int
    ) -> dict[tuple[int, int], float]:
        """The chance of each harm to the first with each to the second, at these penalties."""
        first, second = now
        pairs: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (our_dice, our_chance), (their_dice, their_chance) in product(self._dice, repeat=2):
            taken = self._blow(
                second, their_dice + their_penalty, first.footing, our_dice, our_penalty
            )
            dealt = self._blow(
                first, our_dice + our_penalty, second.footing, their_dice, their_penalty
            )
            for (harm_taken, taken_chance), (harm_dealt, dealt_chance) in product(taken, dealt):
                pairs[harm_taken, harm_dealt] += (
                    our_chance * their_chance * taken_chance * dealt_chance
                )
        return pairs

    def _outcomes(self, now: _Round, state: State) -> Iterator[tuple[State, float]]:
        first, second = state
        ours, theirs = first.after[now[1].offense.move], second.after[now[0].offense.move]
        for (taken, dealt), chance in self._harm_pairs(now, first.penalty, second.penalty).items():
            yield (ours[taken], theirs[dealt]), chance

    def chance_of_wound(self, now: _Round, state: State) -> float:
        return sum(chance for then, chance in self._outcomes(now, state) if then != state)

    def fight_round(self, now: _Round, state: State, weight: float, after: Chances) -> None:
        for (first, second), chance in self._outcomes(now, state):
            if first.down and second.down:
                self.together += weight * chance
            elif first.down:
                self.lose += weight * chance
            elif second.down:
                self.win += weight * chance
            else:
                after[first, second] += weight * chance


KERNEL = Kernel(MeleeBattle, MeleeDuel)

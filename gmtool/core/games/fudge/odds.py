"""Fudge's simultaneous rounds, as the odds play them. Tests hold both to `MeleeReferee`."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from gmtool.core.combat.attacks import Circumstances, Orders
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import UNHURT
from gmtool.core.dice.rolls import Term
from gmtool.core.games.fudge import rules
from gmtool.core.games.fudge.rounds import least_degree
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.core.odds.battles import Kernel
from gmtool.core.odds.blows import HARMS
from gmtool.core.odds.duel import Chances, Duel, State
from gmtool.core.odds.rolls import bonus
from gmtool.core.odds.simulation import Battle, Random, Sides, Swing, land
from gmtool.core.odds.states import Memo, Move, StanceState, WoundState, luck_of
from gmtool.core.settings import Settings


class _Thrust(NamedTuple):
    """Her `nth` attack of a round. `bonus` is what it adds to her one roll."""

    nth: int
    move: Move
    bonus: int
    odf: int


def _total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


class _Footing:
    """What a stance brings to a round, before her dice, her wounds and the number of her foes."""

    def __init__(self, stance: StanceState, method: str) -> None:
        character, attacks = stance.fighter.character, stance.attacks
        assert isinstance(character, FudgeCharacter)
        self.stance = stance
        self.thrusts = [
            _Thrust(
                nth, move, added, _total(rules.factor_terms(character, attacks[nth].odf, "odf"))
            )
            for nth, move, _, added in stance.offenses
        ]
        # Her one roll is with her first attack's skill, if she attacks (R46).
        orders = Orders(defense_discipline=attacks[0].attribute if attacks else None)
        now = Circumstances(method, orders, UNHURT, rules.BRAWLING, stance.fighter.stance.tactics)
        self.defense = bonus(rules.defense_plan(character, now))
        self.ddf: Memo[Move, int] = Memo(
            lambda move: _total(rules.ddf_terms(character, move.attack))
        )


@cache
def _harms(edge: int, grazes: bool) -> Memo[tuple[int, int], int | None]:
    """By offense and defense, a hit's place in `HARMS`, or None. `edge` is ODF - DDF."""
    judge = rules.FudgeJudge((Term("odf", "", edge),), grazes=grazes)

    def harm(totals: tuple[int, int]) -> int | None:
        landing = judge.landing(*totals)
        return HARMS.index(landing.wound) if landing.hit else None

    return Memo(harm)


class MeleeBattle(Battle):
    def __init__(
        self, first: Sequence[Fighter], second: Sequence[Fighter], settings: Settings
    ) -> None:
        super().__init__(first, second, settings)
        self._luck = luck_of(settings.method, 0)
        self._footings: Memo[StanceState, _Footing] = Memo(
            lambda stance: _Footing(stance, settings.method)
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
        footings, aims = {}, []
        foes = [0] * len(stances)  # How many set on each fighter.
        for side, others in (able, able[::-1]):
            for place in side:
                footing = footings[place] = self._footings[stances[place]]
                stances[place], targets = stances[place].attacked, []
                for thrust in footing.thrusts:
                    target = others[int(random() * len(others))]
                    aims.append((place, thrust, target))
                    if target not in targets:
                        foes[target] += 1
                        targets.append(target)

        low, steps = self._luck.low, self._luck.steps
        thrown, rolls = {}, {}
        for place in footings:
            thrown[place] = dice = low + bisect_right(steps, random())
            rolls[place] = dice + judged[place].penalty - (foes[place] - 1 if foes[place] else 0)

        strikes, leads = [], defaultdict(list)
        for place, (nth, move, added, odf), target in aims:
            footing, total = footings[target], rolls[place] + added
            if move.attack.vs:
                defense_luck = low + bisect_right(steps, random())
                defense = defense_luck + footing.stance.guards[move].bonus + judged[target].penalty
            else:
                defense_luck, defense = thrown[target], rolls[target] + footing.defense
            if foes[target] > 1:
                leads[target].append(total - defense)
            strikes.append(
                (total, place, nth, move, target, defense_luck, defense, odf - footing.ddf[move])
            )
        # They land together, but the order of marking matters to healing and to effects.
        strikes.sort(key=itemgetter(0), reverse=True)

        grazes, changed = self.settings.graze, False
        for total, place, nth, move, target, defense_luck, defense, edge in strikes:
            wins = total > defense
            if wins and place in leads:  # She is outnumbered, so she may need more (R47).
                wins = total - defense >= least_degree(max(leads[place]), 1)
            if wins:
                harm = _harms(edge, grazes)[total, defense]
                if harm is not None:
                    land(move, harm, place, target, wounds, stances)
                    if harm > 0 or move.has_effect:
                        changed = True
            if record is not None:
                own, marks = thrown[place], wounds[target].wounds
                record.append(
                    Swing(number, place, nth, target, own, total, defense_luck, defense, marks)
                )
        return changed

    def can_harm(
        self,
        side: Sequence[int],
        foes: Sequence[int],
        wounds: list[WoundState],
        stances: list[StanceState],
    ) -> bool:
        # At best all of her side set on one foe. Someone alone is always set on by all.
        own_penalty = len(foes) - 1 if len(side) == 1 else 0
        foes_penalty = len(side) - 1
        for place, target in product(side, foes):
            footing = self._footings[stances[target]]
            for _, move, added, odf in self._footings[stances[place]].thrusts:
                total = self._luck.high + added + wounds[place].penalty - own_penalty
                if move.attack.vs:
                    guard = stances[target].guards[move].bonus
                else:
                    guard = footing.defense - foes_penalty
                defense = self._luck.low + guard + wounds[target].penalty
                harm = _harms(odf - footing.ddf[move], self.settings.graze)[total, defense]
                mends = move.heals and any(wounds[place].wounds)
                if harm is not None and (harm or move.has_effect or mends):
                    return True
        return False


_Round = tuple[_Footing, _Footing]


class MeleeDuel(Duel[_Round]):
    """Each one's dice are in both blows, so the two are counted together."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        dice = luck_of(settings.method, 0).distribution
        self._dice = [(net, ways / dice.out_of) for net, ways in dice.weights.items()]
        self._harm_pairs = cache(self._count_harm_pairs)

    def meet(
        self, first: StanceState, second: StanceState
    ) -> tuple[_Round, StanceState, StanceState]:
        now = _Footing(first, self.settings.method), _Footing(second, self.settings.method)
        return now, first.attacked.closed, second.attacked.closed

    def _blow(
        self, own: _Footing, roll: int, target: _Footing, dice: int, penalty: int
    ) -> Iterable[tuple[int, float]]:
        """The chance of each harm, given her roll, and her target's dice and wound penalty."""
        ((_, move, added, odf),) = own.thrusts
        defenses = [(dice + target.defense, 1.0)]
        if move.attack.vs:
            guard = target.stance.guards[move].bonus
            defenses = [(apart + guard, chance) for apart, chance in self._dice]
        harms = _harms(odf - target.ddf[move], self.settings.graze)
        chances: defaultdict[int, float] = defaultdict(float)
        for defense, chance in defenses:
            chances[harms[roll + added, defense + penalty] or 0] += chance
        return chances.items()

    def _count_harm_pairs(
        self, now: _Round, our_penalty: int, their_penalty: int
    ) -> dict[tuple[int, int], float]:
        """The chance of each harm to the first with each to the second, at these penalties."""
        first, second = now
        pairs: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (our_dice, our_chance), (their_dice, their_chance) in product(self._dice, repeat=2):
            taken = self._blow(second, their_dice + their_penalty, first, our_dice, our_penalty)
            dealt = self._blow(first, our_dice + our_penalty, second, their_dice, their_penalty)
            for (harm_taken, taken_chance), (harm_dealt, dealt_chance) in product(taken, dealt):
                pairs[harm_taken, harm_dealt] += (
                    our_chance * their_chance * taken_chance * dealt_chance
                )
        return pairs

    def _outcomes(self, now: _Round, state: State) -> Iterator[tuple[State, float]]:
        first, second = state
        ours, theirs = first.after[now[1].thrusts[0].move], second.after[now[0].thrusts[0].move]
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

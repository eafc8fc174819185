"""Resolving an exchange of blows: a pure function, which can say what it needs next."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from gmtool.core.combat.blows import Blow, Outcome, defense_plan, offense_plan
from gmtool.core.combat.exchange import Exchange, Forced, RollKind, Strike, Target, first_standing
from gmtool.core.combat.fighters import Fighter, close_round
from gmtool.core.combat.wounds import Boxes, Level, is_down, mark_wound, wound_for_margin
from gmtool.core.dice.methods import Dice
from gmtool.core.dice.rolls import Roll, Roller, RollPlan, make_roll
from gmtool.core.dice.throws import Throw


@dataclass(frozen=True)
class Need:
    """The next thing to ask the GM, with what she must know to answer."""

    kind: Literal["offense", "defense", "redirect"]
    key: str
    fighter: Fighter
    """Who rolls, or whose blow has lost its target."""
    index: int
    """Which of her attacks or defenses this is, from 0."""
    plan: RollPlan | None = None
    portion: int = 0
    blow: Blow | None = None
    """The blow under way, still without its defense."""


@dataclass(frozen=True)
class Resolution:
    blows: tuple[Blow, ...]
    fighters: Mapping[str, Fighter]
    exchange: Exchange
    """The exchange with every throw filled in, so that it resolves the same way again."""
    rolled: Mapping[tuple[str, RollKind], int]
    """How many attacks and defenses each fighter rolled."""
    need: Need | None = None
    """Set when the exchange stopped to ask. `blows` then holds those resolved so far."""


@dataclass(frozen=True)
class _Offense:
    strike: Strike
    nth: int
    roll: Roll


class _Stop(Exception):
    def __init__(self, need: Need) -> None:
        self.need = need


def resolve(
    exchange: Exchange, fighters: Mapping[str, Fighter], ask: Collection[str] | None = None
) -> Resolution:
    """Resolve the blows in order, and close the round if the exchange is one.

    With `ask`, it stops at the first roll of those fighters that has no dice yet, and at a
    blow whose target is down. Without, the tool rolls and such blows are skipped.
    """
    return _Referee(exchange, fighters, ask).run()


class _Referee:
    def __init__(
        self, exchange: Exchange, fighters: Mapping[str, Fighter], ask: Collection[str] | None
    ) -> None:
        self.exchange = exchange
        self.fighters = {key: exchange.as_ordered(key, one) for key, one in fighters.items()}
        self.ask = ask
        self.dice = Dice(exchange.seed)
        self.blows: list[Blow] = []
        self.throws: defaultdict[tuple[str, RollKind], list[Throw]] = defaultdict(list)
        self.judged: dict[str, Boxes] = {}

    def run(self) -> Resolution:
        try:
            self._judge_wounds()
            offenses = sorted(self._offenses(), key=lambda offense: -offense.roll.total)
            for _, tie in groupby(offenses, key=lambda offense: offense.roll.total):
                self._judge_wounds()
                for offense in tie:
                    for slot, target in enumerate(offense.strike.targets):
                        self.blows.append(self._blow(offense, slot, target))
        except _Stop as stop:
            return self._resolution(stop.need)
        if self.exchange.kind == "round":
            self.fighters = {key: close_round(fighter) for key, fighter in self.fighters.items()}
        return self._resolution(None)

    def _resolution(self, need: Need | None) -> Resolution:
        exchange = self.exchange
        for (key, side), used in self.throws.items():
            orders = exchange.orders_for(key)
            if side == "offense":
                orders = replace(orders, dice=(*used, *orders.dice[len(used) :]))
            else:
                orders = replace(orders, defense_dice=(*used, *orders.defense_dice[len(used) :]))
            exchange = exchange.with_orders(key, orders)
        rolled = {whose: len(used) for whose, used in self.throws.items()}
        return Resolution(tuple(self.blows), self.fighters, exchange, rolled, need)

    def _judge_wounds(self) -> None:
        """Within a tie, who is down and every penalty stay as they were before it (R14)."""
        round_end = self.exchange.round_end
        self.judged = {key: f.judged_wounds(round_end) for key, f in self.fighters.items()}

    def _roller(self, key: str) -> Roller:
        fighter = self.fighters[key]
        return Roller(key, fighter.name, fighter.character.pc, fighter.stance.hidden)

    def _roll(self, need: Need, side: RollKind, plan: RollPlan) -> Roll:
        orders = self.exchange.orders_for(need.key)
        given = orders.dice if side == "offense" else orders.defense_dice
        throw = given[need.index] if need.index < len(given) else None
        if throw is None and self.ask is not None and need.key in self.ask:
            raise _Stop(replace(need, plan=plan))
        stream = self.dice.stream(need.key, side, need.index)
        roll, throw = make_roll(replace(plan, roller=self._roller(need.key)), throw, stream)
        self.throws[need.key, side].append(throw)
        return roll

    def _offenses(self) -> Iterator[_Offense]:
        made: Counter[str] = Counter()
        for strike in self.exchange.strikes:
            key, nth = strike.attacker, made[strike.attacker]
            made[key] += 1
            fighter, orders = self.fighters[key], self.exchange.orders_for(key)
            plan = offense_plan(fighter, orders, self.judged[key], self.exchange.method)
            self.fighters[key] = fighter.standing(attacked=True)
            roll = self._roll(Need("offense", key, fighter, nth), "offense", plan)
            yield _Offense(strike, nth, roll)

    def _blow(self, offense: _Offense, slot: int, target: Target) -> Blow:
        attacker = offense.strike.attacker
        defender = first_standing(target, attacker, lambda key: not is_down(self.judged[key]))
        if is_down(self.judged[attacker]) and not self.exchange.orders_for(attacker).force:
            return self._unmade(offense, slot, defender, "lost")
        if is_down(self.judged[defender]) and self.exchange.kind == "round":
            skipped = self._unmade(offense, slot, defender, "skipped")
            redirected = self._redirect(skipped)
            if redirected is None or is_down(self.judged[redirected]):
                return skipped
            defender = redirected
        self.fighters[attacker] = self.fighters[attacker].standing(hidden=False)
        pending = self._unmade(offense, slot, defender, "miss")
        return self._land(pending, self._defense(pending))

    def _unmade(self, offense: _Offense, slot: int, defender: str, outcome: Outcome) -> Blow:
        hero, attacker = self.fighters[defender].character, self._roller(offense.strike.attacker)
        roll = replace(offense.roll, roller=attacker)
        blow = Blow(attacker, self._roller(defender), roll, None, outcome, offense.nth, slot)
        return replace(blow, track=hero.track, wounds=hero.wounds)

    def _redirect(self, blow: Blow) -> str | None:
        key = blow.attacker.key
        for redirect in self.exchange.redirects:
            if (redirect.attacker, redirect.nth, redirect.slot) == (key, blow.nth, blow.slot):
                return redirect.target
        standing_order = self.exchange.orders_for(key).redirect
        if standing_order is None and self.ask is not None:
            raise _Stop(Need("redirect", key, self.fighters[key], blow.nth, blow=blow))
        return standing_order

    def _defense(self, blow: Blow) -> Roll:
        key = blow.defender.key
        fighter, orders = self.fighters[key], self.exchange.orders_for(key)
        index, method = len(self.throws[key, "defense"]), self.exchange.method
        plan, portion = defense_plan(fighter, orders, self.judged[key], method, index)
        if plan.method is None:
            return Roll(plan.terms, auto=True, roller=blow.defender, title=plan.title)
        roll = self._roll(
            Need("defense", key, fighter, index, None, portion, blow), "defense", plan
        )
        if self.exchange.in_fight:
            self.fighters[key] = fighter.after_defense(portion)
        return roll

    def _land(self, blow: Blow, defense: Roll) -> Blow:
        key, margin = blow.defender.key, blow.offense.total - defense.total
        place = (blow.attacker.key, blow.nth, blow.slot, key)
        forced = next((die for die in self.exchange.forced if die.covers(*place)), None)
        wound = _wound(margin, forced)
        fighter, marked = self.fighters[key], None
        hero = fighter.character
        if wound:
            wounds, marked = mark_wound(hero.track, hero.wounds, wound)
            stance = replace(fighter.stance, began=fighter.stance.began or hero.wounds)
            hero = replace(hero, wounds=wounds)
            self.fighters[key] = Fighter(hero, stance)
        dice = {forced.side: forced.die} if forced else {}
        return replace(
            blow,
            offense=replace(
                blow.offense, success=bool(wound), margin=margin, karma=dice.get("offense")
            ),
            defense=replace(defense, success=not wound, margin=-margin, karma=dice.get("defense")),
            outcome="hit" if wound else "miss",
            wound=wound,
            marked=marked,
            karma=forced.die if forced else None,
            wounds=hero.wounds,
        )


def _wound(margin: int, forced: Forced | None) -> Level | None:
    """Karma changes the wound and leaves the totals as rolled (R20)."""
    if forced is None:
        return wound_for_margin(margin)
    if not forced.hits:
        return None
    rolled = wound_for_margin(margin)
    return forced.wound or ("hurt" if rolled in (None, "scratch") else rolled)

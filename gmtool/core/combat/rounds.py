"""Resolving an exchange, one blow at a time: a pure function, which can say what it needs next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import field
from typing import Literal

from gmtool.core.combat.aftermath import after_attack, after_blow
from gmtool.core.combat.attacks import Attack, Judge, margin_over
from gmtool.core.combat.closing import close_round_for_all
from gmtool.core.combat.effects import take_hold, with_effects
from gmtool.core.combat.exchange import (
    ANY_ATTACK,
    Blow,
    Exchange,
    Forced,
    Interruption,
    Outcome,
    Place,
    RollKind,
    Strike,
    Target,
    attack_id,
    defense_plan,
    first_standing,
    judge_of,
    offense_plan,
    opening,
    struck,
    unfitness,
)
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.firing import Chain
from gmtool.core.combat.gifts import gifts_in_step
from gmtool.core.combat.news import Happening
from gmtool.core.combat.powers import immunity
from gmtool.core.combat.soaking import soaks_of, wound_past
from gmtool.core.combat.using import Use, after_uses
from gmtool.core.combat.wounds import Boxes, Level, is_down
from gmtool.core.dice.methods import Dice, Throw
from gmtool.core.dice.rolls import Roll, Roller, RollPlan, Term, make_roll
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.registry import game_part
from gmtool.core.text.phrases import present
from gmtool.core.value_class import replace, value_class

QuickRoll = Callable[[RollPlan, Roller], Roll]
"""Stands in for the dice in a simulated round, of which no throw needs keeping."""
_NOT_KEPT = Throw()


@value_class
class Need:
    """The next thing to ask the GM, with what she must know to answer."""

    kind: Literal["offense", "defense", "roll", "redirect"]
    """A `roll` serves for both her offense and her defense (R46)."""
    key: str
    fighter: Fighter
    """Who rolls, or whose blow has lost its target."""
    index: int
    """Which of her attacks or defenses this is, from 0."""
    plan: RollPlan | None = None
    portion: int = 0
    blow: Blow | None = None
    """The blow under way, still without its defense."""
    portions: int | None = None
    """How many portions of Speed she has taken. None for a defense that takes none."""
    targets: tuple[str, ...] = ()
    """For an offense, the names of those it is aimed at."""
    coming: tuple[str, ...] = ()
    """For a defense, the attacker's key for each later blow that is now bound for her."""
    foes: tuple[str, ...] = ()
    """The keys of those who attack her in melee, where their number counts against her (R47)."""

    @property
    def place(self) -> Place:
        if self.blow is None:
            return self.key, self.index, None
        return self.blow.attacker.key, self.blow.nth, self.blow.slot


def outnumbered_terms(foes: int) -> list[Term]:
    return [Term("outnumbered", f"{foes} foes", 1 - foes)] if foes > 1 else []


@value_class
class Resolution:
    blows: tuple[Blow, ...]
    fighters: Mapping[str, Fighter]
    exchange: Exchange
    """The exchange with every throw filled in, so that it resolves the same way again."""
    rolled: Mapping[tuple[str, RollKind], int]
    """How many attacks and defenses each fighter rolled."""
    need: Need | None = None
    """Set when the exchange stopped to ask. `blows` then holds those resolved so far."""
    news: tuple[Happening, ...] = ()
    judged: Mapping[str, Boxes] = field(default_factory=dict)
    """The wounds that count at this point."""
    unclosed: Mapping[str, Fighter] = field(default_factory=dict)
    """Everyone as the blows left her, before the round closed."""
    reached: frozenset[str] = frozenset()
    """Those on either end of something that one fighter's power did to another."""


@value_class
class Offense:
    """A strike whose offense is rolled. `nth` is which of her attacks it is, from 0."""

    strike: Strike
    nth: int
    attack: Attack
    roll: Roll


class _Stop(Exception):
    """Unwinds the referee when the GM must be asked something."""

    def __init__(self, need: Need) -> None:
        self.need = need


class Referee:
    """Plays one exchange: every offense is rolled, and then the blows land, the highest first.

    A game with rounds of its own replaces `play`.
    """

    def __init__(
        self,
        exchange: Exchange,
        fighters: Mapping[str, Fighter],
        ask: Collection[str] | None,
        quick_roll: QuickRoll | None,
    ) -> None:
        self.exchange = exchange
        start = opening(exchange, fighters)
        self.fighters, self.news, self.reached = start.fighters, start.news, start.reached
        self.ask = ask
        self.dice, self.quick_roll = Dice(exchange.seed), quick_roll
        self.offenses: list[Offense] = []
        """In the order that their blows land, once all are rolled."""
        self.blows: list[Blow] = []
        self.throws: defaultdict[tuple[str, RollKind], list[Throw]] = defaultdict(list)
        self.faced: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        """For each defense rolled: which of her defense dice it took, and its attack if typed."""
        self.portions: Counter[str] = Counter()
        self.judged: dict[str, Boxes] = {}
        """The wounds that count at this point, which may lag behind those marked."""
        self._counted: dict[str, Combatant] = {}
        """Everyone as she was when her wounds last came to count."""
        self.to_come = list(exchange.interruptions)
        """The interruptions that haven't been applied yet."""
        self.with_consequences = {
            key for key, fighter in fighters.items() if fighter.character.has_consequences
        }
        """Only blows by or at these need more than the plain rules."""

    def play(self) -> None:
        ties = defaultdict(list)
        for offense in self._offenses():
            ties[offense.roll.total].append(offense)
        in_order = [ties[total] for total in sorted(ties, reverse=True)]
        self.offenses = [offense for tie in in_order for offense in tie]
        for tie in in_order:
            for offense in tie:
                for slot, target in enumerate(offense.strike.targets):
                    self._record(self._blow(offense, slot, target), offense)
            self._let_wounds_count()

    def run(self) -> Resolution:
        try:
            self._let_wounds_count()
            self.play()
        except _Stop as stop:
            return self._resolution(stop.need)
        # An amendment may have dropped the blow that one of these came before.
        for late in self.to_come:
            self._apply(late)
        unclosed = self.fighters
        if self.exchange.kind == "round":
            self._adopt(close_round_for_all(self.fighters, self.exchange.onlookers))
        return self._resolution(None, unclosed)

    def _adopt(self, chain: Chain) -> None:
        self.fighters = chain.fighters
        self.news += chain.news
        self.reached |= chain.reached

    def _record(self, blow: Blow, offense: Offense) -> None:
        """Add a finished blow, and let its triggers fire (R49)."""
        self.blows.append(blow)
        # A miss can set off nothing of the defender's.
        hit = blow.outcome == "hit" and blow.defender.key in self.with_consequences
        if blow.soaked or hit or blow.attacker.key in self.with_consequences:
            chain = Chain(self.fighters, len(self.blows), self.judged)
            self._adopt(after_blow(chain, blow, offense.attack))
        count = len(offense.strike.targets)
        if blow.slot == count - 1 and blow.attacker.key in self.with_consequences:
            chain = Chain(self.fighters, len(self.blows), self.judged)
            self._adopt(after_attack(chain, self.blows[-count:], offense.attack))

    def _resolution(
        self, need: Need | None, unclosed: Mapping[str, Fighter] | None = None
    ) -> Resolution:
        return Resolution(
            tuple(self.blows),
            self.fighters,
            self.exchange if self.quick_roll else self._exchange_with_throws(),
            {whose: len(used) for whose, used in self.throws.items()},
            need,
            tuple(self.news),
            self.judged,
            unclosed or {},
            frozenset(self.reached),
        )

    def _exchange_with_throws(self) -> Exchange:
        orders, faced = dict(self.exchange.orders), dict(self.exchange.faced)
        for (key, side), used in self.throws.items():
            own = orders.get(key) or self.exchange.orders_for(key)
            if side == "offense":
                orders[key] = replace(own, dice=(*used, *own.dice[len(used) :]))
                continue
            taken = dict(self.faced[key])
            spare = [index for index in range(len(own.defense_dice)) if index not in taken]
            kept = (own.defense_dice[index] for index in spare)
            orders[key] = replace(own, defense_dice=(*used, *kept))
            faced[key] = (*taken.values(), *(self._typed_for(key, index) for index in spare))
        return replace(self.exchange, orders=orders, faced=faced)

    def _let_wounds_count(self) -> None:
        """Wounds and inflicted effects count once their tie is over, not within it (R14, R32)."""
        round_end, counted = self.exchange.round_end, self._counted
        changed = [
            key for key, now in self.fighters.items() if now.character is not counted.get(key)
        ]
        for key in changed:
            fighter = self.fighters[key]
            self.judged[key] = fighter.judged_wounds(round_end)
            if fighter.character.effects and not round_end:
                effects = take_hold(fighter.character.effects)
                if effects is not fighter.character.effects:
                    self.fighters[key] = fighter.changed(effects=effects)
            counted[key] = self.fighters[key].character
        for key in self.with_consequences.intersection(changed):
            self._follow_gifts(key)

    def _follow_gifts(self, giver: str) -> None:
        if changed := gifts_in_step(self.fighters, giver, self.judged[giver]):
            self.fighters |= changed
            self.reached |= {giver, *changed}

    def _unfit(self, key: str) -> int:
        return unfitness(self.judged[key], self.fighters[key].character)

    def _roller(self, key: str) -> Roller:
        return self.fighters[key].roller(key)

    def _interrupt(self, place: Place) -> list[Interruption]:
        """Apply the interruptions at this place, and return them: some bear on this roll only."""
        if not self.to_come:
            return []
        here = [interruption for interruption in self.to_come if interruption.place == place]
        for interruption in here:
            self.to_come.remove(interruption)
            self._apply(interruption)
        return here

    def _apply(self, interruption: Interruption) -> None:
        if interruption.effect or interruption.clears:
            for key in interruption.keys:
                effects = self.fighters[key].character.effects
                kept = tuple(effect for effect in effects if effect.name not in interruption.clears)
                effects = with_effects(kept, *present(interruption.effect))
                self.fighters[key] = self.fighters[key].changed(effects=effects)
                self._follow_gifts(key)
        if interruption.use is not None:
            self._use_power(interruption.use)

    def _use_power(self, use: Use) -> None:
        before = self.fighters
        # Within a tie she may use it though just felled, as she would still strike.
        judged = before | {use.user: before[use.user].with_stance(began=self.judged[use.user])}
        try:
            after_uses([use], judged, round_end=True, fix=self.exchange.override)
        except GmError:
            # It was sound when given, so karma or an amendment has changed what came before.
            name = before[use.user].name
            self.news.append(Happening("unused", name, use.power, place=len(self.blows)))
            return
        exchange, forced = self.exchange, replace(use, force=True)
        self._adopt(
            after_uses([forced], before, exchange.round_end, exchange.override, len(self.blows))
        )
        for key, fighter in self.fighters.items():
            if fighter.character.wounds != before[key].character.wounds:
                self.judged[key] = fighter.character.wounds

    def _roll(self, need: Need, side: RollKind, plan: RollPlan, here: list[Interruption]) -> Roll:
        """Make the roll from the dice given for it. With none, roll them or stop to ask."""
        if self.quick_roll:
            self.throws[need.key, side].append(_NOT_KEPT)
            return self.quick_roll(plan, self._roller(need.key))
        terms = plan.terms
        for interruption in here:
            if interruption.modifier and need.key in interruption.keys:
                terms += (interruption.modifier,)
        plan = replace(plan, terms=terms, roller=self._roller(need.key))
        orders = self.exchange.orders_for(need.key)
        throws, index = orders.dice, need.index
        if need.blow:
            against = attack_id(need.blow.attacker.key, need.blow.nth)
            throws, index = orders.defense_dice, self._dice_against(need.key, against)
        throw = throws[index] if index < len(throws) else None
        if throw is None and self.ask is not None and need.key in self.ask:
            raise _Stop(replace(need, plan=plan, coming=tuple(self._coming_at(need.key))))
        roll, throw = make_roll(plan, throw, self.dice.stream(need.key, side, index))
        self.throws[need.key, side].append(throw)
        if need.blow:
            self.faced[need.key].append(
                (index, against if self._typed_for(need.key, index) else "")
            )
        return roll

    def _coming_at(self, key: str) -> Iterator[str]:
        """The attacker of each blow after this one that she would have to meet, as things stand."""
        blows = [
            (offense, slot, target)
            for offense in self.offenses
            for slot, target in enumerate(offense.strike.targets)
        ]
        for offense, slot, target in blows[len(self.blows) + 1 :]:
            attacker = offense.strike.attacker
            ward = first_standing(target, attacker, self._unfit)
            defender = self._guard(attacker, ward, []) or ward
            if defender == key and not self._lost(offense, slot, ward):
                yield attacker

    def _typed_for(self, key: str, index: int) -> str:
        """The attack that one of her defense dice was typed for. Empty if it wasn't typed."""
        faced = self.exchange.faced.get(key, ())
        if index < len(faced):
            return faced[index]
        throws = self.exchange.orders_for(key).defense_dice
        return ANY_ATTACK if index < len(throws) and str(throws[index]) else ""

    def _dice_against(self, key: str, attack: str) -> int:
        """Which of her defense dice meets the attack: its own, or else the first that is free."""
        if key not in self.exchange.faced:
            return len(self.faced[key])
        taken = dict(self.faced[key])
        # Those past the end of her dice are all free, and still to be rolled.
        most = len(self.exchange.faced[key]) + len(taken) + 1
        left = [index for index in range(most) if index not in taken]
        own = [index for index in left if self._typed_for(key, index) == attack]
        free = [index for index in left if self._typed_for(key, index) in ("", ANY_ATTACK)]
        return (own or free)[0]

    def _spread(self, strike: Strike, attack: Attack) -> Strike:
        """In an area attack, a mob stands for every one of it who is standing."""
        if not self.fighters[strike.attacker].character.is_area(attack):
            return strike
        targets: list[Target] = []
        for target in strike.targets:
            others = (key for key in target if key != strike.attacker)
            targets += [(key,) for key in others if not is_down(self.judged[key])] or [target]
        return replace(strike, targets=tuple(dict.fromkeys(targets)))

    def _lost(self, offense: Offense, slot: int, defender: str) -> Blow | None:
        """The blow as lost, if its attacker can no longer make it."""
        key = offense.strike.attacker
        if self.exchange.orders_for(key).force:
            return None
        if self._unfit(key):
            lost = self._bare_blow(offense, slot, defender, "lost")
            return replace(lost, held=not is_down(self.judged[key]))
        attacker = self.fighters[key].as_judged(self.judged[key])
        if not attacker.powers:
            return None
        power = attacker.power_behind(offense.attack)
        if power and (blocker := attacker.blocker(power)):
            barred = f"{power.name} is blocked {blocker}"
        elif busy := attacker.busy_with:
            barred = f"busy with {busy.name}"
        else:
            return None
        return replace(self._bare_blow(offense, slot, defender, "lost"), barred=barred)

    def _immunity(self, key: str, attack: Attack) -> str:
        """The name of her power that the attack can't get past, if any (R55)."""
        if key not in self.with_consequences:
            return ""
        power = immunity(self.fighters[key].as_judged(self.judged[key]).working_powers, attack)
        return power.name if power else ""

    def _offenses(self) -> Iterator[Offense]:
        for strike in self.exchange.strikes:
            key, nth = strike.attacker, len(self.throws[strike.attacker, "offense"])
            here = self._interrupt((key, nth, None))
            fighter, orders = self.fighters[key], self.exchange.orders_for(key)
            attack = self.exchange.attack_of(strike, fighter)
            strike = self._spread(strike, attack)
            plan = offense_plan(fighter, orders, self.judged[key], self.exchange.method, attack)
            aimed = [
                self.fighters[first_standing(target, key, self._unfit)].name
                for target in strike.targets
            ]
            need = Need("offense", key, fighter, nth, targets=tuple(aimed))
            roll = self._roll(need, "offense", plan, here)
            self.fighters[key] = fighter.after_attack(attack)
            yield Offense(strike, nth, attack, roll)

    def _blow(self, offense: Offense, slot: int, target: Target) -> Blow:
        attacker = offense.strike.attacker
        defender = first_standing(target, attacker, self._unfit)
        here = self._interrupt((attacker, offense.nth, slot))
        if lost := self._lost(offense, slot, defender):
            return lost
        if is_down(self.judged[defender]) and self.exchange.kind == "round":
            skipped = self._bare_blow(offense, slot, defender, "skipped")
            redirected = self._redirect(skipped)
            if redirected is None or is_down(self.judged[redirected]):
                return skipped
            defender = redirected
        pending = self._aimed(offense, slot, defender, here)
        if pending.immune:
            return pending
        defense = self._defense(pending, offense.attack, here)
        return self._land(pending, offense.attack, defense, self._judge_of(pending, offense.attack))

    def _judge_of(self, blow: Blow, attack: Attack) -> Judge:
        key = blow.defender.key
        target = self.fighters[key].character
        if target.wounds != self.judged[key]:
            target = target.with_wounds(self.judged[key])
        attacker = Fighter(
            self.fighters[blow.attacker.key].as_judged(self.judged[blow.attacker.key])
        )
        stance = Stance(attacked=self.fighters[key].stance.attacked)
        return judge_of(self.exchange, attack, attacker, key, Fighter(target, stance))

    def _aimed(self, offense: Offense, slot: int, defender: str, here: list[Interruption]) -> Blow:
        """The blow that is made, at its target or at her guard. It brings both out of hiding."""
        attacker = offense.strike.attacker
        if self.fighters[attacker].stance.hidden:
            self.fighters[attacker] = self.fighters[attacker].with_stance(hidden=False)
        ward = None
        if guard := self._guard(attacker, defender, here):
            self.fighters[guard] = self.fighters[guard].with_stance(hidden=False)
            defender, ward = guard, self._roller(defender)
        blow = self._bare_blow(offense, slot, defender, "miss")
        immune = self._immunity(defender, offense.attack)
        return replace(blow, covered=ward, immune=immune) if ward or immune else blow

    def _guard(self, attacker: str, ward: str, here: list[Interruption]) -> str | None:
        """Who takes this blow for the ward, if anyone (R38). The GM's latest word comes first."""
        if not here and not self.exchange.orders:
            return None
        guards: list[str] = []
        for interruption in reversed(here):
            if interruption.covers:
                guards += interruption.keys
        guards += [key for key, orders in self.exchange.orders.items() if ward in orders.covers]
        able = (key for key in guards if key != attacker and not self._unfit(key))
        guard = next(able, None)
        return None if guard == ward else guard

    def _bare_blow(self, offense: Offense, slot: int, defender: str, outcome: Outcome) -> Blow:
        """A blow with its offense, but with no defense or wound yet."""
        target, attacker = self.fighters[defender].character, self._roller(offense.strike.attacker)
        roll = offense.roll
        if roll.roller is not attacker:
            roll = replace(roll, roller=attacker)
        return Blow(
            attacker,
            self._roller(defender),
            roll,
            None,
            outcome,
            offense.nth,
            slot,
            track=target.track,
            wounds=target.wounds,
        )

    def _redirect(self, blow: Blow) -> str | None:
        """Whom a blow goes to when its target is down. None skips it."""
        key = blow.attacker.key
        for redirect in self.exchange.redirects:
            if (redirect.attacker, redirect.nth, redirect.slot) == (key, blow.nth, blow.slot):
                return redirect.target
        standing_order = self.exchange.orders_for(key).redirect
        if standing_order is None and self.ask is not None:
            raise _Stop(Need("redirect", key, self.fighters[key], blow.nth, blow=blow))
        return standing_order

    def _defense(self, blow: Blow, attack: Attack, here: list[Interruption]) -> Roll:
        key, method = blow.defender.key, self.exchange.method
        fighter, orders = self.fighters[key], self.exchange.orders_for(key)
        taken = self.portions[key]
        plan, portion = defense_plan(fighter, orders, self.judged[key], method, attack, taken)
        if plan.method is None:
            return Roll(plan.terms, auto=True, roller=blow.defender, title=plan.title)
        index = len(self.throws[key, "defense"])
        if portion is None:
            return self._roll(
                Need("defense", key, fighter, index, blow=blow), "defense", plan, here
            )
        need = Need("defense", key, fighter, index, portion=portion, blow=blow, portions=taken)
        roll = self._roll(need, "defense", plan, here)
        self.portions[key] += 1
        if self.exchange.in_fight:
            self.fighters[key] = fighter.after_defense(portion)
        return roll

    def _land(self, blow: Blow, attack: Attack, defense: Roll, judge: Judge) -> Blow:
        key, totals = blow.defender.key, (blow.offense.total, defense.total)
        margin = margin_over(*totals, judge.difficulty)
        forced = self._karma_on(blow)
        landing = judge.landing(*totals)
        hit = forced.hits if forced else landing.hit
        if hit:
            wound = landing.wound
            if (
                wound
                and self.with_consequences
                and not (attack.inflicts or (forced and forced.wound))
            ):
                harm = max(margin if landing.damage is None else landing.damage, 1)
                if soaked := soaks_of(harm, key, self.fighters, self.judged):
                    blow, wound = replace(blow, soaked=soaked), wound_past(soaked, harm, wound)
            blow = self._hit(blow, attack, _wound(wound, attack, forced))
        if landing.damage is not None:
            blow = replace(blow, factors=judge.factors, damage=landing.damage, graze=landing.graze)
        karma = {forced.side: forced.die} if forced else {}
        return replace(
            blow,
            offense=replace(
                blow.offense,
                difficulty=judge.difficulty,
                success=hit,
                margin=margin,
                karma=karma.get("offense"),
            ),
            defense=replace(defense, success=not hit, margin=-margin, karma=karma.get("defense")),
            wounds=self.fighters[key].character.wounds,
            karma=forced.die if forced else None,
            foiled="feeble" if landing.feeble else blow.foiled,
        )

    def _karma_on(self, blow: Blow) -> Forced | None:
        for die in self.exchange.forced:
            if die.covers(blow.attacker.key, blow.nth, blow.slot, blow.defender.key):
                return die
        return None

    def _hit(self, blow: Blow, attack: Attack, wound: Level | None) -> Blow:
        key = blow.defender.key
        power = self.fighters[blow.attacker.key].character.power_behind(attack)
        rounds, stacks = (power.rounds, power.stacks) if power else (0, False)
        source = f"{blow.attacker.key}:{attack.label}"
        self.fighters[key], wound, marked = struck(
            self.fighters[key], attack, rounds, wound, source, stacks
        )
        inflicted = attack.effect.name if attack.effect else None
        return replace(blow, outcome="hit", wound=wound, marked=marked, inflicted=inflicted)


def _wound(rolled: Level | None, attack: Attack, forced: Forced | None) -> Level | None:
    """The wound that a hit does. Karma changes it, and leaves the totals as rolled (R20)."""
    if forced and forced.wound:
        return forced.wound
    if attack.inflicts:
        return None
    if forced and rolled in (None, "scratch"):
        return "hurt"
    return rolled


def resolve(
    exchange: Exchange,
    fighters: Mapping[str, Fighter],
    ask: Collection[str] | None = None,
    quick_roll: QuickRoll | None = None,
) -> Resolution:
    """Resolve the blows in order, and close the round if the exchange is one.

    With `ask`, it stops at the first roll of those fighters that has no dice yet, and at a
    blow whose target is down. Without, the tool rolls and such blows are skipped.
    """
    anyone = next(iter(fighters.values()), None)
    if anyone and exchange.has_one_roll(anyone):
        referee: Callable[..., Referee] = game_part(
            anyone.character.game, "gmtool.core.games.{}.rounds", "REFEREE"
        )
        return referee(exchange, fighters, ask, quick_roll).run()
    return Referee(exchange, fighters, ask, quick_roll).run()

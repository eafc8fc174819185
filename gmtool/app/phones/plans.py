"""Plans: what a PC can choose, taking her choice in secret, and revealing it to the GM."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Literal

from gmtool.app.campaign.naming import Named
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import is_past
from gmtool.app.combat.attacks import RoundRequest
from gmtool.app.combat.declaring import (
    Declared,
    Turn,
    declare,
    difficulty_words,
    is_attack,
    new_exchange,
    with_difficulties_kept,
)
from gmtool.app.combat.exchanges import fighters_for
from gmtool.app.phones.bodies import PlanBody
from gmtool.app.phones.seats import Refusal, Seating, key_named
from gmtool.app.players.sheets import attacks_of, public_sheet
from gmtool.core.combat.attacks import Attack, Orders
from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.legality import check_exchange
from gmtool.core.combat.powers import Power
from gmtool.core.combat.using import Use
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import listed, present, signed
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import PausedRound
from gmtool.store.inbox import Aim, Plan

Targeting = Literal["none", "optional", "needed"]


@value_class
class Planned:
    """A plan, as the round takes it."""

    key: str
    name: str
    tactics: int
    declared: Declared
    covers: tuple[str, ...]
    words: str
    fault: str = ""
    """Why it can no longer be done, for the GM. Only its tactics then hold."""


def paused_round(campaign: Campaign) -> PausedRound | None:
    """The fight's present round, if it is declared already and is waiting for dice."""
    with suppress(GmError):
        paused = campaign.files.paused_round()
        if paused and paused.steps[0].kind == "round" and not (paused.amends or paused.dry_run):
            return None if is_past(campaign, paused) else paused
    return None


def is_revealed(seating: Seating) -> bool:
    return bool(seating.inbox.revealed) and seating.inbox.revealed == seating.round_id


def sent_plans(seating: Seating) -> dict[str, Plan]:
    """This round's, by key."""
    campaign = seating.campaign
    if campaign.fight is None:
        return {}
    now = campaign.fight.number, campaign.fight.round
    return {
        plan.key: plan
        for plan in seating.inbox.plans
        if (plan.fight, plan.round) == now and plan.key in seating.seated
        if campaign.seat(plan.key)
    }


def able_to_plan(seating: Seating) -> list[str]:
    """The keys of the seated PCs who are in the fight, and can act."""
    campaign = seating.campaign
    fighting = (key for key in seating.seated if campaign.seat(key))
    return [key for key in fighting if not campaign.unfitness(key)]


def plan_questions(seating: Seating) -> dict[str, str]:
    """The key of each PC who can send a plan now, by her question's id."""
    keys = able_to_plan(seating)
    if not keys or is_revealed(seating) or paused_round(seating.campaign):
        return {}
    return {seating.id_for("plan", seating.round_id, key): key for key in keys}


def _declared(campaign: Campaign, plan: Plan) -> Declared:
    uses = tuple(Use(plan.key, use.means or "", use.targets) for use in plan.uses)
    declared = Declared(uses=uses)
    for attack in plan.attacks:
        declared += declare(
            campaign, plan.key, attack.means, [Named((key,)) for key in attack.targets]
        )
    return declared if declared.strikes else replace(declared, skips=(plan.key,))


def _exchange(campaign: Campaign, plan: Plan) -> Exchange:
    """The round, if she alone acted in it."""
    exchange = new_exchange(campaign, "round", _declared(campaign, plan), in_fight=True)
    covers = (plan.cover,) if plan.cover else ()
    return exchange.with_orders(plan.key, Orders(tactics=plan.tactics, covers=covers))


def plan_words(plan: Plan, names: Mapping[str, str]) -> str:
    """As in `+1 attacks Thug 1 with Kick; covers Brick`. Anyone not in `names` is `someone`."""

    def whom(keys: Iterable[str]) -> str:
        return listed(names.get(key, "someone") for key in keys)

    parts = []
    for use in plan.uses:
        parts.append(f"uses {use.means}" + (f" on {whom(use.targets)}" if use.targets else ""))
    for attack in plan.attacks:
        means = f" with {attack.means}" if attack.means else ""
        parts.append(f"attacks {whom(attack.targets)}{means}")
    if plan.cover:
        parts.append(f"covers {whom([plan.cover])}")
    words = "; ".join(parts) or "no attack"
    return f"{signed(plan.tactics)} {words}" if plan.tactics else words


def fighters_in_sight(campaign: Campaign) -> dict[str, Fighter]:
    return {
        key: fighter for key, fighter in campaign.fighters().items() if not fighter.stance.hidden
    }


class Choices:
    """What one PC can do this round. The rules are asked, with only what she knows put to them."""

    def __init__(self, seating: Seating, key: str) -> None:
        self.seating, self.campaign, self.key = seating, seating.campaign, key
        own = self.campaign.fighter(key)
        known = public_sheet(own.character).traits
        assert isinstance(known, Combatant)
        self.fighter = Fighter(known, own.stance)
        self.fighters = fighters_in_sight(self.campaign) | {key: self.fighter}
        self.names = {key: fighter.name for key, fighter in self.fighters.items()}
        self.others = [other for other in self.fighters if other != key]
        self.standing = [other for other in self.others if self.campaign.is_standing(other)]
        fight = self.campaign.need_fight()
        self.blank = Plan(key, fight.number, fight.round)

    def allows(self, plan: Plan) -> bool:
        try:
            exchange = _exchange(self.campaign, plan)
            check_exchange(exchange, self.fighters)
        except GmError:
            return False
        # Only the GM can give one shot several targets.
        spread = (strike for strike in exchange.strikes if strike.targets[1:])
        attacks = (exchange.attack_of(strike, self.fighter) for strike in spread)
        return all(self.fighter.character.is_area(attack) for attack in attacks if attack.shot)

    def can_attack(self, means: str | None, targets: int = 1) -> bool:
        """Whether she can make that attack, at so many targets."""
        plan = replace(self.blank, attacks=(Aim(means, tuple(self.standing[:targets])),))
        if len(self.standing) < targets or not self.allows(plan):
            return False
        return bool(_declared(self.campaign, plan).strikes)

    @cached_property
    def attacks(self) -> list[Attack]:
        """The usual one first. A form's attack is among them, since it takes the form (R26)."""
        character = self.fighter.character
        every = (*attacks_of(character), *character.all_attacks)
        by_label = {attack.label: attack for attack in every}
        for power in character.powers:
            if power.attack:
                by_label.setdefault(power.name, power.attack)
        return [attack for label, attack in by_label.items() if self.can_attack(label)]

    def _targeting(self, power: Power) -> Targeting | None:
        """Whether using the power takes targets. None if she can't use it, or needn't."""
        on_use = [trigger for trigger in power.triggers if trigger.event == "used"]
        reaches = power.has_gifts or power.heals or any(own.reaches_others for own in on_use)
        if is_attack(self.fighter.character, power.name) and not power.gives:
            return None
        if power.on and power.lasts and not (reaches or on_use or power.timed):
            return None

        def allows(*targets: str) -> bool:
            return self.allows(replace(self.blank, uses=(Aim(power.name, targets),)))

        alone = allows()
        if (reaches or not power.lasts) and allows(next(iter(self.others), self.key)):
            return "optional" if alone else "needed"
        return "none" if alone else None

    @cached_property
    def powers(self) -> list[tuple[Power, Targeting]]:
        ways = ((power, self._targeting(power)) for power in self.fighter.character.powers)
        return [(power, targeting) for power, targeting in ways if targeting]

    def ready_plan(self, turn: Turn | None) -> Plan:
        """Last round's, as near as she can do it now. A power's use is never repeated unasked.

        `turn` is the attack that the GM would be offered for her.
        """
        sent = (plan for plan in self.seating.inbox.plans if plan.key == self.key)
        earlier = [
            plan
            for plan in sent
            if plan.fight == self.blank.fight and plan.round < self.blank.round
        ]
        last = max(earlier, key=lambda plan: plan.round, default=self.blank)
        cover = last.cover if last.cover in self.others else None
        plan = replace(self.blank, tactics=last.tactics, cover=cover)
        if turn is None or (cover and not last.attacks):
            return plan
        usual = self.fighter.rules.find_attack(self.fighter.character, None).label
        likeliest = tuple(key for key in turn.targets if key in self.standing)
        for attack in (Aim(turn.attack or usual, likeliest), *last.attacks[1:]):
            targets = tuple(key for key in attack.targets if key in self.standing) or likeliest
            longer = replace(plan, attacks=(*plan.attacks, replace(attack, targets=targets)))
            if targets and self.allows(longer):
                plan = longer
        return plan

    def _keys(self, names: Sequence[str], among: Sequence[str]) -> tuple[str, ...]:
        """Someone hidden and someone who doesn't exist get the same words."""
        keys = []
        for name in names:
            key = key_named({key: self.names[key] for key in among}, name)
            if key is None:
                raise Refusal("bad_answer", "You can't choose that target. Pick one on the list.")
            keys.append(key)
        return tuple(dict.fromkeys(keys))

    def _attack(self, label: str | None, names: Sequence[str]) -> Aim:
        if label is not None:
            label = key_named({attack.label: attack.label for attack in self.attacks}, label)
            if label is None:
                raise Refusal("bad_answer", "You can't make that attack now. Pick another.")
        targets = self._keys(names, self.standing)
        if len(targets) > 1 and self.can_attack(label) and not self.can_attack(label, targets=2):
            raise Refusal("bad_answer", "That attack has one target.")
        return Aim(label, targets)

    def _use(self, name: str, names: Sequence[str]) -> Aim:
        for power, targeting in self.powers:
            if fold(power.name) != fold(name):
                continue
            if targeting == "needed" and not names:
                raise Refusal("bad_answer", f"{power.name} needs a target.")
            targets = self._keys(names, list(self.fighters))
            if targeting == "none" and set(targets) - {self.key}:
                raise Refusal("bad_answer", f"{power.name} works on no one else.")
            return Aim(power.name, () if targeting == "none" else targets)
        raise Refusal("bad_answer", "You can't use that power now. Pick another.")

    def plan_from(self, body: PlanBody) -> Plan:
        """The plan that a phone sent, if she can carry it out."""
        attacks = [self._attack(sent.attack, sent.targets) for sent in (body, *body.extra)]
        plan = replace(
            self.blank,
            tactics=body.tactics,
            attacks=tuple(attack for attack in attacks if attack.targets),
            uses=tuple(dict.fromkeys(self._use(use.power, use.targets) for use in body.use)),
            cover=self._keys([body.cover], self.others)[0] if body.cover else None,
        )
        if not self.allows(plan):
            several = len(plan.attacks) + len(plan.uses) > 1
            what = "do all that in one round" if several else "make that attack now"
            raise Refusal("bad_answer", f"You can't {what}.")
        return plan


def take_plan(seating: Seating, key: str, body: PlanBody) -> None:
    """Keep her plan in the place of any earlier one for this round."""
    plan = Choices(seating, key).plan_from(body)
    of_this_fight = [old for old in seating.inbox.plans if old.fight == plan.fight]
    hers = [old for old in of_this_fight if old.key == key and old.round < plan.round]
    kept = [old for old in of_this_fight if old.key != key]
    seating.change(plans=(*kept, *hers[-1:], plan))
    seating.save()


def _planned(campaign: Campaign, plan: Plan) -> Planned:
    fight, name = campaign.need_fight(), campaign.name(plan.key)
    words = plan_words(plan, {seat.key: seat.name for seat in fight.seats})
    named = [key for aim in (*plan.attacks, *plan.uses) for key in aim.targets]
    covers = (plan.cover,) if plan.cover else ()
    seats = [fight.seat(key) for key in (*named, *covers) if key != plan.key]
    try:
        if not all(seat and not seat.stance.hidden for seat in seats):
            raise GmError("too_late", "Someone in it has left the fight, or is hidden.")
        fighters_for(campaign, _exchange(campaign, plan))
    except GmError as error:
        return Planned(plan.key, name, plan.tactics, Declared(), (), words, error.message)
    declared = with_difficulties_kept(campaign, _declared(campaign, plan))
    character = campaign.combatant(plan.key)
    kept = present(*(difficulty_words(character, shot.difficulty) for shot in declared.strikes))
    if kept:
        words += f" ({listed(dict.fromkeys(kept))})"
    return Planned(plan.key, name, plan.tactics, declared, covers, words)


def planned(campaign: Campaign) -> dict[str, Planned]:
    """This round's plans, by key. Showing one to the GM takes `reveal`."""
    return {key: _planned(campaign, plan) for key, plan in sent_plans(Seating(campaign)).items()}


def reveal(campaign: Campaign) -> dict[str, Planned]:
    """This round's plans, by key. From now on no phone can send or change one."""
    seating = Seating(campaign)
    if any(map(campaign.seat, seating.seated)):
        seating.change(revealed=seating.round_id)
        seating.save()
    return planned(campaign)


def with_plans(request: RoundRequest) -> RoundRequest:
    """The request, with the plans of the PCs whom it doesn't name. The GM's options come last."""
    taken: dict[str, Planned] = {}

    def declare_all(campaign: Campaign) -> Declared:
        declared = request.declare(campaign)
        named = declared.settled | {use.user for use in declared.uses}
        plans = planned(campaign) if request.amend else reveal(campaign)
        taken.clear()
        taken.update({key: plan for key, plan in plans.items() if key not in named})
        for plan in taken.values():
            declared += plan.declared
            if plan.fault:
                campaign.note(f"{plan.name}'s plan ({plan.words}) is left out: {plan.fault}")
        if not plans:
            campaign.note("No phone has sent a plan for this round.")
        return declared

    def give_orders(campaign: Campaign, exchange: Exchange) -> Exchange:
        for key, plan in taken.items():
            if plan.tactics or plan.covers or campaign.fighter(key).stance.tactics:
                orders = replace(exchange.orders_for(key), tactics=plan.tactics, covers=plan.covers)
                exchange = exchange.with_orders(key, orders)
        return request.give_orders(campaign, exchange)

    return replace(request, declare=declare_all, give_orders=give_orders)

"""The measure by which a fighter chooses: the harm that she can expect to do, and to take.

Harm is a share of putting someone down. A wound of which it takes five is worth a fifth.
Every number comes from the real rules, and what a hit sets off is found by playing one.
"""

from collections.abc import Hashable, Mapping
from functools import cache, cached_property
from operator import attrgetter
from typing import NamedTuple

from gmtool.core.combat.attacks import Attack, Judge, Orders
from gmtool.core.combat.effects import wounding
from gmtool.core.combat.exchange import Exchange, Strike, defense_plan, judge_of, offense_plan
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.powers import immunity
from gmtool.core.combat.rounds import resolve
from gmtool.core.combat.soaking import Soak
from gmtool.core.combat.wounds import (
    UNHURT,
    WOUND_LEVELS,
    Boxes,
    Level,
    is_down,
    mark_wound,
    with_count,
)
from gmtool.core.dice.methods import Throw
from gmtool.core.games.characters import Combatant, remembered
from gmtool.core.odds.blows import landing_chances, pools_over
from gmtool.core.odds.rolls import Luck, bonus, luck_of
from gmtool.core.settings import Settings
from gmtool.core.value_class import replace

ROUNDS_AHEAD = 4
"""How far a fighter looks ahead, and so how long she expects a lasting effect to matter."""

_NO_ORDERS = Orders()
_WHAT_AN_EFFECT_DOES = attrgetter("name", "modifier", "on", "out", "wound", "powerless", "stacks")


class Worth(NamedTuple):
    """What one blow can be expected to do to its target, and to cost its attacker."""

    gain: float
    cost: float = 0.0


@cache
def wound_worth(track: Boxes, level: Level | None) -> float:
    """One in as many such wounds as it takes to put down someone unhurt."""
    if level is None:
        return 0.0
    wounds, count = UNHURT, 0
    while not is_down(wounds):
        wounds, count = mark_wound(track, wounds, level)[0], count + 1
    return 1 / count


def harm_between(track: Boxes, before: Boxes, after: Boxes) -> float:
    """The worth of the boxes marked since, less that of the boxes erased."""
    return sum(
        (now - then) * wound_worth(track, level)
        for level, then, now in zip(WOUND_LEVELS, before, after, strict=True)
        if now != then
    )


@cache
def _odds_of_blow(
    judge: Judge,
    offense: Luck,
    added: int,
    defense: Luck,
    guard: int,
    pools: tuple[Soak, ...],
    track: Boxes,
) -> tuple[float, float]:
    """The chance of a hit, and the wound to expect. `added` and `guard` go on the two rolls."""
    rolled, met = offense.distribution.shifted(added), defense.distribution.shifted(guard)
    hits = [
        (landing.wound, float(chance))
        for landing, chance in landing_chances(judge, rolled, met, pools).items()
        if landing.hit
    ]
    return (
        sum(chance for _, chance in hits),
        sum(chance * wound_worth(track, wound) for wound, chance in hits),
    )


def ready_attacks(fighter: Fighter) -> list[Attack]:
    """The attacks that she could make now, with her usual one first."""
    character, rules = fighter.character, fighter.rules
    attacks = [*(character.attacks or (rules.plain_attack,))]
    for power in character.working_powers:
        if power.attack and (power.form or power.left != 0):
            attacks.append(power.attack)
    usual = rules.find_attack(character, None)
    return sorted(attacks, key=lambda attack: attack != usual)


def _worst_box(wounds: Boxes) -> Boxes:
    marked = [level for level, count in enumerate(wounds) if count]
    return with_count(UNHURT, marked[-1], 1) if marked else UNHURT


class Profiles:
    """The profiles found so far for one sheet, which copies share."""

    def __init__(self, settings: Settings) -> None:
        self.exchange = Exchange("attack", (), 0, method=settings.method, graze=settings.graze)
        self._known: dict[Hashable, Profile] = {}

    def of(self, character: Combatant) -> "Profile":
        return _profile(character, self)

    def find(self, character: Combatant) -> "Profile":
        wounds = _worst_box(character.wounds) if character.minds_wounds else UNHURT
        effects = [effect for effect in character.effects if effect.counts]
        key: tuple[object, ...] = (
            wounds,
            *[(power.on, power.left == 0) for power in character.powers],
            frozenset(map(_WHAT_AN_EFFECT_DOES, effects)),
            *sorted([effect.name for effect in effects if effect.stacks]),
        )
        profile = self._known.get(key)
        if profile is None:
            rested = replace(
                character,
                wounds=wounds,
                effects=tuple(replace(effect, rounds=None) for effect in effects),
                powers=tuple(
                    replace(power.switched(power.on), spent=0 if power.left else power.spent)
                    for power in character.powers
                ),
            )
            profile = self._known[key] = Profile(Fighter(rested), self)
        return profile


@remembered
def _profile(character: Combatant, kin: Profiles) -> "Profile":
    return kin.find(character)


class Profile:
    """A fighter as she is sized up: with her powers and effects, and all her Speed.

    She is taken to be unhurt, unless her powers depend on how hurt she is.
    """

    def __init__(self, fighter: Fighter, kin: Profiles) -> None:
        self.fighter, self.kin = fighter, kin
        self.attacks = ready_attacks(fighter)
        is_area = fighter.character.is_area
        self.area_attacks = [place for place, attack in enumerate(self.attacks) if is_area(attack)]
        self.can_touch = cache(self._can_touch)
        self.worths = cache(self._worths)
        """Against some target, the worth of each of `attacks`."""
        self._blows = cache(self._odds_of_blows)

    @cached_property
    def attacks_a_round(self) -> int:
        return 0 if self.fighter.character.out else self.fighter.attacks_left

    def _odds_of_blows(self, target: "Profile") -> list[tuple[float, float]]:
        return [self._odds_of_blow(attack, target.fighter) for attack in self.attacks]

    def _odds_of_blow(self, attack: Attack, target: Fighter) -> tuple[float, float]:
        if immunity(target.character.working_powers, attack):
            return 0.0, 0.0
        exchange, her = self.kin.exchange, self.fighter
        offense = offense_plan(her, _NO_ORDERS, her.character.wounds, exchange.method, attack)
        defense, _ = defense_plan(
            target, _NO_ORDERS, target.character.wounds, exchange.method, attack
        )
        hit, wound = _odds_of_blow(
            judge_of(exchange, attack, self.fighter, "", target),
            luck_of(offense.method, offense.coins),
            bonus(offense),
            luck_of(defense.method, defense.coins),
            bonus(defense),
            pools_over("foe", {"foe": target}, round_end=False),
            target.character.track,
        )
        return hit, 0.0 if attack.inflicts else wound

    def _can_touch(self, target: "Profile") -> bool:
        """Whether she has an attack to which the target isn't immune."""
        powers = target.fighter.character.working_powers
        return not all(immunity(powers, attack) for attack in self.attacks)

    def _wounds_a_round(self, target: "Profile") -> float:
        return self.attacks_a_round * max(wound for _, wound in self._blows(target))

    def _lead(self, foe: "Profile") -> float:
        """How much more harm she does in a round than she takes."""
        dealt = self._wounds_a_round(foe) + foe._suffering
        return dealt - foe._wounds_a_round(self) - self._suffering

    @cached_property
    def _suffering(self) -> float:
        """What her effects do to her in a round. Being out is being down for a while."""
        character = self.fighter.character
        wounds = sum(
            wound_worth(character.track, level) for _, level in wounding(character.effects)
        )
        return wounds + (1 / ROUNDS_AHEAD if character.out else 0.0)

    def _worths(self, target: "Profile") -> list[Worth]:
        powers = (*self.fighter.character.powers, *target.fighter.character.powers)
        has_triggers = any(power.triggers for power in powers)
        worths = []
        for attack, (hit, wound) in zip(self.attacks, self._blows(target), strict=True):
            on_hit = on_miss = Worth(0.0)
            if hit and (attack.effect or has_triggers):
                on_hit = self._side_effects(attack, target, margin=1)
            if has_triggers:
                on_miss = self._side_effects(attack, target, margin=-1)
            gain = wound + hit * on_hit.gain + (1 - hit) * on_miss.gain
            worths.append(Worth(gain, hit * on_hit.cost + (1 - hit) * on_miss.cost))
        return worths

    def _side_effects(self, attack: Attack, target: "Profile", margin: int) -> Worth:
        """What a blow at that margin does beside its own wound."""
        exchange = replace(
            self.kin.exchange,
            strikes=(Strike("her", (("foe",),), attack.label),),
            orders={
                "her": Orders(dice=(Throw(total=margin),)),
                "foe": Orders(defense_dice=(Throw(total=0),)),
            },
        )
        played = resolve(exchange, {"her": self.fighter, "foe": target.fighter})
        her, foe = played.fighters["her"].character, played.fighters["foe"].character
        # A use is there to be spent, so running out of them is no cost.
        spent = {power.name: power.spent for power in self.fighter.character.powers}
        powers = (replace(power, spent=spent[power.name]) for power in her.powers)
        her = replace(her, powers=tuple(powers))
        gain = _wounds_since(target, foe) - wound_worth(foe.track, played.blows[0].marked)
        cost, lead = _wounds_since(self, her), self._lead(target)
        gain += (self._lead(target.kin.of(foe)) - lead) * _rounds_changed(foe)
        cost += (lead - self.kin.of(her)._lead(target)) * _rounds_changed(her)
        return Worth(min(gain, 1.0), cost)

    def harm_a_round(self, foes: Mapping["Profile", int]) -> float:
        """What her best attacks gain, less their cost, each at any one of these foes."""
        total = 0.0
        for target, count in foes.items():
            values = [gain - cost for gain, cost in self.worths(target)]
            for area in self.area_attacks:
                gains = (self.worths(foe)[area].gain * number for foe, number in foes.items())
                values[area] = sum(gains) - self.worths(target)[area].cost
            total += count * max(0.0, *values)
        return self.attacks_a_round * total / sum(foes.values())


def _wounds_since(before: Profile, now: Combatant) -> float:
    return harm_between(now.track, before.fighter.character.wounds, now.wounds)


def _rounds_changed(character: Combatant) -> int:
    """How long what a blow did to her will matter. In a profile, only a new effect is timed."""
    timed = (effect.rounds for effect in character.effects if effect.rounds)
    return min(max(timed, default=ROUNDS_AHEAD), ROUNDS_AHEAD)

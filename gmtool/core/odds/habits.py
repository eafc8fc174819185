"""What a fighter does with no one choosing for her: the powers she uses, and her attacks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from gmtool.core.combat.closing import close_round
from gmtool.core.combat.effects import take_hold
from gmtool.core.combat.exchange import Exchange, ready_fighters
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.gifts import holders_of
from gmtool.core.combat.powers import Power
from gmtool.core.combat.using import Use
from gmtool.core.combat.wounds import UNHURT, mark_wound
from gmtool.core.odds.worth import ROUNDS_AHEAD, Profile, Profiles, harm_between
from gmtool.core.settings import Settings
from gmtool.core.value_class import replace

_LEAST_HARM = 0.02
"""Added to the harm that she takes, so that someone safe still cares what harm she does."""
_CLEARLY = 1.001
"""One choice must be this many times as good as another, so that rounding decides nothing."""


def with_effects_held(fighter: Fighter) -> Fighter:
    """The fighter once the effects that were waiting have begun to count (R32)."""
    effects = take_hold(fighter.character.effects)
    return fighter if effects is fighter.character.effects else fighter.changed(effects=effects)


def regenerates(fighter: Fighter) -> bool:
    """Whether the round's close will mend her."""
    before, after = fighter.character.wounds, close_round(fighter).character.wounds
    return after[::-1] < before[::-1]  # The worst boxes come first.


def after_using(fighter: Fighter, powers: Iterable[str]) -> Fighter:
    """The fighter once she has used these powers, on no one else."""
    uses = tuple(Use("her", power, force=True) for power in powers)
    return ready_fighters(Exchange("round", (), 0, uses=uses), {"her": fighter})["her"]


def _is_hers_to_switch_on(power: Power) -> bool:
    """Whether it is off and ready, needs no target, and isn't waiting for its own trigger."""
    is_for_others = power.gives or (power.heals and not power.attack)
    return not (power.on or power.left == 0 or is_for_others or "on" in power.verbs)


class Habits:
    """The choices of one sheet's fighters on one side. Each is worked out once.

    With `usual` they make no choices, and keep to their usual attack.
    """

    def __init__(self, model: Fighter, settings: Settings, usual: bool) -> None:
        self.model, character = model, model.character
        self.profiles = Profiles(settings)
        self.foes: Counter[Profile] = Counter()
        """The other side as the fight begins. She picks her powers with them in mind."""
        self.allies = 1
        """How many share those foes' blows, herself included."""
        self.chosen: set[str] = set()
        """The names of the powers that she has used or attacked with so far."""
        self.uses_powers = bool(character.powers) and not usual
        self._usual = usual
        self.attack_at = cache(self._attack_at)
        self._powers = cache(self._best_powers)

    def powers_to_use(self, profile: Profile) -> tuple[str, ...]:
        """The powers that she uses at the top of a round."""
        if self.uses_powers:
            return self._powers(profile)
        return ()

    def _best_powers(self, profile: Profile) -> tuple[str, ...]:
        """She adds the power that helps most, until none helps."""
        character = profile.fighter.character
        ready = [power for power in character.powers if _is_hers_to_switch_on(power)]
        ready = [power for power in ready if not character.blocker(power)]
        if not ready:
            return ()
        names: list[str] = []
        outlook = self._outlook(profile.fighter)
        while ready:
            outlooks = [
                self._outlook(after_using(profile.fighter, [*names, power.name])) for power in ready
            ]
            if max(outlooks) <= outlook * _CLEARLY:
                break
            outlook = max(outlooks)
            best = ready.pop(outlooks.index(outlook))
            names.append(best.name)
            ready = [power for power in ready if not (best.form and power.form)]
        self.chosen.update(names)
        return tuple(names)

    def _outlook(self, fighter: Fighter) -> float:
        """The harm that she does in the next few rounds, for each harm that she takes."""
        track = fighter.character.track
        dealt, taken = 0.0, harm_between(track, UNHURT, fighter.character.wounds)
        for _ in range(ROUNDS_AHEAD):
            if fighter.character.down:
                break
            profile = self.profiles.of(fighter.character)
            dealt += profile.harm_a_round(self.foes)
            for foe, count in self.foes.items():
                taken += count * foe.harm_a_round({profile: 1}) / self.allies
            # A light wound gives whatever would mend her something to mend.
            wounds = fighter.character.wounds
            marked = wounds if any(wounds) else mark_wound(track, wounds, "scratch")[0]
            closed = close_round(fighter.changed(wounds=marked))
            taken += harm_between(track, marked, closed.character.wounds)
            fighter = closed.changed(wounds=wounds)
        return dealt / (max(taken, 0.0) + _LEAST_HARM)

    def _attack_at(self, own: Profile, target: Profile, *others: Profile) -> int:
        """Her best attack's place in `own.attacks`. Of two as good, she makes the more usual.

        `others` are the rest of her foes, whom an area attack would strike too.
        """
        choice = 0
        if len(own.attacks) > 1 and not self._usual:
            values = [gain - cost for gain, cost in own.worths(target)]
            for area in own.area_attacks:
                values[area] += sum(own.worths(other)[area].gain for other in others)
            choice = values.index(max(values))
        self.chosen.add(own.attacks[choice].label)
        return choice


class Lineup:
    """Who fights whom, and by what habits. A place is an index in both sides, first to second."""

    def __init__(
        self,
        first: Sequence[Fighter],
        second: Sequence[Fighter],
        settings: Settings,
        *,
        usual: bool = False,
        keys: Sequence[str | None] = (),
    ) -> None:
        """`keys` are those of any who are in the campaign, by which their effects name them."""
        self.fighters = [*first, *second]
        if not settings.round_end:
            self.fighters = [with_effects_held(fighter) for fighter in self.fighters]
        keys = keys or [None] * len(self.fighters)
        # No sheet's key has a slash, so none that is made up here is taken for an effect's giver.
        self.keys = [key or f"odds/{place}" for place, key in enumerate(keys)]
        self.places = {key: place for place, key in enumerate(self.keys)}
        self.pcs = [place for place, fighter in enumerate(self.fighters) if fighter.character.pc]
        self.sides = range(len(first)), range(len(first), len(self.fighters))
        self.settings, self.usual = settings, usual
        powers = [power for fighter in self.fighters for power in fighter.character.powers]
        self.has_immunity = any(power.immune for power in powers)
        self.habits = [*_habits_of(first, settings, usual), *_habits_of(second, settings, usual)]
        for side, others in (self.sides, self.sides[::-1]):
            foes = Counter(self.profile(place, self.fighters[place]) for place in others)
            for place in side:
                self.habits[place].foes, self.habits[place].allies = foes, len(side)

    def profile(self, place: int, fighter: Fighter) -> Profile:
        return self.habits[place].profiles.of(fighter.character)

    def aim(
        self,
        place: int,
        own: Profile,
        foes: Sequence[int],
        seen: Sequence[Profile] | Mapping[int, Profile],
        pick: float,
    ) -> tuple[int, Sequence[int]]:
        """Her next attack's place in `own.attacks`, and the places of its targets.

        `seen` has the foes' profiles, and `pick` is a random number from 0 to 1.
        """
        open_foes = foes
        if self.has_immunity and not self.usual:
            open_foes = [foe for foe in foes if own.can_touch(seen[foe])] or foes
        target = open_foes[int(pick * len(open_foes))]
        if not own.area_attacks:
            return self.habits[place].attack_at(own, seen[target]), (target,)
        others = [seen[foe] for foe in foes if foe != target]
        choice = self.habits[place].attack_at(own, seen[target], *others)
        return choice, foes if choice in own.area_attacks else (target,)

    def powers_chosen(self, place: int) -> list[str]:
        """Her powers that she has used or attacked with, in the fights played so far."""
        powers = self.fighters[place].character.powers
        return [power.name for power in powers if power.name in self.habits[place].chosen]

    def powers_unused(self, place: int) -> list[str]:
        """Her powers that those fights left out, or a part of which they left out."""
        chosen = self.powers_chosen(place)
        everyone = dict(zip(self.keys, self.fighters, strict=True))

        def plays_itself(power: Power) -> bool:
            if power.gives or (power.soak and power.busy):
                return power.on and bool(holders_of(everyone, self.keys[place], power.name))
            if power.name in chosen or "on" in power.verbs:
                return True
            return power.on and power.lasts and not (power.attack or power.heals)

        powers = self.fighters[place].character.powers
        return [power.name for power in powers if not plays_itself(power)]


def _habits_of(side: Sequence[Fighter], settings: Settings, usual: bool) -> list[Habits]:
    """Each fighter's habits. Those who differ only in what has befallen them share theirs."""
    models: list[Fighter] = []
    habits: list[Habits] = []
    for fighter in side:
        model = Fighter(replace(fighter.character, name="", wounds=UNHURT, effects=()))
        if model in models:
            habits.append(habits[models.index(model)])
        else:
            habits.append(Habits(model, settings, usual))
        models.append(model)
    return habits

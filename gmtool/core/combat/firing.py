"""Firing triggers, in any game, and all that they set off in turn (R49, R50)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from gmtool.core.combat.effects import Effect, with_effects
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.gifts import gifts_in_step, holders_of
from gmtool.core.combat.news import Deed, Firing, Happening, NewsKind
from gmtool.core.combat.powers import Power, with_power
from gmtool.core.combat.reveals import as_told
from gmtool.core.combat.triggers import Action, Event, Trigger
from gmtool.core.combat.wounds import WOUND_LEVELS, Boxes, Level, mark_wound, mend, worst_wound
from gmtool.core.text.names import fold
from gmtool.core.value_class import replace, value_class


@value_class
class Cause:
    """Something that has just happened to a fighter, and may set off her triggers."""

    event: Event
    key: str
    others: tuple[str, ...] = ()
    """The other party."""
    power: str = ""
    """The power that is used or ends, or the label of the attack that hits or misses."""
    kind: str = ""
    """Of the blow that hit her."""
    level: Level = "scratch"
    """Of the box that was marked."""
    regenerating: bool = False
    """Regeneration is an `each round` of its own, after the others (R51)."""


Steps = Iterator[Sequence[Cause]]
"""Work that pauses at each thing it causes, so that the triggers of that can fire at once."""


def _is_set_off(trigger: Trigger, power: Power, cause: Cause) -> bool:
    if trigger.event != cause.event:
        return False
    match cause.event:
        case "used" | "ends":
            return power.name == cause.power
        case "hits" | "misses":
            return not power.attack or power.name == cause.power
        case "is hit":
            return fold(trigger.kind) in ("", "all", fold(cause.kind))
        case "is wounded":
            return WOUND_LEVELS.index(cause.level) >= WOUND_LEVELS.index(trigger.level)
        case "each round":
            return not cause.regenerating


class Chain:
    """Works out what follows from one blow, one use, one command or one round's close.

    It changes nothing that it is given: read `fighters` and `news` when it is done. Each trigger
    fires at most once for any one of those, so every chain ends (R50).
    """

    def __init__(
        self,
        fighters: Mapping[str, Fighter],
        place: int | None = 0,
        judged: Mapping[str, Boxes] | None = None,
    ) -> None:
        """`judged` is given within a blow: the wounds that count until its own does (R14)."""
        self.fighters = dict(fighters)
        self.place, self.judged = place, judged
        self.news: list[Happening] = []
        self.reached: set[str] = set()
        """Those on either end of something that one fighter's power did to another."""
        self.extra_round = 0
        """1 while a count-down is still to come that what starts now must outlast (R51)."""
        self._fired: set[tuple[str, str, int]] = set()

    def start_afresh(self) -> None:
        """What comes next has a cause of its own, so every trigger can fire again."""
        self._fired.clear()

    def fire(self, *causes: Cause) -> None:
        """Fire one fighter's triggers for these causes, in the order of her sheet."""
        awaited = self.fighters[causes[0].key].character.awaited_events
        for cause in causes:
            if cause.event in awaited:
                return self.run(iter([causes]))
        return None

    def run(self, steps: Steps) -> None:
        # A stack and not recursion, since a chain can be as long as there are triggers.
        stack = [steps]
        while stack:
            causes = next(stack[-1], None)
            if causes is None:
                stack.pop()
            else:
                stack.append(self._triggered(causes))

    def tell(self, kind: NewsKind, key: str, what: str = "", **details: Any) -> None:
        self.news.append(
            Happening(kind, self.fighters[key].name, what, place=self.place, **details)
        )

    def power(self, key: str, name: str) -> Power:
        return next(power for power in self.fighters[key].character.powers if power.name == name)

    def change(self, key: str, **changes: Any) -> None:
        """Change her character. What she gives to others follows her powers' state (R25, R54)."""
        self.fighters[key] = self.fighters[key].changed(**changes)
        self.follow_gifts(key)

    def follow_gifts(self, giver: str) -> None:
        changed = gifts_in_step(self.fighters, giver, self._counted_wounds(giver))
        if changed:
            self.fighters |= changed
            self.reached |= {giver, *changed}

    def put_power(self, key: str, power: Power) -> None:
        self.change(key, powers=with_power(self.fighters[key].character.powers, power))

    def put_effects(self, key: str, *new: Effect) -> None:
        self.change(key, effects=with_effects(self.fighters[key].character.effects, *new))

    def heal(self, key: str, steps: int) -> None:
        """Mend her, and tell of it if there was anything to mend."""
        if not (worst := worst_wound(self.fighters[key].character.wounds)):
            return
        self._mend(key, steps)
        fighter = self.fighters[key]
        if self.news and (self.news[-1].kind, self.news[-1].name) == ("mended", fighter.name):
            worst = self.news.pop().level
        self.tell("mended", key, wounds=fighter.character.wounds, level=worst)

    def mark(self, key: str, level: Level) -> Deed:
        """Mark a wound that is no blow's. The caller fires what it sets off."""
        fighter = self.fighters[key]
        track, began = fighter.character.track, fighter.stance.began
        wounds, marked = mark_wound(track, fighter.character.wounds, level)
        if self.judged is not None:
            self.fighters[key] = fighter.with_wounds(wounds)
        else:
            if began is not None:
                self.fighters[key] = fighter.with_stance(began=mark_wound(track, began, level)[0])
            self.change(key, wounds=wounds)
        return Deed("wound", fighter.roller(key), level, marked, wounds)

    def switch(self, key: str, power: Power) -> Steps:
        """Put the power in this state. It, or the form that it replaces, may end by that."""
        takes_a_form = power.form and power.on
        endings = []
        for own in self.fighters[key].character.powers:
            goes_off = not power.on if own.name == power.name else own.form and takes_a_form
            if own.on and goes_off:
                endings.append(self.ending(key, own))
        self.put_power(key, power)
        for cause in endings:
            yield from self.ended(cause)

    def ending(self, key: str, power: Power) -> Cause:
        """The cause that its end will be. Take it while those it is used on still hold it."""
        return Cause("ends", key, holders_of(self.fighters, key, power.name), power.name)

    def ended(self, cause: Cause) -> Steps:
        yield [cause]
        self._show_downside(cause.key, self.power(cause.key, cause.power))

    def used(self, key: str, name: str, targets: Iterable[str] = ()) -> Steps:
        yield [Cause("used", key, tuple(targets), name)]
        fighter, power = self.fighters[key], self.power(key, name)
        if name not in fighter.stance.warned and self._show_downside(key, power):
            self.fighters[key] = fighter.with_stance(warned=(*fighter.stance.warned, name))

    def _show_downside(self, key: str, power: Power) -> bool:
        """Remind the GM of it, if it has one (R57)."""
        has_downside = bool(power.downside or power.gm_downside)
        if has_downside:
            self.tell("downside", key, power.name, text=power.downside, gm_text=power.gm_downside)
        return has_downside

    def _counted_wounds(self, key: str) -> Boxes:
        if self.judged is not None:
            return self.judged[key]
        return self.fighters[key].character.wounds

    def _is_blocked(self, key: str, power: Power) -> bool:
        return bool(self.fighters[key].character.blocker(power, self._counted_wounds(key)))

    def _triggered(self, causes: Sequence[Cause]) -> Steps:
        key = causes[0].key
        for power in self.fighters[key].character.powers:
            for cause in causes:
                if steps := self._healing_steps(power, cause):
                    self.heal(key, steps)
            for index, trigger in enumerate(power.triggers):
                met = [cause for cause in causes if _is_set_off(trigger, power, cause)]
                identity = key, power.name, index
                if met and identity not in self._fired and self._can_fire(key, power.name, trigger):
                    self._fired.add(identity)
                    yield from self._carry_out(trigger, power, met[0], index >= len(power.when))

    def _healing_steps(self, power: Power, cause: Cause) -> int:
        """`regen` is `each round: mend N`, and `heals` on an attack is `hits: mend N` (R29)."""
        if cause.regenerating and power.regen:
            power = self.power(cause.key, power.name)
            return power.regen if power.on and not self._is_blocked(cause.key, power) else 0
        # An attack that the GM forced heals her though its power is off or blocked.
        own_hit = cause.event == "hits" and power.attack and power.name == cause.power
        return power.heals if own_hit else 0

    def _can_fire(self, key: str, name: str, trigger: Trigger) -> bool:
        power = self.power(key, name)
        if self._is_blocked(key, power):
            return False
        if trigger.switches_on:
            return not power.on and power.left != 0
        return power.on or trigger.event == "ends"

    def _carry_out(self, trigger: Trigger, power: Power, cause: Cause, secret: bool) -> Steps:
        key, others = cause.key, cause.others
        if cause.event == "each round":
            others = holders_of(self.fighters, key, power.name)
        owner, deeds = self.fighters[key].roller(key), list[Deed]()
        # Its line comes before those of whatever it sets off.
        line = len(self.news)
        for action in trigger.actions:
            for whom in (key,) if action.whom == "her" else others:
                if whom != key:
                    self.reached |= {key, whom}
                yield from self._act(action, key, self.power(key, power.name), whom, deeds)
        said = " ".join(action.text for action in trigger.actions if action.verb == "say")
        if deeds or said:
            gm_only = secret and trigger not in as_told(power).gm_when
            firing = Firing(owner, power.name, tuple(deeds), gm_only, power.revealed)
            names = tuple(dict.fromkeys(deed.who.name for deed in deeds if deed.who.key != key))
            news = Happening("fired", owner.name, power.name, names, place=self.place)
            self.news.insert(line, replace(news, firing=firing, gm_text=said))

    def _act(self, action: Action, key: str, power: Power, whom: str, deeds: list[Deed]) -> Steps:
        """Do one action of `key`'s power to `whom`, and add to `deeds` unless it does nothing."""
        character = self.fighters[whom].character
        deed = Deed(action.verb, self.fighters[whom].roller(whom))
        match action.verb:
            case "wound":
                deed = self.mark(whom, action.level or "scratch")
                deeds.append(deed)
                if deed.marked:
                    yield [Cause("is wounded", whom, level=deed.marked)]
            case "mend" if any(character.wounds):
                self._mend(whom, action.amount)
                left = self.fighters[whom].character.wounds
                deeds.append(replace(deed, level=worst_wound(character.wounds), wounds=left))
            case "effect" if action.effect:
                effect = replace(action.effect, inflicted=not action.until_cleared)
                deeds.append(replace(deed, effect=effect))
                self.put_effects(whom, self._from_power(effect, key, power))
            case "clear":
                named = [own for own in character.effects if fold(own.name) == fold(action.text)]
                if named:
                    deeds.append(replace(deed, effect=Effect(named[0].name)))
                    kept = tuple(own for own in character.effects if own not in named)
                    self.change(whom, effects=kept)
            case "on" if not power.on and power.left != 0:
                deeds.append(deed)
                power = power.switched(on=True).used_once()
                if power.rounds_left:
                    power = replace(power, rounds_left=power.rounds_left + self.extra_round)
                yield from self.switch(key, power)
                yield from self.used(key, power.name)
            case "off" if power.on:
                deeds.append(deed)
                yield from self.switch(key, power.switched(on=False))
            case "regain" if power.spent:
                regained = min(action.amount, power.spent)
                deeds.append(replace(deed, amount=regained))
                self.put_power(key, replace(power, spent=power.spent - regained))

    def _from_power(self, effect: Effect, key: str, power: Power) -> Effect:
        return replace(
            effect,
            rounds=effect.rounds + self.extra_round if effect.rounds else None,
            source=f"{key}:{power.name}",
            stacks=power.stacks,
            waiting=self.judged is not None,
        )

    def _mend(self, key: str, steps: int) -> None:
        fighter = self.fighters[key]
        wounds = mend(fighter.character.track, fighter.character.wounds, steps)
        if self.judged is not None:
            self.fighters[key] = fighter.with_wounds(wounds)
        else:
            self.fighters[key] = fighter.with_stance(began=None)
            self.change(key, wounds=wounds)

"""Effects: named modifiers that last some rounds, or until cleared."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from gmtool.core.combat.wounds import WOUND_LEVELS, Level
from gmtool.core.dice.rolls import Term
from gmtool.core.text.names import fold
from gmtool.core.value_class import replace, value_class

SCOPES = ("all", "attack", "defense")
MAX_ROUNDS = 999
MAX_EFFECTS = 200
"""On one character. Past it, the oldest that has a namesake makes way."""


@value_class
class Effect:
    name: str
    modifier: int = 0
    on: str = "all"
    """One of `SCOPES`, or an attribute (R34)."""
    rounds: int | None = None
    out: bool = False
    """She is held, asleep or entranced (R33)."""
    giver: str = ""
    """The key of the one whose power, of the same name, keeps it up (R25)."""
    inflicted: bool = False
    """It came with a blow, and so ends with the fight at the latest (R32)."""
    waiting: bool = False
    """It counts from when the blow's wound would (R32)."""
    wound: Level | None = None
    """It marks this as each round closes (R52)."""
    powerless: bool = False
    """It blocks all her powers (R52)."""
    source: str = ""
    """Whose power or attack put it on, as `key:label`. Empty for the GM's, or a giver's (R53)."""
    stacks: bool = False
    """It adds to the others of its name (R53)."""
    suspended: bool = False
    """Its giver's power is blocked, so for now it counts for nothing (R54)."""

    @property
    def counts(self) -> bool:
        return not (self.waiting or self.suspended)

    @property
    def origin(self) -> str:
        """Whom it comes from. Empty for the GM (R53)."""
        return f"{self.giver}:{self.name}" if self.giver else self.source

    @property
    def is_only_a_state(self) -> bool:
        """Whether it has a job other than a modifier's, and so no place in a roll's working."""
        return not self.modifier and bool(self.out or self.wound or self.powerless or self.giver)

    @property
    def in_combat(self) -> bool:
        """Whether it means anything only in a game with rounds and blows."""
        in_rounds = self.rounds is not None or self.wound is not None
        return in_rounds or self.powerless or self.on in ("attack", "defense")


Effects = tuple[Effect, ...]


def _by_name(effects: Iterable[Effect]) -> Iterable[list[Effect]]:
    namesakes: defaultdict[str, list[Effect]] = defaultdict(list)
    for effect in effects:
        namesakes[fold(effect.name)].append(effect)
    return namesakes.values()


def _total(namesakes: Iterable[Effect]) -> int:
    """Those that stack add up. Of the rest, the largest bonus and largest penalty count (R53)."""
    stacked, by_origin = 0, Counter[tuple[str, bool]]()
    for effect in namesakes:
        if effect.stacks:
            stacked += effect.modifier
        else:
            by_origin[effect.origin, effect.modifier > 0] += effect.modifier
    return stacked + max([0, *by_origin.values()]) + min([0, *by_origin.values()])


def effect_terms(effects: Effects, *targets: str, after: Sequence[str] = ()) -> list[Term]:
    """The terms of the effects that are on any of `targets`.

    `after` are the targets whose effects are in the roll already, and may outweigh these.
    """
    if not effects:
        return []
    scopes = (*targets, *after)
    counting = (
        effect
        for effect in effects
        if effect.on in scopes and effect.counts and not effect.is_only_a_state
    )
    terms = []
    for namesakes in _by_name(counting):
        own = [effect for effect in namesakes if effect.on in targets]
        if len(own) == len(namesakes) and len({effect.origin for effect in own}) == 1:
            terms += [Term("effect", effect.name, effect.modifier) for effect in own]
        elif own:
            counted = _total(effect for effect in namesakes if effect.on not in targets)
            terms.append(Term("effect", own[0].name, _total(namesakes) - counted))
    return terms


def wounding(effects: Effects) -> list[tuple[str, Level]]:
    """The name and the wound of each effect that marks one as the round closes (R52, R53)."""
    marks = []
    for namesakes in _by_name(effect for effect in effects if effect.wound and effect.counts):
        name = namesakes[0].name
        stacked = [effect.wound for effect in namesakes if effect.wound and effect.stacks]
        rivals = [effect.wound for effect in namesakes if effect.wound and not effect.stacks]
        worst = sorted(rivals, key=WOUND_LEVELS.index)[-1:]
        marks += [(name, level) for level in (*worst, *stacked)]
    return marks


def _replaces(new: Effect, old: Effect) -> bool:
    """A source renews its own, and the GM's replaces all of its name, once it counts (R53)."""
    if new.stacks or (new.waiting and not old.waiting):
        return False
    return fold(new.name) == fold(old.name) and new.origin in ("", old.origin)


def with_effects(effects: Effects, *new: Effect) -> Effects:
    kept = [old for old in effects if not any(_replaces(effect, old) for effect in new)]
    kept += new
    while len(kept) > MAX_EFFECTS and any(effect.origin or effect.stacks for effect in new):
        kept.remove(max(_by_name(kept), key=len)[0])
    return tuple(kept)


def take_hold(effects: Effects) -> Effects:
    """The effects once those that were waiting have begun to count (R32)."""
    waiting = [replace(effect, waiting=False) for effect in effects if effect.waiting]
    if not waiting:
        return effects
    return with_effects(tuple(effect for effect in effects if not effect.waiting), *waiting)


def held_for_close(effects: Effects) -> Effects:
    """`take_hold` as a round's close begins, with a round added for the count-down to take.

    One that wounds gets none, since it does its work in this close (R52).
    """
    lengthened = (
        replace(effect, rounds=effect.rounds + 1)
        if effect.waiting and effect.rounds and not effect.wound
        else effect
        for effect in effects
    )
    return take_hold(tuple(lengthened))


def after_round(effects: Effects) -> Effects:
    """The effects a round later. One that takes hold only now has all its rounds ahead of it."""
    lasting = []
    for effect in effects:
        if effect.rounds and not effect.waiting:
            effect = replace(effect, rounds=effect.rounds - 1)
        if effect.rounds != 0:
            lasting.append(effect)
    return take_hold(tuple(lasting))


def after_fight(effects: Effects) -> Effects:
    return tuple(effect for effect in effects if effect.rounds is None and not effect.inflicted)

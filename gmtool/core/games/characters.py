"""What every game's characters have, and what those who fight have too, as plain values."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, ClassVar, Concatenate, Literal, ParamSpec, Self, TypeVar

from gmtool.core.combat.attacks import Attack, Factor
from gmtool.core.combat.effects import Effect, effect_terms
from gmtool.core.combat.powers import (
    Power,
    power_terms,
    powers_after_fight,
    rating_terms,
    with_power,
    with_uses_back,
)
from gmtool.core.combat.wounds import LEVEL_WORDS, TRACKS, UNHURT, WOUND_LEVELS, Boxes, is_down
from gmtool.core.counters import Counters, with_full_hit_points
from gmtool.core.dice.rolls import Term
from gmtool.core.text.names import fold, pick
from gmtool.core.value_class import replace, value_class

Role = Literal["pc", "npc"]
Side = Literal["ally", "foe", "bystander"]
SIDES: tuple[Side, ...] = ("ally", "foe", "bystander")

MAX_TEXT = 20_000
MAX_PHRASE = 200
MAX_TRAITS = 200
MAX_LEVEL = 99


@value_class
class Defense:
    trait: str | None = None
    """What she defends with: a discipline in SuperFudge, a skill or an attribute in Fudge."""
    armor: int = 0
    ddf: Factor | None = None


@value_class
class Quirk:
    """A gift or a fault."""

    name: str
    points: int = 1


@value_class
class Character:
    game: ClassVar[str]

    name: str
    role: Role = "pc"
    player: str = ""
    active: bool = True
    effects: tuple[Effect, ...] = ()
    notes: str = ""
    gm_notes: str = ""
    counters: Counters = ()

    @property
    def pc(self) -> bool:
        return self.role == "pc"

    @property
    def down(self) -> bool:
        return False

    @property
    def out(self) -> bool:
        """Whether an effect keeps her from acting, as being held or asleep does (R33)."""
        if not self.effects:
            return False
        return any(effect.out and not effect.waiting for effect in self.effects)

    @property
    def worn(self) -> bool:
        """Whether play has left a mark on her that the GM should keep in sight."""
        return bool(self.effects)

    def unhurt(self) -> Self:
        """As she would be if nothing had befallen her."""
        return replace(self, effects=(), counters=with_full_hit_points(self.counters))


_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Rule = Callable[Concatenate["Combatant", _Arguments], _Result]


def remembered(rule: _Rule[_Arguments, _Result]) -> _Rule[_Arguments, _Result]:
    """Work a rule out once for like combatants and arguments, as the odds ask it again and again.

    She keeps the answers when she is wounded, so the rule must take any wounds as an argument.
    """

    @wraps(rule)
    def recall(character: "Combatant", /, *arguments: Any) -> Any:
        key = (rule, arguments) if arguments else rule
        try:
            answers = character._answers
        except AttributeError:
            answers = _answers_of(_Likeness(character))
            character._start_remembering(answers)
        try:
            return answers[key]
        except KeyError:
            answer = answers[key] = rule(character, *arguments)  # type: ignore[call-arg]
            return answer

    return recall  # type: ignore[return-value]


class _Likeness:
    """A combatant as a key. She can't be one herself, since her traits are in dicts."""

    def __init__(self, character: "Combatant") -> None:
        wounds = character.wounds if _wounds_can_block(character.powers) else None
        self.fields = type(character), vars(character) | {"wounds": wounds}
        states = [(own.on, own.spent, own.rounds_left, own.pool) for own in character.powers]
        self.hash = hash((character.name, wounds, character.effects, *states))

    def __hash__(self) -> int:
        return self.hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Likeness) and self.fields == other.fields


@lru_cache(maxsize=2048)
def _answers_of(likeness: _Likeness) -> dict[Hashable, Any]:
    """Fight after fight leads her into the same few states, which share their answers."""
    return {}


@value_class
class Combatant(Character):
    """A character of any game that has blows and wound tracks."""

    # A slot and no field, so that a changed copy starts without them, and none is ever stored.
    __slots__ = ("_answers",)
    if TYPE_CHECKING:
        _answers: ClassVar[dict[Hashable, Any]]

    gifts: tuple[Quirk, ...] = ()
    faults: tuple[Quirk, ...] = ()
    powers: tuple[Power, ...] = ()
    attacks: tuple[Attack, ...] = ()
    defense: Defense = Defense()
    track: Boxes = TRACKS["pc"]
    wounds: Boxes = UNHURT
    usual: str = ""
    """The power whose attack is her usual one, if it is a power's (R26)."""
    side: Side | None = None
    """None leaves it to her role (R39)."""

    def __getstate__(self) -> dict[str, Any]:
        """Her fields alone, so that she can be pickled whatever she has been asked."""
        return vars(self)

    def _start_remembering(self, answers: dict[Hashable, Any]) -> None:
        object.__setattr__(self, "_answers", answers)

    def with_wounds(self, wounds: Boxes) -> Self:
        wounded = replace(self, wounds=wounds)
        if not self.minds_wounds:
            wounded._start_remembering(self._answers)
        return wounded

    @property
    @remembered
    def minds_wounds(self) -> bool:
        """Whether a wound can block one of her powers, or free it."""
        return _wounds_can_block(self.powers)

    @property
    @remembered
    def has_consequences(self) -> bool:
        return any(power.has_consequences for power in self.powers)

    @property
    @remembered
    def has_gifts(self) -> bool:
        return any(power.has_gifts for power in self.powers)

    @property
    @remembered
    def awaited_events(self) -> frozenset[str]:
        """The events that can set off something of hers. Healing is one such thing (R29)."""
        events: set[str] = {trigger.event for power in self.powers for trigger in power.triggers}
        events |= {"each round" for power in self.powers if power.regen}
        events |= {"hits" for power in self.powers if power.heals}
        return frozenset(events)

    @property
    def all_attacks(self) -> list[Attack]:
        return [*self.attacks, *(power.attack for power in self.powers if power.attack)]

    @property
    @remembered
    def attacks_a_round(self) -> int:
        return 1 + sum(power.extra_attacks for power in self.working_powers)

    @property
    @remembered
    def working_powers(self) -> Sequence[Power]:
        """Those that are on and not blocked. No other counts for anything (R54)."""
        return tuple(power for power in self.powers if power.on and not self.blocker(power))

    @property
    def busy_with(self) -> Power | None:
        """The power that keeps her from attacking, if any."""
        for power in self.powers:
            if power.busy and power.on and not self.blocker(power):
                return power
        return None

    def blocker(self, power: Power, wounds: Boxes | None = None) -> str:
        """Why the power is blocked, as in `while Wet`, or nothing if it isn't (R52, R54).

        `wounds` are those that count, where they aren't yet those marked.
        """
        for effect in self.effects:
            if effect.powerless and effect.counts:
                return f"while {effect.name}"
        for state in power.unless:
            if self._is(state, wounds or self.wounds):
                return f"while {_state_words(state)}"
        for state in power.only:
            if not self._is(state, wounds or self.wounds):
                return f"until {_state_words(state)}"
        return ""

    def _is(self, state: str, wounds: Boxes) -> bool:
        """Whether she has a wound of that level or worse, or else an effect of that name."""
        if state in WOUND_LEVELS:
            return any(wounds[WOUND_LEVELS.index(state) :])
        return any(effect.counts and fold(effect.name) == fold(state) for effect in self.effects)

    def power(self, name: str) -> Power | None:
        for power in self.powers:
            if power.name == name:
                return power
        return None

    def power_behind(self, attack: Attack) -> Power | None:
        """The power that this attack belongs to, if any."""
        power = self.power(attack.label)
        return power if power and power.attack else None

    def is_area(self, attack: Attack) -> bool:
        power = self.power_behind(attack)
        return bool(power and power.area)

    def with_power(self, power: Power) -> Self:
        return replace(self, powers=with_power(self.powers, power))

    def boosts(self, attribute: str, bought: int, ladder: str = "standard") -> list[Term]:
        """What her powers and effects add to an attribute, wherever it counts (R9, R26, R34)."""
        powers = self.working_powers
        if not powers:
            return effect_terms(self.effects, attribute)
        return [
            *rating_terms(powers, attribute, bought, ladder),
            *power_terms(powers, attribute),
            *effect_terms(self.effects, attribute),
        ]

    def roll_terms(self, *targets: str, trait: str = "") -> list[Term]:
        """What her powers and effects add to every roll, and to those of these kinds.

        The `trait` that is rolled has its own effects in it already.
        """
        effects = effect_terms(self.effects, "all", *targets, after=(trait,))
        return [*power_terms(self.working_powers, "all"), *effects]

    @property
    def down(self) -> bool:
        return is_down(self.wounds)

    @property
    def worn(self) -> bool:
        return bool(self.effects) or any(self.wounds)

    def unhurt(self) -> Self:
        rested = with_uses_back(powers_after_fight(self.powers), "fight", "session")
        powers = tuple(
            power.switched(not power.starts_off) if power.gives or power.soak else power
            for power in rested
        )
        return replace(super().unhurt(), wounds=UNHURT, powers=powers)

    def copied(self, name: str) -> Self:
        """A fresh NPC like her, as each of a mob is."""
        return replace(self.unhurt(), name=name, role="npc", player="")


def _wounds_can_block(powers: Sequence[Power]) -> bool:
    states = {state for power in powers for state in power.unless + power.only}
    return not states.isdisjoint(WOUND_LEVELS)


def _state_words(state: str) -> str:
    if state not in WOUND_LEVELS:
        return state
    return "wounded" if state == "scratch" else LEVEL_WORDS[state]


def parse_side(text: str) -> Side:
    synonyms = {"enemy": "foe", "friend": "ally", "neutral": "bystander"}
    return pick(synonyms.get(fold(text), text), SIDES, "a side", "bad_value")

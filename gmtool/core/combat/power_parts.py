"""The table of what a power can do: one row for each part.

A row says all that the layers above need to know of a part. Each of them handles each *kind* of
value once, and so gets the part's flag, completion, wizard row, import, export, stored field,
words and secrecy from here. What a part does in play is its rule, which reads the `Power`.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from gmtool.core.combat.attacks import RIDERS
from gmtool.core.combat.effects import MAX_ROUNDS
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import LEVEL_WORDS, WOUND_LEVELS
from gmtool.core.text.phrases import counted, listed, signed
from gmtool.core.value_class import value_class

MAX_USES = 999
MAX_REPEATS = 9
"""The most extra attacks, or steps of healing, that one power gives."""
MAX_SOAK = 999
MAX_BLOCKERS = 20

ValueKind = Literal[
    "switch",  # Yes or no.
    "count",  # From 0, which is none, up to the row's `most`.
    "uses",  # A count for each session or fight, and how many are left.
    "numbers_by_kind",  # A number for each kind of attack: fire -2.
    "numbers_by_scope",  # A number for each sort of roll: defense +2.
    "attack",  # What she rolls, which each game types and stores in its own way.
    "attribute",  # One of her game's attributes.
    "attack_kind",  # Fire, cold, or any other word.
    "effect",  # What a hit puts on the target.
    "immunities",  # Kinds of attack. They are typed and stored among the `numbers_by_kind`.
    "pool",  # A count, and how much of it is left while the power is on.
    "blockers",  # Effects' names and wound levels.
    "triggers",  # What it does by itself, and when.
]
"""The layers `match` on this, so mypy names each place that a new kind must be taught to."""

Seen = Literal[
    "on_a_pc",  # Always on a PC's sheet, and never on an NPC's.
    "once_revealed",  # On anyone's sheet, but only after the GM reveals the power.
]


@value_class
class Part:
    key: str
    """Its field on the `Power`, or on its `Attack`. The flag and the stored key are named so."""
    kind: ValueKind
    seen: Seen
    """When the players may see it. The parts of an attack are seen with that attack."""
    help: str
    """A few words for the command's help."""
    label: str
    """Its name in the wizard."""
    about: str
    """The wizard's fuller explanation."""
    words: Callable[[Any, Power], list[str]] = lambda value, power: []
    """What a sheet says of a value, if any. `render` words attacks, effects and triggers."""
    most: int = 0
    """The limit of a count."""
    opposite: str = ""
    """The word that takes a switch off, if "no" before its key won't do."""
    offered_as: str = ""
    """Its name in the wizard's list of parts to add, if its label wouldn't be clear there."""
    also_read_as: tuple[str, ...] = ()
    """The labels besides its key that an imported sheet may give it, without their spaces."""

    @property
    def rides(self) -> bool:
        """Whether it belongs to the power's attack, and so needs one."""
        return self.key in RIDERS

    @property
    def about_the_attack(self) -> bool:
        return self.kind == "attack" or self.rides

    def value(self, power: Power) -> Any:
        """Something false if the power doesn't have this part."""
        if not self.rides:
            return getattr(power, self.key)
        return getattr(power.attack, self.key) if power.attack else None


def scope_words(numbers: Mapping[str, int]) -> list[str]:
    """Bonuses in words, such as `defense +2` and `all rolls -1`."""
    return [
        f"{'all rolls' if scope == 'all' else scope} {signed(number)}"
        for scope, number in numbers.items()
    ]


def _heals_words(steps: int, power: Power) -> list[str]:
    whom = "her when it hits" if power.attack else "those it is used on"
    return [f"heals {whom}, by {counted(steps, 'step')}"]


def _kind_words(kind: str) -> str:
    return "every attack" if kind == "all" else kind


def _against_words(numbers: Mapping[str, int], power: Power) -> list[str]:
    return [
        f"{'weakness' if number < 0 else 'resistance'} {signed(number)} against {_kind_words(kind)}"
        if number
        else f"no help against {_kind_words(kind)}"
        for kind, number in numbers.items()
    ]


def _soak_words(soak: int, power: Power) -> list[str]:
    left = f", {power.pool} left" if power.on and power.pool != soak else ""
    return [f"soaks {soak} of harm for her or those it is used on{left}"]


def blocker_words(blocker: str) -> str:
    """What follows "she is", such as `Wet` or `Hurt or worse`."""
    if blocker not in WOUND_LEVELS:
        return blocker
    if blocker == "near_death":
        return LEVEL_WORDS[blocker]
    return "wounded" if blocker == "scratch" else f"{LEVEL_WORDS[blocker]} or worse"


def _unless_words(blockers: Iterable[str], power: Power) -> list[str]:
    states = listed(map(blocker_words, blockers), "or", MAX_BLOCKERS)
    return [f"does nothing while she is {states}"]


def _only_words(blockers: Iterable[str], power: Power) -> list[str]:
    return [f"works only while she is {listed(map(blocker_words, blockers), 'and', MAX_BLOCKERS)}"]


PARTS = (
    Part(
        "form",
        "switch",
        seen="on_a_pc",
        help="One of her shapes.",
        label="Form",
        about="It is one of her shapes, and only one is on at a time.",
        words=lambda *_: ["a form"],
    ),
    Part(
        "extra_attacks",
        "count",
        most=MAX_REPEATS,
        seen="on_a_pc",
        help="More attacks a round.",
        label="Extra attacks",
        about="More attacks in each round, while it is on.",
        also_read_as=("extraattack",),
        words=lambda attacks, _: [f"{counted(attacks, 'extra attack')} a round"],
    ),
    Part(
        "regen",
        "count",
        most=MAX_REPEATS,
        seen="on_a_pc",
        help="Steps of healing each round.",
        label="Regeneration",
        about="Steps by which her worst wound mends as each round closes.",
        also_read_as=("regeneration",),
        words=lambda steps, _: [f"mends {counted(steps, 'step')} as each round closes"],
    ),
    Part(
        "heals",
        "count",
        most=MAX_REPEATS,
        seen="on_a_pc",
        help="Steps of healing when used.",
        label="Healing",
        about="Steps of healing for those it is used on, or for her when its attack hits.",
        words=_heals_words,
    ),
    Part(
        "against",
        "numbers_by_kind",
        seen="once_revealed",  # Even a PC's own (R31).
        help="A resistance, a weakness if negative, or immune. KIND can be all.",
        label="Against",
        offered_as="resistance or weakness",
        about="Her defense against a kind of attack: plus resists it, and minus is a weakness.",
        words=_against_words,
    ),
    Part(
        "immune",
        "immunities",
        seen="once_revealed",
        help="",
        label="Immune to",
        offered_as="immunity",
        about="Kinds of attack that always miss her. A plain blow is physical.",
        also_read_as=("immuneto", "immunity", "immunities"),
        words=lambda kinds, _: [f"immune to {_kind_words(kind)}" for kind in kinds],
    ),
    Part(
        "soak",
        "pool",
        most=MAX_SOAK,
        seen="on_a_pc",
        help="A pool that takes harm in place of a wound.",
        label="Soaks",
        offered_as="soaking harm",
        about="A pool that takes harm for her, or for those it is used on. It ends when empty.",
        also_read_as=("soaks",),
        words=_soak_words,
    ),
    Part(
        "gives",
        "numbers_by_scope",
        seen="on_a_pc",
        help="A bonus for others.",
        label="Gives others",
        offered_as="gift to others",
        about="A bonus or penalty for those it is used on: to defense, attack, all or a trait.",
        words=lambda numbers, _: [f"gives others {listed(scope_words(numbers))}"],
    ),
    Part(
        "attack",
        "attack",
        seen="on_a_pc",
        help="ATTRIBUTE[,DISCIPLINE][,+WEAPON].",
        label="Attack",
        about="She can attack with it.",
    ),
    Part(
        "vs",
        "attribute",
        seen="on_a_pc",
        help="Its target defends with this.",
        label="Defended with",
        about="The target defends with this trait, and armor is no help.",
        words=lambda attribute, _: [f"against the target's {attribute.title()}"],
    ),
    Part(
        "kind",
        "attack_kind",
        seen="on_a_pc",
        help="Its attack is fire, say.",
        label="Kind",
        about="What the attack is made of, for resistances and weaknesses.",
        words=lambda kind, _: [kind],
    ),
    Part(
        "nonlethal",
        "switch",
        opposite="lethal",
        seen="on_a_pc",
        help="Its attack incapacitates at most.",
        label="Nonlethal",
        about="The attack incapacitates at most.",
        words=lambda *_: ["nonlethal"],
    ),
    Part(
        "inflicts",
        "effect",
        seen="on_a_pc",
        help="A hit does this, and no wound: Held=out.",
        label="Inflicts",
        about="A hit puts an effect on the target, and no wound.",
    ),
    Part(
        "also",
        "effect",
        seen="on_a_pc",
        help="A hit does this too: Dazed=-1.",
        label="Also inflicts",
        about="A hit puts an effect on the target, beside the wound.",
    ),
    Part(
        "area",
        "switch",
        seen="on_a_pc",
        help="Its attack strikes a whole mob.",
        label="Area",
        about="Its attack strikes every standing member of a mob or an encounter.",
        words=lambda *_: ["strikes a whole group"],
    ),
    Part(
        "stacks",
        "switch",
        seen="on_a_pc",
        help="Its effects add up.",
        label="Stacks",
        offered_as="stacking effects",
        about="Each effect that it puts on adds to the last, in place of renewing it.",
        words=lambda *_: ["its effects add up"],
    ),
    Part(
        "busy",
        "switch",
        seen="on_a_pc",
        help="She makes no attack while it is on.",
        label="Busy",
        about="She makes no attack while it is on.",
        words=lambda *_: ["she can't attack while it is on"],
    ),
    Part(
        "unless",
        "blockers",
        seen="on_a_pc",
        help="This effect or wound blocks it.",
        label="Blocked by",
        about="It counts for nothing while she has any of these effects or wounds.",
        also_read_as=("blockedby",),
        words=_unless_words,
    ),
    Part(
        "only",
        "blockers",
        seen="on_a_pc",
        help="It needs this effect or wound.",
        label="Only while",
        about="It counts only while she has all of these effects and wounds.",
        also_read_as=("onlywhile",),
        words=_only_words,
    ),
    Part(
        "when",
        "triggers",
        seen="on_a_pc",
        help='A trigger: "ends: Crashed=-2".',
        label="When",
        offered_as="trigger",
        about="Something that it does by itself, such as a crash when it ends.",
        also_read_as=("trigger",),
    ),
    Part(
        "gm_when",
        "triggers",
        seen="once_revealed",
        help="A trigger that only the GM knows.",
        label="Secretly when",
        offered_as="secret trigger",
        about="A trigger that the player doesn't know of, until you reveal the power.",
        also_read_as=("gmtrigger", "secretwhen", "secrettrigger", "hiddentrigger"),
    ),
    Part(
        "uses",
        "uses",
        most=MAX_USES,
        seen="on_a_pc",
        help="2/session, or 1/fight.",
        label="Uses",
        offered_as="limited uses",
        about="How often she can use it. 0 is no limit.",
        words=lambda uses, power: [f"{counted(uses, 'use')} a {power.per}, {power.left} left"],
    ),
    Part(
        "rounds",
        "count",
        most=MAX_ROUNDS,
        seen="on_a_pc",
        help="How long what it does lasts.",
        label="Rounds",
        offered_as="rounds it lasts",
        about="How long it stays on, or else how long its attack's effect lasts.",
        words=lambda rounds, power: [f"lasts {counted(rounds, 'round')}"] if power.timed else [],
    ),
)
"""In the order of the command's help and the sheet's schema."""

PARTS_BY_KEY = {part.key: part for part in PARTS}

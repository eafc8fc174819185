"""What the log records of an operation, and what a paused round holds."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from pydantic import SkipValidation

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.exchange import Blow, Exchange
from gmtool.core.combat.fight import LastAttack
from gmtool.core.combat.fighters import Stance
from gmtool.core.combat.news import Firing
from gmtool.core.combat.powers import PowerState
from gmtool.core.combat.wounds import UNHURT, Boxes, Level
from gmtool.core.dice.methods import Throw
from gmtool.core.dice.rolls import Roll, Roller
from gmtool.core.value_class import value_class

Kind = Literal[
    "init",
    "config",
    "repair",
    "undo",
    "redo",
    "create",
    "import",
    "edit",
    "remove",
    "advance",
    "roll",
    "attack",
    "round",
    "karma",
    "tactics",
    "use",
    "wound",
    "heal",
    "effect",
    "bleed",
    "fight start",
    "fight add",
    "fight remove",
    "fight hide",
    "fight reveal",
    "fight side",
    "fight next",
    "fight end",
    "session end",
    "note",
    "count",
    "encounter",
    "damaged",
]
"""The command that wrote an entry. `damaged` is what is left of one that can't be read whole."""

Action = Literal["", "roll", "attack", "round"]


@value_class
class Moment:
    """Enough to tell later whether some characters, or the fight, have changed since."""

    digests: Mapping[str, str] = field(default_factory=dict)
    fight: int = 0
    round: int = 0


@value_class
class Before:
    """The part of a fighter that an exchange can change, as it was beforehand."""

    wounds: Boxes = UNHURT
    effects: tuple[Effect, ...] = ()
    stance: Stance = Stance()
    attacks: tuple[LastAttack, ...] = ()
    powers: Mapping[str, PowerState] = field(default_factory=dict)


@value_class
class Replay:
    """What karma and --amend need in order to resolve a roll, attack or round again."""

    after: Moment
    exchange: Exchange | None = None
    before: Mapping[str, Before] = field(default_factory=dict)
    throws: tuple[Throw, ...] = ()
    """A check's dice, one for each of its rolls."""
    reached: tuple[str, ...] = ()
    """Those whom it doesn't name, but who gave or took something through a power."""


@value_class
class Seen:
    """Someone as the players' page showed her, just after an entry."""

    key: str
    name: str
    pc: bool = False
    fighting: bool = False
    condition: str = ""
    """In words. Empty in a game with no wound tracks."""


@value_class
class Heading:
    """The part of an entry that is plain words and numbers, and so is quick to read.

    A hand-edited log, or one from a later gmtool, may hold a `kind` or `action` that isn't listed
    here. It is kept as it is written, and matches none of ours.
    """

    kind: SkipValidation[Kind]
    summary: str
    who: tuple[str, ...] = ()
    """The keys of the characters concerned."""
    action: SkipValidation[Action] = ""
    """What the entry holds, even if its `kind` is `karma` because karma rewrote it."""
    opposed: bool = False
    round: int = 0
    note: str = ""
    secret: bool = False
    replaces: int = 0
    """The id of the entry that karma or --amend rewrote into this one."""
    undoes: tuple[int, ...] = ()
    redoes: tuple[int, ...] = ()
    withdraws: str = ""
    """The `reference` of a roll that is taken off the record."""
    restores: str = ""
    """The `reference` of a withdrawn roll that is put back."""
    renamed_from: str = ""
    names: tuple[str, ...] = ()
    """What the first of `who` were called then, where a view has to know them from the rest."""
    unseen: tuple[str, ...] = ()
    """The keys of those concerned who were in hiding."""
    public: bool = False
    """Whether the players may be told its summary."""
    unsettled: bool = False
    """It is of format 1 or 2, so it has neither `public` nor `seen`."""
    digest: str = ""
    """A note's fingerprint, by which a recap finds its place."""
    correction: bool = False
    """The GM set a record right: nothing happened in the game."""
    id: int = 0
    time: str = ""
    session: int = 0

    @property
    def reference(self) -> str:
        """Names this entry even in a merged log, where another may have its id."""
        return f"{self.id} {self.time}"


@value_class
class Entry(Heading):
    """One line of the log. The campaign fills in `id`, `time` and `session`."""

    rolls: tuple[Roll, ...] = ()
    blows: tuple[Blow, ...] = ()
    replay: Replay | None = None
    fired: tuple[Firing, ...] = ()
    marks: tuple[tuple[str, Level], ...] = ()
    """Each box that `wound` marked, after its owner's key."""
    seen: tuple[Seen, ...] = ()
    """Those concerned whom the players could see. `app.campaign.sight` fills it in."""

    @property
    def concerned(self) -> list[str]:
        """The key of everyone whom a view of it might mention."""
        others = [blow.covered for blow in self.blows if blow.covered]
        for firing in self.fired:
            others += (firing.owner, *(deed.who for deed in firing.deeds))
        return [*self.who, *(roller.key for roller in others)]

    @property
    def rollers(self) -> list[Roller]:
        """Every character in its rolls and blows."""
        in_blows = (roller for blow in self.blows for roller in (blow.attacker, blow.defender))
        return [*(roll.roller for roll in self.rolls if roll.roller), *in_blows]


@value_class
class PausedRound:
    """An attack or round that is waiting on a prompt."""

    steps: tuple[Exchange, ...]
    """The exchange as declared, then as it stood after each answer."""
    start: Moment
    amends: int = 0
    dry_run: bool = False
    series: str = ""
    """Random, and part of each question's id. A new one makes every earlier question late."""
    first_series: str = ""
    """The one that it began with, which tells this round from any other."""

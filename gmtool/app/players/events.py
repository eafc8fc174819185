"""What players may know of the things that happened. Only `policy` makes these."""

from gmtool.core.combat.blows import Outcome
from gmtool.core.combat.wounds import Level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.frozen import frozen


@frozen
class OwnRoll:
    """A PC's dice and total."""

    name: str
    title: str
    faces: str
    """What her Fudge dice showed, as in `++0-`. Empty for other dice, or if none were given."""
    total: int | None
    """None for a success with no roll."""
    rung: str | None


@frozen
class PublicCheck:
    roll: OwnRoll
    against: str
    """The difficulty's rung or the opponent's name, where that is told."""
    opposed: bool
    success: bool | None
    """A tie is just False: to call it a tie would give the other side's total."""
    fumble: bool
    karma: KarmaDie | None
    note: str


@frozen
class PublicBlow:
    attacker: str | None
    """None for someone who goes unnamed, as is `defender`."""
    defender: str | None
    outcome: Outcome
    offense: OwnRoll | None
    defense: OwnRoll | None
    by_pc: bool
    at_pc: bool
    marked: Level | None
    """The box that a PC marked. An NPC's would show the shape of her track."""
    condition: str
    """How a hit left an NPC in the fight."""
    worse: bool
    """Whether that condition is new."""
    harmless: bool
    graze: bool
    inflicted: str | None
    """The effect that it put on, if a PC dealt it or took it."""
    covered: str | None
    held: bool
    karma: KarmaDie | None
    round: int


@frozen
class PublicUse:
    """A power that a PC declared in a round."""

    name: str
    power: str
    targets: tuple[str, ...]
    """Only the PCs among them."""


@frozen
class PublicNote:
    text: str
    about: str
    session: int


@frozen
class News:
    """Anything but a roll or a blow, by the kind of its log entry."""

    kind: str
    names: tuple[str, ...] = ()
    summary: str = ""
    """The log's own line, to be quoted whole, where all of it is public."""


PublicRoll = PublicCheck | PublicBlow
PublicEvent = PublicRoll | PublicUse | PublicNote | News

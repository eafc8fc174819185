"""The characters of both games, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.wounds import TRACKS, UNHURT, Boxes

Role = Literal["pc", "npc"]

ATTRIBUTES = ("brawn", "toughness", "speed", "brains", "craft", "aim", "spirit")
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
DISCIPLINE_LEVELS = ("Hobbyist", "Student", "Professional", "Expert", "Master", "Super Master")
"""A level's place here is its number of coins."""

MAX_TEXT = 20_000
MAX_PHRASE = 200
MAX_TRAITS = 200


@dataclass(frozen=True)
class Attack:
    label: str = "brawn"
    attribute: str = "brawn"
    discipline: str | None = None
    weapon: int = 0


@dataclass(frozen=True)
class Defense:
    discipline: str | None = None
    armor: int = 0


@dataclass(frozen=True)
class Quirk:
    """A gift or a fault."""

    name: str
    points: int = 1


@dataclass(frozen=True)
class Power:
    name: str
    text: str = ""
    gm_text: str = ""
    downside: str = ""
    gm_downside: str = ""
    bonuses: Mapping[str, int] = field(default_factory=dict)
    """Keyed by an attribute, `defense`, `attack`, or a stored attack's label."""
    cost: int = 0
    on: bool = True
    revealed: bool = False


@dataclass(frozen=True)
class Bleed:
    ability: str
    until: str = ""
    """The stated span. With none, the bleed ends with the game session."""


@dataclass(frozen=True)
class _Person:
    name: str
    role: Role = "pc"
    player: str = ""
    active: bool = True
    effects: tuple[Effect, ...] = ()
    notes: str = ""
    gm_notes: str = ""

    @property
    def pc(self) -> bool:
        return self.role == "pc"


@dataclass(frozen=True)
class Super(_Person):
    """A SuperFudge character."""

    game: ClassVar[str] = "superfudge"

    attributes: Mapping[str, int] = field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, 0))
    """All seven, as bought, without powers."""
    disciplines: Mapping[str, int] = field(default_factory=dict)
    """Name to coins."""
    gifts: tuple[Quirk, ...] = ()
    faults: tuple[Quirk, ...] = ()
    powers: tuple[Power, ...] = ()
    perks: tuple[str, ...] = ()
    attacks: tuple[Attack, ...] = ()
    defense: Defense = Defense()
    track: Boxes = TRACKS["pc"]
    wounds: Boxes = UNHURT
    fudge_points: int = 0
    prices: Mapping[str, int] = field(default_factory=dict)
    """The GM's total price for each trait that is off the tables."""


@dataclass(frozen=True)
class Adventurer(_Person):
    """A Labyrinth Lord character."""

    game: ClassVar[str] = "ll"

    character_class: str = ""
    level: int = 1
    background: str = ""
    scores: Mapping[str, int] = field(default_factory=lambda: dict.fromkeys(ABILITIES, 10))
    bleeds: tuple[Bleed, ...] = ()


Character = Super | Adventurer

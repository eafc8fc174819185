"""What every game's characters have, as plain values."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import TRACKS, UNHURT, Boxes, is_down

Role = Literal["pc", "npc"]


MAX_TEXT = 20_000
MAX_PHRASE = 200
MAX_TRAITS = 200
MAX_LEVEL = 99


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
class Character:
    game: ClassVar[str]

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

    @property
    def down(self) -> bool:
        return False

    @property
    def worn(self) -> bool:
        """Whether play has left a mark on her that the GM should keep in sight."""
        return bool(self.effects)


@dataclass(frozen=True)
class Combatant(Character):
    """A character of any game that has blows and wound tracks."""

    gifts: tuple[Quirk, ...] = ()
    faults: tuple[Quirk, ...] = ()
    powers: tuple[Power, ...] = ()
    attacks: tuple[Attack, ...] = ()
    defense: Defense = Defense()
    track: Boxes = TRACKS["pc"]
    wounds: Boxes = UNHURT

    @property
    def down(self) -> bool:
        return is_down(self.wounds)

    @property
    def worn(self) -> bool:
        return bool(self.effects) or any(self.wounds)

    def copied(self, name: str) -> Self:
        """A fresh NPC like her, as each of a mob is."""
        return replace(self, name=name, role="npc", player="", wounds=UNHURT, effects=())

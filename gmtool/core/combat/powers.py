"""Powers: data that the rules read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from gmtool.core.dice.rolls import Term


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


def power_terms(powers: Iterable[Power], target: str) -> list[Term]:
    """One term for each power that is on and adds to `target` (R9)."""
    adding = (power for power in powers if power.on and target in power.bonuses)
    return [Term("power", power.name, power.bonuses[target]) for power in adding]

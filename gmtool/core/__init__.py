"""The rules: values in, values out. The names in `__all__` are gmtool's Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmtool.core.combat.wounds import WOUND_LEVELS, mark_wound, wound_for_margin, wound_penalty
    from gmtool.core.dice.ladder import rung_value, rung_word
    from gmtool.core.dice.methods import Dice
    from gmtool.core.dice.one_off import roll
    from gmtool.core.dice.rolls import Roll, Term
    from gmtool.core.errors import GmError

__all__ = [
    "WOUND_LEVELS",
    "Dice",
    "GmError",
    "Roll",
    "Term",
    "mark_wound",
    "roll",
    "rung_value",
    "rung_word",
    "wound_for_margin",
    "wound_penalty",
]

_HOMES = ("errors", "dice.ladder", "dice.methods", "dice.rolls", "combat.wounds", "dice.one_off")


def __getattr__(name: str) -> object:
    # Loaded on demand, so that a command imports only the rules it uses.
    if name in __all__:
        for home in _HOMES:
            module = import_module(f"{__name__}.{home}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

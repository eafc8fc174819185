"""The options that describe an effect."""

from typing import Annotated

from gmtool.cli.options.parameters import number, option, switch
from gmtool.core.combat.effects import MAX_ROUNDS
from gmtool.core.frozen import frozen


@frozen
class EffectOptions:
    on: Annotated[
        str | None, option("--on", "ROLLS", "attack, defense, an attribute, or all (the default).")
    ] = None
    rounds: Annotated[
        int | None, number("--rounds", 1, MAX_ROUNDS, "Last N rounds, this one included.")
    ] = None
    clear: Annotated[bool, switch("--clear", "End that effect, or all of hers.")] = False
    out: Annotated[bool, switch("--out", "She is held or asleep, and can't fight.")] = False

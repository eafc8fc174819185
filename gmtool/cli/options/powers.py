"""The options that describe a power."""

from dataclasses import dataclass
from typing import Annotated

from gmtool.cli.options.parameters import RARE, Words, number, option, switch
from gmtool.core.text.numbers import MAX_POINTS


@dataclass(frozen=True)
class PowerOptions:
    """As typed. None means "leave it"."""

    text: Annotated[str | None, option("--text", "TEXT", "What the player knows of it.")] = None
    gm_text: Annotated[str | None, option("--gm-text", "TEXT", "What only the GM knows.")] = None
    downside: Annotated[
        str | None, option("--downside", "TEXT", "The downside that the player knows.")
    ] = None
    gm_downside: Annotated[
        str | None, option("--gm-downside", "TEXT", "The downside that only the GM knows.")
    ] = None
    bonuses: Annotated[
        Words,
        option(
            "--bonus",
            "TARGET=N",
            "To defense, attack, an attribute or a stored attack. 0 removes it.",
        ),
    ] = None
    on: Annotated[bool | None, switch("--on/--off", "Switch its bonuses on or off.")] = None
    revealed: Annotated[
        bool | None, switch("--reveal/--hide", "Let the players see its secrets.")
    ] = None
    cost: Annotated[
        int | None, number("--cost", -MAX_POINTS, MAX_POINTS, "Its price in Fudge points.", RARE)
    ] = None

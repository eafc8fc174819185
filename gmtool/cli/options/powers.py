"""The options that describe a power, and those for using one."""

from typing import Annotated

from gmtool.cli.options.parameters import RARE, Words, number, option, switch
from gmtool.core.frozen import frozen
from gmtool.core.text.numbers import MAX_POINTS

_PARTS = "What it does (0 or none takes a part off)"
Part = str | None


@frozen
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
        Words, option("--bonus", "TARGET=N", "To all, attack, defense, an attribute or an attack.")
    ] = None
    on: Annotated[bool | None, switch("--on/--off", "Switch its bonuses on or off.")] = None
    revealed: Annotated[
        bool | None, switch("--reveal/--hide", "Let the players see its secrets.")
    ] = None
    cost: Annotated[
        int | None, number("--cost", -MAX_POINTS, MAX_POINTS, "Its price in Fudge points.", RARE)
    ] = None
    form: Annotated[bool | None, switch("--form/--no-form", "One of her shapes.", _PARTS)] = None
    extra_attacks: Annotated[
        Part, option("--extra-attacks", "N", "More attacks a round.", _PARTS)
    ] = None
    regen: Annotated[Part, option("--regen", "N", "Steps of healing each round.", _PARTS)] = None
    heals: Annotated[Part, option("--heals", "N", "Steps of healing when used.", _PARTS)] = None
    against: Annotated[
        Words, option("--against", "KIND=N", "A resistance or, if negative, a weakness.", _PARTS)
    ] = None
    gives: Annotated[Words, option("--gives", "TARGET=N", "A bonus for others.", _PARTS)] = None
    attack: Annotated[
        Part, option("--attack", "ATTACK", "ATTRIBUTE[,DISCIPLINE][,+WEAPON].", _PARTS)
    ] = None
    vs: Annotated[Part, option("--vs", "ATTRIBUTE", "Its target defends with this.", _PARTS)] = None
    kind: Annotated[Part, option("--kind", "KIND", "Its attack is fire, say.", _PARTS)] = None
    nonlethal: Annotated[
        bool | None, switch("--nonlethal/--lethal", "Its attack incapacitates at most.", _PARTS)
    ] = None
    inflicts: Annotated[
        Part, option("--inflicts", "EFFECT", "A hit does this, and no wound: Held=out.", _PARTS)
    ] = None
    also: Annotated[Part, option("--also", "EFFECT", "A hit does this too: Dazed=-1.", _PARTS)] = (
        None
    )
    uses: Annotated[Part, option("--uses", "N/PERIOD", "2/session, or 1/fight.", _PARTS)] = None
    left: Annotated[Part, option("--left", "N", "The uses that are left now.", _PARTS)] = None
    rounds: Annotated[Part, option("--rounds", "N", "How long what it does lasts.", _PARTS)] = None
    like: Annotated[Part, option("--like", "NAME:POWER", "Start from someone else's.", RARE)] = None


@frozen
class UseOptions:
    off: Annotated[bool, switch("--off", "Switch it off, and end what it gave.")] = False
    force: Annotated[bool, switch("--force", "Though she is down or out, or has no use left.")] = (
        False
    )

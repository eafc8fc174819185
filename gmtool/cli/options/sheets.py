"""The options that describe a character, for `create`, `edit` and a fight's extras."""

from collections.abc import Sequence
from typing import Annotated

from gmtool.cli.options.parameters import RARE, Words, number, option, switch
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import MAX_LEVEL
from gmtool.core.text.numbers import MAX_POINTS

_LL = "Labyrinth Lord"
_FUDGE = "Fudge, where --attack is [LABEL=]SKILL[,ODF] and --defense TRAIT[,DDF]"
_ATTACK = "[LABEL=]ATTRIBUTE[,DISCIPLINE][,+WEAPON]. The first is the usual one."


@frozen
class SheetOptions:
    """As typed. None means "leave it", and "" clears a piece of text."""

    traits: Sequence[str] = ()
    drop: Annotated[
        Words, option("--drop", "TRAIT", "Drop a discipline, gift, fault, power or attack.")
    ] = None
    rename: Annotated[str | None, option("--rename", "NAME", "Give her a new name.")] = None
    disciplines: Annotated[
        Words, option("--discipline", "NAME=LEVEL", "A trade or field, from hobbyist to master.")
    ] = None
    gifts: Annotated[Words, option("--gift", "NAME[=2]", "A gift, costing 1 or 2.")] = None
    faults: Annotated[Words, option("--fault", "NAME[=2]", "A fault, giving 1 or 2.")] = None
    attacks: Annotated[Words, option("--attack", "ATTACK", _ATTACK)] = None
    defense: Annotated[
        str | None, option("--defense", "DEFENSE", "[DISCIPLINE][,+ARMOR], the usual defense.")
    ] = None
    npc: Annotated[bool | None, switch("--npc/--pc", "The GM's character, or a player's.")] = None
    track: Annotated[
        str | None,
        option("--track", "TRACK", "pc, henchman, thug, fudge, or five counts (2/1/1/1/0)."),
    ] = None
    character_class: Annotated[
        str | None, option("--class", "CLASS", "Fighter, Thief, or any other.", _LL)
    ] = None
    level: Annotated[int | None, number("--level", 1, MAX_LEVEL, "The class level.", _LL)] = None
    background: Annotated[
        str | None, option("--background", "TRADE", "One background trade.", _LL)
    ] = None
    side: Annotated[str | None, option("--side", "SIDE", "ally, foe or bystander.", RARE)] = None
    skills: Annotated[Words, option("--skill", "NAME=RUNG", "A skill, on the ladder.", _FUDGE)] = (
        None
    )
    scale: Annotated[
        int | None, number("--scale", -99, 99, "Her Scale; a human's is 0.", _FUDGE)
    ] = None
    new_traits: Annotated[
        bool | None, switch("--new", "A new trait, though its name is close to another's.", _FUDGE)
    ] = None
    usual: Annotated[
        str | None, option("--usual", "LABEL", "Make this the usual attack.", RARE)
    ] = None
    points: Annotated[
        int | None,
        number("--points", 0, MAX_POINTS, "Set her unspent Fudge points, or experience.", RARE),
    ] = None
    active: Annotated[
        bool | None, switch("--active/--inactive", "Whether she counts in the party.", RARE)
    ] = None
    player: Annotated[str | None, option("--player", "NAME", "Who plays this PC.", RARE)] = None
    prices: Annotated[
        Words, option("--price", "TRAIT=N", "Price a rating that no table does.", RARE)
    ] = None
    notes: Annotated[
        str | None, option("--notes", "TEXT", "Free text that players may see.", RARE)
    ] = None
    gm_notes: Annotated[
        str | None, option("--gm-notes", "TEXT", "Free text for the GM alone.", RARE)
    ] = None
    add_notes: Annotated[
        str | None, option("--add-notes", "TEXT", "Add a line to the notes.", RARE)
    ] = None
    add_gm_notes: Annotated[
        str | None, option("--add-gm-notes", "TEXT", "Add a line to the GM's notes.", RARE)
    ] = None

"""Shorthands for declaring a command's parameters, and the options that commands share."""

from collections.abc import Sequence
from typing import Annotated

from gmtool.cli.typer_bridge import Group, Parameter
from gmtool.core.combat.effects import MAX_ROUNDS
from gmtool.core.combat.fighters import Stance
from gmtool.core.games.characters import MAX_LEVEL, parse_side
from gmtool.core.text.phrases import MAX_POINTS
from gmtool.core.value_class import value_class

RARE = "Rarer options"

Words = list[str] | None


def argument(metavar: str, low: int | None = None, high: int | None = None) -> Parameter:
    return Parameter((), metavar, low=low, high=high)


def option(flag: str, metavar: str, text: str, panel: str | None = None) -> Parameter:
    return Parameter((flag,), metavar, text, panel)


def number(flag: str, low: int, high: int, text: str, panel: str | None = None) -> Parameter:
    return Parameter((flag,), "N", text, panel, low=low, high=high)


def switch(flag: str, text: str, panel: str | None = None, *, hidden: bool = False) -> Parameter:
    """`flag` may name its opposite too, as `--on/--off` does."""
    return Parameter(tuple(flag.split("/")), "", text, panel, hidden)


Players = Annotated[bool, switch("--players", "Only what the players may see.")]


_ATTACK = "[LABEL=]ATTRIBUTE[,DISCIPLINE][,+WEAPON]. The first is the usual one."


@value_class
class SheetOptions:
    """The options of `create` and `edit`, as typed. None leaves a value, and "" clears a text."""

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
    kinds: Annotated[
        Words, option("--kind", "[LABEL=]KIND", "What a stored attack is made of: fire.", RARE)
    ] = None
    defense: Annotated[
        str | None, option("--defense", "DEFENSE", "[DISCIPLINE][,+ARMOR], the usual defense.")
    ] = None
    npc: Annotated[bool | None, switch("--npc/--pc", "The GM's character, or a player's.")] = None
    track: Annotated[
        str | None,
        option("--track", "TRACK", "pc, henchman, thug, fudge, or five counts (2/1/1/1/0)."),
    ] = None
    character_class: Annotated[
        str | None, option("--class", "CLASS", "Fighter, Thief, or any other.", RARE)
    ] = None
    level: Annotated[int | None, number("--level", 1, MAX_LEVEL, "The class level.", RARE)] = None
    background: Annotated[
        str | None, option("--background", "TRADE", "One background trade.", RARE)
    ] = None
    side: Annotated[str | None, option("--side", "SIDE", "ally, foe or bystander.", RARE)] = None
    skills: Annotated[Words, option("--skill", "NAME=RUNG", "A skill, on the ladder.", RARE)] = None
    scale: Annotated[int | None, number("--scale", -99, 99, "Her Scale; a human's is 0.", RARE)] = (
        None
    )
    new_traits: Annotated[
        bool | None, switch("--new", "A new trait, though its name is close to another's.", RARE)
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


USUAL = switch("--usual", "In the odds, no one switches a power on or picks her best attack.")
EXTRAS = Group(only=("disciplines", "skills", "scale", "attacks", "kinds", "defense", "track"))
"""Those of a sheet's options that describe extras."""


@value_class
class JoiningOptions:
    hidden: Annotated[bool, switch("--hidden", "Keep them from the players until they act.")] = (
        False
    )
    side: Annotated[str | None, option("--side", "SIDE", "ally, foe or bystander.")] = None
    new: Annotated[
        bool, switch("--new", "Extras with no sheet: add TRAIT=VALUE words and the options below.")
    ] = False

    @property
    def stance(self) -> Stance:
        return Stance(hidden=self.hidden, side=None if self.side is None else parse_side(self.side))


@value_class
class EffectOptions:
    on: Annotated[
        str | None, option("--on", "ROLLS", "attack, defense, an attribute, or all (the default).")
    ] = None
    rounds: Annotated[
        int | None, number("--rounds", 1, MAX_ROUNDS, "Last N rounds, this one included.")
    ] = None
    clear: Annotated[bool, switch("--clear", "End that effect, or all of hers.")] = False
    out: Annotated[bool, switch("--out", "She is held or asleep, and can't fight.")] = False
    stacks: Annotated[
        bool, switch("--stacks", "Add to others of its name, and don't replace them.", RARE)
    ] = False

"""The options that describe a character, for `create`, `edit` and a fight's extras."""

from typing import Annotated

from gmtool.cli.options.parameters import RARE, Words, number, option, switch
from gmtool.core.games.characters import Role
from gmtool.core.games.labyrinth.abilities import MAX_LEVEL

_LL = "Labyrinth Lord"

Disciplines = Annotated[
    Words, option("--discipline", "NAME=LEVEL", "A trade or field, from hobbyist to master.")
]
Gifts = Annotated[Words, option("--gift", "NAME[=2]", "A gift, costing 1 or 2.")]
Faults = Annotated[Words, option("--fault", "NAME[=2]", "A fault, giving 1 or 2.")]
Attacks = Annotated[
    Words,
    option(
        "--attack",
        "ATTACK",
        "[LABEL=]ATTRIBUTE[,DISCIPLINE][,+WEAPON]. The first is the usual one.",
    ),
]
UsualDefense = Annotated[
    str | None, option("--defense", "DEFENSE", "[DISCIPLINE][,+ARMOR], the usual defense.")
]
Npc = Annotated[bool | None, switch("--npc/--pc", "The GM's character, or a player's.")]
Track = Annotated[
    str | None, option("--track", "TRACK", "pc, henchman, thug, or five counts (2/1/1/1/0).")
]
CharacterClass = Annotated[
    str | None, option("--class", "CLASS", "Fighter, Thief, or any other.", _LL)
]
Level = Annotated[int | None, number("--level", 1, MAX_LEVEL, "The class level.", _LL)]
Background = Annotated[str | None, option("--background", "TRADE", "One background trade.", _LL)]
Player = Annotated[str | None, option("--player", "NAME", "Who plays this PC.", RARE)]
Prices = Annotated[Words, option("--price", "TRAIT=N", "Price a rating that no table does.", RARE)]
Notes = Annotated[str | None, option("--notes", "TEXT", "Free text that players may see.", RARE)]
GmNotes = Annotated[str | None, option("--gm-notes", "TEXT", "Free text for the GM alone.", RARE)]


def role_from(npc: bool | None) -> Role | None:
    return None if npc is None else "npc" if npc else "pc"

"""The options of fighters who join a fight or an encounter."""

from typing import Annotated

from gmtool.cli.options.parameters import option, switch
from gmtool.cli.typer_bridge import Group
from gmtool.core.combat.fighters import Stance
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import parse_side

EXTRAS = Group(only=("disciplines", "skills", "scale", "attacks", "defense", "track"))
"""Those of a sheet's options that describe extras."""


@frozen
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

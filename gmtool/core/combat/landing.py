"""What two totals come to. Each game judges that in its own way."""

from gmtool.core.combat.wounds import Level, wound_for_margin
from gmtool.core.dice.rolls import Term
from gmtool.core.frozen import frozen


@frozen
class Landing:
    hit: bool = False
    wound: Level | None = None
    """Before anything that the attack itself changes, such as being nonlethal."""
    damage: int | None = None
    graze: bool = False
    feeble: bool = False
    """It beat the defense, but with too poor a total to hit (R44)."""


@frozen
class Judge:
    """By the margin alone, unless a game has more to say."""

    factors: tuple[Term, ...] = ()
    """What is added to the margin to make damage."""

    def landing(self, offense: int, defense: int) -> Landing:
        return Landing(offense > defense, wound_for_margin(offense - defense))

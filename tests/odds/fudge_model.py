"""Standard Fudge in icepool, written from the rulings. It uses nothing of gmtool's."""

from dataclasses import dataclass

import icepool

DICE = {"4dF": 4 @ icepool.Die([-1, 0, 1]), "d6-d6": icepool.d6 - icepool.d6}
POOR = -2
MISS, NO_HARM, SCRATCH, HURT = -1, 0, 1, 2


def blow(offense, defense, edge, *, graze=True, shot=False):
    """MISS, NO_HARM, or 1 to 5 for Scratch to Near Death. `edge` is ODF - DDF."""
    degree = offense - defense
    hits = degree >= 0 if shot else degree >= 1 and offense >= POOR
    if not hits:
        return MISS
    if graze and degree in (0, 1):
        return NO_HARM if edge < 0 else SCRATCH if edge <= 4 else HURT
    return sum(degree + edge >= least for least in (1, 3, 5, 7, 9))


@dataclass(frozen=True)
class Duelist:
    skill: int
    odf: int
    ddf: int
    track: tuple = (3, 1, 1, 1, 1)
    attack_bonus: int = 0
    defense_bonus: int = 0

    def marked(self, boxes, wound):
        """None once she is down. A full row passes the wound up."""
        if wound < SCRATCH:
            return boxes
        for row in range(wound - 1, 3):
            if boxes[row] < self.track[row]:
                return tuple(count + (at == row) for at, count in enumerate(boxes))
        return None


def penalty(boxes):
    return -2 if boxes[2] else -1 if boxes[1] else 0


def duel(one, two, *, graze=True):
    """The chances that `one` wins, loses and falls with `two`, as fractions."""
    endings = {(False, True): "win", (True, False): "lose", (True, True): "together"}

    def play(state, first_dice, second_dice):
        ended, ours, theirs = state
        if ended:
            return state
        own = first_dice + one.skill + penalty(ours)
        other = second_dice + two.skill + penalty(theirs)
        out = blow(
            own + one.attack_bonus, other + two.defense_bonus, one.odf - two.ddf, graze=graze
        )
        back = blow(
            other + two.attack_bonus, own + one.defense_bonus, two.odf - one.ddf, graze=graze
        )
        ours, theirs = one.marked(ours, back), two.marked(theirs, out)
        ended = endings.get((ours is None, theirs is None))
        return (ended, (), ()) if ended else ("", ours, theirs)

    start = icepool.Die([("", (0, 0, 0), (0, 0, 0))])
    end = start.map(play, DICE["4dF"], DICE["4dF"], star=False, repeat="inf")
    return [end.probability((name, (), ())) for name in endings.values()]

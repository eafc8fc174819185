"""A running fight: who is in it, and what lasts from round to round."""

from collections.abc import Iterable
from dataclasses import replace

from gmtool.core.combat.fighters import Stance
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.text.phrases import present

MAX_FIGHTERS = 200


@frozen
class LastAttack:
    round: int
    targets: tuple[str, ...]
    label: str | None = None
    """None for her usual attack."""
    place: int = 0
    """Where it came among that round's declarations."""


@frozen
class Seat:
    """One fighter's place in the fight."""

    key: str
    name: str
    stance: Stance = Stance()
    copy: Combatant | None = None
    """The whole character, for a copy or an extra, who has no sheet of her own."""
    mob: str | None = None
    """The name that she shares with the other copies."""
    attacks: tuple[LastAttack, ...] = ()
    """Those of the last round in which she made any."""
    texts_of: str = ""
    """The key of the sheet that has the copy's notes and powers' texts, while she lacks them."""

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for attack in self.attacks for key in attack.targets))

    def retargeted(self, old: str, new: str | None) -> "Seat":
        """With `new` in place of `old` among her last targets. None forgets it."""

        def moved(keys: Iterable[str]) -> tuple[str, ...]:
            return tuple(present(*(new if key == old else key for key in keys)))

        return replace(
            self, attacks=tuple(replace(a, targets=moved(a.targets)) for a in self.attacks)
        )


@frozen
class Fight:
    number: int
    """Tells this fight from every other in the campaign."""
    round: int = 1
    seats: tuple[Seat, ...] = ()
    gone: tuple[str, ...] = ()
    """The names of those who left. A copy's number is never given out twice."""

    def seat(self, key: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.key == key), None)

    def with_seat(self, key: str, seat: Seat) -> "Fight":
        return replace(self, seats=tuple(seat if old.key == key else old for old in self.seats))

    def mobs(self) -> dict[str, list[Seat]]:
        mobs: dict[str, list[Seat]] = {}
        for seat in self.seats:
            if seat.mob is not None:
                mobs.setdefault(seat.mob, []).append(seat)
        return mobs

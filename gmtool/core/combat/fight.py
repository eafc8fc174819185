"""A fight, running or prepared ahead: who is in it, and what lasts from round to round."""

from collections.abc import Iterable
from dataclasses import replace

from gmtool.core.combat.fighters import Stance
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, Side
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import present
from gmtool.core.value_class import value_class

MAX_FIGHTERS = 200


@value_class
class LastAttack:
    round: int
    targets: tuple[str, ...]
    label: str | None = None
    """None for her usual attack."""
    place: int = 0
    """Where it came among that round's declarations."""


@value_class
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


@value_class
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


@value_class
class Member:
    name: str
    key: str = ""
    """Her sheet's, unless she is an extra."""
    copies: int | None = None
    """None if she comes in person."""
    hidden: bool = False
    side: Side | None = None
    extra: Combatant | None = None
    """The whole character, for one with no sheet."""

    @property
    def stance(self) -> Stance:
        return Stance(hidden=self.hidden, side=self.side)

    def joining(self, stance: Stance) -> "Member":
        """With what the GM now says of her whole encounter."""
        return replace(self, hidden=self.hidden or stance.hidden, side=stance.side or self.side)


@value_class
class Encounter:
    name: str
    members: tuple[Member, ...] = ()
    note: str = ""

    def with_member(self, new: Member) -> "Encounter":
        """Copies add to those who come in the same way. Any other namesake gives up her place."""
        members: list[Member] = []
        place = len(self.members)
        for old in self.members:
            namesake, copies = fold(old.name) == fold(new.name), bool(old.copies and new.copies)
            if not namesake or (copies and old.stance != new.stance):
                members.append(old)
                continue
            place = min(place, len(members))
            if old.copies and new.copies:
                new = replace(new, copies=old.copies + new.copies)
        members.insert(place, new)
        if sum(one.copies or 1 for one in members) > MAX_FIGHTERS:
            message = f"A fight holds at most {MAX_FIGHTERS} fighters."
            raise GmError("limit", message, "Send in fewer.")
        return replace(self, members=tuple(members))

    def without(self, name: str, copies: int | None = None) -> "Encounter":
        """Less everyone of that name, or less so many of her copies, the last added first."""
        left, members = copies or MAX_FIGHTERS, []
        for one in reversed(self.members):
            if one.name != name or left <= 0:
                members.append(one)
                continue
            if one.copies and one.copies > left:
                members.append(replace(one, copies=one.copies - left))
            left -= one.copies or 1
        return replace(self, members=tuple(reversed(members)))

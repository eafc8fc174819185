"""A fight, running or prepared ahead: who is in it, and what lasts from round to round."""

from dataclasses import replace
from math import ceil

from gmtool.core.combat.fighters import Stance
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, Side
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import present, quoted
from gmtool.core.value_class import value_class

MAX_FIGHTERS = 200


def usual_copies(dice: str) -> int:
    """The average of dice that say how many copies come, rounded up. The odds assume it."""
    # Only an encounter with dice needs these, and every attack imports this module.
    from gmtool.core.dice.one_off import one_off_plan
    from gmtool.core.odds.rolls import bonus, check_countable, luck

    plan = one_off_plan([dice], "4dF", "standard", fumbles=False)
    if plan.method or plan.goal or plan.coins or plan.repeats > 1:
        raise GmError("bad_notation", f"{quoted(dice)} isn't a number of copies.", "Try: 1d4+2")
    check_countable(plan)
    copies = luck(plan).shifted(bonus(plan))
    if max(copies.weights) > MAX_FIGHTERS:
        raise GmError("limit", f"A fight holds at most {MAX_FIGHTERS} fighters.", "Send in fewer.")
    if max(copies.weights) < 1:
        raise GmError("bad_value", f"{quoted(dice)} never comes to 1 or more.", "Try: 1d4+2")
    return max(ceil(copies.mean), 1)


@value_class
class LastAttack:
    """An attack that a fighter declared, remembered so that it can be repeated."""

    round: int
    targets: tuple[str, ...]
    label: str | None = None
    """None for her usual attack."""
    place: int = 0
    """Where it came among that round's declarations."""
    difficulty: int | None = None
    """The one that the GM gave it, if it was a shot (R58)."""
    power: str = ""
    """The one whose attack it was, even as her usual attack."""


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
    """Her attacks of the last round in which she made any."""
    texts_of: str = ""
    """The key of the sheet that has the copy's notes and powers' texts, while she lacks them."""

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for attack in self.attacks for key in attack.targets))

    def retargeted(self, old: str, new: str | None) -> "Seat":
        """With `new` in place of `old` among her last targets. None forgets it."""
        attacks = []
        for attack in self.attacks:
            keys = [new if key == old else key for key in attack.targets]
            attacks.append(replace(attack, targets=tuple(present(*keys))))
        return replace(self, attacks=tuple(attacks))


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
    """One entry of an encounter: a character, some copies of her, or an extra."""

    name: str
    key: str = ""
    """Her sheet's, unless she is an extra."""
    copies: int | None = None
    """None if she comes in person."""
    hidden: bool = False
    side: Side | None = None
    extra: Combatant | None = None
    """The whole character, for one with no sheet."""
    dice: str = ""
    """Rolled for the number of copies as they come in. `copies` is then its average."""

    @property
    def stance(self) -> Stance:
        return Stance(hidden=self.hidden, side=self.side)

    def joining(self, stance: Stance) -> "Member":
        """With what the GM now says of her whole encounter."""
        return replace(self, hidden=self.hidden or stance.hidden, side=stance.side or self.side)


@value_class
class Encounter:
    """A fight prepared ahead."""

    name: str
    members: tuple[Member, ...] = ()
    note: str = ""

    def restaged(self, name: str, stance: Stance, *, shown: bool = False) -> "Encounter":
        """With only what the GM says changed, for everyone of that name."""
        members = []
        for member in self.members:
            if fold(member.name) == fold(name):
                hidden = member.hidden and not shown
                members.append(replace(member, hidden=hidden).joining(stance))
            else:
                members.append(member)
        return replace(self, members=tuple(members))

    def with_member(self, new: Member) -> "Encounter":
        """Copies add to those who come in the same way. Any other namesake gives up her place.

        Her side, and her hiding, last unless the newcomer has her own.
        """
        namesakes = [old for old in self.members if fold(old.name) == fold(new.name)]
        if namesakes and not (new.copies and namesakes[0].copies):
            new = new.joining(replace(namesakes[0].stance, side=new.side or namesakes[0].side))
        members: list[Member] = []
        place = len(self.members)
        for old in self.members:
            both_are_copies = old.copies and new.copies
            stay_apart = old.stance != new.stance or old.dice or new.dice
            if fold(old.name) != fold(new.name) or (both_are_copies and stay_apart):
                members.append(old)
                continue
            place = min(place, len(members))
            if old.copies and new.copies:
                new = replace(new, copies=old.copies + new.copies)
        members.insert(place, new)
        if sum(member.copies or 1 for member in members) > MAX_FIGHTERS:
            message = f"A fight holds at most {MAX_FIGHTERS} fighters."
            raise GmError("limit", message, "Send in fewer.")
        return replace(self, members=tuple(members))

    def without(self, name: str, copies: int | None = None) -> "Encounter":
        """Less everyone of that name, or less so many of her copies, the last added first."""
        to_remove = copies or MAX_FIGHTERS
        members = []
        for member in reversed(self.members):
            if member.name != name or to_remove <= 0:
                members.append(member)
                continue
            if member.copies and member.copies > to_remove:
                dice = member.dice and f"{member.dice}-{to_remove}"
                members.append(replace(member, copies=member.copies - to_remove, dice=dice))
            to_remove -= member.copies or 1
        return replace(self, members=tuple(reversed(members)))

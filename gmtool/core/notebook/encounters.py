"""A fight prepared ahead: who will be in it, and how each comes in."""

from dataclasses import replace

from gmtool.core.combat.fight import MAX_FIGHTERS
from gmtool.core.combat.fighters import Stance
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant, Side
from gmtool.core.text.names import fold


@frozen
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


@frozen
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

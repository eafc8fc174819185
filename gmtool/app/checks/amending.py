"""`roll --amend`: what is kept of the earlier roll, and of the group that it was made in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import check_unchanged, last_action
from gmtool.app.checks.rolling import Kept, Place, Rolled, RollRequest, plans_by_place, whose
from gmtool.core.dice.methods import Throw
from gmtool.core.dice.rolls import Roll
from gmtool.core.errors import GmError
from gmtool.core.fudge_points import POINT, judged_anew
from gmtool.core.karma import with_karma
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry


@value_class
class RolledCheck:
    """One check as it was made: a roll or an opposed pair, with the throws."""

    rolls: Sequence[Roll]
    throws: Sequence[Throw]

    @property
    def leader(self) -> str:
        """The key of whoever rolled before the `vs`. Empty with no character."""
        return whose(self.rolls[0])


def _checks(rolls: Sequence[Roll], throws: Sequence[Throw], *, opposed: bool) -> list[RolledCheck]:
    size = 2 if opposed else 1
    return [
        RolledCheck(rolls[at : at + size], throws[at : at + size])
        for at in range(0, len(rolls), size)
    ]


def _rolls_of(checks: Iterable[RolledCheck]) -> list[Roll]:
    return [roll for check in checks for roll in check.rolls]


@value_class
class Earlier:
    """The entry being amended."""

    entry: Entry
    places: frozenset[Place]
    """Who rolls again. The rest of a group's checks stand."""

    @property
    def checks(self) -> list[RolledCheck]:
        throws = self.entry.replay.throws if self.entry.replay else ()
        return _checks(self.entry.rolls, throws, opposed=self.entry.opposed)

    def stands(self, check: RolledCheck) -> bool:
        return bool(check.leader) and Place(check.leader) not in self.places

    @property
    def redone(self) -> list[RolledCheck]:
        return [check for check in self.checks if not self.stands(check)]

    @property
    def others(self) -> list[str]:
        """The names of those whose checks stand."""
        rollers = (check.rolls[0].roller for check in self.checks if self.stands(check))
        return list(dict.fromkeys(roller.name for roller in rollers if roller))

    @property
    def kept(self) -> Kept:
        """The dice of the checks that are redone."""
        kept: dict[Place, list[Throw]] = {}
        redone = self.redone
        for check in redone:
            # Each of a group has a copy of the one opposing roll.
            sides = 2 if check.leader == redone[0].leader else 1
            thrown = zip(check.rolls[:sides], check.throws, strict=False)
            for at, (roll, throw) in enumerate(thrown):
                kept.setdefault(Place(whose(roll), opposing=at == 1), []).append(throw)
        # A character keeps her dice when she moves to the other side of the vs.
        left = [place for place in kept if place.key and place not in self.places]
        return {Place(place.key, not place.opposing): kept[place] for place in left} | kept


def find_earlier(campaign: Campaign, request: RollRequest) -> Earlier:
    places = [place for place in plans_by_place(request) if place.key]
    leaders = [place.key for place in places if not place.opposing]
    entry = last_action(campaign, "amend", "roll", about=leaders or [place.key for place in places])
    earlier = Earlier(entry, frozenset(places))
    check_unchanged(campaign, entry, "amend", _rolls_of(earlier.redone))
    if earlier.others and entry.opposed != (request.checks[0].opponent is not None):
        raise GmError(
            "usage",
            f"That roll was made with {listed(earlier.others, most=4)}, and one of a group "
            f"can't {'lose' if entry.opposed else 'gain'} an opponent alone.",
            "Amend the whole group, or roll this one anew and give the same dice with --dice.",
        )
    return earlier


def keep_from_earlier(campaign: Campaign, rolled: Rolled, earlier: Earlier) -> Rolled:
    """Karma and Fudge points stay spent, and secrecy stays: an amendment mustn't expose a roll."""
    rolls, before = list(rolled.rolls), _rolls_of(earlier.redone)
    for at, old in enumerate(before):
        points = tuple(term for term in old.terms if term.label == POINT)
        if not (old.karma or points):
            continue
        nth = sum(whose(roll) == whose(old) for roll in before[:at])
        places = [place for place, roll in enumerate(rolls) if whose(roll) == whose(old)]
        if nth >= len(places):
            spent = f"{old.karma} die" if old.karma else POINT
            campaign.note(f"The {spent} stays spent, though its roll is gone.")
            continue
        place = places[nth]
        if points:
            rolls[place] = replace(rolls[place], terms=(*rolls[place].terms, *points))
            rolls = list(judged_anew(rolls, rolled.opposed))
        if old.karma:
            rolls = with_karma(rolls, place, old.karma, rolled.opposed)
    rolled = replace(rolled, rolls=tuple(rolls), secret=rolled.secret or earlier.entry.secret)
    return replace(rolled, note=rolled.note or _kept_note(campaign, rolled, earlier))


def _kept_note(campaign: Campaign, rolled: Rolled, earlier: Earlier) -> str:
    from gmtool.app.players.policy import note_is_public  # Only an amendment needs it.

    entry = earlier.entry
    standing = _rolls_of(filter(earlier.stands, earlier.checks))
    was_public = note_is_public(entry.rolls, opposed=entry.opposed)
    is_public = note_is_public([*rolled.rolls, *standing], opposed=rolled.opposed)
    if entry.note and is_public and not (was_public or rolled.secret):
        campaign.note("The note is left off, since players would now see it. --note gives one.")
        return ""
    return entry.note


def whole_group(
    campaign: Campaign, rolled: Rolled, throws: Sequence[Throw], earlier: Earlier
) -> RolledCheck:
    """The whole group's rolls and throws, with the new ones in the places of the old."""
    new = _checks(rolled.rolls, throws, opposed=rolled.opposed)
    if not earlier.others:
        return RolledCheck(rolled.rolls, throws)
    _note_the_others(campaign, rolled, earlier)
    whole: list[RolledCheck] = []
    for check in earlier.checks:
        if earlier.stands(check):
            whole.append(check)
        elif redone := next((fresh for fresh in new if fresh.leader == check.leader), None):
            new.remove(redone)
            whole.append(redone)
    whole += new
    return RolledCheck(_rolls_of(whole), [throw for check in whole for throw in check.throws])


def _note_the_others(campaign: Campaign, rolled: Rolled, earlier: Earlier) -> None:
    campaign.note(f"Nothing changes in what {listed(earlier.others, most=4)} rolled.")
    faced = [roll.terms for roll in earlier.entry.rolls[1::2]]
    if rolled.opposed and rolled.rolls[1].terms not in faced:
        campaign.note("To change the opposing roll for them too, amend the whole group.")
    if rolled.secret and not earlier.entry.secret:
        campaign.note("The whole group's roll is secret now.")

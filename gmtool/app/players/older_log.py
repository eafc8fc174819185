"""Entries of formats 1 and 2, which don't say who was in view. What is in doubt stays secret."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from gmtool.app.campaign.opened import OUTSIDE, Campaign
from gmtool.app.campaign.sight import summary_is_public
from gmtool.core.errors import GmError
from gmtool.store.history.entries import Entry, Seen
from gmtool.store.history.log import Logged

_MAY_CHANGE_A_ROLE = ("create", "import", "edit", "remove")

_Mention = tuple[int, str]
"""A place in the log, and the key that a character had there."""


def settled_by_its_rolls(entry: Entry) -> Entry:
    """An older roll or blow does say who was a PC, and who was hidden."""
    if not entry.unsettled:
        return entry
    fighting = entry.round > 0
    rollers = [*entry.rollers, *(blow.covered for blow in entry.blows if blow.covered)]
    seen = {
        roller.key: Seen(roller.key, roller.name, roller.pc, fighting)
        for roller in rollers
        if (roller.pc or fighting) and not roller.hidden and not roller.key.startswith(OUTSIDE)
    }
    unseen = {roller.key for roller in rollers if roller.hidden}.difference(seen)
    return replace(entry, seen=tuple(seen.values()), unseen=tuple(unseen))


class SettledLog:
    """The entries that stand, oldest first, each saying who was seen, whatever its format."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.headings = [logged for logged in campaign.files.log() if logged.stands][::-1]
        self._seats: dict[int, dict[str, bool]] = {}
        self._as_a_pc: set[_Mention] = set()
        self._inactive: set[_Mention] = set()
        if any(logged.unsettled for logged in self.headings):
            self._follow_the_fights()
            self._work_out_roles()

    def entry(self, at: int) -> Entry:
        entry = self.headings[at].entry()
        if not entry.unsettled:
            return entry
        seats, entry = self._seats[at], settled_by_its_rolls(entry)
        seen, unseen = {person.key: person for person in entry.seen}, set(entry.unseen)
        for key in entry.who:
            was_a_pc = (at, key) in self._as_a_pc
            if seats.get(key) is False:
                seen.pop(key, None)
                unseen.add(key)
            elif (at, key) in self._inactive and key not in seats:
                seen.pop(key, None)
            elif key not in seen and (was_a_pc or key in seats):
                # Only a roll gave her name. A sheet that still has the key has the name too.
                name = self._campaign.name(key) if key in self._campaign.files.keys else ""
                if name or not entry.action:
                    seen[key] = Seen(key, name, was_a_pc, key in seats)
        public = summary_is_public(entry, seen.values())
        return replace(entry, seen=tuple(seen.values()), unseen=tuple(unseen), public=public)

    def _follow_the_fights(self) -> None:
        """For each older entry, whether each of those in it who had a seat was in view."""
        seats: dict[str, bool] = {}
        for at, logged in enumerate(self.headings):
            if not logged.unsettled:
                continue
            if logged.kind in ("fight start", "fight add", "fight hide", "fight reveal"):
                seats |= dict.fromkeys(logged.who, not logged.secret)
                seats |= dict.fromkeys(logged.unseen, False)
            elif logged.renamed_from in seats:
                seats |= dict.fromkeys(logged.who, seats.pop(logged.renamed_from))
            elif logged.round and any(seats.get(key) is False for key in logged.who):
                struck = settled_by_its_rolls(logged.entry()).seen
                seats |= {person.key: True for person in struck}
            self._seats[at] = {key: seats[key] for key in logged.who if key in seats}
            if logged.kind == "fight end":
                seats = {}
            elif logged.kind in ("fight remove", "remove"):
                seats = {key: shown for key, shown in seats.items() if key not in logged.who}

    def _work_out_roles(self) -> None:
        """An edit doesn't say what it changed, so a role is sure only from one edit to the next."""
        lives: dict[str, list[list[_Mention]]] = {}
        for at, logged in enumerate(self.headings):
            for key in logged.who:
                if logged.renamed_from:
                    lives[key] = lives.pop(logged.renamed_from, [[]])
                stretches = lives.setdefault(key, [[]])
                if logged.kind in _MAY_CHANGE_A_ROLE and not _is_about_a_power(logged):
                    stretches.append([])
                if logged.unsettled:
                    stretches[-1].append((at, key))
        for key, stretches in lives.items():
            today = None
            with suppress(GmError):
                today = self._campaign.files.character(key)
            for stretch in stretches:
                was_a_pc = self._rolled_as_a_pc(stretch)
                if was_a_pc is None and today and stretch is stretches[-1]:
                    was_a_pc = today.pc
                if today and today.pc and not today.active:  # No older entry says since when.
                    self._inactive.update(stretch)
                if was_a_pc:
                    self._as_a_pc.update(stretch)

    def _rolled_as_a_pc(self, stretch: Sequence[_Mention]) -> bool | None:
        """None if she made no roll."""
        for at, key in stretch:
            for roller in self.headings[at].entry().rollers if self.headings[at].action else ():
                if roller.key == key:
                    return roller.pc
        return None


def _is_about_a_power(logged: Logged) -> bool:
    """`power` is logged as an edit, and only its summary's words tell it from one."""
    return logged.kind == "edit" and not logged.summary.startswith(("Edited ", "Renamed "))

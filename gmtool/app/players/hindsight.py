"""What the players saw later that bears on an earlier entry, and whom they have met by now."""

import re
from collections.abc import Mapping
from dataclasses import replace

from gmtool.app.campaign.opened import COPY, Campaign
from gmtool.app.campaign.sight import in_view
from gmtool.app.players.older_log import SettledLog
from gmtool.store.history.entries import Entry, Heading, Seen
from gmtool.store.sheets import slug


class Hindsight:
    """Goes back through one fight. It adds only what the players have since seen for themselves.

    A fighter goes by the last name that they saw. And if she strikes from hiding, they are told
    of the blows at her earlier in that round, since her wounds show by then.
    """

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._round = 0
        self._seen_in_round: dict[str, Seen] = {}

    def applied_to(self, entry: Entry) -> Entry:
        """Call it for the newest entry first, each time before `go_back_past`."""
        for person in entry.seen:
            if person.fighting and person.name:
                self._names.setdefault(person.key, person.name)
        seen = {person.key: person for person in entry.seen}
        if entry.action and entry.round:
            if entry.round != self._round:
                self._round, self._seen_in_round = entry.round, {}
            later = self._seen_in_round
            seen |= {key: later[key] for key in entry.unseen if key in later}
            later.update(seen)
        renamed = (
            replace(person, name=self._names.get(key, person.name)) for key, person in seen.items()
        )
        unseen = tuple(key for key in entry.unseen if key not in seen)
        summary = self._with_last_names(entry) if entry.public else entry.summary
        return replace(entry, summary=summary, seen=tuple(renamed), unseen=unseen)

    def _with_last_names(self, entry: Entry) -> str:
        names = {one.name: self._names.get(one.key, one.name) for one in entry.seen if one.name}
        if all(old == new for old, new in names.items()):
            return entry.summary
        any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda old: names[old[0]], entry.summary)

    def go_back_past(self, entry: Heading) -> None:
        """Before a renaming she had another key, and before a removal the key was another's."""
        if entry.renamed_from or entry.kind == "remove":
            for key in entry.who:
                if (name := self._names.pop(key, None)) and entry.renamed_from:
                    self._names[entry.renamed_from] = name


class PageHindsight(Hindsight):
    """The page tells of the present, so it also drops the rolls of those who have left its view."""

    def __init__(self, names: Mapping[str, str], party: set[str], hidden: set[str]) -> None:
        super().__init__()
        self._names.update(names)
        self._party, self._hidden = set(party), set(hidden)

    def applied_to(self, entry: Entry) -> Entry:
        entry = super().applied_to(entry)
        seen = (
            replace(person, pc=person.pc and person.key in self._party)
            for person in entry.seen
            if person.key not in self._hidden and (person.fighting or person.key in self._party)
        )
        return replace(entry, seen=tuple(seen), unseen=(*entry.unseen, *self._hidden))

    def go_back_past(self, entry: Heading) -> None:
        super().go_back_past(entry)
        if entry.kind in ("fight start", "fight add"):
            # If her earlier rolls vanished as she joined in hiding, that would announce her.
            self._hidden -= {*entry.who, *entry.unseen}
        for keys in (self._party, self._hidden):
            if entry.renamed_from and keys.intersection(entry.who):
                keys.add(entry.renamed_from)


def _sheet_name(key: str, name: str) -> str:
    """As a file name. To meet the copy Thug 2 is to meet the sheet `thug`."""
    if key.startswith(COPY):
        return slug(re.sub(r" \d+$", "", name)) if name else ""
    return slug(name) if name else key


def known_to_players(campaign: Campaign) -> set[str]:
    """The keys of those on the page, and of the NPCs who have been on it under today's names."""
    log = SettledLog(campaign)
    met: set[str] = set()
    for at, logged in enumerate(log.headings):
        if logged.kind in ("create", "remove") or logged.renamed_from:
            met -= {*logged.who, logged.renamed_from}
        if not met.issuperset(logged.who):  # Reading an entry whole is slow.
            met |= {_sheet_name(person.key, person.name) for person in log.entry(at).seen}
    seats = {seat.key: seat for seat in campaign.fight.seats} if campaign.fight else {}
    known = {key for key, seat in seats.items() if not seat.stance.hidden}
    met |= {_sheet_name(key, campaign.name(key)) for key in known}
    for key, character in campaign.sheets():
        if key in seats or character.pc:
            if in_view(character, seats.get(key)):
                known.add(key)
        elif slug(character.name) in met:
            known.add(key)
    return known

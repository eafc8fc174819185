"""What players may see of the table. Every players' view renders this and nothing else.

It holds no ids, times or serial numbers, so nothing in it moves when the GM acts in secret.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign, Owned, Watch, open_campaign
from gmtool.app.combat.asking import preview
from gmtool.app.players.events import PublicBlow, PublicNote, PublicRoll, public_notes
from gmtool.app.players.policy import Audience
from gmtool.app.players.sheets import PublicSheet, Ready, public_sheet, public_stance
from gmtool.core.combat.fight import Fight
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.rounds import Need
from gmtool.core.counters import Counters
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant, Side
from gmtool.core.games.registry import GAMES
from gmtool.core.karma import Bowl, karma_in_play
from gmtool.core.settings import Settings
from gmtool.core.text.names import fold
from gmtool.core.value_class import value_class
from gmtool.store.campaign import CampaignFiles
from gmtool.store.history.entries import Entry
from gmtool.store.history.log import Logged
from gmtool.store.notes import parse_notes, read_notes_text
from gmtool.store.sheets import sheet_path
from gmtool.store.state_files import COUNTERS, Session
from gmtool.store.unlocked import Stamp, stamps

MOST_ROLLS = 16
_MOST_ENTRIES = 2000


@value_class
class Latest:
    rolls: tuple[PublicRoll, ...] = ()
    """The newest command's first."""
    together: int = 0
    """How many of them to show or none: the newest command's, and back through the last round."""


def _by_command(
    log: Iterable[Logged], audience: Audience, fight: Fight | None, unsaved: Entry | None
) -> Iterator[list[PublicRoll]]:
    """This game session's. A fight's blows go when it ends."""
    if unsaved:
        yield audience.rolls_in(unsaved)
    for logged in islice(log, _MOST_ENTRIES):
        if not logged.stands or (unsaved and unsaved.replaces == logged.id):
            continue
        if logged.kind == "session end":
            return
        audience.wind_back(logged)
        if not logged.round or (fight and logged.id > fight.number):
            yield audience.rolls(logged)


def latest_rolls(
    log: Iterable[Logged], audience: Audience, fight: Fight | None, unsaved: Entry | None
) -> Latest:
    rolls: list[PublicRoll] = []
    together = last_round = 0
    for more in filter(None, _by_command(log, audience, fight, unsaved)):
        number = more[0].round if isinstance(more[0], PublicBlow) else 0
        if len(rolls) >= MOST_ROLLS and not (number and number == last_round):
            break
        rolls += more
        last_round = last_round or number
        if not together or (number and number == last_round):
            together = len(rolls)
    return Latest(tuple(rolls[: max(together, MOST_ROLLS)]), together)


@value_class
class Awaited:
    name: str
    roll: str
    """`offense` or `defense`, or `roll` for one that serves as both."""


@value_class
class UnderWay:
    entry: Entry
    """The blows so far, as the log would hold them."""
    characters: Mapping[str, Character]
    fight: Fight | None
    bowl: Bowl
    hidden: set[str]
    awaited: Awaited | None


def _hidden(fight: Fight | None) -> dict[str, str]:
    return {seat.key: seat.name for seat in fight.seats if seat.stance.hidden} if fight else {}


def _awaited(need: Need, hidden: Mapping[str, str]) -> Awaited | None:
    keys = {need.key, need.blow.attacker.key} if need.blow else {need.key}
    unseen = keys & set(hidden) or set(need.targets) & set(hidden.values())
    return None if unseen or need.kind == "redirect" else Awaited(need.fighter.name, need.kind)


def under_way(campaign: Campaign) -> UnderWay | None:
    """This changes the campaign in memory, so read the rest first."""
    with suppress(GmError):  # One that can't resume counts for nothing.
        paused, hidden = campaign.files.paused_round(), _hidden(campaign.files.fight)
        if paused is None or paused.dry_run or (question := preview(campaign)) is None:
            return None
        exchange, fight = question.exchange, campaign.fight
        number = fight.round if fight and exchange.in_fight else 0
        entry = Entry(exchange.kind, "", blows=question.blows, round=number, replaces=paused.amends)
        # The round may yet be cancelled, so no one leaves hiding before her blow is made.
        seen = {one.key for one in entry.rollers if not one.hidden}
        hidden = {key: name for key, name in (hidden | _hidden(fight)).items() if key not in seen}
        characters = {key: campaign.get(key) for key in question.fighters}
        awaited = _awaited(question.need, hidden)
        return UnderWay(entry, characters, fight, question.bowl, set(hidden), awaited)
    return None


T = TypeVar("T")

_MOST_NOTES = 3

# The cause is left out, since the message about a broken file may quote it.
UNREADABLE = "Part of the campaign can't be read."
MEND_IT = "gmtool check says why. Run it out of the players' sight."


@value_class
class PublicTable:
    session: int
    round: int
    """0 outside a fight, and in one whose fighters are all hidden."""
    bowl: Bowl | None
    """None while it is empty, at a table where no one's game has karma."""
    settings: Settings
    party: tuple[Character, ...]
    """Rebuilt by `public_sheet`. Those in the fight come first."""
    npcs: tuple[PublicSheet, ...]
    """Those in the fight."""
    sides: Mapping[str, Side]
    """Of everyone in the fight, by name."""
    stances: Mapping[str, Stance]
    """Likewise of its PCs: what bears on their rolls, but for tactics."""
    latest: Latest
    awaited: Awaited | None
    counters: tuple[Owned, ...]
    notes: tuple[PublicNote, ...]
    """The latest few, oldest first."""
    stale: bool
    """A file can't be read, so some of this may be missing or out of date."""

    def npcs_of(self, side: Side) -> list[PublicSheet]:
        return [npc for npc in self.npcs if self.sides[npc.name] == side]

    def ready(self, pc: Character) -> Ready:
        return Ready(self.settings, self.stances.get(pc.name, Stance()))


class PublicTableReader:
    """Reads the table for the players. A file broken by an edit counts as it last read."""

    def __init__(self, context: Context) -> None:
        self._watch = Watch(context)
        self._sheets: dict[str, Character] = {}
        self._stamps: dict[str, Stamp | None] = {}
        self._broken: set[str] = set()
        self._settings, self._session = Settings(), Session()
        self._fight: Fight | None = None
        self._counters: Counters = ()
        self._notes: list[PublicNote] = []
        self._stale = self._anyone_may_be_hidden = False
        self._watch.changed()
        self._seen = self._look()

    def latest(self) -> PublicTable:
        """The table as it stands. While no file has changed, this takes no lock and reads none."""
        if self._watch.changed():
            try:
                self._seen = self._look()
            except GmError as error:
                self._seen = replace(self._seen, stale=True)
                if error.code == "busy":
                    self._watch.forget()
        return self._seen

    def _look(self) -> PublicTable:
        try:
            with open_campaign(self._watch.context()) as campaign:
                return self._read(campaign)
        except GmError as error:
            if error.code == "busy":
                raise
            raise GmError(error.code, UNREADABLE, MEND_IT) from None
        except Exception as error:
            # A log damaged by hand can raise anything, and the text could be a secret.
            raise GmError("bad_file", UNREADABLE, MEND_IT) from error

    def _or_last(self, read: Callable[[], T], last: T) -> T:
        try:
            return read()
        except GmError:
            self._stale = True
            return last

    def _read_sheets(self, files: CampaignFiles) -> None:
        now = stamps(files.root)
        self._sheets = {key: self._sheets[key] for key in files.keys if key in self._sheets}
        self._broken.intersection_update(files.keys)
        before, self._stamps = self._stamps, {}
        for key in files.keys:
            self._stamps[key] = now.get(sheet_path(key))
            if key in before and before[key] == self._stamps[key]:
                continue
            try:
                self._sheets[key] = files.character(key)
                self._broken.discard(key)
            except GmError:
                self._broken.add(key)

    def _read_files(self, files: CampaignFiles) -> None:
        self._stale = False
        self._fight = self._or_last(lambda: files.fight, self._fight)
        self._anyone_may_be_hidden = self._stale and self._fight is None
        if (settings := self._or_last(lambda: files.settings, self._settings)) != self._settings:
            self._settings, self._stamps = settings, {}  # A sheet takes some things from them.
        self._session = self._or_last(lambda: files.session, self._session)
        self._counters = self._or_last(lambda: files.state(COUNTERS), self._counters)
        self._notes = self._or_last(
            lambda: public_notes(parse_notes(read_notes_text(files.root))), self._notes
        )
        self._read_sheets(files)

    def _read(self, campaign: Campaign) -> PublicTable:
        self._read_files(campaign.files)
        fight, sheets, bowl = self._fight, self._sheets, self._session.bowl
        if asking := under_way(campaign):
            fight, bowl = asking.fight, asking.bowl
            sheets = {key: asking.characters.get(key, one) for key, one in sheets.items()}
        seats = fight.seats if fight else ()
        hidden = asking.hidden if asking else {seat.key for seat in seats if seat.stance.hidden}
        if self._anyone_may_be_hidden:
            hidden = set(sheets)
        fighters = {
            seat.key: Fighter(one, seat.stance)
            for seat in seats
            if seat.key not in hidden
            and isinstance(one := seat.copy or sheets.get(seat.key), Combatant)
        }
        present = {key: one for key, one in sheets.items() if one.pc and one.active}
        present |= {key: fighter.character for key, fighter in fighters.items()}
        shown = {k: public_sheet(one) for k, one in present.items() if k not in hidden}
        party = {key: one.traits for key, one in shown.items() if one.traits}
        sides = {fighter.name: fighter.side for fighter in fighters.values()}
        missed = (key in shown or key not in self._sheets for key in self._broken - hidden)
        games = {self._settings.game, *(one.game for one in shown.values())}
        names = {key: one.name for key, one in shown.items()}
        audience = Audience(set(party), live=True, hidden=set(hidden), names_now=names)
        unsaved = asking.entry if asking else None
        latest = latest_rolls(campaign.files.log(), audience, fight, unsaved)
        return PublicTable(
            session=self._session.number,
            round=fight.round if fight and fighters else 0,
            bowl=bowl if karma_in_play(bowl, games) else None,
            settings=self._settings,
            party=tuple(sorted(party.values(), key=lambda pc: _seating(pc, sides))),
            npcs=tuple(shown[key] for key in fighters if key not in party),
            sides=sides,
            stances={f.name: public_stance(f.stance) for f in fighters.values() if f.character.pc},
            latest=Latest() if self._anyone_may_be_hidden else latest,
            awaited=asking.awaited if asking else None,
            counters=tuple(self._public_counters(shown, hidden)),
            notes=tuple(self._notes[-_MOST_NOTES:]),
            stale=self._stale or any(missed),
        )

    def _public_counters(
        self, shown: Mapping[str, PublicSheet], hidden: set[str]
    ) -> Iterator[Owned]:
        """An NPC's public counter stays in view outside a fight, unless her copies have it."""
        yield from (Owned(None, one) for one in self._counters if one.public)
        mobs = {s.mob for s in self._fight.seats if s.key in shown} if self._fight else set()
        others = (
            public_sheet(one)
            for key, one in self._sheets.items()
            if one.counters and not one.pc and key not in hidden and one.name not in mobs
            if key not in shown
        )
        for sheet in (*shown.values(), *others):
            yield from (Owned(sheet.name, one, sheet.traits is not None) for one in sheet.counters)


def _seating(pc: Character, sides: Mapping[str, Side]) -> tuple[bool, int, str]:
    return pc.name not in sides, list(GAMES).index(pc.game), fold(pc.name)

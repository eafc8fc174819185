"""What players may see of the table. Every players' view renders this and nothing else.

It holds no ids, times or serial numbers, so nothing in it moves when the GM acts in secret.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice, tee
from typing import TypeVar

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign, Owned, Watch, open_campaign
from gmtool.app.campaign.sight import as_seen, in_view
from gmtool.app.combat.asking import Question, preview
from gmtool.app.players.events import PublicCheck, PublicNote, PublicRoll, PublicUse, public_notes
from gmtool.app.players.hindsight import Hindsight, PageHindsight
from gmtool.app.players.older_log import settled_by_its_rolls
from gmtool.app.players.policy import rolls_in
from gmtool.app.players.sheets import PublicSheet, Ready, public_sheet, public_stance
from gmtool.core.combat.fight import Fight
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.counters import Counters
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant, Side
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import combat_rules
from gmtool.core.karma import Bowl, karma_in_play
from gmtool.core.settings import Settings
from gmtool.core.text.names import capitalized, fold, same_name
from gmtool.core.value_class import value_class
from gmtool.store.campaign import CampaignFiles
from gmtool.store.history.entries import Entry, Replay
from gmtool.store.history.log import Logged
from gmtool.store.notes import parse_notes, read_notes_text
from gmtool.store.sheets import sheet_path
from gmtool.store.state_files import COUNTERS, Session
from gmtool.store.unlocked import Stamp, stamps

T = TypeVar("T")

MOST_ROLLS = 16
_MOST_ENTRIES = 2000
_MOST_NOTES = 3
_MAY_LEAVE_A_LINE = ("use", "bleed", "wound", "fight next", "fight remove")

# The cause is left out, since the message about a broken file may quote it.
UNREADABLE = "Part of the campaign can't be read."
MEND_IT = "gmtool check says why. Run it out of the players' sight."


@value_class
class Latest:
    rolls: tuple[PublicRoll, ...] = ()
    """The newest command's first."""
    together: int = 0
    """How many, from the first, belong together: the newest command's, and the last round's."""


@value_class
class Awaited:
    """The dice that the GM is waiting for."""

    name: str
    roll: str
    """`offense` or `defense`, or `roll` for one that serves as both."""
    trait: str = ""
    """What she defends with, where the attack passes over her usual defense."""


@value_class
class _UnderWay:
    """The table as a paused attack or round has left it so far."""

    entry: Entry
    """The blows so far, as the log would hold them."""
    characters: Mapping[str, Character]
    fight: Fight | None
    bowl: Bowl
    hidden: set[str]
    awaited: Awaited | None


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
    """Of the PCs in the fight, by name: what bears on their rolls, less their tactics."""
    latest: Latest
    rolled: Latest
    """The same without uses and bleeds, for programs that expect rolls alone."""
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


def _rolls_by_command(
    log: Iterable[Logged], hindsight: Hindsight, fight: Fight | None, unsaved: Entry | None
) -> Iterator[list[PublicRoll]]:
    """This game session's public rolls, newest first. A fight's blows go when it ends."""
    if unsaved:
        yield rolls_in(unsaved)
    for logged in islice(log, _MOST_ENTRIES):
        if not logged.stands or (unsaved and unsaved.replaces == logged.id):
            continue
        if logged.kind == "session end":
            return
        in_a_fight = logged.round or logged.kind.startswith("fight")
        is_current = not in_a_fight or (fight and logged.id > fight.number)
        if is_current and (logged.action or logged.kind in _MAY_LEAVE_A_LINE):
            yield rolls_in(hindsight.applied_to(settled_by_its_rolls(logged.entry())))
        hindsight.go_back_past(logged)


def _without_uses(rolls: list[PublicRoll]) -> list[PublicRoll]:
    return [roll for roll in rolls if not isinstance(roll, PublicUse)]


def _latest(by_command: Iterable[list[PublicRoll]]) -> Latest:
    rolls: list[PublicRoll] = []
    together = last_round = 0
    for more in filter(None, by_command):
        number = 0 if isinstance(more[0], PublicCheck) else more[0].round
        if len(rolls) >= MOST_ROLLS and not (number and number == last_round):
            break
        rolls += more
        last_round = last_round or number
        if not together or (number and number == last_round):
            together = len(rolls)
    return Latest(tuple(rolls[: max(together, MOST_ROLLS)]), together)


def _hidden_names(fight: Fight | None) -> dict[str, str]:
    return {seat.key: seat.name for seat in fight.seats if seat.stance.hidden} if fight else {}


def _trait_under_attack(question: Question) -> str:
    """Only a name from her own sheet is told, since any other is from the attacker's."""
    blow, hero, exchange = question.need.blow, question.need.fighter.character, question.exchange
    if blow is None:
        return ""
    strike = exchange.strike_by(blow.attacker.key, blow.nth)
    trait = exchange.attack_of(strike, question.fighters[blow.attacker.key]).vs
    if not trait:
        return ""
    own = same_name(trait, combat_rules(hero).rated(hero))
    return capitalized(own) if own else "a trait that isn't on her sheet"


def _awaited(question: Question, hidden: Mapping[str, str]) -> Awaited | None:
    need = question.need
    keys = {need.key, need.blow.attacker.key} if need.blow else {need.key}
    unseen = keys & set(hidden) or set(need.targets) & set(hidden.values())
    if unseen or need.kind == "redirect":
        return None
    trait = _trait_under_attack(question) if need.fighter.character.pc else ""
    return Awaited(need.fighter.name, need.kind, trait)


def _replay_paused_round(campaign: Campaign) -> _UnderWay | None:
    """How far the paused round has got. It changes the campaign in memory, so call it last."""
    with suppress(GmError):  # One that can't resume counts for nothing.
        paused, hidden = campaign.files.paused_round(), _hidden_names(campaign.files.fight)
        if paused is None or paused.dry_run or (question := preview(campaign)) is None:
            return None
        exchange, fight = question.exchange, campaign.fight
        number = fight.round if fight and exchange.in_fight else 0
        entry = Entry(exchange.kind, "", blows=question.blows, round=number, replaces=paused.amends)
        entry = replace(entry, replay=Replay(paused.start, exchange))
        # The round may yet be cancelled, so no one leaves hiding before her blow is made.
        seen = {roller.key for roller in entry.rollers if not roller.hidden}
        hidden = {
            key: name for key, name in (hidden | _hidden_names(fight)).items() if key not in seen
        }
        characters = {key: campaign.get(key) for key in question.fighters}
        awaited = _awaited(question, hidden)
        return _UnderWay(entry, characters, fight, question.bowl, set(hidden), awaited)
    return None


class PublicTableReader:
    """Reads the table for the players. A file broken by an edit counts as it last read."""

    def __init__(self, context: Context) -> None:
        self._watch = Watch(context)
        self.root = self._watch.root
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
        if asking := _replay_paused_round(campaign):
            fight, bowl = asking.fight, asking.bowl
            sheets = {key: asking.characters.get(key, sheet) for key, sheet in sheets.items()}
        seats = fight.seats if fight else ()
        hidden = asking.hidden if asking else {seat.key for seat in seats if seat.stance.hidden}
        if self._anyone_may_be_hidden:
            hidden = set(sheets)
        fighters = {}
        for seat in seats:
            character = seat.copy or sheets.get(seat.key)
            if seat.key not in hidden and isinstance(character, Combatant):
                fighters[seat.key] = Fighter(character, seat.stance)
        present = {key: sheet for key, sheet in sheets.items() if in_view(sheet, None)}
        present |= {key: fighter.character for key, fighter in fighters.items()}
        shown = {key: public_sheet(sheet) for key, sheet in present.items() if key not in hidden}
        party = {key: sheet.traits for key, sheet in shown.items() if sheet.traits}
        sides = {fighter.name: fighter.side for fighter in fighters.values()}
        missed = (key in shown or key not in self._sheets for key in self._broken - hidden)
        games = {self._settings.game, *(sheet.game for sheet in shown.values())}
        names = {key: sheet.name for key, sheet in shown.items()}
        unsaved = None
        if asking and not self._anyone_may_be_hidden:
            seen = (as_seen(key, present[key], fighting=key in fighters) for key in shown)
            unsaved = replace(asking.entry, seen=tuple(seen), unseen=tuple(hidden))
        hindsight = PageHindsight(names, set(party), hidden)
        log = () if self._anyone_may_be_hidden else campaign.files.log()
        told, told_again = tee(_rolls_by_command(log, hindsight, fight, unsaved))
        return PublicTable(
            session=self._session.number,
            round=fight.round if fight and fighters else 0,
            bowl=bowl if karma_in_play(bowl, games) else None,
            settings=self._settings,
            party=tuple(sorted(party.values(), key=lambda pc: _seating(pc, sides))),
            npcs=tuple(shown[key] for key in fighters if key not in party),
            sides=sides,
            stances={
                fighter.name: public_stance(fighter.stance)
                for fighter in fighters.values()
                if fighter.character.pc
            },
            latest=_latest(told),
            rolled=_latest(map(_without_uses, told_again)),
            awaited=asking.awaited if asking else None,
            counters=tuple(self._public_counters(shown, hidden)),
            notes=tuple(self._notes[-_MOST_NOTES:]),
            stale=self._stale or any(missed),
        )

    def _public_counters(
        self, shown: Mapping[str, PublicSheet], hidden: set[str]
    ) -> Iterator[Owned]:
        """An NPC's public counter stays in view outside a fight, unless her copies have it."""
        yield from (Owned(None, counter) for counter in self._counters if counter.public)
        seats = self._fight.seats if self._fight else ()
        mobs = {seat.mob for seat in seats if seat.key in shown}
        sheets = list(shown.values())
        for key, character in self._sheets.items():
            if key in shown or key in hidden or character.name in mobs:
                continue
            if character.counters and not character.pc:
                sheets.append(public_sheet(character))
        for sheet in sheets:
            for counter in sheet.counters:
                yield Owned(sheet.name, counter, sheet.traits is not None)


def _seating(pc: Character, sides: Mapping[str, Side]) -> tuple[bool, int, str]:
    return pc.name not in sides, list(GAMES).index(pc.game), fold(pc.name)

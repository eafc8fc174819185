"""An open campaign, locked or only read, and everyone in reach: a sheet, a copy or a loose file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.sight import LEAVING, settled
from gmtool.core.combat.fight import Fight, Seat
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.wounds import is_down
from gmtool.core.counters import Counter, Counters
from gmtool.core.dice.rolls import Roller
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import need_combatant
from gmtool.core.settings import Settings
from gmtool.core.value_class import value_class
from gmtool.store.campaign import CampaignFiles, open_files, start_campaign
from gmtool.store.files import MAX_SHEET_BYTES, read_file
from gmtool.store.history.entries import Entry
from gmtool.store.settings import user_path
from gmtool.store.sheets import normalized, parse_sheet
from gmtool.store.state_files import COUNTERS
from gmtool.store.unlocked import Stamp, UnlockedFiles, stamps

# A sheet's key is a file name, so it has no slash and can't collide with these.
COPY = "fight/"
OUTSIDE = "file/"

POLL_SECONDS = 0.15


def read_outside(path: str) -> Character:
    data = read_file(user_path(path), path, MAX_SHEET_BYTES)
    if data is None:
        raise GmError("unknown_name", f"There is no file {path}.", "Check the path.")
    return parse_sheet(data, path)


class Campaign:
    """An open campaign, with characters reached by key. `naming` turns names into keys."""

    def __init__(self, context: Context, files: CampaignFiles) -> None:
        self.context = context
        self.files = files
        self.dice, self.note = context.dice, context.note
        self._seats_checked = False
        self._seats_as_found: tuple[Seat, ...] = ()

    @property
    def settings(self) -> Settings:
        return self.files.settings

    @property
    def fight(self) -> Fight | None:
        fight = self.files.fight
        if fight is None or self._seats_checked:
            return fight
        self._seats_checked, self._seats_as_found = True, fight.seats
        for seat in fight.seats:
            if seat.copy is None and seat.key not in self.files.keys:
                self.note(f"{seat.name}'s sheet is gone, so the fight goes on without it.")
                self.unseat(seat.key)
        return self.files.fight

    def need_fight(self) -> Fight:
        if self.fight is None:
            raise GmError("no_fight", "No fight is running.", "Start one: fight start NAME...")
        return self.fight

    def seat(self, key: str) -> Seat | None:
        return self.fight.seat(key) if self.fight else None

    def set_seat(self, seat: Seat, key: str | None = None) -> None:
        """Put `seat` in the place of the one with `key`, by default its own."""
        self.files.set_fight(self.need_fight().with_seat(key or seat.key, seat))

    def unseat(self, key: str) -> None:
        fight = self.need_fight()
        gone = (*fight.gone, *(seat.name for seat in fight.seats if seat.key == key))
        seats = tuple(seat for seat in fight.seats if seat.key != key)
        self.files.set_fight(replace(fight, seats=seats, gone=gone))

    def get(self, key: str) -> Character:
        if key.startswith(OUTSIDE):
            return read_outside(key.removeprefix(OUTSIDE))
        if not key.startswith(COPY):
            return self.files.character(key)
        seat = self.seat(key)
        if seat is None or seat.copy is None:
            raise GmError("unknown_name", "That copy has left the fight.", "undo brings it back.")
        return seat.copy

    def put(self, key: str, character: Character) -> None:
        self.need_inside(key)
        seat = self.seat(key)
        if seat and seat.copy and isinstance(character, Combatant):
            self.set_seat(replace(seat, copy=character, name=character.name))
        else:
            self.files.put(key, character)

    def put_edited(self, key: str, character: Character) -> None:
        """Like `put`, but also validates a copy, whose sheet is otherwise written unchecked."""
        self.put(key, normalized(character))

    def need_inside(self, key: str) -> None:
        """Refuse a sheet that was named by its path and lies outside the campaign."""
        if key.startswith(OUTSIDE):
            path = key.removeprefix(OUTSIDE)
            raise GmError(
                "against_rules",
                f"{path} is outside the campaign, so gmtool won't change it.",
                f"Bring it in first: gmtool import {path}",
            )

    def name(self, key: str) -> str:
        """A name to show, even if the sheet is broken."""
        try:
            return self.get(key).name
        except GmError:
            return key

    def combatant(self, key: str, lacks: str = "wound track") -> Combatant:
        return need_combatant(self.get(key), lacks)

    def fighter(self, key: str) -> Fighter:
        seat = self.seat(key)
        hero = self.combatant(key, "wound track or attack here")
        return Fighter(hero, seat.stance if seat else Stance())

    def put_fighter(self, key: str, fighter: Fighter) -> None:
        self.put(key, fighter.character)
        if seat := self.seat(key):
            self.set_seat(replace(seat, stance=fighter.stance))

    def fighters(self) -> dict[str, Fighter]:
        """Everyone in the fight. One whose sheet is broken is left out, and the GM told."""
        fighters = {}
        for seat in self.need_fight().seats:
            try:
                fighters[seat.key] = self.fighter(seat.key)
            except GmError as error:
                self.note(f"Left out {seat.name}: {error.message}")
        return fighters

    def is_standing(self, key: str) -> bool:
        """Whether she can act. Under `wounds-apply round-end`, she can until the round is over."""
        if not isinstance(self.get(key), Combatant):
            return True
        return not is_down(self.fighter(key).judged_wounds(self.settings.round_end))

    def unfitness(self, key: str) -> int:
        """As `core.combat.exchange.unfitness`, for any character: 0 fit, 1 out, 2 down."""
        return int(self.get(key).out) if self.is_standing(key) else 2

    def roller(self, key: str) -> Roller:
        character, seat = self.get(key), self.seat(key)
        return Roller(key, character.name, character.pc, bool(seat and seat.stance.hidden))

    def sheets(self) -> Iterator[tuple[str, Character]]:
        """Every sheet that loads. This reads them all, so only whole-campaign commands use it."""
        for key in list(self.files.keys):
            try:
                yield key, self.files.character(key)
            except GmError as error:
                self.note(f"Left out {error.message}")

    def commit(self, entry: Entry, undoable: bool | None = None) -> None:
        self.files.commit(self._settled(entry), undoable)
        self.context.mark_saved()

    def _settled(self, entry: Entry) -> Entry:
        if entry.kind in LEAVING:
            return settled(entry, self._seats_as_found, self.files.character)
        try:
            fight = self.files.fight if entry.who or entry.action or self._seats_checked else None
        except GmError:
            return replace(entry, unseen=entry.who)  # Anyone might be hidden.
        return settled(entry, fight.seats if fight else (), self.files.character)


@contextmanager
def open_campaign(context: Context) -> Iterator[Campaign]:
    """Lock the campaign for the length of the block."""
    with open_files(context.location.root, context.lasting_note) as files:
        if not context.has_campaign:
            start_campaign(files, Settings(), samples=True)
            context.lasting_note(
                f"Made a practice campaign with the sample characters in {files.root}. "
                "gmtool init starts your own."
            )
        yield Campaign(context, files)


def peek(folder: str | None) -> Campaign:
    """For use cases that only read. It waits for no lock, and makes or changes no file."""
    context = Context(folder)
    return Campaign(context, UnlockedFiles(context.location.root))


class Watch:
    """Tells a live view when to read the campaign again. Ask it every `POLL_SECONDS`."""

    def __init__(self, context: Context) -> None:
        if not context.has_campaign:
            with open_campaign(context):
                pass  # Opening makes the practice campaign.
        self.root = context.location.root
        self._seen: dict[str, Stamp] | None = None

    def context(self) -> Context:
        """A new context for one reading. Its notes are its own, and reach no one unasked."""
        return Context(str(self.root))

    def changed(self) -> bool:
        """Whether a file may have changed since the last call. True the first time."""
        before, self._seen = self._seen, stamps(self.root)
        return before != self._seen

    def forget(self) -> None:
        """Count the next call of `changed` as a change, so that a failed reading is repeated."""
        self._seen = None


@value_class
class Owned:
    """A counter, and whose it is."""

    owner: str | None
    """None for the table."""
    counter: Counter
    pc: bool = False

    @property
    def title(self) -> str:
        return f"{self.owner}'s {self.counter.name}" if self.owner else self.counter.name


def table_counters(campaign: Campaign) -> Counters:
    return campaign.files.state(COUNTERS)


def owned_by(characters: Iterable[Character]) -> list[Owned]:
    return [
        Owned(character.name, counter, character.pc)
        for character in characters
        for counter in character.counters
    ]


def counters_in_play(campaign: Campaign, characters: Iterable[Character]) -> tuple[Owned, ...]:
    """The table's counters, then the PCs', then the others'. A broken file stops nothing."""
    try:
        table = table_counters(campaign)
    except GmError as error:
        campaign.note(f"Left out the table's counters: {error.message}")
        table = ()
    own = owned_by(sorted(characters, key=lambda character: not character.pc))
    return (*(Owned(None, counter) for counter in table), *own)

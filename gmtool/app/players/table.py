"""What players may see of the table. Every players' view renders this and nothing else.

It holds no ids, times or counters, so nothing in it moves when the GM acts in secret.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.campaign.watching import Watch
from gmtool.app.players.rolls import Onstage, PublicRoll, latest_rolls
from gmtool.app.players.sheets import public_sheet
from gmtool.core.combat.fight import Fight, Seat
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import is_down
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.superfudge.traits import Super
from gmtool.core.karma import Bowl
from gmtool.core.settings import Settings
from gmtool.core.text.names import fold
from gmtool.store.campaign import CampaignFiles
from gmtool.store.disk.stamps import Stamp, stamps
from gmtool.store.documents.session import Session
from gmtool.store.documents.sheet_names import sheet_path

T = TypeVar("T")

# The cause is left out, since the message about a broken file may quote it.
UNREADABLE = "Part of the campaign can't be read."
MEND_IT = "gmtool check says why. Run it out of the players' sight."


@dataclass(frozen=True)
class PublicPc:
    sheet: Character
    """Rebuilt by `public_sheet`."""
    fighting: bool


@dataclass(frozen=True)
class PublicEnemy:
    name: str
    condition: str
    down: bool
    powers: tuple[Power, ...]
    """Only those that the GM has revealed."""


@dataclass(frozen=True)
class PublicTable:
    session: int
    round: int
    """0 outside a fight, and in one whose fighters are all hidden."""
    bowl: Bowl | None
    """None at a table with only Labyrinth Lord characters, who have no karma."""
    ladder: str
    party: tuple[PublicPc, ...]
    enemies: tuple[PublicEnemy, ...]
    rolls: tuple[PublicRoll, ...]
    stale: bool
    """A file can't be read, so some of this may be missing or out of date."""


class PublicTableReader:
    """Reads the table for the players. A file broken by an edit counts as it last read."""

    def __init__(self, context: Context) -> None:
        self._watch = Watch(context)
        self._sheets: dict[str, Character] = {}
        self._stamps: dict[str, Stamp | None] = {}
        self._broken: set[str] = set()
        self._settings, self._session = Settings(), Session()
        self._fight: Fight | None = None
        self._stale = False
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
                return self._read(campaign.files)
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

    def _read(self, files: CampaignFiles) -> PublicTable:
        self._stale = False
        self._fight = self._or_last(lambda: files.fight, self._fight)
        hidden_unknown = self._stale and self._fight is None
        self._settings = self._or_last(lambda: files.settings, self._settings)
        self._session = self._or_last(lambda: files.session, self._session)
        self._read_sheets(files)

        seats = self._fight.seats if self._fight else ()
        hidden = {seat.key for seat in seats if seat.stance.hidden}
        fighters = self._fighters([seat for seat in seats if seat.key not in hidden])
        party = self._party(fighters, hidden)
        stage = Onstage(set(party), set(hidden), self._fight.number if self._fight else None)
        in_view = {*party, *fighters}
        missed = (key in in_view or key not in self._sheets for key in self._broken - hidden)
        bowl = self._session.bowl
        has_karma = self._settings.game != "ll" or bool(fighters) or bowl != Bowl()
        has_karma = has_karma or any(isinstance(pc.sheet, Super) for pc in party.values())
        return PublicTable(
            session=self._session.number,
            round=self._fight.round if self._fight and fighters else 0,
            bowl=bowl if has_karma else None,
            ladder=self._settings.ladder,
            party=tuple(party.values()),
            enemies=tuple(_enemy(one) for key, one in fighters.items() if key not in party),
            rolls=() if hidden_unknown else latest_rolls(files.log(), stage),
            stale=self._stale or any(missed),
        )

    def _fighters(self, seats: list[Seat]) -> dict[str, Super]:
        everyone = {seat.key: seat.copy or self._sheets.get(seat.key) for seat in seats}
        return {key: one for key, one in everyone.items() if isinstance(one, Super)}

    def _party(self, fighters: dict[str, Super], hidden: set[str]) -> dict[str, PublicPc]:
        """Those in the fight first, then by game and name."""
        present = {key: one for key, one in self._sheets.items() if one.active} | fighters
        party = [
            (key, PublicPc(sheet, key in fighters))
            for key, one in present.items()
            if key not in hidden and (sheet := public_sheet(one).traits)
        ]
        party.sort(key=lambda pair: _seating(pair[1]))
        return dict(party)


def _seating(pc: PublicPc) -> tuple[bool, bool, str]:
    return not pc.fighting, not isinstance(pc.sheet, Super), fold(pc.sheet.name)


def _enemy(npc: Super) -> PublicEnemy:
    public = public_sheet(npc)
    return PublicEnemy(public.name, public.condition, is_down(npc.wounds), public.powers)

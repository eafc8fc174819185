"""An open campaign: locked, recovered, read on demand, and changed by one commit."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from gmtool.core.combat.fight import Fight
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.settings import Settings
from gmtool.store.disk.durable import replace_file
from gmtool.store.disk.files import (
    MAX_SHEET_BYTES,
    MAX_STATE_BYTES,
    disk_error,
    dump_document,
    parse_document,
    read_file,
)
from gmtool.store.documents.fight import FIGHT_FILE, dump_fight, parse_fight
from gmtool.store.documents.session import SESSION_FILE, Session, dump_session, parse_session
from gmtool.store.documents.settings import SETTINGS_FILE, dump_settings, read_settings
from gmtool.store.documents.sheet_names import sheet_keys, sheet_path, slug
from gmtool.store.documents.sheets import dump_sheet, parse_sheet
from gmtool.store.history.entries import Entry, PausedRound
from gmtool.store.history.journal import HISTORY_FOLDER, Change, Journal
from gmtool.store.history.log import Logged, dump_entry, read_log
from gmtool.store.history.records import from_record, to_record
from gmtool.store.history.undo import Rewind, plan_rewind

LOCK_SECONDS = 30
PAUSED_FILE = f"{HISTORY_FOLDER}/draft.json"


@contextmanager
def open_files(root: Path) -> Iterator["CampaignFiles"]:
    """Hold the lock for as long as the block runs, so never prompt inside it."""
    with ExitStack() as stack:
        unwritable = None
        try:
            (root / HISTORY_FOLDER).mkdir(parents=True, exist_ok=True)
            lock = FileLock(root / HISTORY_FOLDER / "lock")
            stack.enter_context(lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.01))
        except Timeout:
            raise GmError(
                "busy",
                f"Another gmtool has held this campaign for {LOCK_SECONDS} seconds.",
                "Let it finish or stop it, then try again.",
            ) from None
        except OSError as error:
            unwritable = error  # A read-only campaign can still be read.
        yield CampaignFiles(root, unwritable)


class CampaignFiles:
    """Changes are held in memory until `commit`. Leaving without one changes nothing."""

    def __init__(self, root: Path, unwritable: OSError | None) -> None:
        self.root = root
        self._unwritable = unwritable
        self._journal = Journal(root)
        self.notes = self._journal.recover()
        self._characters: dict[str, Character] = {}
        self._pending: dict[str, bytes | None] = {}
        self._fight_changed = False

    def _read(self, path: str, most: int = MAX_STATE_BYTES) -> bytes | None:
        return read_file(self.root / path, path, most)

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.root)

    def set_settings(self, settings: Settings) -> None:
        self.settings = settings
        self._pending[SETTINGS_FILE] = dump_settings(settings)

    @cached_property
    def session(self) -> Session:
        data = self._read(SESSION_FILE)
        return Session() if data is None else parse_session(data)

    def set_session(self, session: Session) -> None:
        if session != self.session:
            self.session = session
            self._pending[SESSION_FILE] = dump_session(session)

    @cached_property
    def fight(self) -> Fight | None:
        data = self._read(FIGHT_FILE)
        return None if data is None else parse_fight(data)

    def set_fight(self, fight: Fight | None) -> None:
        self.fight = fight
        self._fight_changed = True

    @cached_property
    def keys(self) -> list[str]:
        return sheet_keys(self.root)

    def character(self, key: str) -> Character:
        if key not in self._characters:
            data = self._read(sheet_path(key), MAX_SHEET_BYTES) if key in self.keys else None
            if data is None:
                raise GmError("unknown_name", f"{sheet_path(key)} is gone.", "Put it back.")
            self._characters[key] = parse_sheet(data, sheet_path(key))
        return self._characters[key]

    def put(self, key: str, character: Character) -> None:
        # An unchanged sheet keeps its own layout and encoding.
        if self._characters.get(key) != character:
            self._pending[sheet_path(key)] = dump_sheet(character)
            self._characters[key] = character

    def add(self, character: Character) -> str:
        """Give a character a file of her own. Returns her key."""
        key = stem = slug(character.name)
        taken = {known.casefold() for known in self.keys}
        for suffix in range(2, len(taken) + 3):
            if key.casefold() not in taken:
                break
            key = f"{stem}-{suffix}"
        self.put(key, character)
        self.keys.append(key)
        return key

    def delete(self, key: str) -> None:
        self._pending[sheet_path(key)] = None
        self._characters.pop(key, None)
        self.keys.remove(key)

    @property
    def next_number(self) -> int:
        """The id that the next commit's entry will have."""
        return self._journal.marker.number + 1

    def log(self) -> Iterator[Logged]:
        """The log, newest first. Stop as soon as you have what you need."""
        return read_log(self._journal.log_path, self._journal.marker.log_size)

    def _changes(self) -> dict[str, Change]:
        if self._fight_changed:
            self._pending[FIGHT_FILE] = None if self.fight is None else dump_fight(self.fight)
        changes = {path: (self._read(path), after) for path, after in self._pending.items()}
        self._pending, self._fight_changed = {}, False
        return {path: change for path, change in changes.items() if change[0] != change[1]}

    def commit(self, entry: Entry, undoable: bool | None = None) -> None:
        """Log `entry` and save every change with it.

        Unless `undoable` says otherwise, it is an undo step only if a file changed.
        """
        # Results are drawn from these two, so a fault in either must refuse now, not afterward.
        _ = self.settings, self.session
        changes, marker = self._changes(), self._journal.marker
        if bool(changes) if undoable is None else undoable:
            self._write(entry, changes, (*marker.undo, self.next_number), ())
        else:
            self._write(entry, changes, marker.undo, marker.redo)

    def rewind(self, count: int, redo: bool, force: bool) -> Rewind:
        """Undo or redo up to `count` operations, as one new operation."""
        plan = plan_rewind(self._journal, count, redo, force)
        summary = f"{'Redid' if redo else 'Undid'}: {'; '.join(plan.summaries[:3])}"
        if len(plan.summaries) > 3:
            summary += f"; and {len(plan.summaries) - 3} more"
        entry = Entry("undo", summary, undoes=plan.numbers)
        if redo:
            entry = Entry("redo", summary, redoes=plan.numbers)
        self._write(entry, plan.changes, plan.undo, plan.redo)
        return plan

    def _check_writable(self) -> None:
        if self._unwritable:
            raise disk_error(self._unwritable, f"write to {self.root}")

    def _write(
        self, entry: Entry, changes: dict[str, Change], undo: tuple[int, ...], redo: tuple[int, ...]
    ) -> None:
        self._check_writable()
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        entry = replace(
            entry, id=self.next_number, time=now, session=entry.session or self._number()
        )
        self._journal.commit(entry.summary, changes, dump_entry(entry), undo, redo)

    def _number(self) -> int:
        """The game session's number. A broken session.json mustn't stop an undo."""
        try:
            return self.session.number
        except GmError:
            return next((int(logged.get("session")) for logged in self.log()), 1)

    def has_paused_round(self) -> bool:
        return (self.root / PAUSED_FILE).exists()

    def paused_round(self) -> PausedRound | None:
        data = self._read(PAUSED_FILE)
        if data is None:
            return None
        try:
            paused = from_record(
                PausedRound, parse_document(data, PAUSED_FILE, "paused"), PAUSED_FILE
            )
            return paused if paused.steps else None
        except GmError as error:
            raise GmError(error.code, error.message, "Drop it with round --cancel.") from None

    def set_paused_round(self, paused: PausedRound | None) -> None:
        """Save or drop it at once. It is outside the journal until the round ends."""
        self._check_writable()
        try:
            if paused is None:
                (self.root / PAUSED_FILE).unlink(missing_ok=True)
            else:
                replace_file(self.root / PAUSED_FILE, dump_document(to_record(paused)))
        except OSError as error:
            raise disk_error(error, "save the answers so far") from None

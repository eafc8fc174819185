"""A campaign's files: started, locked, recovered, read on demand, and changed by one commit."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from os.path import lexists
from pathlib import Path
from typing import Any, TypeVar, cast

from gmtool.core.combat.fight import Fight
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import Rules, rules_of
from gmtool.core.settings import Settings
from gmtool.core.text.names import fold, same_name
from gmtool.store.conflicts import conflict_fault, conflicted_copies
from gmtool.store.disk import (
    HISTORY_FOLDER,
    LOG_FILE,
    NOT_OFFERED,
    PAUSED_FILE,
    remove,
    replace_file,
    rescue_path,
)
from gmtool.store.files import (
    MAX_SHEET_BYTES,
    MAX_STATE_BYTES,
    REPAIRABLE,
    Change,
    Link,
    check_downloaded,
    content_at,
    disk_error,
    dump_document,
    offering_repair,
    parse_document,
    read_file,
    without_unchanged,
)
from gmtool.store.history.additions import Addition, with_addition
from gmtool.store.history.entries import Entry, PausedRound
from gmtool.store.history.journal import Journal, Operation
from gmtool.store.history.last_good import is_good, keep_good
from gmtool.store.history.log import Logged, read_log
from gmtool.store.history.undo import Rewind, plan_rewind
from gmtool.store.settings import sample_folder
from gmtool.store.sheets import (
    SHEET_FOLDER,
    SheetFolder,
    copy_fault,
    dump_sheet,
    loosely,
    parse_sheet,
    slug,
)
from gmtool.store.state_files import (
    FIGHT,
    SESSION,
    SETTINGS,
    STATE_FILES,
    Session,
    StateFile,
    texts_left_out,
    texts_put_back,
)
from gmtool.store.validation import from_record, to_record

T = TypeVar("T")

LOCK_SECONDS = 30
_MOST_SUMMARIES = 3


@contextmanager
def locked(path: Path) -> Iterator[None]:
    # Slow to import, and not every command takes the lock.
    from filelock import FileLock, SoftFileLock, Timeout

    hint = "Let it finish or stop it, then try again."
    try:
        try:
            # filelock's own fallback would take the file for a lock that is held, and wait.
            held = FileLock(path, fallback_to_soft=False).acquire(LOCK_SECONDS, poll_interval=0.01)
        except OSError as error:
            if error.errno not in NOT_OFFERED:
                raise
            # On a share with no locks, a file stands for one by being there.
            sign = path.with_suffix(".held")
            hint += f" If none is running on any computer, delete {sign}."
            held = SoftFileLock(sign).acquire(LOCK_SECONDS, poll_interval=0.01)
    except Timeout:
        message = f"Another gmtool has held this campaign for {LOCK_SECONDS} seconds."
        raise GmError("busy", message, hint) from None
    with held:
        yield


def _check_readable(path: str, data: bytes) -> None:
    """Refuse to write what gmtool would then refuse to read. `dump_sheet` has checked a sheet."""
    if len(data) > MAX_STATE_BYTES:
        message = f"That would take {path} over its limit of {MAX_STATE_BYTES // 1_000_000} MB."
        hint = "Take out some copies with fight remove" if path == FIGHT.path else "Shorten it"
        raise GmError("limit", message, f"Nothing was changed. {hint} first.")
    try:
        for file in STATE_FILES:
            if file.path == path:
                file.parse(data)
    except GmError as error:
        if error.code not in REPAIRABLE:
            raise
        message = f"That is past what can be saved in {error.message}"
        raise GmError("limit", message, "Nothing was changed.") from None


@contextmanager
def open_files(
    root: Path, listener: Callable[[str], None] | None = None
) -> Iterator["CampaignFiles"]:
    """Hold the lock for as long as the block runs, so never prompt inside it."""
    with ExitStack() as stack:
        unwritable = None
        try:
            (root / HISTORY_FOLDER).mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(root / HISTORY_FOLDER / "lock"))
        except OSError as error:
            unwritable = error  # A read-only campaign can still be read.
        files = CampaignFiles(root, unwritable, listener)
        files.journal.recover()
        files.tell_of_conflicts()
        yield files


class CampaignFiles:
    """Files are read when first asked for.

    Changes are held in memory until `commit`. Leaving without one changes nothing.
    """

    def __init__(
        self, root: Path, unwritable: OSError | None, listener: Callable[[str], None] | None = None
    ) -> None:
        self.root = root
        self.notes: list[str] = []
        """What to tell the GM, even if her command is refused. `listener` hears each at once."""
        self._listener = listener
        self._sheet_folder = root / SHEET_FOLDER
        self._states: dict[str, Any] = {}
        self._characters: dict[str, Character] = {}
        self.journal = Journal(root, self._tell)
        self._unwritable = unwritable
        self._pending: dict[str, bytes | None] = {}
        self._pending_states: dict[str, StateFile[Any]] = {}
        self._pending_text: dict[str, str] = {}
        self._notes_once_saved: list[str] = []

    def _tell(self, note: str) -> None:
        self.notes.append(note)
        if self._listener:
            self._listener(note)

    def tell_of_conflicts(self) -> None:
        for copy, original in conflicted_copies(self.root).items():
            fault = conflict_fault(copy, original)
            self._tell(f"{fault.message} {fault.hint}")

    # Reading

    def _load_state(self, file: StateFile[T]) -> T | None:
        data = read_file(self.root / file.path, file.path)
        return None if data is None else file.parse(data)

    def _load_sheet(self, path: Path, label: str) -> Character | None:
        data = read_file(path, label, MAX_SHEET_BYTES)
        return None if data is None else parse_sheet(data, label)

    def state(self, file: StateFile[T]) -> T:
        if file.path not in self._states:
            with offering_repair():
                value = self._load_state(file)
            self._states[file.path] = file.absent if value is None else value
        return cast(T, self._states[file.path])

    @property
    def settings(self) -> Settings:
        return self.state(SETTINGS)

    @property
    def session(self) -> Session:
        return self.state(SESSION)

    @property
    def fight(self) -> Fight | None:
        if FIGHT.path not in self._states and (fight := self.state(FIGHT)):
            self._states[FIGHT.path] = texts_put_back(self._with_todays_keys(fight), self.character)
        return self.state(FIGHT)

    def _with_todays_keys(self, fight: Fight) -> Fight:
        """A fighter keeps her seat when her file's name is respelled."""
        lost = {seat.key for seat in fight.seats if seat.copy is None}.difference(self.keys)
        if not lost:
            return fight
        spellings = {loosely(key): key for key in self.keys}
        seats = list(fight.seats)
        for old in lost:
            if new := spellings.get(loosely(old)):
                seats = [replace(seat, key=new) if seat.key == old else seat for seat in seats]
                seats = [seat.retargeted(old, new) for seat in seats]
        return replace(fight, seats=tuple(seats))

    @cached_property
    def sheets(self) -> SheetFolder:
        sheets = SheetFolder(self._sheet_folder)
        for copy, original in sheets.copies.items():
            fault = copy_fault(copy, original)
            self._tell(f"{fault.message} {fault.hint}")
        return sheets

    @property
    def keys(self) -> list[str]:
        return self.sheets.keys

    def character(self, key: str) -> Character:
        if key not in self._characters:
            self._characters[key] = self._read_character(key)
        return self._characters[key]

    def _read_character(self, key: str) -> Character:
        label, path = self.sheets.path(key), self._sheet_folder / self.sheets.file_name(key)
        character = None
        if key in self.keys:
            with offering_repair():
                character = self._load_sheet(path, label)
            if character is None and path.is_symlink():
                message = f"{label} is a link to {path.readlink()}, which isn't there."
                raise GmError("bad_file", message, "Put that back, or drop the link with remove.")
        if character is None:
            raise GmError("unknown_name", f"{label} is gone.", "Put it back.")
        original = self.sheets.original_of(key, character.name)
        if original and original in self.keys:
            raise copy_fault(label, self.sheets.path(original))
        rules: Rules[Character] = rules_of(character.game)
        return rules.in_campaign(character, self._settings_or_usual)

    def _settings_or_usual(self) -> Settings:
        """Broken settings mustn't make a sound sheet look broken."""
        try:
            return self.settings
        except GmError:
            return Settings()

    def log(self) -> Iterator[Logged]:
        """The log, newest first. Stop as soon as you have what you need."""
        check_downloaded(self.root / LOG_FILE, LOG_FILE)
        return read_log(self.root / LOG_FILE)

    def has_paused_round(self) -> bool:
        return (self.root / PAUSED_FILE).exists()

    def paused_round(self) -> PausedRound | None:
        data = read_file(self.root / PAUSED_FILE, PAUSED_FILE)
        if data is None:
            return None
        try:
            paused = from_record(
                PausedRound, parse_document(data, PAUSED_FILE, "paused"), PAUSED_FILE
            )
            return paused if paused.steps else None
        except GmError as error:
            raise GmError(error.code, error.message, "Drop it with round --cancel.") from None

    # Changing, in memory

    def set_state(self, file: StateFile[T], value: T) -> None:
        self._states[file.path] = value
        self._pending_states[file.path] = file

    def set_settings(self, settings: Settings) -> None:
        self.set_state(SETTINGS, settings)

    def set_session(self, session: Session) -> None:
        if session != self.session:
            self.set_state(SESSION, session)

    def set_fight(self, fight: Fight | None) -> None:
        self.set_state(FIGHT, fight)

    def put(self, key: str, character: Character) -> None:
        # An unchanged sheet keeps its own layout and encoding.
        before = self._characters.get(key)
        if before and fold(before.name) != fold(character.name):
            self._set_aside_copies(key)
        if before != character:
            self._pending[self.sheets.path_to_write(key)] = dump_sheet(character)
            self._characters[key] = character

    def add(self, character: Character) -> str:
        """Give a character a file of her own. Returns her key."""
        key = self.sheets.free_key(slug(character.name))
        self.put(key, character)
        self.keys.append(key)
        return key

    def delete(self, key: str) -> None:
        with suppress(GmError):
            if self.fight and self.character(key).name in self.fight.mobs():
                self.set_fight(self.fight)  # Her copies must now keep the texts themselves.
        self._set_aside_copies(key)
        self._pending[self.sheets.path(key)] = None
        self._characters.pop(key, None)
        self.keys.remove(key)

    def _set_aside_copies(self, key: str) -> None:
        """Once her own sheet is renamed or gone, a second one would pass for a character."""
        for copy, original in self.sheets.copies.items():
            if original == self.sheets.path(key) and copy not in self._pending:
                kept = rescue_path(self.root, self.next_number, copy)
                self._pending |= {kept: read_file(self.root / copy, copy), copy: None}
                self._notes_once_saved.append(f"{copy} is now set aside, in {kept}.")

    def put_bytes(self, path: str, data: bytes | None) -> None:
        """Replace a file, or with None delete it, whatever it holds now."""
        self._pending[path] = data

    def append(self, path: str, text: str) -> None:
        """Add whole lines to a text file that is the GM's to edit, making it if need be.

        Undo takes out just those lines, and the journal keeps only them.
        """
        lines = text if text.endswith("\n") else f"{text}\n"
        self._pending_text[path] = self._pending_text.get(path, "") + lines

    def drop_changes(self) -> None:
        """Forget what is changed in memory, so that the files are read again."""
        self._states, self._characters = {}, {}
        self._pending, self._pending_states, self._pending_text = {}, {}, {}

    # Saving

    @property
    def next_number(self) -> int:
        """The id that the next commit's entry will have."""
        return self.journal.next_number

    def _take_changes(self) -> tuple[dict[str, Change], dict[str, Addition]]:
        states = dict(self._states)
        if FIGHT.path in self._pending_states and self.fight:
            states[FIGHT.path] = texts_left_out(self.fight, self._characters)
        # The settings go first: once they are in place, any command can finish the rest.
        pending = {
            path: None if states[path] is None else file.dump(states[path])
            for path, file in self._pending_states.items()
        }
        changes: dict[str, Change] = {
            path: (content_at(self.root, path, as_link=after is None), after)
            for path, after in (pending | self._pending).items()
        }
        additions = {}
        for path, text in self._pending_text.items():
            before = read_file(self.root / path, path)
            after, additions[path] = with_addition(before, text, path)
            changes[path] = (before, after)
        self._pending, self._pending_states, self._pending_text = {}, {}, {}
        return without_unchanged(changes), additions

    def commit(self, entry: Entry, undoable: bool | None = None) -> None:
        """Log `entry` and save every change with it.

        Unless `undoable` says otherwise, it is an undo step only if a file changed.
        """
        # Results are drawn from these two, so a fault in either must refuse now, not afterward.
        _ = self.settings, self.session
        self.commit_unchecked(entry, undoable)

    def commit_unchecked(self, entry: Entry, undoable: bool | None = None) -> None:
        """Like `commit`, for what must work while the settings or session.json are broken."""
        changes, additions = self._take_changes()
        for path, (_, after) in changes.items():
            if isinstance(after, bytes):
                _check_readable(path, after)
        if undoable is None:
            undoable = bool(changes)
        undo, redo = self.journal.marker.undo, self.journal.marker.redo
        if undoable:
            undo, redo = (*undo, self.next_number), ()
        self._write(entry, Operation(changes, undo, redo, additions))
        keep_good(self.root, {path: after for path, (_, after) in changes.items()}, self._states)
        while self._notes_once_saved:
            self._tell(self._notes_once_saved.pop(0))
        for path, (before, _) in changes.items():
            if isinstance(before, Link):
                self._tell(f"{path} was a link. {before.target} itself is untouched.")

    def rewind(self, count: int, redo: bool, force: bool) -> Rewind:
        """Undo or redo up to `count` operations, as one new operation."""
        check_downloaded(self.root / LOG_FILE, LOG_FILE)
        plan = plan_rewind(self.journal, count, self.sheets.located, redo=redo, force=force)
        summary = "; ".join(plan.summaries[:_MOST_SUMMARIES])
        if len(plan.summaries) > _MOST_SUMMARIES:
            summary += f"; and {len(plan.summaries) - _MOST_SUMMARIES} more"
        if redo:
            entry = Entry("redo", f"Redid: {summary}", redoes=plan.numbers)
        else:
            entry = Entry("undo", f"Undid: {summary}", undoes=plan.numbers)
        self._write(entry, plan.operation)
        # What is put back may be broken, as when a repair is undone.
        good = {
            path: after
            for path, (_, after) in plan.operation.changes.items()
            if after is None or is_good(path, after)
        }
        keep_good(self.root, good, ())
        return plan

    def check_writable(self) -> None:
        if self._unwritable:
            raise disk_error(self._unwritable, f"write to {self.root}")
        check_downloaded(self.root / LOG_FILE, LOG_FILE)

    def _write(self, entry: Entry, operation: Operation) -> None:
        self.check_writable()
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        session = entry.session or self.session_number()
        self.journal.commit(
            replace(entry, id=self.next_number, time=now, session=session), operation
        )

    def session_number(self) -> int:
        """The game session's number, by the log if session.json is broken."""
        try:
            return self.session.number
        except GmError:
            last = next(self.log(), None)
        if last is None:
            return 1
        number = max(last.session, 1)
        return number + 1 if last.stands and last.kind == "session end" else number

    def set_paused_round(self, paused: PausedRound | None) -> None:
        """Save or drop it at once. It is outside the journal until the round ends."""
        self.check_writable()
        try:
            if paused is None:
                remove(self.root / PAUSED_FILE)
            else:
                data = dump_document(to_record(paused))
                _check_readable(PAUSED_FILE, data)
                replace_file(self.root / PAUSED_FILE, data)
        except OSError as error:
            raise disk_error(error, "save the answers so far") from None


def add_samples(files: CampaignFiles) -> list[str]:
    """Add each sample whose name is free. Returns the names added."""
    added = []
    for path in sorted((sample_folder() / GAMES[files.settings.game].samples).glob("*.json")):
        sample = parse_sheet(path.read_bytes(), path.name)
        if not same_name(sample.name, files.keys):
            files.add(sample)
            added.append(sample.name)
    return added


def start_campaign(files: CampaignFiles, settings: Settings, samples: bool) -> list[str]:
    """Make the folder a campaign. Returns the names of the samples added."""
    files.set_settings(settings)
    if not lexists(files.root / SESSION.path):
        files.set_state(SESSION, Session())  # So that even the first backup restores the bowl.
    added = add_samples(files) if samples else []
    files.commit(Entry("init", "Started the campaign"), undoable=False)
    with suppress(OSError):
        (files.root / SHEET_FOLDER).mkdir(exist_ok=True)
    return added

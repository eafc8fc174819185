"""A campaign's files, read on demand."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

from gmtool.core.combat.fight import Fight
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.rules import Rules, rules_of
from gmtool.core.settings import Settings
from gmtool.store.disk import LOG_FILE, PAUSED_FILE
from gmtool.store.files import offering_repair, parse_document, read_file
from gmtool.store.history.entries import PausedRound
from gmtool.store.history.log import Logged, read_log
from gmtool.store.sheets import SHEET_FOLDER, SheetFolder, copy_fault, loosely
from gmtool.store.state_files import FIGHT, SESSION, SETTINGS, Session, StateFile, texts_put_back
from gmtool.store.validation import from_record

T = TypeVar("T")


class CampaignReader(ABC):
    def __init__(self, root: Path, listener: Callable[[str], None] | None = None) -> None:
        self.root = root
        self.notes: list[str] = []
        """What to tell the GM, even if her command is refused. `listener` hears each at once."""
        self._listener = listener
        self._sheet_folder = root / SHEET_FOLDER
        self._states: dict[str, Any] = {}
        self._characters: dict[str, Character] = {}

    def _tell(self, note: str) -> None:
        self.notes.append(note)
        if self._listener:
            self._listener(note)

    @abstractmethod
    def _load_state(self, file: StateFile[T]) -> T | None:
        """None if there is no such file."""

    @abstractmethod
    def _load_sheet(self, path: Path, label: str) -> Character | None:
        """None if there is no such file."""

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
                seats = [replace(s, key=new) if s.key == old else s for s in seats]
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

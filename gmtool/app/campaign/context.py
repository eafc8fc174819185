"""One command's context: which campaign, its dice, and what it has to tell the GM on the side."""

import os
from functools import cached_property

from gmtool.core.dice.methods import Dice
from gmtool.core.settings import Settings
from gmtool.store.settings import Location, is_campaign, locate, read_settings


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(6))


class Context:
    """Make one for each command. It reads nothing until it is asked to."""

    def __init__(self, folder: str | None = None, seed: int | None = None) -> None:
        self.folder = folder
        self.dice = Dice(fresh_seed() if seed is None else seed)
        self.notes: list[str] = []
        self.lasting_notes: list[str] = []
        """Those of the notes that hold even if the command is then refused."""
        self.saved = False
        """Whether the command has made its change, so that it mustn't be repeated."""
        self.changed_practice = False

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def lasting_note(self, text: str) -> None:
        self.note(text)
        if text not in self.lasting_notes:
            self.lasting_notes.append(text)

    def drop_note(self, text: str) -> None:
        self.notes = [note for note in self.notes if note != text]
        self.lasting_notes = [note for note in self.lasting_notes if note != text]

    def mark_saved(self) -> None:
        self.saved, self.changed_practice = True, self.location.practice

    @cached_property
    def location(self) -> Location:
        return locate(self.folder)

    @property
    def has_campaign(self) -> bool:
        """False only while the practice campaign is yet to be made."""
        return is_campaign(self.location.root)

    def settings(self) -> Settings:
        """The house rules, without taking the lock or making the practice campaign."""
        return read_settings(self.location.root)

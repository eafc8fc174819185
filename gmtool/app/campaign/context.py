"""One command's context: which campaign, its dice, and what it has to tell the GM on the side."""

import os
from functools import cached_property

from gmtool.core.dice.methods import Dice
from gmtool.core.settings import Settings
from gmtool.store.disk.location import Location, is_campaign, locate
from gmtool.store.documents.settings import read_settings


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
        self.changed_practice = False

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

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

"""A standard Fudge character from her clues."""

from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.formats.games.reading import SheetReader
from gmtool.formats.read.clues import Clue
from gmtool.formats.read.drafts import SheetDraft


class FudgeReader(SheetReader):
    def is_sign(self, clue: Clue) -> bool:
        return False

    def is_likely(self, keys: set[str]) -> bool:
        return False

    def character(self, draft: SheetDraft, role: str) -> Character:
        raise GmError("wrong_game", "Text isn't read as standard Fudge yet.", "Import JSON.")


GAME = FudgeReader()

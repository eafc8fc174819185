"""Which games a campaign uses."""

from contextlib import suppress

from gmtool.app.campaign.context import Context
from gmtool.core.errors import GmError
from gmtool.core.games.registry import USUAL_GAME
from gmtool.store.settings import sample_folder
from gmtool.store.sheets import SHEET_FOLDER, games_of_sheets


def games_in_use(folder: str | None, *, idle_samples: bool = True) -> list[str]:
    """The campaign's own game, and then those of its sheets. Outside a campaign, the usual one.

    The samples bring a second game unasked. Without `idle_samples`, they count only once changed.
    Help depends on it, so it takes no lock and passes over whatever can't be read.
    """
    context = Context(folder)
    games: list[str] = []
    with suppress(GmError, OSError):
        games.append(context.settings().game)
    with suppress(GmError, OSError):
        originals = None if idle_samples else sample_folder()
        games += games_of_sheets(context.location.root / SHEET_FOLDER, originals)
    return list(dict.fromkeys(games)) or [USUAL_GAME]

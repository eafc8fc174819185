"""Which games a campaign uses."""

from contextlib import suppress

from gmtool.app.campaign.context import Context
from gmtool.core.errors import GmError
from gmtool.core.games.registry import USUAL_GAME
from gmtool.store.sheets import SHEET_FOLDER, games_of_sheets


def games_in_use(folder: str | None) -> list[str]:
    """The campaign's own game, and then those of its sheets. Outside a campaign, the usual one.

    Help depends on it, so it takes no lock and passes over whatever can't be read.
    """
    context = Context(folder)
    games: list[str] = []
    with suppress(GmError, OSError):
        games.append(context.settings().game)
    with suppress(GmError, OSError):
        games += games_of_sheets(context.location.root / SHEET_FOLDER)
    return list(dict.fromkeys(games)) or [USUAL_GAME]

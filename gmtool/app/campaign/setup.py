"""`init` and `config`: starting a campaign and setting its house rules."""

from pathlib import Path

from gmtool.app.campaign.opened import Campaign
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.registry import USUAL_GAME
from gmtool.core.settings import Settings
from gmtool.store.campaign import open_files
from gmtool.store.disk.location import is_campaign
from gmtool.store.founding import add_samples, found_campaign
from gmtool.store.history.entries import Entry


@frozen
class Started:
    root: Path
    game: str
    samples: tuple[str, ...]
    is_new: bool = True
    notes: tuple[str, ...] = ()


@frozen
class Configured:
    root: Path
    settings: Settings
    key: str | None = None


def init(root: Path, game: str | None, samples: bool) -> Started:
    """On an existing campaign, `samples` adds those that it lacks, and nothing else changes."""
    settings = Settings(game=game or USUAL_GAME)
    with open_files(root) as files:
        if not is_campaign(root):
            added = found_campaign(files, settings, samples)
            return Started(root, settings.game, tuple(added), notes=tuple(files.notes))
        added = add_samples(files) if samples and game is None else []
        if not added:
            raise GmError(
                "duplicate_name",
                f"{root} is a campaign already.",
                "Name another folder, or change this one with config.",
            )
        files.commit(Entry("create", "Added the sample characters"))
        return Started(
            root, files.settings.game, tuple(added), is_new=False, notes=tuple(files.notes)
        )


def configure(campaign: Campaign, key: str | None, settings: Settings | None = None) -> Configured:
    """Show the settings, or save new ones that differ in `key`."""
    if key and settings:
        campaign.files.set_settings(settings)
        shown = settings.values()[key]
        word = shown if isinstance(shown, str) else "on" if shown else "off"
        campaign.commit(Entry("config", f"Set {key} to {word}"), undoable=True)
    return Configured(campaign.files.root, campaign.settings, key)

"""`init` and `config`: starting a campaign and setting its house rules."""

from dataclasses import dataclass
from pathlib import Path

from gmtool.app.campaign.context import Context
from gmtool.core.errors import GmError
from gmtool.core.settings import Settings, parse_game, parse_setting, with_setting
from gmtool.store.campaign import open_files
from gmtool.store.disk.location import is_campaign, named_folder, user_path
from gmtool.store.founding import add_samples, found_campaign
from gmtool.store.history.entries import Entry


@dataclass(frozen=True)
class Started:
    root: Path
    game: str
    samples: tuple[str, ...]
    is_new: bool = True


@dataclass(frozen=True)
class Configured:
    root: Path
    settings: Settings
    key: str | None = None


def init(context: Context, folder: str | None, game: str | None, samples: bool) -> Started:
    """On an existing campaign, `samples` adds those that it lacks, and nothing else changes."""
    root = user_path(folder) if folder else named_folder(context.folder) or Path.cwd()
    settings = Settings(game=parse_game(game or "superfudge"))
    with open_files(root) as files:
        if not is_campaign(root):
            added = found_campaign(files, settings, samples)
            return Started(root, settings.game, tuple(added))
        added = add_samples(files) if samples and game is None else []
        if not added:
            raise GmError(
                "duplicate_name",
                f"{root} is a campaign already.",
                "Name another folder, or change this one with config.",
            )
        files.commit(Entry("create", "Added the sample characters"))
        return Started(root, files.settings.game, tuple(added), is_new=False)


def config(context: Context, key: str | None = None, value: str | None = None) -> Configured:
    name = None if key is None else parse_setting(key)
    with context.open() as campaign:
        files = campaign.files
        if name is not None and value is not None:
            settings = with_setting(files.settings, name, value)
            files.set_settings(settings)
            shown = settings.values()[name]
            word = shown if isinstance(shown, str) else "on" if shown else "off"
            campaign.commit(Entry("config", f"Set {name} to {word}"), undoable=True)
        return Configured(files.root, files.settings, name)

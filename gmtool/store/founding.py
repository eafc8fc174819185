"""Starting a campaign, with the sample characters if they are wanted."""

from contextlib import suppress

from gmtool.core.games.registry import GAMES
from gmtool.core.settings import Settings
from gmtool.core.text.names import same_name
from gmtool.store.campaign import CampaignFiles
from gmtool.store.disk.location import sample_folder
from gmtool.store.documents.sheet_names import SHEET_FOLDER
from gmtool.store.documents.sheets import parse_sheet
from gmtool.store.history.entries import Entry


def add_samples(files: CampaignFiles) -> list[str]:
    """Add each sample whose name is free. Returns the names added."""
    added = []
    for path in sorted((sample_folder() / GAMES[files.settings.game].samples).glob("*.json")):
        sample = parse_sheet(path.read_bytes(), path.name)
        if not same_name(sample.name, files.keys):
            files.add(sample)
            added.append(sample.name)
    return added


def found_campaign(files: CampaignFiles, settings: Settings, samples: bool) -> list[str]:
    files.set_settings(settings)
    added = add_samples(files) if samples else []
    files.commit(Entry("init", "Started the campaign"), undoable=False)
    with suppress(OSError):
        (files.root / SHEET_FOLDER).mkdir(exist_ok=True)
    return added

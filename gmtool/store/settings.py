"""Finding the campaign's folder, and reading the gmtool.json that marks it.

A one-off roll comes through here, so this module must not load pydantic.
"""

import os
from pathlib import Path

from gmtool.core.errors import GmError
from gmtool.core.settings import SETTING_CHOICES, Settings, with_setting
from gmtool.core.text.names import same_name, suggestion
from gmtool.core.text.phrases import quoted
from gmtool.core.value_class import value_class
from gmtool.store.files import dump_document, is_evicted, offering_repair, parse_document, read_file

SETTINGS_FILE = "gmtool.json"


@value_class
class Location:
    root: Path
    practice: bool = False


def is_campaign(folder: Path) -> bool:
    # Unlike Path.is_file, this also answers for a folder that we may not look into.
    path = folder / SETTINGS_FILE
    return os.path.isfile(path) or is_evicted(path)  # noqa: PTH113


def named_folder(option: str | None) -> Path | None:
    """The folder that --campaign or GMTOOL_CAMPAIGN names, if either does."""
    named = option or os.environ.get("GMTOOL_CAMPAIGN")
    return user_path(named) if named else None


def user_path(text: str) -> Path:
    """A path as typed. The table prompt has no shell to expand `~` for it."""
    if "\0" in text:
        raise GmError("bad_value", "A path can't hold control characters.", "Type it again.")
    return Path(os.path.abspath(os.path.expanduser(text)))  # noqa: PTH100, PTH111


def locate(option: str | None) -> Location:
    """The named campaign, else the nearest one above here, else the practice campaign."""
    if named := named_folder(option):
        if not is_campaign(named):
            source = "--campaign" if option else "GMTOOL_CAMPAIGN"
            raise GmError(
                "no_campaign",
                f"{named} isn't a campaign: it has no {SETTINGS_FILE}.",
                f"Check {source}, or start one there with: gmtool init {named}",
            )
        return Location(named)
    here = Path.cwd()
    for folder in (here, *here.parents):
        if is_campaign(folder):
            return Location(folder)
    from platformdirs import user_data_path

    return Location(user_data_path("gmtool", appauthor=False) / "practice", practice=True)


def sample_folder() -> Path:
    """The sample characters: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "sample_characters"
    return installed if installed.is_dir() else package.parent / "sample_characters"


def read_settings(root: Path) -> Settings:
    with offering_repair():
        data = read_file(root / SETTINGS_FILE, SETTINGS_FILE)
        return Settings() if data is None else parse_settings(data)


def parse_settings(data: bytes) -> Settings:
    settings = Settings()
    seen: set[str] = set()
    for written, value in parse_document(data, SETTINGS_FILE, "settings").items():
        key = same_name(written, SETTING_CHOICES)
        if key is None:
            message = f"{SETTINGS_FILE}: {quoted(written)} isn't a setting."
            raise GmError("bad_file", message, suggestion(written, SETTING_CHOICES))
        if key in seen:
            message = f"{SETTINGS_FILE}: {quoted(written)} is there twice."
            raise GmError("bad_file", message, "Keep one.")
        seen.add(key)
        try:
            settings = with_setting(settings, key, str(value))
        except GmError as error:
            raise GmError(
                "bad_file", f"{SETTINGS_FILE}, {key}: {error.message}", error.hint
            ) from None
    return settings


def dump_settings(settings: Settings) -> bytes:
    return dump_document(settings.in_use())

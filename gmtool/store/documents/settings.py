"""gmtool.json. It is checked without pydantic, which a one-off roll has no time to load."""

from pathlib import Path

from gmtool.core.errors import GmError
from gmtool.core.settings import SETTING_CHOICES, Settings, with_setting
from gmtool.core.text.names import same_name, suggestion
from gmtool.core.text.phrases import quoted
from gmtool.store.disk.files import dump_document, offering_repair, parse_document, read_file

SETTINGS_FILE = "gmtool.json"


def read_settings(root: Path) -> Settings:
    with offering_repair():
        data = read_file(root / SETTINGS_FILE, SETTINGS_FILE)
        return Settings() if data is None else parse_settings(data)


def parse_settings(data: bytes) -> Settings:
    settings = Settings()
    seen: set[str] = set()
    for written, value in parse_document(data, SETTINGS_FILE, "settings").items():
        key = same_name(written, SETTING_CHOICES)
        if key is None or key in seen:
            raise GmError(
                "bad_file",
                f"{SETTINGS_FILE}: {quoted(written)} "
                + ("is there twice." if key else "isn't a setting."),
                "Keep one." if key else suggestion(written, SETTING_CHOICES),
            )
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

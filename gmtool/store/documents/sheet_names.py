"""Sheets' file names. A sheet's key is its file name without `.json`."""

import os
import unicodedata
import zlib
from pathlib import Path

from gmtool.core.text.names import name_words
from gmtool.store.disk.files import disk_error

SHEET_FOLDER = "characters"
_MAX_SLUG_BYTES = 200
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{digit}" for port in ("com", "lpt") for digit in range(10)
}


def slug(name: str) -> str:
    """Letters, digits and hyphens only, so that no name can lead out of the folder."""
    stem = "-".join(name_words(name)) or f"sheet-{zlib.crc32(name.encode()):08x}"
    stem = stem.encode()[:_MAX_SLUG_BYTES].decode(errors="ignore")
    return f"{stem}_" if stem in _WINDOWS_DEVICES else stem


def sheet_path(key: str) -> str:
    return f"{SHEET_FOLDER}/{key}.json"


def loosely(name: str) -> str:
    """Alike for file names that some disk or sync tool takes for the same."""
    return unicodedata.normalize("NFC", name).casefold()


def sheet_files(folder: Path) -> dict[str, str]:
    """Every sheet's key and file name, from the names alone."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each is slow)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise disk_error(error, f"read {SHEET_FOLDER}/") from None
    files: dict[str, str] = {}
    for name in sorted(names, reverse=True):  # Reversed, so that .json comes before .JSON.
        if name[-5:].lower() == ".json" and name[0] != ".":
            # macOS splits letters from their accents, and some tools shout the whole name.
            stem = name[:-5] if name.endswith(".json") else name[:-5].lower()
            key = unicodedata.normalize("NFC", stem)
            files[name if key in files else key] = name
    return dict(sorted(files.items()))

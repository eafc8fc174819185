"""Sheets' file names. A sheet's key is its file name without `.json`."""

import os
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


def sheet_keys(root: Path) -> list[str]:
    """Every sheet's key, from the file names alone."""
    try:
        names = os.listdir(root / SHEET_FOLDER)  # noqa: PTH208 (a Path for each is slow)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise disk_error(error, f"read {SHEET_FOLDER}/") from None
    return sorted(name[:-5] for name in names if name.endswith(".json") and name[0] != ".")

"""Reading and writing the JSON files that people also edit by hand."""

import codecs
import json
import stat
from pathlib import Path
from typing import Any

from gmtool.core.errors import GmError
from gmtool.core.text.names import fold
from gmtool.core.text.numbers import as_number
from gmtool.core.text.phrases import quoted
from gmtool.store.migrations import FORMAT, FileKind, migrated

MAX_SHEET_BYTES = 1_000_000
MAX_STATE_BYTES = 50_000_000


def disk_error(error: OSError, doing: str) -> GmError:
    return GmError(
        "disk",
        f"Can't {doing}: {error.strerror or error}.",
        "Nothing was changed. Free some space or check the permissions, then try again.",
    )


def read_file(path: Path, label: str, most: int = MAX_STATE_BYTES) -> bytes | None:
    """A file's bytes, or None if there is no such file."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise GmError("bad_file", f"{label} isn't an ordinary file.", "Move it aside.")
        if status.st_size > most:
            raise too_large(label, most)
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise disk_error(error, f"read {label}") from None


def too_large(label: str, most: int) -> GmError:
    return GmError("limit", f"{label} is over the limit of {most // 1_000_000} MB.", "Shorten it.")


def _decode(data: bytes, label: str) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    # Windows-1252 is what older editors save as "ANSI".
    for attempt in (encoding, "cp1252") if encoding == "utf-8-sig" else (encoding,):
        try:
            return data.decode(attempt)
        except UnicodeDecodeError:
            continue
    raise GmError("bad_file", f"{label} isn't text.", "Save it as UTF-8.")


def parse_json(data: bytes, label: str) -> Any:
    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise GmError("bad_file", f"{label}: {quoted(key)} is there twice.", "Keep one.")
            seen.add(key)
        return dict(pairs)

    try:
        return json.loads(_decode(data, label), object_pairs_hook=unrepeated)
    except json.JSONDecodeError as error:
        raise GmError(
            "bad_file",
            f"{label}, line {error.lineno}: broken JSON ({error.msg.removesuffix(' at')}).",
            "Look for a missing or extra comma, quote or bracket there, or on the line before.",
        ) from None
    except (RecursionError, ValueError):
        raise GmError(
            "bad_file", f"{label} is nested too deeply, or holds a huge number.", "Simplify it."
        ) from None


def check_format(document: Any, label: str, kind: FileKind) -> dict[str, Any]:
    """The document in today's format and without its version, if this gmtool can read it."""
    if not isinstance(document, dict):
        raise GmError("bad_file", f"{label} isn't a JSON object.", "It must open with {.")
    keys = [key for key in document if fold(key) == "format"]
    written = document[keys[0]] if keys else FORMAT
    version = as_number(str(written).strip().removesuffix(".0"))
    if len(keys) > 1 or version is None or version < 1:
        raise GmError("bad_file", f"{label}: format must be one whole number.", f"Use {FORMAT}.")
    if version > FORMAT:
        raise GmError(
            "newer_format",
            f"{label} has format {version}, and this gmtool reads up to {FORMAT}.",
            "Upgrade gmtool. The file is untouched.",
        )
    fields = {key: value for key, value in document.items() if key not in (*keys, "$schema")}
    return migrated(fields, kind, version)


def parse_document(data: bytes, label: str, kind: FileKind) -> dict[str, Any]:
    return check_format(parse_json(data, label), label, kind)


def dump_document(document: dict[str, Any]) -> bytes:
    text = json.dumps({"format": FORMAT, **document}, indent=2, ensure_ascii=False)
    return (text + "\n").encode()

"""Reading the files that people also edit by hand, and saying plainly what is wrong with one."""

import errno
import json
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gmtool.core.errors import GmError
from gmtool.core.text.decoding import decode, not_text
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import as_number, quoted
from gmtool.core.value_class import value_class
from gmtool.store.disk import may_be_in_use, patiently
from gmtool.store.migrations import FORMAT, FileKind, migrated

MAX_SHEET_BYTES = 1_000_000
MAX_STATE_BYTES = 50_000_000

REPAIRABLE = ("bad_file", "limit")
"""The codes of the errors that `check --repair` can mend."""
REPAIR_HINT = "To play on, gmtool check --repair sets it aside for the last good version."

_ADVICE = {
    errno.ENOSPC: "Free some space",
    errno.EDQUOT: "Free some space",
    errno.EFBIG: "Lift the limit on a file's size",
    errno.EROFS: "Use a disk that can be written to",
    errno.EACCES: "Check the permissions",
    errno.EPERM: "Check the permissions",
    errno.ENOENT: "Check the path",
    errno.ENOTDIR: "Check the path",
    errno.EINVAL: "Check the path",
    errno.EISDIR: "Name a file, not a folder",
    errno.EEXIST: "Move aside the file that is in the way",
    errno.ENAMETOOLONG: "Use a shorter path",
    errno.ELOOP: "Mend the link, which leads back to itself",
    errno.EMFILE: "Close some programs",
    errno.ENFILE: "Close some programs",
}

_CONFLICT = re.compile(
    r"^<{7}(?: .*)?\n(?P<ours>(?:.*\n)*?)(?:\|{7}.*\n(?:.*\n)*?)??={7}\n(?:.*\n)*?>{7}.*\n?",
    re.MULTILINE,
)
CONFLICT_MARKER = re.compile(r"^(?:<{7}|={7}|>{7}|\|{7})(?!\S)", re.MULTILINE)

# Slips of the hand: how the text reads where parsing stopped, the cause, and the fix.
_SLIPS = (
    (r"[“”‘’„]", "curly quotes", 'Type straight ones ("), and turn off smart quotes.'),
    (r"'", "single quotes", 'Use double ones (").'),
    (r"//|/\*|#", "a comment", "Take it out: JSON has none."),
    (r"\\rtf", "it was saved as rich text", "Save it as plain text."),
    (r"\\", "a backslash", "Type it twice."),
    (
        r"\n",
        "a text runs past the end of its line",
        "Close its quote, or use \\n for a new line.",
    ),
    (r"\t", "a tab in a text", "Use a space."),
    (r"[^\S\r]", "a no-break or other unusual space", "Type an ordinary one."),
    (r"\+\d", "a plus sign before a number", "Leave it out."),
)


def disk_fault(error: OSError) -> tuple[str, str]:
    """What went wrong, and what to do about it."""
    name = error.filename2 or error.filename
    if name and may_be_in_use(error):
        return (
            f"{Path(name).name} is open in another program, or is protected",
            "Close it there, or let the antivirus or sync tool finish, then try again.",
        )
    advice = _ADVICE.get(error.errno or 0, "Check that the disk is connected and sound")
    return str(error.strerror or error), f"{advice}, then try again."


def disk_error(error: OSError, doing: str) -> GmError:
    cause, advice = disk_fault(error)
    return GmError("disk", f"Can't {doing}: {cause}.", f"Nothing was changed. {advice}")


def is_evicted(path: Path) -> bool:
    """Whether iCloud has taken the file off this computer, and left its placeholder."""
    return os.path.lexists(path.parent / f".{path.name}.icloud") and not os.path.lexists(path)


def name_stood_for(name: str) -> str:
    """The name of the file that an iCloud placeholder stands for. Any other name is its own."""
    return name[1:].removesuffix(".icloud") if name[0] == "." and name.endswith(".icloud") else name


def check_downloaded(path: Path, label: str) -> None:
    """An evicted file mustn't be taken for one that was never made, nor be written over."""
    if is_evicted(path):
        raise GmError(
            "disk",
            f"{label} is in iCloud, and not on this computer.",
            "In Finder, choose Download Now on the campaign's folder, then try again.",
        )


def read_file(path: Path, label: str, most: int = MAX_STATE_BYTES) -> bytes | None:
    """A file's bytes, or None if there is no such file."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise GmError("bad_file", f"{label} isn't an ordinary file.", "Move it aside.")
        if status.st_size > most:
            raise too_large(label, most)
        return patiently(path.read_bytes)
    except (FileNotFoundError, NotADirectoryError):
        check_downloaded(path, label)
        return None
    except OSError as error:
        raise disk_error(error, f"read {label}") from None


@contextmanager
def offering_repair() -> Iterator[None]:
    """Read one of the campaign's own files inside this, and a fault in it offers the way out."""
    try:
        yield
    except GmError as error:
        if error.code in REPAIRABLE:
            error.hint = f"{error.hint}\n{REPAIR_HINT}".lstrip()
        raise


def too_large(label: str, most: int) -> GmError:
    return GmError("limit", f"{label} is over the limit of {most // 1_000_000} MB.", "Shorten it.")


def plain_text(data: bytes) -> str | None:
    """The text with \\n for every line end. None if it is binary."""
    try:
        return decode(data, "").replace("\r\n", "\n").replace("\r", "\n")
    except GmError:
        return None


def plain_bytes(data: bytes) -> bytes:
    """The same for any two files that differ only in line ends or encoding."""
    text = plain_text(data)
    return data if text is None else text.encode()


def our_side(data: bytes) -> bytes | None:
    """A file with a merge's conflicts, as it would be with each settled for the first side."""
    text, conflicts = _CONFLICT.subn(r"\g<ours>", plain_text(data) or "")
    return text.encode() if conflicts else None


def _broken_json(text: str, error: json.JSONDecodeError, label: str) -> GmError:
    line = error.lineno
    if not text.strip():
        line, cause, hint = 1, "the file is empty", "Put back a copy."
    elif marker := CONFLICT_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        cause, hint = "a merge left conflict markers", "Keep one side, and delete the markers."
    elif not text[error.pos :].strip():
        cause, hint = "broken JSON (it ends too soon)", "Add the rest, or the closing bracket."
    elif comma := re.search(r",\s*[\]}]\Z", text[: error.pos + 1]):
        line = text.count("\n", 0, comma.start()) + 1
        cause, hint = "broken JSON (a comma after the last item)", "Take it out."
    elif slip := next((slip for slip in _SLIPS if re.match(slip[0], text[error.pos :])), None):
        cause, hint = f"broken JSON ({slip[1]})", slip[2]
    else:
        cause = f"broken JSON ({error.msg.removesuffix(' at')})"
        hint = "Look for a missing or extra comma, quote or bracket there, or on the line before."
    return GmError("bad_file", f"{label}, line {line}: {cause}.", hint)


def parse_json(data: bytes, label: str) -> Any:
    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise GmError("bad_file", f"{label}: {quoted(key)} is there twice.", "Keep one.")
            seen.add(key)
        return dict(pairs)

    text = plain_text(data) if data.strip(b"\0") else ""  # A power cut can leave only zeros.
    if text is None:
        raise not_text(label)
    try:
        return json.loads(text, object_pairs_hook=unrepeated)
    except json.JSONDecodeError as error:
        raise _broken_json(text, error, label) from None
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


@value_class
class Link:
    """A symbolic link itself, which matters only when it is removed or put back."""

    target: str


Content = bytes | Link | None
"""What is at a path. None if nothing is."""
Change = tuple[Content, Content]
"""A path's content before and after."""


def content_at(root: Path, path: str, *, as_link: bool = False) -> Content:
    if as_link and (root / path).is_symlink():
        return Link(os.readlink(root / path))  # noqa: PTH115 (a Path would tidy the target)
    return read_file(root / path, path)


def has_link(change: Change) -> bool:
    return any(isinstance(side, Link) for side in change)


def without_unchanged(changes: dict[str, Change]) -> dict[str, Change]:
    return {path: (before, after) for path, (before, after) in changes.items() if before != after}


def fingerprint(content: Content) -> str:
    """Alike for two texts that differ only in line ends or encoding, which are no edit."""
    if content is None:
        return ""
    if isinstance(content, Link):
        return f"link {content.target}"
    from hashlib import blake2b  # Slow to import, and a plain roll has no use for it.

    return blake2b(plain_bytes(content), digest_size=12).hexdigest()

"""Finding what is wrong with a campaign's files, and mending it without losing any of it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from os.path import lexists

from gmtool.core.errors import GmError
from gmtool.core.text.names import UNPRINTABLE, fold
from gmtool.core.text.phrases import counted, listed, quoted
from gmtool.core.value_class import value_class
from gmtool.store.campaign import CampaignFiles
from gmtool.store.conflicts import conflict_fault, conflicted_copies
from gmtool.store.disk import LOG_FILE, PAUSED_FILE, rename, replace_file, rescue_path
from gmtool.store.files import (
    CONFLICT_MARKER,
    MAX_STATE_BYTES,
    REPAIRABLE,
    disk_error,
    plain_text,
    read_file,
)
from gmtool.store.history.entries import Entry
from gmtool.store.history.last_good import last_good
from gmtool.store.history.log import ids_backward, is_blank, parse_line
from gmtool.store.notes import NOTES_FILE, read_notes_text
from gmtool.store.sheets import copy_fault
from gmtool.store.state_files import SESSION, SETTINGS, STATE_FILES, Session

_MOST_LINES_NAMED = 10
_MAX_LOG_BYTES = 2_000_000_000


@value_class
class Fault:
    path: str
    error: GmError

    @property
    def repairable(self) -> bool:
        """Whether it lies in the file's text, and not in the disk or this version of gmtool."""
        return self.error.code in (*REPAIRABLE, "duplicate_name")


@value_class
class Mended:
    path: str
    outcome: str
    kept: str | None
    """Where the file is kept as it was. A link that led nowhere held nothing to keep."""
    edits: tuple[str, ...] = ()
    """Its lines that the version now in use lacks, each with its number."""


def checked_paths(files: CampaignFiles) -> list[str]:
    paths = (*(file.path for file in STATE_FILES), NOTES_FILE)
    states = [path for path in paths if lexists(files.root / path)]
    return [*states, *map(files.sheets.path, files.keys), *files.sheets.copies]


def find_faults(files: CampaignFiles) -> list[Fault]:
    readers: dict[str, Callable[[], object]] = {
        file.path: partial(files.state, file) for file in STATE_FILES
    }
    readers |= {PAUSED_FILE: files.paused_round, LOG_FILE: partial(_check_log, files)}
    readers[NOTES_FILE] = partial(read_notes_text, files.root)
    faults = []
    for path, read in readers.items():
        try:
            read()
        except GmError as error:
            faults.append(Fault(path, error))
    for copy, original in conflicted_copies(files.root).items():
        faults.append(Fault(copy, conflict_fault(copy, original)))
    return [*faults, *_sheet_faults(files)]


def _sheet_faults(files: CampaignFiles) -> Iterator[Fault]:
    holders: dict[str, str] = {}
    for key in files.keys:
        path = files.sheets.path(key)
        try:
            name = files.character(key).name
        except GmError as error:
            yield Fault(path, error)
            continue
        if (first := holders.setdefault(fold(name), path)) != path:
            message = f"{path}, name: {first} is {name} too."
            yield Fault(path, GmError("duplicate_name", message, "Rename one of them."))
    for copy, original in files.sheets.copies.items():
        yield Fault(copy, copy_fault(copy, original))


def _judged_lines(files: CampaignFiles) -> Iterator[tuple[bytes, GmError | None]]:
    """Each line of the log, with what is wrong with it if anything is."""
    data = read_file(files.root / LOG_FILE, LOG_FILE, _MAX_LOG_BYTES) or b""
    for number, line in enumerate(data.replace(b"\0", b"").splitlines(), 1):
        if is_blank(line):
            continue
        label = f"{LOG_FILE}, line {number}"
        try:
            parse_line(line, label).whole_entry(label)
        except GmError as error:
            if error.code != "bad_file":
                raise
            yield line, error
        else:
            yield line, None


def _check_log(files: CampaignFiles) -> None:
    messages = _first_named([error.message for _, error in _judged_lines(files) if error])
    if messages:
        hint = "Play passes over such lines. gmtool check --repair sets them aside."
        raise GmError("bad_file", "\n".join(messages), hint)


def has_shared_ids(files: CampaignFiles) -> bool:
    """Both sides of a merge may have used an id, which is no fault."""
    ids = [line.number for line in ids_backward(files.root / LOG_FILE)]
    return len(set(ids)) < len(ids)


def repair(files: CampaignFiles, faults: list[Fault], also: Sequence[Mended] = ()) -> list[Mended]:
    """Mend repairable faults. The sheets and state files are one undo step.

    `also` is what the caller has mended in `files`, to be saved with the rest.
    """
    if not faults and not also:
        return []
    files.check_writable()
    try:
        mended = [*also, *(_mend(files, fault) for fault in faults)]
    except OSError as error:
        raise disk_error(error, "keep a copy of a broken file") from None
    files.commit_unchecked(Entry("repair", f"Repaired {listed(file.path for file in mended)}"))
    return mended


def _mend(files: CampaignFiles, fault: Fault) -> Mended:
    root, path = files.root, fault.path
    kept = rescue_path(root, files.next_number, path)
    try:
        data = read_file(root / path, path, _MAX_LOG_BYTES if path == LOG_FILE else MAX_STATE_BYTES)
    except GmError as error:
        if error.code not in REPAIRABLE:
            raise
        # A folder, or a file too large for the journal.
        (root / kept).parent.mkdir(exist_ok=True)
        rename(root / path, root / kept)
        return _replace(files, fault, b"", kept)
    if data is None:
        files.put_bytes(path, None)
        return Mended(path, "removed", None)
    replace_file(root / kept, data)
    if path == LOG_FILE:
        sound = (line + b"\n" for line, error in _judged_lines(files) if not error)
        replace_file(root / path, b"".join(sound))
        return Mended(path, "rid of its damaged lines", kept)
    return _replace(files, fault, data, kept)


def _replace(files: CampaignFiles, fault: Fault, broken: bytes, kept: str) -> Mended:
    """Put the best thing at hand in a broken file's place."""
    path = fault.path
    if path == PAUSED_FILE:
        files.set_paused_round(None)
        return Mended(path, "set aside", kept)
    if fault.error.code in REPAIRABLE and (good := last_good(files.journal, path, broken)):
        files.put_bytes(path, good)
        return Mended(path, "back at its last good version", kept, _edits(broken, good))
    if path == SETTINGS.path:
        files.set_state(SETTINGS, SETTINGS.absent)
        return Mended(path, "back at the default settings", kept)
    if path == SESSION.path:
        files.set_state(SESSION, Session(files.session_number()))
        return Mended(path, "started again with an empty bowl", kept)
    files.put_bytes(path, None)
    return Mended(path, "set aside", kept)


def _edits(broken: bytes, good: bytes) -> tuple[str, ...]:
    """The lines that only the broken file has. Indents, commas and bare brackets don't count."""

    def lines(data: bytes) -> list[str]:
        return [line.strip(" \t,") for line in (plain_text(data) or "").split("\n")]

    spare = Counter(lines(good))
    edits = []
    for number, line in enumerate(lines(broken), 1):
        spare[line] -= 1
        if spare[line] < 0 and line.strip("{}[] ,") and not CONFLICT_MARKER.match(line):
            edits.append(f"line {number}: {quoted(UNPRINTABLE.sub(' ', line), 60)}")
    return _first_named(edits)


def _first_named(lines: list[str]) -> tuple[str, ...]:
    if len(lines) <= _MOST_LINES_NAMED:
        return tuple(lines)
    rest = counted(len(lines) - _MOST_LINES_NAMED, "more line")
    return (*lines[:_MOST_LINES_NAMED], f"And {rest}.")

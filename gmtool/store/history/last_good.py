"""A spare copy of each sheet and state file as gmtool last knew it, for `check --repair`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from gmtool.core.errors import GmError
from gmtool.store.disk import HISTORY_FOLDER, LAST_GOOD_FOLDER
from gmtool.store.files import Content, our_side, read_file
from gmtool.store.history.journal import Journal
from gmtool.store.sheets import parse_sheet
from gmtool.store.state_files import STATE_FILES


def is_good(path: str, content: Content) -> bool:
    """Whether it loads as the state file or sheet at `path`."""
    parsers = {file.path: file.parse for file in STATE_FILES}
    with suppress(GmError):
        if isinstance(content, bytes):
            parsers.get(path, partial(parse_sheet, label=path))(content)
            return True
    return False


def keep_good(root: Path, written: Mapping[str, Content], sound: Iterable[str]) -> None:
    """Copy what a commit wrote, and the `sound` files that it read, which the GM may have edited.

    A copy is validated before it is used, so one that fails or is torn does no harm.
    """
    for path in {*written, *sound}:
        if path.startswith(HISTORY_FOLDER) or not path.lower().endswith(".json"):
            continue
        copy = root / LAST_GOOD_FOLDER / path
        with suppress(OSError, GmError):
            data = written[path] if path in written else read_file(root / path, path)
            if not isinstance(data, bytes):
                copy.unlink(missing_ok=True)
            elif path in written or data != read_file(copy, path):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(data)


def _remembered(journal: Journal, path: str) -> Iterator[Content]:
    with suppress(GmError):
        yield read_file(journal.root / LAST_GOOD_FOLDER / path, path)
    for number in reversed(journal.marker.undo):
        record = journal.record(number)
        if record and path in record.changes:
            before, after = record.changes[path]
            if after is None:
                return  # Anything older belongs to an earlier file of this name.
            yield from (after, before)


def last_good(journal: Journal, path: str, broken: bytes) -> bytes | None:
    """The newest version of a broken file that loads, if there is any."""
    ours = our_side(broken)
    # After a checkout or a merge, what is remembered here may be of another branch.
    first = None if journal.marker.number else ours
    versions = chain([first], _remembered(journal, path), [ours])
    for version in versions:
        if isinstance(version, bytes) and is_good(path, version):
            return version
    return None

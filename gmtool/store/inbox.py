"""The inbox: who holds which seat, and what their phones have sent.

It is one file, replaced whole under the campaign's lock. It stands outside the journal, so nothing
in it is a step for `undo`, and outside git, so the address's key stays on this computer.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Literal

from gmtool.core.dice.methods import Throw
from gmtool.core.dice.rolls import Roll, Term
from gmtool.core.errors import GmError
from gmtool.core.value_class import value_class
from gmtool.store.campaign import CampaignFiles
from gmtool.store.disk import (
    HISTORY_FOLDER,
    INBOX_FILE,
    NOT_OFFERED,
    replace_file,
    sync_folder,
    write_git_files,
)
from gmtool.store.files import disk_error, dump_document, parse_document, read_file
from gmtool.store.unlocked import Stamp, inbox_stamp
from gmtool.store.validation import from_record, to_record

_LISTENING_FILE = f"{HISTORY_FOLDER}/serving.json"

RollKind = Literal["offense", "defense", "roll", "check"]
DiceState = Literal["held", "used", "gm", "dropped"]
"""Waiting for its turn; taken; the GM answered first; or the question went away."""
OfferKind = Literal["seat", "white", "point"]
OfferState = Literal["waiting", "allowed", "denied", "lapsed"]


@value_class
class Phone:
    token: str
    """The hash of its token, which is never stored itself."""
    keys: tuple[str, ...]
    """The PCs whom it plays."""


@value_class
class Aim:
    """An attack or a power, and the keys of its targets."""

    means: str | None = None
    """None for her usual attack."""
    targets: tuple[str, ...] = ()


@value_class
class Plan:
    """What a PC means to do in one round."""

    key: str
    fight: int
    round: int
    tactics: int = 0
    attacks: tuple[Aim, ...] = ()
    uses: tuple[Aim, ...] = ()
    cover: str | None = None


@value_class
class Check:
    """A check whose dice `roll --ask` is waiting for."""

    id: str
    key: str
    title: str
    method: str
    coins: int = 0
    coin_label: str = ""
    terms: tuple[Term, ...] = ()


@value_class
class SentDice:
    """A phone's answer to a question about dice, or the record that the GM gave hers first."""

    id: str
    lasting_id: str
    """Names the roll even after `back`, so that dice which are still held needn't be sent again."""
    key: str
    kind: RollKind
    state: DiceState
    throw: Throw | None = None
    speed: int | None = None
    roll: Roll | None = None
    """What it came to, once it is used."""
    after: int = 0
    """The log's last entry when it was given. Its roll goes into a later one."""
    place: int = 0
    """How many of her rolls of that kind had their dice by then, in the paused round."""


@value_class
class Offer:
    """Something that a player asks for, and that the GM allows or denies."""

    id: str
    kind: OfferKind
    token: str
    """The hash of the token that asked."""
    key: str
    """Whose seat or roll it is for."""
    what: str
    """In words that the player may read."""
    giver: str = ""
    """The key of the PC whose player spends the die."""
    roll: str = ""
    entry: int = 0
    """The log's entry in which that roll was first made. 0 if its round was still paused."""
    how: str = ""
    theirs: bool = False
    state: OfferState = "waiting"


@value_class
class Inbox:
    key: str = ""
    """The unguessable part of the page's address. Empty if there have never been seats."""
    salt: str = ""
    """Goes into ids, so that a phone can't work back from one to what it stands for."""
    phones: tuple[Phone, ...] = ()
    plans: tuple[Plan, ...] = ()
    revealed: str = ""
    """The last round whose plans were revealed, as `Seating.round_id` names it."""
    checks: tuple[Check, ...] = ()
    dice: tuple[SentDice, ...] = ()
    offers: tuple[Offer, ...] = ()


def has_inbox(root: Path) -> bool:
    return (root / INBOX_FILE).exists()


def read_inbox(root: Path) -> Inbox:
    try:
        data = read_file(root / INBOX_FILE, INBOX_FILE)
        if data is None:
            return Inbox()
        return from_record(Inbox, parse_document(data, INBOX_FILE, "inbox"), INBOX_FILE)
    except GmError as error:
        raise GmError(error.code, error.message, "seats reset starts it afresh.") from None


def write_inbox(files: CampaignFiles, inbox: Inbox) -> None:
    """Save it at once, and wait for the disk, since a phone is then told that it has arrived."""
    files.check_writable()
    try:
        write_git_files(files.root)
        replace_file(files.root / INBOX_FILE, dump_document(to_record(inbox)))
    except OSError as error:
        raise disk_error(error, "save what the phones have sent") from None
    sync_folder(files.root / HISTORY_FOLDER)


class InboxWatch:
    """Tells when to read the inbox again. It takes no lock, and can be asked very often."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._seen: Stamp | None = None

    def changed(self) -> bool:
        """Whether it may have changed since the last call. True the first time."""
        before, self._seen = self._seen, inbox_stamp(self._root)
        return before != self._seen


Duty = Literal["serving", "asking"]
"""What a gmtool can be busy with: serving seats, or waiting for a check's dice."""


@contextmanager
def on_duty(root: Path, duty: Duty, patience: float = 0.5) -> Iterator[bool]:
    """Let others know of the duty while the block runs. Yields False if another gmtool has it.

    It holds a lock, which the system frees even if the process is killed.
    """
    from filelock import FileLock, Timeout  # Slow to import.

    sign = root / HISTORY_FOLDER / f"{duty}.lock"
    with ExitStack() as stack:
        free = True
        try:
            stack.enter_context(FileLock(sign, fallback_to_soft=False).acquire(patience, 0.01))
        except Timeout:
            free = False
        except OSError as error:
            if error.errno not in NOT_OFFERED:
                raise disk_error(error, f"write to {root}") from None
            # On a share with no locks, a file stands for one by being there.
            if patience:
                sign.with_suffix(".held").touch()
                stack.callback(sign.with_suffix(".held").unlink, missing_ok=True)
            else:
                free = not sign.with_suffix(".held").exists()
        yield free


def is_on_duty(root: Path, duty: Duty) -> bool:
    """Whether any gmtool, this one included, has the duty now."""
    if not has_inbox(root):
        return False
    try:
        with on_duty(root, duty, patience=0) as free:
            return not free
    except GmError:
        return False  # No one serves a campaign that can't be written to.


def is_served(root: Path) -> bool:
    return is_on_duty(root, "serving")


@value_class
class Listening:
    """Where the server with seats listens, so that `seats` can say it in any terminal."""

    port: int
    addresses: tuple[str, ...] = ()


def write_listening(root: Path, listening: Listening) -> None:
    """Only the gmtool that is serving writes it, so it needs no other lock."""
    try:
        replace_file(root / _LISTENING_FILE, dump_document(to_record(listening)))
    except OSError as error:
        raise disk_error(error, f"write to {root}") from None


def read_listening(root: Path) -> Listening | None:
    """None unless the seats are being served now."""
    data = read_file(root / _LISTENING_FILE, _LISTENING_FILE) if is_served(root) else None
    if data is None:
        return None
    return from_record(Listening, parse_document(data, _LISTENING_FILE, "inbox"), _LISTENING_FILE)

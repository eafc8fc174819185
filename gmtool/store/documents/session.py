"""session.json: which game session this is, and its karma bowl."""

from typing import Annotated

from gmtool.core.frozen import frozen
from gmtool.core.karma import MAX_KARMA, Bowl
from gmtool.store.disk.files import dump_document, parse_document
from gmtool.store.disk.validation import Document, number_from, validated

SESSION_FILE = "session.json"


@frozen
class Session:
    number: int = 1
    bowl: Bowl = Bowl()


class _SessionFile(Document):
    number: Annotated[int, number_from(1, 1_000_000)] = 1
    white: Annotated[int, number_from(0, MAX_KARMA)] = 0
    black: Annotated[int, number_from(0, MAX_KARMA)] = 0


def parse_session(data: bytes) -> Session:
    stored = validated(_SessionFile, parse_document(data, SESSION_FILE, "session"), SESSION_FILE)
    return Session(stored.number, Bowl(stored.white, stored.black))


def dump_session(session: Session) -> bytes:
    return dump_document({"number": session.number, **vars(session.bowl)})

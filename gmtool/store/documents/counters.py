"""counters.json: the table's counters. A character's are on her sheet."""

from gmtool.core.notebook.counters import Counters
from gmtool.store.disk.files import dump_document, parse_document
from gmtool.store.disk.validation import Document, validated
from gmtool.store.games.sheet import CountersField, counters_document, counters_from

COUNTERS_FILE = "counters.json"


class _CountersFile(Document):
    counters: CountersField = []


def parse_counters(data: bytes) -> Counters:
    document = parse_document(data, COUNTERS_FILE, "counters")
    return counters_from(validated(_CountersFile, document, COUNTERS_FILE).counters)


def dump_counters(counters: Counters) -> bytes:
    return dump_document({"counters": counters_document(counters)})

"""The format of stored files, and the steps that bring an older one up to it.

A file is migrated as it is read, and rewritten only when it changes. So the journal's copies
still match it, and undo works across an upgrade.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

FORMAT = 3

FileKind = Literal[
    "settings",
    "session",
    "sheet",
    "roster",
    "fight",
    "log",
    "paused",
    "inbox",
    "journal",
    "notes",
    "counters",
    "encounters",
]
Fields = dict[str, Any]


def _convert_last_attacks(fighters: Any, round_now: Any) -> None:
    """Format 1 kept only the targets of a fighter's last attack."""
    if not isinstance(round_now, int):
        return
    for fighter in fighters:
        if isinstance(fighter, dict) and (targets := fighter.pop("targets", None)):
            this_round = fighter.get("attacked") or fighter.get("stance", {}).get("attacked")
            number = round_now if this_round else round_now - 1
            fighter["attacks"] = [{"round": number, "targets": targets}]


def _fight_from_1(fight: Fields) -> Fields:
    if isinstance(fight.get("fighters"), list):
        _convert_last_attacks(fight["fighters"], fight.get("round", 1))
    return fight


def _entry_from_1(entry: Fields) -> Fields:
    with suppress(AttributeError, KeyError, TypeError):
        _convert_last_attacks(entry["replay"]["before"].values(), entry.get("round", 0))
    # Format 1 kept these two facts only in the summary's words.
    kind, summary = entry.get("kind"), str(entry.get("summary"))
    if kind == "wound" and "wounds are set to" in summary:
        return entry | {"correction": True}
    if kind == "fight reveal":
        return entry | {"names": [summary.partition(": ")[2]]}
    return entry


def _entry_from_2(entry: Fields) -> Fields:
    """Who was in view can't be told from one line, so `app.players.older_log` works it out."""
    return entry | {"unsettled": True}


MIGRATIONS: dict[int, dict[FileKind, Callable[[Fields], Fields]]] = {
    1: {"log": _entry_from_1, "fight": _fight_from_1},
    2: {
        "log": _entry_from_2,
    },
}
"""From each format to the next. A kind of file that only gained optional fields needs no step."""


def migrated(fields: Fields, kind: FileKind, version: int) -> Fields:
    for older in range(version, FORMAT):
        if step := MIGRATIONS[older].get(kind):
            fields = step(fields)
    return fields

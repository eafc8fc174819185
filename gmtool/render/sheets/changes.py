"""What an edit changed, in place of the whole sheet again."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text

from gmtool.app.sheets.saving import Saved
from gmtool.core.games.characters import Character
from gmtool.render.games.sheet import sheet_drawing
from gmtool.render.sheets.sheets import character_data
from gmtool.render.terminal import View, labeled
from gmtool.store.documents.sheets import sheet_document

_MOST_LETTERS = 60


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(
            _shown(v) for key, v in value.items() if key not in ("name", "label") and v
        )
    text = " ".join(str(value).split())
    return text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…"


def _by_name(value: Any) -> Any:
    """A list of traits as an object, so that each is compared with its own earlier self."""
    if not isinstance(value, list):
        return value
    return {v.get("name") or v.get("label") if isinstance(v, dict) else v: v for v in value}


def _changes(old: Any, new: Any, path: Sequence[str]) -> Iterator[str]:
    label = " ".join(path).replace("_", " ")
    if old == new:
        return
    if len(path) < 2 and all(isinstance(side, dict | list | None) for side in (old, new)):
        old, new = _by_name(old) or {}, _by_name(new) or {}
        for key in {**old, **new}:
            yield from _changes(old.get(key), new.get(key), [*path, key])
        if old == new:
            yield f"{label}: {next(iter(new))} comes first"
    elif old is None or new is None:
        yield f"{label}: dropped" if new is None else f"{label}: {_shown(new)} (new)"
    else:
        yield f"{label}: {_shown(old)} → {_shown(new)}"


def edited_view(saved: Saved, before: Character) -> View:
    one = saved.character
    title = sheet_drawing(one.game).lines(one, saved.ladder, saved.budget)[0]
    changes = _changes(sheet_document(before), sheet_document(one), ())
    lines = [Text(f"{saved.summary}."), title, *(labeled(" ", change) for change in changes)]
    return View(character_data(one), lines)

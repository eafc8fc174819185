"""Character sheets, the roster, and what an edit changed."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.campaign.opened import Owned, owned_by
from gmtool.app.players.sheets import public_sheet
from gmtool.app.sheets.roster import Powers, Roster, Saved
from gmtool.core.combat.powers import Power
from gmtool.core.combat.reveals import wholly_revealed
from gmtool.core.combat.wounds import wound_penalty
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.settings import Budget
from gmtool.core.text.phrases import counted
from gmtool.render.games.sheet import LABEL_WIDTH, power_lines, sheet_drawing, sheet_row
from gmtool.render.grids import Cell, grid
from gmtool.render.notebook import (
    counter_data,
    counter_words,
    marked_words,
    note_data,
    note_rows,
    note_text,
)
from gmtool.render.terminal import QUIET, STRONG, Flow, View, labeled
from gmtool.render.tracks import condition_text, effect_texts, track_line
from gmtool.store.notes import Jotting
from gmtool.store.sheets import sheet_document

_MOST_NOTES = 10
_MOST_LETTERS = 60


def character_data(character: Character) -> dict[str, Any]:
    """The sheet's own fields, with numbers for ratings and whatever follows from them."""
    data = sheet_document(character)
    del data["format"]
    data["counters"] = list(map(counter_data, owned_by([character])))
    if isinstance(character, Combatant):
        data = dict.fromkeys(("gifts", "faults", "powers", "attacks"), ()) | data
        pairs = zip(data["powers"], character.powers, strict=True)
        data["powers"] = [
            fields | {"left": power.left, "revealed": wholly_revealed(power)}
            for fields, power in pairs
        ]
        data |= {"penalty": wound_penalty(character.wounds), "down": character.down}
    return data | sheet_drawing(character.game).data(character)


def _powers_lines(hero: Combatant, powers: Sequence[Power]) -> list[RenderableType]:
    return [line for power in powers for line in power_lines(power, hero)]


def sheet_lines(character: Character, ladder: str, budget: Budget = ()) -> list[RenderableType]:
    lines = sheet_drawing(character.game).lines(character, ladder, budget)
    if not isinstance(character, Combatant):
        return [*lines, *_closing_rows(character)]
    return [
        *lines,
        *_powers_lines(character, character.powers),
        *sheet_row("Usually", [character.usual]),
        *sheet_row("Side", [character.side or ""]),
        *_closing_rows(character),
        labeled("Wounds", condition_text(character.wounds), LABEL_WIDTH),
        track_line(character.track, character.wounds, " " * (LABEL_WIDTH + 1)),
    ]


def _closing_rows(character: Character) -> list[Flow]:
    return [
        *sheet_row("Effects", effect_texts(character.effects)),
        *sheet_row("Counters", map(marked_words, owned_by([character]))),
        *sheet_row("Notes", [character.notes]),
        *sheet_row("GM notes", [character.gm_notes]),
    ]


def _public_view(character: Character, ladder: str) -> View:
    public = public_sheet(character)
    if public.traits:
        return View(character_data(public.traits), sheet_lines(public.traits, ladder))
    powers = [
        {"name": power.name, "text": power.text, "downside": power.downside}
        for power in public.powers
    ]
    title = Flow(Text(), [Text(public.name, STRONG), *map(Text, filter(None, [public.condition]))])
    data = {"name": public.name, "game": public.game, "condition": public.condition}
    lines = [title, *(line for power in public.powers for line in power_lines(power))]
    lines += sheet_row("Counters", map(counter_words, public.counters))
    counters = [counter_data(Owned(public.name, counter)) for counter in public.counters]
    return View(data | {"powers": powers, "counters": counters}, lines)


def one_or_many(characters: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """JSON in which `characters` lists them all. A lone character's keys are at the top too."""
    return (characters[0] if len(characters) == 1 else {}) | {"characters": list(characters)}


def _gm_view(character: Character, ladder: str, notes: Sequence[Jotting]) -> View:
    texts = [note_text(note, named=False) for note in notes[-_MOST_NOTES:]]
    if earlier := len(notes) - len(texts):
        texts.insert(0, Text(f"{earlier:,} earlier: see note NAME:", QUIET))
    lines = [*sheet_lines(character, ladder), *note_rows("Noted", texts, LABEL_WIDTH)]
    return View(character_data(character) | {"entries": list(map(note_data, notes))}, lines)


def show_view(roster: Roster, players: bool) -> View:
    views = [
        _public_view(character, roster.ladder)
        if players
        else _gm_view(character, roster.ladder, roster.notes.get(character.name, ()))
        for character in roster.characters
    ]
    lines = [line for view in views for line in (Text(), *view.lines)][1:]
    return View(one_or_many([view.data for view in views]), lines)


def saved_view(saved: Saved) -> View:
    lines = sheet_lines(saved.character, saved.ladder, saved.budget)
    return View(character_data(saved.character), [Text(f"{saved.summary}."), *lines])


def powers_view(result: Powers) -> View:
    count = counted(len(result.hero.powers), "power")
    heading = Text(f"{result.summary or f'{result.hero.name} has {count}'}.")
    lines = _powers_lines(result.hero, result.powers)
    return View(character_data(result.hero), [heading, *lines])


def _roster_row(character: Character) -> list[Cell]:
    role = character.role.upper() + ("" if character.active else " (out)")
    name = Text(character.name, STRONG if character.pc else "")
    name.append(f" ({character.player})" if character.player else "", QUIET)
    wounds = condition_text(character.wounds) if isinstance(character, Combatant) else ""
    known_as = ", ".join(sheet_drawing(character.game).known_as(character))
    return [name, role, GAMES[character.game].short_name, known_as, wounds]


def roster_view(roster: Roster) -> View:
    data = {"characters": [character_data(character) for character in roster.characters]}
    if not roster.characters:
        return View(data, [Text("No characters yet. Try create, import or init --samples.")])
    wounds = (
        "Wounds" if any(isinstance(character, Combatant) for character in roster.characters) else ""
    )
    rows, header = map(_roster_row, roster.characters), ("Name", "Role", "Game", "Known as", wounds)
    return View(data, [grid(rows, header, "lnnln", spare=(3, 2, 1))])


def _value_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(
            key.replace("_", " ") if part is True else _value_words(part)
            for key, part in value.items()
            if key not in ("name", "label") and part
        )
    text = " ".join(str(value).split())
    return text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…"


def _by_name(value: Any) -> Any:
    """A list of traits as an object, so that each is compared with its own earlier self."""
    if not isinstance(value, list):
        return value
    return {_trait_name(trait): trait for trait in value}


def _trait_name(trait: Any) -> Any:
    if isinstance(trait, dict):
        return trait.get("name") or trait.get("label")
    return trait


def _changes(old: Any, new: Any, path: Sequence[str]) -> Iterator[str]:
    """A line for each difference between two parts of a sheet's JSON, found at `path`."""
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
        yield f"{label}: dropped" if new is None else f"{label}: {_value_words(new)} (new)"
    else:
        yield f"{label}: {_value_words(old)} → {_value_words(new)}"


def edited_view(saved: Saved, before: Character) -> View:
    character = saved.character
    title = sheet_drawing(character.game).lines(character, saved.ladder, saved.budget)[0]
    changes = _changes(sheet_document(before), sheet_document(character), ())
    lines = [Text(f"{saved.summary}."), title, *(labeled(" ", change) for change in changes)]
    return View(character_data(character), lines)

"""What an import understood and what it couldn't place, and where an export went."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.exporting import Export, as_json
from gmtool.app.players.sheets import public_sheet
from gmtool.app.sheets.importing import Arrival, Imported
from gmtool.core.combat.reveals import as_untold
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.text.phrases import counted, listed, present
from gmtool.formats.escapes import without_controls
from gmtool.formats.read.clues import Reading, Remark
from gmtool.formats.writing import as_csv, as_markdown, as_text
from gmtool.render.games.sheet import sheet_drawing
from gmtool.render.notebook import counter_words
from gmtool.render.sheets.sheets import character_data
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View, labeled

_CONVERSION = (
    "from ordinary Fudge, by gmtool's own convention: attributes go by synonym, and "
    "skills from Mediocre to Superb become Hobbyist to Master. Numbers in brackets are taken "
    "for points paid."
)
_LABEL_WIDTH = 13
_MOST_REMARKS = 40
_WRITERS = {"text": as_text, "markdown": as_markdown, "csv": as_csv, "json": as_json}


def _remark_lines(label: str, remarks: Sequence[Remark]) -> Iterator[RenderableType]:
    for at, remark in enumerate(remarks[:_MOST_REMARKS]):
        text = " ".join(remark.text.split())
        text = text if len(text) <= 240 else f"{text[:240]}..."
        where = f"line {remark.line}: " if remark.line else ""
        cause = f" ({remark.cause.rstrip('.')})" if remark.cause else ""
        piece = Text.assemble((where, QUIET), text, (cause, QUIET))
        yield labeled("" if at else label, piece, _LABEL_WIDTH, WARN)
    if len(remarks) > _MOST_REMARKS:
        yield labeled(
            "", f"and {len(remarks) - _MOST_REMARKS:,} more; --json has all", _LABEL_WIDTH
        )


def _public_texts(character: Character) -> list[str]:
    """The free text that the players can read. The summary has shown the rest."""
    public = public_sheet(character)
    powers = [
        (power.name, " · ".join(present(power.text, power.downside))) for power in public.powers
    ]
    notes = public.traits.notes if public.traits else ""
    return [f"{label}: {text}" for label, text in (*powers, ("Notes", notes)) if text]


def _secrecy_lines(reading: Reading) -> Iterator[RenderableType]:
    character, unplaced = reading.character, {remark.text for remark in reading.unplaced}
    secrets = [line for line in character.gm_notes.split("\n") if line and line not in unplaced]
    if isinstance(character, Combatant):
        for power in map(as_untold, character.powers):
            texts = present(power.gm_text, power.gm_downside)
            secrets += [f"{power.name}: {text}" for text in texts]
    yield from _remark_lines("  GM only", [Remark(0, text) for text in secrets])
    texts = _public_texts(character)
    seen = "the name and traits above" if character.pc else "the name and condition, once they meet"
    yield labeled("  Players see", f"{seen}, and:" if texts else seen, _LABEL_WIDTH, QUIET)
    # Never cut short: a secret could hide in what was left out.
    yield from (labeled("", " ".join(text.split()), _LABEL_WIDTH) for text in texts)


def _arrival_lines(arrival: Arrival) -> Iterator[RenderableType]:
    reading, character = arrival.reading, arrival.reading.character
    facts = present(
        f"{GAMES[character.game].name} {character.role.upper()}",
        f"played by {character.player}" if character.player else "",
        f"replaces {arrival.replaces}" if arrival.replaces else "",
    )
    yield Flow(Text(), [Text(character.name, STRONG), *map(Text, facts)])
    if reading.name_guessed:
        yield labeled("  Name", "a guess, since no Name: label gives it", _LABEL_WIDTH, WARN)
    counters = {"Counters": list(map(counter_words, character.counters))}
    for label, pieces in (sheet_drawing(character.game).facts(character) | counters).items():
        if any(pieces):
            yield Flow(
                Text(f"  {label:<{_LABEL_WIDTH - 1}}", QUIET), map(Text, filter(None, pieces))
            )
    if reading.converted:
        yield labeled("  Converted", _CONVERSION, _LABEL_WIDTH, WARN)
    if reading.unplaced:
        yield Text("  Not carried over, and kept in the GM's notes:", WARN)
    yield from _remark_lines("", reading.unplaced)
    yield from _secrecy_lines(reading)
    yield from _remark_lines("  Warning", reading.warnings)


def _arrival_data(arrival: Arrival) -> dict[str, Any]:
    reading = arrival.reading
    return character_data(reading.character) | {
        "file": arrival.file,
        "line": reading.line or None,
        "replaced": bool(arrival.replaces),
        "converted": reading.converted,
        "name_guessed": reading.name_guessed,
        "public_text": _public_texts(reading.character),
        "unplaced": [vars(remark) for remark in reading.unplaced],
        "warnings": [
            {"line": warning.line or None, "text": warning.text} for warning in reading.warnings
        ],
    }


def _import_lines(result: Imported) -> Iterator[RenderableType]:
    shown = None
    for arrival in result.arrivals:
        if arrival.file != shown:
            shown, read = arrival.file, result.files[arrival.file]
            yield Text(f"{shown}: {read.format}, {counted(len(read.readings), 'character')}", QUIET)
            yield from _remark_lines("  Passed over", read.skipped)
            yield Text()
        yield from _arrival_lines(arrival)
        yield Text()
    names = listed((arrival.reading.character.name for arrival in result.arrivals), most=6)
    if result.saved:
        yield Text(f"Imported {names}. undo reverses that.", STRONG)
    else:
        yield Text(f"This would import {names}. Nothing was saved.", STRONG)


def imported_view(result: Imported) -> View:
    files = [
        {
            "file": file,
            "format": read.format.lower(),
            "skipped": [{"line": remark.line, "text": remark.text} for remark in read.skipped],
        }
        for file, read in result.files.items()
    ]
    data = {
        "saved": result.saved,
        "files": files,
        "characters": list(map(_arrival_data, result.arrivals)),
    }
    return View(data, list(_import_lines(result)))


def export_document(export: Export) -> str:
    if export.format in _WRITERS:
        return without_controls(_WRITERS[export.format](export.subjects))
    from gmtool.render.sheets.printed import as_html

    return without_controls(as_html(export))


def exported_view(export: Export, document: str) -> View:
    names = [subject.name for subject in export.subjects]
    data = {"format": export.format, "names": names, "players": export.players}
    if export.output is None:
        return View(data | {"output": None, "document": document}, document=document)
    whose = "for the players" if export.players else "with any secrets"
    line = Text(f"Wrote {listed(names, most=6)} to {export.output}, {whose}.")
    return View(data | {"output": str(export.output)}, [line])

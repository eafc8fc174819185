"""Where things stand, for a GM who comes back after a week."""

from collections.abc import Iterable
from typing import Any

from rich.text import Text

from gmtool.app.campaign.status import Status
from gmtool.core.combat.wounds import condition
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import rules_of
from gmtool.core.text.phrases import counted, first_few, listed
from gmtool.render.games.sheet import sheet_drawing
from gmtool.render.notebook.notes import note_data, note_rows, note_text
from gmtool.render.notebook.readings import counter_data, counter_pieces
from gmtool.render.terminal import QUIET, STRONG, Flow

_LABEL = 9
_MOST_PIECES = 8
_MOST_LETTERS = 110


def _row(label: str, pieces: Iterable[Text | str], more: str = "") -> list[Flow]:
    """`more` is the command that lists them all, if a long row may be cut."""
    texts = [Text(piece) if isinstance(piece, str) else piece for piece in pieces]
    if more and len(texts) > _MOST_PIECES:
        texts[_MOST_PIECES:] = [Text(f"{len(texts) - _MOST_PIECES} more: see {more}", QUIET)]
    return [Flow(Text(f"{label:<{_LABEL}} ", QUIET), texts)] if texts else []


def _unspent(status: Status) -> dict[str, int]:
    points = {one.name: rules_of(one.game).points(one) for one in status.characters if one.pc}
    return {name: left for name, left in points.items() if left}


def reminder_data(status: Status) -> dict[str, Any]:
    return {
        "counters": list(map(counter_data, status.counters)),
        "entries": list(map(note_data, status.notes)),
        "encounters": list(status.encounters),
        "unspent": _unspent(status),
    }


def counter_lines(status: Status) -> list[Flow]:
    return _row("Counters", counter_pieces(status.counters), "count")


def reminder_lines(status: Status) -> list[Flow]:
    """What `status` adds outside a fight."""
    unspent = (f"{name} {counted(left, 'point')}" for name, left in _unspent(status).items())
    notes = [note_text(note, most=_MOST_LETTERS) for note in status.notes]
    return [
        *_row("Unspent", unspent),
        *counter_lines(status),
        *_row("Prepared", status.encounters, "encounter"),
        *note_rows("Notes", notes, _LABEL),
    ]


def _marks(one: Character) -> list[str]:
    hurt = [condition(one.wounds)] if isinstance(one, Combatant) and any(one.wounds) else []
    return [*hurt, *sheet_drawing(one.game).marks(one), *(effect.name for effect in one.effects)]


def last_time_lines(status: Status) -> list[Text | Flow]:
    """What the table prompt opens with. A campaign with nothing to remember has no lines."""
    foes = [
        f.name for key, f in status.fighters.items() if key in status.seated and not f.character.pc
    ]
    paused = [
        f"paused in round {status.round}" + (f", with {listed(foes, most=4)}" if foes else "")
    ]
    paused = paused if status.round else []
    paused += ["round resumes the interrupted one"] if status.waiting else []
    marked = sorted((one for one in status.characters if one.worn), key=lambda one: not one.pc)
    hurt = (f"{one.name}: {first_few(_marks(one), 3)}" for one in marked)
    label = "Hurt" if all(isinstance(one, Combatant) for one in marked) else "State"
    lines = [*_row("Fight", paused), *_row(label, hurt, "status"), *reminder_lines(status)]
    title = Text.assemble(
        ("Last time", STRONG), (f" (this is game session {status.session})", QUIET)
    )
    return [title, *lines] if lines else []

"""The table prompt's status bar: the round, the bowl, who is hurt, and the counters."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from gmtool.app.campaign.status import Status
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import fold
from gmtool.render.campaign.status import short_name
from gmtool.render.games.sheet import sheet_drawing
from gmtool.render.notebook.readings import counter_words

_MOST_ROWS = 2
_MOST_NAMES = 6
_BETWEEN = " · "


def _names(heroes: Sequence[Combatant]) -> str:
    """PCs first, and numbered copies together: `Zip, Thug 3/4`."""
    numbers: dict[str, list[str]] = {}
    for hero in sorted(heroes, key=lambda hero: not hero.pc):
        stem, _, number = hero.name.rpartition(" ")
        if stem and number.isdecimal():
            numbers.setdefault(f"{short_name(stem)} ", []).append(number)
        else:
            numbers[short_name(hero.name)] = []
    names = [
        stem + (f"×{len(found)}" if len(found) > _MOST_NAMES else "/".join(found))
        for stem, found in numbers.items()
    ]
    more = f" +{len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def _counters(status: Status) -> list[str]:
    """The PCs' first counter, the table's, then the PCs' others: the bar may be cut."""
    table = [counter_words(one.counter) for one in status.counters if one.owner is None]
    readings: dict[str, list[str]] = {}
    for one in sorted(status.counters, key=lambda one: one.counter.max is None):
        if one.pc and one.owner:
            same = readings.setdefault(fold(one.counter.name), [f"{one.counter.name}:"])
            same.append(f"{short_name(one.owner)} {one.counter.reading}")
    theirs = [f"{name} {', '.join(each)}" for name, *each in readings.values()]
    return [*theirs[:1], *table, *theirs[1:]]


def bar_pieces(status: Status, practice: bool) -> list[str]:
    pieces = ["Practice"] if practice else []
    pieces.append(f"Round {status.round}" if status.round else "No fight")
    pieces += ["round resumes the paused one"] if status.waiting else []
    if status.has_karma:
        pieces.append(f"Bowl {status.bowl.white} white, {status.bowl.black} black")
    hurt: dict[str, list[Combatant]] = {"Down": [], "Very Hurt": [], "Hurt": [], "Scratched": []}
    for hero in (fighter.character for fighter in status.fighters.values()):
        if any(hero.wounds) and (status.round or hero.pc):
            hurt["Down" if is_down(hero.wounds) else condition(hero.wounds)].append(hero)
    wounded = [f"{state}: {_names(heroes)}" for state, heroes in hurt.items() if heroes]
    out = [one.character for one in status.fighters.values() if one.character.out and status.round]
    wounded += [f"Out: {_names(out)}"] if out else []
    marks = {one.name: sheet_drawing(one.game).marks(one) for one in status.others if one.pc}
    wounded += [f"{short_name(name)}: {', '.join(own)}" for name, own in marks.items() if own]
    counters = _counters(status)
    unhurt = ["No one is hurt"] if status.fighters and not counters else []
    return pieces + (wounded or unhurt) + counters


def bar_rows(pieces: Sequence[str], width: int) -> list[str]:
    """The pieces on one row, or on two if they need it. What still doesn't fit is cut."""
    rows = [f" {pieces[0]}"] if pieces else []
    for piece in pieces[1:]:
        if len(rows) < _MOST_ROWS and cell_len(rows[-1] + _BETWEEN + piece) >= width:
            rows.append(f" {piece}")
        else:
            rows[-1] += _BETWEEN + piece
    return [row if cell_len(row) < width else f"{set_cell_size(row, width - 2)}…" for row in rows]

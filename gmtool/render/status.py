"""The state of the table and of a fight: in full, as reminders, and in the prompt's status bar."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.console import RenderableType
from rich.text import Text

from gmtool.app.status import Status
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import WOUND_LEVELS, condition, is_down, wound_penalty
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import rules_of
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import counted, first_few, listed, signed
from gmtool.render.games.sheet import sheet_drawing
from gmtool.render.grids import Cell, Fitted, grid
from gmtool.render.notebook import (
    counter_data,
    counter_pieces,
    counter_words,
    note_data,
    note_rows,
    note_text,
)
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View
from gmtool.render.tracks import (
    bowl_text,
    condition_text,
    effect_data,
    effect_text,
    level_widths,
    short_name,
    short_track,
    short_track_header,
)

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


def fighter_data(fighter: Fighter) -> dict[str, Any]:
    hero, stance = fighter.character, fighter.stance
    return {
        "name": hero.name,
        "role": hero.role,
        "track": dict(zip(WOUND_LEVELS, hero.track, strict=True)),
        "wounds": dict(zip(WOUND_LEVELS, hero.wounds, strict=True)),
        "condition": condition(hero.wounds),
        "penalty": wound_penalty(hero.wounds),
        "down": is_down(hero.wounds),
        "tactics": stance.tactics,
        "fresh": fighter.fresh,
        "carry": fighter.carry,
        "attacked": stance.attacked,
        "hidden": stance.hidden,
        "side": fighter.side,
        "out": hero.out,
        "effects": [effect_data(effect) for effect in hero.effects],
    }


def _other_data(one: Character) -> dict[str, Any]:
    own = sheet_drawing(one.game).data(one)
    return {
        "name": one.name,
        "role": one.role,
        "effects": list(map(effect_data, one.effects)),
    } | own


def status_data(status: Status) -> dict[str, Any]:
    return {
        "round": status.round or None,
        "fighters": [fighter_data(fighter) for fighter in status.fighters.values()],
        "session": status.session,
        "white": status.bowl.white,
        "black": status.bowl.black,
        "waiting": status.waiting,
        "others": [_other_data(one) for one in status.others],
    } | reminder_data(status)


def _speed(fighter: Fighter) -> str:
    carry = f" c{signed(fighter.carry)}" if fighter.carry else ""
    return signed(fighter.fresh) + carry


def _names(fighters: Sequence[Fighter]) -> str:
    """Copies in a row share their name: `Thug 1, 2, 5`."""
    names, last = [], None
    for fighter in fighters:
        mob, _, number = fighter.name.rpartition(" ")
        names.append(number if number.isdigit() and mob == last else fighter.name)
        last = mob if number.isdigit() else None
    return ", ".join(names)


def _by_condition(fighters: Sequence[Fighter]) -> Flow:
    """Many fighters in a line or two, worst off last."""
    groups: dict[str, list[Fighter]] = {}
    for fighter in sorted(fighters, key=lambda one: one.character.wounds[::-1]):
        groups.setdefault(condition(fighter.character.wounds), []).append(fighter)
    pieces = (
        Text.assemble(condition_text(group[0].character.wounds), f": {_names(group)}")
        for group in groups.values()
    )
    return Flow(Text(), pieces)


def _grouped(
    label: str, fighters: Sequence[Fighter], of: Callable[[Fighter], Iterable[str]]
) -> list[Flow]:
    """These go underneath, where they can't squeeze the tracks."""
    groups: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        if words := ", ".join(of(fighter)):
            groups.setdefault(words, []).append(fighter)
    pieces = [Text(f"{_names(group)}: {words}") for words, group in groups.items()]
    return [Flow(Text(f"{label}: ", QUIET), pieces)] if pieces else []


def _powers_in_play(fighter: Fighter) -> Iterator[str]:
    """The forms and timed powers that are on, and the uses left."""
    for power in () if fighter.character.down else fighter.character.powers:
        on = power.on and power.starts_off and power.lasts
        facts = [f"{power.rounds_left} rd" if power.rounds_left else "on"] if on else []
        facts += [] if power.left is None else [f"{power.left} left"]
        if facts:
            yield power.name if facts == ["on"] else f"{power.name} ({', '.join(facts)})"


def _under_the_rows(fighters: Sequence[Fighter]) -> list[Flow]:
    effects = _grouped("Effects", fighters, lambda one: map(effect_text, one.character.effects))
    return [*effects, *_grouped("Powers", fighters, _powers_in_play)]


def fighter_lines(
    fighters: Sequence[Fighter], fighting: bool, has_row: Callable[[Fighter], bool] = lambda _: True
) -> list[RenderableType]:
    """A row for some fighters, and a line or two for the others."""
    shown, rest = [f for f in fighters if has_row(f)], [f for f in fighters if not has_row(f)]
    lines = [_rows(shown, fighting)] if shown else []
    return [*lines, *([_by_condition(rest)] if rest else []), *_under_the_rows(fighters)]


_EVER_FEWER_ROWS: tuple[Callable[[Fighter], bool], ...] = (
    lambda _: True,
    lambda fighter: fighter.character.pc or not fighter.character.down,
    lambda fighter: fighter.character.pc,
    lambda _: False,
)


def _turn(fighter: Fighter) -> str:
    if fighter.character.down or fighter.character.out:
        return "hidden" if fighter.stance.hidden else "down" if fighter.character.down else "out"
    if fighter.stance.attacked:
        return f"{fighter.attacks_left} more" if fighter.attacks_left > 0 else "acted"
    return "hidden" if fighter.stance.hidden else "" if fighter.side == "bystander" else "to act"


def _rows(fighters: Sequence[Fighter], fighting: bool) -> RenderableType:
    widths = level_widths([fighter.character.track for fighter in fighters])
    has_sides = any(one.side != ("ally" if one.character.pc else "foe") for one in fighters)
    rows: list[list[Cell]] = []
    for fighter in fighters:
        hero, stance = fighter.character, fighter.stance
        row: list[Cell] = [
            Text(short_name(hero.name), STRONG if hero.pc else ""),
            short_track(hero.track, hero.wounds, widths),
            condition_text(hero.wounds),
        ]
        if fighting:
            row += ["", ""] if hero.down else [signed(stance.tactics), _speed(fighter)]
            row += [_turn(fighter), *([fighter.side] if has_sides else [])]
        rows.append(row)
    headers = ["", short_track_header(widths), "Wounds"]
    headers += ["Tactics", "Speed", "Turn"] if fighting else []
    if fighting and has_sides:
        headers[3:] = ["Tac", "Speed", "Turn", "Side"]
    if fighting and not any(fighter.rules.splits_speed for fighter in fighters):
        rows, headers = [row[:4] + row[5:] for row in rows], headers[:4] + headers[5:]
    return grid(rows, headers, "nnnrnnn", spare=(1, 6, 5, 3, 4))


def _footer(status: Status) -> list[Flow]:
    pieces = [bowl_text(status.bowl)] if status.has_karma else []
    if status.round and any(fighter.carry for fighter in status.fighters.values()):
        pieces.append(Text("c is carried Speed", QUIET))
    return [Flow(Text(), pieces)] if pieces else []


def fight_layouts(status: Status) -> list[list[RenderableType]]:
    """The fight, ever shorter."""
    fighters, title = list(status.fighters.values()), Text(f"Round {status.round}", STRONG)
    rows = (fighter_lines(fighters, fighting=True, has_row=one) for one in _EVER_FEWER_ROWS)
    return [[title, *lines, *counter_lines(status), *_footer(status)] for lines in rows]


def fight_lines(status: Status) -> list[RenderableType]:
    return [Fitted(fight_layouts(status)[:2])]


def _brief_line(one: Character) -> Flow:
    pieces = [*sheet_drawing(one.game).brief(one), *map(effect_text, one.effects)]
    return Flow(Text(f"{one.name}  ", STRONG), map(Text, pieces))


def status_view(status: Status) -> View:
    if status.round:
        lines = fight_lines(status)
    else:
        lines = [Text(f"Game session {status.session}, no fight", STRONG)]
        lines += [
            *fighter_lines([*status.fighters.values()], fighting=False),
            *map(_brief_line, status.others),
        ]
        lines += [*_footer(status), *reminder_lines(status)]
    if status.waiting:
        lines.append(Text("An interrupted round is waiting: round resumes it.", WARN))
    return View(status_data(status), lines)


_MOST_ROWS = 2
_MOST_NAMES = 6
_BETWEEN = " · "


def _short_names(heroes: Sequence[Combatant]) -> str:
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
    wounded = [f"{state}: {_short_names(heroes)}" for state, heroes in hurt.items() if heroes]
    out = [one.character for one in status.fighters.values() if one.character.out and status.round]
    wounded += [f"Out: {_short_names(out)}"] if out else []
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

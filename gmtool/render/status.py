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
from gmtool.core.games.registry import GAMES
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
from gmtool.render.sheets.power_words import comes_and_goes
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View
from gmtool.render.tracks import (
    bowl_text,
    condition_text,
    effect_data,
    effect_texts,
    level_widths,
    short_name,
    short_track,
    short_track_header,
)

_LABEL_WIDTH = 9
_MOST_PIECES = 8
_MOST_NOTE_LETTERS = 110
_MOST_BAR_ROWS = 2
_MOST_BAR_NAMES = 6
_BETWEEN = " · "
_NUMBER_COLUMNS = ("Tactics", "Carried", "Speed")

_WHO_HAS_A_ROW: tuple[Callable[[Fighter], bool], ...] = (
    lambda _: True,
    lambda fighter: fighter.character.pc or not fighter.character.down,
    lambda fighter: fighter.character.pc,
    lambda _: False,
)
"""A test for each layout of a fight, from the longest to the shortest."""


# As data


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
        "busy": hero.busy_with is not None,
        "blocked": {power.name: why for power in hero.powers if (why := hero.blocker(power))},
        "effects": [effect_data(effect) for effect in hero.effects],
    }


def _noncombatant_data(character: Character) -> dict[str, Any]:
    return {
        "name": character.name,
        "role": character.role,
        "effects": list(map(effect_data, character.effects)),
    } | sheet_drawing(character.game).data(character)


def _unspent_points(status: Status) -> dict[str, int]:
    """By name, for each PC who has any."""
    points = {pc.name: rules_of(pc.game).points(pc) for pc in status.characters if pc.pc}
    return {name: left for name, left in points.items() if left}


def status_data(status: Status) -> dict[str, Any]:
    return {
        "round": status.round or None,
        "fighters": [fighter_data(fighter) for fighter in status.fighters.values()],
        "session": status.session,
        "white": status.bowl.white,
        "black": status.bowl.black,
        "waiting": status.waiting,
        "others": list(map(_noncombatant_data, status.others)),
        "counters": list(map(counter_data, status.counters)),
        "entries": list(map(note_data, status.notes)),
        "encounters": list(status.encounters),
        "unspent": _unspent_points(status),
    }


# Reminders


def _labeled_row(label: str, pieces: Iterable[Text | str], more: str = "") -> list[Flow]:
    """No line if there are no pieces. A long row is cut if `more` names a command that has all."""
    texts = [Text(piece) if isinstance(piece, str) else piece for piece in pieces]
    if more and len(texts) > _MOST_PIECES:
        texts[_MOST_PIECES:] = [Text(f"{len(texts) - _MOST_PIECES} more: see {more}", QUIET)]
    return [Flow(Text(f"{label:<{_LABEL_WIDTH}} ", QUIET), texts)] if texts else []


def _counter_lines(status: Status) -> list[Flow]:
    return _labeled_row("Counters", counter_pieces(status.counters), "count")


def _reminder_lines(status: Status) -> list[Flow]:
    """What `status` adds outside a fight."""
    unspent = (f"{name} {counted(left, 'point')}" for name, left in _unspent_points(status).items())
    notes = [note_text(note, most=_MOST_NOTE_LETTERS) for note in status.notes]
    return [
        *_labeled_row("Unspent", unspent),
        *_counter_lines(status),
        *_labeled_row("Prepared", status.encounters, "encounter"),
        *note_rows("Notes", notes, _LABEL_WIDTH),
    ]


def _marks(character: Character) -> list[str]:
    """What play has done to her: wounds, her game's own marks, and effects."""
    marks = []
    if isinstance(character, Combatant) and any(character.wounds):
        marks.append(condition(character.wounds))
    marks += sheet_drawing(character.game).marks(character)
    return marks + [effect.name for effect in character.effects]


def _paused_fight(status: Status) -> Iterator[str]:
    if status.round:
        foes = [
            fighter.name
            for key, fighter in status.fighters.items()
            if key in status.seated and not fighter.character.pc
        ]
        yield f"paused in round {status.round}" + (f", with {listed(foes, most=4)}" if foes else "")
    if status.waiting:
        yield "round resumes the interrupted one"


def last_time_lines(status: Status) -> list[Text | Flow]:
    """What the table prompt opens with. A campaign with nothing to remember has no lines."""
    worn = [character for character in status.characters if character.worn]
    worn.sort(key=lambda character: not character.pc)
    marks = (f"{character.name}: {first_few(_marks(character), 3)}" for character in worn)
    label = "Hurt" if all(isinstance(character, Combatant) for character in worn) else "State"
    lines = [
        *_labeled_row("Fight", _paused_fight(status)),
        *_labeled_row(label, marks, "status"),
        *_reminder_lines(status),
    ]
    title = Text.assemble(
        ("Last time", STRONG), (f" (this is game session {status.session})", QUIET)
    )
    return [title, *lines] if lines else []


# The fighters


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
    for fighter in sorted(fighters, key=lambda fighter: fighter.character.wounds[::-1]):
        groups.setdefault(condition(fighter.character.wounds), []).append(fighter)
    pieces = (
        Text.assemble(condition_text(group[0].character.wounds), f": {_names(group)}")
        for group in groups.values()
    )
    return Flow(Text(), pieces)


def _grouped(
    label: str, fighters: Sequence[Fighter], words_of: Callable[[Fighter], Iterable[str]]
) -> list[Flow]:
    """One line, in which the fighters who have the same words share a piece."""
    groups: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        if words := ", ".join(words_of(fighter)):
            groups.setdefault(words, []).append(fighter)
    pieces = [Text(f"{_names(group)}: {words}") for words, group in groups.items()]
    return [Flow(Text(f"{label}: ", QUIET), pieces)] if pieces else []


def _powers_in_play(fighter: Fighter) -> Iterator[str]:
    """The powers that have been switched on or are blocked, and what is left of each."""
    hero = fighter.character
    if hero.down:
        return
    for power in hero.powers:
        facts = []
        if power.on and comes_and_goes(power):
            facts.append(counted(power.rounds_left, "round") if power.rounds_left else "on")
        if power.pool:
            facts.append(f"soaks {power.pool} more")
        if power.left is not None:
            facts.append(f"{counted(power.left, 'use') if power.left else 'no uses'} left")
        if blocker := hero.blocker(power):
            facts.append(f"blocked {blocker}")
        if facts:
            yield power.name if facts == ["on"] else f"{power.name} ({', '.join(facts)})"


def _effects_in_play(fighter: Fighter) -> list[str]:
    return effect_texts(fighter.character.effects, aloud=True)


def _turn_words(fighter: Fighter) -> str:
    hero, hidden = fighter.character, fighter.stance.hidden
    if fighter.stance.attacked and not (hero.down or hero.out):
        return f"{fighter.attacks_left} more" if fighter.attacks_left > 0 else "acted"
    if hidden:
        return "hidden"
    if hero.down:
        return "down"
    if hero.out:
        return "out"
    if hero.busy_with:
        return "busy"
    return "" if fighter.side == "bystander" else "to act"


def _is_on_usual_side(fighter: Fighter) -> bool:
    return fighter.side == ("ally" if fighter.character.pc else "foe")


def _fight_columns(fighters: Sequence[Fighter]) -> dict[str, list[str]]:
    """Each column's cells, by its title. One that would say nothing of anyone is left out."""

    def numbers(of: Callable[[Fighter], int], zero: str = "0") -> list[str]:
        return [
            "" if fighter.character.down else signed(of(fighter)) if of(fighter) else zero
            for fighter in fighters
        ]

    columns: dict[str, list[str]] = {
        "Tactics": numbers(lambda fighter: fighter.stance.tactics, zero=""),
        "Speed": numbers(lambda fighter: fighter.fresh),
        "Carried": numbers(lambda fighter: fighter.carry, zero=""),
        "Turn": list(map(_turn_words, fighters)),
        "Side": [fighter.side for fighter in fighters],
    }
    if not any(fighter.rules.splits_speed for fighter in fighters):
        del columns["Speed"]
    if all(map(_is_on_usual_side, fighters)):
        del columns["Side"]
    return {title: cells for title, cells in columns.items() if any(cells)}


def _fighter_grid(fighters: Sequence[Fighter], fighting: bool) -> RenderableType:
    heroes = [fighter.character for fighter in fighters]
    widths = level_widths([hero.track for hero in heroes])
    track = short_track_header(widths)
    columns: dict[str, Sequence[Cell]] = {
        "": [Text(short_name(hero.name), STRONG if hero.pc else "") for hero in heroes],
        track: [short_track(hero.track, hero.wounds, widths) for hero in heroes],
        "Wounds": [condition_text(hero.wounds) for hero in heroes],
        **(_fight_columns(fighters) if fighting else {}),
    }
    titles = list(columns)
    align = "".join("r" if title in _NUMBER_COLUMNS else "n" for title in titles)
    spare = [
        titles.index(title)
        for title in (track, "Side", "Turn", *_NUMBER_COLUMNS)
        if title in columns
    ]
    return grid(zip(*columns.values(), strict=True), titles, align, spare)


def fighter_lines(
    fighters: Sequence[Fighter], fighting: bool, has_row: Callable[[Fighter], bool] = lambda _: True
) -> list[RenderableType]:
    """A row for each fighter who passes `has_row`, and a line or two for the others."""
    lines: list[RenderableType] = []
    if in_rows := [fighter for fighter in fighters if has_row(fighter)]:
        lines.append(_fighter_grid(in_rows, fighting))
    if others := [fighter for fighter in fighters if not has_row(fighter)]:
        lines.append(_by_condition(others))
    # These go underneath, where they can't squeeze the tracks.
    lines += _grouped("Effects", fighters, _effects_in_play)
    lines += _grouped("Powers", fighters, _powers_in_play)
    return lines


def _footer(status: Status) -> list[Flow]:
    return [Flow(Text(), [bowl_text(status.bowl)])] if status.has_karma else []


def fight_layouts(status: Status) -> list[list[RenderableType]]:
    """Ways to show the fight, from the longest to the shortest."""
    fighters, title = list(status.fighters.values()), Text(f"Round {status.round}", STRONG)
    bodies = (fighter_lines(fighters, fighting=True, has_row=test) for test in _WHO_HAS_A_ROW)
    return [[title, *body, *_counter_lines(status), *_footer(status)] for body in bodies]


def fight_lines(status: Status) -> list[RenderableType]:
    """The fight in full. If that overflows the screen, the NPCs who are down lose their rows."""
    return [Fitted(fight_layouts(status)[:2])]


def _brief_line(character: Character) -> Flow:
    pieces = [*sheet_drawing(character.game).brief(character), *effect_texts(character.effects)]
    return Flow(Text(f"{character.name}  ", STRONG), map(Text, pieces))


def status_view(status: Status) -> View:
    if status.round:
        lines = fight_lines(status)
    else:
        fights = status.fighters or GAMES[status.usual_game].combat
        lines = [Text(f"Game session {status.session}{', no fight' if fights else ''}", STRONG)]
        lines += [
            *fighter_lines([*status.fighters.values()], fighting=False),
            *map(_brief_line, status.others),
        ]
        lines += [*_footer(status), *_reminder_lines(status)]
    if status.waiting:
        lines.append(Text("An interrupted round is waiting: round resumes it.", WARN))
    return View(status_data(status), lines)


# The status bar


def _short_names(heroes: Sequence[Combatant]) -> str:
    """PCs first, and numbered copies together: `Zip, Thug 3/4`."""
    mobs: dict[str, list[str]] = {}
    for hero in sorted(heroes, key=lambda hero: not hero.pc):
        stem, _, number = hero.name.rpartition(" ")
        if stem and number.isdecimal():
            mobs.setdefault(f"{short_name(stem)} ", []).append(number)
        else:
            mobs[short_name(hero.name)] = []
    names = [
        stem + (f"×{len(numbers)}" if len(numbers) > _MOST_BAR_NAMES else "/".join(numbers))
        for stem, numbers in mobs.items()
    ]
    more = f" +{len(names) - _MOST_BAR_NAMES} more" if len(names) > _MOST_BAR_NAMES else ""
    return ", ".join(names[:_MOST_BAR_NAMES]) + more


def _bar_counters(status: Status) -> list[str]:
    """The PCs' first counter, then the table's, then the PCs' others, since the end may be cut."""
    of_table = [counter_words(owned.counter) for owned in status.counters if owned.owner is None]
    by_name: dict[str, list[str]] = {}
    for owned in sorted(status.counters, key=lambda owned: owned.counter.max is None):
        if owned.pc and owned.owner:
            words = by_name.setdefault(fold(owned.counter.name), [f"{owned.counter.name}:"])
            words.append(f"{short_name(owned.owner)} {owned.counter.reading}")
    of_pcs = [f"{label} {', '.join(readings)}" for label, *readings in by_name.values()]
    return [*of_pcs[:1], *of_table, *of_pcs[1:]]


def _bar_harm(status: Status) -> Iterator[str]:
    """Who is wounded, the worst first, then who is out, then the marks on PCs with no track."""
    heroes = [fighter.character for fighter in status.fighters.values()]
    hurt: dict[str, list[Combatant]] = {"Down": [], "Very Hurt": [], "Hurt": [], "Scratched": []}
    for hero in heroes:
        if any(hero.wounds) and (status.round or hero.pc):
            hurt["Down" if is_down(hero.wounds) else condition(hero.wounds)].append(hero)
    if status.round:
        hurt["Out"] = [hero for hero in heroes if hero.out]
    for state, group in hurt.items():
        if group:
            yield f"{state}: {_short_names(group)}"
    for character in status.others:
        if character.pc and (marks := sheet_drawing(character.game).marks(character)):
            yield f"{short_name(character.name)}: {', '.join(marks)}"


def bar_pieces(status: Status, practice: bool) -> list[str]:
    pieces = ["Practice"] if practice else []
    pieces.append(f"Round {status.round}" if status.round else "No fight")
    if status.waiting:
        pieces.append("round resumes the paused one")
    if status.has_karma:
        pieces.append(f"Bowl {status.bowl.white} white, {status.bowl.black} black")
    news = [*_bar_harm(status), *_bar_counters(status)]
    if status.fighters and not news:
        news = ["No one is hurt"]
    return pieces + news


def bar_rows(pieces: Sequence[str], width: int) -> list[str]:
    """The pieces on one row, or on two if they need it. What still doesn't fit is cut."""
    rows = [f" {pieces[0]}"] if pieces else []
    for piece in pieces[1:]:
        if len(rows) < _MOST_BAR_ROWS and cell_len(rows[-1] + _BETWEEN + piece) >= width:
            rows.append(f" {piece}")
        else:
            rows[-1] += _BETWEEN + piece
    return [row if cell_len(row) < width else f"{set_cell_size(row, width - 2)}…" for row in rows]

"""The state of the table and of a fight."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.campaign.status import Status
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import WOUND_LEVELS, condition, is_down, wound_penalty
from gmtool.core.games.characters import Character
from gmtool.core.text.phrases import signed
from gmtool.render.campaign.reminders import counter_lines, reminder_data, reminder_lines
from gmtool.render.combat.tracks import (
    bowl_text,
    condition_text,
    effect_data,
    effect_text,
    level_widths,
    short_track,
    short_track_header,
)
from gmtool.render.games.sheet import sheet_drawing
from gmtool.render.grids import Cell, Fitted, grid
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View

_NAME_WIDTH = 18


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


def short_name(name: str) -> str:
    """Cut in the middle, since a copy's number is at the end."""
    return name if len(name) <= _NAME_WIDTH else f"{name[: _NAME_WIDTH - 5]}…{name[-4:]}"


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

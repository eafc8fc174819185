"""The state of the table and of a fight."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.campaign.status import Status
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.wounds import WOUND_LEVELS, condition, is_down, wound_penalty
from gmtool.core.games.characters import Character
from gmtool.core.text.phrases import signed
from gmtool.render.combat.tracks import (
    bowl_text,
    condition_text,
    effect_text,
    level_widths,
    short_track,
    short_track_header,
)
from gmtool.render.games.sheet import sheet_drawing
from gmtool.render.grids import Cell, grid
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View

_NAME_WIDTH = 18
_ROWS_ON_A_SCREEN = 18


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
        "effects": [vars(effect) for effect in hero.effects],
    }


def status_data(status: Status) -> dict[str, Any]:
    return {
        "round": status.round or None,
        "fighters": [fighter_data(fighter) for fighter in status.fighters.values()],
        "session": status.session,
        "white": status.bowl.white,
        "black": status.bowl.black,
        "waiting": status.waiting,
    }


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


def fighter_lines(
    status: Status, fighting: bool = True, room: int = _ROWS_ON_A_SCREEN
) -> list[RenderableType]:
    """A row a fighter. Past `room`, fallen NPCs share a line; under a long round, all NPCs do."""
    everyone = shown = list(status.fighters.values())
    if len(shown) > room:
        shown = [f for f in everyone if f.character.pc or not is_down(f.character.wounds)]
    if len(shown) >= room < len(everyone) and room < _ROWS_ON_A_SCREEN:
        shown = [f for f in shown if f.character.pc]
    rest = [fighter for fighter in everyone if not any(fighter is one for one in shown)]
    lines = [_rows(shown, fighting)] if shown else []
    return [*lines, *([_by_condition(rest)] if rest else []), *_effects(everyone)]


def _effects(fighters: Sequence[Fighter]) -> list[Flow]:
    """Effects go underneath, where they can't squeeze the tracks."""
    affected: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        for effect in fighter.character.effects:
            affected.setdefault(effect_text(effect), []).append(fighter)
    pieces = [Text(f"{_names(group)}: {effect}") for effect, group in affected.items()]
    return [Flow(Text("Effects: ", QUIET), pieces)] if pieces else []


def _rows(fighters: Sequence[Fighter], fighting: bool) -> RenderableType:
    widths = level_widths([fighter.character.track for fighter in fighters])
    rows: list[list[Cell]] = []
    for fighter in fighters:
        hero, stance = fighter.character, fighter.stance
        row: list[Cell] = [
            Text(short_name(hero.name), STRONG if hero.pc else ""),
            short_track(hero.track, hero.wounds, widths),
            condition_text(hero.wounds),
        ]
        if fighting and not is_down(hero.wounds):
            turn = "acted" if stance.attacked else "hidden" if stance.hidden else "to act"
            row += [signed(stance.tactics), _speed(fighter), turn]
        elif fighting:
            row += ["", "", "hidden" if stance.hidden else "down"]
        rows.append(row)
    headers = ["", short_track_header(widths), "Wounds", "Tactics", "Speed", "Turn"]
    return grid(rows, headers[: 6 if fighting else 3], "lnnrnn")


def _footer(status: Status) -> Flow:
    pieces = [bowl_text(status.bowl)]
    if status.round and any(fighter.carry for fighter in status.fighters.values()):
        pieces.append(Text("c is carried Speed", QUIET))
    return Flow(Text(), pieces)


def fight_lines(status: Status, lines_above: int = 0) -> list[RenderableType]:
    rows = fighter_lines(status, room=_ROWS_ON_A_SCREEN - lines_above)
    return [Text(f"Round {status.round}", STRONG), *rows, _footer(status)]


def _brief_line(one: Character) -> Flow:
    pieces = [*sheet_drawing(one.game).brief(one), *map(effect_text, one.effects)]
    return Flow(Text(f"{one.name}  ", STRONG), map(Text, pieces))


def status_view(status: Status) -> View:
    if status.round:
        lines = fight_lines(status)
    else:
        lines = [Text(f"Game session {status.session}, no fight", STRONG)]
        lines += [*fighter_lines(status, fighting=False), *map(_brief_line, status.others)]
        lines.append(_footer(status))
    if status.waiting:
        lines.append(Text("An interrupted round is waiting: round resumes it.", WARN))
    return View(status_data(status), lines)

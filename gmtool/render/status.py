"""The state of the table and of a fight."""

from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.status import Status
from gmtool.core.characters import Adventurer
from gmtool.core.fighters import Fighter
from gmtool.core.phrases import listed, signed
from gmtool.core.wounds import WOUND_LEVELS, condition, is_down, wound_penalty
from gmtool.render.grids import Cell, grid
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View
from gmtool.render.tracks import (
    bowl_text,
    condition_text,
    effect_text,
    level_widths,
    short_track,
    short_track_header,
)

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


def fighter_lines(status: Status, fighting: bool = True) -> list[RenderableType]:
    """A row a fighter. Effects go underneath, where they can't squeeze the tracks."""
    fighters = list(status.fighters.values())
    if not fighters:
        return []
    widths = level_widths([fighter.character.track for fighter in fighters])
    rows: list[list[Cell]] = []
    affected: dict[str, list[str]] = {}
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
        for effect in hero.effects:
            affected.setdefault(effect_text(effect), []).append(hero.name)
    headers = ["", short_track_header(widths), "Wounds", "Tactics", "Speed", "Turn"]
    lines: list[RenderableType] = [grid(rows, headers[: 6 if fighting else 3], "lnnrnn")]
    if affected:
        pieces = (Text(f"{listed(names, most=4)}: {e}") for e, names in affected.items())
        lines.append(Flow(Text("Effects: ", QUIET), pieces))
    return lines


def _footer(status: Status) -> Flow:
    pieces = [bowl_text(status.bowl)]
    if status.round and any(fighter.carry for fighter in status.fighters.values()):
        pieces.append(Text("c is carried Speed", QUIET))
    return Flow(Text(), pieces)


def fight_lines(status: Status) -> list[RenderableType]:
    return [Text(f"Round {status.round}", STRONG), *fighter_lines(status), _footer(status)]


def _adventurer_line(adventurer: Adventurer) -> Flow:
    pieces = [f"{adventurer.character_class} {adventurer.level}".strip()]
    pieces += [f"{bleed.ability.upper()} bled" for bleed in adventurer.bleeds]
    pieces += map(effect_text, adventurer.effects)
    return Flow(Text(f"{adventurer.name}  ", STRONG), map(Text, pieces))


def status_view(status: Status) -> View:
    if status.round:
        lines = fight_lines(status)
    else:
        lines = [Text(f"Game session {status.session}, no fight", STRONG)]
        lines += [*fighter_lines(status, False), *map(_adventurer_line, status.adventurers)]
        lines.append(_footer(status))
    if status.waiting:
        lines.append(Text("An interrupted round is waiting: round resumes it.", WARN))
    return View(status_data(status), lines)

"""The players' view in a terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.players.rolls import PublicRoll
from gmtool.app.players.table import MEND_IT, UNREADABLE, PublicEnemy, PublicTable
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import Character
from gmtool.core.games.labyrinth.abilities import Adventurer, current_rung, rungs_bled
from gmtool.core.games.superfudge.traits import Super
from gmtool.core.text.phrases import signed
from gmtool.render.campaign.status import short_name
from gmtool.render.combat.tracks import (
    bowl_text,
    condition_text,
    effect_text,
    level_widths,
    short_track,
    short_track_header,
)
from gmtool.render.grids import Cell, grid
from gmtool.render.players.data import mob_and_number, roll_data, table_data
from gmtool.render.terminal import BAD, GOOD, QUIET, STRONG, WARN, Flow, View, labeled

_MOST_ROLLS = 8


def players_view(table: PublicTable) -> View:
    title = f"Round {table.round}" if table.round else f"Game session {table.session}"
    heading = [Text(title, STRONG), *([bowl_text(table.bowl)] if table.bowl else [])]
    sheets = [pc.sheet for pc in table.party]
    lines: list[RenderableType] = [Flow(Text(), heading)]
    if table.stale:
        lines.append(labeled("Note:", f"{UNREADABLE} {MEND_IT}", style=WARN))
    lines += _hero_lines([sheet for sheet in sheets if isinstance(sheet, Super)])
    lines += _adventurer_lines([s for s in sheets if isinstance(s, Adventurer)], table.ladder)
    lines += _effect_lines(sheets)
    if table.enemies:
        lines += [Text(), Text("Enemies", QUIET), *_enemy_lines(table.enemies)]
    if table.rolls:
        lines += [Text(), Text("Latest rolls", QUIET), *map(_roll_line, table.rolls[:_MOST_ROLLS])]
    return View(table_data(table), lines)


def _hero_lines(heroes: Sequence[Super]) -> list[RenderableType]:
    widths = level_widths([hero.track for hero in heroes])
    rows: list[list[Cell]] = [
        [
            Text(short_name(hero.name), STRONG),
            short_track(hero.track, hero.wounds, widths),
            condition_text(hero.wounds),
            str(hero.fudge_points),
        ]
        for hero in heroes
    ]
    headers = ("", short_track_header(widths), "Wounds", "Fudge points")
    return [grid(rows, headers, "lnnr")] if rows else []


def _adventurer_lines(adventurers: Sequence[Adventurer], ladder: str) -> list[RenderableType]:
    lines: list[RenderableType] = []
    for one in adventurers:
        pieces = [Text(f"{one.character_class or 'level'} {one.level}")]
        for ability in one.scores:
            rung, bled = current_rung(one, ability), rungs_bled(one, ability)
            words = f"{ability.upper()} {'bled to ' if bled else ''}{rung_word(rung, ladder)}"
            pieces += [Text(words, WARN if bled else "")] if rung or bled else []
        lines.append(Flow(Text(f"{short_name(one.name)}  ", STRONG), pieces))
    return lines


def _effect_lines(sheets: Sequence[Character]) -> list[RenderableType]:
    pieces = [Text(f"{one.name}: {effect_text(e)}") for one in sheets for e in one.effects]
    return [Flow(Text("Effects: ", QUIET), pieces)] if pieces else []


def _spans(numbers: Sequence[int]) -> str:
    """1, 2, 3, 5 as `1-3, 5`."""
    runs = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _enemy_lines(enemies: Sequence[PublicEnemy]) -> list[RenderableType]:
    """Copies in the same condition share a piece, so that a mob takes a line or two."""
    alike: dict[tuple[str, str, bool], list[int]] = {}
    powers: dict[str, None] = {}
    for enemy in enemies:
        mob, number = mob_and_number(enemy.name)
        alike.setdefault((mob, enemy.condition, enemy.down), []).extend(filter(None, [number]))
        powers |= {f"{mob}: {power.name}": None for power in enemy.powers}
    pieces = [
        Text.assemble((f"{mob} {_spans(numbers)}".strip(), STRONG), " ", (state, BAD * down))
        for (mob, state, down), numbers in alike.items()
    ]
    lines: list[RenderableType] = [Flow(Text("  "), pieces)]
    return lines + [Flow(Text("  Powers: ", QUIET), map(Text, powers))] * bool(powers)


def _roll_line(roll: PublicRoll) -> Flow:
    data = roll_data(roll)
    pieces = [Text(data["what"])]
    for own in data["dice"]:
        is_check = data["kind"] == "check"
        piece = Text("" if is_check else f"{own['title']} ")
        piece.append(f"[{' '.join(own['faces'])}] " if own["faces"] else "", "cyan")
        rung = f" {own['rung']}" if is_check and own["rung"] else ""
        pieces.append(piece.append(signed(own["total"]) + rung, STRONG))
    color = {True: GOOD, False: BAD, None: ""}[data["good"]]
    pieces += [Text(data["result"], f"bold {color}"), Text(data["note"], "italic")]
    return Flow(Text("  "), filter(None, pieces))

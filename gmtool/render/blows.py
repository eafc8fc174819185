"""Blows: itemized for an attack, a line each for a round."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.exchanges import Exchanged, blow_result
from gmtool.core.blows import Blow
from gmtool.core.phrases import signed
from gmtool.core.rolls import Roll
from gmtool.render.grids import Cell, grid
from gmtool.render.rolls import roll_data, term_text
from gmtool.render.status import fight_lines, short_name, status_data
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, View
from gmtool.render.tracks import condition_text, track_line

_MOST_ITEMIZED = 2


def blow_data(blow: Blow) -> dict[str, Any]:
    return {
        "attacker": blow.attacker.name,
        "defender": blow.defender.name,
        "offense": roll_data(blow.offense),
        "defense": roll_data(blow.defense) if blow.defense else None,
        "outcome": blow.outcome,
        "margin": blow.margin,
        "wound": blow.wound,
        "marked": blow.marked,
        "karma": blow.karma,
    }


def result_text(blow: Blow) -> Text:
    if blow.defense is None:
        why = "attacker" if blow.outcome == "lost" else "target"
        return Text(f"{blow.outcome}: {why} down", QUIET)
    text = Text(blow_result(blow), f"bold {BAD}" if blow.wound else "")
    return text.append(f" ({blow.karma} die)", WARN) if blow.karma else text


def _roll_line(label: str, roll: Roll) -> Flow:
    head = Text.assemble((f"  {label} ", QUIET), (f"{signed(roll.total):>3}", STRONG), " = ")
    return Flow(head, map(term_text, roll.terms))


def itemized(blow: Blow, number: str = "") -> list[RenderableType]:
    lines: list[RenderableType] = [
        Text.assemble(
            (number, QUIET),
            (blow.attacker.name, STRONG),
            " attacks ",
            (blow.defender.name, STRONG),
            f" with {blow.offense.title}",
        ),
        _roll_line("Offense", blow.offense),
    ]
    if blow.defense is None:
        return [*lines, Text("  ").append_text(result_text(blow))]
    margin = Text.assemble(("  Margin  ", QUIET), (f"{signed(blow.margin or 0):>3}", STRONG), "   ")
    return [*lines, _roll_line("Defense", blow.defense), margin.append_text(result_text(blow))]


def _tracks(blows: Sequence[Blow]) -> list[RenderableType]:
    lines: list[RenderableType] = []
    for blow in {blow.defender.key: blow for blow in blows}.values():
        lines.append(Text.assemble((blow.defender.name, STRONG), ": ", condition_text(blow.wounds)))
        lines.append(track_line(blow.track, blow.wounds))
    return lines


def blow_lines(blows: Sequence[Blow], first: int = 1) -> RenderableType:
    rows: list[list[Cell]] = [
        [
            Text(str(number), QUIET),
            f"{short_name(blow.attacker.name)} → {short_name(blow.defender.name)}",
            f"{blow.offense.total:>2}" + (f" vs {blow.defense.total:>2}" if blow.defense else ""),
            result_text(blow),
        ]
        for number, blow in enumerate(blows, first)
    ]
    return grid(rows, align="rnn")


def exchanged_view(result: Exchanged, verbose: bool = False) -> View:
    blows = result.blows
    flags = ["amended"] * result.amended + ["not saved"] * (not result.saved)
    caption = f"Round {result.round}" if result.round else ""
    caption += " blows" if result.kind == "round" else ""
    caption = f"{caption} ({', '.join(flags)})".strip() if flags else caption
    lines: list[RenderableType] = [Text(caption, STRONG)] if caption else []
    if verbose or (result.kind == "attack" and len(blows) <= _MOST_ITEMIZED):
        for number, blow in enumerate(blows, 1):
            lines += itemized(blow, f"{number}. " if len(blows) > 1 else "")
    else:
        lines.append(blow_lines(blows))
    lines += fight_lines(result.status) if result.status else _tracks(blows)
    data = {
        "blows": [blow_data(blow) for blow in blows],
        "round": result.round or None,
        "saved": result.saved,
    }
    if result.status:
        data["fighters"] = status_data(result.status)["fighters"]
    return View(data, lines)

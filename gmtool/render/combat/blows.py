"""Blows: itemized for an attack, a line each for a round."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.combat.exchanges import Exchanged, blow_result
from gmtool.core.combat.blows import Blow
from gmtool.core.dice.rolls import Roll
from gmtool.core.text.phrases import listed, present, signed
from gmtool.render.campaign.status import fight_lines, short_name, status_data
from gmtool.render.combat.tracks import condition_text, track_line
from gmtool.render.grids import Cell, grid
from gmtool.render.rolls import roll_data, term_text
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, View

_MOST_ITEMIZED = 3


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


def _offense_lines(blow: Blow, targets: str, number: str = "") -> list[RenderableType]:
    heading = Text.assemble(
        (number, QUIET),
        (blow.attacker.name, STRONG),
        " attacks ",
        (targets, STRONG),
        f" with {blow.offense.title}",
    )
    return [heading, _roll_line("Offense", blow.offense)]


def _defense_lines(blow: Blow) -> list[RenderableType]:
    if blow.defense is None:
        return [Text("  ").append_text(result_text(blow))]
    margin = Text.assemble(("  Margin  ", QUIET), (f"{signed(blow.margin or 0):>3}", STRONG), "   ")
    return [_roll_line("Defense", blow.defense), margin.append_text(result_text(blow))]


def itemized(blows: Sequence[Blow]) -> list[RenderableType]:
    lines: list[RenderableType] = []
    for number, blow in enumerate(blows, 1):
        lines += _offense_lines(blow, blow.defender.name, f"{number}. " if blows[1:] else "")
        lines += _defense_lines(blow)
    return lines


def _sweep(blows: Sequence[Blow]) -> list[RenderableType]:
    """One offense, then each target's defense and track."""
    lines = _offense_lines(blows[0], listed(blow.defender.name for blow in blows))
    for number, blow in enumerate(blows, 1):
        name, track = _tracks([blow], f"{number}. ")
        lines += [name, *_defense_lines(blow), track]
    return lines


def _tracks(blows: Sequence[Blow], number: str = "") -> list[RenderableType]:
    lines: list[RenderableType] = []
    for blow in {blow.defender.key: blow for blow in blows}.values():
        name = (blow.defender.name, STRONG)
        lines.append(Text.assemble((number, QUIET), name, ": ", condition_text(blow.wounds)))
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


def _body(result: Exchanged, verbose: bool) -> list[RenderableType]:
    """An attack is itemized while that fits a screen. A round is, only when asked."""
    blows = result.blows
    if result.kind == "attack" and len(blows) <= _MOST_ITEMIZED:
        if len(blows) > 1 and len({blow.attacker.key for blow in blows}) == 1:
            return _sweep(blows)
        verbose = True
    lines = itemized(blows) if verbose else [blow_lines(blows)]
    if result.status is None:
        return lines + _tracks(blows)
    return lines + fight_lines(result.status, 0 if verbose else len(blows))


def exchanged_view(result: Exchanged, verbose: bool = False) -> View:
    blows = result.blows
    flags = present("amended" if result.amended else "", "" if result.saved else "not saved")
    caption = f"Round {result.round}" if result.round else ""
    caption += " blows" if result.kind == "round" else ""
    caption = f"{caption} ({', '.join(flags)})".strip() if flags else caption
    lines: list[RenderableType] = [Text(caption, STRONG)] if caption else []
    lines += _body(result, verbose)
    data = {
        "blows": [blow_data(blow) for blow in blows],
        "round": result.round or None,
        "saved": result.saved,
    }
    if result.status:
        data["fighters"] = status_data(result.status)["fighters"]
    return View(data, lines)

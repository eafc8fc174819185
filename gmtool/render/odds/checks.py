"""The odds of a check: a bar chart along the ladder."""

from fractions import Fraction
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.odds.checks import CheckOdds, ChecksOdds
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.odds.bands import Band, bands
from gmtool.core.odds.rolls import Contest, RollOdds
from gmtool.core.text.phrases import counted, signed
from gmtool.render.campaign.status import short_name
from gmtool.render.grids import Cell, grid
from gmtool.render.odds.chances import bar, bars, percent, percent_and_fraction, plan_pieces
from gmtool.render.rolls import needs_text
from gmtool.render.terminal import BAD, GOOD, QUIET, STRONG, WARN, Flow, View

_MOST_ROWS = 16
_MOST_MARGINS = 13
_BAR = 24


def _bands(check: CheckOdds) -> list[Band]:
    starts = () if check.difficulty is None else (check.difficulty + check.roll.plan.or_less,)
    return bands(check.roll.totals, _MOST_ROWS - bool(check.roll.fumble), starts)


def _roll_data(roll: RollOdds) -> dict[str, Any]:
    return {
        "name": roll.plan.roller.name if roll.plan.roller else None,
        "title": roll.plan.title,
        "mean": float(roll.mean),
        "fumble": str(roll.fumble),
    }


def _check_data(check: CheckOdds) -> dict[str, Any]:
    ladder = check.roll.plan.ladder
    data = _roll_data(check.roll) | {
        "difficulty": check.difficulty,
        "or_less": check.roll.plan.or_less,
        "chance": None if check.chance is None else str(check.chance),
        "totals": [
            {
                "low": band.low,
                "high": band.high,
                "rung": rung_word(band.low, ladder) if ladder else None,
                "chance": str(band.chance),
                "at_least": str(band.at_least),
            }
            for band in _bands(check)
        ],
    }
    if check.contest:
        data |= {"tie": str(check.contest.tie), "lose": str(check.contest.lose)}
    return data


def _who(plan: RollPlan) -> Text:
    name = Text.assemble((plan.roller.name, STRONG), ": ") if plan.roller else Text()
    return name.append(plan.title)


def _needs(check: CheckOdds) -> str:
    return needs_text(check.difficulty, check.roll.plan.ladder, or_less=check.roll.plan.or_less)


def _terms(plan: RollPlan) -> list[Flow]:
    """Nothing, if the title has said it all."""
    pieces = plan_pieces(plan)
    return [] if [piece.plain for piece in pieces] == [plan.title] else [Flow(Text("  "), pieces)]


def _band_label(band: Band, ladder: str | None) -> str:
    if ladder is None:
        return str(band.low) if band.low == band.high else f"{band.low} to {band.high}"
    if band.low == band.high:
        return f"{signed(band.low):>3} {rung_word(band.low, ladder)}"
    return f"{signed(band.low):>3} to {signed(band.high)}"


def _passes(band: Band, check: CheckOdds) -> bool:
    if check.difficulty is None:
        return False
    return (
        band.high <= check.difficulty if check.roll.plan.or_less else band.low >= check.difficulty
    )


def _chart(check: CheckOdds) -> RenderableType:
    plan, fumble, found = check.roll.plan, check.roll.fumble, _bands(check)
    full = max([fumble, *(band.chance for band in found)])
    labels = [_band_label(band, plan.ladder) for band in found]
    width = min(_BAR, 50 - max(map(len, labels), default=0))
    passing = [band for band in found if _passes(band, check)]
    # A difficulty that every total beats has no row of its own to point at.
    beyond_all = passing == found and all(check.difficulty not in (b.low, b.high) for b in found)
    needed = [] if beyond_all else passing[:1] if plan.or_less else passing[-1:]
    rows: list[list[Cell]] = [
        [
            label,
            percent(band.chance),
            bar(band.chance, full, width, GOOD if band in passing else "cyan"),
            percent(band.at_most if plan.or_less else band.at_least),
            Text("▲ needs" if band in needed else "", WARN),
        ]
        for label, band in zip(labels, found, strict=True)
    ]
    if fumble:
        rows.append(["    fumble", percent(fumble), bar(fumble, full, width, BAD), "", ""])
    running = "At most" if plan.or_less else "At least"
    return grid(rows, ("", "Chance", "", running, ""), "nrnrn" if plan.ladder else "rrnrn")


def _single(check: CheckOdds) -> list[RenderableType]:
    plan = check.roll.plan
    lines: list[RenderableType] = [_who(plan).append(_needs(check))]
    if check.auto:
        return [*lines, Text("Success 100%, with no roll", STRONG)]
    average = f"Average {float(check.roll.mean):z,.2f}".rstrip("0").rstrip(".")
    summary = [Text(average, QUIET)]
    if check.chance is not None:
        summary.insert(0, Text(f"Success {percent_and_fraction(check.chance)}", STRONG))
    return [*lines, *_terms(plan), _chart(check), Flow(Text(), summary)]


def _margin_label(band: Band) -> str:
    if band.low == 0:
        return "tie"
    least, most = sorted((abs(band.low), abs(band.high)))
    by = str(least) if least == most else f"{least} to {most}"
    return f"{'wins' if band.low > 0 else 'loses'} by {by}"


def _opposed(first: RollOdds, second: RollOdds, contest: Contest) -> list[RenderableType]:
    fumbles = bool(first.fumble) + bool(second.fumble)
    rows: list[tuple[str, Fraction, str]] = [
        (_margin_label(band), band.chance, GOOD if band.low > 0 else BAD if band.low else "cyan")
        for band in bands(contest.margins, _MOST_MARGINS - fumbles, (1, 0))
    ]
    if second.fumble:
        rows.insert(0, ("wins by a fumble", contest.win - contest.margins.chance(low=1), GOOD))
    if first.fumble:
        rows.append(("fumbles", first.fumble, BAD))
    labels, chances, styles = zip(*rows, strict=True)
    chart = zip(labels, map(percent, chances), bars(chances, _BAR, styles), strict=True)
    summary = [
        Text(f"Wins {percent_and_fraction(contest.win)}", STRONG),
        Text(f"tie {percent(contest.tie)}"),
        Text(f"loses {percent(contest.lose)}"),
    ]
    return [
        _who(first.plan),
        *_terms(first.plan),
        Text("vs ").append_text(_who(second.plan)),
        *_terms(second.plan),
        grid(chart, align="nrn"),
        Flow(Text(), summary),
    ]


def _group_row(check: CheckOdds) -> list[Cell]:
    plan = check.roll.plan
    name = Text(short_name(plan.roller.name if plan.roller else ""), STRONG)
    if check.chance is None:
        reach = (percent(check.roll.totals.chance(rung), 1) for rung in range(-1, 5))
        return [name, f"{float(check.roll.mean):+z.1f}", *reach]
    row: list[Cell] = [name, percent(check.chance), bar(check.chance, 1, _BAR, GOOD)]
    return [*row, percent(check.contest.tie)] if check.contest else row


def _group(result: ChecksOdds) -> list[RenderableType]:
    first = result.checks[0]
    heading = Text(first.roll.plan.title + _needs(first))
    headers: tuple[str, ...] = ("", "Success", "")
    align = "nrnr"
    if result.opponent:
        heading.append(" vs ").append_text(_who(result.opponent.plan))
        headers = ("", "Wins", "", "Tie")
    elif first.chance is None:
        heading.append(": the chance of each total or better")
        headers, align = ("", "Average", *map(signed, range(-1, 5))), "nrrrrrrr"
    return [heading, grid(map(_group_row, result.checks), headers, align)]


def check_odds_view(result: ChecksOdds) -> View:
    first = result.checks[0]
    lines: list[RenderableType] = [Text(result.note, "italic")] if result.note else []
    if len(result.checks) > 1:
        lines += _group(result)
    elif first.contest and result.opponent:
        lines += _opposed(first.roll, result.opponent, first.contest)
    else:
        lines += _single(first)
    checks = [_check_data(check) for check in result.checks]
    data = checks[0] | {
        "checks": checks,
        "opponent": _roll_data(result.opponent) if result.opponent else None,
    }
    if several := result.any_and_all:
        data["any"], data["all"] = several
        tries = counted(len(checks) * result.times, "try", "tries")
        some, every = map(percent, several)
        lines.append(Text(f"In {tries}: at least one success {some}, all {every}"))
    return View(data, lines)

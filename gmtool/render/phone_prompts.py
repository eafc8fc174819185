"""What the GM's prompts show of the players' phones: the status bar's rows, and the plans."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.phones.overview import Overview
from gmtool.app.phones.plans import Planned
from gmtool.render.terminal import STRONG, WARN, Flow
from gmtool.render.tracks import short_name


def _names(names: Sequence[str]) -> str:
    return ", ".join(map(short_name, names))


def seat_pieces(overview: Overview) -> list[str]:
    """Who is seated, and what is awaited of whom. It never says what a plan is."""
    pieces, named = [], overview.awaited or overview.missing
    if overview.awaited:
        pieces.append(f"Phones to roll: {_names(overview.awaited)}")
    elif overview.revealed:
        pieces.append("plans revealed")
    elif overview.plans or overview.missing:
        sent, missing = len(overview.plans), overview.missing
        lacking = f", missing {_names(missing)}" if missing else ""
        pieces.append(f"plans {sent}/{sent + len(missing)}{lacking}")
    if named and set(named) == set(overview.seated):
        return pieces
    return [*pieces, f"Seated: {_names(overview.seated) or 'no one yet'}"]


def offer_pieces(overview: Overview) -> list[str]:
    """The oldest offer, which is the one that the keys answer."""
    if not overview.offers:
        return []
    oldest, *others = overview.offers
    more = f" ({len(others)} more)" if others else ""
    return [oldest.words.removesuffix("."), f"Ctrl-Y allows, Ctrl-N denies{more}"]


def plan_lines(round_number: int, plans: Sequence[Planned]) -> list[RenderableType]:
    width = max(Text(short_name(plan.name)).cell_len for plan in plans)
    lines: list[RenderableType] = [
        Text(f"Round {round_number}: the plans, in the order of announcing", STRONG)
    ]
    for plan in plans:
        head = Text(f"  {short_name(plan.name)}")
        head.pad_right(width + 4 - head.cell_len)
        fault = [Text(f"Dropped: {plan.fault}", WARN)] if plan.fault else []
        words = plan.words if plan.tactics else f" 0 {plan.words}"
        lines.append(Flow(head, [Text(words), *fault]))
    return lines

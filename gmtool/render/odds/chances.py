"""Chances as percentages and bars, and a roll that is still to be made."""

from collections.abc import Sequence
from fractions import Fraction

from rich.text import Text

from gmtool.core.dice.rolls import RollPlan
from gmtool.render.terms import term_text

Chance = Fraction | float

_LONGEST_FRACTION = 1_000_000


def percent(chance: Chance, places: int = 2) -> str:
    """Only what is certain reads 100%, and only what is impossible 0%."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    least = 10 ** -(places + 2)
    if chance < least:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if chance > 1 - least else f"{float(chance):.{places}%}"


def percent_and_fraction(chance: Fraction) -> str:
    readable = 1 < chance.denominator < _LONGEST_FRACTION
    return f"{percent(chance)} ({chance})" if readable else percent(chance)


def bar(chance: Chance, full: Chance, width: int, style: str = "cyan") -> Text:
    """`full` is the chance that fills the width. Anything possible leaves a mark."""
    halves = round(2 * width * chance / full) if full else 0
    return Text("█" * (halves // 2) + "▌" * (halves % 2) or ("·" if chance else ""), style)


def bars(chances: Sequence[Chance], width: int, styles: Sequence[str]) -> list[Text]:
    """Scaled so that the likeliest fills the width."""
    return [bar(c, max(chances), width, style) for c, style in zip(chances, styles, strict=True)]


def plan_pieces(plan: RollPlan) -> list[Text]:
    """The dice and coins still to be thrown, and then the terms."""
    dice = [f"{'-' if pool.factor < 0 else ''}{pool.label}" for pool in plan.pools]
    dice = dice or ([plan.method] if plan.method else [])
    coins = [f"{plan.coin_label} {plan.coins}c".strip()] if plan.coins or plan.coin_label else []
    return [*map(Text, dice + coins), *map(term_text, plan.terms)]

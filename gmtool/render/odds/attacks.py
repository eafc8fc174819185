"""The odds of an attack: each wound, and what tactics do."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.odds.attacks import AttackOdds
from gmtool.core.combat.wounds import LEVEL_WORDS, Level, is_down
from gmtool.core.odds.blows import BlowOdds, TacticsOdds
from gmtool.core.text.phrases import signed
from gmtool.render.campaign.status import short_name
from gmtool.render.combat.tracks import condition_text
from gmtool.render.grids import Cell, grid
from gmtool.render.odds.chances import bars, percent, plan_pieces
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, View

_BAR = 28


def _blow_data(blow: BlowOdds) -> dict[str, Any]:
    return {
        "attacker": blow.attacker.name,
        "defender": blow.defender.name,
        "chance": str(blow.hit),
        "wounds": {level or "none": str(chance) for level, chance in blow.wounds.items()},
        "down": str(blow.down),
    }


def _marks(blow: BlowOdds, level: Level | None) -> Text:
    if level is None or blow.marks[level] == level or not blow.wounds[level]:
        return Text()
    marked = blow.marks[level]
    return Text(f"marks {LEVEL_WORDS[marked]}" if marked else "no box left", WARN)


def _itemized(blow: BlowOdds) -> list[RenderableType]:
    target = blow.defender.character
    drawn = bars([*blow.wounds.values()], _BAR, [BAD if level else "cyan" for level in blow.wounds])
    rows: list[list[Cell]] = [
        [f"  {LEVEL_WORDS[level] if level else 'miss'}", percent(chance), bar, _marks(blow, level)]
        for (level, chance), bar in zip(blow.wounds.items(), drawn, strict=True)
    ]
    down = "already down" if is_down(target.wounds) else f"goes down {percent(blow.down)}"
    return [
        Text.assemble(
            (blow.attacker.name, STRONG),
            " attacks ",
            (target.name, STRONG),
            " (",
            condition_text(target.wounds),
            f") with {blow.offense.title}",
        ),
        Flow(Text("  Offense ", QUIET), plan_pieces(blow.offense)),
        Flow(Text("  Defense ", QUIET), plan_pieces(blow.defense)),
        grid(rows, align="nrnn"),
        Flow(
            Text(),
            [Text(f"Hits {percent(blow.hit)}", STRONG), Text(f"{target.name} {down}", STRONG)],
        ),
    ]


def _listed(blows: Sequence[BlowOdds]) -> list[RenderableType]:
    """A row a target, under each attacker's name."""
    rows: list[list[Cell]] = []
    for at, blow in enumerate(blows):
        if not at or blow.attacker.name != blows[at - 1].attacker.name:
            rows.append([Text(short_name(blow.attacker.name), STRONG)])
        chances = (percent(chance, 1) for chance in (*blow.wounds.values(), blow.down))
        rows.append([f"→ {short_name(blow.defender.name)}", *chances])
    headers = ("", "Miss", "Scr", "Hurt", "V.Hurt", "Incap", "N.Dth", "Down")
    return [grid(rows, headers, "lrrrrrrr")]


def _in_brief(blow: BlowOdds | None) -> list[str]:
    if blow is None:
        return []
    hurts: Fraction = blow.hit - blow.wounds["scratch"]
    return [percent(chance, 1) for chance in (blow.hit, hurts, blow.down)]


def _tactics(blow: BlowOdds, choices: Sequence[TacticsOdds]) -> RenderableType:
    rows: list[list[Cell]] = []
    for choice in choices:
        chosen = choice.tactics == blow.attacker.stance.tactics
        label = f"{'→' if chosen else ''} {signed(choice.tactics):>2}"
        cells = [label, *_in_brief(choice.blow), *_in_brief(choice.counter)]
        rows.append([Text(cell, STRONG if chosen else "") for cell in cells])
    headers = ["Tactics", "Blow hits", "Hurt+", "down"]
    headers += ["Counter-blow hits", "Hurt+", "down"] if choices[0].counter else []
    return grid(rows, headers, "rrrrrrr")


def attack_odds_view(result: AttackOdds) -> View:
    first = result.blows[0]
    if len(result.blows) == 1:
        lines = [*_itemized(first), Text()]
    else:
        pair = Text(f"{first.attacker.name} against {first.defender.name}", STRONG)
        lines = [*_listed(result.blows), Text(), pair]
    lines.append(_tactics(first, result.tactics))
    if counter := result.tactics[0].counter:
        at = signed(counter.attacker.stance.tactics)
        how = f"{counter.attacker.name}'s {counter.offense.title} at tactics {at}"
        lines.append(Text(f"The counter-blow is {how}, if it is made.", QUIET))
    data = _blow_data(first) | {
        "blows": [_blow_data(blow) for blow in result.blows],
        "tactics": [
            {
                "tactics": choice.tactics,
                "blow": _blow_data(choice.blow),
                "counter": _blow_data(choice.counter) if choice.counter else None,
            }
            for choice in result.tactics
        ],
    }
    return View(data, lines)

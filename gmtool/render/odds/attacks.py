"""The odds of an attack: each wound, and what tactics do."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.odds.attacks import AttackOdds
from gmtool.core.combat.wounds import LEVEL_WORDS, Level, is_down
from gmtool.core.odds.blows import BlowOdds, TacticsOdds
from gmtool.core.text.phrases import signed
from gmtool.render.campaign.status import short_name
from gmtool.render.combat.factors import factor_pieces
from gmtool.render.combat.tracks import condition_text, effect_text
from gmtool.render.grids import Cell, grid
from gmtool.render.odds.chances import bars, percent, plan_pieces
from gmtool.render.terminal import BAD, QUIET, STRONG, WARN, Flow, View

_BAR = 28


def _blow_data(blow: BlowOdds) -> dict[str, Any]:
    effect = blow.attack.effect
    return {
        "attacker": blow.attacker.name,
        "defender": blow.defender.name,
        "chance": str(blow.hit),
        "wounds": {level or "none": str(chance) for level, chance in blow.wounds.items()},
        "down": str(blow.down),
        "harmless": str(blow.harmless),
        "graze": str(blow.graze),
        "inflicted": {"name": effect.name, "chance": str(blow.hit)} if effect else None,
    }


def _marks(blow: BlowOdds, level: Level | None) -> Text:
    if level is None or not blow.wounds[level] or blow.marks[level] == level:
        return Text()
    marked = blow.marks[level]
    return Text(f"marks {LEVEL_WORDS[marked]}" if marked else "no box left", WARN)


def _outcomes(blow: BlowOdds) -> RenderableType:
    rows = [("miss", 1 - blow.hit, "cyan", Text())]
    if effect := blow.attack.inflicts:
        rows.append((short_name(effect.name), blow.hit, BAD, Text()))
    else:
        rows += [("no harm", blow.harmless, "cyan", Text())] if blow.harmless else []
        wounds = ((level, chance) for level, chance in blow.wounds.items() if level)
        rows += [(LEVEL_WORDS[level], chance, BAD, _marks(blow, level)) for level, chance in wounds]
    drawn = bars([row[1] for row in rows], _BAR, [row[2] for row in rows])
    cells: list[list[Cell]] = [
        [f"  {label}", percent(chance), bar, marks]
        for (label, chance, _, marks), bar in zip(rows, drawn, strict=True)
    ]
    return grid(cells, align="nrnn", spare=(2, 3))


def _damage(blow: BlowOdds) -> list[Flow]:
    if not blow.judge.factors or blow.attack.inflicts:
        return []
    return [Flow(Text("  Damage  ", QUIET), [Text("degree"), *factor_pieces(blow.judge.factors)])]


def _itemized(blow: BlowOdds) -> list[RenderableType]:
    target, attack = blow.defender.character, blow.attack
    results = [f"Hits {percent(blow.hit)}"]
    if blow.graze:
        results.append(f"Grazes {percent(blow.graze)}")
    if attack.effect:
        results.append(f"Inflicts {effect_text(attack.effect)}: {percent(blow.hit)}")
    if is_down(target.wounds):
        results.append(f"{target.name} already down")
    elif not attack.inflicts:
        results.append(f"{target.name} goes down {percent(blow.down)}")
    return [
        Text.assemble(
            (blow.attacker.name, STRONG),
            " attacks ",
            (target.name, STRONG),
            " (",
            condition_text(target.wounds),
            f") with {blow.offense.title}{', nonlethal' if attack.nonlethal else ''}",
        ),
        Flow(Text("  Offense ", QUIET), plan_pieces(blow.offense)),
        Flow(Text("  Defense ", QUIET), plan_pieces(blow.defense)),
        *_damage(blow),
        _outcomes(blow),
        Flow(Text(), [Text(result, STRONG) for result in results]),
    ]


def _listed(blows: Sequence[BlowOdds]) -> list[RenderableType]:
    """A row a target, under each attacker's name."""
    effects = dict.fromkeys(effect_text(b.attack.effect) for b in blows if b.attack.effect)
    glancing = any(blow.harmless and not blow.attack.inflicts for blow in blows)
    rows: list[list[Cell]] = []
    for at, blow in enumerate(blows):
        if not at or blow.attacker.name != blows[at - 1].attacker.name:
            rows.append([Text(short_name(blow.attacker.name), STRONG)])
        unhurt = [1 - blow.hit, blow.harmless] if glancing else [1 - blow.hit]
        wounds = (chance for level, chance in blow.wounds.items() if level)
        chances = [*unhurt, *wounds, blow.down, *([blow.hit] if blow.attack.effect else [])]
        rows.append([f"→ {short_name(blow.defender.name)}", *(percent(c, 1) for c in chances)])
    headers = ["", "Miss", "No harm"] if glancing else ["", "Miss"]
    headers += ["Scr", "Hurt", "V.Hurt", "Incap", "N.Dth", "Down"]
    lesser = ("N.Dth", "Incap", "V.Hurt", "No harm", "Scr", "Hurt", "Miss")
    spare = tuple(headers.index(header) for header in lesser if header in headers)
    headers += ["Effect"] if effects else []
    table = grid(rows, headers, "l".ljust(len(headers), "r"), spare=spare)
    return [table, Flow(Text("Effect: ", QUIET), map(Text, effects))] if effects else [table]


def _in_brief(blow: BlowOdds | None) -> list[str]:
    if blow is None:
        return []
    hurts = 1 - blow.wounds[None] - blow.wounds["scratch"]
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
    return grid(rows, headers, "rrrrrrr", spare=(5, 2, 6, 3))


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

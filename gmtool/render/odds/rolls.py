"""The odds of one roll: a check along the ladder, or an attack with each wound it could give."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.odds.rolls import AttackOdds, CheckOdds, ChecksOdds
from gmtool.core.combat.wounds import LEVEL_WORDS, Level, is_down
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.odds.blows import BlowOdds, TacticsOdds
from gmtool.core.odds.distributions import Band, bands
from gmtool.core.odds.rolls import Contest, RollOdds
from gmtool.core.text.phrases import counted, signed
from gmtool.render.combat.blows import factor_pieces
from gmtool.render.grids import Cell, grid
from gmtool.render.odds.chances import bar, bars, percent, percent_and_fraction, plan_pieces
from gmtool.render.rolls import needs_text
from gmtool.render.terminal import BAD, GOOD, QUIET, STRONG, WARN, Flow, View
from gmtool.render.tracks import condition_text, effect_text, short_name

_MOST_ROWS = 16
_MOST_MARGINS = 13
_CHECK_BAR_WIDTH = 24
_WOUND_BAR_WIDTH = 28


def _bands(check: CheckOdds) -> list[Band]:
    """The chart's rows. One starts where failure turns to success, and a fumble takes one."""
    starts = []
    if check.difficulty is not None:
        starts.append(check.difficulty + 1 if check.roll.plan.or_less else check.difficulty)
    return bands(check.roll.totals, _MOST_ROWS - 1 if check.roll.fumble else _MOST_ROWS, starts)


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


def _roll_title(plan: RollPlan) -> Text:
    name = Text.assemble((plan.roller.name, STRONG), ": ") if plan.roller else Text()
    return name.append(plan.title)


def _needs(check: CheckOdds) -> str:
    return needs_text(check.difficulty, check.roll.plan.ladder, or_less=check.roll.plan.or_less)


def _term_lines(plan: RollPlan) -> list[Flow]:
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
    if check.roll.plan.or_less:
        return band.high <= check.difficulty
    return band.low >= check.difficulty


def _check_chart(check: CheckOdds) -> RenderableType:
    plan, fumble, all_bands = check.roll.plan, check.roll.fumble, _bands(check)
    full = max([fumble, *(band.chance for band in all_bands)])
    labels = [_band_label(band, plan.ladder) for band in all_bands]
    width = min(_CHECK_BAR_WIDTH, 50 - max(map(len, labels), default=0))
    passing = [band for band in all_bands if _passes(band, check)]
    needed = passing[:1] if plan.or_less else passing[-1:]
    if passing == all_bands and all(
        check.difficulty not in (band.low, band.high) for band in all_bands
    ):
        needed = []  # A difficulty that every total beats has no row of its own to point at.
    rows: list[list[Cell]] = [
        [
            label,
            percent(band.chance),
            bar(band.chance, full, width, GOOD if band in passing else "cyan"),
            percent(band.at_most if plan.or_less else band.at_least),
            Text("▲ needs" if band in needed else "", WARN),
        ]
        for label, band in zip(labels, all_bands, strict=True)
    ]
    if fumble:
        rows.append(["    fumble", percent(fumble), bar(fumble, full, width, BAD), "", ""])
    running = "At most" if plan.or_less else "At least"
    return grid(rows, ("", "Chance", "", running, ""), "nrnrn" if plan.ladder else "rrnrn")


def _check_lines(check: CheckOdds) -> list[RenderableType]:
    plan = check.roll.plan
    lines: list[RenderableType] = [_roll_title(plan).append(_needs(check))]
    if check.auto:
        return [*lines, Text("Success 100%, with no roll", STRONG)]
    average = f"Average {float(check.roll.mean):z,.2f}".rstrip("0").rstrip(".")
    summary = [Text(average, QUIET)]
    if check.chance is not None:
        summary.insert(0, Text(f"Success {percent_and_fraction(check.chance)}", STRONG))
    return [*lines, *_term_lines(plan), _check_chart(check), Flow(Text(), summary)]


def _margin_label(band: Band) -> str:
    if band.low == 0:
        return "tie"
    least, most = sorted((abs(band.low), abs(band.high)))
    by = str(least) if least == most else f"{least} to {most}"
    return f"{'wins' if band.low > 0 else 'loses'} by {by}"


def _margin_style(band: Band) -> str:
    if band.low == 0:
        return "cyan"
    return GOOD if band.low > 0 else BAD


def _contest_lines(first: RollOdds, second: RollOdds, contest: Contest) -> list[RenderableType]:
    fumble_rows = sum(1 for roll in (first, second) if roll.fumble)
    rows: list[tuple[str, Fraction, str]] = [
        (_margin_label(band), band.chance, _margin_style(band))
        for band in bands(contest.margins, _MOST_MARGINS - fumble_rows, (1, 0))
    ]
    if second.fumble:
        rows.insert(0, ("wins by a fumble", contest.win - contest.margins.chance(low=1), GOOD))
    if first.fumble:
        rows.append(("fumbles", first.fumble, BAD))
    labels, chances, styles = zip(*rows, strict=True)
    chart = zip(labels, map(percent, chances), bars(chances, _CHECK_BAR_WIDTH, styles), strict=True)
    summary = [
        Text(f"Wins {percent_and_fraction(contest.win)}", STRONG),
        Text(f"tie {percent(contest.tie)}"),
        Text(f"loses {percent(contest.lose)}"),
    ]
    return [
        _roll_title(first.plan),
        *_term_lines(first.plan),
        Text("vs ").append_text(_roll_title(second.plan)),
        *_term_lines(second.plan),
        grid(chart, align="nrn"),
        Flow(Text(), summary),
    ]


def _group_row(check: CheckOdds) -> list[Cell]:
    plan = check.roll.plan
    name = Text(short_name(plan.roller.name if plan.roller else ""), STRONG)
    if check.chance is None:
        reach = (percent(check.roll.totals.chance(rung), 1) for rung in range(-1, 5))
        return [name, f"{float(check.roll.mean):+z.1f}", *reach]
    row: list[Cell] = [name, percent(check.chance), bar(check.chance, 1, _CHECK_BAR_WIDTH, GOOD)]
    return [*row, percent(check.contest.tie)] if check.contest else row


def _group_lines(result: ChecksOdds) -> list[RenderableType]:
    first = result.checks[0]
    heading = Text(first.roll.plan.title + _needs(first))
    headers: tuple[str, ...] = ("", "Success", "")
    align = "nrnr"
    if result.opponent:
        heading.append(" vs ").append_text(_roll_title(result.opponent.plan))
        headers = ("", "Wins", "", "Tie")
    elif first.chance is None:
        heading.append(": the chance of each total or better")
        headers, align = ("", "Average", *map(signed, range(-1, 5))), "nrrrrrrr"
    return [heading, grid(map(_group_row, result.checks), headers, align)]


def check_odds_view(result: ChecksOdds) -> View:
    first = result.checks[0]
    lines: list[RenderableType] = [Text(result.note, "italic")] if result.note else []
    if len(result.checks) > 1:
        lines += _group_lines(result)
    elif first.contest and result.opponent:
        lines += _contest_lines(first.roll, result.opponent, first.contest)
    else:
        lines += _check_lines(first)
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
        "immune": blow.immune or None,
        "soak": sum(pool.amount for pool in blow.pools),
    }


def _marked_box_text(blow: BlowOdds, level: Level | None) -> Text:
    """A warning, if a wound of this level would mark another level's box, or none."""
    if level is None or not blow.wounds[level] or blow.marks[level] == level:
        return Text()
    marked = blow.marks[level]
    return Text(f"marks {LEVEL_WORDS[marked]}" if marked else "no box left", WARN)


def _wound_chart(blow: BlowOdds) -> RenderableType:
    rows = [("miss", 1 - blow.hit, "cyan", Text())]
    if effect := blow.attack.inflicts:
        rows.append((short_name(effect.name), blow.hit, BAD, Text()))
    else:
        if blow.harmless:
            rows.append(("no harm", blow.harmless, "cyan", Text()))
        wounds = ((level, chance) for level, chance in blow.wounds.items() if level)
        rows += [
            (LEVEL_WORDS[level], chance, BAD, _marked_box_text(blow, level))
            for level, chance in wounds
        ]
    drawn = bars([row[1] for row in rows], _WOUND_BAR_WIDTH, [row[2] for row in rows])
    cells: list[list[Cell]] = [
        [f"  {label}", percent(chance), bar, marks]
        for (label, chance, _, marks), bar in zip(rows, drawn, strict=True)
    ]
    return grid(cells, align="nrnn", spare=(2, 3))


def _difficulty_lines(blow: BlowOdds) -> list[Text]:
    if blow.judge.difficulty is None:
        return []
    rung = rung_word(blow.judge.difficulty, blow.offense.ladder or "standard")
    return [Text(f"  The shot must meet difficulty {rung}, and beat that dodge.")]


def _damage_lines(blow: BlowOdds) -> list[Flow]:
    if not blow.judge.factors or blow.attack.inflicts:
        return []
    return [Flow(Text("  Damage  ", QUIET), [Text("degree"), *factor_pieces(blow.judge.factors)])]


def _protection_lines(blow: BlowOdds) -> list[Text]:
    name = blow.defender.name
    if blow.immune:
        return [Text(f"  {name} is immune, by {blow.immune}.", WARN)]
    return [Text(f"  {pool.power} soaks up to {pool.amount} for {name}.") for pool in blow.pools]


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
        *_difficulty_lines(blow),
        *_damage_lines(blow),
        *_protection_lines(blow),
        _wound_chart(blow),
        Flow(Text(), [Text(result, STRONG) for result in results]),
    ]


def _blow_table(blows: Sequence[BlowOdds]) -> list[RenderableType]:
    """A row a target, under each attacker's name."""
    effects = dict.fromkeys(effect_text(blow.attack.effect) for blow in blows if blow.attack.effect)
    glancing = any(blow.harmless and not blow.attack.inflicts for blow in blows)
    rows: list[list[Cell]] = []
    for at, blow in enumerate(blows):
        if not at or blow.attacker.name != blows[at - 1].attacker.name:
            rows.append([Text(short_name(blow.attacker.name), STRONG)])
        unhurt = [1 - blow.hit, blow.harmless] if glancing else [1 - blow.hit]
        wounds = (chance for level, chance in blow.wounds.items() if level)
        chances = [*unhurt, *wounds, blow.down, *([blow.hit] if blow.attack.effect else [])]
        rows.append(
            [f"→ {short_name(blow.defender.name)}", *(percent(chance, 1) for chance in chances)]
        )
    headers = ["", "Miss", "No harm"] if glancing else ["", "Miss"]
    headers += ["Scr", "Hurt", "V.Hurt", "Incap", "N.Dth", "Down"]
    lesser = ("N.Dth", "Incap", "V.Hurt", "No harm", "Scr", "Hurt", "Miss")
    spare = tuple(headers.index(header) for header in lesser if header in headers)
    if effects:
        headers.append("Effect")
    table = grid(rows, headers, "l".ljust(len(headers), "r"), spare=spare)
    return [table, Flow(Text("Effect: ", QUIET), map(Text, effects))] if effects else [table]


def _in_brief(blow: BlowOdds | None) -> list[str]:
    """The chances that a blow hits, that it does Hurt or worse, and that the target goes down."""
    if blow is None:
        return []
    hurts = 1 - blow.wounds[None] - blow.wounds["scratch"]
    return [percent(chance, 1) for chance in (blow.hit, hurts, blow.down)]


def _tactics_table(blow: BlowOdds, choices: Sequence[TacticsOdds]) -> RenderableType:
    rows: list[list[Cell]] = []
    for choice in choices:
        chosen = choice.tactics == blow.attacker.stance.tactics
        label = f"{'→' if chosen else ''} {signed(choice.tactics):>2}"
        cells = [label, *_in_brief(choice.blow), *_in_brief(choice.counter)]
        rows.append([Text(cell, STRONG if chosen else "") for cell in cells])
    headers = ["Tactics", "Blow hits", "Hurt+", "down"]
    if choices[0].counter:
        headers += ["Counter-blow hits", "Hurt+", "down"]
    return grid(rows, headers, "rrrrrrr", spare=(5, 2, 6, 3))


def attack_odds_view(result: AttackOdds) -> View:
    first = result.blows[0]
    if len(result.blows) == 1:
        lines = [*_itemized(first), Text()]
    else:
        pair = Text(f"{first.attacker.name} against {first.defender.name}", STRONG)
        protections = (line for blow in result.blows for line in _protection_lines(blow))
        lines = [*_blow_table(result.blows), *protections, Text(), pair]
    lines.append(_tactics_table(first, result.tactics))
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

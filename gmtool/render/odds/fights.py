"""The odds of a duel, of a fight, and of each number of a mob."""

from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.odds.fights import (
    Balance,
    DuelResult,
    FightOdds,
    Run,
    Team,
    fairest,
    head_count,
    powers_by_name,
)
from gmtool.core.combat.fighters import Fighter
from gmtool.core.odds.simulation import Tally
from gmtool.core.text.phrases import counted, listed, signed
from gmtool.render.grids import Cell, grid
from gmtool.render.odds.chances import (
    UNFINISHED,
    assumptions,
    bar,
    cut_short_lines,
    error_text,
    is_simultaneous,
    outcome_grid,
    percent,
    small_print,
)
from gmtool.render.terminal import BAD, GOOD, STRONG, WARN, Flow, View
from gmtool.render.tracks import condition_text, effect_texts, short_name

_LOPSIDED = 0.5
"""A fight isn't even if winning and losing differ by this much, or if this share are draws."""


def _duelist_line(head: str, fighter: Fighter) -> Flow:
    hero = fighter.character
    pieces = [condition_text(hero.wounds), *map(Text, effect_texts(hero.effects))]
    if fighter.carry:
        pieces.append(Text(f"carries Speed {signed(fighter.carry)}"))
    return Flow(Text.assemble(head, (hero.name, STRONG), ": "), pieces)


def _duel_length(rounds: float | None, stalemate: float, unfinished: float) -> str:
    if rounds is not None:
        ends = ", if it ends" if stalemate or unfinished else ""
        return f"Expected length: {rounds:,.1f} rounds{ends}"
    return f"{'No duel ended' if unfinished else 'Neither can hurt the other'}, so it is a draw."


def _method_data(result: DuelResult) -> dict[str, Any]:
    simulated = result.simulated
    return {
        "exact": simulated is None,
        "fights": simulated.run.tally.fights if simulated else None,
        "seed": simulated.seed if simulated else None,
        "margin_of_error": simulated.run.tally.margin_of_error if simulated else 0.0,
        "interrupted": bool(simulated and simulated.interrupted),
    }


def duel_view(result: DuelResult) -> View:
    odds, simulated, sides = result.odds, result.simulated, result.run.sides
    first, second = (side[0].fighter for side in sides)
    unfinished = simulated.run.tally.share("unfinished") if simulated else 0.0
    rows = [
        (f"{short_name(first.name)} wins", odds.win, GOOD),
        (f"{short_name(second.name)} wins", odds.lose, BAD),
        ("Both fall together", odds.together, "cyan"),
    ]
    draws = ("Stalemate", odds.stalemate), (UNFINISHED, unfinished)
    rows += [(label, share, "cyan") for label, share in draws if share]
    lines: list[RenderableType] = [
        _duelist_line("", first),
        _duelist_line("vs ", second),
        outcome_grid(rows, 1 if simulated else 2),
        Text(_duel_length(odds.rounds, odds.stalemate, unfinished), STRONG),
    ]
    if simulated:
        tally = simulated.run.tally
        how = f"{counted(tally.fights, 'duel')}, {error_text(tally)}"
        lines.append(Text(f"Simulated, since it can't be solved exactly: {how}.", WARN))
        lines += cut_short_lines(simulated)
    pace = "round after round" if is_simultaneous(sides) else "blow for blow"
    opening = [f"A fresh round, then {pace} at tactics 0 until one is down or out."]
    assumed = assumptions(opening, sides, result.run.lineup)
    chosen, unused = powers_by_name([result.run])
    data = {
        "sides": [[first.name], [second.name]],
        "win": odds.win,
        "lose": odds.lose,
        "draw": min(odds.together + odds.stalemate + unfinished, 1.0),
        "together": odds.together,
        "stalemate": odds.stalemate,
        "unfinished": unfinished,
        "rounds": odds.rounds,
        **_method_data(result),
        "usual": result.run.lineup.usual,
        "chosen_powers": chosen,
        "unused_powers": unused,
        "assumptions": assumed,
    }
    return View(data, [*lines, *small_print(chosen, unused, assumed)])


def _side_names(side: Team) -> list[str]:
    names = {entrant.kind: entrant.fighter.name for entrant in side}
    return [
        names[kind] if count == 1 else f"{kind} ×{count}"
        for kind, count in head_count(side).items()
    ]


def _run_data(run: Run) -> dict[str, Any]:
    tally = run.tally
    return {
        "sides": [[entrant.fighter.name for entrant in side] for side in run.sides],
        "fights": tally.fights,
        "win": tally.win,
        "lose": tally.lose,
        "draw": tally.draw,
        "together": tally.share("together"),
        "stalemate": tally.share("stalemate"),
        "unfinished": tally.share("unfinished"),
        "margin_of_error": tally.margin_of_error,
        "rounds": tally.mean_rounds,
        "median_rounds": tally.rounds(),
        "down": run.pcs_down,
    }


def _fight_length(tally: Tally) -> str:
    usual, short, long = tally.rounds(), tally.rounds(10), tally.rounds(90)
    if usual is None:
        return "No fight ended, so it is a draw."
    spread = f" (most take {short} to {long})" if short != long else ""
    return f"Usual length: {counted(usual, 'round')}{spread}"


def _run_lines(run: Run) -> list[RenderableType]:
    tally = run.tally
    draws = (
        ("All fall together", tally.share("together")),
        ("No one can be hurt", tally.share("stalemate")),
        (UNFINISHED, tally.share("unfinished")),
    )
    rows = [("First side wins", tally.win, GOOD), ("Second side wins", tally.lose, BAD)]
    rows += [(label, share, "cyan") for label, share in draws if share]
    fights = counted(tally.fights, "fight")
    lines = [
        outcome_grid(rows, 1),
        Text(
            f"Wins {percent(tally.win, 1)} {error_text(tally)} (95% confidence, {fights})", STRONG
        ),
        Text(_fight_length(tally)),
    ]
    if down := [Text(f"{name} {percent(share, 1)}") for name, share in run.pcs_down.items()]:
        lines.append(Flow(Text("Goes down: "), down))
    return lines


def _balance_lines(
    balance: Balance, by_count: dict[int, Run], interrupted: bool
) -> list[RenderableType]:
    best = fairest(by_count)
    has_pcs = any(run.pcs_down for run in by_count.values())
    rows: list[list[Cell]] = []
    for count, run in by_count.items():
        tally = run.tally
        cells = [str(count), percent(tally.win, 1), error_text(tally), str(tally.rounds() or "-")]
        if has_pcs:
            cells.append(percent(tally.down(), 1))
        row: list[Cell] = [Text(cell, STRONG if count == best else "") for cell in cells]
        row.insert(3, bar(tally.win, 1, 14, GOOD))
        rows.append([*row, Text("fairest" if count == best else "", WARN)])
    headers = ["Number", "Wins", "", "", "Rounds", *(["A PC falls"] if has_pcs else [])]
    tally = by_count[best].tally
    even = abs(tally.win - tally.lose) < _LOPSIDED and tally.draw < _LOPSIDED
    verdict = "Fairest" if even else "None is even. Nearest"
    if interrupted:
        verdict = "Fairest so far"
    return [
        grid(rows, headers, "rrrnrrn" if has_pcs else "rrrnrn", spare=(3, len(headers), 4)),
        Text(
            f"{verdict}: {balance.copy.kind} ×{best}, where the first side wins "
            f"{percent(tally.win, 1)} and loses {percent(tally.lose, 1)}.",
            STRONG,
        ),
    ]


def _heading(result: FightOdds) -> Text:
    balance = result.balance
    names = list(map(_side_names, balance.sides_with(0) if balance else result.run.sides))
    if balance:
        names[balance.side].append(f"{balance.copy.kind} ×N")
    first, second = (listed(side, most=6) for side in names)
    return Text.assemble((first, STRONG), " vs ", (second, STRONG))


def fight_view(result: FightOdds) -> View:
    run, balance = result.run, result.balance
    opening = [
        "Each round, everyone attacks a foe picked at random from those who can act, at tactics 0."
    ]
    skips = "" if is_simultaneous(run.sides) else "A blow at someone already down is skipped. "
    opening += [f"{skips}A side that is all down or out has lost."]
    if result.running:
        opening += ["This round is finished first, with its tactics and whatever is unspent."]
    sides = balance.sides_with(max(balance.named, 1)) if balance else run.sides
    assumed = assumptions(opening, sides, run.lineup)
    chosen, unused = powers_by_name(result.runs)
    lines: list[RenderableType] = [_heading(result)]
    lines += (
        _balance_lines(balance, result.by_count, result.interrupted) if balance else _run_lines(run)
    )
    lines += cut_short_lines(result)
    data = _run_data(run) | {"seed": result.seed, "interrupted": result.interrupted}
    data |= {"usual": run.lineup.usual, "chosen_powers": chosen, "unused_powers": unused}
    data["assumptions"] = assumed
    if balance:
        data["balance"] = {
            "name": balance.copy.kind,
            "fairest": fairest(result.by_count),
            "counts": [
                {"count": count} | _run_data(trial) for count, trial in result.by_count.items()
            ],
        }
    return View(data, [*lines, *small_print(chosen, unused, assumed)])

"""The odds of a duel."""

from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.odds.duels import Dueled
from gmtool.app.odds.teams import left_unused
from gmtool.core.combat.fighters import Fighter
from gmtool.core.text.phrases import counted, signed
from gmtool.render.campaign.status import short_name
from gmtool.render.combat.tracks import condition_text, effect_text
from gmtool.render.odds.summaries import (
    UNFINISHED,
    assumptions,
    cut_short,
    error_text,
    is_simultaneous,
    outcomes,
    small_print,
)
from gmtool.render.terminal import BAD, GOOD, STRONG, WARN, Flow, View


def _duelist(head: str, fighter: Fighter) -> Flow:
    hero = fighter.character
    pieces = [condition_text(hero.wounds), *(Text(effect_text(e)) for e in hero.effects)]
    pieces += [Text(f"carries Speed {signed(fighter.carry)}")] if fighter.carry else []
    return Flow(Text.assemble(head, (hero.name, STRONG), ": "), pieces)


def _length(rounds: float | None, stalemate: float, unfinished: float) -> str:
    if rounds is not None:
        ends = ", if it ends" if stalemate or unfinished else ""
        return f"Expected length: {rounds:,.1f} rounds{ends}"
    return f"{'No duel ended' if unfinished else 'Neither can hurt the other'}, so it is a draw."


def _method_data(result: Dueled) -> dict[str, Any]:
    simulated = result.simulated
    return {
        "exact": simulated is None,
        "fights": simulated.run.tally.fights if simulated else None,
        "seed": simulated.seed if simulated else None,
        "margin_of_error": simulated.run.tally.margin_of_error if simulated else 0.0,
        "interrupted": bool(simulated and simulated.interrupted),
    }


def duel_view(result: Dueled) -> View:
    odds, simulated, sides = result.odds, result.simulated, result.matchup.sides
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
        _duelist("", first),
        _duelist("vs ", second),
        outcomes(rows, 1 if simulated else 2),
        Text(_length(odds.rounds, odds.stalemate, unfinished), STRONG),
    ]
    if simulated:
        tally = simulated.run.tally
        how = f"{counted(tally.fights, 'duel')}, {error_text(tally)}"
        lines.append(Text(f"Simulated, since it can't be solved exactly: {how}.", WARN))
        lines += cut_short(simulated)
    pace = "round after round" if is_simultaneous(sides) else "blow for blow"
    own = [f"A fresh round, then {pace} at tactics 0 until one is down or out."]
    said, unused = assumptions(own, sides, result.matchup.settings), left_unused(sides)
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
        "unused_powers": unused,
        "assumptions": said,
    }
    return View(data, [*lines, *small_print(unused, said)])

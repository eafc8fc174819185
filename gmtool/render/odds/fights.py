"""The odds of a duel and of a fight, with what they assume."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.odds.duels import Dueled
from gmtool.app.odds.fights import Balance, FightOdds, Run, fairest
from gmtool.app.odds.teams import Team, head_count
from gmtool.core.combat.fighters import Fighter
from gmtool.core.odds.simulation import MOST_ROUNDS
from gmtool.core.odds.tally import Tally
from gmtool.core.settings import Settings
from gmtool.core.text.phrases import counted, listed, signed
from gmtool.render.campaign.status import short_name
from gmtool.render.combat.tracks import condition_text, effect_text
from gmtool.render.grids import Cell, grid
from gmtool.render.odds.chances import bar, percent
from gmtool.render.terminal import BAD, GOOD, QUIET, STRONG, WARN, Flow, View, labeled

_BAR = 30
_LOPSIDED = 0.5


def _assumptions(own: Iterable[str], fighters: Sequence[Fighter], settings: Settings) -> list[str]:
    said = [*own, f"Usual attacks and defenses, default Speed portions, {settings.method}."]
    if settings.round_end:
        said.append("Wounds apply at the round's end.")
    if any(effect.rounds for fighter in fighters for effect in fighter.character.effects):
        said.append("Timed effects run out as the rounds pass.")
    return [*said, "No one flees, heals or spends karma."]


def _assumed(said: Sequence[str]) -> Flow:
    return labeled("Assumes:", Text(" ".join(said), QUIET))


def _outcomes(rows: Iterable[tuple[str, float, str]], places: int) -> RenderableType:
    cells: list[list[Cell]] = [
        [f"  {label}", percent(chance, places), bar(chance, 1, _BAR, style)]
        for label, chance, style in rows
    ]
    return grid(cells, align="nrn")


def _duelist(head: str, fighter: Fighter) -> Flow:
    hero = fighter.character
    pieces = [condition_text(hero.wounds), *(Text(effect_text(e)) for e in hero.effects)]
    pieces += [Text(f"carries Speed {signed(fighter.carry)}")] if fighter.carry else []
    return Flow(Text.assemble(head, (hero.name, STRONG), ": "), pieces)


def duel_view(result: Dueled) -> View:
    odds, first, second = result.odds, result.first, result.second
    rows = [
        (f"{short_name(first.name)} wins", odds.win, GOOD),
        (f"{short_name(second.name)} wins", odds.lose, BAD),
        ("Both fall together", odds.together, "cyan"),
    ]
    rows += [("Stalemate", odds.stalemate, "cyan")] if odds.stalemate else []
    if odds.rounds is None:
        length = "Neither can hurt the other, so it is a draw."
    else:
        length = (
            f"Expected length: {odds.rounds:,.1f} rounds{', if it ends' if odds.stalemate else ''}"
        )
    own = ["A fresh round, then blow for blow at tactics 0 until one is down."]
    said = _assumptions(own, (first, second), result.settings)
    lines = [
        _duelist("", first),
        _duelist("vs ", second),
        _outcomes(rows, 2),
        Text(length, STRONG),
        _assumed(said),
    ]
    data = {
        "sides": [[first.name], [second.name]],
        "win": odds.win,
        "lose": odds.lose,
        "draw": min(odds.together + odds.stalemate, 1.0),
        "together": odds.together,
        "stalemate": odds.stalemate,
        "rounds": odds.rounds,
        "assumptions": said,
    }
    return View(data, lines)


def _side_names(side: Team) -> list[str]:
    lone = {entrant.kind: entrant.fighter.name for entrant in side}
    return [lone[kind] if n == 1 else f"{kind} ×{n}" for kind, n in head_count(side).items()]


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


def _error(tally: Tally) -> str:
    return f"±{max(tally.margin_of_error, 0.001):.1%}"


def _length(tally: Tally) -> str:
    usual, short, long = tally.rounds(), tally.rounds(10), tally.rounds(90)
    if usual is None:
        return "No fight ended, so it is a draw."
    spread = f" (most take {short} to {long})" if short != long else ""
    return f"Usual length: {counted(usual, 'round')}{spread}"


def _one_run(run: Run) -> list[RenderableType]:
    tally = run.tally
    draws = (
        ("All fall together", tally.share("together")),
        ("No one can be hurt", tally.share("stalemate")),
        (f"Going after {MOST_ROUNDS} rounds", tally.share("unfinished")),
    )
    rows = [("First side wins", tally.win, GOOD), ("Second side wins", tally.lose, BAD)]
    rows += [(label, share, "cyan") for label, share in draws if share]
    fights = counted(tally.fights, "fight")
    lines = [
        _outcomes(rows, 1),
        Text(f"Wins {percent(tally.win, 1)} {_error(tally)} (95% confidence, {fights})", STRONG),
        Text(_length(tally)),
    ]
    if down := [Text(f"{name} {percent(share, 1)}") for name, share in run.pcs_down.items()]:
        lines.append(Flow(Text("Goes down: "), down))
    return lines


def _balanced(
    balance: Balance, by_count: dict[int, Run], interrupted: bool
) -> list[RenderableType]:
    best = fairest(by_count)
    has_pcs = any(run.pcs_down for run in by_count.values())
    rows: list[list[Cell]] = []
    for count, run in by_count.items():
        tally = run.tally
        cells = [str(count), percent(tally.win, 1), _error(tally), str(tally.rounds() or "-")]
        cells += [percent(tally.down(), 1)] if has_pcs else []
        row: list[Cell] = [Text(cell, STRONG if count == best else "") for cell in cells]
        row.insert(3, bar(tally.win, 1, 14, GOOD))
        rows.append([*row, Text("fairest" if count == best else "", WARN)])
    headers = ["Number", "Wins", "", "", "Rounds", *(["A PC falls"] if has_pcs else [])]
    tally = by_count[best].tally
    even = abs(tally.win - tally.lose) < _LOPSIDED and tally.draw < _LOPSIDED
    verdict = "Fairest so far" if interrupted else "Fairest" if even else "None is even. Nearest"
    return [
        grid(rows, headers, "rrrnrrn" if has_pcs else "rrrnrn"),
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
    own = ["Each round, everyone attacks a standing foe picked at random, at tactics 0."]
    own += ["A blow at someone already down is skipped."]
    if result.running:
        own += ["This round is finished first, with the tactics, Speed and attacks that are left."]
    fighters = [entrant.fighter for side in run.sides for entrant in side]
    said = _assumptions(own, fighters, result.settings)
    lines: list[RenderableType] = [_heading(result)]
    lines += _balanced(balance, result.by_count, result.interrupted) if balance else _one_run(run)
    if result.interrupted:
        lines.append(Text("Stopped early: these are the fights played so far.", WARN))
    data = _run_data(run) | {"seed": result.seed, "interrupted": result.interrupted}
    data["assumptions"] = said
    if balance:
        data["balance"] = {
            "name": balance.copy.kind,
            "fairest": fairest(result.by_count),
            "counts": [{"count": n} | _run_data(one) for n, one in result.by_count.items()],
        }
    return View(data, [*lines, _assumed(said)])

"""A fight's turning points: tactics, who comes and goes, and its end."""

from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.combat.fights import FightChanged, FightEnded
from gmtool.app.status import Status
from gmtool.core.combat.wounds import is_down
from gmtool.core.text.phrases import counted, listed, signed
from gmtool.render.combat.news import news_data, news_lines
from gmtool.render.grids import grid
from gmtool.render.status import fight_lines, fighter_data, fighter_lines, status_data
from gmtool.render.terminal import QUIET, STRONG, View


def tactics_view(status: Status) -> View:
    """The order of announcing: the highest offensive modifier speaks first."""
    standing = [
        fighter for fighter in status.fighters.values() if not is_down(fighter.character.wounds)
    ]
    standing.sort(key=lambda fighter: -fighter.stance.tactics)
    names: dict[int, list[str]] = {}
    for fighter in standing:
        names.setdefault(fighter.stance.tactics, []).append(fighter.name)
    rows = [(signed(value), signed(-value), ", ".join(who)) for value, who in names.items()]
    order = [{"name": fighter.name, "tactics": fighter.stance.tactics} for fighter in standing]
    heading = Text(f"Round {status.round}: tactics, in the order of announcing", STRONG)
    table = grid(rows, ("Offense", "Defense", ""), "rr")
    return View({"round": status.round, "order": order}, [heading, table])


def fight_changed_view(changed: FightChanged) -> View:
    """The whole fight if it all changed, and else just those who did."""
    status = changed.status
    lines = [Text(f"{changed.summary}."), *news_lines(changed.news)]
    if set(changed.shown) == set(status.fighters):
        lines += fight_lines(status)
    else:
        lines += fighter_lines(
            [fighter for key, fighter in status.fighters.items() if key in changed.shown],
            fighting=True,
        )
    return View(status_data(status) | news_data(changed.news), lines)


def fight_ended_view(ended: FightEnded) -> View:
    lines: list[RenderableType] = [
        Text(f"The fight ends after {counted(ended.rounds, 'round')}.", STRONG),
        *news_lines(ended.news),
    ]
    data: dict[str, Any] = {"rounds": ended.rounds, "fighters": [], "gone": list(ended.gone)}
    if ended.status:
        fighters = ended.status.fighters.values()
        data["fighters"] = [fighter_data(fighter) for fighter in fighters]
        lines += fighter_lines(list(fighters), fighting=False)
        if ended.gone:
            lines.append(Text(f"Left the fight: {listed(ended.gone)}."))
        lines.append(
            Text("Wounds stay on the sheets. To clear Scratches: heal party scratches", QUIET)
        )
    return View(data | news_data(ended.news), lines)

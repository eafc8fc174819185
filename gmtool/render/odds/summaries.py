"""What the odds of a duel and of a fight both show: who wins, and what was assumed."""

from collections.abc import Iterable, Mapping, Sequence

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.odds.fights import FightOdds
from gmtool.app.odds.teams import Team
from gmtool.core.games.registry import GAMES
from gmtool.core.odds.endings import MOST_ROUNDS
from gmtool.core.odds.tally import Tally
from gmtool.core.settings import Settings
from gmtool.core.text.phrases import listed
from gmtool.render.grids import Cell, grid
from gmtool.render.odds.chances import bar, percent
from gmtool.render.terminal import QUIET, WARN, Flow, labeled

UNFINISHED = f"Going after {MOST_ROUNDS} rounds"
_BAR = 30


def outcomes(rows: Iterable[tuple[str, float, str]], places: int) -> RenderableType:
    cells: list[list[Cell]] = [
        [f"  {label}", percent(chance, places), bar(chance, 1, _BAR, style)]
        for label, chance, style in rows
    ]
    return grid(cells, align="nrn", spare=(2,))


def error_text(tally: Tally) -> str:
    return f"±{max(tally.margin_of_error, 0.001):.1%}"


def cut_short(result: FightOdds) -> list[Text]:
    if result.interrupted:
        return [Text("Stopped early: these are the fights played so far.", WARN)]
    if any(run.tally.fights < result.wanted for run in (result.run, *result.by_count.values())):
        more = f"odds fight --fights {result.wanted} plays them all."
        return [Text(f"The fights are long, so fewer were played. {more}", WARN)]
    return []


def is_simultaneous(sides: Iterable[Team]) -> bool:
    return any(entrant.fighter.rules.own_rounds for side in sides for entrant in side)


def assumptions(own: Iterable[str], sides: Sequence[Team], settings: Settings) -> list[str]:
    fighters = [entrant.fighter for side in sides for entrant in side]
    portions = "default Speed portions, " if any(fighter.speed for fighter in fighters) else ""
    said = [*own, f"Usual attacks and defenses, {portions}{settings.method}."]
    if is_simultaneous(sides):
        said.append("Every blow is melee, with one roll each, and they all land together.")
        said += [] if settings.graze else ["There are no grazes."]
    elif settings.round_end:
        said.append("Wounds apply at the round's end.")
    if any(effect.rounds for fighter in fighters for effect in fighter.character.effects):
        said.append("Timed effects run out as the rounds pass.")
    if any(fighter.character.powers for fighter in fighters):
        said.append("Powers that are on count until they run out, and none is switched on.")
    if any(GAMES[fighter.character.game].karma for fighter in fighters):
        return [*said, "No one flees, heals by choice or spends karma."]
    return [*said, "No one flees or heals by choice."]


def small_print(unused: Mapping[str, Sequence[str]], said: Sequence[str]) -> list[Flow]:
    assumed = labeled("Assumes:", Text(" ".join(said), QUIET))
    if not unused:
        return [assumed]
    pieces = (Text(f"{name}'s {listed(own, most=len(own))}") for name, own in unused.items())
    return [Flow(Text("Left unused: ", QUIET), pieces), assumed]

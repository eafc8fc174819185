"""The bowl, a roll that karma or a Fudge point rewrote, and the end of a game session."""

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.checks.rolling import Rolled
from gmtool.app.combat.exchanges import Exchanged
from gmtool.app.fudge_points import PointSpent
from gmtool.app.karma import Karma, SessionEnded
from gmtool.core.games.rules import rules_of
from gmtool.core.text.phrases import counted, listed
from gmtool.render.combat.blows import exchanged_view
from gmtool.render.rolls import rolled_view
from gmtool.render.terminal import STRONG, View
from gmtool.render.tracks import bowl_text


def rewritten_view(result: Rolled | Exchanged | None) -> View:
    if isinstance(result, Rolled):
        return rolled_view(result)
    return exchanged_view(result) if result else View({})


def point_spent_view(spent: PointSpent) -> View:
    rewritten = rewritten_view(spent.rewritten)
    left = Text(f"{spent.name} has {counted(spent.left.value, 'Fudge point')} left.")
    data = rewritten.data | {"summary": spent.summary, "fudge_points": spent.left.value}
    return View(data, [Text(f"{spent.summary}."), *rewritten.lines, left])


def karma_view(result: Karma) -> View:
    rewritten = rewritten_view(result.rewritten)
    shows_bowl = isinstance(result.rewritten, Exchanged) and result.rewritten.status
    lines: list[RenderableType] = [Text(f"{result.summary}.")] if result.summary else []
    lines += rewritten.lines
    if not shows_bowl:
        lines.append(bowl_text(result.bowl))
    return View(rewritten.data | vars(result.bowl) | {"points": result.bowl.points}, lines)


def session_ended_view(ended: SessionEnded) -> View:
    bowl = ended.bowl
    lines = [Text(f"Game session {ended.number} is over.", STRONG)]
    if bowl.white or bowl.black:
        points = counted(bowl.points, "Fudge point")
        lines.append(Text(f"{bowl.white} white - {bowl.black} black gives {points}."))
    for hero, award in ended.awards:
        rules = rules_of(hero.game)
        total = counted(rules.points(hero), rules.currency)
        lines.append(Text(f"  {hero.name} +{award}, now {total}"))
    if bowl.white or bowl.black:
        lines.append(Text("The bowl is empty."))
    if ended.restored:
        lines.append(Text(f"Bleeds are restored for {listed(ended.restored)}."))
    data = {
        "session": ended.number,
        "points": bowl.points,
        "awards": {hero.name: points for hero, points in ended.awards},
        "restored": list(ended.restored),
        "white": 0,
        "black": 0,
    }
    return View(data, lines)

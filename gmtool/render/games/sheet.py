"""What a game provides for the GM's sheet and for `rules`, and the parts that sheets share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, Generic

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.combat.powers import Power
from gmtool.core.combat.reveals import as_told, as_untold, wholly_revealed
from gmtool.core.games.characters import Character, Combatant, Quirk
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C, Raise, rules_of
from gmtool.core.settings import Budget
from gmtool.core.text.phrases import counted, present
from gmtool.render.sheets.power_words import bonus_words, power_words, state_words
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, labeled

LABEL_WIDTH = 9
Rows = Sequence[Sequence[str]]
Topic = list[str | Rows]
"""Paragraphs and tables. A table's first row is its header."""
AT_A_GLANCE = ""
"""The topic that `rules` shows when none is named."""
COMBAT_RULINGS = (12, 17, 18, *range(25, 30), *range(31, 40), *range(49, 58))
"""Those that hold in every game with fights."""


class SheetDrawing(ABC, Generic[C]):
    """How a game shows its characters to the GM."""

    new_traits: tuple[Raise, ...] = ()
    """The traits that `advance` offers to add, after the raises of those on the sheet."""

    @abstractmethod
    def data(self, character: C) -> dict[str, Any]:
        """What `--json` adds to her sheet's fields."""

    @abstractmethod
    def lines(self, character: C, ladder: str, budget: Budget) -> list[RenderableType]:
        """Her sheet, as far as her powers."""

    @abstractmethod
    def known_as(self, character: C) -> list[str]:
        """A word or two for the roster."""

    @abstractmethod
    def facts(self, character: C) -> dict[str, list[str]]:
        """Her traits in short, by label, for the summary of an import."""

    def brief(self, character: C) -> list[str]:
        """How she stands, if she has no wound track to show it."""
        return []

    def marks(self, character: C) -> list[str]:
        """What play has done to her, other than wounds and effects."""
        return []

    def after_a_raise(self, character: C) -> str:
        rules = rules_of(character.game)
        return f"{counted(rules.points(character), rules.currency)} left."


def sheet_drawing(game: str) -> SheetDrawing[Any]:
    drawing: SheetDrawing[Any] = game_part(game, "gmtool.render.games.{}", "DRAWING")
    return drawing


def sheet_row(label: str, pieces: Iterable[str]) -> list[Flow]:
    """A labeled row of a sheet, or no line if every piece is empty."""
    texts = [Text(piece) for piece in pieces if piece]
    return [Flow(Text(f"{label:<{LABEL_WIDTH}} ", QUIET), texts)] if texts else []


def sheet_title(character: Character, *facts: str) -> Flow:
    role = character.role.upper()
    if not character.active:
        role += ", inactive"
    if character.player:
        role += f", played by {character.player}"
    return Flow(Text(), [Text(character.name, STRONG), *map(Text, present(role, *facts))])


def quirk_words(quirks: Sequence[Quirk]) -> list[str]:
    return [quirk.name if quirk.points == 1 else f"{quirk.name} (2)" for quirk in quirks]


def _reveal_words(power: Power) -> str:
    if wholly_revealed(power):
        return "revealed"
    return "partly revealed" if power.revealed else ""


def power_lines(power: Power, owner: Combatant | None = None) -> list[RenderableType]:
    """`owner` is left out for an NPC as the players see her."""
    ladder = rules_of(owner.game).own_ladder(owner) if owner else "standard"
    facts = present(
        *bonus_words(power, ladder),
        counted(power.cost, "point") if power.cost else "",
        *state_words(power, owner),
        _reveal_words(power),
    )
    heading = Text.assemble((power.name, STRONG), f" ({', '.join(facts)})" if facts else "")
    if power.text:
        heading.append(f": {power.text}")
    lines: list[RenderableType] = [labeled("Power", heading, LABEL_WIDTH)]
    lines += sheet_row("", power_words(power))
    told, untold = as_told(power), as_untold(power)
    for label, text, style in (
        ("Downside:", power.downside, QUIET),
        ("revealed:", told.gm_text, WARN),
        ("GM only:", untold.gm_text, WARN),
        ("Downside, revealed:", told.gm_downside, WARN),
        ("Downside, GM only:", untold.gm_downside, WARN),
    ):
        if text:
            lines.append(labeled("", Text.assemble((f"{label} ", style), text), LABEL_WIDTH))
    return lines


def runs_of(values: Iterable[int], result: Callable[[int], int]) -> dict[int, str]:
    """For each result, the run of values that give it, as in `9-12`."""
    runs = {key: list(run) for key, run in groupby(values, result)}
    return {key: f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for key, run in runs.items()}


def game_topics(game: str) -> Mapping[str, Callable[[], Topic]]:
    """The topics that a game adds to `rules`, by name."""
    topics: Mapping[str, Callable[[], Topic]] = game_part(game, "gmtool.render.games.{}", "TOPICS")
    return topics


def game_rulings(game: str) -> Sequence[int]:
    """The rulings that hold in a game, besides those that hold in all."""
    rulings: Sequence[int] = game_part(game, "gmtool.render.games.{}", "RULINGS")
    return rulings

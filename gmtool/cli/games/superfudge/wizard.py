"""The wizard for a SuperFudge character."""

from collections.abc import Callable, Mapping

from rich.console import RenderableType
from rich.text import Text

from gmtool.cli.games.superfudge.combat_page import combat_page
from gmtool.cli.games.superfudge.trait_pages import attributes_page, disciplines_page
from gmtool.cli.games.wizard import GameWizard
from gmtool.cli.wizard.form import Page
from gmtool.cli.wizard.powers_page import powers_page
from gmtool.cli.wizard.quirks_page import quirks_page
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.budget import BUDGET_PARTS
from gmtool.core.games.superfudge.costs import creation_cost, overspending, unpriced
from gmtool.core.games.superfudge.traits import ATTRIBUTES, Super
from gmtool.render.terminal import BAD, QUIET, STRONG, Flow

_SPENDING = ("Attributes", "Disciplines", "Gifts")
"""The screen for each part of a budget."""


def _left(points: int) -> Text:
    return Text(str(points), STRONG) if points >= 0 else Text(f"{-points} over", f"bold {BAD}")


class SuperFudgeWizard(GameWizard[Super]):
    attack_help = "What she rolls, then any discipline and any bonus, as in: Aim, Archer, +1"

    def pages(self) -> Mapping[str, Callable[[Worksheet[Super]], Page]]:
        spending = zip(_SPENDING, (attributes_page, disciplines_page, quirks_page), strict=True)
        # Combat comes before powers, whose bonuses can name an attack.
        return {**dict(spending), "Combat": combat_page, "Powers": powers_page}

    def spending(self, sheet: Worksheet[Super]) -> list[RenderableType]:
        cost, budget = creation_cost(sheet.character), sheet.budget
        if len(budget) == 3:
            parts = zip(BUDGET_PARTS, budget, cost.parts, strict=True)
            left = [Text.assemble(f"{part} ", _left(most - spent)) for part, most, spent in parts]
            return [Flow(Text("Points left: "), left)]
        if budget:
            left = [
                _left(budget[0] - cost.total),
                Text(f"{cost.total} of {budget[0]} spent", QUIET),
            ]
            return [Flow(Text("Points left: "), left)]
        spent = [
            Text(f"{part} {n}", QUIET) for part, n in zip(BUDGET_PARTS, cost.parts, strict=True)
        ]
        return [Flow(Text("Points spent: "), [Text(str(cost.total), STRONG), *spent])]

    def page_to_mend(self, sheet: Worksheet[Super]) -> str:
        hero, cost = sheet.character, creation_cost(sheet.character)
        if not (sheet.is_new and overspending(cost, sheet.budget)):
            return "Attributes" if set(unpriced(hero)) & set(ATTRIBUTES) else "Disciplines"
        parts = zip(_SPENDING, cost.parts, sheet.budget, strict=False)
        return next((title for title, spent, allowed in parts if spent > allowed), _SPENDING[0])


GAME = SuperFudgeWizard()

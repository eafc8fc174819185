"""The wizard for a standard Fudge character."""

from collections.abc import Callable, Mapping
from functools import partial

from rich.console import RenderableType
from rich.text import Text

from gmtool.cli.games.fudge.combat_page import combat_page, factor_typed
from gmtool.cli.games.fudge.trait_pages import attributes_page, skills_page
from gmtool.cli.games.wizard import GameWizard
from gmtool.cli.wizard.form import Page
from gmtool.cli.wizard.powers_page import powers_page
from gmtool.cli.wizard.quirks_page import quirks_page
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import Attack
from gmtool.core.games.fudge.rules import FACTORS
from gmtool.core.games.fudge.traits import FudgeCharacter
from gmtool.core.text.phrases import present
from gmtool.render.terminal import QUIET, STRONG, Flow


class FudgeWizard(GameWizard[FudgeCharacter]):
    rated_kind = "a trait"
    own_targets = FACTORS
    attack_help = "The skill that she rolls, then its damage factor, as in: Sorcery, Willpower+2"

    def pages(self) -> Mapping[str, Callable[[Worksheet[FudgeCharacter]], Page]]:
        return {
            "Attributes": attributes_page,
            "Skills": skills_page,
            "Gifts": partial(quirks_page, priced=False),
            "Combat": combat_page,
            "Powers": partial(powers_page, priced=False),
        }

    def spending(self, sheet: Worksheet[FudgeCharacter]) -> list[RenderableType]:
        parts = zip(("attributes", "skills"), sheet.character.levels, ("Fair", "Poor"), strict=True)
        spent = [
            Text.assemble(f"{part} ", (str(levels), STRONG), (f" from {start}", QUIET))
            for part, levels, start in parts
        ]
        return [Flow(Text("Levels spent: "), spent)]

    def attack_typed(self, attack: Attack) -> str:
        return ", ".join(present(attack.attribute, factor_typed(attack.odf)))


GAME = FudgeWizard()

"""What the wizard needs of any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Generic

from rich.console import RenderableType

from gmtool.cli.wizard.form import Page
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import Attack
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C
from gmtool.render.sheets.power_words import attack_text


class GameWizard(ABC, Generic[C]):
    notes_hold = "looks and gear"
    """What the help for Notes gives as examples."""
    rated_kind = "an attribute"
    """What the game calls anything with a rating."""
    own_targets: tuple[str, ...] = ()
    """What a bonus can be to in this game alone."""
    attack_help = ""
    """How a power's attack is typed."""

    @abstractmethod
    def pages(self) -> Mapping[str, Callable[[Worksheet[C]], Page]]:
        """The game's screens between Name and Notes, by title."""

    def spending(self, sheet: Worksheet[C]) -> list[RenderableType]:
        """The running cost, which is shown above each of the game's screens."""
        return []

    def attack_typed(self, attack: Attack) -> str:
        """What a power's attack rolls, in words that can be edited and read back."""
        return attack_text(replace(attack, label=attack.attribute, kind=""))

    def nearest_trait(self, character: C, attribute: str) -> str:
        """The trait of hers that stands for one of the attributes that a recipe names."""
        return attribute

    def page_to_mend(self, sheet: Worksheet[C]) -> str:
        """The title of the screen on which to answer an objection to saving."""
        return "Name"


def game_wizard(game: str) -> GameWizard[Any]:
    wizard: GameWizard[Any] = game_part(game, "gmtool.cli.games.{}.wizard", "WIZARD")
    return wizard

"""Classic powers with their downsides, to start a new one from. They are the manual's recipes."""

from collections.abc import Callable
from typing import Any

from gmtool.cli.parse.powers import PowerOptions, TypedParts, with_options
from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Combatant
from gmtool.core.value_class import value_class


@value_class
class Recipe:
    """The options of `power`, as typed. A trait in braces stands for her game's nearest one."""

    name: str
    downside: str
    parts: TypedParts
    bonuses: tuple[str, ...] = ()
    on: bool | None = None

    def made_for(self, hero: Combatant, nearest_trait: Callable[[str], str]) -> Power:
        traits = {word: nearest_trait(word) for word in ("brawn", "toughness", "aim", "spirit")}

        def filled_in(typed: Any) -> Any:
            if isinstance(typed, list):
                return [filled_in(word) for word in typed]
            return typed.format_map(traits) if isinstance(typed, str) else typed

        options = PowerOptions(
            downside=self.downside, bonuses=filled_in(list(self.bonuses)), on=self.on
        )
        parts = {key: filled_in(typed) for key, typed in self.parts.items()}
        return with_options(hero, Power(self.name), options, parts, lambda _: None)


RECIPES = (
    Recipe(
        "Blur",
        "She crashes when she slows down",
        {"extra_attacks": "1", "rounds": "2", "when": ["ends: Crashed=-2 for 2"]},
        bonuses=("defense=+2",),
    ),
    Recipe(
        "Nova",
        "It burns her too, and leaves her spent",
        {
            "attack": "{aim},+2",
            "kind": "fire",
            "area": True,
            "uses": "1/session",
            "when": ["used: hurt, Spent=powerless for 2"],
        },
    ),
    Recipe(
        "Rage",
        "Pain sets it off, and it leaves her winded",
        {"rounds": "3", "when": ["is hurt: on", "ends: Winded=-1"]},
        bonuses=("{brawn}=+2", "defense=-1"),
    ),
    Recipe(
        "Phasing",
        "She can touch nothing either",
        {"against": ["physical=immune"], "busy": True},
        on=False,
    ),
    Recipe(
        "Force field",
        "It takes all her attention",
        {"soak": "5", "busy": True, "when": ["is hurt: off"]},
    ),
    Recipe(
        "Drain",
        "A miss leaves her starving",
        {
            "attack": "{spirit}",
            "vs": "{toughness}",
            "inflicts": "Drained=-1:{brawn}",
            "stacks": True,
            "when": ["hits: mend 1, clear Starving", "misses: Starving=-1"],
        },
    ),
    Recipe(
        "Regeneration",
        "Burns don't close",
        {"regen": "1", "unless": ["Seared"], "when": ["is hit by fire: Seared for 2"]},
    ),
    Recipe(
        "Fire blast",
        "Useless while she is wet",
        {
            "attack": "{aim},+1",
            "kind": "fire",
            "also": "Burning=scratch",
            "rounds": "2",
            "unless": ["Wet"],
        },
    ),
    Recipe(
        "Flight",
        "A bad wound brings her down hard",
        {"when": ["is hurt: off, scratch"]},
        bonuses=("defense=+2",),
        on=False,
    ),
    Recipe(
        "Mind control",
        "A mind that resists strikes back",
        {
            "attack": "{spirit}",
            "vs": "{spirit}",
            "inflicts": "Obedient=out",
            "rounds": "2",
            "when": ["misses: Dazed=-1 for 2"],
        },
    ),
    Recipe(
        "Healing touch",
        "She takes some of the pain herself",
        {"heals": "1", "uses": "2/session", "when": ["used: scratch"]},
    ),
    Recipe(
        "Invisibility",
        "Striking gives her away",
        {"uses": "1/fight", "when": ["hits: off"]},
        bonuses=("defense=+3", "attack=+1"),
    ),
    Recipe(
        "Wolf",
        "Silver bites deep, and the beast lingers",
        {
            "form": True,
            "attack": "{brawn},+1",
            "against": ["silver=-2"],
            "gm_when": ["ends: say The wolf wants out again"],
        },
        bonuses=("{brawn}=superb",),
    ),
)

"""A campaign's settings and house rules, with the budget for making a character (R6)."""

from collections.abc import Iterable
from dataclasses import replace

from gmtool.core.dice.ladder import parse_ladder
from gmtool.core.dice.methods import parse_method
from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES, USUAL_GAME, parse_game
from gmtool.core.text.names import best_matches, check_unrepeated, fold, pick, trait_name
from gmtool.core.text.phrases import MAX_POINTS, as_number, quoted
from gmtool.core.value_class import value_class

Budget = tuple[int, ...]
"""Three numbers, one total, or empty for no budget."""

BUDGET_PARTS = ("attributes", "disciplines", "gifts and faults")


def parse_budget(text: str) -> Budget:
    if text.strip().lower() in ("none", "off", ""):
        return ()
    parts = [as_number(part) for part in text.split("/")]
    budget = tuple(part for part in parts if part is not None and abs(part) <= MAX_POINTS)
    if len(budget) != len(parts) or len(budget) not in (1, 3):
        raise GmError(
            "bad_value",
            f"{quoted(text)} isn't a budget.",
            "Give attributes/disciplines/gifts (12/10/0), one total (22), or none.",
        )
    return budget


def budget_text(budget: Budget) -> str:
    return "/".join(map(str, budget)) or "none"


SETTING_CHOICES: dict[str, tuple[str, ...]] = {
    "game": tuple(GAMES),
    "method": ("4dF", "3d6", "d6-d6", "d4-d4"),
    "ladder": ("standard", "very-good"),
    "budget": ("12/10/0", "22", "none"),
    "players-roll": ("on", "off"),
    "wounds-apply": ("at-once", "round-end"),
    "attributes": ("Body,Mind,Soul",),
    "graze": ("on", "off"),
}
_YIELDING = ("attributes", "graze")
"""An abbreviation means one of these only if it fits no other setting: `g` is `game`."""
_MOST_ATTRIBUTES = 30


def settings_of(games: Iterable[str]) -> list[str]:
    """The settings of these games, and those that all games have."""
    others = {key for game in GAMES.values() for key in game.settings}
    others -= {key for game in games for key in GAMES[game].settings}
    return [key for key in SETTING_CHOICES if key not in others]


@value_class
class Settings:
    game: str = USUAL_GAME
    method: str = "4dF"
    ladder: str = "standard"
    budget: Budget = ()
    players_roll: bool = False
    wounds_apply: str = "at-once"
    attributes: tuple[str, ...] = (
        "Reasoning",
        "Perception",
        "Willpower",
        "Strength",
        "Agility",
        "Health",
    )
    graze: bool = True

    @property
    def round_end(self) -> bool:
        return self.wounds_apply == "round-end"

    def values(self) -> dict[str, str | bool]:
        """Every setting, by the name and in the form that the GM sees."""
        return {
            "game": self.game,
            "method": self.method,
            "ladder": self.ladder,
            "budget": budget_text(self.budget),
            "players-roll": self.players_roll,
            "wounds-apply": self.wounds_apply,
            "attributes": ",".join(self.attributes),
            "graze": self.graze,
        }

    def in_use(self) -> dict[str, str | bool]:
        """The `values`, without the other games' settings while those are at their defaults."""
        own, usual = settings_of([self.game]), Settings().values()
        return {
            name: value
            for name, value in self.values().items()
            if name in own or value != usual[name]
        }


def parse_switch(text: str) -> bool:
    if fold(text) in ("on", "true", "yes", "1"):
        return True
    if fold(text) in ("off", "false", "no", "0"):
        return False
    raise GmError("bad_value", f"{quoted(text)} is neither on nor off.", "Use on or off.")


def parse_setting(text: str, games: Iterable[str] = GAMES) -> str:
    """Any game's setting is taken, but a mistake is offered only those of `games`."""
    choices = [key for key in SETTING_CHOICES if key not in _YIELDING]
    if not best_matches(text, choices):
        choices = settings_of(GAMES if best_matches(text, SETTING_CHOICES) else games)
    return pick(text, choices, "a setting", "bad_value")


def _parse_attributes(text: str) -> tuple[str, ...]:
    parts = text.split(",") if "," in text else text.split()
    names = [trait_name(part) for part in parts if part.strip()]
    if not 0 < len(names) <= _MOST_ATTRIBUTES:
        message = f"A campaign has 1 to {_MOST_ATTRIBUTES} attributes."
        raise GmError("bad_value", message, "Try: config attributes Body,Mind,Soul")
    check_unrepeated(names)
    return tuple(names)


def with_setting(settings: Settings, key: str, text: str) -> Settings:
    match key:
        case "game":
            return replace(settings, game=parse_game(text))
        case "method":
            return replace(settings, method=parse_method(text))
        case "ladder":
            return replace(settings, ladder=parse_ladder(text))
        case "budget":
            return replace(settings, budget=parse_budget(text))
        case "players-roll":
            return replace(settings, players_roll=parse_switch(text))
        case "attributes":
            return replace(settings, attributes=_parse_attributes(text))
        case "graze":
            return replace(settings, graze=parse_switch(text))
        case _:
            when = pick(text, SETTING_CHOICES[key], "a time for wounds to apply", "bad_value")
            return replace(settings, wounds_apply=when)

"""A campaign's settings and house rules."""

from dataclasses import dataclass, replace

from gmtool.core.budget import Budget, budget_text, parse_budget
from gmtool.core.dice.ladder import parse_ladder
from gmtool.core.dice.methods import parse_method
from gmtool.core.errors import GmError
from gmtool.core.games.registry import GAMES, USUAL_GAME, parse_game
from gmtool.core.text.names import fold, pick
from gmtool.core.text.phrases import quoted

SETTING_CHOICES: dict[str, tuple[str, ...]] = {
    "game": tuple(GAMES),
    "method": ("4dF", "3d6", "d6-d6", "d4-d4"),
    "ladder": ("standard", "very-good"),
    "budget": ("12/10/0", "22", "none"),
    "players-roll": ("on", "off"),
    "wounds-apply": ("at-once", "round-end"),
}


@dataclass(frozen=True)
class Settings:
    game: str = USUAL_GAME
    method: str = "4dF"
    ladder: str = "standard"
    budget: Budget = ()
    players_roll: bool = False
    wounds_apply: str = "at-once"

    @property
    def round_end(self) -> bool:
        return self.wounds_apply == "round-end"

    def values(self) -> dict[str, str | bool]:
        return {
            "game": self.game,
            "method": self.method,
            "ladder": self.ladder,
            "budget": budget_text(self.budget),
            "players-roll": self.players_roll,
            "wounds-apply": self.wounds_apply,
        }


def parse_switch(text: str) -> bool:
    if fold(text) in ("on", "true", "yes", "1"):
        return True
    if fold(text) in ("off", "false", "no", "0"):
        return False
    raise GmError("bad_value", f"{quoted(text)} is neither on nor off.", "Use on or off.")


def parse_setting(text: str) -> str:
    return pick(text, SETTING_CHOICES, "a setting", "bad_value")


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
        case _:
            when = pick(text, SETTING_CHOICES[key], "a time for wounds to apply", "bad_value")
            return replace(settings, wounds_apply=when)

"""A command as far as it has been typed, and which games' words belong in it."""

from collections.abc import Iterable, Sequence
from typing import Any

from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.offers import Source
from gmtool.cli.games.guide import games_with
from gmtool.cli.games.options import game_options
from gmtool.cli.options import SheetOptions
from gmtool.cli.parse.sheets import game_meant
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES, parse_game
from gmtool.core.games.rules import Rules, rules_of
from gmtool.core.value_class import value_class

_SHEET_FIELDS = {
    flag: name
    for name, kind in SheetOptions.__annotations__.items()
    for parameter in getattr(kind, "__metadata__", ())
    for flag in parameter.flags
}
"""The field of `SheetOptions` that each flag sets."""


@value_class
class Line:
    """The command being typed: its finished words and options, and the campaign's words."""

    command: str
    words: Sequence[str]
    options: dict[str, str | None]
    known: CampaignWords

    @property
    def name(self) -> str:
        """The name that its words open with."""
        return self.known.split(self.words)[0]

    @property
    def rest(self) -> Sequence[str]:
        return self.known.split(self.words)[1]


def _game_described(line: Line) -> str:
    """The game of the sheet or the extra that the line describes, as far as it is typed."""
    if named := line.options.get("--game"):
        return parse_game(named)
    typed_fields: dict[str, Any] = {
        _SHEET_FIELDS[flag]: "" for flag in line.options if flag in _SHEET_FIELDS
    }
    fighting = line.known.fight_game if line.command == "fight add" else None
    traits = [word for word in line.words if "=" in word]
    return game_meant(SheetOptions(traits, **typed_fields), fighting or line.known.settings.game)


def _describes_new(line: Line) -> bool:
    return line.command.startswith(("create", "fight", "encounter"))


def game_values(line: Line, flag: str) -> Source | None:
    """What the named character's game offers after `flag`.

    With no one named, each game is tried in turn, beginning with the one that the line describes.
    """
    characters: Iterable[Character] = [] if _describes_new(line) else line.known.named(line.name)
    games = (_game_described(line), *GAMES)
    if not characters:
        characters = (_blank(game, line.known) for game in games)
    for character in characters:
        if source := game_options(character.game).offers(character).get(flag):
            return source
    return None


def _blank(game: str, known: CampaignWords) -> Character:
    rules: Rules[Character] = rules_of(game)
    return rules.in_campaign(rules.character(""), lambda: known.settings)


def games_meant(line: Line) -> list[str]:
    """The named character's game, or else those played here."""
    known = line.known
    if line.command != "init" and line.options.get("--game"):
        return [_game_described(line)]
    if _describes_new(line):
        return [_game_described(line), *known.games]
    if line.command == "round" and known.fight_game:
        return [known.fight_game]
    named = known.named(line.name) if line.words else []
    games = [character.game for character in named] or known.games
    having = games_with(line.command)
    return [game for game in games if game in having] or having

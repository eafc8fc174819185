"""A command as far as it has been typed, and which games' words belong in it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.offers import Source
from gmtool.cli.games.options import game_options
from gmtool.cli.options import SheetOptions
from gmtool.cli.parse.sheets import game_meant
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES, parse_game
from gmtool.core.games.rules import Rules, rules_of
from gmtool.core.settings import SETTING_CHOICES
from gmtool.core.value_class import value_class
from gmtool.render.games.sheet import game_topics
from gmtool.render.rules import topics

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


def _only_in_other_games(own: dict[str, Iterable[str]], games: Collection[str]) -> set[str]:
    """Of each game's `own` words, those that none of `games` has."""
    words = {word for theirs in own.values() for word in theirs}
    return words.difference(*(own[game] for game in games))


def settings_of(games: Collection[str]) -> list[str]:
    others = _only_in_other_games({key: game.settings for key, game in GAMES.items()}, games)
    return [key for key in SETTING_CHOICES if key not in others]


def topics_of(games: Collection[str]) -> list[str]:
    others = _only_in_other_games({game: game_topics(game) for game in GAMES}, games)
    return [topic for topic in topics() if topic not in others]


def _sheet_flags_lacked(games: Collection[str]) -> set[str]:
    others = _only_in_other_games({game: game_options(game).takes for game in GAMES}, games)
    lacked = {flag for flag, name in _SHEET_FIELDS.items() if name in others}
    return lacked if "budget" in settings_of(games) else {*lacked, "--budget"}


def _orders_lacked(games: Collection[str]) -> set[str]:
    """The options of a roll or a blow that none of `games` has a use for."""
    lacks = [set(game_options(game).lacks_orders) for game in games]
    return set.intersection(*lacks) if lacks else set()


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


def flags_lacked(line: Line) -> set[str]:
    """The options that mean nothing in the named character's game, or in any played here."""
    known = line.known
    on_sheets = _describes_new(line) or line.command == "edit"
    if not (on_sheets or line.command in ("roll", "odds", "attack", "odds attack", "round")):
        return set()
    if line.options.get("--game"):
        games = [_game_described(line)]
    elif _describes_new(line):
        games = [*known.games, _game_described(line)]
    elif line.command == "round" and known.fight_game:
        games = [known.fight_game]
    elif line.words and (characters := known.named(line.name)):
        games = [character.game for character in characters]
    else:
        games = known.games
    if on_sheets:
        return _sheet_flags_lacked(games)
    rolling = line.command in ("roll", "odds")
    return _orders_lacked([game for game in games if rolling or GAMES[game].combat])

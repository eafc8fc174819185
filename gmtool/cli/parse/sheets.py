"""The arguments of `create` and `edit`, applied to a character."""

from dataclasses import replace
from typing import Any

from gmtool.app.campaign.context import Context
from gmtool.cli.games.options import GameOptions, game_options, games_with_attribute, optional_name
from gmtool.cli.options.sheets import SheetOptions
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import game_implied, parse_game
from gmtool.core.games.rules import C, Note, lacking, rules_of
from gmtool.core.text.names import clean_name
from gmtool.core.text.phrases import present

_GAMES_OWN = {
    "disciplines": "disciplines or coins",
    "gifts": "gifts",
    "faults": "faults",
    "attacks": "stored attacks",
    "usual": "stored attacks",
    "defense": "stored defense",
    "track": "wound track",
    "prices": "prices",
    "side": "side in a fight",
    "points": "Fudge points",
    "character_class": "class",
    "level": "level",
    "background": "background",
}
"""The options that not every game has, each with what a character of another would lack."""


def _given(options: SheetOptions) -> dict[str, str]:
    return {name: word for name, word in _GAMES_OWN.items() if getattr(options, name) is not None}


def changed(character: C, options: SheetOptions, note: Note) -> C:
    game: GameOptions[C] = game_options(character.game)
    for name, word in _given(options).items():
        if name not in game.takes:
            raise lacking(character, word)
    shared: dict[str, Any] = {
        "name": None if options.rename is None else clean_name(options.rename),
        "role": None if options.npc is None else "npc" if options.npc else "pc",
        "player": options.player and optional_name(options.player, "A player's name"),
        **{name: getattr(options, name) for name in ("active", "notes", "gm_notes")},
    }
    given = {name: value for name, value in shared.items() if value is not None}
    for name in ("notes", "gm_notes"):
        if more := getattr(options, f"add_{name}"):
            given[name] = "\n".join(present(given.get(name, getattr(character, name)), more))
    return game.changed(replace(character, **given), options, note)


def new_character(
    context: Context, name: str, game: str | None, options: SheetOptions
) -> Character:
    if "=" in name and games_with_attribute(name.partition("=")[0]):
        raise GmError("usage", "create needs a NAME first.", 'Try: create "The Shade" aim=great')
    words = [*(word.partition("=")[0] for word in options.traits), *_given(options).values()]
    game = parse_game(game) if game is not None else game_implied(words) or context.settings().game
    blank: Character = rules_of(game).character(clean_name(name))
    typed: GameOptions[Character] = game_options(game)
    blank = typed.first_scores(blank, options, context.dice, context.note)
    return changed(blank, options, context.note)

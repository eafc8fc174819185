"""The arguments of `create` and `edit`, applied to a character."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.games.options import (
    GameOptions,
    game_options,
    games_with_attribute,
    optional_name,
    with_quirks,
)
from gmtool.cli.options import SheetOptions
from gmtool.core.combat.wounds import TRACKS, boxes_text, move_to_track, parse_track
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant, parse_side
from gmtool.core.games.registry import GAMES, USUAL_GAME, game_implied, parse_game
from gmtool.core.games.rules import (
    C,
    F,
    Note,
    Rules,
    combat_rules,
    lacking,
    need_combatant,
    rules_of,
)
from gmtool.core.text.names import clean_name, is_none
from gmtool.core.text.phrases import as_number, present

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
    "skills": "skills",
    "scale": "Scale",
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
    character = game.changed(replace(character, **given), options, note)
    return (
        _with_fighting(character, options, note) if isinstance(character, Combatant) else character
    )


def _with_fighting(one: F, options: SheetOptions, note: Note) -> F:
    """The options that every game with combat has."""
    gifts, faults = (
        with_quirks(one.gifts, options.gifts or ()),
        with_quirks(one.faults, options.faults or ()),
    )
    one = replace(one, gifts=gifts, faults=faults)
    if options.usual is not None:
        first = combat_rules(one).find_attack(one, options.usual)
        stored = (first, *(attack for attack in one.attacks if attack != first))
        one = (
            replace(one, usual=first.label)
            if one.power_behind(first)
            else replace(one, attacks=stored, usual="")
        )
    if options.side is not None:
        one = replace(one, side=None if is_none(options.side) else parse_side(options.side))
    if options.track is not None:
        track = parse_track(options.track)
        if (wounds := move_to_track(track, one.wounds)) != one.wounds:
            note(f"Wounds {boxes_text(one.wounds)} are {boxes_text(wounds)} on this track.")
        one = replace(one, track=track, wounds=wounds)
    return one if options.points is None else combat_rules(one).with_points(one, options.points)


def new_extra(
    campaign: Campaign, name: str, options: SheetOptions, beside: Iterable[Character]
) -> Combatant:
    """A fighter with no sheet, of the game of those whom she joins."""
    usual = campaign.settings.game if GAMES[campaign.settings.game].combat else USUAL_GAME
    rules = rules_of(game_meant(options, next((one.game for one in beside), usual)))
    blank = need_combatant(
        rules.in_campaign(rules.character(name, "npc"), campaign.context.settings), "combat"
    )
    model = changed(replace(blank, track=TRACKS["thug"]), options, campaign.note)
    for caution in game_options(model.game).extra_cautions(model):
        campaign.note(caution)
    return model


def game_meant(options: SheetOptions, usual: str) -> str:
    """The one that the options or the traits' names belong to, or else the `usual` one."""
    pairs = [word.partition("=") for word in options.traits]
    worded = GAMES[usual].free_traits and any(
        (as_number(rating) or 0) < 3 for _, _, rating in pairs
    )
    traits = [] if worded else [name for name, _, _ in pairs]
    return game_implied([*_given(options).values(), *traits]) or usual


def new_character(
    context: Context, name: str, game: str | None, options: SheetOptions
) -> Character:
    if "=" in name and games_with_attribute(name.partition("=")[0]):
        raise GmError("usage", "create needs a NAME first.", 'Try: create "The Shade" aim=great')
    game = parse_game(game) if game is not None else game_meant(options, context.settings().game)
    rules: Rules[Character] = rules_of(game)
    blank = rules.in_campaign(rules.character(clean_name(name)), context.settings)
    typed: GameOptions[Character] = game_options(game)
    blank = typed.first_scores(blank, options, context.dice, context.note)
    return changed(blank, options, context.note)

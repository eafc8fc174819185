"""The arguments of `create` and `edit`, applied to a character."""

from collections.abc import Iterable, Sequence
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
from gmtool.cli.parse.words import requoted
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
from gmtool.core.text.names import clean_name, is_none, pick, same_name
from gmtool.core.text.phrases import as_number, present, quoted

_GAME_SPECIFIC = {
    "disciplines": "disciplines or coins",
    "gifts": "gifts",
    "faults": "faults",
    "attacks": "stored attacks",
    "kinds": "stored attacks",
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


def _game_specific_options(options: SheetOptions) -> dict[str, str]:
    return {
        name: word for name, word in _GAME_SPECIFIC.items() if getattr(options, name) is not None
    }


def _as_option(traits: Sequence[str], takes: Sequence[str], complaint: str) -> str:
    """The hint for `defense=dodge`, if the complaint is of an option that was typed as a trait."""
    for name, _, text in (word.partition("=") for word in traits):
        flag = name.lower()
        is_refused = any(quoted(part) in complaint for part in (name, text, f"{name}={text}"))
        if text and is_refused and (flag in takes or f"{flag}s" in takes):
            return f"Try: --{flag} {requoted(text)}"
    return ""


def with_options(character: C, options: SheetOptions, note: Note) -> C:
    """The character with the options applied. One that its game lacks is refused."""
    game: GameOptions[C] = game_options(character.game)
    for name, word in _game_specific_options(options).items():
        if name not in game.takes:
            raise lacking(character, word)
    shared: dict[str, Any] = {
        "name": None if options.rename is None else clean_name(options.rename),
        "player": options.player and optional_name(options.player, "A player's name"),
        **{name: getattr(options, name) for name in ("active", "notes", "gm_notes")},
    }
    changes = {name: value for name, value in shared.items() if value is not None}
    if options.npc is not None:
        changes["role"] = "npc" if options.npc else "pc"
    for name in ("notes", "gm_notes"):
        if more := getattr(options, f"add_{name}"):
            changes[name] = "\n".join(present(changes.get(name, getattr(character, name)), more))
    try:
        character = game.with_options(replace(character, **changes), options, note)
    except GmError as error:
        error.hint = _as_option(options.traits, game.takes, error.message) or error.hint
        raise
    if isinstance(character, Combatant):
        return _with_fighting(character, options, note)
    return character


def _with_kind(combatant: F, word: str, attacks_typed: Sequence[str]) -> F:
    """`[LABEL=]KIND`. With no label it is for the attack typed beside it, or her only one."""
    label, _, kind = word.rpartition("=")
    stored = combatant.attacks or (combat_rules(combatant).plain_attack,)
    labels = [attack.label for attack in stored]
    if not label and len(attacks_typed) == 1:
        label = game_options(combatant.game).attack(combatant, attacks_typed[0], new=True).label
    if not label and len(stored) > 1:
        message = f"{combatant.name} has several stored attacks."
        raise GmError("usage", message, f"Name one, as in --kind {labels[0]}={kind}.")
    label = pick(label or labels[0], labels, f"one of {combatant.name}'s stored attacks")
    kind = "" if is_none(kind) else clean_name(kind, "A kind of attack")
    attacks = (replace(attack, kind=kind) if attack.label == label else attack for attack in stored)
    return replace(combatant, attacks=tuple(attacks))


def _with_fighting(combatant: F, options: SheetOptions, note: Note) -> F:
    """The options that every game with combat has."""
    gifts = with_quirks(combatant.gifts, options.gifts or ())
    faults = with_quirks(combatant.faults, options.faults or ())
    combatant = replace(combatant, gifts=gifts, faults=faults)
    for word in options.kinds or ():
        combatant = _with_kind(combatant, word, options.attacks or ())
    if options.usual is not None:
        first = combat_rules(combatant).find_attack(combatant, options.usual)
        if combatant.power_behind(first):
            combatant = replace(combatant, usual=first.label)
        else:
            others = [attack for attack in combatant.attacks if attack != first]
            combatant = replace(combatant, attacks=(first, *others), usual="")
    if options.side is not None:
        combatant = replace(
            combatant, side=None if is_none(options.side) else parse_side(options.side)
        )
    if options.track is not None:
        track = parse_track(options.track)
        if (wounds := move_to_track(track, combatant.wounds)) != combatant.wounds:
            note(f"Wounds {boxes_text(combatant.wounds)} are {boxes_text(wounds)} on this track.")
        combatant = replace(combatant, track=track, wounds=wounds)
    if options.points is not None:
        combatant = combat_rules(combatant).with_points(combatant, options.points)
    return combatant


def new_extra(
    campaign: Campaign, name: str, options: SheetOptions, beside: Iterable[Character]
) -> Combatant:
    """A fighter with no sheet, of the same game as those `beside` it."""
    usual = campaign.settings.game if GAMES[campaign.settings.game].combat else USUAL_GAME
    rules = rules_of(game_meant(options, next((character.game for character in beside), usual)))
    blank = need_combatant(
        rules.in_campaign(rules.character(name, "npc"), campaign.context.settings), "combat"
    )
    model = with_options(replace(blank, track=TRACKS["thug"]), options, campaign.note)
    for caution in game_options(model.game).extra_cautions(model):
        campaign.note(caution)
    return model


def game_meant(options: SheetOptions, usual: str) -> str:
    """The game that the options or the traits' names belong to, or else the `usual` one."""
    pairs = [word.partition("=") for word in options.traits]
    # Where a sheet may name any trait, `str=good` is no sign of another game, as `str=15` is.
    worded = GAMES[usual].free_traits and any(
        (as_number(rating) or 0) < 3 for _, _, rating in pairs
    )
    traits = [] if worded else [name for name, _, _ in pairs]
    if traits and not (GAMES[usual].free_traits or _game_specific_options(options)):
        for key, game in GAMES.items():
            if all(same_name(name, game.counter_words) for name in traits):
                return key
    return game_implied([*_game_specific_options(options).values(), *traits]) or usual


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
    return with_options(blank, options, context.note)

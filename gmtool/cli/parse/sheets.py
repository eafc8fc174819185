"""The arguments of `create` and `edit`, applied to a character."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gmtool.app.campaign.context import Context
from gmtool.cli.games.superfudge import options as super_traits
from gmtool.core.combat.wounds import boxes_text, move_to_track, parse_track
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_PHRASE, Adventurer, Character, Role, Super
from gmtool.core.games.labyrinth.abilities import (
    ABILITY_WORDS,
    parse_ability,
    parse_class,
    parse_score,
)
from gmtool.core.games.superfudge.traits import ATTRIBUTE_WORDS, need_super, parse_attribute
from gmtool.core.text.names import best_matches, clean_name, same_name
from gmtool.core.text.phrases import quoted


@dataclass(frozen=True)
class SheetChanges:
    """As typed. None and empty both mean "leave it"; "" clears a piece of text."""

    traits: Sequence[str] = ()
    role: Role | None = None
    player: str | None = None
    active: bool | None = None
    notes: str | None = None
    gm_notes: str | None = None
    disciplines: Sequence[str] = ()
    gifts: Sequence[str] = ()
    faults: Sequence[str] = ()
    attacks: Sequence[str] = ()
    usual: str | None = None
    defense: str | None = None
    track: str | None = None
    prices: Sequence[str] = ()
    points: int | None = None
    drop: Sequence[str] = ()
    character_class: str | None = None
    level: int | None = None
    background: str | None = None


_SUPER_ONLY = {
    "disciplines": "disciplines or coins",
    "gifts": "gifts",
    "faults": "faults",
    "attacks": "stored attacks",
    "usual": "stored attacks",
    "defense": "stored defense",
    "track": "wound track",
    "prices": "prices",
    "points": "Fudge points",
}
_LL_ONLY = {"character_class": "class", "level": "level", "background": "background"}


def _given(value: object) -> bool:
    return value is not None and value not in ((), [])


def suggests_ll(changes: SheetChanges) -> bool:
    scores = (same_name(word.partition("=")[0], ABILITY_WORDS.values()) for word in changes.traits)
    return any(scores) or any(_given(getattr(changes, field)) for field in _LL_ONLY)


def trait_values(words: Sequence[str], parse_trait: Callable[[str], str]) -> dict[str, str]:
    """`TRAIT=VALUE` words, each trait named once."""
    values: dict[str, str] = {}
    for word in words:
        name, equals, text = word.rpartition("=")
        if not equals:
            raise GmError(
                "usage",
                f"{quoted(word)} isn't TRAIT=VALUE.",
                'Write aim=great or str=15, and put a name with spaces in quotes: "The Shade".',
            )
        trait = parse_trait(name)
        if trait in values:
            raise GmError("usage", f"{quoted(trait)} is given twice.", "Keep one.")
        values[trait] = text
    return values


def _optional(text: str, what: str) -> str:
    return clean_name(text, what, MAX_PHRASE) if text.strip() else ""


def changed(context: Context, character: Character, changes: SheetChanges) -> Character:
    shared: dict[str, Any] = {
        field: value
        for field in ("role", "active", "notes", "gm_notes")
        if (value := getattr(changes, field)) is not None
    }
    if changes.player is not None:
        shared["player"] = _optional(changes.player, "A player's name")
    character = replace(character, **shared)
    if isinstance(character, Super):
        return _changed_super(context, character, changes)
    return _changed_adventurer(character, changes)


def _changed_adventurer(adventurer: Adventurer, changes: SheetChanges) -> Adventurer:
    for field, lacks in _SUPER_ONLY.items():
        if _given(getattr(changes, field)):
            need_super(adventurer, lacks)

    def ability(text: str) -> str:
        if same_name(text, ATTRIBUTE_WORDS):
            raise GmError(
                "wrong_game",
                f"{quoted(text)} is a SuperFudge attribute, and this is a Labyrinth Lord sheet.",
                "Use str, dex, con, int, wis or cha, or create with --game superfudge.",
            )
        if option := same_name(text, _LL_ONLY.values()):
            raise GmError("usage", f"{quoted(text)} isn't an ability.", f"Use --{option}.")
        return parse_ability(text)

    for text in changes.drop:
        if not best_matches(text, ["background", adventurer.background]):
            raise GmError(
                "unknown_name",
                f"{adventurer.name} can't drop {quoted(text)}.",
                "Only a background.",
            )
        adventurer = replace(adventurer, background="")
    scores = {a: parse_score(text, a) for a, text in trait_values(changes.traits, ability).items()}
    adventurer = replace(adventurer, scores={**adventurer.scores, **scores})
    if changes.character_class is not None:
        name = changes.character_class.strip()
        adventurer = replace(adventurer, character_class=name and parse_class(name))
    if changes.background is not None:
        adventurer = replace(adventurer, background=_optional(changes.background, "A background"))
    return replace(adventurer, level=changes.level or adventurer.level)


def _changed_super(context: Context, hero: Super, changes: SheetChanges) -> Super:
    for field, word in _LL_ONLY.items():
        if _given(getattr(changes, field)):
            raise GmError(
                "wrong_game",
                f"{hero.name} is a SuperFudge character, and has no {word}.",
                "Use --discipline NAME=LEVEL, or create with --game ll.",
            )
    for text in changes.drop:
        hero = super_traits.dropped(context, hero, text)

    def rated_trait(text: str) -> str:
        own = best_matches(text, hero.disciplines)
        if len(own) == 1 and not best_matches(text, ATTRIBUTE_WORDS):
            return own[0]
        try:
            return parse_attribute(text)
        except GmError as error:
            if not error.hint.startswith("Did you mean"):
                error.hint += " A discipline goes in --discipline NAME=LEVEL."
            raise

    before = hero
    hero = super_traits.with_ratings(hero, trait_values(changes.traits, rated_trait))
    hero = super_traits.with_disciplines(hero, changes.disciplines)
    hero = replace(
        hero,
        gifts=super_traits.with_quirks(hero.gifts, changes.gifts),
        faults=super_traits.with_quirks(hero.faults, changes.faults),
    )
    hero = super_traits.with_attacks(hero, changes.attacks, changes.usual)
    hero = super_traits.with_prices(before, hero, changes.prices)
    if changes.defense is not None:
        hero = replace(hero, defense=super_traits.parse_defense(hero, changes.defense))
    if changes.track is not None:
        track = parse_track(changes.track)
        wounds = move_to_track(track, hero.wounds)
        if wounds != hero.wounds:
            context.note(
                f"Wounds {boxes_text(hero.wounds)} are {boxes_text(wounds)} on this track."
            )
        hero = replace(hero, track=track, wounds=wounds)
    return hero if changes.points is None else replace(hero, fudge_points=changes.points)

"""A SuperFudge character's traits: what they add to a roll, and renaming or dropping one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field, replace
from typing import ClassVar

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import SCOPES
from gmtool.core.dice.ladder import rung_word
from gmtool.core.dice.rolls import Term
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import best_matches, fold, pick, rekeyed, same_name
from gmtool.core.text.phrases import as_number, parse_number
from gmtool.core.value_class import value_class

ATTRIBUTES = ("brawn", "toughness", "speed", "brains", "craft", "aim", "spirit")
DISCIPLINE_LEVELS = ("Hobbyist", "Student", "Professional", "Expert", "Master", "Super Master")
"""A level's place here is its number of coins."""
ATTRIBUTE_WORDS = {name.title(): name for name in ATTRIBUTES} | {"Quickness": "speed"}  # R4
GENERAL_BONUSES = (*ATTRIBUTES, *SCOPES)

_OTHER_NAMES = {
    "brawn": ("str, strength", "might, muscle"),
    "speed": ("dex, dexterity", "agility, agi, reflexes"),
    "toughness": ("con, constitution", "health, damage capacity, endurance, end, stamina"),
    "brains": ("int, intelligence", "reasoning, intellect, smarts"),
    "spirit": ("willpower, will, courage",),
}
SYNONYMS = {words: name for name, traits in _OTHER_NAMES.items() for words in traits}
"""Each trait of other games, as its spellings parted by commas, and the attribute that it is."""
_FREELY_NAMED = {
    "body": "brawn",
    "physical": "brawn",
    "mind": "brains",
    "mental": "brains",
    "soul": "spirit",
}
FUDGE_ATTRIBUTES = {
    **{word: name for words, name in SYNONYMS.items() for word in words.split(", ")},
    **_FREELY_NAMED,
}
"""Where an ordinary Fudge sheet's attributes go."""


@value_class
class Super(Combatant):
    """A SuperFudge character."""

    game: ClassVar[str] = "superfudge"

    attributes: Mapping[str, int] = field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, 0))
    """All seven, as bought, without powers."""
    disciplines: Mapping[str, int] = field(default_factory=dict)
    """Name to coins."""
    perks: tuple[str, ...] = ()
    fudge_points: int = 0
    prices: Mapping[str, int] = field(default_factory=dict)
    """The GM's total price for each trait that is off the tables."""


def parse_attribute(text: str) -> str:
    return ATTRIBUTE_WORDS[pick(text, ATTRIBUTE_WORDS, "an attribute", "bad_value")]


def parse_discipline_level(text: str) -> int:
    """The coins for a level's word, a prefix of it (`pro`, `hobby`), or a number of coins."""
    if as_number(text) is not None:
        return parse_number(text, "A discipline's coins", 0, len(DISCIPLINE_LEVELS) - 1)
    return DISCIPLINE_LEVELS.index(pick(text, DISCIPLINE_LEVELS, "a discipline level", "bad_value"))


def find_discipline(hero: Super, text: str) -> str:
    return pick(text, hero.disciplines, f"one of {hero.name}'s disciplines")


def find_bonus_target(text: str, labels: Iterable[str]) -> str:
    """What a power's bonus applies to: an attribute, a kind of roll or an attack's label."""
    targets = ATTRIBUTE_WORDS | {scope: scope for scope in SCOPES}
    targets |= {label: label for label in labels if not same_name(label, targets)}
    if fold(text) in ("attacks", "defence") and not best_matches(text, targets):
        text = text[:5]  # A prefix of "attack" or of "defense".
    return targets[pick(text, targets, "an attribute, all, attack, defense or an attack")]


def boosted_rating(hero: Super, attribute: str) -> int:
    """An attribute with what her powers and effects do to it."""
    rating = hero.attributes[attribute]
    return rating + sum(term.value for term in hero.boosts(attribute, rating))


def attribute_terms(hero: Super, attribute: str) -> list[Term]:
    rating = hero.attributes[attribute]
    bought = Term("attribute", f"{attribute.title()} {rung_word(rating)}", rating)
    return [bought, *hero.boosts(attribute, rating)]


def coins_for(hero: Super, discipline: str | None, coins: int | None) -> int:
    """The discipline's coins, unless the GM sets another number (R5)."""
    if coins is not None:
        return coins
    return hero.disciplines[discipline] if discipline else 0


def _with_disciplines(hero: Super, replacement: Callable[[str | None], str | None]) -> Super:
    """With the discipline of each attack, and of her defense, put through `replacement`."""

    def moved(attack: Attack) -> Attack:
        return replace(attack, discipline=replacement(attack.discipline))

    return replace(
        hero,
        attacks=tuple(map(moved, hero.attacks)),
        defense=replace(hero.defense, trait=replacement(hero.defense.trait)),
        powers=tuple(
            replace(power, attack=moved(power.attack)) if power.attack else power
            for power in hero.powers
        ),
    )


def with_discipline_renamed(hero: Super, old: str, new: str) -> Super:
    disciplines, prices = rekeyed(hero.disciplines, old, new), rekeyed(hero.prices, old, new)
    renamed = replace(hero, disciplines=disciplines, prices=prices)
    return _with_disciplines(renamed, lambda name: new if name == old else name)


def with_attack_replaced(hero: Super, old: Attack, new: Attack) -> Super:
    """The powers' bonuses to that attack follow it to its new label."""
    hero = replace(hero, attacks=tuple(new if attack == old else attack for attack in hero.attacks))
    if old.label in GENERAL_BONUSES:
        return hero
    powers = (
        replace(power, bonuses=rekeyed(power.bonuses, old.label, new.label))
        for power in hero.powers
    )
    return replace(hero, powers=tuple(powers))


def mended(hero: Super) -> Super:
    """Clear whatever leans on a discipline or an attack that she no longer has."""

    def only(values: Mapping[str, int], *keys: str) -> dict[str, int]:
        return {key: value for key, value in values.items() if key in keys}

    labels = [attack.label for attack in hero.all_attacks]
    powers = (
        replace(power, bonuses=only(power.bonuses, *GENERAL_BONUSES, *labels))
        for power in hero.powers
    )
    prices = only(hero.prices, *ATTRIBUTES, *hero.disciplines)
    usual = hero.usual if hero.usual in labels else ""
    whole = replace(hero, powers=tuple(powers), prices=prices, usual=usual)
    return _with_disciplines(whole, lambda name: name if name in hero.disciplines else None)

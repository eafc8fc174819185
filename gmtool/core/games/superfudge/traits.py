"""SuperFudge traits, and what they add to a roll."""

from collections.abc import Iterable

from gmtool.core.combat.effects import effect_terms
from gmtool.core.combat.wounds import Boxes, condition, wound_penalty
from gmtool.core.dice.ladder import rung_value, rung_word
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import GmError
from gmtool.core.games.characters import ATTRIBUTES, DISCIPLINE_LEVELS, Attack, Character, Super
from gmtool.core.text.names import best_matches, fold, pick, same_name
from gmtool.core.text.numbers import as_number, parse_number
from gmtool.core.text.phrases import quoted

LOWEST_RATING, HIGHEST_RATING = -10, 20
ATTRIBUTE_WORDS = {name.title(): name for name in ATTRIBUTES} | {"Quickness": "speed"}  # R4
GENERAL_BONUSES = (*ATTRIBUTES, "attack", "defense")


def need_super(character: Character, lacks: str) -> Super:
    """The character, if she plays SuperFudge. `lacks` is what was asked for (R24)."""
    if isinstance(character, Super):
        return character
    raise GmError(
        "wrong_game",
        f"{character.name} is a Labyrinth Lord character, and has no {lacks}.",
        "She can roll and bleed. edit --level raises her, and --notes can hold hit points.",
    )


def parse_attribute(text: str) -> str:
    return ATTRIBUTE_WORDS[pick(text, ATTRIBUTE_WORDS, "an attribute", "bad_value")]


def parse_rating(text: str) -> int:
    rating = rung_value(text)
    if not LOWEST_RATING <= rating <= HIGHEST_RATING:
        raise GmError(
            "bad_value",
            f"A rating can't be {quoted(text)}.",
            f"Use Terrible (-3) to Superb (+3); the limits are {LOWEST_RATING} and "
            f"+{HIGHEST_RATING}.",
        )
    return rating


def parse_discipline_level(text: str) -> int:
    """The coins for a level's word, a prefix of it (`pro`, `hobby`), or a number of coins."""
    if as_number(text) is not None:
        return parse_number(text, "A discipline's coins", 0, len(DISCIPLINE_LEVELS) - 1)
    return DISCIPLINE_LEVELS.index(pick(text, DISCIPLINE_LEVELS, "a discipline level", "bad_value"))


def find_discipline(hero: Super, text: str) -> str:
    return pick(text, hero.disciplines, f"one of {hero.name}'s disciplines")


def find_attack(hero: Super, text: str | None) -> Attack:
    """A stored attack by its label. The usual one is the first, or else plain Brawn."""
    attacks = {attack.label: attack for attack in hero.attacks or (Attack(),)}
    if text is None:
        return next(iter(attacks.values()))
    return attacks[pick(text, attacks, f"one of {hero.name}'s attacks")]


def find_bonus_target(text: str, labels: Iterable[str]) -> str:
    """What a power's bonus applies to: an attribute, `defense`, `attack` or an attack's label."""
    targets = {**ATTRIBUTE_WORDS, "attack": "attack", "defense": "defense"}
    targets |= {label: label for label in labels if not same_name(label, targets)}
    if fold(text) in ("attacks", "defence") and not best_matches(text, targets):
        text = text[:5]
    return targets[pick(text, targets, "an attribute, attack, defense or a stored attack")]


def power_terms(hero: Super, target: str) -> list[Term]:
    """One term for each power that is on and adds to `target` (R9)."""
    return [
        Term("power", power.name, power.bonuses[target])
        for power in hero.powers
        if power.on and target in power.bonuses
    ]


def powered(hero: Super, attribute: str) -> int:
    """An attribute with its powers' bonuses."""
    return hero.attributes[attribute] + sum(term.value for term in power_terms(hero, attribute))


def attribute_terms(hero: Super, attribute: str) -> list[Term]:
    rating = hero.attributes[attribute]
    own = Term("attribute", f"{attribute.title()} {rung_word(rating)}", rating)
    return [own, *power_terms(hero, attribute)]


def wound_terms(wounds: Boxes, waived: bool) -> list[Term]:
    penalty = 0 if waived else wound_penalty(wounds)
    return [Term("wound", condition(wounds), penalty)] if penalty else []


def coins_for(hero: Super, discipline: str | None, coins: int | None) -> int:
    """The discipline's coins, unless the GM sets another number (R5)."""
    if coins is not None:
        return coins
    return hero.disciplines[discipline] if discipline else 0


def check_plan(
    hero: Super,
    attribute: str | None,
    discipline: str | None,
    method: str,
    coins: int | None = None,
    no_penalty: bool = False,
) -> RollPlan:
    terms = attribute_terms(hero, attribute) if attribute else []
    terms += [*wound_terms(hero.wounds, no_penalty), *effect_terms(hero.effects)]
    return RollPlan(
        method,
        coins=coins_for(hero, discipline, coins),
        coin_label=discipline or "",
        terms=tuple(terms),
        title=", ".join(filter(None, (attribute and attribute.title(), discipline))),
    )

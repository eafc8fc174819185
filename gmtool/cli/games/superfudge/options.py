"""A SuperFudge character on the command line: the traits, and what `advance` buys."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from gmtool.cli.completion.offers import (
    Source,
    after_label,
    either,
    names_from,
    nothing,
    pairs,
    rungs,
    several,
    words_from,
)
from gmtool.cli.games.options import GameOptions, split_lists, trait_values, with_stored_attacks
from gmtool.cli.options import SheetOptions
from gmtool.cli.parse.names import split_pair
from gmtool.cli.parse.words import requoted
from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.ladder import is_rung_word, parse_rating
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Defense
from gmtool.core.games.rules import Note, Purchase
from gmtool.core.games.superfudge.costs import off_the_tables, raised
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES,
    DISCIPLINE_LEVELS,
    FUDGE_ATTRIBUTES,
    Super,
    find_discipline,
    mended,
    parse_attribute,
    parse_discipline_level,
)
from gmtool.core.text.names import (
    ambiguous,
    best_matches,
    clean_name,
    fold,
    nearest,
    pick,
    same_name,
)
from gmtool.core.text.phrases import (
    MAX_POINTS,
    as_number,
    listed,
    parse_number,
    plain_minus,
    present,
    quoted,
)

_ATTRIBUTE_OFFERS = words_from(ATTRIBUTES, "attribute")
_LEVEL_OFFERS = names_from(DISCIPLINE_LEVELS)


def with_ratings(hero: Super, ratings: Mapping[str, str]) -> Super:
    """Set typed ratings, each keyed by an attribute or by one of the hero's disciplines."""
    attributes, disciplines = dict(hero.attributes), dict(hero.disciplines)
    for trait, text in ratings.items():
        if trait in ATTRIBUTES:
            attributes[trait] = parse_rating(text)
    for trait, text in ratings.items():
        if trait not in ATTRIBUTES:
            disciplines[trait] = parse_discipline_level(text)
    return replace(hero, attributes=attributes, disciplines=disciplines)


def _discipline_meant(hero: Super, text: str) -> str:
    """A lower-case prefix names a discipline on the sheet. `Law` beside Lawyer is a new one."""
    own = [name for name in hero.disciplines if fold(name).startswith(fold(text))]
    if len(own) == 1 and text.islower() and fold(text):
        return own[0]
    return same_name(text, own) or clean_name(text, "A discipline's name")


def with_disciplines(hero: Super, words: Sequence[str]) -> Super:
    """`NAME=LEVEL` words, each perhaps a list with commas."""
    levels: dict[str, int] = {}
    for word in split_lists(words):
        name, equals, level = word.rpartition("=")
        if not equals or "=" in name:
            raise GmError(
                "usage", f"{quoted(word)} needs one level.", "Try: --discipline Pilot=professional"
            )
        if same_name(name, levels):
            raise GmError("usage", f"{quoted(name)} is given twice.", "Keep one.")
        name = _discipline_meant(hero, name)
        levels[name] = parse_discipline_level(level)
    return replace(hero, disciplines={**hero.disciplines, **levels})


def _discipline_and_number(
    hero: Super, parts: Sequence[str], text: str, form: str
) -> tuple[str | None, int]:
    numbers = [part for part in parts if as_number(part) is not None]
    names = [part for part in parts if part.strip() and part not in numbers]
    if len(numbers) > 1 or len(names) > 1:
        raise GmError("usage", f"{quoted(text)} has too many parts.", f"Write {form}.")
    try:
        discipline = find_discipline(hero, names[0]) if names else None
    except GmError as error:
        error.fix = Fix("new_discipline")
        raise
    return discipline, parse_number(numbers[0], "A modifier") if numbers else 0


def parse_attack(hero: Super, text: str) -> Attack:
    label, equals, rest = text.rpartition("=")
    if "," not in rest:  # As it is said: `aim +3`, or `aim Archer +1`.
        said = re.fullmatch(r"\s*([^\s+-]+)\s*(.*?)\s*([+-]\s*[0-9]+)?\s*", plain_minus(rest))
        rest = ",".join(present(*said.groups())) if said else rest
    attribute_text, *parts = rest.split(",")
    attribute = parse_attribute(attribute_text)
    form = "[LABEL=]ATTRIBUTE[,DISCIPLINE][,+WEAPON]"
    label = clean_name(label, "An attack's label") if equals else attribute
    return Attack(label, attribute, *_discipline_and_number(hero, parts, text, form))


def _parse_defense(hero: Super, text: str) -> Defense:
    if fold(text) == "none" and not same_name(text, hero.disciplines):
        return Defense()
    return Defense(*_discipline_and_number(hero, text.split(","), text, "[DISCIPLINE][,+ARMOR]"))


def _with_attacks(hero: Super, words: Sequence[str]) -> Super:
    """A second attack with no label and the same attribute goes by its discipline."""
    attacks: list[Attack] = []
    for word in words:
        attack = parse_attack(hero, word)
        label_taken = any(earlier.label == attack.label for earlier in attacks)
        if "=" not in word and attack.discipline and label_taken:
            attack = replace(attack, label=attack.discipline)
        attacks.append(attack)
    return with_stored_attacks(hero, attacks)


def _with_prices(before: Super, hero: Super, words: Sequence[str]) -> Super:
    """Set `TRAIT=N` prices. An old price goes when its trait's rating changes."""
    priceable, earlier = off_the_tables(hero), off_the_tables(before)
    prices = {
        trait: points
        for trait, points in hero.prices.items()
        if trait in priceable and priceable[trait] == earlier.get(trait)
    }
    traits = ATTRIBUTE_WORDS | {name: name for name in hero.disciplines}
    for word in words:
        name, price = split_pair(word, "TRAIT=N", "--price brawn=25")
        trait = traits[pick(name, traits, f"one of {hero.name}'s attributes or disciplines")]
        if trait not in priceable:
            raise GmError(
                "against_rules",
                f"The tables price {quoted(trait)} at that rating already (R7).",
                "--price is for Super Master and for ratings past Terrible or Superb.",
            )
        prices[trait] = parse_number(price, "A price", -MAX_POINTS, MAX_POINTS)
    return replace(hero, prices=prices)


def _without_trait(note: Note, hero: Super, text: str) -> Super:
    """Drop a trait by name, and whatever on the sheet leaned on it."""
    kinds = dict.fromkeys((attack.label for attack in hero.attacks), "attack")
    kinds |= dict.fromkeys(hero.perks, "perk")
    kinds |= dict.fromkeys((quirk.name for quirk in (*hero.gifts, *hero.faults)), "quirk")
    kinds |= dict.fromkeys((power.name for power in hero.powers), "power")
    kinds |= dict.fromkeys(hero.disciplines, "discipline")
    kinds |= {word: "attribute" for word in ATTRIBUTE_WORDS if not same_name(word, kinds)}
    name = pick(text, kinds, f"on {hero.name}'s sheet")
    match kinds[name]:
        case "attribute":
            return replace(hero, attributes={**hero.attributes, ATTRIBUTE_WORDS[name]: 0})
        case "perk":
            return replace(hero, perks=tuple(perk for perk in hero.perks if perk != name))
        case "power":
            rest = replace(hero, powers=tuple(power for power in hero.powers if power.name != name))
        case "quirk":
            gifts = tuple(gift for gift in hero.gifts if gift.name != name)
            faults = tuple(fault for fault in hero.faults if fault.name != name)
            return replace(hero, gifts=gifts, faults=faults)
        case "attack":
            attacks = tuple(attack for attack in hero.attacks if attack.label != name)
            rest = replace(hero, attacks=attacks)
        case _:
            kept = {other: coins for other, coins in hero.disciplines.items() if other != name}
            rest = replace(hero, disciplines=kept)
    whole = mended(rest)
    powers = zip(rest.powers, whole.powers, strict=True)
    if losers := [old.name for old, new in powers if old.bonuses != new.bonuses]:
        note(f"{listed(losers)} loses its bonus to {name}.")
    if (whole.all_attacks, whole.defense) != (rest.all_attacks, rest.defense):
        note(f"Dropped {name} from the stored attacks and defense too.")
    return whole


def _split_level(words: list[str]) -> tuple[str, str]:
    """A trait, and the rating or level that follows it, if one does."""
    for size in (2, 1):
        last = " ".join(words[-size:])
        is_level = same_name(last, [*DISCIPLINE_LEVELS, "hobby", "pro"]) or is_rung_word(last)
        if is_level and len(words) > size:
            return " ".join(words[:-size]), last
    return " ".join(words), ""


def _one_step(hero: Super, text: str, new: bool) -> Purchase:
    """The next step of the trait that `text` names, which may be a new discipline."""
    if new:
        if existing := same_name(text, [*ATTRIBUTE_WORDS, *hero.disciplines]):
            message = f"{hero.name} has {existing} already."
            raise GmError("duplicate_name", message, "Leave out --new.")
        return _new_discipline(text)
    faults = [fault.name for fault in hero.faults]
    traits = list(dict.fromkeys([*ATTRIBUTE_WORDS, *hero.disciplines, *faults]))
    known = list(dict.fromkeys([*traits, *(power.name for power in hero.powers)]))
    matches = (
        present(same_name(text, known)) or best_matches(text, traits) or best_matches(text, known)
    )
    if not matches:
        _check_meant_as_new(hero, text, known)
        return _new_discipline(text)
    if len(matches) > 1:
        raise ambiguous(text, matches)
    trait = matches[0]
    if trait in ATTRIBUTE_WORDS:
        return Purchase("attribute", ATTRIBUTE_WORDS[trait])
    if trait in hero.disciplines:
        return Purchase("discipline", trait)
    return Purchase("fault" if trait in faults else "power", trait)


def _new_discipline(text: str) -> Purchase:
    name = clean_name(text, "A discipline")
    # Cleaning may leave an attribute's name, which no discipline can have.
    if name in ATTRIBUTE_WORDS:
        return Purchase("attribute", ATTRIBUTE_WORDS[name])
    return Purchase("discipline", name)


def _check_meant_as_new(hero: Super, text: str, known: Sequence[str]) -> None:
    """Refuse a new discipline whose name is on the sheet already, or looks like a typo."""
    gifts = [gift.name for gift in hero.gifts]
    attacks = [attack.label for attack in hero.attacks]
    if other := same_name(text, [*gifts, *hero.perks, *attacks]):
        message = f"{hero.name}'s {other} isn't a trait that can be raised."
        raise GmError("against_rules", message, "Add --new for a discipline of that name.")
    synonym = FUDGE_ATTRIBUTES.get(same_name(text, FUDGE_ATTRIBUTES) or "")
    close = [synonym.title()] if synonym else nearest(text, known, 0.75)
    if close:
        raise GmError(
            "unknown_name",
            f"{hero.name} has no {quoted(text)}, but it is close to {listed(close, 'and')}.",
            "Mend the spelling, or add --new for a new discipline.",
        )


def _attack_offers(disciplines: Source) -> Source:
    """`[LABEL=]ATTRIBUTE[,DISCIPLINE]`."""
    return after_label(
        lambda rest: several(disciplines if "," in rest else _ATTRIBUTE_OFFERS)(rest)
    )


class SuperFudgeOptions(GameOptions[Super]):
    takes = (
        *("disciplines", "gifts", "faults", "attacks", "kinds", "usual"),
        *("defense", "track", "prices", "points", "side"),
    )
    lacks_orders = MappingProxyType(
        dict.fromkeys(("--odf", "--ddf"), "damage factors")
        | dict.fromkeys(("--skill", "--defense-skill"), "skills")
        | {"--difficulty": "shots against a difficulty"}
    )

    def with_options(self, hero: Super, options: SheetOptions, note: Note) -> Super:
        for text in options.drop or ():
            hero = _without_trait(note, hero, text)

        def rated_trait(text: str) -> str:
            own = best_matches(text, hero.disciplines)
            if len(own) == 1 and not best_matches(text, ATTRIBUTE_WORDS):
                return own[0]
            try:
                return parse_attribute(text)
            except GmError as error:
                typed = (word.rpartition("=") for word in options.traits)
                level = next(level for name, _, level in typed if name == text)
                if same_name(level, DISCIPLINE_LEVELS):
                    error.hint = f"Try: --discipline {requoted(f'{text}={level}')}"
                elif not error.close:
                    error.hint += " A discipline goes in --discipline NAME=LEVEL."
                raise

        before = hero
        hero = with_ratings(hero, trait_values(options.traits, rated_trait))
        hero = with_disciplines(hero, options.disciplines or ())
        hero = _with_attacks(hero, options.attacks or ())
        hero = _with_prices(before, hero, options.prices or ())
        if options.defense is not None:
            hero = replace(hero, defense=_parse_defense(hero, options.defense))
        return hero

    def extra_cautions(self, hero: Super) -> list[str]:
        if not hero.attacks and hero.attributes["aim"] > hero.attributes["brawn"]:
            return [f"{hero.name} attacks with Brawn. For a shot, undo and add --attack aim."]
        return []

    def attack(self, hero: Super, text: str, *, new: bool = False) -> Attack:
        return parse_attack(hero, text)

    def purchase(self, hero: Super, text: str, new: bool) -> Purchase:
        """`TRAIT [LEVEL]`. A level must be the next one, and is never taken into a new name."""
        trait, level = _split_level(text.replace("=", " ").split())
        if new or not level or best_matches(text, hero.disciplines):
            return _one_step(hero, text, new)
        purchase = _one_step(hero, trait, new)
        step = raised(hero, purchase)[0]
        if not fold(step.after).startswith(fold(level)):
            raise GmError(
                "against_rules",
                f"{step.trait} goes up one step at a time, and the next is {step.after} (R7).",
                f"Leave out {quoted(level)}, "
                "or add --new if it is part of a new discipline's name.",
            )
        return purchase

    def offers(self, hero: Super) -> Mapping[str, Source]:
        disciplines = names_from(hero.disciplines, "discipline")
        attacks = names_from((attack.label for attack in hero.attacks), "attack")
        named = [
            names_from(trait.name for trait in part)
            for part in (hero.gifts, hero.faults, hero.powers)
        ]
        rated = either(_ATTRIBUTE_OFFERS, disciplines)
        return {
            "": pairs(rated, lambda trait: rungs() if _ATTRIBUTE_OFFERS(trait) else _LEVEL_OFFERS),
            "--discipline": pairs(disciplines, lambda _: _LEVEL_OFFERS),
            "--attack": _attack_offers(disciplines),
            "--defense": disciplines,
            "--usual": names_from((attack.label for attack in hero.all_attacks), "attack"),
            "--drop": either(disciplines, *named, attacks),
            "--price": pairs(rated, lambda _: nothing),
        }


OPTIONS = SuperFudgeOptions()

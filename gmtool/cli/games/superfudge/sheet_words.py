"""A SuperFudge character's traits, as they are typed on a command line."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gmtool.cli.games.options import with_stored_attacks
from gmtool.cli.parse.names import pair
from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.ladder import parse_rating
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Defense
from gmtool.core.games.rules import Note
from gmtool.core.games.superfudge.costs import off_the_tables
from gmtool.core.games.superfudge.revising import mended
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES,
    Super,
    find_discipline,
    parse_attribute,
    parse_discipline_level,
)
from gmtool.core.text.names import clean_name, fold, pick, same_name
from gmtool.core.text.numbers import MAX_POINTS, as_number, parse_number
from gmtool.core.text.phrases import listed, quoted


def with_ratings(hero: Super, values: Mapping[str, str]) -> Super:
    """`values` are keyed by an attribute, or by a discipline that she has."""
    attributes = {t: parse_rating(text) for t, text in values.items() if t in ATTRIBUTES}
    levels = {t: parse_discipline_level(text) for t, text in values.items() if t not in ATTRIBUTES}
    return replace(
        hero,
        attributes={**hero.attributes, **attributes},
        disciplines={**hero.disciplines, **levels},
    )


def _discipline_meant(hero: Super, text: str) -> str:
    """A lower-case prefix reaches one that she has. `Law` beside Lawyer is a new one."""
    own = [name for name in hero.disciplines if fold(name).startswith(fold(text))]
    if len(own) == 1 and text.islower() and fold(text):
        return own[0]
    return same_name(text, own) or clean_name(text, "A discipline's name")


def with_disciplines(hero: Super, words: Sequence[str]) -> Super:
    """`NAME=LEVEL` words, each perhaps a list with commas."""
    levels: dict[str, int] = {}
    for word in (part for w in words for part in (w.split(",") if w.count("=") > 1 else [w])):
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
    attribute_text, *parts = rest.split(",")
    attribute = parse_attribute(attribute_text)
    form = "[LABEL=]ATTRIBUTE[,DISCIPLINE][,+WEAPON]"
    label = clean_name(label, "An attack's label") if equals else attribute
    return Attack(label, attribute, *_discipline_and_number(hero, parts, text, form))


def parse_defense(hero: Super, text: str) -> Defense:
    if fold(text) == "none" and not same_name(text, hero.disciplines):
        return Defense()
    return Defense(*_discipline_and_number(hero, text.split(","), text, "[DISCIPLINE][,+ARMOR]"))


def with_attacks(hero: Super, words: Sequence[str]) -> Super:
    """A second attack with no label and the same attribute goes by its discipline."""
    attacks: list[Attack] = []
    for word in words:
        attack = parse_attack(hero, word)
        if "=" not in word and attack.discipline and attack.label in (a.label for a in attacks):
            attack = replace(attack, label=attack.discipline)
        attacks.append(attack)
    return with_stored_attacks(hero, attacks)


def with_prices(before: Super, hero: Super, words: Sequence[str]) -> Super:
    """Set `TRAIT=N` prices. An old price goes when its trait's rating changes."""
    priceable, earlier = off_the_tables(hero), off_the_tables(before)
    prices = {
        t: n for t, n in hero.prices.items() if t in priceable and priceable[t] == earlier.get(t)
    }
    traits = ATTRIBUTE_WORDS | {name: name for name in hero.disciplines}
    for word in words:
        name, price = pair(word, "TRAIT=N", "--price brawn=25")
        trait = traits[pick(name, traits, f"one of {hero.name}'s attributes or disciplines")]
        if trait not in priceable:
            raise GmError(
                "against_rules",
                f"The tables price {quoted(trait)} at that rating already (R7).",
                "--price is for Super Master and for ratings past Terrible or Superb.",
            )
        prices[trait] = parse_number(price, "A price", -MAX_POINTS, MAX_POINTS)
    return replace(hero, prices=prices)


def dropped(note: Note, hero: Super, text: str) -> Super:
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
            rest = replace(hero, powers=tuple(p for p in hero.powers if p.name != name))
        case "quirk":
            gifts = tuple(gift for gift in hero.gifts if gift.name != name)
            return replace(
                hero, gifts=gifts, faults=tuple(f for f in hero.faults if f.name != name)
            )
        case "attack":
            rest = replace(hero, attacks=tuple(a for a in hero.attacks if a.label != name))
        case _:
            rest = replace(
                hero, disciplines={d: n for d, n in hero.disciplines.items() if d != name}
            )
    pairs = zip(rest.powers, (whole := mended(rest)).powers, strict=True)
    if losers := [old.name for old, new in pairs if old.bonuses != new.bonuses]:
        note(f"{listed(losers)} loses its bonus to {name}.")
    if (whole.all_attacks, whole.defense) != (rest.all_attacks, rest.defense):
        note(f"Dropped {name} from the stored attacks and defense too.")
    return whole

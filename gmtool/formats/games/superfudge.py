"""A SuperFudge sheet as text: read from its clues, converted if it is Fudge, and written."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.ladder import rung_value, rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Defense
from gmtool.core.games.superfudge.costs import ATTRIBUTE_COSTS
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES,
    DISCIPLINE_LEVELS,
    FUDGE_ATTRIBUTES,
    Super,
)
from gmtool.core.text.names import MAX_NAME, fold, same_name
from gmtool.core.text.phrases import (
    MAX_POINTS,
    as_number,
    parse_number,
    plain_minus,
    present,
    quoted,
)
from gmtool.formats.escapes import literal
from gmtool.formats.games.sheet import Escape, Outline, SheetReader, SheetWriter, combatant_outline
from gmtool.formats.read.clues import LOOSE, Clue
from gmtool.formats.read.drafts import SheetDraft, combatant_fields, phrase, stored_attacks
from gmtool.formats.read.gear import unlist_gear, warn_if_unarmed
from gmtool.formats.read.labels import LEVEL, TRAITS, key_for
from gmtool.formats.read.powers import BRACKETED, NAMED, with_powers
from gmtool.formats.read.values import (
    NUMBER,
    RUNG,
    leading_number,
    read_rating,
    split_outside_brackets,
    whole,
)
from gmtool.formats.read.whole_items import check_remark

_MODIFIER = re.compile(
    r"(?:^| )(?:(?:weapon|armou?r):? )?([-+–]\d{1,3})(?: (?:weapon|armou?r))?$", re.I
)


def _words_and_modifier(text: str) -> tuple[list[str], int]:
    words: list[str] = []
    numbers: list[str] = []
    for part in split_outside_brackets(text, ",·"):
        if as_number(whole(part)) is not None:
            part, numbers = "", [*numbers, whole(part)]
        elif match := _MODIFIER.search(part):
            part, numbers = part[: match.start()], [*numbers, match[1]]
        words += present(literal(part))
    if len(numbers) > 1:
        raise GmError("bad_value", "It has more than one modifier.")
    return words, parse_number(numbers[0], "Its modifier") if numbers else 0


def _discipline(hero: Super, words: list[str]) -> str | None:
    discipline = same_name(", ".join(words), hero.disciplines)
    if words and not discipline:
        raise GmError("bad_value", f"{quoted(', '.join(words))} isn't a discipline on this sheet.")
    return discipline


def _attack(hero: Super, text: str) -> Attack:
    named = NAMED.fullmatch(text) or BRACKETED.fullmatch(text)
    words, weapon = _words_and_modifier(named[2] if named else text)
    word = same_name(words[0], ATTRIBUTE_WORDS) if words else None
    if word is None:
        raise GmError("bad_value", "An attack needs an attribute, as in pistol: Aim, +1.")
    attribute = ATTRIBUTE_WORDS[word]
    label = phrase(named[1], "Its label") if named else attribute
    return Attack(label, attribute, _discipline(hero, words[1:]), weapon)


def _defense(hero: Super, text: str) -> Defense:
    words, armor = _words_and_modifier(text)
    return Defense(_discipline(hero, words), armor)


def _with_arsenal(draft: SheetDraft, hero: Super) -> Super:
    """The hero with her attacks, her defense and her powers."""
    attacks = stored_attacks(draft, lambda text: _attack(hero, text))
    defense = draft.read_optional("defense", lambda text: _defense(hero, text), Defense())
    armed = replace(hero, attacks=tuple(attacks.values()), defense=defense)
    armed = with_powers(draft, armed, lambda text: _attack(hero, text))
    warn_if_unarmed(draft, armed)
    return armed


_RANK = rf"(?P<rank>{LEVEL}\b|{RUNG}\b|{NUMBER}(?: coins?)?)"
_ASIDE = r"(?P<aside> {0,2}[(\[][^()]{0,100}[)\]]|,? {1,2}[-+]?\d(?: coins?)?)?"
_RANKED = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<name>.{{1,80}}?) {{0,2}}(?:[:=,]|[-–—] |[-–—](?=[a-z])) {{0,2}}{_RANK}{_ASIDE}\.?",
        rf"(?P<name>.{{1,80}}?) {{0,2}}[(\[]{_RANK}(?P<aside>,[^()]{{0,100}})?[)\]]\.?",
        rf"(?P<name>.{{1,80}}?)(?: at)? {{1,2}}{_RANK}{_ASIDE}\.?",
        rf"{_RANK}{_ASIDE}(?::| [-–—]| at| in)? {{1,2}}(?P<name>.{{1,80}}?)\.?",
    )
]
_LOWEST_SKILL, _HIGHEST_SKILL = -1, 3


def _rating(draft: SheetDraft, clue: Clue) -> int:
    own = clue.key in ATTRIBUTES
    rating = read_rating(clue.value, ATTRIBUTE_COSTS.get, by_number=not own)
    if not own and rating.value > 4 and leading_number(clue.value)[0].isdigit():
        raise GmError("bad_value", f"{quoted(clue.value)} is too high for a Fudge rating.")
    check_remark(rating.remark)
    draft.keep_remark(clue, rating.remark, rating.guess)
    if rating.scale is not None:
        draft.keep(clue, "SuperFudge has no Scale.")
    return rating.value


def _attributes(draft: SheetDraft) -> dict[str, int]:
    """Our own word beats a synonym, and the first synonym beats the rest."""
    ratings = {
        name: draft.read_first(draft.take(name), lambda clue: _rating(draft, clue), name.title())
        for name in ATTRIBUTES
    }
    others: dict[str, list[Clue]] = {}
    for clue in draft.take(*TRAITS):
        others.setdefault(fold(literal(clue.label)), []).append(clue)
    for label, clues in others.items():
        name = FUDGE_ATTRIBUTES.get(clues[0].key) or FUDGE_ATTRIBUTES.get(label)
        if name and ratings[name] is None:
            ratings[name] = draft.read_first(
                clues, lambda clue: _rating(draft, clue), clues[0].label
            )
            draft.converted = True
            continue
        for clue in clues:
            draft.keep(
                clue, f"{name.title()} is given already." if name else "No attribute matches it."
            )
    return {name: rating or 0 for name, rating in ratings.items()}


def _ranked(text: str) -> re.Match[str] | None:
    """A discipline's name and rank, in whichever way the text writes them."""
    matches = (pattern.fullmatch(text) for pattern in _RANKED) if len(text) < 400 else ()
    fits = [match for match in matches if match]
    # In `Pistol: Great (4)` the word is the rank, and the number is what was paid.
    return next((match for match in fits if match["rank"][0].isalpha()), fits[0] if fits else None)


def _coins(key: str, rank: str) -> tuple[int, bool]:
    """A discipline's coins, and whether it was a Fudge skill."""
    rank = plain_minus(rank)
    if re.fullmatch(LEVEL, rank, re.I):
        return [fold(word).startswith(fold(rank)) for word in DISCIPLINE_LEVELS].index(True), False
    if not rank[0].isalpha() and (key == "disciplines" or "coin" in rank.lower()):
        most = len(DISCIPLINE_LEVELS) - 1
        return parse_number(whole(rank.split()[0]), "Its coins", 0, most), False
    if rank[0].isdigit() and whole(rank) != "0":
        raise GmError("bad_value", "A bare number could be a rating or the points paid.")
    rating = rung_value(whole(rank))
    if not _LOWEST_SKILL <= rating <= _HIGHEST_SKILL:
        raise GmError("bad_value", f"No discipline level matches {rung_word(rating)}.")
    return rating - _LOWEST_SKILL, True


def _disciplines(draft: SheetDraft) -> dict[str, int]:
    levels: dict[str, tuple[str, int, int]] = {}
    for clue in draft.take("disciplines", "skills", LOOSE):
        match = _ranked(clue.source if clue.key == LOOSE else clue.value)
        if clue.key == LOOSE and not _plainly_a_discipline(match):
            draft.keep(clue)
            continue
        name = ""
        with draft.or_kept(clue):
            if match is None:
                raise GmError("bad_value", "It has no level, such as Student or Expert.")
            coins, was_skill = _coins(clue.key, match["rank"])
            name = phrase(draft.trait_name(match["name"]), "A discipline's name", MAX_NAME)
            draft.converted |= was_skill
            if re.search(r"[^\W\d]", re.sub("(?i)coins?", "", match["aside"] or "")):
                draft.keep(clue, "For its remark.")
        if name:
            _, first_coins, first_line = levels.setdefault(fold(name), (name, coins, clue.line))
            if first_coins != coins:
                draft.keep(clue, f"{name} has another level on line {first_line}, which stands.")
    return {name: coins for name, coins, _ in levels.values()}


def _plainly_a_discipline(match: re.Match[str] | None) -> bool:
    """Under no heading, only `Burglar: Expert` and `Burglar (Expert)` are sure enough."""
    return bool(
        match
        and match.re in _RANKED[:2]
        and re.fullmatch(LEVEL, match["rank"], re.I)
        and not key_for(match["name"])
        and fold(match["name"]) not in ("rank", "status", "difficulty")
    )


def _price(traits: list[str], text: str) -> tuple[str, int]:
    name, _, price = text.rpartition(":")
    if (trait := same_name(literal(name), traits)) is None:
        raise GmError("bad_value", "It isn't the price of a trait on this sheet.")
    return trait, parse_number(whole(price), "A price", -MAX_POINTS, MAX_POINTS)


class SuperFudgeReader(SheetReader):
    converts = "fudge"

    def signs(self, clues: Sequence[Clue]) -> list[Clue]:
        """What ordinary Fudge lacks: levels, or most of our attributes and no others."""
        items = [clue for clue in clues if clue.key in ("disciplines", "skills")]
        skills = {clue for clue in items if re.search(rf"\b{RUNG}\b", clue.value, re.I)}
        levels = [
            *(
                clue
                for clue in items
                if clue not in skills and re.search(rf"\b{LEVEL}\b", clue.value, re.I)
            ),
            *(
                clue
                for clue in clues
                if clue.key == LOOSE and _plainly_a_discipline(_ranked(clue.source))
            ),
        ]
        traits = [clue for clue in clues if clue.key in TRAITS]
        keys = {clue.key for clue in traits}
        if len(keys) > 3 and keys & {"aim", "craft"} and keys <= set(ATTRIBUTES) and not skills:
            return traits
        return levels if len(levels) > len(skills) else []

    def is_likely(self, keys: set[str]) -> bool:
        return bool(keys & {"disciplines", "perks", "prices"})

    def character(self, draft: SheetDraft, role: str) -> Super:
        shared = combatant_fields(draft, role, Super.track)
        unlist_gear(draft)
        attributes, disciplines = _attributes(draft), _disciplines(draft)
        hero = Super(
            **shared,
            attributes=attributes,
            disciplines=disciplines,
            perks=draft.read_all("perks", lambda text: phrase(text, "A perk")),
            fudge_points=draft.read_optional(
                "fudge_points", lambda text: parse_number(whole(text), "Points", 0, MAX_POINTS), 0
            ),
            prices=dict(
                draft.read_all("prices", lambda text: _price([*attributes, *disciplines], text))
            ),
        )
        return _with_arsenal(draft, hero)


READER = SuperFudgeReader()


def _armed(words: list[str], gear: str, bonus: int) -> str:
    return ", ".join(present(*words, f"{gear} {bonus:+d}" if bonus else ""))


def _outline(hero: Super, safe: Escape, whole: Escape) -> Outline:
    def rolled(attack: Attack) -> str:
        traits = [attack.attribute.title(), safe(attack.discipline or "")]
        return _armed(traits, "weapon", attack.weapon)

    defense = _armed([safe(hero.defense.trait or "")], "armor", hero.defense.armor)
    shared = combatant_outline(hero, safe, whole, rolled, defense)
    fields = shared.fields | {"Fudge points": str(hero.fudge_points or "")}
    lists = {
        "Disciplines": [
            f"{safe(name)}: {DISCIPLINE_LEVELS[coins]}" for name, coins in hero.disciplines.items()
        ],
        **shared.lists,
        "Perks": list(map(safe, hero.perks)),
        "Prices": [f"{safe(trait)}: {price}" for trait, price in hero.prices.items()],
    }
    ratings = {
        name.title(): (rung_word(rating), rating) for name, rating in hero.attributes.items()
    }
    return Outline(fields, lists, ratings)


_COLUMNS = (
    *map(str.title, ATTRIBUTES),
    *("Disciplines", "Gifts", "Faults", "Powers", "Perks", "Attacks", "Defense", "Track"),
    *("Wounds", "Fudge points", "Prices", "Usual attack", "Side"),
)
WRITER = SheetWriter(_outline, "| Attribute | Rating |", _COLUMNS)

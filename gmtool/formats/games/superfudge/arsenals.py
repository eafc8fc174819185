"""A SuperFudge character's attacks, defense and powers, which lean on her other traits."""

import re
from dataclasses import replace

from gmtool.core.combat.attacks import Attack
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Defense
from gmtool.core.games.superfudge.traits import ATTRIBUTE_WORDS, Super
from gmtool.core.text.names import same_name
from gmtool.core.text.numbers import as_number, parse_number
from gmtool.core.text.phrases import present, quoted
from gmtool.formats.escapes import literal
from gmtool.formats.read.combatants import stored_attacks
from gmtool.formats.read.drafts import SheetDraft, phrase
from gmtool.formats.read.powers import BRACKETED, NAMED, with_powers
from gmtool.formats.read.values import split_outside_brackets, whole

_MODIFIER = re.compile(
    r"(?:^| )(?:(?:weapon|armou?r):? )?([-+–]\d{1,3})(?: (?:weapon|armou?r))?$", re.I
)


def _words_and_modifier(text: str) -> tuple[list[str], int]:
    words: list[str] = []
    numbers: list[str] = []
    for part in split_outside_brackets(text, ",·"):
        if as_number(whole(part)) is not None:
            part, numbers = "", [*numbers, whole(part)]
        elif found := _MODIFIER.search(part):
            part, numbers = part[: found.start()], [*numbers, found[1]]
        words += present(literal(part))
    if len(numbers) > 1:
        raise GmError("bad_value", "It has more than one modifier.")
    return words, parse_number(numbers[0], "Its modifier") if numbers else 0


def _discipline(hero: Super, words: list[str]) -> str | None:
    found = same_name(", ".join(words), hero.disciplines)
    if words and not found:
        raise GmError("bad_value", f"{quoted(', '.join(words))} isn't a discipline on this sheet.")
    return found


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


def with_arsenal(draft: SheetDraft, hero: Super) -> Super:
    attacks = stored_attacks(draft, lambda text: _attack(hero, text))
    defense = draft.optional("defense", lambda text: _defense(hero, text), Defense())
    armed = replace(hero, attacks=tuple(attacks.values()), defense=defense)
    return with_powers(draft, armed, lambda text: _attack(hero, text))

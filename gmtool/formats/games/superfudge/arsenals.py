"""A SuperFudge character's attacks, defense and powers, which lean on her other traits."""

import re
from dataclasses import replace
from typing import Any

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.powers import Power
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Defense
from gmtool.core.games.superfudge.traits import ATTRIBUTE_WORDS, Super, find_bonus_target
from gmtool.core.settings import parse_switch
from gmtool.core.text.names import MAX_NAME, fold, same_name
from gmtool.core.text.numbers import MAX_POINTS, as_number, parse_number
from gmtool.core.text.phrases import present, quoted
from gmtool.formats.escapes import literal
from gmtool.formats.read.clues import Clue, at_line
from gmtool.formats.read.drafts import SheetDraft, phrase
from gmtool.formats.read.labels import POWER_PARTS, power_part
from gmtool.formats.read.secrecy import find_secret, is_flagged, split_secrets
from gmtool.formats.read.text.lists import POWER_PART
from gmtool.formats.read.values import NUMBER, split_list, split_outside_brackets, whole

_NAMED = re.compile(r"(.{1,400}?)(?: ?[:=] ?| [-–—]{1,2} |—)(.*)", re.S)
_BRACKETED = re.compile(r"([^(]{1,400}?) ?\((.*)\)", re.S)
_MODIFIER = re.compile(
    r"(?:^| )(?:(?:weapon|armou?r):? )?([-+–]\d{1,3})(?: (?:weapon|armou?r))?$", re.I
)
_BONUS_LAST = re.compile(rf"(.{{1,400}}?)[ :=]{{1,3}}({NUMBER})")
_BONUS_FIRST = re.compile(rf"({NUMBER}) (?:to |on )?(.{{1,400}})")
_MARKED_SECRET = re.compile(r"(?:secret|hidden|[gd]m only) ?(?:$|[-–—:,;!])", re.I)
_INNER_PART = re.compile(r"(?:[.;,] | \()((?:GM |secret |hidden )?\w{2,12}(?: only)?): ", re.I)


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
    named = _NAMED.fullmatch(text) or _BRACKETED.fullmatch(text)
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


def _bonuses(hero: Super, text: str) -> dict[str, int]:
    bonuses = {}
    for item in split_list(text):
        if found := _BONUS_LAST.fullmatch(item):
            target, number = found.groups()
        elif found := _BONUS_FIRST.fullmatch(item):
            number, target = found.groups()
        else:
            raise GmError("bad_value", "A bonus is a target and a number, as in defense +1.")
        target = find_bonus_target(literal(target), [attack.label for attack in hero.attacks])
        bonuses[target] = parse_number(whole(number), "A bonus")
    return bonuses


def _opening(draft: SheetDraft, clue: Clue) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    """A power's first line: its name and bonuses, and the parts that run on after them."""
    bracketed = _BRACKETED.fullmatch(clue.value)
    named = _NAMED.fullmatch(clue.value)
    if bracketed and (not named or len(bracketed[1]) < len(named[1])) and "):" not in clue.value:
        named = bracketed
    name, text = (named[1], named[2]) if named else (clue.value, "")
    secret = find_secret(clue.value)
    if secret and 0 < secret.start() < len(name):
        name = clue.value[: secret.start()].rstrip(" .,;([")
        text = clue.value[secret.start() :].removesuffix(
            "]" if "[" in clue.value[: secret.start()] else ""
        )
    if len(literal(name)) > MAX_NAME:
        name, text = literal(name)[:MAX_NAME].rsplit(" ", 1)[0], clue.value
        draft.warn(
            clue.line, f"A power has no short name, so it is called {quoted(name, MAX_NAME)}."
        )
    parts, part, start = [], "text", 0
    if _MARKED_SECRET.match(text):
        part = "gm_text"
        draft.warn(clue.line, "Its text is kept for the GM. A PC's power still shows its name.")
    for found in _INNER_PART.finditer(text):
        if (inner := power_part(found[1])) and inner not in ("on", "text"):
            if inner == "downside" and find_secret(text[: found.start()]):
                inner = "gm_downside"  # It runs on from a secret.
            parts.append((part, text[start : found.start()]))
            part, start = inner, found.end()
    closes = start and text.endswith(")") and text.count("(", start) < text.count(")", start)
    parts.append((part, text[start:-1] if closes else text[start:]))
    if (inside := _BRACKETED.fullmatch(name)) and _BONUS_LAST.fullmatch(inside[2]):
        name = inside[1]
        parts.append(("bonuses", inside[2]))
    elif named is bracketed and re.search(r"[-+]\d", text) and parts == [("text", text)]:
        parts.append(("bonuses", text))
    fields = {"name": phrase(name, "A power's name", MAX_NAME), "bonuses": {}}
    return fields, [(part, text) for part, text in parts if text]


def _add_part(hero: Super, fields: dict[str, Any], part: str, text: str) -> None:
    if part == "bonuses":
        fields[part] |= _bonuses(hero, text)
    elif part == "cost":
        number = whole(re.sub(" points?$", "", text))
        fields[part] = parse_number(number, "Its cost", -MAX_POINTS, MAX_POINTS)
    elif part in ("on", "revealed"):
        fields[part] = parse_switch(text)
    else:
        public, asides, rest = (text, [], "") if part.startswith("gm_") else split_secrets(text)
        if not part.startswith("gm_") and is_flagged(public):
            public, asides, rest = "", [], text
        if not (asides or rest):
            fields.setdefault(part, []).append(literal(text))
            return
        fields.setdefault(part, []).extend(present(literal(public)))
        fields.setdefault(f"gm_{part}", []).extend(map(literal, present(*asides, rest)))


def _powers(draft: SheetDraft, hero: Super) -> tuple[Power, ...]:
    powers: dict[str, dict[str, Any]] = {}
    fields = None
    for clue in draft.take("powers", *(POWER_PART + part for part in POWER_PARTS)):
        parts = [(clue.key.removeprefix(POWER_PART), clue.value)]
        if clue.key == "powers":
            try:
                fields, parts = _opening(draft, clue)
            except GmError as error:
                raise at_line(clue.line, error.message, error.hint) from None
            if powers.setdefault(fold(fields["name"]), fields) is not fields:
                raise at_line(clue.line, f"the power {fields['name']} is there twice.", "Keep one.")
        if fields is None:
            raise at_line(clue.line, "this comes before any power's name.", "Name the power first.")
        for part, text in parts:
            try:
                _add_part(hero, fields, part, text)
            except GmError as error:
                # It stays with its power, since the line as a whole may hold the GM's secrets.
                draft.warn(
                    clue.line, f"{quoted(text)} is kept as the power's text. {error.message}"
                )
                if ("text", text) not in parts[:1]:
                    _add_part(hero, fields, "text", f"{part.title()}: {text}")
    for one in powers.values():
        one |= {k: "\n".join(lines).strip() for k, lines in one.items() if isinstance(lines, list)}
    return tuple(Power(**one) for one in powers.values())


def with_arsenal(draft: SheetDraft, hero: Super) -> Super:
    attacks: dict[str, Attack] = {}
    for clue in draft.take("attacks"):
        with draft.or_kept(clue):
            attack = _attack(hero, clue.value)
            if attacks.setdefault(fold(attack.label), attack) != attack:
                raise GmError("bad_value", "An earlier attack has its label.")
    defense = draft.optional("defense", lambda text: _defense(hero, text), Defense())
    armed = replace(hero, attacks=tuple(attacks.values()), defense=defense)
    return replace(armed, powers=_powers(draft, armed))

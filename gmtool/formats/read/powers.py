"""Reading powers from loose text, in any game: each one's first line, and the parts under it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from gmtool.core.combat.attacks import Attack, with_parts
from gmtool.core.combat.effects import MAX_ROUNDS
from gmtool.core.combat.power_notation import (
    LEVELS_TYPED,
    check_trigger_count,
    parse_effect,
    with_against,
    with_blockers,
    with_written_trigger,
)
from gmtool.core.combat.power_parts import PARTS, PARTS_BY_KEY, Part
from gmtool.core.combat.powers import Power, parse_period
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, parse_side
from gmtool.core.games.rules import F, combat_rules, with_bonuses
from gmtool.core.settings import parse_switch
from gmtool.core.text.names import MAX_NAME, fold, pick, same_name
from gmtool.core.text.phrases import MAX_POINTS, parse_number, present, quoted
from gmtool.core.text.secrecy import find_secret, is_flagged, split_secrets
from gmtool.core.value_class import value_class
from gmtool.formats.escapes import literal
from gmtool.formats.read.clues import POWER_PART, Clue
from gmtool.formats.read.drafts import SheetDraft, phrase, read_effect
from gmtool.formats.read.labels import POWER_PARTS, POWER_WORKINGS, power_part
from gmtool.formats.read.values import NUMBER, RUNG, split_list, whole

NAMED = re.compile(r"(.{1,400}?)(?: ?[:=] ?| [-–—]{1,2} |—)(.*)", re.S)
BRACKETED = re.compile(r"([^(]{1,400}?) ?\((.*)\)", re.S)
_BONUS_LAST = re.compile(rf"(.{{1,400}}?)[ :=]{{1,3}}({NUMBER})")
_BONUS_FIRST = re.compile(rf"({NUMBER}) (?:to |on )?(.{{1,400}})")
_MARKED_SECRET = re.compile(r"(?:secret|hidden|[gd]m only) ?(?:$|[-–—:,;!])", re.I)
_INNER_PART = re.compile(r"(?:[.;,] | \()((?:GM |secret |hidden )?\w{2,12}(?: only)?): ", re.I)
_RATING = re.compile(rf"(.{{1,400}}?)(?: is |[ :=]{{1,3}})({RUNG}(?:[-+]\d\d?)?)", re.I)
_IMMUNE = re.compile(r"(.{1,400}?)[ :=]{1,3}immune", re.I)
_USES = re.compile(r"(\d{1,9})(?: ?/ ?| a | per | each )?(\w*)")
_TEXTS = ("text", "downside", "gm_text", "gm_downside")
_STATE = ("on", "left", "rounds_left", "pool")
_AFTER_THE_ATTACK = (
    *("bonuses", "cost", "revealed"),
    *(part.key for part in PARTS if not part.about_the_attack),
    *(part.key for part in PARTS if part.rides),
)

_ReadAttack = Callable[[str], Attack]


@value_class
class _Detail:
    """A labeled piece of text under a power, such as `Uses: 2/session`."""

    line: int
    key: str
    text: str
    in_text: bool = False
    """The power's text has these words already."""


def _name_and_text(draft: SheetDraft, clue: Clue) -> tuple[str, str, bool]:
    """A power's first line cut in two, and whether the text was in brackets after the name."""
    bracketed = BRACKETED.fullmatch(clue.value)
    named = NAMED.fullmatch(clue.value)
    if bracketed and (not named or len(bracketed[1]) < len(named[1])) and "):" not in clue.value:
        named = bracketed
    name, text = (named[1], named[2]) if named else (clue.value, "")
    secret = find_secret(clue.value)
    if secret and 0 < secret.start() < len(name):
        before, text = clue.value[: secret.start()], clue.value[secret.start() :]
        name = before.rstrip(" .,;([")
        if "[" in before:
            text = text.removesuffix("]")
    if len(literal(name)) > MAX_NAME:
        name, text = literal(name)[:MAX_NAME].rsplit(" ", 1)[0], clue.value
        draft.warn(
            clue.line, f"A power has no short name, so it is called {quoted(name, MAX_NAME)}."
        )
    return name, text, named is bracketed


def _split_at_labels(text: str, key: str) -> list[tuple[str, str]]:
    """Text that runs on, as in `Flies. Downside: loud`, by key. `key` is that of its start."""
    pieces, start = [], 0
    for label in _INNER_PART.finditer(text):
        next_key = power_part(label[1])
        if not next_key or next_key in ("on", "text"):
            continue
        if next_key == "downside" and find_secret(text[: label.start()]):
            next_key = "gm_downside"  # It runs on from a secret.
        pieces.append((key, text[start : label.start()]))
        key, start = next_key, label.end()
    last = text[start:]
    if start and last.count("(") < last.count(")"):
        last = last.removesuffix(")")  # Its bracket opened before the label.
    return [*pieces, (key, last)]


def _opening(draft: SheetDraft, clue: Clue) -> tuple[str, list[_Detail]]:
    """A power's first line: its name, and the details that run on after it."""
    name, text, in_brackets = _name_and_text(draft, clue)
    first_key = "text"
    if _MARKED_SECRET.match(text):
        first_key = "gm_text"
        draft.warn(clue.line, "Its text is kept for the GM. A PC's power still shows its name.")
    pieces = _split_at_labels(text, first_key)
    if (inside := BRACKETED.fullmatch(name)) and _BONUS_LAST.fullmatch(inside[2]):
        name = inside[1]
        pieces.append(("bonuses", inside[2]))
    elif in_brackets and re.search(r"[-+]\d", text) and pieces == [("text", text)]:
        pieces.append(("bonuses", text))
    details = [
        _Detail(clue.line, key, words, in_text=("text", words) in pieces)
        for key, words in pieces
        if words
    ]
    return phrase(name, "A power's name", MAX_NAME), details


def _says(detail: _Detail) -> bool:
    return detail.key in ("when", "gm_when") and bool(re.search(r"\bsay\b", detail.text, re.I))


def _details_by_power(draft: SheetDraft) -> dict[str, list[_Detail]]:
    powers: dict[str, list[_Detail]] = {}
    details, names = None, set()
    keys = [POWER_PART + key for key in (*POWER_PARTS, *POWER_WORKINGS)]
    for clue in draft.take("powers", *keys):
        if clue.key == "powers":
            details = None
            with draft.or_kept(clue):
                name, opening = _opening(draft, clue)
                if fold(name) in names:
                    raise GmError("bad_value", "An earlier power has its name.")
                names.add(fold(name))
                details = powers[name] = opening
        elif details is None:
            draft.keep(clue, "It is under no power that could be read.")
        else:
            key = clue.key.removeprefix(POWER_PART)
            if key == "text" and clue.value == clue.source and any(map(_says, details)):
                key = "gm_text"  # With no label of its own, it may be more of what is said.
            details.append(_Detail(clue.line, key, clue.value))
    return powers


def _numbered(text: str, *, words: bool = False) -> Iterator[tuple[str, Any]]:
    """Each name in a list with its number or, if `words`, perhaps its ladder word."""
    for item in split_list(text):
        if words and (match := _RATING.fullmatch(item)):
            yield literal(match[1]), match[2]
        elif match := _BONUS_LAST.fullmatch(item):
            yield literal(match[1]), parse_number(whole(match[2]), "A bonus")
        elif match := _BONUS_FIRST.fullmatch(item):
            yield literal(match[2]), parse_number(whole(match[1]), "A bonus")
        else:
            raise GmError("bad_value", "A bonus is a target and a number, as in defense +1.")


def _part_fields(
    hero: Combatant, power: Power, part: Part, text: str, read_attack: _ReadAttack
) -> dict[str, Any]:
    """The fields that a part's text sets, on the power or on its attack."""
    rules = combat_rules(hero)
    match part.kind:
        case "switch":
            return {part.key: parse_switch(text)}
        case "count" | "pool":
            return {part.key: parse_number(whole(text), "The number", 0, part.most)}
        case "uses":
            if not (match := _USES.fullmatch(text)):
                raise GmError("bad_value", "Uses are as in 2/session or 1/fight.")
            uses = parse_number(match[1], "Uses", 0, part.most)
            return {part.key: uses, "per": parse_period(match[2] or "session")}
        case "numbers_by_kind":
            for item in split_list(text):
                if immune := _IMMUNE.fullmatch(item):
                    power = with_against(power, phrase(immune[1], "A kind", MAX_NAME), "immune")
                    continue
                for kind, number in _numbered(item):
                    power = with_against(power, phrase(kind, "A kind", MAX_NAME), number)
            return {part.key: power.against, "immune": power.immune}
        case "immunities":
            for kind in split_list(text):
                power = with_against(power, phrase(kind, "A kind", MAX_NAME), "immune")
            return {part.key: power.immune, "against": power.against}
        case "numbers_by_scope":
            numbers = {rules.find_scope(hero, scope): number for scope, number in _numbered(text)}
            return {part.key: {**part.value(power), **numbers}}
        case "attack":
            if same_name(power.name, (attack.label for attack in hero.attacks)):
                raise GmError("bad_value", "A stored attack has the power's name.")
            return {part.key: replace(read_attack(text), label=power.name)}
        case "attribute":
            return {part.key: rules.find_attribute(hero, literal(text))}
        case "attack_kind":
            return {part.key: phrase(text, "A kind", MAX_NAME)}
        case "effect":
            if "=" in text and ": " not in text:
                return {part.key: parse_effect(literal(text), partial(rules.find_scope, hero))}
            return {part.key: read_effect(hero, text if ": " in text else f"{text}: 0")}
        case "blockers":
            names = [literal(name) for name in split_list(text)]
            if any(
                len(name.split()) > 1 and name.islower() and name not in LEVELS_TYPED.values()
                for name in names
            ):
                # `Only: at night` would otherwise block it for good.
                raise GmError("bad_value", "It takes an effect's name, such as Wet, or a wound.")
            return {part.key: with_blockers(part.value(power), names)}
        case "triggers":
            find_scope = partial(rules.find_scope, hero)
            fields: dict[str, Any] = {
                part.key: with_written_trigger(part.value(power), literal(text), find_scope)
            }
            check_trigger_count(replace(power, **fields))
            return fields


def _with_part(
    hero: Combatant, power: Power, part: Part, text: str, read_attack: _ReadAttack
) -> Power:
    if not part.rides:
        return replace(power, **_part_fields(hero, power, part, text, read_attack))
    if power.attack is None:
        raise GmError("bad_value", "It is part of an attack, and the power has none.")
    fields = _part_fields(hero, power, part, text, read_attack)
    return replace(power, attack=with_parts(power.attack, **fields))


def _with_detail(hero: Combatant, power: Power, detail: _Detail, read_attack: _ReadAttack) -> Power:
    text = detail.text
    match detail.key:
        case "bonuses":
            return with_bonuses(hero, power, _numbered(text, words=True), keep_zero=True)
        case "cost":
            number = whole(re.sub(" points?$", "", text))
            return replace(power, cost=parse_number(number, "Its cost", -MAX_POINTS, MAX_POINTS))
        case "revealed":
            return replace(power, revealed=parse_switch(text))
        case "on":
            return power.switched(parse_switch(text))
        case "left":
            left = parse_number(whole(text), "Uses left", 0, power.uses)
            return replace(power, spent=power.uses - left)
        case "rounds_left":
            rounds = parse_number(whole(text), "Rounds left", 0, MAX_ROUNDS)
            return replace(power, rounds_left=rounds)
        case "pool":
            return replace(power, pool=parse_number(whole(text), "Its pool", 0, power.soak))
        case key:
            return _with_part(hero, power, PARTS_BY_KEY[key], text, read_attack)


def _texts(details: list[_Detail]) -> dict[str, Any]:
    """A power's four texts, with whatever is marked as secret moved to the GM's two."""
    lines: dict[str, list[str]] = {key: [] for key in _TEXTS}
    for detail in details:
        if detail.key not in _TEXTS:
            continue
        public, asides, rest = split_secrets(detail.text)
        if detail.key.startswith("gm_") or not (asides or rest or is_flagged(public)):
            lines[detail.key].append(detail.text)
        elif is_flagged(public):
            lines[f"gm_{detail.key}"].append(detail.text)
        else:
            lines[detail.key] += present(public)
            lines[f"gm_{detail.key}"] += present(*asides, rest)
    return {key: literal("\n".join(texts)).strip() for key, texts in lines.items()}


def with_powers(draft: SheetDraft, hero: F, read_attack: _ReadAttack) -> F:
    """Her powers, usual attack and side. Each game reads what an attack rolls in its own way."""
    details = _details_by_power(draft)

    def keep_as_text(power: Power, detail: _Detail, error: GmError) -> None:
        # It stays with its power, since the line as a whole may hold the GM's secrets.
        part = PARTS_BY_KEY.get(detail.key)
        # A trigger may be secret, or say what only the GM should hear.
        trigger = part is not None and part.kind == "triggers"
        whose, key = ("GM's", "gm_text") if trigger else ("power's", "text")
        why = present(error.message, error.hint if part else "")
        draft.warn(
            detail.line, " ".join([f"{quoted(detail.text)} is kept as the {whose} text.", *why])
        )
        if not detail.in_text:
            label = detail.key.replace("_", " ").capitalize()
            details[power.name].append(_Detail(detail.line, key, f"{label}: {detail.text}"))

    def with_details(power: Power, *keys: str) -> Power:
        wanted = [detail for key in keys for detail in details[power.name] if detail.key == key]
        for detail in wanted:
            try:
                power = _with_detail(hero, power, detail, read_attack)
            except GmError as error:
                keep_as_text(power, detail, error)
        return power

    def finished(power: Power) -> Power:
        power = with_details(power, *_AFTER_THE_ATTACK)
        power = with_details(power.switched(not power.starts_off), *_STATE)
        return replace(power, **_texts(details[power.name]))

    # Attacks come first, since a bonus may be to that of a later power.
    hero = replace(hero, powers=tuple(with_details(Power(name), "attack") for name in details))
    armed = [power.name for power in hero.powers if power.attack]
    usual = draft.read_optional(
        "usual", lambda text: pick(literal(text), armed, "a power's attack"), ""
    )
    side = draft.read_optional("side", parse_side, None)
    return replace(hero, powers=tuple(map(finished, hero.powers)), usual=usual, side=side)

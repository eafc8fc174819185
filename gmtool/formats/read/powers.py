"""Powers, in any game that has them: each one's first line, and the parts under it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from gmtool.core.combat.attacks import RIDERS, Attack, with_parts
from gmtool.core.combat.effects import MAX_ROUNDS
from gmtool.core.combat.powers import MAX_REPEATS, MAX_USES, Power, parse_period
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant, parse_side
from gmtool.core.games.rules import F, combat_rules, with_bonuses
from gmtool.core.settings import parse_switch
from gmtool.core.text.names import MAX_NAME, fold, pick, same_name
from gmtool.core.text.phrases import MAX_POINTS, parse_number, present, quoted
from gmtool.core.value_class import value_class
from gmtool.formats.escapes import literal
from gmtool.formats.read.clues import Clue
from gmtool.formats.read.drafts import SheetDraft, phrase, read_effect
from gmtool.formats.read.labels import POWER_PARTS, POWER_WORKINGS, power_part
from gmtool.formats.read.secrecy import find_secret, is_flagged, split_secrets
from gmtool.formats.read.text.lists import POWER_PART
from gmtool.formats.read.values import NUMBER, RUNG, split_list, whole

NAMED = re.compile(r"(.{1,400}?)(?: ?[:=] ?| [-–—]{1,2} |—)(.*)", re.S)
BRACKETED = re.compile(r"([^(]{1,400}?) ?\((.*)\)", re.S)
_BONUS_LAST = re.compile(rf"(.{{1,400}}?)[ :=]{{1,3}}({NUMBER})")
_BONUS_FIRST = re.compile(rf"({NUMBER}) (?:to |on )?(.{{1,400}})")
_MARKED_SECRET = re.compile(r"(?:secret|hidden|[gd]m only) ?(?:$|[-–—:,;!])", re.I)
_INNER_PART = re.compile(r"(?:[.;,] | \()((?:GM |secret |hidden )?\w{2,12}(?: only)?): ", re.I)
_RATING = re.compile(rf"(.{{1,400}}?)(?: is |[ :=]{{1,3}})({RUNG}(?:[-+]\d\d?)?)", re.I)
_USES = re.compile(r"(\d{1,9})(?: ?/ ?| a | per | each )?(\w*)")
_COUNTS = {
    "extra_attacks": MAX_REPEATS,
    "regen": MAX_REPEATS,
    "heals": MAX_REPEATS,
    "rounds": MAX_ROUNDS,
}
_TEXTS = ("text", "downside", "gm_text", "gm_downside")
_STATE = ("on", "left", "rounds_left")


@value_class
class _Part:
    line: int
    name: str
    text: str
    in_text: bool = False
    """The power's text has these words already."""


def _opening(draft: SheetDraft, clue: Clue) -> tuple[str, list[tuple[str, str]]]:
    """A power's first line: its name and bonuses, and the parts that run on after them."""
    bracketed = BRACKETED.fullmatch(clue.value)
    named = NAMED.fullmatch(clue.value)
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
    if (inside := BRACKETED.fullmatch(name)) and _BONUS_LAST.fullmatch(inside[2]):
        name = inside[1]
        parts.append(("bonuses", inside[2]))
    elif named is bracketed and re.search(r"[-+]\d", text) and parts == [("text", text)]:
        parts.append(("bonuses", text))
    return phrase(name, "A power's name", MAX_NAME), [(part, text) for part, text in parts if text]


def _numbered(text: str, *, words: bool = False) -> Iterator[tuple[str, Any]]:
    for item in split_list(text):
        if words and (found := _RATING.fullmatch(item)):
            yield literal(found[1]), found[2]
        elif found := _BONUS_LAST.fullmatch(item):
            yield literal(found[1]), parse_number(whole(found[2]), "A bonus")
        elif found := _BONUS_FIRST.fullmatch(item):
            yield literal(found[2]), parse_number(whole(found[1]), "A bonus")
        else:
            raise GmError("bad_value", "A bonus is a target and a number, as in defense +1.")


def _with_rider(hero: Combatant, attack: Attack | None, part: str, text: str) -> Attack:
    if attack is None:
        raise GmError("bad_value", "It is part of an attack, and the power has none.")
    if part == "vs":
        return replace(attack, vs=combat_rules(hero).find_attribute(hero, literal(text)))
    if part == "kind":
        return replace(attack, kind=phrase(text, "A kind", MAX_NAME))
    if part == "nonlethal":
        return replace(attack, nonlethal=parse_switch(text))
    return with_parts(attack, **{part: read_effect(hero, text if ": " in text else f"{text}: 0")})


def _changes(hero: Combatant, power: Power, part: str, text: str) -> dict[str, Any]:
    """The fields that a part sets."""
    if part in RIDERS:
        return {"attack": _with_rider(hero, power.attack, part, text)}
    if part in _COUNTS:
        return {part: parse_number(whole(text), "The number", 0, _COUNTS[part])}
    if part == "bonuses":
        return vars(with_bonuses(hero, power, _numbered(text, words=True), keep_zero=True))
    if part == "against":
        return {
            part: {
                **power.against,
                **{phrase(k, "A kind", MAX_NAME): n for k, n in _numbered(text)},
            }
        }
    if part == "gives":
        scope = combat_rules(hero).find_scope
        return {part: {**power.gives, **{scope(hero, on): n for on, n in _numbered(text)}}}
    if part == "cost":
        number = whole(re.sub(" points?$", "", text))
        return {part: parse_number(number, "Its cost", -MAX_POINTS, MAX_POINTS)}
    if part == "uses":
        if not (found := _USES.fullmatch(text)):
            raise GmError("bad_value", "Uses are as in 2/session or 1/fight.")
        uses = parse_number(found[1], "Uses", 0, MAX_USES)
        return {part: uses, "per": parse_period(found[2] or "session")}
    if part == "left":
        return {"spent": power.uses - parse_number(whole(text), "Uses left", 0, power.uses)}
    if part == "rounds_left":
        return {part: parse_number(whole(text), "Rounds left", 0, MAX_ROUNDS)}
    return vars(power.switched(parse_switch(text))) if part == "on" else {part: parse_switch(text)}


def _texts(parts: list[_Part]) -> dict[str, Any]:
    lines: dict[str, list[str]] = {name: [] for name in _TEXTS}
    for part in (part for part in parts if part.name in _TEXTS):
        public, asides, rest = split_secrets(part.text)
        if part.name.startswith("gm_") or not (asides or rest or is_flagged(public)):
            lines[part.name].append(part.text)
        elif is_flagged(public):
            lines[f"gm_{part.name}"].append(part.text)
        else:
            lines[part.name] += present(public)
            lines[f"gm_{part.name}"] += present(*asides, rest)
    return {name: literal("\n".join(texts)).strip() for name, texts in lines.items()}


def _parts_by_power(draft: SheetDraft) -> dict[str, list[_Part]]:
    powers: dict[str, list[_Part]] = {}
    parts, names = None, set()
    for clue in draft.take(
        "powers", *(POWER_PART + one for one in (*POWER_PARTS, *POWER_WORKINGS))
    ):
        if clue.key == "powers":
            parts = None
            with draft.or_kept(clue):
                name, found = _opening(draft, clue)
                if fold(name) in names:
                    raise GmError("bad_value", "An earlier power has its name.")
                names.add(fold(name))
                parts = powers[name] = [
                    _Part(clue.line, *one, ("text", one[1]) in found) for one in found
                ]
        elif parts is None:
            draft.keep(clue, "It is under no power that could be read.")
        else:
            parts.append(_Part(clue.line, clue.key.removeprefix(POWER_PART), clue.value))
    return powers


def with_powers(draft: SheetDraft, hero: F, read_attack: Callable[[str], Attack]) -> F:
    """Her powers, usual attack and side. Each game reads what an attack rolls in its own way."""
    parts = _parts_by_power(draft)

    def changes(power: Power, part: _Part) -> dict[str, Any]:
        if part.name != "attack":
            return _changes(hero, power, part.name, part.text)
        if same_name(power.name, (attack.label for attack in hero.attacks)):
            raise GmError("bad_value", "A stored attack has the power's name.")
        return {"attack": replace(read_attack(part.text), label=power.name)}

    def with_these(power: Power, *names: str) -> Power:
        for part in [part for name in names for part in parts[power.name] if part.name == name]:
            try:
                power = replace(power, **changes(power, part))
            except GmError as error:
                # It stays with its power, since the line as a whole may hold the GM's secrets.
                draft.warn(
                    part.line, f"{quoted(part.text)} is kept as the power's text. {error.message}"
                )
                if not part.in_text:
                    label = part.name.replace("_", " ").capitalize()
                    parts[power.name].append(_Part(part.line, "text", f"{label}: {part.text}"))
        return power

    def finished(power: Power) -> Power:
        later = [
            one
            for one in (*POWER_PARTS, *POWER_WORKINGS)
            if one not in ("attack", *_TEXTS, *_STATE)
        ]
        power = with_these(power, *later)
        power = with_these(power.switched(not power.starts_off), *_STATE)
        return replace(power, **_texts(parts[power.name]))

    # Attacks come first, since a bonus may be to that of a later power.
    hero = replace(hero, powers=tuple(with_these(Power(name), "attack") for name in parts))
    armed = [power.name for power in hero.powers if power.attack]
    usual = draft.optional("usual", lambda text: pick(literal(text), armed, "a power's attack"), "")
    side = draft.optional("side", parse_side, None)
    return replace(hero, powers=tuple(map(finished, hero.powers)), usual=usual, side=side)

"""Effects, triggers and blockers in the words that the GM types: reading them, and writing them.

The command line, a sheet and an import all use these words, and so get the same refusals.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal

from gmtool.core.combat.effects import MAX_ROUNDS, Effect
from gmtool.core.combat.power_parts import MAX_BLOCKERS, MAX_REPEATS, MAX_USES, Part
from gmtool.core.combat.powers import Power
from gmtool.core.combat.triggers import MAX_TRIGGERS, Action, Event, Party, Trigger
from gmtool.core.combat.wounds import WOUND_LEVELS, Level
from gmtool.core.errors import GmError
from gmtool.core.text.names import capitalized, clean_name, fold, is_none, is_slip, nearest
from gmtool.core.text.phrases import as_number, listed, parse_number, plain_minus, present, quoted

MAX_ACTIONS = 20
"""In one trigger."""
MAX_SAID = 500

FindScope = Callable[[str], str]
"""From a word for some rolls, such as `str`, to the key by which her sheet knows them."""

LEVELS_TYPED: dict[Level, str] = {level: level.replace("_", " ") for level in WOUND_LEVELS}
EVENTS: dict[str, Trigger] = {
    "used": Trigger("used"),
    "hits": Trigger("hits"),
    "misses": Trigger("misses"),
    "is hit": Trigger("is hit"),
    "is wounded": Trigger("is wounded"),
    **{
        f"is {LEVELS_TYPED[level]}": Trigger("is wounded", level=level)
        for level in WOUND_LEVELS[1:]
    },
    "each round": Trigger("each round"),
    "ends": Trigger("ends"),
}
"""Each event but `is hit by KIND`, as a trigger that does nothing yet."""

_VERBS = ("mend", "clear", "on", "off", "regain", "say")
_PARTIES = ("target", "attacker")
_ACTION_WORDS = (*LEVELS_TYPED.values(), *_VERBS, *_PARTIES, "none")
_SENTENCE_WORDS = frozenset(
    {*" ".join(_ACTION_WORDS).split(), "and", "then", "she", "her", "he", "him", "it"}
    | {"mends", "heal", "heals", "wound", "wounds", "damage", "end", "ends", "stop", "stops"}
)
"""Without a capital, one of these shows that what was typed is an order, and no effect's name."""
_EFFECT_FORMS = (
    "Write Marked, Dazed=-1, Weakened=-2:brawn, Held=out, Burning=scratch or Spent=powerless."
)
_ACTION_FORMS = (
    "An action is a wound such as hurt, mend N, an effect such as Dazed=-1 for 2, "
    "clear NAME, on, off, regain N or say TEXT."
)


def _level(text: str) -> Level | None:
    """The wound level that `text` spells in full, however it is spaced."""
    word = {"vh": "veryhurt", "nd": "neardeath"}.get(fold(text), fold(text))
    return next((level for level in WOUND_LEVELS if fold(level) == word), None)


def parse_effect(text: str, find_scope: FindScope = str) -> Effect:
    """`Marked`, `Dazed=-1`, `Blinded=-2:attack`, `Held=out`, `Burning=hurt`, `Spent=powerless`."""
    name, equals, force = plain_minus(text).partition("=")
    effect = Effect(clean_name(name, "An effect's name"))
    number, colon, scope = force.partition(":")
    if not equals:
        return effect
    if as_number(number) is not None and bool(colon) == bool(scope.strip()):
        on = find_scope(scope.strip()) if colon else "all"
        return replace(effect, modifier=parse_number(number, "A modifier"), on=on)
    if fold(force) == "out":
        return replace(effect, out=True)
    if fold(force) == "powerless":
        return replace(effect, powerless=True)
    if level := _level(force):
        return replace(effect, wound=level)
    close = nearest(force, ("out", "powerless", *LEVELS_TYPED.values()), 0.75)
    hint = f"Did you mean {effect.name}={close[0]}?" if close else _EFFECT_FORMS
    raise GmError("bad_value", f"{quoted(text)} isn't an effect.", hint)


def effect_meant(name: str) -> str:
    """The effect that a reminder's name reads like, as `Dazed -1` does `Dazed=-1`. Or nothing."""
    stock = {"out": "Held", "powerless": "Spent"} | dict.fromkeys(LEVELS_TYPED.values(), "Burning")
    if name.lower() in stock:
        return f"{stock[name.lower()]}={name.lower()}"
    # A capital makes `Badly Hurt` a name.
    split = re.fullmatch(rf"(.+?)(?: ?([+-]\d+(?::.+)?)| ({'|'.join(stock)}))", name)
    return f"{split[1]}={split[2] or split[3]}" if split else ""


def reminder_caution(effect: Effect | None) -> str:
    """A warning for a reminder that reads like an effect which does something. Or nothing."""
    if not effect or force_typed(effect) or not (meant := effect_meant(effect.name)):
        return ""
    return f"{quoted(effect.name)} is only a name, and does nothing. Did you mean {meant}?"


def force_typed(effect: Effect) -> str:
    """What follows the `=`, but for the rolls that it is on. Empty for a reminder."""
    if effect.wound:
        return LEVELS_TYPED[effect.wound]
    if effect.out or effect.powerless:
        return "out" if effect.out else "powerless"
    return f"{effect.modifier:+d}" if effect.modifier else ""


def effect_typed(effect: Effect) -> str:
    if effect.on != "all":
        return f"{effect.name}={effect.modifier:+d}:{effect.on}"
    return "=".join(present(effect.name, force_typed(effect)))


def other_party(event: Event) -> Literal["target", "attacker"]:
    """The word for whoever else the event involves."""
    return "attacker" if event in ("is hit", "is wounded") else "target"


def parse_event(text: str) -> Trigger:
    """A trigger for that event, with no actions yet."""
    if by := re.fullmatch(r"is[\s-]+hit[\s-]+by[\s-]+(\S.*)", text.strip(), re.I):
        kind = clean_name(by[1], "A kind of attack")
        if ":" in kind:
            raise GmError("bad_value", "A trigger's kind can't hold a colon.", "Leave it out.")
        return Trigger("is hit", kind="" if fold(kind) == "all" else kind)
    events = {fold(words): trigger for words, trigger in EVENTS.items()}
    events |= dict.fromkeys(("isscratch", "isscratched"), EVENTS["is wounded"])
    if fold(text) in events:
        return events[fold(text)]
    choices = list(EVENTS)
    choices.insert(choices.index("is hit") + 1, "is hit by KIND")
    hint = f"Choose from {listed(choices, 'or')}."
    if close := nearest(text, choices, 0.7):
        hint = f"Did you mean {close[0]}? {hint}"
    raise GmError("bad_value", f"{quoted(text.strip())} isn't an event.", hint)


def event_typed(trigger: Trigger) -> str:
    if trigger.kind:
        return f"is hit by {trigger.kind}"
    return trigger.event if trigger.level == "scratch" else f"is {LEVELS_TYPED[trigger.level]}"


def _mistaken_word(name: str) -> str | None:
    """The action word that an effect's name is, or opens with, or is one slip of a finger from."""
    first, *others = name.split()
    # A capital makes `Off Balance` and `Clear Mind` names, where `off now` is a mistake.
    spellings = [name] if others and first[0].isupper() else [name, first]
    for word in _ACTION_WORDS:
        if any(fold(typed) == fold(word) or is_slip(typed, word) for typed in spellings):
            return word
    return None


def _looks_like_a_mistake(name: str) -> bool:
    """Whether a reminder's name would more likely be an action gone wrong, such as `heal 2`."""
    has_an_amount = re.search(r"(?:^| )(?:until\b|for$|[+-]?\d)", name, re.I)
    is_an_order = not _SENTENCE_WORDS.isdisjoint(re.split("[ ;]", name))
    return bool(_mistaken_word(name) or has_an_amount or is_an_order or effect_meant(name))


def _has_stray_words(name: str) -> bool:
    """Whether something comes before an effect's name, as in `foes Dazed` or `She is Wet`."""
    first, *others = name.split()
    if not others:
        return False
    if first[0].islower() and (_mistaken_word(name) or others[-1][0].isupper()):
        return True
    return ";" in name or others[0] in ("gets", "is", "takes")


def _action_hint(typed: str) -> str:
    """For an action that was refused. `typed` leaves out how long it lasts."""
    name = typed.partition("=")[0]
    word, stray = _mistaken_word(name), _has_stray_words(name)
    meant = "" if stray or name.count(" ") > 1 else effect_meant(name)
    if word:
        meant = "" if typed.lower().startswith(f"{word} ") else word
    elif wound := re.fullmatch(r"(?:(?:she|is|takes?|gets?|an?) )+(.+)", typed, re.I):
        meant = LEVELS_TYPED[level] if (level := _level(wound[1])) else ""
    advice = f"{_ACTION_FORMS} For a reminder of that name, write {name}=0."
    if stray:
        advice = (
            "Commas part actions. Each falls on her, unless it opens with target or attacker. "
            "An effect's name opens with a capital."
        )
    return " ".join(present(meant and f"Did you mean {meant}?", advice))


def _effect_action(text: str, find_scope: FindScope) -> Action:
    if second := re.search(r"=.*?( and |; ?)", text):
        hint = f"Put a comma in place of {quoted(second[1].strip())}."
        raise GmError("bad_value", f"{quoted(text)} is two actions.", hint)
    lasting = re.search(r" (?:for ([+-]?\d+)(?: rounds?)?|(until cleared))$", text, re.I)
    typed = text[: lasting.start()] if lasting else text
    effect = parse_effect(typed, find_scope)
    # With an `=` it is plainly an effect, but a word before its name may be a mistake still.
    if _has_stray_words(effect.name) or ("=" not in typed and _looks_like_a_mistake(effect.name)):
        raise GmError("bad_value", f"{quoted(text)} isn't an action.", _action_hint(typed))
    if lasting and lasting[1]:
        effect = replace(effect, rounds=parse_number(lasting[1], "The rounds", 1, MAX_ROUNDS))
    return Action("effect", effect=effect, until_cleared=bool(lasting and lasting[2]))


def _own_action(text: str, find_scope: FindScope) -> Action:
    """An action, once any `target` or `attacker` has been taken off its front."""
    first, _, rest = text.partition(" ")
    verb = first.lower()
    if verb == "say":
        return Action("say", text=clean_name(rest, "What a trigger says", MAX_SAID))
    if "=" in text:
        return _effect_action(text, find_scope)
    if level := _level(text):
        return Action("wound", level=level)
    if verb in ("on", "off") and not rest:
        return Action("on" if verb == "on" else "off")
    if verb == "mend":
        return Action("mend", amount=parse_number(rest or "1", "The steps to mend", 1, MAX_REPEATS))
    if verb == "regain":
        return Action("regain", amount=parse_number(rest or "1", "The uses to regain", 1, MAX_USES))
    if verb == "clear":
        return Action("clear", text=clean_name(rest, "The effect to clear"))
    return _effect_action(text, find_scope)


def parse_action(text: str, event: Event, find_scope: FindScope = str) -> Action:
    text = " ".join(text.split())
    first, _, rest = text.partition(" ")
    if first.lower() not in _PARTIES or not rest:
        return _own_action(text, find_scope)
    whom: Party = other_party(event)
    if first.lower() != whom:
        hint = f"Write {whom} for the other party, or neither word for her."
        raise GmError("bad_value", f"'{event}' has no {first.lower()}.", hint)
    action = _own_action(rest, find_scope)
    if action.verb in ("on", "off", "regain", "say"):
        message = f"{action.verb} belongs to this power, and can't fall on the {whom}."
        raise GmError("bad_value", message, f"Leave out {whom}.")
    return replace(action, whom=whom)


def _own_action_typed(action: Action) -> str:
    if action.level:
        return LEVELS_TYPED[action.level]
    if not action.effect:
        return " ".join(present(action.verb, str(action.amount or ""), action.text))
    effect, typed = action.effect, effect_typed(action.effect)
    opens_with_a_verb = effect.name.split()[0].lower() in ("mend", "clear", "regain", "say")
    if "=" not in typed and (opens_with_a_verb or _level(typed) or _looks_like_a_mistake(typed)):
        typed += "=0"
    if effect.rounds:
        return f"{typed} for {effect.rounds}"
    return f"{typed} until cleared" if action.until_cleared else typed


def action_typed(action: Action) -> str:
    own = _own_action_typed(action)
    return own if action.whom == "her" else f"{action.whom} {own}"


def parse_trigger(text: str, find_scope: FindScope = str) -> Trigger:
    """`EVENT: ACTION, ACTION`. With `none` for its actions, it has none."""
    event, colon, rest = text.partition(":")
    if not colon or not rest.strip(", \t"):
        message = f"{quoted(text)} isn't EVENT: ACTION."
        raise GmError("bad_value", message, 'Try: "ends: Crashed=-2 for 2"')
    trigger = parse_event(event)
    if is_none(rest):
        return trigger
    said = re.search(r"(?:^|,)\s*(say\s.*)", rest, re.I | re.S)
    texts = [*rest[: said.start()].split(","), said[1]] if said else rest.split(",")
    texts = [text for text in texts if text.strip()]
    if len(texts) > MAX_ACTIONS:
        raise GmError("limit", f"A trigger can have at most {MAX_ACTIONS} actions.", "Use fewer.")
    actions = (parse_action(text, trigger.event, find_scope) for text in texts)
    return replace(trigger, actions=tuple(actions))


def trigger_typed(trigger: Trigger) -> str:
    return f"{event_typed(trigger)}: {', '.join(map(action_typed, trigger.actions)) or 'none'}"


def with_triggers(
    triggers: Iterable[Trigger], texts: Iterable[str], find_scope: FindScope
) -> tuple[Trigger, ...]:
    """Each text adds a trigger, replaces the one for its event, or with `none` takes some off."""
    by_cause = {trigger.cause: trigger for trigger in triggers}
    for text in texts:
        if is_none(text):
            by_cause.clear()
        else:
            trigger = parse_trigger(text, find_scope)
            by_cause[trigger.cause] = trigger
    return tuple(trigger for trigger in by_cause.values() if trigger.actions)


def with_written_trigger(
    triggers: Sequence[Trigger], text: str, find_scope: FindScope
) -> tuple[Trigger, ...]:
    """As a file adds one. A second for one event is refused, since the first would be lost."""
    new = parse_trigger(text, find_scope)
    if any(trigger.cause == new.cause for trigger in triggers):
        message = f"There are two triggers for '{event_typed(new)}'."
        raise GmError("bad_value", message, "Join their actions with commas.")
    return (*triggers, new) if new.actions else tuple(triggers)


def check_trigger_count(power: Power) -> None:
    if len(power.triggers) > MAX_TRIGGERS:
        message = f"A power can have at most {MAX_TRIGGERS} triggers."
        raise GmError("limit", message, "Take some off, or share them between two powers.")


def _blocker(text: str) -> str:
    """A wound `Level`, or else an effect's name, which a capital keeps apart from one."""
    name = clean_name(text, "An effect's name")
    if level := "scratch" if fold(name) in ("wounded", "scratched") else _level(name):
        return level
    if "=" in name:
        hint = "Give an effect's name alone, such as Wet, or a wound level, such as hurt."
        raise GmError("bad_value", f"{quoted(name)} can't block a power.", hint)
    for level_typed in LEVELS_TYPED.values():
        if name.islower() and is_slip(name, level_typed):
            hint = f"Did you mean {level_typed}? For an effect, write {capitalized(name)}."
            raise GmError("bad_value", f"{quoted(name)} isn't a wound level.", hint)
    return capitalized(name)


def blocker_typed(blocker: str) -> str:
    return blocker.replace("_", " ") if blocker in WOUND_LEVELS else blocker


def with_blockers(blockers: Iterable[str], texts: Iterable[str]) -> tuple[str, ...]:
    """Each text adds one, and `none` takes them all off."""
    by_name = {fold(blocker): blocker for blocker in blockers}
    for text in texts:
        if is_none(text):
            by_name.clear()
        else:
            by_name[fold(_blocker(text))] = _blocker(text)
    if len(by_name) > MAX_BLOCKERS:
        message = f"At most {MAX_BLOCKERS} effects and wounds can block a power."
        raise GmError("limit", message, "Use fewer.")
    return tuple(by_name.values())


def words_typed(part: Part, power: Power) -> list[str]:
    """Each of a part's triggers or blockers, as it would be typed."""
    if part.kind == "triggers":
        return [trigger_typed(trigger) for trigger in part.value(power)]
    return [blocker_typed(blocker) for blocker in part.value(power)]


def with_against(power: Power, kind: str, value: int | Literal["immune"] | None) -> Power:
    """The power with one resistance, weakness or immunity set, or with None taken off."""
    kind = "all" if fold(kind) == "all" else kind
    kind = next((own for own in (*power.against, *power.immune) if fold(own) == fold(kind)), kind)
    against, immune = dict(power.against), dict.fromkeys(power.immune)
    if isinstance(value, int):
        against[kind] = value
    else:
        against.pop(kind, None)
    if value == "immune":
        immune[kind] = None
    else:
        immune.pop(kind, None)
    return replace(power, against=against, immune=tuple(immune))


def parse_resistance(text: str) -> int | Literal["immune"]:
    if fold(text) == "immune":
        return "immune"
    try:
        return parse_number(text, "A resistance")
    except GmError as error:
        error.hint += " For an immunity, write immune."
        raise

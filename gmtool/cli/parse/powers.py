"""The options of `power`, applied to a power."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import make_dataclass, replace
from functools import partial
from typing import Annotated, Any

from gmtool.app.campaign.naming import (
    find_one,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.games.options import game_options
from gmtool.cli.options import RARE, Words, number, option, switch
from gmtool.cli.parse.effects import attack_effect
from gmtool.cli.parse.names import split_pair
from gmtool.cli.parse.uses import power_and_rest
from gmtool.core.combat.attacks import NO_EFFECT, RIDERS, Attack, with_parts
from gmtool.core.combat.power_notation import (
    check_trigger_count,
    event_typed,
    parse_event,
    parse_resistance,
    reminder_caution,
    with_against,
    with_blockers,
    with_triggers,
)
from gmtool.core.combat.power_parts import PARTS, PARTS_BY_KEY, Part
from gmtool.core.combat.powers import Power, parse_period, revised
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import Note, combat_rules, with_bonuses
from gmtool.core.text.names import (
    best_matches,
    capitalized,
    clean_name,
    fold,
    is_none,
    pick,
    same_name,
)
from gmtool.core.text.phrases import MAX_POINTS, as_number, parse_number, quoted
from gmtool.core.value_class import value_class

STOCK_EFFECTS = {
    "Held": "out",
    "Asleep": "out",
    "Entranced": "out",
    "Dazed": "-1",
    "Blinded": "-2:attack",
    "Exposed": "-2:defense",
    "Burning": "scratch",
    "Spent": "powerless",
}
"""Effects to suggest, each with what it starts as."""
_STOCK_KINDS = ("fire", "cold", "shock", "poison", "psychic", "physical")
_PARTS_PANEL = "What it does (0 or none takes a part off)"
_AS_TYPED = ("text", "gm_text", "downside", "gm_downside", "cost", "revealed")

TypedParts = Mapping[str, Any]
"""The parts that are given, as typed, by their keys. It may hold `left` too."""


@value_class
class PowerOptions:
    """All but the parts, as typed. None means "leave it"."""

    text: Annotated[str | None, option("--text", "TEXT", "What the player knows of it.")] = None
    gm_text: Annotated[str | None, option("--gm-text", "TEXT", "What only the GM knows.")] = None
    downside: Annotated[
        str | None, option("--downside", "TEXT", "The downside that the player knows.")
    ] = None
    gm_downside: Annotated[
        str | None, option("--gm-downside", "TEXT", "The downside that only the GM knows.")
    ] = None
    bonuses: Annotated[
        Words, option("--bonus", "TARGET=N", "To all, attack, defense, an attribute or an attack.")
    ] = None
    on: Annotated[bool | None, switch("--on/--off", "Switch its bonuses on or off.")] = None
    revealed: Annotated[
        bool | None, switch("--reveal/--hide", "Let the players see its secrets.")
    ] = None
    cost: Annotated[
        int | None, number("--cost", -MAX_POINTS, MAX_POINTS, "Its price in Fudge points.", RARE)
    ] = None
    like: Annotated[
        str | None, option("--like", "NAME:POWER", "Start from someone else's.", RARE)
    ] = None


def part_flag(part: Part) -> str:
    return "--" + part.key.replace("_", "-")


def _part_options(part: Part) -> dict[str, Any]:
    """A part's options by name, each as the annotation that declares it."""
    flag = part_flag(part)

    def taking(metavar: str, holds: Any = str | None) -> dict[str, Any]:
        return {part.key: Annotated[holds, option(flag, metavar, part.help, _PARTS_PANEL)]}

    match part.kind:
        case "switch":
            opposite = part.opposite or f"no-{flag.removeprefix('--')}"
            both = switch(f"{flag}/--{opposite}", part.help, _PARTS_PANEL)
            return {part.key: Annotated[bool | None, both]}
        case "count" | "pool":
            return taking("N")
        case "uses":
            left = option("--left", "N", "The uses that are left now.", _PARTS_PANEL)
            return taking("N/PERIOD") | {"left": Annotated[str | None, left]}
        case "numbers_by_kind":
            return taking("KIND=N", Words)
        case "numbers_by_scope":
            return taking("TARGET=N", Words)
        case "attack":
            return taking("ATTACK")
        case "attribute":
            return taking("ATTRIBUTE")
        case "attack_kind":
            return taking("KIND")
        case "effect":
            return taking("EFFECT")
        case "immunities":
            return {}  # --against takes them.
        case "blockers":
            return taking("EFFECT|WOUND", Words)
        case "triggers":
            return taking("TRIGGER", Words)


PartOptions: Any = make_dataclass(
    "PartOptions",
    [(name, declared, None) for part in PARTS for name, declared in _part_options(part).items()],
)
"""The options that come from the table of parts."""


def typed_parts(options: PartOptions) -> TypedParts:
    return {key: typed for key, typed in vars(options).items() if typed is not None}


def known_kinds(characters: Iterable[Character]) -> list[str]:
    """Kinds to suggest. Those in use come first, since a weakness must spell its kind alike."""
    fighters = [character for character in characters if isinstance(character, Combatant)]
    used = [attack.kind for fighter in fighters for attack in fighter.all_attacks if attack.kind]
    powers = [power for fighter in fighters for power in fighter.powers]
    used += [kind for power in powers for kind in (*power.against, *power.immune) if kind != "all"]
    return list({fold(kind): kind for kind in (*used, *_STOCK_KINDS)}.values())


def check_label(hero: Combatant, name: str) -> None:
    """A power with an attack can't share a stored attack's label."""
    if same_name(name, (stored.label for stored in hero.attacks)):
        message = f"{hero.name} has a stored attack called {name} too."
        raise GmError("duplicate_name", message, "Name the power otherwise, or drop that attack.")


def _count(text: str, what: str, most: int) -> int:
    return 0 if is_none(text) else parse_number(text, what, 0, most)


def _numbered(
    values: Mapping[str, int], words: Sequence[str], example: str, meant: Callable[[str], str]
) -> dict[str, int]:
    """`values`, changed by `NAME=N` words. 0 takes one off, and `none` alone all."""
    changed = dict(values)
    for word in words:
        if is_none(word):
            changed.clear()
            continue
        name, number = split_pair(word, "NAME=N", example)
        name = same_name(meant(name), changed) or meant(name)
        changed[name] = 0 if is_none(number) else parse_number(number, "A bonus")
    return {name: number for name, number in changed.items() if number}


def _against(power: Power, words: Sequence[str]) -> Power:
    """The power, changed by `KIND=N` and `KIND=immune` words."""
    for word in words:
        if is_none(word):
            power = replace(power, against={}, immune=())
            continue
        typed_kind, text = split_pair(word, "NAME=N", "--against fire=-2")
        kind = clean_name(typed_kind, "A kind")
        counting = [*power.immune, *(own for own, number in power.against.items() if number)]
        value = None if is_none(text) else parse_resistance(text) or None
        # Beside `all`, a 0 with nothing to take off makes an exception of that kind.
        if as_number(text) == 0 and "all" in counting and not same_name(kind, counting):
            value = 0
        power = with_against(power, kind, value)
    return power


def _bonus_value(text: str) -> int | str:
    """A number, or else the word that sets an attribute."""
    if is_none(text):
        return 0
    return text if text.strip()[:1].isalpha() else parse_number(text, "A bonus")


def _trait(hero: Combatant, text: str, new: bool) -> str:
    """A near miss of one of her traits is a typo, unless `new` insists on it (R40)."""
    try:
        return game_options(hero.game).trait_typed(hero, text)
    except GmError as error:
        if new and error.close:
            return capitalized(text)
        raise


def _scope(hero: Combatant, scopes: Iterable[str], new: bool, text: str) -> str:
    """One of `scopes`, which the part has already, or else any sort of roll."""
    return same_name(text, scopes) or combat_rules(hero).find_scope(hero, _trait(hero, text, new))


def _attack(hero: Combatant, power: Power, text: str, new: bool) -> Attack | None:
    """What is rolled changes, and the attack's other parts stay."""
    if is_none(text):
        return None
    plain = game_options(hero.game).attack(hero, text, new=new)
    check_label(hero, power.name)
    riders = {key: getattr(power.attack, key) for key in RIDERS} if power.attack else {}
    return replace(plain, label=power.name, **riders)


def _part_fields(
    hero: Combatant, power: Power, part: Part, typed: Any, new: bool
) -> dict[str, Any]:
    """The fields that a part's option sets, on the power or on its attack."""
    flag, old = part_flag(part), part.value(power)
    match part.kind:
        case "switch":
            return {part.key: typed}
        case "count" | "pool":
            return {part.key: _count(typed, flag, part.most)}
        case "uses":
            count, slash, period = typed.partition("/")
            per = parse_period(period) if slash else power.per
            uses = _count(count, flag, part.most)
            return {part.key: uses, "per": per if uses else "session"}
        case "numbers_by_kind":
            changed = _against(power, typed)
            return {part.key: changed.against, "immune": changed.immune}
        case "immunities":
            kinds = [f"{kind}=immune" for kind in typed if not is_none(kind)]
            changed = _against(replace(power, immune=()), kinds)
            return {part.key: changed.immune, "against": changed.against}
        case "numbers_by_scope":
            scope = partial(_scope, hero, old, new)
            return {part.key: _numbered(old, typed, f"{flag} defense=+2", scope)}
        case "attack":
            return {part.key: _attack(hero, power, typed, new)}
        case "attribute" | "attack_kind" if not typed or is_none(typed):
            return {part.key: ""}
        case "attribute":
            return {part.key: combat_rules(hero).find_attribute(hero, _trait(hero, typed, new))}
        case "attack_kind":
            return {part.key: clean_name(typed, "A kind of attack")}
        case "effect":
            return {part.key: attack_effect(hero, typed)}
        case "blockers":
            return {part.key: with_blockers(old, typed)}
        case "triggers":
            return {part.key: with_triggers(old, typed, partial(_scope, hero, (), new))}


def _with_riders(hero: Combatant, power: Power, riders: Mapping[str, Any]) -> Power:
    added = [key for key, value in riders.items() if value and value != NO_EFFECT]
    if "inflicts" in added and "also" in added:
        raise GmError("usage", "An attack takes one --inflicts or --also.", "Keep one.")
    if power.attack:
        return replace(power, attack=with_parts(power.attack, **riders))
    if added:
        flag, plain = part_flag(PARTS_BY_KEY[added[0]]), combat_rules(hero).plain_attack
        hint = f"Add --attack and what she rolls, as in --attack {plain.attribute}."
        raise GmError("usage", f"{flag} is part of an attack, and {power.name} has none.", hint)
    return power


def _with_uses_left(power: Power, text: str) -> Power:
    if not power.uses:
        raise GmError("usage", f"{power.name} has no limit to its uses.", "Add --uses 2/session.")
    return replace(power, spent=power.uses - _count(text, "--left", power.uses))


def _with_typed_parts(hero: Combatant, power: Power, parts: TypedParts, new: bool) -> Power:
    riders: dict[str, Any] = {}
    for part in PARTS:
        if part.key not in parts:
            continue
        fields = _part_fields(hero, power, part, parts[part.key], new)
        if part.rides:
            riders |= fields
        else:
            power = replace(power, **fields)
    check_trigger_count(power)
    power = _with_riders(hero, power, riders)
    return _with_uses_left(power, parts["left"]) if "left" in parts else power


def _with_bonus(hero: Combatant, power: Power, word: str, note: Note, new: bool) -> Power:
    if is_none(word):
        return replace(power, bonuses={}, ratings={})
    target, value = split_pair(word, "TARGET=N", "--bonus defense=+1")
    holder = hero.with_power(power)
    # A bonus that it has can always be changed, however close it is to another name.
    meant = same_name(target, power.bonuses) or _trait(holder, target, new)
    power = with_bonuses(holder, power, [(meant, _bonus_value(value))])
    if fold(target) == "attacks" and "attack" in power.bonuses:
        note("That adds to each attack's total. For more attacks a round, use --extra-attacks N.")
    return power


def with_options(
    hero: Combatant,
    old: Power,
    options: PowerOptions,
    parts: TypedParts,
    note: Note,
    *,
    new: bool = False,
) -> Power:
    """The power with every option that is given. `new` lets an unknown trait's name stand."""
    typed = {key: getattr(options, key) for key in _AS_TYPED}
    power = replace(old, **{key: value for key, value in typed.items() if value is not None})
    power = _with_typed_parts(hero, power, parts, new)
    for word in options.bonuses or ():
        power = _with_bonus(hero, power, word, note, new)
    return revised(old, power, options.on)


def _fresh_copy(theirs: Power, name: str) -> Power:
    """Unused and secret again, under `name`. A bonus to its own attack follows the name."""
    bonuses = {
        name if target == theirs.name else target: bonus for target, bonus in theirs.bonuses.items()
    }
    copy = replace(theirs, name=name, bonuses=bonuses, spent=0, revealed=False)
    return revised(copy, copy).switched(not copy.starts_off)


def borrowed(hero: Combatant, theirs: Power, name: str) -> Power:
    """Someone else's power, without what leans on a trait or an attack that `hero` lacks."""
    copy = _fresh_copy(theirs, name)
    if copy.attack:
        check_label(hero, name)
    return combat_rules(hero).mended(hero.with_power(copy)).power(name) or copy


def _like(campaign: Campaign, hero: Combatant, name: str, text: str) -> Power:
    owner, colon, wanted = text.rpartition(":")
    if not colon:
        raise GmError("usage", f"{quoted(text)} isn't NAME:POWER.", "Try: --like brick:stone")
    model = campaign.combatant(find_one(campaign, owner, mobs=False), "powers")
    if type(model) is not type(hero):
        raise GmError("wrong_game", f"{model.name} is of another game.", "Describe the power anew.")
    their_name, _ = power_and_rest(model, [wanted])
    theirs = next(power for power in model.powers if power.name == their_name)
    fitted = borrowed(hero, theirs, name)
    if fitted != _fresh_copy(theirs, name):
        campaign.note(f"Left out what leans on a trait or an attack that {hero.name} doesn't have.")
    return fitted


def _only_switches(options: PowerOptions, parts: TypedParts) -> bool:
    """Whether something is given, and all of it is about a power's state in play."""
    if options == PowerOptions() and not parts:
        return False
    return replace(options, on=None, revealed=None) == PowerOptions() and parts.keys() <= {"left"}


def _power_meant(hero: Combatant, name: str, *, new: bool, must_exist: bool) -> Power:
    """A word or prefix reaches a power that she has. Any other name is a new power."""
    powers = {power.name: power for power in hero.powers}
    if exact := same_name(name, powers):
        return powers[exact]
    if powers and not new and (must_exist or best_matches(name, powers)):
        return powers[pick(name, powers, f"one of {hero.name}'s powers")]
    return Power(clean_name(name, "A power's name"))


def _idle_parts(power: Power) -> list[str]:
    """A caution for each part that can do nothing as the power stands."""
    cautions = []
    if "on" in power.verbs and power.on:
        cautions.append(f"{power.name} is on already. To have it wait for its trigger, add --off.")
    if "regain" in power.verbs and not power.uses:
        cautions.append(f"{power.name} has no uses to regain. Add --uses 2/session.")
    if power.area and not power.attack:
        cautions.append(f"--area is for an attack, and {power.name} has none. Add --attack.")
    if power.busy and power.attack:
        cautions.append(f"--busy bars {power.name}'s own attack too. To allow it, add --no-busy.")
    if {*map(fold, power.unless)} & {*map(fold, power.only)}:
        cautions.append(f"{power.name} can never work: --unless and --only name the same thing.")
    if power.attack and (caution := reminder_caution(power.attack.effect)):
        cautions.append(caution)
    return cautions


def _overwritten_events(parts: TypedParts) -> list[str]:
    """The events that one line gives two triggers, so that the first was typed for nothing."""
    events = []
    for part in PARTS:
        typed = parts.get(part.key, ()) if part.kind == "triggers" else ()
        halves = (text.partition(":") for text in typed)
        given = [parse_event(event) for event, _, does in halves if does and not is_none(does)]
        counts = Counter(trigger.cause for trigger in given)
        events += [event_typed(trigger) for trigger in given if counts.pop(trigger.cause, 0) > 1]
    return events


def parse_power(
    campaign: Campaign,
    hero: Combatant,
    name: str,
    options: PowerOptions,
    parts: TypedParts,
    new: bool,
) -> Power:
    """The power that `name` means, or a new one, as the options leave it."""
    old = _power_meant(hero, name, new=new, must_exist=_only_switches(options, parts))
    rewrites = (options.text and old.text) or (parts.get("attack") and old.attack) or options.like
    if rewrites and not same_name(name, [old.name]):
        campaign.note(f"{quoted(name)} meant {old.name}. For another power, undo and add --new.")
    if options.like is not None:
        old = _like(campaign, hero, old.name, options.like)
    power = with_options(hero, old, options, parts, campaign.note, new=new)
    for caution in _idle_parts(power):
        if parts and caution not in _idle_parts(old):
            campaign.note(caution)
    for event in _overwritten_events(parts):
        campaign.note(f"Only the last trigger for '{event}' is kept. For all, join their actions.")
    return power

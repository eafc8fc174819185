"""The options of `power`, applied to a power, and the words of `use`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from gmtool.app.campaign.naming import (
    find_combatants,
    find_copy,
    find_one,
    in_the_fight,
    known_names,
    standing,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.declaring import recipients
from gmtool.cli.games.options import game_options
from gmtool.cli.options import RARE, Words, number, option, switch
from gmtool.cli.parse.effects import attack_effect
from gmtool.cli.parse.names import comma_names, pair, split_name, split_names
from gmtool.core.combat.attacks import NO_EFFECT, RIDERS, with_parts
from gmtool.core.combat.effects import MAX_ROUNDS
from gmtool.core.combat.powers import MAX_REPEATS, MAX_USES, Power, parse_period, revised
from gmtool.core.combat.using import Use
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
from gmtool.core.text.phrases import MAX_POINTS, parse_number, quoted
from gmtool.core.value_class import value_class

_PARTS = "What it does (0 or none takes a part off)"
Part = str | None


@value_class
class PowerOptions:
    """As typed. None means "leave it"."""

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
    form: Annotated[bool | None, switch("--form/--no-form", "One of her shapes.", _PARTS)] = None
    extra_attacks: Annotated[
        Part, option("--extra-attacks", "N", "More attacks a round.", _PARTS)
    ] = None
    regen: Annotated[Part, option("--regen", "N", "Steps of healing each round.", _PARTS)] = None
    heals: Annotated[Part, option("--heals", "N", "Steps of healing when used.", _PARTS)] = None
    against: Annotated[
        Words, option("--against", "KIND=N", "A resistance or, if negative, a weakness.", _PARTS)
    ] = None
    gives: Annotated[Words, option("--gives", "TARGET=N", "A bonus for others.", _PARTS)] = None
    attack: Annotated[
        Part, option("--attack", "ATTACK", "ATTRIBUTE[,DISCIPLINE][,+WEAPON].", _PARTS)
    ] = None
    vs: Annotated[Part, option("--vs", "ATTRIBUTE", "Its target defends with this.", _PARTS)] = None
    kind: Annotated[Part, option("--kind", "KIND", "Its attack is fire, say.", _PARTS)] = None
    nonlethal: Annotated[
        bool | None, switch("--nonlethal/--lethal", "Its attack incapacitates at most.", _PARTS)
    ] = None
    inflicts: Annotated[
        Part, option("--inflicts", "EFFECT", "A hit does this, and no wound: Held=out.", _PARTS)
    ] = None
    also: Annotated[Part, option("--also", "EFFECT", "A hit does this too: Dazed=-1.", _PARTS)] = (
        None
    )
    uses: Annotated[Part, option("--uses", "N/PERIOD", "2/session, or 1/fight.", _PARTS)] = None
    left: Annotated[Part, option("--left", "N", "The uses that are left now.", _PARTS)] = None
    rounds: Annotated[Part, option("--rounds", "N", "How long what it does lasts.", _PARTS)] = None
    like: Annotated[Part, option("--like", "NAME:POWER", "Start from someone else's.", RARE)] = None


@value_class
class UseOptions:
    off: Annotated[bool, switch("--off", "Switch it off, and end what it gave.")] = False
    force: Annotated[bool, switch("--force", "Though she is down or out, or has no use left.")] = (
        False
    )


def power_and_rest(one: Combatant, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """A full name needs no quotes."""
    names = [power.name for power in one.powers]
    whole = (n for n in range(len(words), 1, -1) if same_name(" ".join(words[:n]), names))
    size = next(whole, 1)
    if not names:
        raise GmError(
            "unknown_name", f"{one.name} has no powers.", "Add one with power NAME POWER."
        )
    return pick(" ".join(words[:size]), names, f"one of {one.name}'s powers"), words[size:]


def users_and_rest(campaign: Campaign, words: Sequence[str]) -> tuple[list[str], Sequence[str]]:
    who, rest = split_name(campaign, words)
    if (
        ":" in who
        and not same_name(who, known_names(campaign, mobs=True))
        and not find_copy(campaign, who)
    ):
        who, _, power = who.rpartition(":")  # The way that round takes it.
        rest = [*filter(None, power.split("=", 1)), *rest]
    groups = (
        find_combatants(campaign, name, fighters_first=True) for name in comma_names(campaign, who)
    )
    return [key for found in groups for key in standing(campaign, found)], rest


def parse_uses(
    campaign: Campaign, users: Sequence[str], words: Sequence[str], options: UseOptions
) -> list[Use]:
    """`POWER [TARGET…]`, for each of the users."""
    uses = []
    for key in users:
        power, rest = power_and_rest(campaign.combatant(key, "powers"), words)
        rest = rest[1:] if rest[1:] and rest[0].lower() == "on" else rest
        if rest and options.off:
            raise GmError(
                "usage", "--off ends it for everyone.", "For one, use effect NAME --clear."
            )
        named = (
            find_combatants(campaign, n, fighters_first=True) for n in split_names(campaign, rest)
        )
        targets = recipients(campaign, [in_the_fight(campaign, found) for found in named])
        uses.append(Use(key, power, targets, options.off, options.force))
    return uses


_AS_TYPED = ("text", "gm_text", "downside", "gm_downside", "cost", "revealed", "form")
_COUNTS = {
    "extra_attacks": MAX_REPEATS,
    "regen": MAX_REPEATS,
    "heals": MAX_REPEATS,
    "rounds": MAX_ROUNDS,
}
STOCK_EFFECTS = {
    "Held": "out",
    "Asleep": "out",
    "Entranced": "out",
    "Dazed": "-1",
    "Blinded": "-2:attack",
    "Exposed": "-2:defense",
}
"""Effects to suggest, each with what it starts as."""
_STOCK_KINDS = ("fire", "cold", "shock", "poison", "psychic")


def known_kinds(characters: Iterable[Character]) -> list[str]:
    """Kinds to suggest. Those in use come first, since a weakness must spell its kind alike."""
    fighters = [one for one in characters if isinstance(one, Combatant)]
    used = [attack.kind for one in fighters for attack in one.all_attacks if attack.kind]
    used += [kind for one in fighters for power in one.powers for kind in power.against]
    return list({fold(kind): kind for kind in (*used, *_STOCK_KINDS)}.values())


def check_label(hero: Combatant, name: str) -> None:
    """A power with an attack can't share a stored attack's label."""
    if same_name(name, (stored.label for stored in hero.attacks)):
        message = f"{hero.name} has a stored attack called {name} too."
        raise GmError("duplicate_name", message, "Name the power otherwise, or drop that attack.")


def _count(text: str, what: str, most: int) -> int:
    return 0 if is_none(text) else parse_number(text, what, 0, most)


def _numbered(
    values: Mapping[str, int], words: Sequence[str], example: str, key: Callable[[str], str]
) -> dict[str, int]:
    """`values`, changed by `NAME=N` words. 0 takes one off, and `none` alone all."""
    changed = dict(values)
    for word in words:
        if is_none(word):
            changed.clear()
            continue
        name, number = pair(word, "NAME=N", example)
        name = same_name(key(name), changed) or key(name)
        changed[name] = 0 if is_none(number) else parse_number(number, "A bonus")
    return {name: number for name, number in changed.items() if number}


def bonus_value(text: str) -> int | str:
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


def _with_attack(hero: Combatant, power: Power, options: PowerOptions, new: bool) -> Power:
    rules, attack = combat_rules(hero), power.attack
    if options.attack is not None and is_none(options.attack):
        attack = None
    elif options.attack is not None:
        plain = game_options(hero.game).attack(hero, options.attack, new=new)
        riders = {name: getattr(attack, name) for name in RIDERS} if attack else {}
        attack = replace(plain, label=power.name, **riders)
        check_label(hero, power.name)
    vs, kind = options.vs, options.kind
    parts: dict[str, Any] = {
        "vs": vs and ("" if is_none(vs) else rules.find_attribute(hero, _trait(hero, vs, new))),
        "kind": kind and ("" if is_none(kind) else clean_name(kind, "A kind of attack")),
        "nonlethal": options.nonlethal,
        **{
            n: attack_effect(hero, t)
            for n in ("inflicts", "also")
            if (t := getattr(options, n)) is not None
        },
    }
    added = [f"--{name}" for name, part in parts.items() if part and part != NO_EFFECT]
    if {"--inflicts", "--also"} <= set(added):
        raise GmError("usage", "An attack takes one --inflicts or --also.", "Keep one.")
    if added and attack is None:
        hint = f"Add --attack and what she rolls, as in --attack {rules.plain_attack.attribute}."
        raise GmError("usage", f"{added[0]} is part of an attack, and {power.name} has none.", hint)
    return replace(power, attack=attack and with_parts(attack, **parts))


def _with_uses(power: Power, options: PowerOptions) -> Power:
    if options.uses is not None:
        number, slash, period = options.uses.partition("/")
        per = parse_period(period) if slash else power.per
        uses = _count(number, "--uses", MAX_USES)
        power = replace(power, uses=uses, per=per if uses else "session")
    if options.left is not None and not power.uses:
        raise GmError("usage", f"{power.name} has no limit to its uses.", "Add --uses 2/session.")
    if options.left is not None:
        power = replace(power, spent=power.uses - _count(options.left, "--left", power.uses))
    return power


def described(
    hero: Combatant, old: Power, options: PowerOptions, note: Note, *, new: bool = False
) -> Power:
    """The power with every option that is given."""
    given = {name: value for name, value in vars(options).items() if value is not None}
    parts = {name: given[name] for name in _AS_TYPED if name in given}
    for name in given.keys() & _COUNTS:
        parts[name] = _count(given[name], f"--{name.replace('_', '-')}", _COUNTS[name])
    kind = partial(clean_name, what="A kind")

    def scope(text: str) -> str:
        had = same_name(text, old.gives)
        return had or combat_rules(hero).find_scope(hero, _trait(hero, text, new))

    parts["gives"] = _numbered(old.gives, options.gives or (), "--gives defense=+2", scope)
    parts["against"] = _numbered(old.against, options.against or (), "--against fire=-2", kind)
    power = _with_uses(_with_attack(hero, replace(old, **parts), options, new), options)
    for word in options.bonuses or ():
        if is_none(word):
            power = replace(power, bonuses={}, ratings={})
            continue
        target, value = pair(word, "TARGET=N", "--bonus defense=+1")
        holder = hero.with_power(power)
        # One that it has can always be changed, however close it is to another name.
        meant = same_name(target, power.bonuses) or _trait(holder, target, new)
        power = with_bonuses(holder, power, [(meant, bonus_value(value))])
        if fold(target) == "attacks" and "attack" in power.bonuses:
            note(
                "That adds to each attack's total. For more attacks a round, use --extra-attacks N."
            )
    return revised(old, power, options.on)


def _fresh_copy(theirs: Power, name: str) -> Power:
    bonuses = {name if key == theirs.name else key: n for key, n in theirs.bonuses.items()}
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
    theirs = next(one for one in model.powers if one.name == power_and_rest(model, [wanted])[0])
    fitted = borrowed(hero, theirs, name)
    if fitted != _fresh_copy(theirs, name):
        campaign.note(f"Left out what leans on a trait or an attack that {hero.name} doesn't have.")
    return fitted


def parse_power(
    campaign: Campaign, hero: Combatant, name: str, options: PowerOptions, new: bool
) -> Power:
    """A word or prefix reaches a power that she has. Any other name is a new power."""
    powers = {power.name: power for power in hero.powers}
    only_switches = replace(options, on=None, revealed=None, left=None) == PowerOptions() != options
    meant = not new and (best_matches(name, powers) or (only_switches and powers))
    if meant or same_name(name, powers):
        old = powers[same_name(name, powers) or pick(name, powers, f"one of {hero.name}'s powers")]
    else:
        old = Power(clean_name(name, "A power's name"))
    rewrites = (options.text and old.text) or (options.attack and old.attack) or options.like
    if rewrites and not same_name(name, [old.name]):
        campaign.note(f"{quoted(name)} meant {old.name}. For another power, undo and add --new.")
    if options.like is not None:
        old = _like(campaign, hero, old.name, options.like)
    return described(hero, old, options, campaign.note, new=new)

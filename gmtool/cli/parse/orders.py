"""The options that `attack` and `round` share, read into each fighter's orders."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Annotated, Any, TypeVar

from gmtool.app.campaign.naming import Named, find_fighters, only_key, standing_keys
from gmtool.app.campaign.opened import Campaign
from gmtool.cli.games.options import game_options, trait_in_play
from gmtool.cli.options import RARE, Words, option, switch
from gmtool.cli.parse.effects import attack_effect
from gmtool.cli.typer_bridge import set_parameters
from gmtool.core.combat.attacks import NO_DIFFICULTY, NO_EFFECT, Attack, Factor, Orders
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.fighters import parse_tactics
from gmtool.core.combat.power_notation import reminder_caution
from gmtool.core.dice.methods import Throw, parse_throw
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import combat_rules, lacking, rating_on
from gmtool.core.text.names import clean_name, is_none, pick, same_name
from gmtool.core.text.phrases import MAX_COINS, parse_number
from gmtool.core.value_class import value_class


@value_class
class _Typed:
    """One option's value for one fighter."""

    campaign: Campaign
    key: str
    flag: str
    text: str

    @property
    def character(self) -> Combatant:
        return self.campaign.fighter(self.key).character


def _attack(typed: _Typed) -> str:
    return combat_rules(typed.character).find_attack(typed.character, typed.text).label


def _attribute(typed: _Typed) -> str:
    # A capital letter insists on a trait as it is spelled, since it may be the target's.
    name = _skill(typed) if typed.text.islower() else typed.text
    return combat_rules(typed.character).find_attribute(typed.character, name or "speed")


def _discipline(typed: _Typed) -> str:
    own = list(combat_rules(typed.character).specialties(typed.character))
    if typed.text.strip().lower() in ("none", "") and not same_name(typed.text, own):
        return ""
    return pick(typed.text, own, f"one of {typed.character.name}'s disciplines")


def _number(typed: _Typed) -> int:
    return parse_number(typed.text, typed.flag)


def _coins(typed: _Typed) -> int:
    return parse_number(typed.text, typed.flag, 0, MAX_COINS)


def _tactics(typed: _Typed) -> int:
    return parse_tactics(typed.text, typed.campaign.dice.stream(typed.key))


def _throw(typed: _Typed) -> Throw:
    return parse_throw(typed.text, typed.campaign.settings.method)


def _vs(typed: _Typed) -> str:
    return "" if is_none(typed.text) else _attribute(typed)


def _kind(typed: _Typed) -> str:
    return "" if is_none(typed.text) else clean_name(typed.text, "A kind of attack")


def _effect(typed: _Typed) -> Effect:
    effect = attack_effect(typed.character, typed.text)
    if caution := reminder_caution(effect):
        typed.campaign.note(caution)
    return effect


def _wards(typed: _Typed) -> tuple[str, ...]:
    """A group leaves out the guard herself."""
    wards: list[str] = []
    for named in find_fighters(typed.campaign, typed.text, typed.key).items:
        wards += [key for key in named.keys if key != typed.key or not named.group]
    return tuple(wards)


def _skill(typed: _Typed) -> str:
    return trait_in_play(typed.character, typed.text)


def _factor(typed: _Typed) -> Factor:
    return Factor("", _number(typed))


def _difficulty(typed: _Typed) -> int | str:
    if is_none(typed.text):
        return NO_DIFFICULTY
    return rating_on(typed.text, combat_rules(typed.character).own_ladder(typed.character))


def _target(typed: _Typed) -> str:
    return only_key(typed.campaign, find_fighters(typed.campaign, typed.text))


@value_class
class OrderOption:
    field: str
    """The field of `Orders` that it sets."""
    metavar: str
    """Empty for a switch."""
    help: str
    read: Callable[[_Typed], object] = lambda _: True


_EVERYDAY_ORDERS = {
    "--dice": OrderOption("dice", "ROLL", "Real dice: ++0-, 2, 2/1 (heads), total:7.", _throw),
    "--defense-dice": OrderOption(
        "defense_dice", "ROLL", "The defender's real dice, once for each defense.", _throw
    ),
    "--tactics": OrderOption(
        "tactics", "T", "The attacker's offensive modifier, -2 to +2.", _tactics
    ),
    "--target-tactics": OrderOption("tactics", "T", "The defender's offensive modifier.", _tactics),
    "--with": OrderOption("attack", "LABEL", "Use this stored attack.", _attack),
    "--mod": OrderOption("mod", "N", "Add N to the offense.", _number),
    "--speed": OrderOption("speed", "N", "The defender's portion of fresh Speed.", _number),
}
ORDERS = _EVERYDAY_ORDERS | {
    "--attribute": OrderOption("attribute", "A", "Attack with this attribute.", _attribute),
    "--surprise": OrderOption("attribute", "", "A surprise blow, with Speed.", _attribute),
    "--discipline": OrderOption(
        "discipline", "D", "Attack with this discipline, or none.", _discipline
    ),
    "--coins": OrderOption("coins", "N", "Attack with N coins.", _coins),
    "--weapon": OrderOption(
        "weapon", "N", "The weapon's modifier, in place of the stored one.", _number
    ),
    "--defense-discipline": OrderOption(
        "defense_discipline", "D", "Defend with this discipline, or none.", _discipline
    ),
    "--defense-coins": OrderOption("defense_coins", "N", "Defend with N coins.", _coins),
    "--defense-mod": OrderOption("defense_mod", "N", "Add N to the defense.", _number),
    "--vs": OrderOption("vs", "ATTRIBUTE", "The target defends with this attribute.", _vs),
    "--kind": OrderOption("kind", "KIND", "Fire, say, for resistances and weaknesses.", _kind),
    "--nonlethal": OrderOption("nonlethal", "", "Incapacitate at most."),
    "--inflicts": OrderOption(
        "inflicts", "EFFECT", "A hit does this, and no wound: Held=out.", _effect
    ),
    "--also": OrderOption("also", "EFFECT", "A hit does this too: Dazed=-1.", _effect),
    "--difficulty": OrderOption("difficulty", "RUNG", "A shot, which must meet this.", _difficulty),
    "--skill": OrderOption("attribute", "SKILL", "Attack with this skill.", _skill),
    "--defense-skill": OrderOption("defense_discipline", "SKILL", "Defend with this.", _skill),
    "--odf": OrderOption("odf", "N", "The attacker's damage factor.", _factor),
    "--ddf": OrderOption("ddf", "N", "The defender's damage factor.", _factor),
    "--no-penalty": OrderOption("no_penalty", "", "Waive wound penalties."),
    "--extra": OrderOption("extra", "", "Allow a second attack this round."),
    "--force": OrderOption("force", "", "Act though down, out, or with no use left."),
    "--cover": OrderOption("covers", "WARD", "She takes the blows at her ward this round.", _wards),
    "--redirect": OrderOption(
        "redirect", "TARGET", "Whom to strike instead if the target is down.", _target
    ),
}

_ROUND_ONLY = ("--cover", "--redirect")

Options = Mapping[str, Sequence[str]]
"""Each flag's values, as typed. For `attack`, a switch that is on has the one value ""."""


def is_defenders(flag: str) -> bool:
    """Whether an attack's option is for the defender, unless it names someone."""
    return flag.startswith(("--defense", "--target", "--speed", "--ddf"))


def _is_effect(effect: object) -> bool:
    return isinstance(effect, Effect) and effect != NO_EFFECT


def _with_value(orders: Orders, option: OrderOption, typed: _Typed) -> Orders:
    if what := game_options(typed.character.game).lacks_orders.get(typed.flag):
        raise lacking(typed.character, what)
    for caution in game_options(typed.character.game).order_cautions(typed.character, typed.flag):
        typed.campaign.note(caution)
    if typed.flag == "--surprise" and not combat_rules(typed.character).splits_speed:
        return replace(orders, surprise=True)  # With no Speed to strike with, it stops a dodge.
    if typed.flag == "--defense-dice":
        orders = replace(orders, given_defense_dice=True)
    value: Any = option.read(typed)
    earlier = getattr(orders, option.field)
    if isinstance(earlier, tuple):
        value = (*earlier, *value) if isinstance(value, tuple) else (*earlier, value)
    elif option.field.endswith("mod"):
        value += earlier or 0
    elif option.field == "attribute" and earlier not in (None, value):
        message = f"{typed.character.name}'s attack is given two attributes."
        raise GmError("usage", message, "Keep one.")
    elif any(map(_is_effect, (orders.inflicts, orders.also))) and _is_effect(value):
        raise GmError("usage", "A blow takes one --inflicts or --also.", "Keep one.")
    return replace(orders, **{option.field: value})


def check_one_thrower(keys: Sequence[str], flag: str, text: str) -> None:
    """Refuse dice that name no one, where they could be any of several fighters'."""
    if flag.endswith("dice") and len(keys) > 1:
        raise GmError(
            "usage",
            f"Typed dice belong to one fighter, and {flag} {text} would go to {len(keys)}.",
            f"Say whose: {flag} NAME={text}. A group's name gives each of them those dice.",
        )


def _sharing_dice(
    exchange: Exchange, flag: str, keys: Sequence[str], given: Sequence[tuple[Named, str]]
) -> list[str]:
    """Those of a group who make the roll, and have no dice of their own."""
    if is_defenders(flag):
        rolling = {key for strike in exchange.strikes for keys in strike.targets for key in keys}
    else:
        rolling = {strike.attacker for strike in exchange.strikes}
    own = {named.keys[0] for named, _ in given if not named.group}
    return [key for key in [key for key in keys if key in rolling] or keys if key not in own]


def give_orders(
    campaign: Campaign, exchange: Exchange, flag: str, given: Sequence[tuple[Named, str]]
) -> Exchange:
    """Apply one option. `given` has each of its values, with whom it is for."""
    for named, text in given:
        keys = standing_keys(campaign, named)
        if named.group and flag.endswith("dice"):
            keys = _sharing_dice(exchange, flag, keys, given)
        # These go to a fighter's defenses in turn, so one option can list several.
        parts = text.split(",") if flag in ("--speed", "--defense-dice") else [text]
        for part, key in product(parts, keys):
            typed = _Typed(campaign, key, flag, part)
            orders = _with_value(exchange.orders_for(key), ORDERS[flag], typed)
            exchange = exchange.with_orders(key, orders)
    return exchange


def shot_difficulty(campaign: Campaign, key: str, text: str) -> int | None:
    flag = "--difficulty"
    orders = _with_value(Orders(), ORDERS[flag], _Typed(campaign, key, flag, text))
    return orders.applied_to(Attack()).difficulty


Command = TypeVar("Command", bound=Callable[..., None])


def _parameter(flag: str, named: bool) -> inspect.Parameter:
    order, panel = ORDERS[flag], None if flag in _EVERYDAY_ORDERS else RARE
    kind: Any
    if named or order.metavar:
        metavar = f"NAME={order.metavar}".rstrip("=") if named else order.metavar
        kind, default = Annotated[Words, option(flag, metavar, order.help, panel)], None
    else:
        kind, default = Annotated[bool, switch(flag, order.help, panel)], False
    name = flag.replace("--", "order_").replace("-", "_")
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)


def takes_orders(named: bool) -> Callable[[Command], Command]:
    """Give a command the combat options in its `**orders`. `named` is the `NAME=VALUE` form."""

    def decorate(command: Command) -> Command:
        # The orders follow the command's arguments, and come before its own options.
        arguments, options = [], []
        for parameter in inspect.signature(command).parameters.values():
            if parameter.kind is parameter.KEYWORD_ONLY:
                options.append(parameter)
            elif parameter.kind is not parameter.VAR_KEYWORD:
                arguments.append(parameter)
        orders = [_parameter(flag, named) for flag in ORDERS if named or flag not in _ROUND_ONLY]
        set_parameters(command, [*arguments, *orders, *options])
        return command

    return decorate


def order_options(orders: Mapping[str, Any]) -> dict[str, list[str]]:
    """What Typer passed in `**orders`, by flag."""
    return {
        name.replace("order_", "--").replace("_", "-"): [""] if value is True else list(value)
        for name, value in orders.items()
        if value
    }

"""The options of `attack` and `round`, read into each fighter's orders."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.blows import Orders
from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.tactics import parse_tactics
from gmtool.core.dice.throws import parse_throw
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Super
from gmtool.core.games.superfudge.traits import find_attack, find_discipline, parse_attribute
from gmtool.core.text.names import same_name
from gmtool.core.text.numbers import MAX_COINS, parse_number
from gmtool.core.text.phrases import quoted

Options = Mapping[str, Sequence[str]]
"""Each option's values, by its name on the command line without the dashes."""

SWITCHES = ("surprise", "no-penalty", "extra", "force")
DEFENDER_OPTIONS = (
    "target-tactics",
    "speed",
    "defense-dice",
    "defense-discipline",
    "defense-coins",
    "defense-mod",
)


def _discipline(hero: Super, text: str) -> str:
    if text.strip().lower() in ("none", "") and not same_name(text, hero.disciplines):
        return ""
    return find_discipline(hero, text)


def _with_option(campaign: Campaign, key: str, orders: Orders, option: str, text: str) -> Orders:
    hero, method, flag = campaign.fighter(key).character, campaign.settings.method, f"--{option}"
    match option:
        case "with":
            return replace(orders, attack=find_attack(hero, text).label)
        case "attribute" | "surprise":
            attribute = "speed" if option == "surprise" else parse_attribute(text)
            if orders.attribute not in (None, attribute):
                raise GmError(
                    "usage", f"{hero.name}'s attack is given two attributes.", "Keep one."
                )
            return replace(orders, attribute=attribute)
        case "discipline":
            return replace(orders, discipline=_discipline(hero, text))
        case "coins":
            return replace(orders, coins=parse_number(text, flag, 0, MAX_COINS))
        case "weapon":
            return replace(orders, weapon=parse_number(text, flag))
        case "mod":
            return replace(orders, mod=(orders.mod or 0) + parse_number(text, flag))
        case "defense-discipline":
            return replace(orders, defense_discipline=_discipline(hero, text))
        case "defense-coins":
            return replace(orders, defense_coins=parse_number(text, flag, 0, MAX_COINS))
        case "defense-mod":
            return replace(orders, defense_mod=(orders.defense_mod or 0) + parse_number(text, flag))
        case "tactics" | "target-tactics":
            return replace(orders, tactics=parse_tactics(text, campaign.dice.stream(key)))
        case "speed":
            return replace(orders, speed=(*orders.speed, parse_number(text, flag)))
        case "dice":
            return replace(orders, dice=(*orders.dice, parse_throw(text, method)))
        case "defense-dice":
            return replace(orders, defense_dice=(*orders.defense_dice, parse_throw(text, method)))
        case "no-penalty":
            return replace(orders, no_penalty=True)
        case "extra":
            return replace(orders, extra=True)
        case "force":
            return replace(orders, force=True)
        case "redirect":
            return replace(orders, redirect=text)
    raise GmError("usage", f"There is no option {quoted(flag)}.", "See --help.")


def give_order(
    campaign: Campaign, exchange: Exchange, keys: Sequence[str], option: str, text: str
) -> Exchange:
    if option.endswith("dice") and len(keys) > 1:
        raise GmError(
            "usage",
            f"Typed dice belong to one fighter, and --{option} {text} would go to {len(keys)}.",
            f"Say whose, once for each: --{option} NAME={text}",
        )
    # These go to a fighter's defenses in turn, so one option can list several.
    for part in text.split(",") if option in ("speed", "defense-dice") else [text]:
        for key in keys:
            orders = _with_option(campaign, key, exchange.orders_for(key), option, part)
            exchange = exchange.with_orders(key, orders)
    return exchange

"""The options that `attack` and `round` share, declared once for both."""

import inspect
from collections.abc import Callable, Collection, Mapping
from typing import Annotated, Any, TypeVar

from gmtool.cli.options.parameters import RARE, Words, option, switch
from gmtool.cli.parse.orders import SWITCHES
from gmtool.cli.typer_bridge import declare

Command = TypeVar("Command", bound=Callable[..., None])

_EVERYDAY = ("dice", "defense-dice", "tactics", "target-tactics", "with", "mod", "speed")
_OPTIONS = {
    "dice": ("ROLL", "The attacker's real dice: ++0-, 2, 2/1 (heads), total:7."),
    "defense-dice": ("ROLL", "The defender's real dice, once for each defense."),
    "tactics": ("T", "The attacker's offensive modifier, -2 to +2."),
    "target-tactics": ("T", "The defender's offensive modifier."),
    "with": ("LABEL", "Use this stored attack."),
    "mod": ("N", "Add N to the offense."),
    "speed": ("N", "The defender's portion of fresh Speed."),
    "attribute": ("A", "Attack with this attribute."),
    "surprise": ("", "A surprise blow, with Speed."),
    "discipline": ("D", "Attack with this discipline, or none."),
    "coins": ("N", "Attack with N coins."),
    "weapon": ("N", "The weapon's modifier, in place of the stored one."),
    "defense-discipline": ("D", "Defend with this discipline, or none."),
    "defense-coins": ("N", "Defend with N coins."),
    "defense-mod": ("N", "Add N to the defense."),
    "no-penalty": ("", "Waive wound penalties."),
    "extra": ("", "Allow a second attack this round."),
    "force": ("", "Attack though down."),
    "redirect": ("TARGET", "Whom to strike instead if the target is down."),
}


def _parameter(name: str, named: bool) -> inspect.Parameter:
    metavar, text = _OPTIONS[name]
    flag, panel = f"--{name}", None if name in _EVERYDAY else RARE
    kind: Any
    if name in SWITCHES and not named:
        kind, default = Annotated[bool, switch(flag, text, panel)], False
    else:
        metavar = f"NAME={metavar}".rstrip("=") if named else metavar
        kind, default = Annotated[Words, option(flag, metavar, text, panel)], None
    python_name = f"order_{name.replace('-', '_')}"
    return inspect.Parameter(
        python_name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind
    )


def takes_orders(named: bool, without: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command the combat options in its `**orders`. `named` is the `NAME=VALUE` form."""

    def decorate(command: Command) -> Command:
        signature = inspect.signature(command)
        own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
        added = [_parameter(name, named) for name in _OPTIONS if name not in without]
        keyword = [p for p in own if p.kind is p.KEYWORD_ONLY]
        declare(command, [*(p for p in own if p not in keyword), *added, *keyword])
        return command

    return decorate


def order_options(orders: Mapping[str, Any]) -> dict[str, list[str]]:
    """What Typer passed in `**orders`, as the options of a `CombatRequest`."""
    return {
        name.removeprefix("order_").replace("_", "-"): [""] if value is True else list(value)
        for name, value in orders.items()
        if value
    }

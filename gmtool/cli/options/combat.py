"""The options that `attack` and `round` share, declared once for both."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar

from gmtool.cli.options.parameters import RARE, Words, option, switch
from gmtool.cli.parse.combat.orders import EVERYDAY_ORDERS, ORDERS, ROUND_ONLY
from gmtool.cli.typer_bridge import set_parameters

Command = TypeVar("Command", bound=Callable[..., None])


def _parameter(flag: str, named: bool) -> inspect.Parameter:
    order, panel = ORDERS[flag], None if flag in EVERYDAY_ORDERS else RARE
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
        signature = inspect.signature(command)
        own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
        added = [_parameter(flag, named) for flag in ORDERS if named or flag not in ROUND_ONLY]
        keyword = [p for p in own if p.kind is p.KEYWORD_ONLY]
        set_parameters(command, [*(p for p in own if p not in keyword), *added, *keyword])
        return command

    return decorate


def order_options(orders: Mapping[str, Any]) -> dict[str, list[str]]:
    """What Typer passed in `**orders`, by flag."""
    return {
        name.replace("order_", "--").replace("_", "-"): [""] if value is True else list(value)
        for name, value in orders.items()
        if value
    }

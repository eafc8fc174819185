"""Resolving an exchange of blows: a pure function, which can say what it needs next."""

from collections.abc import Callable, Collection, Mapping

from gmtool.core.combat.exchange import Exchange
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.referee import Referee, Resolution
from gmtool.core.games.registry import game_part


def resolve(
    exchange: Exchange, fighters: Mapping[str, Fighter], ask: Collection[str] | None = None
) -> Resolution:
    """Resolve the blows in order, and close the round if the exchange is one.

    With `ask`, it stops at the first roll of those fighters that has no dice yet, and at a
    blow whose target is down. Without, the tool rolls and such blows are skipped.
    """
    one = next(iter(fighters.values()), None)
    if one and exchange.kind == "round" and one.rules.own_rounds:
        referee: Callable[..., Referee] = game_part(one.character.game, "gmtool.core.games.rounds")
        return referee(exchange, fighters, ask).run()
    return Referee(exchange, fighters, ask).run()

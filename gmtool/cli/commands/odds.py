"""The `odds` commands."""

from typing import Annotated, Any

import typer

from gmtool.app.odds.attacks import attack_odds
from gmtool.app.odds.checks import check_odds
from gmtool.app.odds.duels import duel as solve_duel
from gmtool.app.odds.duels import duel_matchup
from gmtool.app.odds.fights import BALANCE_FIGHTS, MAX_FIGHTS, USUAL_FIGHTS, fight_odds
from gmtool.cli.commands.rolling import roll_command
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.combat import order_options, takes_orders
from gmtool.cli.options.parameters import Words, argument, number, option
from gmtool.cli.parse.combat.declarations import declare_attack
from gmtool.cli.parse.odds import check_attack_options, duelists, parse_matchup
from gmtool.cli.parse.rollers import character_request
from gmtool.cli.parse.rolls import RollLine, Sides, one_off_request
from gmtool.cli.terminal.progress import progress_line
from gmtool.render.odds.attacks import attack_odds_view
from gmtool.render.odds.checks import check_odds_view
from gmtool.render.odds.duels import duel_view
from gmtool.render.odds.fights import fight_view
from gmtool.render.terminal import View


def _counted(call: Invocation, sides: Sides, line: RollLine) -> View:
    if sides.need_characters:
        with call.open() as campaign:
            request = character_request(campaign, sides, line)
    else:
        request = one_off_request(sides, line, call.context.settings())
    return check_odds_view(check_odds(call.context, request))


check = roll_command(
    _counted,
    """See the odds of a roll, an attack, a duel or a fight.

    It takes anything that roll takes, counts the exact chances and changes nothing.
    With --dice, it gives the odds once those dice are down.

    gmtool odds shade aim policeman vs good
    gmtool odds shade speed vs baron brains
    gmtool odds 4d6kh3 vs 15
    """,
    logged=False,
)


@takes_orders(named=False)
def attack(
    call: Invocation,
    words: Annotated[Words, argument("ATTACKER TARGET[,TARGET...]")] = None,
    *,
    # These mean nothing here, but a line copied from `attack` may have them.
    ask: Annotated[bool, typer.Option("--ask", hidden=True)] = False,
    amend: Annotated[bool, typer.Option("--amend", hidden=True)] = False,
    verbose: Annotated[bool, typer.Option("--verbose", hidden=True)] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", hidden=True)] = False,
    **orders: Any,
) -> None:
    """The chance of each wound or effect, and what tactics would do.

    It takes anything that attack takes. With typed dice, it gives the odds once they are down.

    gmtool odds attack shade baron
    gmtool odds attack shade baron --dice 2/1 --target-tactics -1
    gmtool odds attack baron shade,brick
    """
    check_attack_options(options := order_options(orders), ask=ask, amend=amend)
    with call.open() as campaign:
        result = attack_odds(campaign, declare_attack(campaign, words or (), options))
    call.show(attack_odds_view(result))


def duel(call: Invocation, words: Annotated[Words, argument("NAME NAME")] = None) -> None:
    """The chances of two who fight until one is down or out.

    They start from their present wounds and effects, and keep to tactics 0.
    It is solved exactly, or simulated where their powers or tracks rule that out.

    gmtool odds duel shade baron
    """
    with call.open() as campaign:
        matchup = duel_matchup(campaign, *duelists(campaign, words or ()))
    with progress_line() as progress:
        result = solve_duel(matchup, call.context.dice, progress)
    call.show(duel_view(result))


def fight(
    call: Invocation,
    words: Annotated[Words, argument("[NAME[:COPIES]... vs NAME[:COPIES]...]")] = None,
    fights: Annotated[
        int | None,
        number(
            "--fights",
            1,
            MAX_FIGHTS,
            f"Play N fights: {USUAL_FIGHTS:,} by default, or {BALANCE_FIGHTS:,} for each number.",
        ),
    ] = None,
    balance: Annotated[
        str | None, option("--balance", "NAME", "Find the number of these that makes it fair.")
    ] = None,
) -> None:
    """Simulate a fight between two sides.

    Alone, it plays out the running fight, allies against foes.
    Ctrl-C stops with the results so far.

    gmtool odds fight shade brick zip vs baron thug:5
    gmtool odds fight party vs thug:5 --balance thug --fights 200
    """
    with call.open() as campaign:
        matchup = parse_matchup(campaign, words or (), balance)
    with progress_line() as progress:
        result = fight_odds(matchup, call.context.dice, fights, progress)
    call.show(fight_view(result))

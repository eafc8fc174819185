"""The `odds` commands, their words, and their line of progress."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Annotated, Any

from gmtool.app.campaign.naming import Named, find_combatants, only_key
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.prepared import note_usual_copies
from gmtool.app.odds.fights import (
    MAX_FIGHTS,
    USUAL_FIGHTS,
    Matchup,
    copy_of,
    duel_matchup,
    fight_odds,
    running_sides,
    sides_with_encounters,
)
from gmtool.app.odds.fights import duel as solve_duel
from gmtool.app.odds.rolls import amend_refused, attack_odds, check_odds
from gmtool.cli.commands.rolling import roll_command
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import USUAL, Words, argument, number, option, switch
from gmtool.cli.parse.copies import name_count_and_dice
from gmtool.cli.parse.declarations import declare_attack
from gmtool.cli.parse.names import (
    find_joining,
    of_one_game,
    split_fighters,
    split_names,
)
from gmtool.cli.parse.orders import Options, order_options, takes_orders
from gmtool.cli.parse.rollers import character_request
from gmtool.cli.parse.rolls import RollLine, Sides, one_off_request
from gmtool.cli.parse.words import VERSUS
from gmtool.core.combat.fight import Encounter
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import present
from gmtool.render.odds.fights import duel_view, fight_view
from gmtool.render.odds.rolls import attack_odds_view, check_odds_view
from gmtool.render.terminal import View, write

_FIRST_WAIT, _WAIT = 0.5, 0.1
"""Seconds before the line of progress first appears, and between its updates."""
_WIDTH = 64


@contextmanager
def _progress_line() -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function to report progress to, as often as you like. The line is wiped after."""
    on_terminal = bool(sys.stderr) and sys.stderr.isatty()
    due, shown = monotonic() + _FIRST_WAIT, False

    def report(title: str, done: int, total: int) -> None:
        nonlocal due, shown
        if on_terminal and monotonic() >= due:
            due, shown = monotonic() + _WAIT, True
            line = f"{title}: {done:,} of {total:,} ({done / total:.0%}). Ctrl-C stops."
            write(sys.stderr, f"\r{line:<{_WIDTH}}")

    try:
        yield report
    finally:
        if shown:
            # Two more columns, for the ^C that the terminal echoes.
            write(sys.stderr, f"\r{' ' * (_WIDTH + 2)}\r")


def _check_attack_options(options: Options, ask: bool, amend: bool) -> None:
    if amend:
        raise amend_refused()
    if ask:
        raise GmError(
            "usage",
            "odds rolls no dice, so it has nothing to --ask for.",
            "Give any that are already thrown with --dice or --defense-dice.",
        )
    for flag in ("--tactics", "--target-tactics"):
        for value in options.get(flag, ()):
            word = value.rpartition("=")[2].strip().lower()
            if len(word) > 1 and "random".startswith(word):
                raise GmError(
                    "usage",
                    f"odds rolls no dice, so {flag} can't be random.",
                    "Give -2 to +2. The result lists the attacker's five choices anyway.",
                )


def _fighting(campaign: Campaign, name: str, everyone: Sequence[str]) -> Named:
    return of_one_game(campaign, find_combatants(campaign, name, fighters_first=True), everyone)


def _duelists(campaign: Campaign, words: Sequence[str]) -> list[Named]:
    names = split_names(campaign, [word for word in words if word.lower() not in VERSUS])
    if len(names) != 2:
        hint = "Give two names. For more of them, use odds fight."
        raise GmError("usage", "odds duel needs two fighters: NAME NAME.", hint)
    duelists = [_fighting(campaign, name, names) for name in names]
    return [Named((only_key(campaign, named),)) if named.is_crowd else named for named in duelists]


def _name_and_usual_count(campaign: Campaign, word: str) -> tuple[str, int | None]:
    name, count, dice = name_count_and_dice(word)
    note_usual_copies(campaign, dice, count)
    return name, count


def parse_matchup(
    campaign: Campaign, words: Sequence[str], mob: str | None, *, usual: bool
) -> Matchup:
    """`NAME[:COPIES]... vs NAME[:COPIES]...`, or nothing for the running fight."""
    marks = [at for at, word in enumerate(words) if word.lower() in VERSUS]
    two_sides = len(marks) == 1 and marks[0] > 0 and (mob or marks[0] < len(words) - 1)
    if words and not two_sides and (marks or mob is None):
        raise GmError(
            "usage",
            "odds fight needs two sides, with one vs between them.",
            "Try: odds fight party vs NAME:5. Alone, it takes the running fight.",
        )
    cut = marks[0] if marks else len(words)
    counted = [
        [_name_and_usual_count(campaign, name) for name in split_fighters(campaign, side)]
        for side in (words[:cut], words[cut + 1 :])
    ]
    names = [*(name for side in counted for name, _ in side), *present(mob)]
    first, second = (
        [find_joining(campaign, name, copies, names, fighters_first=True) for name, copies in side]
        for side in counted
    )
    for entry in (*first, *second):
        for member in entry.members if isinstance(entry, Encounter) else ():
            note_usual_copies(campaign, member.dice, member.copies)
    sides = sides_with_encounters(campaign, first, second) if words else running_sides(campaign)
    copy = None if mob is None else copy_of(campaign, _fighting(campaign, mob, names))
    return Matchup(sides, campaign.settings, not words, copy, usual)


def _roll_odds_view(call: Invocation, sides: Sides, line: RollLine) -> View:
    if sides.need_characters:
        with call.open() as campaign:
            request = character_request(campaign, sides, line)
    else:
        request = one_off_request(sides, line, call.context.settings())
    return check_odds_view(check_odds(call.context, request))


check = roll_command(
    _roll_odds_view,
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
    ask: Annotated[bool, switch("--ask", "", hidden=True)] = False,
    amend: Annotated[bool, switch("--amend", "", hidden=True)] = False,
    verbose: Annotated[bool, switch("--verbose", "", hidden=True)] = False,
    dry_run: Annotated[bool, switch("--dry-run", "", hidden=True)] = False,
    **orders: Any,
) -> None:
    """The chance of each wound or effect, and what tactics would do.

    It takes anything that attack takes. With typed dice, it gives the odds once they are down.

    gmtool odds attack shade baron
    gmtool odds attack shade baron --dice 2/1 --target-tactics -1
    gmtool odds attack baron shade,brick
    """
    options = order_options(orders)
    _check_attack_options(options, ask=ask, amend=amend)
    with call.open() as campaign:
        result = attack_odds(campaign, declare_attack(campaign, words or (), options))
    call.show(attack_odds_view(result))


def duel(
    call: Invocation,
    words: Annotated[Words, argument("NAME NAME")] = None,
    usual: Annotated[bool, USUAL] = False,
) -> None:
    """The chances of two who fight until one is down or out.

    They start from their present wounds and effects, and keep to tactics 0.
    Each switches on the powers that help her, and makes her best attack.
    It is solved exactly, or simulated where their powers or tracks rule that out.

    gmtool odds duel shade baron
    """
    with call.open() as campaign:
        matchup = duel_matchup(campaign, *_duelists(campaign, words or ()), usual=usual)
    with _progress_line() as progress:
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
            f"Play N fights. The default is at most {USUAL_FIGHTS:,}.",
        ),
    ] = None,
    balance: Annotated[
        str | None, option("--balance", "NAME", "Find the number of these that makes it fair.")
    ] = None,
    usual: Annotated[bool, USUAL] = False,
) -> None:
    """Simulate a fight between two sides.

    Alone, it plays out the running fight, allies against foes.
    Everyone switches on the powers that help her, and makes her best attack.
    Ctrl-C stops with the results so far.

    gmtool odds fight shade brick zip vs baron thug:5
    gmtool odds fight party vs thug:5 --balance thug --fights 200
    """
    with call.open() as campaign:
        matchup = parse_matchup(campaign, words or (), balance, usual=usual)
    with _progress_line() as progress:
        result = fight_odds(matchup, call.context.dice, fights, progress)
    call.show(fight_view(result))

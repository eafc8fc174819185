"""The `attack` and `round` commands."""

from collections.abc import Sequence
from typing import Annotated, Any

from rich.text import Text

from gmtool.app.combat import asking
from gmtool.app.combat.asking import check_none_paused
from gmtool.app.combat.attacks import (
    CombatRequest,
    new_exchange,
    strike,
    take_back_last,
    undeclared,
)
from gmtool.app.combat.declaring import dropped_attackers, with_earlier, with_last_round
from gmtool.cli.interviews.dice import answered, is_waiting, resumed
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import RARE, Words, argument, switch
from gmtool.cli.parse.declarations import (
    attackers_named,
    declare_attack,
    declare_round,
    names_a_target,
    parse_round,
    standing_orders,
    with_attack_options,
    with_round_options,
)
from gmtool.cli.parse.orders import order_options, takes_orders
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import listed
from gmtool.render.combat.blows import exchanged_view
from gmtool.render.terminal import View

Ask = Annotated[bool, switch("--ask", "Ask for each PC's dice as they are needed.")]
Amend = Annotated[bool, switch("--amend", "Redo the last one on the same dice, with changes.")]
Verbose = Annotated[bool, switch("--verbose", "Itemize every blow.")]
DryRun = Annotated[bool, switch("--dry-run", "Show the result and save nothing.", RARE)]


def _with_both_sides(call: Invocation, words: Sequence[str]) -> Sequence[str]:
    # These are slow to load, the line editor most of all, so each waits until it is needed.
    from gmtool.app.campaign.opened import peek

    if words and names_a_target(peek(call.folder), words):
        return words
    from gmtool.cli.interviews.rounds import attack_words

    return attack_words(call, words)


@takes_orders(named=False)
def attack(
    call: Invocation,
    words: Annotated[Words, argument("ATTACKER TARGET[,TARGET...]")] = None,
    *,
    ask: Ask = False,
    amend: Amend = False,
    verbose: Verbose = False,
    dry_run: DryRun = False,
    **orders: Any,
) -> None:
    """Resolve a blow and mark the wound.

    It uses the attacker's usual attack and the target's usual defense. Alone, it asks who and whom.

    gmtool attack shade baron
    gmtool attack shade baron --dice 2/1 --defense-dice -1/0 --tactics +2
    gmtool attack baron shade,brick
    """
    typed: Sequence[str] = words or ()
    options = order_options(orders)
    if not (typed or options or ask or amend or dry_run) and call.interactive and is_waiting(call):
        call.show(exchanged_view(resumed(call), verbose))
        return
    if call.interactive and (typed or not amend):
        typed = _with_both_sides(call, typed)
    with call.open() as campaign:
        attackers = attackers_named(campaign, typed) if amend and typed else None
        back = take_back_last(campaign, "attack", attackers) if amend else None
        if back and not typed:
            exchange = with_attack_options(campaign, undeclared(back.exchange), options)
        else:
            exchange = declare_attack(campaign, typed, options)
        request = CombatRequest(exchange, back, not typed, ask, call.interactive, dry_run)
        result = strike(campaign, request)
    call.show(exchanged_view(answered(call, result), verbose))


@takes_orders(named=True)
def fight_round(
    call: Invocation,
    words: Annotated[Words, argument("ATTACKERS[:ATTACK or POWER]=TARGETS...")] = None,
    *,
    ask: Ask = False,
    amend: Amend = False,
    verbose: Verbose = False,
    dry_run: DryRun = False,
    again: Annotated[
        bool, switch("--again", "Repeat last round's attacks, but for those named.")
    ] = False,
    cancel: Annotated[bool, switch("--cancel", "Drop an interrupted round.", RARE)] = False,
    **orders: Any,
) -> None:
    """Roll and resolve a whole round of the fight.

    Whoever isn't named doesn't attack. Alone, it asks, or resumes a paused round.

    gmtool round shade=t1 brick=t2 baron=shade t3,t4=zip
    gmtool round shade:pistol=baron thug=zip --dice shade=2/1 --cover brick=zip
    """
    options = order_options(orders)
    if cancel:
        if words or options:
            raise GmError("usage", "--cancel goes alone.", "Cancel first, then declare the round.")
        with call.open() as campaign:
            typed = asking.cancel(campaign)
        lines = [Text("Dropped the interrupted round."), *(Text(f"  {dice}") for dice in typed)]
        call.show(View({"cancelled": True, "dice": typed}, lines))
        return
    if not (words or options or amend or again) and is_waiting(call):
        call.show(exchanged_view(resumed(call), verbose))
        return
    asked = None
    if call.interactive and not (words or amend or again):
        from gmtool.cli.interviews.rounds import RoundInterview

        asked = RoundInterview(call, options, dry_run).exchange()
    elif words and amend and not again:
        again = _keeps_the_rest(call, words)
    with call.open() as campaign:
        campaign.need_fight()
        if not (words or asked or amend or again):
            hint = "Try: round shade=t1 thug=zip. To close a round with no blows, use fight next."
            raise GmError("usage", "round needs ATTACKERS=TARGETS.", hint)
        if not dry_run:
            check_none_paused(campaign)
        back = take_back_last(campaign, "round") if amend else None
        keeps = again or not words
        declared = parse_round(campaign, words or (), again=again)
        if back and keeps:
            declared = with_earlier(campaign, declared, back.exchange)
        elif again:
            so_far = declare_round(campaign, declared, standing_orders(options))
            declared = with_last_round(campaign, declared, so_far)
        exchange = asked or new_exchange(campaign, "round", declared, in_fight=True)
        exchange = with_round_options(campaign, exchange, options)
        request = CombatRequest(exchange, back, keeps, ask, call.interactive, dry_run)
        result = strike(campaign, request)
    call.show(exchanged_view(answered(call, result), verbose))


def _keeps_the_rest(call: Invocation, words: Sequence[str]) -> bool:
    """An amendment that leaves others out is likely meant to change only those named."""
    with call.open() as campaign:
        campaign.need_fight()
        earlier = take_back_last(campaign, "round").exchange
        dropped = dropped_attackers(parse_round(campaign, words), earlier)
        names = listed(map(campaign.name, dropped), most=10)
    if dropped and call.interactive:
        from gmtool.cli.interviews.question import confirm

        call.say([Text(f"This line leaves out {names}.")])
        return confirm(call, "Keep what they did", "yes")
    if dropped:
        call.context.note(f"This line drops what {names} did. To keep it, undo and add --again.")
    return False

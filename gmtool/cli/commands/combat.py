"""The `attack` and `round` commands."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from rich.text import Text

from gmtool.app.campaign.opened import Campaign, peek
from gmtool.app.combat import asking
from gmtool.app.combat.asking import Question
from gmtool.app.combat.attacks import (
    Mode,
    RoundRequest,
    amend_attack,
    dropped_by_amendment,
    play_attack,
    play_round,
    take_back_last,
)
from gmtool.app.combat.exchanges import Exchanged
from gmtool.cli.interviews.dice import ask_until_settled, is_waiting, resume_asking
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import RARE, Words, argument, switch
from gmtool.cli.parse.declarations import (
    attackers_named,
    declare_attack,
    names_a_target,
    round_request,
    with_attack_options,
)
from gmtool.cli.parse.orders import Options, order_options, takes_orders
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import listed
from gmtool.render.combat.blows import exchanged_view
from gmtool.render.combat.questions import cancelled_view
from gmtool.store.inbox import has_inbox, is_served

Ask = Annotated[bool, switch("--ask", "Ask for each PC's dice as they are needed.")]
Amend = Annotated[bool, switch("--amend", "Redo the last one on the same dice, with changes.")]
Verbose = Annotated[bool, switch("--verbose", "Itemize every blow.")]
DryRun = Annotated[bool, switch("--dry-run", "Show the result and save nothing.", RARE)]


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
    options, mode = order_options(orders), _mode(call, ask, dry_run)
    if not (typed or options or ask or amend or dry_run) and call.interactive and is_waiting(call):
        call.show(exchanged_view(resume_asking(call), verbose))
        return
    if call.interactive and (typed or not amend):
        typed = _ask_for_missing_names(call, typed)
    with call.open() as campaign:
        if amend:
            result = _amend_attack(campaign, typed, options, mode)
        else:
            result = play_attack(campaign, declare_attack(campaign, typed, options), mode)
    call.show(exchanged_view(ask_until_settled(call, result), verbose))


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
    plans: Annotated[
        bool, switch("--plans", "Take the phones' plans for the PCs who aren't named.")
    ] = False,
    cancel: Annotated[bool, switch("--cancel", "Drop an interrupted round.", RARE)] = False,
    **orders: Any,
) -> None:
    """Roll and resolve a whole round of the fight.

    Whoever isn't named doesn't attack. Alone, it asks, showing any plans from the phones, or
    resumes a paused round.

    gmtool round shade=t1 brick=t2 baron=shade t3,t4=zip
    gmtool round shade:pistol=baron thug=zip --dice shade=2/1 --cover brick=zip
    """
    options, mode = order_options(orders), _mode(call, ask, dry_run)
    if cancel:
        if words or options or plans:
            raise GmError("usage", "--cancel goes alone.", "Cancel first, then declare the round.")
        call.do(cancelled_view, asking.cancel)
        return
    if plans and amend:
        hint = "To keep what the others did, use --amend --again."
        raise GmError("usage", "--plans is for a new round, and --amend redoes the last.", hint)
    is_typed = words or amend or again or (plans and not call.interactive)
    if is_typed:
        request = round_request(words or (), options, mode, amend=amend, again=again)
        if plans:
            from gmtool.app.phones.plans import with_plans

            request = with_plans(request)
        if amend and not request.again and _ask_to_keep_the_rest(call, request):
            request = replace(request, again=True)
    elif not options and is_waiting(call):
        call.show(exchanged_view(resume_asking(call), verbose))
        return
    else:
        request = _ask_for_round(call, round_request((), options, mode))
    with call.open() as campaign:
        planners = _planners(campaign) if is_typed and not (plans or amend) else ()
        result = play_round(campaign, request)
    if planners:
        # Before any dice are asked for, while the round can still be cancelled.
        tell = call.say_note if call.interactive else call.context.notes.append
        tell(f"Without --plans, this ignores what {listed(planners, most=8)} planned on a phone.")
    call.show(exchanged_view(ask_until_settled(call, result), verbose))


def _planners(campaign: Campaign) -> Sequence[str]:
    if not has_inbox(campaign.files.root):
        return ()
    from gmtool.app.phones.overview import overview

    try:
        return overview(campaign).plans
    except GmError:
        return ()  # A broken inbox stops no play.


def _mode(call: Invocation, ask: bool, dry_run: bool) -> Mode:
    mode = Mode(ask, call.interactive, dry_run)
    if dry_run or not (call.interactive and is_served(call.context.location.root)):
        return mode
    from gmtool.app.phones.seats import seated

    return replace(mode, on_phones=frozenset(seated(peek(call.folder))))


def _amend_attack(
    campaign: Campaign, words: Sequence[str], options: Options, mode: Mode
) -> Exchanged | Question:
    # The attack is taken back first, since that may change whom a name such as `thug` means.
    attackers = attackers_named(campaign, words) if words else None
    taken_back = take_back_last(campaign, "attack", attackers)
    if words:
        exchange = declare_attack(campaign, words, options)
    else:
        exchange = with_attack_options(campaign, replace(taken_back.exchange, orders={}), options)
    return amend_attack(campaign, exchange, taken_back, mode, keep_choices=not words)


def _ask_for_missing_names(call: Invocation, words: Sequence[str]) -> Sequence[str]:
    if words and names_a_target(peek(call.folder), words):
        return words
    from gmtool.cli.interviews.rounds import ask_attack_words  # The line editor is slow to load.

    return ask_attack_words(call, words)


def _ask_for_round(call: Invocation, blank: RoundRequest) -> RoundRequest:
    if not call.interactive:
        with call.open() as campaign:
            campaign.need_fight()
        hint = "Try: round shade=t1 thug=zip. To close a round with no blows, use fight next."
        raise GmError("usage", "round needs ATTACKERS=TARGETS.", hint)
    from gmtool.cli.interviews.rounds import RoundInterview

    return RoundInterview(call, blank).run()


def _ask_to_keep_the_rest(call: Invocation, amendment: RoundRequest) -> bool:
    """An amendment that leaves others out is likely meant to change only those named."""
    with call.open() as campaign:
        dropped = dropped_by_amendment(campaign, amendment)
    if not dropped:
        return False
    names = listed(dropped, most=10)
    if not call.interactive:
        call.context.note(f"This line drops what {names} did. To keep it, undo and add --again.")
        return False
    from gmtool.cli.interviews.question import confirm

    call.say([Text(f"This line leaves out {names}.")])
    return confirm(call, "Keep what they did", "yes")

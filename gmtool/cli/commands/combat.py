"""The `attack` and `round` commands."""

from dataclasses import replace
from typing import Annotated, Any

from rich.text import Text

from gmtool.app.combat import asking
from gmtool.app.combat import attacks as combat
from gmtool.cli.interviews.dice import answered, resumed
from gmtool.cli.invocation import Invocation
from gmtool.cli.options.combat import order_options, takes_orders
from gmtool.cli.options.parameters import RARE, Words, argument, switch
from gmtool.cli.parse.declarations import CombatRequest
from gmtool.core.errors import GmError
from gmtool.render.combat.blows import exchanged_view
from gmtool.render.terminal import View

Ask = Annotated[bool, switch("--ask", "Ask for each PC's dice as they are needed.")]
Amend = Annotated[
    bool,
    switch(
        "--amend", "Redo the last one on the same dice. With no names, only these options change."
    ),
]
Verbose = Annotated[bool, switch("--verbose", "Itemize every blow.")]
DryRun = Annotated[bool, switch("--dry-run", "Show the result and save nothing.", RARE)]


def _with_both_sides(call: Invocation, request: CombatRequest) -> CombatRequest:
    # These are slow to load, the line editor most of all, so each waits until it is needed.
    from gmtool.app.campaign.read_only import ReadOnlyContext
    from gmtool.app.combat.turns import turn_of

    if request.words and turn_of(ReadOnlyContext(call.folder), request.words) is None:
        return request
    from gmtool.cli.interviews.combat import attack_words

    return replace(request, words=attack_words(call, request.words))


@takes_orders(named=False, without=["redirect"])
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
    request = CombatRequest(words or (), order_options(orders), ask, amend, dry_run)
    if request == CombatRequest() and call.interactive and asking.is_waiting(call.context):
        result = resumed(call)
    else:
        if call.interactive and (words or not amend):
            request = _with_both_sides(call, request)
        result = answered(call, combat.attack(call.context, request, call.interactive))
    call.show(exchanged_view(result, verbose))


@takes_orders(named=True)
def fight_round(
    call: Invocation,
    words: Annotated[Words, argument("ATTACKERS=TARGETS...")] = None,
    *,
    ask: Ask = False,
    amend: Amend = False,
    verbose: Verbose = False,
    dry_run: DryRun = False,
    cancel: Annotated[bool, switch("--cancel", "Drop an interrupted round.", RARE)] = False,
    **orders: Any,
) -> None:
    """Roll and resolve a whole round of the fight.

    Whoever isn't named doesn't attack. Alone, it resumes an interrupted round, or asks.

    gmtool round shade=t1 brick=t2 baron=shade t3,t4=zip
    gmtool round shade=baron thug=brick --dice shade=2/1 --speed brick=0
    """
    request = CombatRequest(words or (), order_options(orders), ask, amend, dry_run)
    if cancel:
        if words or request.options:
            raise GmError("usage", "--cancel goes alone.", "Cancel first, then declare the round.")
        typed = asking.cancel(call.context)
        lines = [Text("Dropped the interrupted round."), *(Text(f"  {dice}") for dice in typed)]
        call.show(View({"cancelled": True, "dice": typed}, lines))
        return
    if not (words or request.options or amend) and asking.is_waiting(call.context):
        result = resumed(call)
    else:
        if call.interactive and not (words or amend):
            from gmtool.cli.interviews.combat import round_words

            request = replace(request, words=round_words(call, request))
        result = answered(call, combat.fight_round(call.context, request, call.interactive))
    call.show(exchanged_view(result, verbose))

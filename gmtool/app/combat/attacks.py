"""`attack` and `round`: settle a declared exchange, or start asking for dice."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.asking import Question, start_asking
from gmtool.app.combat.declaring import Declared
from gmtool.app.combat.exchanges import Exchanged, TakenBack, play, settle, take_back
from gmtool.app.rewrite.amending import amended
from gmtool.app.rewrite.reach import has_waiting_round, last_action
from gmtool.core.combat.exchange import Exchange
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen


@frozen
class CombatRequest:
    exchange: Exchange
    amends: TakenBack | None = None
    keeps_choices: bool = False
    """The amendment names only what changes."""
    ask: bool = False
    can_ask: bool = False
    """Whether the caller is able to put a question to the GM."""
    dry_run: bool = False


def new_exchange(
    campaign: Campaign, kind: Literal["attack", "round"], declared: Declared, in_fight: bool
) -> Exchange:
    settings = campaign.settings
    round_end = in_fight and settings.round_end
    seed = campaign.dice.seed
    exchange = Exchange(kind, declared.strikes, seed, {}, in_fight, settings.method, round_end)
    return replace(exchange, uses=declared.uses, graze=settings.graze)


def take_back_last(campaign: Campaign, kind: str, by: Sequence[str] | None = None) -> TakenBack:
    """Reverse the last attack or round in memory, so that its amendment can be declared."""
    return take_back(campaign, last_action(campaign, "amend", kind, by), "amend")


def strike(campaign: Campaign, request: CombatRequest) -> Exchanged | Question:
    exchange, back = request.exchange, request.amends
    if back:
        exchange = amended(campaign, exchange, back.exchange, keep_choices=request.keeps_choices)
    if request.ask or campaign.settings.players_roll:
        if request.can_ask:
            return start_asking(campaign, exchange, back, request.dry_run)
        need = play(campaign, exchange, back, asking=True)[1].need
        if need and need.kind != "redirect":
            option = "--defense-dice" if need.kind == "defense" else "--dice"
            if request.ask:
                raise GmError(
                    "usage",
                    f"--ask needs a terminal to ask for {need.fighter.name}'s {need.kind} dice.",
                    f"Give them with {option}, or leave out --ask and the tool rolls.",
                )
            campaign.note("There is no terminal to ask on, so the tool rolled for the players.")
    if not request.dry_run and has_waiting_round(campaign):
        campaign.note("An interrupted round is waiting. It can't resume if its fighters change.")
    return settle(campaign, *play(campaign, exchange, back), back, request.dry_run)

"""`attack` and `round`: declare the exchange, then settle it or start asking for dice."""

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.asking import Question, check_none_paused, start_asking
from gmtool.app.combat.exchanges import Exchanged, TakenBack, fighters_for, play, settle, take_back
from gmtool.app.rewrite.amending import amended, undeclared
from gmtool.app.rewrite.reach import has_waiting_round, last_action
from gmtool.cli.parse.declarations import (
    CombatRequest,
    attackers_named,
    declare_attack,
    declare_round,
    with_attack_options,
    with_round_options,
)
from gmtool.core.combat.exchange import Exchange
from gmtool.core.errors import GmError


def attack(context: Context, request: CombatRequest, can_ask: bool = False) -> Exchanged | Question:
    """`can_ask` says whether the caller is able to put a question to the GM."""
    with context.open() as campaign:
        back = None
        if request.amend:
            attackers = attackers_named(campaign, request.words) if request.words else None
            back = take_back(campaign, last_action(campaign, "amend", "attack", attackers), "amend")
        if back and not request.words:
            exchange = with_attack_options(campaign, undeclared(back.exchange), request.options)
        else:
            exchange = declare_attack(campaign, request)
        return _begin(campaign, exchange, request, back, can_ask)


def fight_round(
    context: Context, request: CombatRequest, can_ask: bool = False
) -> Exchanged | Question:
    with context.open() as campaign:
        campaign.need_fight()
        if not request.words and not request.amend:
            raise GmError(
                "usage",
                "round needs ATTACKERS=TARGETS.",
                "Try: round shade=t1 thug=zip. To close a round with no blows, use fight next.",
            )
        if not request.dry_run:
            check_none_paused(campaign)
        back = None
        if request.amend:
            back = take_back(campaign, last_action(campaign, "amend", "round"), "amend")
        if back and not request.words:
            exchange = with_round_options(campaign, undeclared(back.exchange), request.options)
        else:
            exchange = declare_round(campaign, request)
        return _begin(campaign, exchange, request, back, can_ask)


def _begin(
    campaign: Campaign,
    exchange: Exchange,
    request: CombatRequest,
    back: TakenBack | None,
    can_ask: bool,
) -> Exchanged | Question:
    if back:
        exchange = amended(campaign, exchange, back.exchange, keep_choices=not request.words)
    if request.ask or campaign.settings.players_roll:
        # A redirected blow can reach any PC in the fight, named or not.
        pcs = [key for key, f in fighters_for(campaign, exchange, back).items() if f.character.pc]
        if can_ask:
            return start_asking(campaign, exchange, pcs, back, request.dry_run)
        need = play(campaign, exchange, back, pcs)[1].need
        if need and need.kind != "redirect":
            option = "--dice" if need.kind == "offense" else "--defense-dice"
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

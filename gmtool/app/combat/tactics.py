"""`tactics`: each fighter's offensive modifier for this round, and the order of announcing."""

from collections.abc import Mapping
from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.status import Status, fight_status
from gmtool.core.text.phrases import signed
from gmtool.store.history.entries import Entry


def set_tactics(campaign: Campaign, chosen: Mapping[str, int]) -> Status:
    for key, tactics in chosen.items():
        fighter = campaign.fighter(key)
        stance = fighter.stance
        if tactics != stance.tactics and (stance.attacked or stance.defended):
            campaign.note(f"{fighter.name} has rolled this round already; those rolls stand.")
        campaign.put_fighter(key, replace(fighter, stance=replace(stance, tactics=tactics)))
    if chosen:
        picks = ", ".join(f"{campaign.name(key)} {signed(value)}" for key, value in chosen.items())
        campaign.commit(
            Entry("tactics", f"Tactics: {picks}", tuple(chosen), secret=True), undoable=True
        )
    return fight_status(campaign)

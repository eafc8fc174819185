"""`status`: the table at a glance, as the GM sees it."""

from dataclasses import dataclass

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign
from gmtool.app.rewrite.reach import has_waiting_round
from gmtool.core.combat.fighters import Fighter
from gmtool.core.games.characters import Adventurer, Super
from gmtool.core.karma import Bowl


@dataclass(frozen=True)
class Status:
    round: int
    """0 outside a fight, when `fighters` are the active PCs and anyone wounded or affected."""
    fighters: dict[str, Fighter]
    bowl: Bowl
    session: int
    adventurers: tuple[Adventurer, ...] = ()
    waiting: bool = False
    """Whether an interrupted round is waiting to resume."""


def fight_status(campaign: Campaign) -> Status:
    session = campaign.files.session
    return Status(campaign.need_fight().round, campaign.fighters(), session.bowl, session.number)


def status(context: Context) -> Status:
    with context.open() as campaign:
        session, waiting = campaign.files.session, has_waiting_round(campaign)
        if campaign.fight:
            return Status(
                campaign.fight.round, campaign.fighters(), session.bowl, session.number, (), waiting
            )
        fighters: dict[str, Fighter] = {}
        adventurers: list[Adventurer] = []
        for key, one in sorted(campaign.sheets(), key=lambda pair: not pair[1].pc):
            notable = (one.pc and one.active) or bool(one.effects)
            if isinstance(one, Super) and (notable or any(one.wounds)):
                fighters[key] = Fighter(one)
            elif isinstance(one, Adventurer) and (notable or one.bleeds):
                adventurers.append(one)
        return Status(0, fighters, session.bowl, session.number, tuple(adventurers), waiting)

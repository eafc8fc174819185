"""`status`: the table at a glance, as the GM sees it."""

from dataclasses import dataclass

from gmtool.app.campaign.opened import Campaign
from gmtool.app.rewrite.reach import has_waiting_round
from gmtool.core.combat.fighters import Fighter
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.karma import Bowl


@dataclass(frozen=True)
class Status:
    round: int
    """0 outside a fight, when `fighters` are the active PCs and anyone wounded or affected."""
    fighters: dict[str, Fighter]
    bowl: Bowl
    session: int
    others: tuple[Character, ...] = ()
    """The same, from games with no combat."""
    waiting: bool = False
    """Whether an interrupted round is waiting to resume."""


def fight_status(campaign: Campaign) -> Status:
    session = campaign.files.session
    return Status(campaign.need_fight().round, campaign.fighters(), session.bowl, session.number)


def status(campaign: Campaign) -> Status:
    session, waiting = campaign.files.session, has_waiting_round(campaign)
    if campaign.fight:
        return Status(
            campaign.fight.round, campaign.fighters(), session.bowl, session.number, (), waiting
        )
    everyone = sorted(campaign.sheets(), key=lambda pair: not pair[1].pc)
    notable = {key: one for key, one in everyone if (one.pc and one.active) or one.worn}
    fighters = {key: Fighter(one) for key, one in notable.items() if isinstance(one, Combatant)}
    others = tuple(one for key, one in notable.items() if key not in fighters)
    return Status(0, fighters, session.bowl, session.number, others, waiting)

"""`status`: the table at a glance, as the GM sees it."""

from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.rewrite.reach import has_waiting_round
from gmtool.core.combat.fighters import Fighter
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import USUAL_GAME
from gmtool.core.karma import Bowl, karma_in_play


@frozen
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
    usual_game: str = USUAL_GAME

    @property
    def has_karma(self) -> bool:
        games = [one.character.game for one in self.fighters.values() if one.character.pc]
        return karma_in_play(self.bowl, [self.usual_game, *games])


def fight_status(campaign: Campaign) -> Status:
    session, number = campaign.files.session, campaign.need_fight().round
    game = campaign.settings.game
    return Status(number, campaign.fighters(), session.bowl, session.number, usual_game=game)


def status(campaign: Campaign) -> Status:
    session, waiting = campaign.files.session, has_waiting_round(campaign)
    if campaign.fight:
        return replace(fight_status(campaign), waiting=waiting)
    everyone = sorted(campaign.sheets(), key=lambda pair: not pair[1].pc)
    notable = {key: one for key, one in everyone if (one.pc and one.active) or one.worn}
    fighters = {key: Fighter(one) for key, one in notable.items() if isinstance(one, Combatant)}
    others = tuple(one for key, one in notable.items() if key not in fighters)
    return Status(
        0, fighters, session.bowl, session.number, others, waiting, campaign.settings.game
    )

"""`status`: the table at a glance, as the GM sees it."""

from dataclasses import replace

from gmtool.app.campaign.opened import Campaign, Owned, counters_in_play, owned_by
from gmtool.app.campaign.prepared import prepared
from gmtool.app.campaign.reach import has_waiting_round
from gmtool.core.combat.fighters import Fighter
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import USUAL_GAME
from gmtool.core.karma import Bowl, karma_in_play
from gmtool.core.value_class import value_class
from gmtool.store.notes import Jotting

_LATEST_NOTES = 3


@value_class
class Status:
    round: int
    """0 outside a fight, when `fighters` are the active PCs and anyone wounded or affected."""
    fighters: dict[str, Fighter]
    bowl: Bowl
    session: int
    others: tuple[Character, ...] = ()
    """Those who would be among `fighters`, but whose game has no combat."""
    waiting: bool = False
    """Whether an interrupted round is waiting to resume."""
    usual_game: str = USUAL_GAME
    counters: tuple[Owned, ...] = ()
    notes: tuple[Jotting, ...] = ()
    """The latest few."""
    encounters: tuple[str, ...] = ()
    seated: tuple[str, ...] = ()
    """The keys of those in the fight. Set only when `fighters` are everyone of note."""

    @property
    def characters(self) -> list[Character]:
        return [*(fighter.character for fighter in self.fighters.values()), *self.others]

    @property
    def has_karma(self) -> bool:
        games = [
            fighter.character.game for fighter in self.fighters.values() if fighter.character.pc
        ]
        return karma_in_play(self.bowl, [self.usual_game, *games])


def fight_status(campaign: Campaign) -> Status:
    session, number = campaign.files.session, campaign.need_fight().round
    fighters, game = campaign.fighters(), campaign.settings.game
    counters = counters_in_play(campaign, (fighter.character for fighter in fighters.values()))
    return Status(
        number, fighters, session.bowl, session.number, usual_game=game, counters=counters
    )


def glance(campaign: Campaign) -> Status:
    """Without the notes and encounters, for the status bar, which looks several times a second."""
    if campaign.fight:
        return replace(fight_status(campaign), waiting=has_waiting_round(campaign))
    return _everyone_of_note(campaign)


def _everyone_of_note(campaign: Campaign) -> Status:
    """The active PCs, and anyone else who is wounded or affected."""
    session, waiting = campaign.files.session, has_waiting_round(campaign)
    everyone = sorted(campaign.sheets(), key=lambda pair: not pair[1].pc)
    notable = {
        key: character
        for key, character in everyone
        if (character.pc and character.active) or character.worn
    }
    fighters = {
        key: Fighter(character)
        for key, character in notable.items()
        if isinstance(character, Combatant)
    }
    others = tuple(character for key, character in notable.items() if key not in fighters)
    counting = (character for key, character in everyone if key in notable or not character.pc)
    counters, game = counters_in_play(campaign, counting), campaign.settings.game
    return Status(0, fighters, session.bowl, session.number, others, waiting, game, counters)


def where_play_left_off(campaign: Campaign) -> Status:
    """Where play left off: everyone of note, the latest notes, and the prepared encounters."""
    # Imported here, since every attack and round loads this module.
    from gmtool.app.notebook import readable_notes

    notes = tuple(readable_notes(campaign)[-_LATEST_NOTES:])
    encounters = tuple(encounter.name for encounter in prepared(campaign))
    table = replace(_everyone_of_note(campaign), notes=notes, encounters=encounters)
    if campaign.fight is None:
        return table
    copies = [seat.copy for seat in campaign.fight.seats if seat.copy]
    fighters, counters = table.fighters | campaign.fighters(), (*table.counters, *owned_by(copies))
    seated = tuple(seat.key for seat in campaign.fight.seats)
    return replace(
        table, round=campaign.fight.round, fighters=fighters, counters=counters, seated=seated
    )


def status(campaign: Campaign) -> Status:
    return glance(campaign) if campaign.fight else where_play_left_off(campaign)

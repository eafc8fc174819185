"""Powers and effects that outlast a command: what ends with what, and what still stands."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from gmtool.app.campaign.opened import COPY, OUTSIDE, Campaign
from gmtool.core.combat.effects import after_fight
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.powers import Period, powers_after_fight, with_uses_back
from gmtool.core.combat.using import without_lapsed_gifts
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.text.phrases import listed


def _everyone(campaign: Campaign) -> Iterator[tuple[str, Combatant]]:
    """This reads every sheet, so call it only when something must reach them all."""
    copies = [seat.key for seat in campaign.fight.seats if seat.copy] if campaign.fight else []
    for key in (*campaign.files.keys, *copies):
        with suppress(GmError):  # A broken sheet mustn't stop the others.
            yield key, campaign.combatant(key)


def _giving(character: Character | None) -> set[str]:
    """The names of her powers that are on, and that put an effect on others."""
    powers = character.powers if isinstance(character, Combatant) else ()
    return {power.name for power in powers if power.on and power.gives}


def gift_holders(campaign: Campaign, giver: str) -> list[str]:
    """The keys of those who have an effect from one of the giver's powers."""
    if not _giving(campaign.get(giver)):
        return []
    return [
        key
        for key, combatant in _everyone(campaign)
        if any(effect.giver == giver for effect in combatant.effects)
    ]


def follow_gifts(
    campaign: Campaign, giver: str, before: Character, after: Character | None, key: str = ""
) -> None:
    """What she gave ends with its power, or with her (R25). `key` is her new one, if it moved."""
    new_key = key or giver
    if not _giving(before):
        return
    if _giving(before) <= _giving(after) and new_key == giver:
        return
    powers = after.powers if isinstance(after, Combatant) else ()
    for holder, combatant in _everyone(campaign):
        kept = without_lapsed_gifts(combatant.effects, giver, powers)
        moved = (
            replace(effect, giver=new_key) if effect.giver == giver else effect for effect in kept
        )
        campaign.put(holder, replace(combatant, effects=tuple(moved)))


def put_fighters(campaign: Campaign, fighters: Mapping[str, Fighter], stances: bool = True) -> None:
    """Save fighters as the rules left them. Their gifts may be on others, who lose them too."""
    before = {key: campaign.get(key) for key in fighters if not key.startswith(OUTSIDE)}
    for key in before:
        if stances:
            campaign.put_fighter(key, fighters[key])
        else:
            campaign.put(key, fighters[key].character)
    for key, earlier in before.items():
        follow_gifts(campaign, key, earlier, fighters[key].character)


def leave_fight(campaign: Campaign, key: str) -> None:
    """End her timed and inflicted effects. A copy goes for good, so all her gifts end too."""
    with suppress(GmError):  # A broken sheet mustn't keep her in the fight.
        combatant = campaign.combatant(key)
        after = replace(
            combatant,
            effects=after_fight(combatant.effects),
            powers=powers_after_fight(combatant.powers),
        )
        campaign.put(key, after)
        follow_gifts(campaign, key, combatant, None if key.startswith(COPY) else after)


def restore_uses(campaign: Campaign, period: Period) -> None:
    """Give back this period's uses (R27). Anyone not in a fight gets a fight's uses back too."""
    names = []
    for key, combatant in _everyone(campaign):
        periods: set[Period] = {period} if campaign.seat(key) else {period, "fight"}
        if (powers := with_uses_back(combatant.powers, *periods)) != combatant.powers:
            campaign.put(key, replace(combatant, powers=powers))
            about_to_go = period == "fight" and key.startswith(COPY)
            if not about_to_go:
                names.append(combatant.name)
    if names:
        campaign.note(f"Uses come back for {listed(names)}.")


def note_what_stands(campaign: Campaign, characters: Iterable[Character]) -> None:
    standing = []
    for character in characters:
        powers = character.powers if isinstance(character, Combatant) else ()
        names = [effect.name for effect in character.effects]
        names += [power.name for power in powers if power.on and power.starts_off and power.lasts]
        standing += [f"{name} on {character.name}" for name in dict.fromkeys(names)]
    if standing:
        campaign.note(f"Still in force: {listed(standing)}. effect --clear or use --off ends one.")

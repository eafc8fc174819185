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
    powers = character.powers if isinstance(character, Combatant) else ()
    return {power.name for power in powers if power.on and power.gives}


def gift_holders(campaign: Campaign, giver: str) -> list[str]:
    if not _giving(campaign.get(giver)):
        return []
    return [key for key, one in _everyone(campaign) if any(e.giver == giver for e in one.effects)]


def follow_gifts(
    campaign: Campaign, giver: str, before: Character, after: Character | None, key: str = ""
) -> None:
    """What she gave ends with its power, or with her (R25). `key` is her new one, if it moved."""
    if not _giving(before) or (_giving(before) <= _giving(after) and key in ("", giver)):
        return
    powers = after.powers if isinstance(after, Combatant) else ()
    for holder, one in _everyone(campaign):
        kept = without_lapsed_gifts(one.effects, giver, powers)
        moved = (replace(e, giver=key or giver) if e.giver == giver else e for e in kept)
        campaign.put(holder, replace(one, effects=tuple(moved)))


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
    """Timed and inflicted things end. A copy is about to be gone altogether."""
    with suppress(GmError):  # A broken sheet mustn't keep her in the fight.
        one = campaign.combatant(key)
        after = replace(
            one, effects=after_fight(one.effects), powers=powers_after_fight(one.powers)
        )
        campaign.put(key, after)
        follow_gifts(campaign, key, one, None if key.startswith(COPY) else after)


def restore_uses(campaign: Campaign, period: Period) -> None:
    """Uses come back (R27). Those for a fight do at a game session's end too, outside one."""
    names = []
    for key, one in _everyone(campaign):
        periods = {period, period if campaign.seat(key) else "fight"}
        if (powers := with_uses_back(one.powers, *periods)) != one.powers:
            campaign.put(key, replace(one, powers=powers))
            names += [] if period == "fight" and key.startswith(COPY) else [one.name]
    if names:
        campaign.note(f"Uses come back for {listed(names)}.")


def note_what_stands(campaign: Campaign, characters: Iterable[Character]) -> None:
    standing = []
    for one in characters:
        powers = one.powers if isinstance(one, Combatant) else ()
        names = [effect.name for effect in one.effects]
        names += [power.name for power in powers if power.on and power.starts_off and power.lasts]
        standing += [f"{name} on {one.name}" for name in dict.fromkeys(names)]
    if standing:
        campaign.note(f"Still in force: {listed(standing)}. effect --clear or use --off ends one.")

"""`power`: adding a power, changing it, switching it and revealing its secrets."""

from gmtool.app.campaign.opened import Campaign
from gmtool.app.sheets.saving import save_edit
from gmtool.core.combat.powers import Power
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import combat_rules


@frozen
class Powers:
    hero: Combatant
    powers: tuple[Power, ...]
    summary: str = ""


def put_power(campaign: Campaign, key: str, power: Power, *, reveal: bool = False) -> Powers:
    """Add a power, or replace the one of that name. `reveal` tells even new GM text."""
    hero = campaign.combatant(key, "powers")
    powers = {one.name: one for one in hero.powers}
    if powers.get(power.name) == power:
        return Powers(hero, (power,))
    summary = f"Changed {hero.name}'s" if power.name in powers else f"{hero.name} gains"
    hero = combat_rules(hero).mended(hero.with_power(power))
    revealing = [power.name] if reveal else []
    saved = save_edit(campaign, key, hero, f"{summary} {power.name}", revealing=revealing)
    hero = campaign.combatant(key)
    return Powers(hero, tuple(p for p in hero.powers if p.name == power.name), saved.summary)

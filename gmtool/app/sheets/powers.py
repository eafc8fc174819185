"""`power`: adding a power, changing it, switching it and revealing its secrets."""

from collections.abc import Iterator

from gmtool.app.campaign.opened import Campaign
from gmtool.app.sheets.saving import save_edit
from gmtool.core.combat.powers import Power
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import combat_rules
from gmtool.core.text.names import nearest, same_name
from gmtool.store.documents.sheet_names import slug

_TYPO = 0.8


@frozen
class Powers:
    hero: Combatant
    powers: tuple[Power, ...]
    summary: str = ""


def _kinds(power: Power | None) -> set[str]:
    if power is None:
        return set()
    return {*power.against, power.attack.kind if power.attack else ""} - {""}


def _doubts(campaign: Campaign, hero: Combatant, old: Power | None, power: Power) -> Iterator[str]:
    """What is allowed, but would likely surprise the GM in the middle of a fight."""
    if not old and (close := nearest(power.name, (one.name for one in hero.powers), _TYPO)):
        yield f"{power.name} is a new power. If you meant {close[0]}, undo takes it back."
    if new_kinds := _kinds(power) - _kinds(old):
        fighters = (one for _, one in campaign.sheets() if isinstance(one, Combatant))
        known = {kind for one in fighters for other in one.powers for kind in _kinds(other)}
        for kind in sorted(new_kinds):
            if not same_name(kind, known) and (close := nearest(kind, sorted(known), _TYPO)):
                yield f"No other power has the kind {kind}. Did you mean {close[0]}?"
    newly_armed = power.attack and not power.form and not (old and old.attack)
    if newly_armed and not (hero.attacks or hero.usual):
        plain = combat_rules(hero).plain_attack.label
        yield (
            f"{hero.name} attacks with plain {plain} unless you name {power.name}. "
            f"To make it the usual attack: edit {slug(hero.name)} --usual {slug(power.name)}"
        )


def put_power(campaign: Campaign, key: str, power: Power, *, reveal: bool = False) -> Powers:
    """Add a power, or replace the one of that name. `reveal` tells even new GM text."""
    hero = campaign.combatant(key, "powers")
    old = hero.power(power.name)
    if old == power:
        return Powers(hero, (power,))
    for doubt in _doubts(campaign, hero, old, power):
        campaign.note(doubt)
    summary = f"Changed {hero.name}'s" if old else f"{hero.name} gains"
    hero = combat_rules(hero).mended(hero.with_power(power))
    revealing = [power.name] if reveal else []
    saved = save_edit(campaign, key, hero, f"{summary} {power.name}", revealing=revealing)
    hero = campaign.combatant(key)
    return Powers(hero, tuple(p for p in hero.powers if p.name == power.name), saved.summary)

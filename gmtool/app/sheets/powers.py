"""`power`: adding a power, changing it, switching it and revealing its secrets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import find_one, split_name
from gmtool.app.sheets.saving import save_edit
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Power, Super
from gmtool.core.games.superfudge.traits import find_bonus_target
from gmtool.core.text.names import best_matches, clean_name, pick, same_name
from gmtool.core.text.numbers import parse_number
from gmtool.core.text.phrases import quoted


@dataclass(frozen=True)
class PowerChanges:
    text: str | None = None
    gm_text: str | None = None
    downside: str | None = None
    gm_downside: str | None = None
    cost: int | None = None
    on: bool | None = None
    revealed: bool | None = None
    bonuses: Sequence[str] = ()


@dataclass(frozen=True)
class Powers:
    hero: Super
    powers: tuple[Power, ...]
    summary: str = ""


def with_bonuses(hero: Super, power: Power, words: Sequence[str]) -> Power:
    """Apply `TARGET=N` words. A bonus of 0 removes it."""
    bonuses = dict(power.bonuses)
    for word in words:
        target, equals, number = word.rpartition("=")
        if not equals:
            raise GmError("usage", f"{quoted(word)} isn't TARGET=N.", "Try: --bonus defense=+1")
        labels = [attack.label for attack in hero.attacks]
        bonuses[find_bonus_target(target, labels)] = parse_number(number, "A bonus")
    return replace(power, bonuses={target: n for target, n in bonuses.items() if n})


def _power_named(hero: Super, text: str, changes: PowerChanges) -> Power:
    """A word or prefix reaches a power that she has. Any other name is a new power."""
    powers = {power.name: power for power in hero.powers}
    only_switches = replace(changes, on=None, revealed=None) == PowerChanges() != changes
    if best_matches(text, powers) or (only_switches and powers):
        return powers[same_name(text, powers) or pick(text, powers, f"one of {hero.name}'s powers")]
    return Power(clean_name(text, "A power's name"))


def power(
    context: Context, words: Sequence[str], changes: PowerChanges, new: bool = False
) -> Powers:
    """`NAME [POWER]`. With no power named, it shows them all. `new` insists on a new one."""
    with context.open() as campaign:
        name, rest = split_name(campaign, words)
        key = find_one(campaign, name, mobs=False)
        hero, text = campaign.hero(key, "powers"), " ".join(rest)
        if not rest:
            if changes != PowerChanges():
                raise GmError("usage", "power needs the POWER's name.", 'Try: power zip "Blur"')
            return Powers(hero, hero.powers)
        is_new = new and not same_name(text, [power.name for power in hero.powers])
        old = (
            Power(clean_name(text, "A power's name"))
            if is_new
            else _power_named(hero, text, changes)
        )
        given: dict[str, Any] = {k: v for k, v in vars(changes).items() if v is not None}
        del given["bonuses"]
        updated = with_bonuses(hero, replace(old, **given), changes.bonuses)
        if old in hero.powers:
            powers = tuple(updated if power == old else power for power in hero.powers)
            summary = f"Changed {hero.name}'s {old.name}"
            if changes.text and old.text and not same_name(text, [old.name]):
                context.note(
                    f"{quoted(text)} meant {old.name}. For another power, undo and add --new."
                )
        else:
            powers, summary = (*hero.powers, updated), f"{hero.name} gains {old.name}"
        if powers == hero.powers:
            return Powers(hero, (old,))
        hero = replace(hero, powers=powers)
        return Powers(hero, (updated,), save_edit(campaign, key, hero, summary).summary)

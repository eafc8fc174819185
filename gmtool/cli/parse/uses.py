"""The words of `use`: who uses which power, and on whom."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from gmtool.app.campaign.naming import (
    find_at_hand,
    find_combatants,
    find_copy,
    find_one,
    known_names,
    narrowed,
    standing_keys,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.declaring import recipients
from gmtool.cli.options import switch
from gmtool.cli.parse.names import split_name, split_names
from gmtool.cli.parse.words import in_doubt
from gmtool.core.combat.using import Use
from gmtool.core.errors import GmError, works
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import best_matches, pick, same_name
from gmtool.core.text.phrases import present, quoted
from gmtool.core.value_class import value_class
from gmtool.store.sheets import slug


@value_class
class UseOptions:
    off: Annotated[bool, switch("--off", "Switch it off, and end what it gave.")] = False
    force: Annotated[bool, switch("--force", "Though she is down or out, or has no use left.")] = (
        False
    )


def power_and_rest(hero: Combatant, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The name of the power that the words open with, which needs no quotes, and the others."""
    names = [power.name for power in hero.powers]
    if not names:
        raise GmError(
            "unknown_name", f"{hero.name} has no powers.", "Add one with power NAME POWER."
        )
    size = len(words)
    while size > 1 and not same_name(" ".join(words[:size]), names):
        size -= 1
    return pick(" ".join(words[:size]), names, f"one of {hero.name}'s powers"), words[size:]


def _name_after_power(campaign: Campaign, words: Sequence[str]) -> tuple[str, Sequence[str]] | None:
    """`use stone brick`, if the last word is someone who has such a power."""
    with suppress(GmError):
        hero = campaign.combatant(find_one(campaign, words[-1]), "powers")
        if not power_and_rest(hero, words[:-1])[1]:
            return words[-1], words[:-1]
    return None


def users_and_rest(campaign: Campaign, words: Sequence[str]) -> tuple[list[str], Sequence[str]]:
    """The keys of those who use a power, and the words after their names."""
    who, rest = split_name(campaign, words)
    if rest and ":" not in who and not works(find_combatants, campaign, who):
        who, rest = _name_after_power(campaign, words) or (who, rest)
    if (
        ":" in who
        and not same_name(who, known_names(campaign, mobs=True))
        and not find_copy(campaign, who)
    ):
        who, _, power = who.rpartition(":")  # NAME:POWER=TARGET, as `round` takes it.
        rest = [*present(*power.split("=", 1)), *rest]
    named = find_combatants(campaign, who, fighters_first=True)

    def has_it(key: str) -> bool:
        names = [power.name for power in campaign.combatant(key, "powers").powers]
        return bool(best_matches(rest[0], names) if rest else names)

    lacks = f"no {quoted(rest[0])}" if rest else "no powers"
    return standing_keys(campaign, narrowed(campaign, named, has_it, lacks)), rest


def _power_to_end(hero: Combatant) -> str:
    """The one power of hers that is on. Those that are always on count only if no other is."""
    on = [power for power in hero.powers if power.on and power.lasts]
    names = [power.name for power in on if power.starts_off] or [power.name for power in on]
    if not names:
        raise GmError("nothing_to_do", f"{hero.name} has no power on.", "use NAME lists them.")
    if len(names) > 1:
        lines = [["use", slug(hero.name), slug(name), "--off"] for name in names]
        raise in_doubt(f"{hero.name} has {len(names)} powers on.", lines)
    return names[0]


def _ends_in_off(campaign: Campaign, hero: Combatant, words: Sequence[str]) -> bool:
    """Whether a last `off` is --off, and no part of a power's name or a target's."""
    if not words or words[-1].lower() != "off" or works(find_combatants, campaign, "off"):
        return False
    return not best_matches("off", [power.name for power in hero.powers])


def parse_uses(
    campaign: Campaign, users: Sequence[str], words: Sequence[str], options: UseOptions
) -> list[Use]:
    """`POWER [[on] TARGET…]`, for each of the users. With --off, it may be left out."""
    uses = []
    for key in users:
        hero = campaign.combatant(key, "powers")
        if _ends_in_off(campaign, hero, words):
            words, options = words[:-1], replace(options, off=True)
        power, rest = power_and_rest(hero, words) if words else (_power_to_end(hero), ())
        if len(rest) > 1 and rest[0].lower() == "on":
            rest = rest[1:]
        if rest and options.off:
            raise GmError(
                "usage", "--off ends it for everyone.", "For one, use effect NAME --clear."
            )
        named = [find_at_hand(campaign, name, key) for name in split_names(campaign, rest)]
        uses.append(Use(key, power, recipients(campaign, named), options.off, options.force))
    return uses

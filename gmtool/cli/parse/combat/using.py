"""The words of `use`."""

from collections.abc import Sequence

from gmtool.app.campaign.naming import (
    find_combatants,
    find_copy,
    in_the_fight,
    known_names,
    standing,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.declaring import recipients
from gmtool.cli.options.powers import UseOptions
from gmtool.cli.parse.names import comma_names, split_name, split_names
from gmtool.core.combat.using import Use
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import pick, same_name


def power_and_rest(one: Combatant, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """A full name needs no quotes."""
    names = [power.name for power in one.powers]
    whole = (n for n in range(len(words), 1, -1) if same_name(" ".join(words[:n]), names))
    size = next(whole, 1)
    if not names:
        raise GmError(
            "unknown_name", f"{one.name} has no powers.", "Add one with power NAME POWER."
        )
    return pick(" ".join(words[:size]), names, f"one of {one.name}'s powers"), words[size:]


def users_and_rest(campaign: Campaign, words: Sequence[str]) -> tuple[list[str], Sequence[str]]:
    who, rest = split_name(campaign, words)
    if (
        ":" in who
        and not same_name(who, known_names(campaign, mobs=True))
        and not find_copy(campaign, who)
    ):
        who, _, power = who.rpartition(":")  # The way that round takes it.
        rest = [*filter(None, power.split("=", 1)), *rest]
    groups = (
        find_combatants(campaign, name, fighters_first=True) for name in comma_names(campaign, who)
    )
    return [key for found in groups for key in standing(campaign, found)], rest


def parse_uses(
    campaign: Campaign, users: Sequence[str], words: Sequence[str], options: UseOptions
) -> list[Use]:
    """`POWER [TARGET…]`, for each of the users."""
    uses = []
    for key in users:
        power, rest = power_and_rest(campaign.combatant(key, "powers"), words)
        rest = rest[1:] if rest[1:] and rest[0].lower() == "on" else rest
        if rest and options.off:
            raise GmError(
                "usage", "--off ends it for everyone.", "For one, use effect NAME --clear."
            )
        named = (
            find_combatants(campaign, n, fighters_first=True) for n in split_names(campaign, rest)
        )
        targets = recipients(campaign, [in_the_fight(campaign, found) for found in named])
        uses.append(Use(key, power, targets, options.off, options.force))
    return uses

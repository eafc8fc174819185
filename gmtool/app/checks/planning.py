"""From characters and the traits named to a plan for each one's check."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gmtool.app.campaign.naming import PARTY, Named, leave_out, standing
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.wounds import condition
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.rules import CheckOptions, rules_of
from gmtool.core.text.phrases import quoted


def plan_checks(
    campaign: Campaign, found: Named, traits: Sequence[str], options: CheckOptions, force: bool
) -> list[RollPlan]:
    """A plan for each who can roll. `traits` are matched loosely against each one's own."""
    if not force:
        keys = standing(campaign, found)
    else:
        up = [key for key in found.keys if found.is_mob and campaign.is_standing(key)]
        keys = up or list(found.keys)

    def plan(key: str, traits: Sequence[str]) -> RollPlan:
        character = campaign.get(key)
        if not force and not campaign.is_standing(key):
            message = f"{character.name} is {condition(campaign.combatant(key).wounds)}"
            raise GmError("against_rules", f"{message}, and can't act.", fix=Fix("act_anyway"))
        if character.out:
            campaign.note(f"{character.name} is out, and may be in no state to try.")
        rules = rules_of(character.game)
        named = rules.sorted_traits(character, traits, options.new)
        made = rules.check_plan(character, named, options, campaign.note)
        return replace(made, roller=campaign.roller(key))

    if found.group == PARTY:
        return _party_plans(campaign, keys, traits, plan)
    return [plan(key, traits) for key in keys]


def _party_plans(
    campaign: Campaign,
    keys: Sequence[str],
    traits: Sequence[str],
    plan: Callable[[str, Sequence[str]], RollPlan],
) -> list[RollPlan]:
    """Whoever lacks the discipline rolls without it; whoever lacks the trait is left out."""
    plans: dict[str, RollPlan] = {}
    errors: list[GmError] = []
    for key in keys:
        try:
            plans[key] = plan(key, traits)
        except GmError as error:
            if error.code not in ("unknown_name", "wrong_game"):
                raise
            errors.append(error)
    if not plans:
        close = (error for error in errors if error.close)
        raise next(close, errors[0])
    for key in keys if len(traits) > 1 else ():
        if key not in plans and type(campaign.get(key)) in {type(campaign.get(k)) for k in plans}:
            try:
                plans[key] = plan(key, traits[:1])
            except GmError:
                continue
            campaign.note(f"{campaign.name(key)} rolls without {quoted(' '.join(traits[1:]))}.")
    leave_out(campaign, [key for key in keys if key not in plans], f"no {quoted(traits[0])}")
    return [plans[key] for key in keys if key in plans]

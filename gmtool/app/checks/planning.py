"""From characters and the traits named to a plan for each one's check."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from gmtool.app.campaign.naming import PARTY, Named, leave_out, standing
from gmtool.app.campaign.opened import Campaign
from gmtool.core.combat.wounds import condition
from gmtool.core.dice.ladder import is_rung_word
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.rules import CheckOptions, rules_of
from gmtool.core.text.names import ambiguous, best_matches, same_name, unknown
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
        groups = rules.attributes(character), rules.specialties(character)
        named = _named_traits(character.name, traits, *groups)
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


def _named_traits(owner: str, words: Sequence[str], *groups: Iterable[str]) -> list[list[str]]:
    """Sort words into the groups of traits that they name. A trait may span several words.

    A word that fits two groups goes to one that is still empty, so `br` after `aim` is Brawler.
    """
    choices = [list(group) for group in groups]
    everything = [name for group in choices for name in group]
    named: list[list[str]] = [[] for _ in choices]
    while words:
        sizes = range(len(words), 1, -1)
        size = next((n for n in sizes if same_name("".join(words[:n]), everything)), 1)
        text, words = " ".join(words[:size]), words[size:]
        wanted = [name for at, group in enumerate(choices) if not named[at] for name in group]
        matches = best_matches(text, wanted) or best_matches(text, everything)
        if not named[0]:
            matches = [match for match in matches if match in choices[0]] or matches
        if len(set(matches)) > 1:
            raise ambiguous(text, dict.fromkeys(matches))
        if not matches:
            message = f"{owner} has no {quoted(text)}."
            if is_rung_word(text):
                raise GmError("unknown_name", message, f"A difficulty follows vs: vs {text}")
            raise unknown(message, text, everything)
        homes = [at for at, group in enumerate(choices) if matches[0] in group]
        named[min(homes, key=lambda at: len(named[at]))].append(matches[0])
    return named

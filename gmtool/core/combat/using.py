"""Using a power, or switching it off (R25 to R27)."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.firing import Chain
from gmtool.core.combat.gifts import gifts_of, holders_of
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.text.phrases import counted, listed
from gmtool.core.value_class import value_class


@value_class
class Use:
    """A power being used, or switched off."""

    user: str
    power: str
    targets: tuple[str, ...] = ()
    off: bool = False
    force: bool = False
    to_attack: bool = False
    """A form that is taken only if need be, on the way to an attack (R26)."""


def check_can_act(fighter: Fighter, verb: str, fix: Fix | None, round_end: bool) -> None:
    if not fighter.can_act(round_end):
        held = [effect.name for effect in fighter.character.effects if effect.out]
        wounds = fighter.judged_wounds(round_end)
        state = condition(wounds) if is_down(wounds) else f"out ({listed(held)})"
        raise GmError("against_rules", f"{fighter.name} is {state}, and can't {verb}.", fix=fix)


def check_uses(owner: str, power: Power, wanted: int, fix: Fix) -> None:
    if power.left is not None and power.left < wanted:
        left = f"only {counted(power.left, 'use')}" if power.left else "no uses"
        period = "game session" if power.per == "session" else "fight"
        message = f"{owner}'s {power.name} has {left} left this {period} (R27)."
        raise GmError("against_rules", message, fix=fix)


def check_unblocked(owner: Combatant, power: Power, fix: Fix) -> None:
    if blocker := owner.blocker(power):
        message = f"{owner.name}'s {power.name} is blocked {blocker} (R54)."
        raise GmError("against_rules", message, fix=fix)


def _is_wasted_alone(power: Power) -> bool:
    """Whether its triggers act on those it is used on, and it has no other job."""
    if power.attack or power.heals or power.soak or power.changes_her:
        return False
    # A secret trigger doesn't count, or her phone would give it away by asking for a target.
    of_its_use = all(trigger.event in ("used", "each round", "ends") for trigger in power.when)
    return of_its_use and any(trigger.reaches_others for trigger in power.when)


def _check_targets(owner: str, power: Power, use: Use) -> None:
    what = f"{owner}'s {power.name}"
    needs_one = power.gives or (_is_wasted_alone(power) and not use.force)
    if needs_one and not use.targets and not use.to_attack:
        raise GmError("usage", f"{what} needs a target.", fix=Fix("power_target", power.name))
    if not use.targets or power.gives or power.heals or power.soak:
        return
    if power.attack:
        raise GmError("usage", f"{what} is an attack.", fix=Fix("power_attack", power.name))
    on_use = (trigger for trigger in power.triggers if trigger.event == "used")
    reaches_others = power.has_gifts or any(trigger.reaches_others for trigger in on_use)
    if power.changes_her and not reaches_others:
        hint = "Leave out the target. Using it doesn't cost her attack, so declare that apart."
        raise GmError("usage", f"{what} works on no one else.", hint)


def give(chain: Chain, giver: str, power: Power, targets: Iterable[str]) -> None:
    """Put the power's gifts on its targets. Only a bonus stays with those of an earlier use."""
    if not power.has_gifts:
        return
    if not power.gives:
        for key in holders_of(chain.fighters, giver, power.name):
            effects = chain.fighters[key].character.effects
            kept = (old for old in effects if (old.giver, old.name) != (giver, power.name))
            chain.change(key, effects=tuple(kept))
            chain.reached.add(key)
    for key in targets:
        gifts = gifts_of(power, giver)
        if power.attack and not power.gives:
            gifts = [replace(gift, inflicted=True) for gift in gifts]
        chain.put_effects(key, *gifts)
    chain.follow_gifts(giver)


def _has_changed_anyone(
    chain: Chain, before: Mapping[str, Fighter], user: str, power: Power
) -> bool:
    """Whether using the power did more than spend a use. It is given as it was before."""
    now = chain.power(user, power.name)
    if (power.lasts or power.attack) and replace(now, spent=power.spent) != power:
        return True
    return any(
        fighter.character.effects != before[key].character.effects
        for key, fighter in chain.fighters.items()
    )


def _why_idle(power: Power) -> str:
    if power.form:
        return "is in that form already"
    if power.attack:
        return "it does nothing until she attacks with it"
    if power.heals:
        return "there is no wound to mend"
    if power.lasts:
        return "it was on already"
    if power.triggers:
        return "its triggers find nothing to do"
    return "it has no rules, so what it does is your call"


def _use_power(chain: Chain, use: Use, round_end: bool, fix: Fix) -> None:
    user = chain.fighters[use.user]
    power = user.character.power(use.power)
    if power is None:
        raise GmError("unknown_name", f"{user.name} no longer has {use.power}.", "Leave it out.")
    if use.off:
        chain.tell("stopped", use.user, power.name)
        chain.run(chain.switch(use.user, power.switched(on=False)))
        return
    # Only changing shape spends a form's use, or sets off its triggers (R27).
    in_that_form = power.form and power.on
    if in_that_form and use.to_attack:
        return
    _check_targets(user.name, power, use)
    if not use.force:
        check_can_act(user, f"use {power.name}", fix, round_end)
        check_unblocked(user.as_judged(user.judged_wounds(round_end)), power, fix)
        check_uses(user.name, power, 0 if in_that_form else 1, fix)
    names = tuple(chain.fighters[key].name for key in use.targets)
    before, line = dict(chain.fighters), len(chain.news)
    chain.tell("used", use.user, power.name, targets=names)
    if not in_that_form:
        chain.run(chain.switch(use.user, power.switched(on=True).used_once()))
    give(chain, use.user, power, use.targets)
    # With no target she heals herself, unless the healing comes with an attack's hit.
    used_on = use.targets or ((use.user,) if power.heals and not power.attack else ())
    for key in used_on if power.heals else ():
        chain.heal(key, power.heals)
    if not in_that_form:
        chain.run(chain.used(use.user, power.name, used_on))
    has_news = any(news.kind != "downside" for news in chain.news[line + 1 :])
    if not (has_news or _has_changed_anyone(chain, before, use.user, power)):
        chain.news[line] = replace(chain.news[line], text=_why_idle(power))


def after_uses(
    uses: Iterable[Use], fighters: Mapping[str, Fighter], round_end: bool, fix: Fix, place: int = 0
) -> Chain:
    """What comes of using the powers, in order. `fix` is how the GM can overrule a refusal."""
    chain = Chain(fighters, place)
    for use in uses:
        chain.start_afresh()
        _use_power(chain, use, round_end, fix)
    return chain

"""Using a power (R25 to R27), and the news of all that happens in a round beside its blows."""

from collections.abc import Mapping, Sequence
from typing import Literal

from gmtool.core.combat.effects import Effect, Effects, with_effects
from gmtool.core.combat.fighters import Fighter, close_round
from gmtool.core.combat.powers import Power, Powers, with_power
from gmtool.core.combat.wounds import UNHURT, Boxes, condition, is_down, mend
from gmtool.core.errors import Fix, GmError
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


def _check_targets(owner: str, power: Power, use: Use) -> None:
    what = f"{owner}'s {power.name}"
    if power.gives and not use.targets and not use.to_attack:
        raise GmError("usage", f"{what} needs a target.", fix=Fix("power_target", power.name))
    if not use.targets or power.gives or power.heals:
        return
    if power.attack:
        raise GmError("usage", f"{what} is an attack.", fix=Fix("power_attack", power.name))
    if power.changes_her:
        hint = "Leave out the target. Using it doesn't cost her attack, so declare that apart."
        raise GmError("usage", f"{what} works on no one else.", hint)


def _effects_given(power: Power, giver: str) -> list[Effect]:
    """The effects that the power puts on each of its targets."""
    rounds = power.rounds or None
    return [
        Effect(power.name, modifier, on, rounds, giver=giver)
        for on, modifier in power.gives.items()
    ]


def without_lapsed_gifts(effects: Effects, giver: str, powers: Powers) -> Effects:
    """What a power gave ends with it (R25)."""
    on = {power.name for power in powers if power.on and power.gives}
    return tuple(effect for effect in effects if effect.giver != giver or effect.name in on)


def after_use(
    use: Use, fighters: Mapping[str, Fighter], round_end: bool, fix: Fix
) -> dict[str, Fighter]:
    """Everyone, once the power is used. `fix` is how the GM can overrule a refusal."""
    user = fighters[use.user]
    power = user.character.power(use.power)
    if power is None:
        raise GmError("unknown_name", f"{user.name} no longer has {use.power}.", "Leave it out.")
    if use.to_attack and power.on:
        return dict(fighters)
    if use.off:
        return _with_users_power(fighters, use.user, power.switched(on=False))
    _check_targets(user.name, power, use)
    if not use.force:
        check_can_act(user, f"use {power.name}", fix, round_end)
        check_uses(user.name, power, 1, fix)
    power = power.switched(on=True).used_once()
    after = _with_users_power(fighters, use.user, power)
    for key in use.targets:
        if power.gives:
            effects = with_effects(after[key].character.effects, *_effects_given(power, use.user))
            after[key] = after[key].changed(effects=effects)
        if power.heals:
            after[key] = _healed(after[key], power.heals)
    # With no target she heals herself, unless the healing comes with an attack's hit.
    if power.heals and not use.targets and not power.attack:
        after[use.user] = _healed(after[use.user], power.heals)
    return after


def _with_users_power(
    fighters: Mapping[str, Fighter], user: str, power: Power
) -> dict[str, Fighter]:
    """Everyone, once the user's power is in this state and what she no longer gives has ended."""
    powers = with_power(fighters[user].character.powers, power)
    after = {**fighters, user: fighters[user].changed(powers=powers)}
    for key, fighter in after.items():
        kept = without_lapsed_gifts(fighter.character.effects, user, powers)
        if kept != fighter.character.effects:
            after[key] = fighter.changed(effects=kept)
    return after


def _healed(fighter: Fighter, steps: int) -> Fighter:
    wounds = mend(fighter.character.track, fighter.character.wounds, steps)
    return fighter.changed(wounds=wounds).with_stance(began=None)


@value_class
class Happening:
    """One piece of news: what befell the fighter of that name, other than a blow."""

    kind: Literal["used", "stopped", "unused", "mended", "ended"]
    name: str
    what: str = ""
    """The power or effect."""
    targets: tuple[str, ...] = ()
    wounds: Boxes = UNHURT


def _news_of_healing(
    before: Mapping[str, Fighter], after: Mapping[str, Fighter]
) -> list[Happening]:
    return [
        Happening("mended", fighter.name, wounds=fighter.character.wounds)
        for key, fighter in after.items()
        if fighter.character.wounds != before[key].character.wounds
    ]


def news_of_uses(
    uses: Sequence[Use], before: Mapping[str, Fighter], after: Mapping[str, Fighter]
) -> list[Happening]:
    if not uses:
        return []
    news = []
    for use in uses:
        user = before[use.user]
        power = user.character.power(use.power)
        was_in_form = use.to_attack and power and power.on
        if use.off:
            news.append(Happening("stopped", user.name, use.power))
        elif not was_in_form:
            targets = tuple(before[key].name for key in use.targets)
            news.append(Happening("used", user.name, use.power, targets))
    return news + _news_of_healing(before, after)


def close_round_for_all(
    fighters: Mapping[str, Fighter],
) -> tuple[dict[str, Fighter], list[Happening]]:
    """Close the round for everyone. Returns them afterward, and the news of it."""
    after = {key: close_round(fighter) for key, fighter in fighters.items()}
    ended = []
    for key, fighter in fighters.items():
        ended += _news_of_endings(fighter, after[key])
        powers = after[key].character.powers
        if powers != fighter.character.powers:
            for other_key, other in after.items():
                kept = without_lapsed_gifts(other.character.effects, key, powers)
                after[other_key] = other.changed(effects=kept)
    return after, _news_of_healing(fighters, after) + ended


def _news_of_endings(before: Fighter, after: Fighter) -> list[Happening]:
    """Her powers and effects that ran out with the round. A given effect is its giver's news."""
    lasting = {effect.name for effect in after.character.effects}
    names = [power.name for power in before.character.powers if power.rounds_left == 1]
    for effect in before.character.effects:
        if effect.name not in lasting and not effect.giver:
            names.append(effect.name)
    return [Happening("ended", before.name, name) for name in dict.fromkeys(names)]

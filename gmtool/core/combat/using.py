"""Using a power: switching it on or off, and what it does for others (R25 to R27)."""

from collections.abc import Mapping

from gmtool.core.combat.effects import Effect, Effects, with_effects
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.healing import mend
from gmtool.core.combat.powers import Power, Powers, with_power
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.errors import Fix, GmError
from gmtool.core.frozen import frozen
from gmtool.core.text.phrases import counted, listed


@frozen
class Use:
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


def _gifts(power: Power, giver: str) -> list[Effect]:
    rounds = power.rounds or None
    return [Effect(power.name, n, on, rounds, giver=giver) for on, n in power.gives.items()]


def without_lapsed_gifts(effects: Effects, giver: str, powers: Powers) -> Effects:
    """What a power gave ends with it (R25)."""
    on = {power.name for power in powers if power.on and power.gives}
    return tuple(effect for effect in effects if effect.giver != giver or effect.name in on)


def after_use(
    use: Use, fighters: Mapping[str, Fighter], round_end: bool, fix: Fix
) -> dict[str, Fighter]:
    """Everyone, once the power is used. `fix` is how the GM can overrule a refusal."""
    now, user = dict(fighters), fighters[use.user]
    if (power := user.character.power(use.power)) is None:
        raise GmError("unknown_name", f"{user.name} no longer has {use.power}.", "Leave it out.")
    if use.to_attack and power.on:
        return now
    if not use.off:
        _check_targets(user.name, power, use)
        if not use.force:
            check_can_act(user, f"use {power.name}", fix, round_end)
            check_uses(user.name, power, 1, fix)
    power = power.switched(on=False) if use.off else power.switched(on=True).used_once()
    powers = with_power(user.character.powers, power)
    now[use.user] = user.changed(powers=powers)
    for key, one in now.items():
        kept = without_lapsed_gifts(one.character.effects, use.user, powers)
        now[key] = one if kept == one.character.effects else one.changed(effects=kept)
    for key in () if use.off else use.targets or (use.user,):
        own = now[key].character
        if power.gives and use.targets:
            now[key] = now[key].changed(effects=with_effects(own.effects, *_gifts(power, use.user)))
        if power.heals and (use.targets or not power.attack):
            healed = mend(own.track, own.wounds, power.heals)
            now[key] = now[key].changed(wounds=healed).standing(began=None)
    return now

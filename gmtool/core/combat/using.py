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
            now[key] = now[key].changed(wounds=healed).with_stance(began=None)
    return now


@value_class
class Happening:
    kind: Literal["used", "stopped", "unused", "mended", "ended"]
    name: str
    what: str = ""
    """The power or effect."""
    targets: tuple[str, ...] = ()
    wounds: Boxes = UNHURT


def _mended(before: Mapping[str, Fighter], after: Mapping[str, Fighter]) -> list[Happening]:
    changed = (
        one for key, one in after.items() if one.character.wounds != before[key].character.wounds
    )
    return [Happening("mended", one.name, wounds=one.character.wounds) for one in changed]


def news_of_uses(
    uses: Sequence[Use], before: Mapping[str, Fighter], after: Mapping[str, Fighter]
) -> list[Happening]:
    news = []
    for use in uses:
        user, targets = before[use.user], tuple(before[key].name for key in use.targets)
        if use.off:
            news.append(Happening("stopped", user.name, use.power))
        elif not (use.to_attack and (power := user.character.power(use.power)) and power.on):
            news.append(Happening("used", user.name, use.power, targets))
    return news + _mended(before, after) if uses else []


def close_all(fighters: Mapping[str, Fighter]) -> tuple[dict[str, Fighter], list[Happening]]:
    """Close the round for everyone."""
    after = {key: close_round(fighter) for key, fighter in fighters.items()}
    ended = []
    for key, fighter in fighters.items():
        one, left = fighter.character, {effect.name for effect in after[key].character.effects}
        over = [power.name for power in one.powers if power.rounds_left == 1]
        over += [
            effect.name for effect in one.effects if effect.name not in left and not effect.giver
        ]
        ended += [Happening("ended", one.name, what) for what in dict.fromkeys(over)]
        if one.powers != (powers := after[key].character.powers):
            for other, now in after.items():
                kept = without_lapsed_gifts(now.character.effects, key, powers)
                after[other] = now.changed(effects=kept)
    return after, _mended(fighters, after) + ended

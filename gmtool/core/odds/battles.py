"""Simulated fights: by the fast kernel where it models everyone, and otherwise by real rounds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import partial
from typing import Any

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.exchange import Exchange, Strike
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.powers import Power
from gmtool.core.combat.rounds import resolve
from gmtool.core.combat.wounds import is_down
from gmtool.core.odds.simulation import MOST_ROUNDS, Battle, Ending, result_for

MODELED = {
    Power: "name text gm_text downside gm_downside bonuses cost on revealed",
    Effect: "name modifier on rounds",
    Stance: "tactics carry spent defended attacked hidden began",
}
"""What the kernel and the exact duel know of. Any other field in use takes the general way."""


def is_modeled(fighter: Fighter) -> bool:
    parts: tuple[Any, ...] = (fighter.stance, *fighter.character.powers, *fighter.character.effects)
    return all(
        one.name in MODELED.get(type(part), "").split()
        or getattr(part, one.name) in (one.default, {})
        for part in parts
        for one in fields(part)
    )


def play_by_rounds(
    first: Sequence[Fighter],
    second: Sequence[Fighter],
    method: str,
    round_end: bool,
    random: Callable[[], float],
) -> Ending:
    """The same fight as `Battle` plays, by the code that plays a real one."""
    now: Mapping[str, Fighter] = {str(at): one for at, one in enumerate((*first, *second))}
    sides = list(now)[: len(first)], list(now)[len(first) :]
    for rounds in range(MOST_ROUNDS + 1):
        ours, theirs = (
            [key for key in side if not is_down(now[key].judged_wounds(round_end))]
            for side in sides
        )
        if not (ours and theirs) or rounds == MOST_ROUNDS:
            break
        strikes = tuple(
            Strike(key, ((foes[int(random() * len(foes))],),))
            for side, foes in ((ours, theirs), (theirs, ours))
            for key in side
            if not now[key].stance.attacked
        )
        exchange = Exchange("round", strikes, int(random() * 2**48), {}, True, method, round_end)
        now = resolve(exchange, now).fighters
    fallen = (int(key) for key, one in now.items() if one.character.pc and one.character.down)
    result = "unfinished" if ours and theirs else result_for(ours, theirs)
    return Ending(result, rounds, tuple(fallen))


def battle(
    first: Sequence[Fighter], second: Sequence[Fighter], method: str, round_end: bool
) -> Callable[[Callable[[], float]], Ending]:
    """A function that plays one fight, given a source of random numbers."""
    if all(map(is_modeled, (*first, *second))):
        return Battle(first, second, method, round_end).play
    return partial(play_by_rounds, first, second, method, round_end)

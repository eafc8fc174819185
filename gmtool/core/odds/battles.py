"""Choosing how a fight is played: by a fast kernel that models everyone, or else by real rounds."""

from dataclasses import fields
from functools import partial
from typing import Any, NamedTuple

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.powers import Power
from gmtool.core.games.registry import game_part
from gmtool.core.odds.duel import Duel, DuelOdds, TradedDuel
from gmtool.core.odds.habits import Lineup
from gmtool.core.odds.real_rounds import play_by_rounds
from gmtool.core.odds.simulation import Battle, Play

MODELED = {
    Power: "name text gm_text downside gm_downside bonuses cost on revealed told ratings form "
    "extra_attacks regen heals against gives attack uses per spent rounds rounds_left "
    "unless only busy immune area stacks",
    Attack: "label attribute discipline weapon vs kind nonlethal inflicts also odf shot",
    Effect: "name modifier on rounds out giver inflicted waiting wound powerless source stacks",
    Stance: "tactics carry spent defended attacked hidden began more_attacks side warned",
}
"""The fields that the kernels know of. A fight that uses any other is played by real rounds."""


class Kernel(NamedTuple):
    """The fast players of one kind of round: for whole fights, and for exact duels."""

    battle: type[Battle]
    duel: type[Duel[Any]]


def _kernel(fighter: Fighter) -> Kernel:
    if not fighter.rules.own_rounds:
        return Kernel(Battle, TradedDuel)
    own: Kernel = game_part(fighter.character.game, "gmtool.core.games.{}.odds", "KERNEL")
    return own


def is_modeled(fighter: Fighter) -> bool:
    character = fighter.character
    effects = (
        *character.effects,
        *(attack.effect for attack in character.all_attacks if attack.effect),
    )
    parts: tuple[Any, ...] = (fighter.stance, *character.powers, *character.all_attacks, *effects)
    return not character.minds_wounds and all(
        field.name in MODELED.get(type(part), "").split()
        or getattr(part, field.name) in (field.default, {})
        for part in parts
        for field in fields(part)
    )


def _gift_can_be_blocked(lineup: Lineup) -> bool:
    """That would change one fighter by what befalls another, and a kernel keeps them apart."""
    characters = [fighter.character for fighter in lineup.fighters]
    held = [effect for character in characters for effect in character.effects]
    dealt = [attack.effect for character in characters for attack in character.all_attacks]
    givers = {effect.giver for effect in held}.intersection(lineup.keys)
    powers = (power for character in characters for power in character.powers)
    return bool(givers) and (
        any(effect and effect.powerless for effect in (*held, *dealt))
        or any(power.gives and (power.unless or power.only) for power in powers)
    )


def has_kernel(lineup: Lineup) -> bool:
    return all(map(is_modeled, lineup.fighters)) and not _gift_can_be_blocked(lineup)


def battle(lineup: Lineup) -> Play:
    """The quickest way to play fights between these sides, who must all be of one game."""
    if has_kernel(lineup):
        return _kernel(lineup.fighters[0]).battle(lineup).play
    return partial(play_by_rounds, lineup)


def exact_duel(lineup: Lineup) -> DuelOdds | None:
    """The exact odds of two who are at the top of a round, or None if they must be simulated."""
    return _kernel(lineup.fighters[0]).duel(lineup).odds() if has_kernel(lineup) else None

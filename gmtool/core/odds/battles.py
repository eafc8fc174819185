"""Choosing how a fight is played: by a fast kernel that models everyone, or else by real rounds."""

from collections.abc import Mapping
from dataclasses import fields
from functools import partial
from typing import Any, NamedTuple

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.exchange import Exchange, Strike, ready_fighters
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.powers import Power
from gmtool.core.combat.rounds import resolve
from gmtool.core.combat.using import Use
from gmtool.core.games.registry import game_part
from gmtool.core.odds.duel import Duel, DuelOdds, TradedDuel
from gmtool.core.odds.habits import Lineup, with_effects_held
from gmtool.core.odds.simulation import MOST_ROUNDS, Battle, Ending, Play, Random, result_for

MODELED = {
    Power: "name text gm_text downside gm_downside bonuses cost on revealed told ratings form "
    "extra_attacks regen heals against gives attack uses per spent rounds rounds_left",
    Attack: "label attribute discipline weapon vs kind nonlethal inflicts also odf",
    Effect: "name modifier on rounds out giver inflicted waiting",
    Stance: "tactics carry spent defended attacked hidden began more_attacks side",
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
    return all(
        field.name in MODELED.get(type(part), "").split()
        or getattr(part, field.name) in (field.default, {})
        for part in parts
        for field in fields(part)
    )


def play_by_rounds(lineup: Lineup, random: Random) -> Ending:
    """The same fight as `Battle` plays, by the code that plays a real one."""
    # No sheet's key has a slash, so none of these is taken for an effect's giver.
    settings, keys = lineup.settings, [f"odds/{place}" for place in range(len(lineup.fighters))]
    now: Mapping[str, Fighter] = dict(zip(keys, lineup.fighters, strict=True))

    def able(fighters: Mapping[str, Fighter], *, waiting: bool) -> list[list[int]]:
        """Those of each side who can act. With `waiting`, this round's harm doesn't count yet."""
        if not waiting:
            fighters = {key: with_effects_held(fighter) for key, fighter in fighters.items()}
        return [
            [place for place in side if fighters[keys[place]].can_act(waiting)]
            for side in lineup.sides
        ]

    def down(fighters: Mapping[str, Fighter]) -> set[int]:
        everyone = (fighter.character for fighter in fighters.values())
        return {
            place for place, character in enumerate(everyone) if character.pc and character.down
        }

    rounds, fallen = 0, down(now)
    ours, theirs = able(now, waiting=settings.round_end)
    while ours and theirs and rounds < MOST_ROUNDS:
        uses = tuple(
            Use(keys[place], power, force=True)
            for place in (*ours, *theirs)
            for power in lineup.habits[place].powers_to_use(now[keys[place]].character)
        )
        now = ready_fighters(Exchange("round", (), 0, uses=uses), now)
        seen = [lineup.profile(place, now[key]) for place, key in enumerate(keys)]
        strikes = []
        for side, foes in ((ours, theirs), (theirs, ours)):
            for place in side:
                fighter = now[keys[place]]
                for _ in range(fighter.attacks_left):
                    own = lineup.profile(place, fighter)
                    choice, targets = lineup.aim(place, own, foes, seen, random())
                    aimed = tuple((keys[target],) for target in targets)
                    strikes.append(Strike(keys[place], aimed, own.attacks[choice].label))
                    fighter = fighter.after_attack(own.attacks[choice])
        exchange = Exchange(
            "round",
            tuple(strikes),
            int(random() * 2**48),
            in_fight=True,
            method=settings.method,
            round_end=settings.round_end,
            graze=settings.graze,
        )
        resolution = resolve(exchange, now)
        rounds, now = rounds + 1, resolution.fighters
        fallen |= down(resolution.unclosed)
        # A side that has no one left has lost, before anyone regenerates.
        ours, theirs = able(resolution.unclosed, waiting=False)
        if ours and theirs:
            ours, theirs = able(now, waiting=False)
    return Ending(result_for(first=bool(ours), second=bool(theirs)), rounds, tuple(sorted(fallen)))


def has_kernel(lineup: Lineup) -> bool:
    return all(map(is_modeled, lineup.fighters))


def battle(lineup: Lineup) -> Play:
    """The quickest way to play fights between these sides, who must all be of one game."""
    if has_kernel(lineup):
        return _kernel(lineup.fighters[0]).battle(lineup).play
    return partial(play_by_rounds, lineup)


def exact_duel(lineup: Lineup) -> DuelOdds | None:
    """The exact odds of two who are at the top of a round, or None if they must be simulated."""
    return _kernel(lineup.fighters[0]).duel(lineup).odds() if has_kernel(lineup) else None

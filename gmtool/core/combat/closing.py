"""The close of a round (R51, R52), and what a fighter's leaving the fight ends."""

from collections.abc import Collection, Iterable, Mapping

from gmtool.core.combat.effects import Effects, after_fight, after_round, held_for_close, wounding
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.firing import Cause, Chain
from gmtool.core.combat.news import Firing
from gmtool.core.combat.powers import Powers, powers_after_fight, powers_after_round
from gmtool.core.games.characters import Combatant, remembered


def close_round_for_all(fighters: Mapping[str, Fighter], onlookers: Collection[str] = ()) -> Chain:
    """Close the round. A trigger can reach the `onlookers`, but no round passes for them."""
    chain = Chain(fighters, place=None)
    lively = []
    for key, fighter in fighters.items():
        if key in onlookers:
            continue
        character = fighter.character
        chain.fighters[key] = Fighter(character, fighter.next_stance)
        if character.effects or character.powers:
            lively.append(key)
    for key in lively:
        effects = chain.fighters[key].character.effects
        if any(effect.waiting for effect in effects):
            chain.change(key, effects=held_for_close(effects))
        else:
            chain.follow_gifts(key)  # This round's wounds count now, under any house rule.
    chain.extra_round = 1
    # Taken first, so that an effect which one of these wounds sets off waits for the next close.
    wounds = [(key, wounding(chain.fighters[key].character.effects)) for key in lively]
    for key, effects_that_wound in wounds:
        for name, level in effects_that_wound:
            deed = chain.mark(key, level)
            chain.tell("wounded", key, name, firing=Firing(deed.who, name, (deed,)))
            if deed.marked:
                chain.fire(Cause("is wounded", key, level=deed.marked))
    for key in lively:
        chain.fire(Cause("each round", key))
    for key in lively:
        chain.fire(Cause("each round", key, regenerating=True))
    chain.extra_round = 0
    _count_down(chain, [key for key in fighters if key not in onlookers])
    return chain


@remembered
def _has_timers(character: Combatant) -> bool:
    timed_effects = (effect.rounds is not None or effect.waiting for effect in character.effects)
    return any(timed_effects) or any(power.rounds_left for power in character.powers)


@remembered
def _a_round_later(character: Combatant) -> tuple[Effects, Powers]:
    return after_round(character.effects), powers_after_round(character.powers)


def _count_down(chain: Chain, keys: Iterable[str]) -> None:
    """Everything counts down together. Then each fighter's endings take their course."""
    before = ((key, chain.fighters[key].character) for key in keys)
    timed = {key: one for key, one in before if (one.effects or one.powers) and _has_timers(one)}
    if not timed:
        return
    endings = {
        key: [chain.ending(key, power) for power in character.powers if power.rounds_left == 1]
        for key, character in timed.items()
    }
    for key, character in timed.items():
        effects, powers = _a_round_later(character)
        chain.fighters[key] = chain.fighters[key].changed(effects=effects, powers=powers)
    lasting = {
        key: {effect.name for effect in chain.fighters[key].character.effects} for key in timed
    }
    # A gift that runs out does so however the round went, so its holder isn't `reached`.
    reached = set(chain.reached)
    for key in timed:
        chain.follow_gifts(key)
    chain.reached = reached
    for key, character in timed.items():
        for cause in endings[key]:
            chain.tell("ended", key, cause.power)
            chain.run(chain.ended(cause))
        # A given effect's end is its giver's news.
        own = dict.fromkeys(effect.name for effect in character.effects if not effect.giver)
        told = {cause.power for cause in endings[key]}
        for name in own:
            if name not in lasting[key] and name not in told:
                chain.tell("ended", key, name)


def close_round(fighter: Fighter) -> Fighter:
    """The fighter after a round's close, if there is no one else to reckon with."""
    return close_round_for_all({"/": fighter}).fighters["/"]


def after_leaving(fighters: Mapping[str, Fighter], leaving: Collection[str]) -> Chain:
    """Their timed powers end, and then their timed and inflicted effects (R25, R32)."""
    chain = Chain(fighters)
    for key in leaving:
        for name in [power.name for power in fighters[key].character.powers if power.timed]:
            chain.run(chain.switch(key, chain.power(key, name).switched(on=False)))
    for key in leaving:
        character = chain.fighters[key].character
        effects, powers = after_fight(character.effects), powers_after_fight(character.powers)
        chain.change(key, effects=effects, powers=powers)
    return chain

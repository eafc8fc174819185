"""What a blow, and then its whole attack, set off (R49, R56)."""

from collections.abc import Sequence

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.exchange import Blow
from gmtool.core.combat.firing import Cause, Chain
from gmtool.core.combat.powers import attack_kind
from gmtool.core.combat.using import give
from gmtool.core.value_class import replace


def after_blow(chain: Chain, blow: Blow, attack: Attack) -> Chain:
    """The attacker's triggers fire, then the defender's, and then any emptied pool ends."""
    attacker, defender = blow.attacker.key, blow.defender.key
    if blow.outcome == "miss":
        chain.fire(Cause("misses", attacker, (defender,), attack.label))
    if blow.outcome != "hit":
        return chain
    for soak in blow.soaked:
        chain.put_power(soak.owner, replace(chain.power(soak.owner, soak.power), pool=soak.left))
        chain.reached.add(soak.owner)
    chain.fire(Cause("hits", attacker, (defender,), attack.label))
    causes = [Cause("is hit", defender, (attacker,), kind=attack_kind(attack))]
    if blow.marked:
        causes.append(Cause("is wounded", defender, (attacker,), level=blow.marked))
    chain.fire(*causes)
    for soak in blow.soaked:
        power = chain.power(soak.owner, soak.power)
        if power.on and not power.pool:
            chain.tell("ended", soak.owner, power.name)
            chain.run(chain.switch(soak.owner, power.switched(on=False)))
    return chain


def after_attack(chain: Chain, blows: Sequence[Blow], attack: Attack) -> Chain:
    """Its power has been used, unless the attack was lost. A form is used by taking it (R27)."""
    key = blows[0].attacker.key
    power = chain.fighters[key].character.power_behind(attack)
    if power is None or all(blow.outcome == "lost" for blow in blows):
        return chain
    made = [blow for blow in blows if blow.outcome in ("hit", "miss")]
    hit = dict.fromkeys(blow.defender.key for blow in made if blow.outcome == "hit")
    if hit and power.on and not (power.gives or power.soak):
        give(chain, key, power, hit)  # Its later triggers act on those whom it last hit.
    if not power.form:
        chain.run(chain.used(key, power.name, dict.fromkeys(blow.defender.key for blow in made)))
    return chain

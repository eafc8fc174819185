"""What players may see of a character and her rolls: an allow-list, with nothing deleted."""

from typing import Any

from gmtool.core.combat.attacks import Attack, Orders
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.exchange import defense_plan, offense_plan
from gmtool.core.combat.fighters import Fighter, Stance
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import condition
from gmtool.core.counters import Counters
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import CheckOptions, combat_rules, rules_of
from gmtool.core.settings import Settings
from gmtool.core.value_class import value_class

_OF_A_PC = ("name", "player", "active", "notes", "counters")
_OF_A_PC_WHO_FIGHTS = ("gifts", "faults", "attacks", "usual", "defense", "track", "wounds", "side")
_OF_A_PCS_EFFECT = ("name", "modifier", "on", "rounds", "out", "inflicted", "waiting")
_OF_A_PCS_POWER = (
    *("bonuses", "ratings", "form", "extra_attacks", "regen", "heals", "gives", "attack"),
    *("cost", "on", "uses", "per", "spent", "rounds", "rounds_left"),
)


@value_class
class PublicSheet:
    name: str
    game: str
    condition: str
    """In words. Empty in a game with no wound tracks."""
    powers: tuple[Power, ...]
    traits: Character | None
    """A PC's own sheet, rebuilt without the GM's text. An NPC's ratings are never shown."""
    down: bool
    out: bool
    counters: Counters


def _only(value: object, *names: str) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def _public_power(power: Power, *, pc: bool) -> Power:
    """Revealed secrets join the players' text, so the GM-only fields are always empty."""

    def told(text: str, secret: str) -> str:
        return "\n".join(filter(None, (text, secret if power.revealed else "")))

    return Power(
        power.name,
        text=told(power.text, power.gm_text),
        downside=told(power.downside, power.gm_downside),
        against=power.against if power.revealed else {},  # Even a PC's own (R31).
        **(_only(power, *_OF_A_PCS_POWER) if pc else {}),
    )


def public_stance(stance: Stance) -> Stance:
    return Stance(**_only(stance, "carry", "spent", "defended", "began"))


def public_sheet(one: Character) -> PublicSheet:
    own = _only(one, *_OF_A_PC, *rules_of(one.game).public_fields)
    own["effects"] = tuple(Effect(**_only(effect, *_OF_A_PCS_EFFECT)) for effect in one.effects)
    state = ""
    if isinstance(one, Combatant):
        own |= _only(one, *_OF_A_PC_WHO_FIGHTS)
        # Even the name of an NPC's power is a secret, until the GM reveals it.
        known = (power for power in one.powers if one.pc or power.revealed)
        own["powers"] = tuple(_public_power(power, pc=one.pc) for power in known)
        state = condition(one.wounds)
    traits = type(one)(**own) if one.pc else None
    powers, counters = own.get("powers", ()), tuple(c for c in one.counters if one.pc or c.public)
    return PublicSheet(one.name, one.game, state, powers, traits, one.down, one.out, counters)


@value_class
class Ready:
    settings: Settings
    stance: Stance = Stance()

    def check(self, one: Character, word: str) -> RollPlan:
        """`word` names one of her attributes or specialties."""
        rules = rules_of(one.game)
        traits = [[word], []] if word in rules.attributes(one) else [[], [word]]
        options = CheckOptions(self.settings.method, rules.ladder(self.settings.ladder))
        return rules.check_plan(one, traits, options, lambda _: None)

    def offense(self, one: Combatant, attack: Attack) -> RollPlan:
        fighter = Fighter(one, self.stance)
        wounds = fighter.judged_wounds(self.settings.round_end)
        return offense_plan(fighter, Orders(), wounds, self.settings.method, attack)

    def defense(self, one: Combatant) -> RollPlan:
        """Her next, against a plain blow."""
        fighter = Fighter(one, self.stance)
        wounds, plain = fighter.judged_wounds(self.settings.round_end), fighter.rules.plain_attack
        return defense_plan(fighter, Orders(), wounds, self.settings.method, plain)[0]


def attacks_of(one: Combatant) -> list[Attack]:
    """All that she can make, the usual one first."""
    rules = combat_rules(one)
    usual = rules.find_attack(one, None)
    armed = (power for power in one.powers if power.on or not power.form)
    attacks = [*(one.attacks or [rules.plain_attack]), *(p.attack for p in armed if p.attack)]
    return sorted(attacks, key=lambda attack: attack != usual)

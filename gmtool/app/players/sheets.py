"""What players may see of a character and her rolls: an allow-list, with nothing deleted."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gmtool.core.combat.attacks import Attack, Orders
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.exchange import defense_plan, offense_plan
from gmtool.core.combat.fighters import Fighter, Stance, default_portion
from gmtool.core.combat.power_parts import PARTS, Seen
from gmtool.core.combat.powers import Power
from gmtool.core.combat.reveals import as_told
from gmtool.core.combat.triggers import Trigger
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.counters import Counters
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import CheckOptions, combat_rules, rules_of
from gmtool.core.settings import Settings
from gmtool.core.text.phrases import listed, present
from gmtool.core.value_class import value_class

_OF_A_PC = ("name", "player", "active", "notes")
_OF_A_PC_WHO_FIGHTS = ("gifts", "faults", "attacks", "usual", "defense", "track", "wounds", "side")
_OF_A_PCS_EFFECT = (
    "name",
    "modifier",
    "on",
    "rounds",
    "out",
    "inflicted",
    "waiting",
    "wound",
    "powerless",
    "stacks",
    "suspended",
)
_OF_A_PCS_POWER = ("bonuses", "ratings", "cost", "on", "per", "spent", "rounds_left", "pool")
"""And the parts whose rows say so."""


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


def _parts_seen(power: Power, seen: Seen) -> dict[str, Any]:
    return {part.key: part.value(power) for part in PARTS if part.seen == seen and not part.rides}


def _known_triggers(triggers: Iterable[Trigger]) -> tuple[Trigger, ...]:
    """One trigger for each event. What it says is for the GM alone, even once it is known."""
    by_cause: dict[object, Trigger] = {}
    for trigger in triggers:
        earlier = by_cause[trigger.cause].actions if trigger.cause in by_cause else ()
        unsaid = (action for action in trigger.actions if action.verb != "say")
        by_cause[trigger.cause] = replace(trigger, actions=(*earlier, *unsaid))
    return tuple(trigger for trigger in by_cause.values() if trigger.actions)


def _public_power(power: Power, *, pc: bool) -> Power:
    """Revealed secrets join the players' text, so the GM-only fields are always empty."""
    texts, downsides = [power.text], [power.downside]
    shown: dict[str, Any] = {}
    if pc:
        shown |= _only(power, *_OF_A_PCS_POWER) | _parts_seen(power, "on_a_pc")
    if power.revealed:
        told = as_told(power)
        shown |= _parts_seen(told, "once_revealed")
        texts.append(told.gm_text)
        downsides.append(told.gm_downside)
    shown["when"] = _known_triggers((*shown.get("when", ()), *shown.pop("gm_when", ())))
    text, downside = "\n".join(present(*texts)), "\n".join(present(*downsides))
    return Power(power.name, text=text, downside=downside, **shown)


def public_stance(stance: Stance) -> Stance:
    return Stance(**_only(stance, "carry", "spent", "defended", "began"))


def public_sheet(character: Character) -> PublicSheet:
    own = _only(character, *_OF_A_PC, *rules_of(character.game).public_fields)
    own["counters"] = tuple(
        counter for counter in character.counters if counter.is_seen(of_pc=character.pc)
    )
    own["effects"] = tuple(
        Effect(**_only(effect, *_OF_A_PCS_EFFECT)) for effect in character.effects
    )
    in_words = ""
    if isinstance(character, Combatant):
        own |= _only(character, *_OF_A_PC_WHO_FIGHTS)
        # Even the name of an NPC's power is a secret, until the GM reveals it.
        known = (power for power in character.powers if character.pc or power.revealed)
        own["powers"] = tuple(_public_power(power, pc=character.pc) for power in known)
        in_words = condition(character.wounds)
    traits = type(character)(**own) if character.pc else None
    return PublicSheet(
        character.name,
        character.game,
        condition=in_words,
        powers=own.get("powers", ()),
        traits=traits,
        down=character.down,
        out=character.out,
        counters=own["counters"],
    )


@value_class
class Ready:
    """Plans the rolls that a character would make now, for a player to see them coming."""

    settings: Settings
    stance: Stance = Stance()

    def check(self, character: Character, word: str) -> RollPlan:
        """`word` names one of her attributes or specialties."""
        rules = rules_of(character.game)
        traits = [[word], []] if word in rules.attributes(character) else [[], [word]]
        options = CheckOptions(self.settings.method, rules.ladder(self.settings.ladder))
        return rules.check_plan(character, traits, options, lambda _: None)

    def offense(self, character: Combatant, attack: Attack) -> RollPlan:
        fighter = Fighter(character, self.stance)
        wounds = fighter.judged_wounds(self.settings.round_end)
        return offense_plan(fighter, Orders(), wounds, self.settings.method, attack)

    def defense(self, character: Combatant, trait: str = "") -> RollPlan:
        """Her next defense, against a plain blow or one that is aimed at a `trait`."""
        fighter = Fighter(character, self.stance)
        wounds = fighter.judged_wounds(self.settings.round_end)
        attack = replace(fighter.rules.plain_attack, vs=trait)
        return defense_plan(fighter, Orders(), wounds, self.settings.method, attack)[0]

    def unusual_speed(self, character: Combatant) -> tuple[int | None, int]:
        """Her next defense's share of this round's Speed, unless that is all, and her carry."""
        fighter = Fighter(character, self.stance)
        if not fighter.rules.splits_speed or not fighter.can_act(self.settings.round_end):
            return None, 0
        portion = default_portion(fighter)
        return None if portion == fighter.speed else portion, fighter.carry

    def barred(self, character: Combatant, attack: Attack) -> str:
        """Why she can't make the attack now, as in `off`, or nothing if she can."""
        fighter = Fighter(character, self.stance)
        wounds = fighter.judged_wounds(self.settings.round_end)
        if is_down(wounds):
            return condition(wounds)
        if character.out:
            return listed(effect.name for effect in character.effects if effect.out)
        character = fighter.as_judged(wounds)
        if busy := character.busy_with:
            return f"busy with {busy.name}"
        power = character.power_behind(attack)
        if power is None:
            return ""
        if blocker := character.blocker(power):
            return f"blocked {blocker}"
        if power.left == 0 and not power.form:
            return "no uses left"
        return "" if power.on else "off"


def attacks_of(character: Combatant) -> list[Attack]:
    """Her attacks in the form that she is in, the usual one first."""
    rules = combat_rules(character)
    usual = rules.find_attack(character, None)
    attacks = list(character.attacks or [rules.plain_attack])
    for power in character.powers:
        if power.attack and (power.on or not power.form):
            attacks.append(power.attack)
    return sorted(attacks, key=lambda attack: attack != usual)

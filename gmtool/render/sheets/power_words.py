"""What a power does, in plain words, for every kind of sheet."""

from dataclasses import replace

from gmtool.core.combat.attacks import Attack, factor_text
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.power_parts import PARTS, Part, blocker_words, scope_words
from gmtool.core.combat.powers import Power
from gmtool.core.combat.reveals import as_untold
from gmtool.core.combat.triggers import Action, Trigger
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import capitalized
from gmtool.core.text.phrases import counted, listed, present, signed
from gmtool.render.tracks import effect_text, wounded_words


def attack_text(attack: Attack) -> str:
    kind = f" ({attack.kind})" if attack.kind else ""
    label = "" if attack.label == attack.attribute and not kind else f"{attack.label}{kind}: "
    return label + _rolled(attack)


def _rolled(attack: Attack) -> str:
    if attack.odf:
        weapon = f"ODF {factor_text(attack.odf)}"
    else:
        weapon = signed(attack.weapon) if attack.weapon else ""
    return ", ".join(present(capitalized(attack.attribute), attack.discipline, weapon, attack.shot))


def bonus_words(power: Power, ladder: str = "standard") -> list[str]:
    ratings = [
        f"{attribute.title()} is {rung_word(rating, ladder)}"
        for attribute, rating in power.ratings.items()
    ]
    return [*ratings, *scope_words(power.bonuses)]


def _effect_words(power: Power, effect: Effect, *, wounds: bool) -> str:
    span = f"for {counted(power.rounds, 'round')}" if power.rounds else "for the fight"
    wound = "beside the wound" if wounds else "and no wound"
    return f"a hit inflicts {effect_text(effect)} {span}, {wound}"


def event_words(trigger: Trigger, power: Power) -> str:
    match trigger.event:
        case "used":
            return "when it is used"
        case "hits" | "misses":
            return f"when {'it' if power.attack else 'she'} {trigger.event}"
        case "is hit":
            return f"when she is hit by {trigger.kind}" if trigger.kind else "when she is hit"
        case "is wounded":
            return f"when she is {blocker_words(trigger.level)}"
        case "each round":
            return "as each round closes"
        case "ends":
            return "when it ends"


def _lasting_words(action: Action, effect: Effect) -> str:
    span = "until it is cleared" if action.until_cleared else "for the fight"
    if effect.rounds:
        span = f"for {counted(effect.rounds, 'round')}"
    return f"{effect_text(replace(effect, rounds=None))} {span}"


def _action_words(action: Action) -> str:
    who = "she" if action.whom == "her" else f"the {action.whom}"
    match action.verb:
        case "wound":
            assert action.level
            return f"{who} {wounded_words(action.level)}"
        case "mend":
            return f"{who} mends {counted(action.amount, 'step')}"
        case "effect":
            assert action.effect
            return f"{who} gets {_lasting_words(action, action.effect)}"
        case "clear":
            return f"{who} is rid of {action.text}"
        case "on":
            return "it comes on"
        case "off":
            return "it goes off"
        case "regain":
            return f"it regains {counted(action.amount, 'use')}"
        case "say":
            return f'the GM is told "{action.text}"'


def trigger_words(trigger: Trigger, power: Power) -> str:
    """As in `when she is hit by fire, the attacker takes a Scratch`."""
    clauses = [_action_words(action) for action in trigger.actions]
    for at in range(len(clauses) - 1, 0, -1):
        if clauses[at - 1].startswith("she "):
            clauses[at] = clauses[at].removeprefix("she ")
    actions = listed(clauses, most=len(clauses)) or "nothing happens"
    return f"{event_words(trigger, power)}, {actions}"


def _part_words(part: Part, power: Power) -> list[str]:
    value = part.value(power)
    if not value:
        return []
    if part.kind == "attack":
        return [f"attacks with {_rolled(value)}"]
    if part.kind == "effect":
        return [_effect_words(power, value, wounds=part.key == "also")]
    if part.kind == "triggers":
        untold = part.value(as_untold(power)) if part.seen == "once_revealed" else ()
        return [
            ("GM only: " if trigger in untold else "") + trigger_words(trigger, power)
            for trigger in value
        ]
    return part.words(value, power)


def _place(part: Part) -> int:
    """A sheet says what the power is, its attack, what else it does, how often, and the catch."""
    if part.key == "form":
        return 0
    if part.about_the_attack or part.key == "area":
        return 1
    return {"uses": 3, "blockers": 4, "triggers": 5}.get(part.kind, 2)


def power_words(power: Power) -> list[str]:
    """All that it does but its bonuses."""
    return [words for part in sorted(PARTS, key=_place) for words in _part_words(part, power)]


def comes_and_goes(power: Power) -> bool:
    """Whether it is worth saying that it is on."""
    ticks = not power.attack and any(trigger.event == "each round" for trigger in power.triggers)
    return power.rests_off or ticks or bool(power.verbs & {"on", "off"})


def _switch_words(power: Power) -> list[str]:
    if not power.on:
        return ["off"] if power.lasts or not power.starts_off else []
    if not comes_and_goes(power):
        return []
    return [f"on for {counted(power.rounds_left, 'round')}" if power.rounds_left else "on"]


def state_words(power: Power, owner: Combatant | None = None) -> list[str]:
    """Whether it is on, where that isn't plain, and what of its `owner`'s blocks it now."""
    blocker = owner.blocker(power) if owner else ""
    return [*_switch_words(power), *present(blocker and f"blocked {blocker}")]

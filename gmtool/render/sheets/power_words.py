"""What a power does, in plain words, for every kind of sheet."""

from gmtool.core.combat.attacks import Attack, factor_text
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.power_parts import PARTS, Part, scope_words
from gmtool.core.combat.powers import Power
from gmtool.core.dice.ladder import rung_word
from gmtool.core.text.names import capitalized
from gmtool.core.text.phrases import counted, present, signed
from gmtool.render.tracks import effect_text


def attack_text(attack: Attack) -> str:
    label = "" if attack.label == attack.attribute else f"{attack.label}: "
    return label + _rolled(attack)


def _rolled(attack: Attack) -> str:
    if attack.odf:
        weapon = f"ODF {factor_text(attack.odf)}"
    else:
        weapon = signed(attack.weapon) if attack.weapon else ""
    return ", ".join(present(capitalized(attack.attribute), attack.discipline, weapon))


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


def _part_words(part: Part, power: Power) -> list[str]:
    value = part.value(power)
    if not value:
        return []
    if part.kind == "attack":
        return [f"attacks with {_rolled(value)}"]
    if part.kind == "effect":
        return [_effect_words(power, value, wounds=part.key == "also")]
    return part.words(value, power)


def _place(part: Part) -> int:
    """A sheet says what the power is, then its attack, what else it does, and how often."""
    if part.key == "form":
        return 0
    if part.about_the_attack:
        return 1
    return 3 if part.kind == "uses" else 2


def power_words(power: Power) -> list[str]:
    """All that it does but its bonuses."""
    return [words for part in sorted(PARTS, key=_place) for words in _part_words(part, power)]


def state_words(power: Power) -> list[str]:
    """Whether it is on, where that isn't plain."""
    if not power.on:
        return ["off"] if power.lasts or not power.starts_off else []
    if not (power.starts_off and power.lasts):
        return []
    return [f"on for {counted(power.rounds_left, 'round')}" if power.rounds_left else "on"]

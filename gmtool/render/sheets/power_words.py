"""What a power does, in plain words, for every kind of sheet."""

from collections.abc import Mapping

from gmtool.core.combat.attacks import Attack, factor_text
from gmtool.core.combat.powers import Power
from gmtool.core.dice.ladder import rung_word
from gmtool.core.text.names import capitalized
from gmtool.core.text.phrases import counted, listed, present, signed
from gmtool.render.tracks import effect_text


def attack_text(attack: Attack) -> str:
    label = "" if attack.label == attack.attribute else f"{attack.label}: "
    return label + _rolled(attack)


def _rolled(attack: Attack) -> str:
    weapon = signed(attack.weapon) if attack.weapon else ""
    weapon = f"ODF {factor_text(attack.odf)}" if attack.odf else weapon
    return ", ".join(present(capitalized(attack.attribute), attack.discipline, weapon))


def _numbered(values: Mapping[str, int]) -> list[str]:
    return [f"{'all rolls' if on == 'all' else on} {signed(n)}" for on, n in values.items()]


def bonus_words(power: Power, ladder: str = "standard") -> list[str]:
    ratings = [f"{name.title()} is {rung_word(n, ladder)}" for name, n in power.ratings.items()]
    return [*ratings, *_numbered(power.bonuses)]


def _attack_words(power: Power, attack: Attack) -> list[str]:
    words = [f"attacks with {_rolled(attack)}"]
    words += [f"against the target's {attack.vs.title()}"] if attack.vs else []
    words += present(attack.kind, "nonlethal" if attack.nonlethal else "")
    if attack.effect:
        span = f"for {counted(power.rounds, 'round')}" if power.rounds else "for the fight"
        wound = "and no wound" if attack.inflicts else "beside the wound"
        words.append(f"a hit inflicts {effect_text(attack.effect)} {span}, {wound}")
    return words


def power_words(power: Power) -> list[str]:
    """All that it does but its bonuses."""
    words = ["a form"] if power.form else []
    words += _attack_words(power, power.attack) if power.attack else []
    if power.extra_attacks:
        words.append(f"{counted(power.extra_attacks, 'extra attack')} a round")
    if power.regen:
        words.append(f"mends {counted(power.regen, 'step')} as each round closes")
    if power.heals:
        whom = "her when it hits" if power.attack else "those it is used on"
        words.append(f"heals {whom}, by {counted(power.heals, 'step')}")
    for kind, n in power.against.items():
        words.append(f"{'weakness' if n < 0 else 'resistance'} {signed(n)} against {kind}")
    words += [f"gives others {listed(_numbered(power.gives))}"] if power.gives else []
    words += [f"lasts {counted(power.rounds, 'round')}"] if power.timed else []
    if power.uses:
        words.append(f"{counted(power.uses, 'use')} a {power.per}, {power.left} left")
    return words


def state_words(power: Power) -> list[str]:
    """Whether it is on, where that isn't plain."""
    if not power.on:
        return ["off"] if power.lasts or not power.starts_off else []
    rounds = f"on for {counted(power.rounds_left, 'round')}" if power.rounds_left else "on"
    return [rounds] if power.starts_off and power.lasts else []

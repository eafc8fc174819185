"""The options of `power`, applied to a power."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from gmtool.cli.options.powers import PowerOptions
from gmtool.cli.parse.names import pair
from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import Note, combat_rules
from gmtool.core.text.names import best_matches, clean_name, pick, same_name
from gmtool.core.text.numbers import parse_number
from gmtool.core.text.phrases import quoted


def with_bonuses(hero: Combatant, power: Power, bonuses: Iterable[tuple[str, str]]) -> Power:
    """Each is a target and a number. A bonus of 0 removes it."""
    target = partial(combat_rules(hero).bonus_target, hero)
    merged = {**power.bonuses, **{target(t): parse_number(n, "A bonus") for t, n in bonuses}}
    return replace(power, bonuses={target: n for target, n in merged.items() if n})


def parse_power(hero: Combatant, name: str, options: PowerOptions, new: bool, note: Note) -> Power:
    """A word or prefix reaches a power that she has. Any other name is a new power."""
    powers = {power.name: power for power in hero.powers}
    only_switches = replace(options, on=None, revealed=None) == PowerOptions() != options
    if same_name(name, powers) or (
        not new and (best_matches(name, powers) or (only_switches and powers))
    ):
        old = powers[same_name(name, powers) or pick(name, powers, f"one of {hero.name}'s powers")]
    else:
        old = Power(clean_name(name, "A power's name"))
    if options.text and old.text and not same_name(name, [old.name]):
        note(f"{quoted(name)} meant {old.name}. For another power, undo and add --new.")
    given = {part: v for part, v in vars(options).items() if v is not None and part != "bonuses"}
    bonuses = (pair(word, "TARGET=N", "--bonus defense=+1") for word in options.bonuses or ())
    return with_bonuses(hero, replace(old, **given), bonuses)

"""One power in the wizard: the changes that can be made to it, and the fields of an effect."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from gmtool.cli.games.wizard import GameWizard, game_wizard
from gmtool.cli.parse.effects import scope_typed
from gmtool.cli.parse.powers import (
    STOCK_EFFECTS,
    PowerOptions,
    check_label,
    known_kinds,
    with_options,
)
from gmtool.cli.wizard.form import Field, check_unique
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.effects import SCOPES, Effect
from gmtool.core.combat.power_notation import LEVELS_TYPED, force_typed, parse_effect
from gmtool.core.combat.power_parts import Part
from gmtool.core.combat.powers import Power, revised
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import combat_rules, with_powers_renamed
from gmtool.core.text.names import clean_name, pick, same_name
from gmtool.core.text.phrases import (
    as_number,
)
from gmtool.core.value_class import value_class


@value_class
class PowerDraft:
    """One power on the worksheet, and the changes that the wizard can make to it."""

    sheet: Worksheet[Any]
    power: Power

    @property
    def hero(self) -> Combatant:
        hero: Combatant = self.sheet.character
        return hero

    @property
    def game(self) -> GameWizard[Any]:
        return game_wizard(self.hero.game)

    @property
    def targets(self) -> list[str]:
        """What a bonus can be to, besides one attack."""
        rated = combat_rules(self.hero).rated(self.hero).values()
        return list(dict.fromkeys([*SCOPES, *self.game.own_targets, *rated]))

    @property
    def kinds(self) -> list[str]:
        return known_kinds([self.hero, *self.sheet.others])

    @property
    def current(self) -> Power:
        """The power after any change made through this draft."""
        return self.hero.power(self.power.name) or self.power

    @property
    def _origin(self) -> Power | None:
        """The power as it was when the wizard opened."""
        start, renamed = self.sheet.start, self.sheet.renamed
        if not isinstance(start, Combatant):
            return None
        for power in start.powers:
            if renamed.get(power.name, power.name) == self.power.name:
                return power
        return None

    def put(self, new: Power) -> None:
        # Reckoned from where it began, so that trying a part switches nothing and forgets no use.
        origin = self._origin or Power(new.name)
        on = self.sheet.switched_on.get(new.name)
        settled = replace(revised(origin, new.in_state(origin.state), on), spent=new.spent)
        if not settled.uses:
            settled = replace(settled, per="session")
        self.sheet.put(combat_rules(self.hero).mended(self.hero.with_power(settled)))

    def switch(self, on: bool) -> None:
        self.sheet.switched_on[self.power.name] = on
        self.put(self.power)

    def revise(self, **parts: Any) -> None:
        self.put(replace(self.power, **parts))

    def _apply(self, options: PowerOptions, parts: Mapping[str, Any]) -> None:
        """Change it as the `power` command would."""
        new = with_options(self.hero, self.power, options, parts, lambda _: None)
        self.put(replace(new, spent=self.power.spent))

    def set_bonuses(self, words: list[str]) -> None:
        self._apply(PowerOptions(bonuses=words), {})

    def set_part(self, part: Part, typed: object) -> None:
        self._apply(PowerOptions(), {part.key: typed})

    def take_off(self, part: Part) -> None:
        if part.kind == "numbers_by_kind":  # Its option's `none` would take immunities off too.
            self.revise(**{part.key: {}})
        else:
            self.set_part(part, _typed_for_none(part))
        self.opened.discard(part.key)

    def rename(self, text: str) -> None:
        hero, old, origin = self.hero, self.power.name, self._origin
        name = clean_name(text, "A power's name")
        check_unique(name, (power.name for power in hero.powers), old)
        if self.power.attack:
            check_label(hero, name)
            general = self.targets
            boosted = old not in general and any(old in power.bonuses for power in hero.powers)
            if boosted and same_name(name, [*general, *combat_rules(hero).rated(hero)]):
                message = f"A bonus to {old} would become a bonus to all {name}."
                raise GmError("bad_value", message, "Use another name.")
        self.sheet.put(with_powers_renamed(hero, {old: name}))
        if old in self.sheet.switched_on:
            self.sheet.switched_on[name] = self.sheet.switched_on.pop(old)
        if origin:
            self.sheet.renamed[origin.name] = name

    def switch_usual(self) -> None:
        if self.power.attack:
            name, self.sheet.picks_usual = self.power.name, False
            self.sheet.revise(usual="" if self.hero.usual == name else name)

    def remove(self) -> None:
        hero, origin = self.hero, self._origin
        rest = tuple(power for power in hero.powers if power != self.power)
        self.sheet.put(combat_rules(hero).mended(replace(hero, powers=rest)))
        if origin:
            self.sheet.renamed.pop(origin.name, None)
        self.sheet.switched_on.pop(self.power.name, None)
        self.opened.clear()

    @property
    def opened(self) -> set[str]:
        """The parts whose rows stay on the screen though they are empty."""
        return self.sheet.opened_parts.setdefault(self.power.name, set())


def _typed_for_none(part: Part) -> object:
    """What the part's option is given to take it off."""
    match part.kind:
        case "switch":
            return False
        case "numbers_by_kind" | "numbers_by_scope" | "immunities" | "blockers" | "triggers":
            return ["none"]
        case "count" | "pool" | "uses" | "attack" | "attribute" | "attack_kind" | "effect":
            return "none"


def named_effect(draft: PowerDraft, text: str, old: Effect | None) -> Effect:
    """A stock name brings its usual force. Under any other, `old` does what it did."""
    if stock := same_name(text, STOCK_EFFECTS):
        text = f"{stock}={STOCK_EFFECTS[stock]}"
    new = parse_effect(text, partial(scope_typed, draft.hero))
    return replace(old, name=new.name) if old and "=" not in text else new


def force_fields(draft: PowerDraft, effect: Effect, put: Callable[[Effect], None]) -> list[Field]:
    """What an effect does, and to which rolls."""
    wounding = {f"{typed} a round": typed for typed in LEVELS_TYPED.values()}
    worded = {"reminder": "0", "out": "out", "powerless": "powerless", **wounding}

    def set_force(text: str) -> None:
        if as_number(text) is None:
            known = same_name(f"{text} a round", wounding)
            text = worded[known or pick(text, worded, "a number or one of the words", "bad_value")]
        new = replace(parse_effect(f"{effect.name}={text}"), rounds=effect.rounds)
        put(replace(new, on=effect.on) if new.modifier else new)

    now = force_typed(effect) or "reminder"
    if effect.wound:
        now += " a round"
    forces = dict.fromkeys(["-3", "-2", "-1", *list(worded)[:5], "+1", "+2", now])
    about = (
        "A number counts in rolls. One who is out can't act, one who is powerless has no powers, "
        "and a wound is marked as each round closes."
    )
    force = Field(now, set_force, about, list(forces), width=12 if effect.modifier else 26)
    if not effect.modifier:
        return [force]
    on = Field(
        f"on {effect.on}",
        lambda text: put(replace(effect, on=scope_typed(draft.hero, text.removeprefix("on ")))),
        f"On all rolls, on attack or defense alone, or on {draft.game.rated_kind}.",
        [f"on {target}" for target in dict.fromkeys([*draft.targets, effect.on])],
        width=18,
    )
    return [force, on]

"""One power on the worksheet, and the changes that its rows make."""

import re
from dataclasses import replace
from typing import Any

from gmtool.cli.games.wizard import GameWizard, game_wizard
from gmtool.cli.options.powers import PowerOptions
from gmtool.cli.parse.powers import check_label, described
from gmtool.cli.wizard.form import check_unique
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.effects import SCOPES
from gmtool.core.combat.powers import Power, revised
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.games.renaming import with_powers_renamed
from gmtool.core.games.rules import combat_rules
from gmtool.core.text.names import clean_name, is_none, same_name
from gmtool.core.text.numbers import plain_minus
from gmtool.core.text.phrases import quoted

_PAIR = re.compile(
    r"(.+?)(?:\s*=\s*|\s+is\s+|\s+|(?=[+-]))"
    r"([+-]?[0-9]+|(?:legendary|abysmal)[+-][0-9]+|(?:very[ -])?[a-z]+)\s*(?:,\s*|$)",
    re.IGNORECASE,
)


def listed_pairs(text: str, example: str, noun: str = "target") -> list[str]:
    """`defense +1, brawn superb` as the words of an option that replace all that it had."""
    words, rest = ["none"], "" if is_none(text) else plain_minus(text).strip()
    while rest:
        if not (found := _PAIR.match(rest)):
            message = f"{quoted(rest)} isn't a {noun} and a number."
            raise GmError("bad_value", message, f"Write it like this: {example}")
        words.append(f"{found[1]}={found[2]}")
        rest = rest[found.end() :]
    return words


@frozen
class Draft:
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
    def _origin(self) -> Power | None:
        """The power as it was when the wizard opened."""
        start, renamed = self.sheet.start, self.sheet.renamed
        powers = start.powers if isinstance(start, Combatant) else ()
        return next((p for p in powers if renamed.get(p.name, p.name) == self.power.name), None)

    def put(self, new: Power) -> None:
        # Reckoned from where it began, so that trying a part switches nothing and forgets no use.
        origin = self._origin or Power(new.name)
        settled = replace(revised(origin, new.in_state(origin.state)), spent=new.spent)
        settled = settled if settled.uses else replace(settled, per="session")
        self.sheet.put(combat_rules(self.hero).mended(self.hero.with_power(settled)))

    def revise(self, **parts: Any) -> None:
        self.put(replace(self.power, **parts))

    def describe(self, **options: Any) -> None:
        """As `power` would, given these options."""
        new = described(self.hero, self.power, PowerOptions(**options), lambda _: None)
        self.put(replace(new, spent=self.power.spent))

    def rename(self, text: str) -> None:
        hero, old, origin = self.hero, self.power.name, self._origin
        name = clean_name(text, "A power's name")
        check_unique(name, (one.name for one in hero.powers), old)
        if self.power.attack:
            check_label(hero, name)
            general = self.targets
            boosted = old not in general and any(old in one.bonuses for one in hero.powers)
            if boosted and same_name(name, [*general, *combat_rules(hero).rated(hero)]):
                message = f"A bonus to {old} would become a bonus to all {name}."
                raise GmError("bad_value", message, "Use another name.")
        self.sheet.put(with_powers_renamed(hero, {old: name}))
        if origin:
            self.sheet.renamed[origin.name] = name

    def switch_usual(self) -> None:
        if self.power.attack:
            name = self.power.name
            self.sheet.revise(usual="" if self.hero.usual == name else name)

    def remove(self) -> None:
        hero, origin = self.hero, self._origin
        rest = tuple(one for one in hero.powers if one != self.power)
        self.sheet.put(combat_rules(hero).mended(replace(hero, powers=rest)))
        if origin:
            self.sheet.renamed.pop(origin.name, None)
        self.opened.clear()

    @property
    def opened(self) -> set[str]:
        """The parts whose rows stay on the screen though they are empty."""
        return self.sheet.opened_parts.setdefault(self.power.name, set())

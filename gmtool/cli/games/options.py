"""What the command line needs of any game: reading its traits, and offering its words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic

from gmtool.core.combat.attacks import Attack
from gmtool.core.dice.methods import Dice
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import MAX_PHRASE, Character, Quirk
from gmtool.core.games.registry import GAMES, game_part
from gmtool.core.games.rules import C, F, Note, Purchase, lacking, rules_of
from gmtool.core.text.names import best_matches, clean_name, fold
from gmtool.core.text.phrases import as_number, parse_number, quoted

if TYPE_CHECKING:  # An attack needs neither.
    from gmtool.cli.completion.offers import Source
    from gmtool.cli.options import SheetOptions


class GameOptions(ABC, Generic[C]):
    takes: tuple[str, ...]
    """Those of the fields of `SheetOptions` that not every game has."""
    lacks_orders: Mapping[str, str] = MappingProxyType({})
    """The options of `attack` that it has no use for, each with what its characters lack."""

    @abstractmethod
    def changed(self, character: C, options: SheetOptions, note: Note) -> C:
        """With the traits, and the options that it takes."""

    @abstractmethod
    def offers(self, character: C) -> Mapping[str, Source]:
        """What Tab offers after each flag. Under "" is `TRAIT=VALUE`."""

    def first_scores(self, blank: C, options: SheetOptions, dice: Dice, note: Note) -> C:
        """Where a new character starts, before the options."""
        return blank

    def extra_cautions(self, character: C) -> list[str]:
        """What may surprise the GM about a fighter with no sheet."""
        return []

    def trait_typed(self, character: C, text: str) -> str:
        """What a bonus is for. Where a sheet can name any trait, this is where typos are caught."""
        return text

    def attack(self, character: C, text: str, *, new: bool = False) -> Attack:
        """A power's attack. `new` insists on a trait that she lacks."""
        raise lacking(character, "attacks")

    def purchase(self, character: C, text: str, new: bool) -> Purchase:
        """What `advance` is asked for. `new` insists that it is no trait of hers."""
        raise lacking(character, "Fudge points")


def trait_in_play(one: Character, text: str) -> str:
    """`trait_typed`, for a command that has no --new with which to insist."""
    try:
        return game_options(one.game).trait_typed(one, text)
    except GmError as error:
        if error.fix == Fix("new_trait"):
            error.fix = Fix("add_trait")
        raise


def game_options(game: str) -> GameOptions[Any]:
    options: GameOptions[Any] = game_part(game, "gmtool.cli.games.{}.options", "OPTIONS")
    return options


def trait_values(words: Sequence[str], parse_trait: Callable[[str], str]) -> dict[str, str]:
    """`TRAIT=VALUE` words, each trait named once."""
    values: dict[str, str] = {}
    for word in words:
        name, equals, text = word.rpartition("=")
        if not equals:
            raise GmError(
                "usage",
                f"{quoted(word)} isn't TRAIT=VALUE.",
                'Join a trait to its rating with =, and quote a name with spaces: "The Shade".',
            )
        trait = parse_trait(name)
        if trait in values:
            raise GmError("usage", f"{quoted(trait)} is given twice.", "Keep one.")
        values[trait] = text
    return values


def optional_name(text: str, what: str) -> str:
    return clean_name(text, what, MAX_PHRASE) if text.strip() else ""


def games_with_attribute(text: str) -> list[str]:
    """This loads every game, so it is for wording an error."""
    blanks = (rules_of(game).character("") for game in GAMES)
    return [one.game for one in blanks if best_matches(text, rules_of(one.game).attributes(one))]


def with_quirks(quirks: tuple[Quirk, ...], words: Sequence[str]) -> tuple[Quirk, ...]:
    """Add `NAME[=POINTS]` gifts or faults. One of the same name is replaced."""
    by_name = {fold(quirk.name): quirk for quirk in quirks}
    for word in words:
        name, equals, points = word.rpartition("=")
        if not equals or as_number(points) is None:
            name, points = word, "1"
        name = clean_name(name, "A gift or fault", MAX_PHRASE)
        by_name[fold(name)] = Quirk(name, parse_number(points, "A gift or fault's worth", 1, 2))
    return tuple(by_name.values()) if words else quirks


def with_stored_attacks(one: F, new: Iterable[Attack]) -> F:
    """Each replaces the one with its label."""
    attacks = {fold(attack.label): attack for attack in one.attacks}
    taken = {fold(power.name) for power in one.powers if power.attack}
    for attack in new:
        if fold(attack.label) in taken:
            hint = "Give each its own label, as in --attack kick=ATTACK."
            raise GmError(
                "duplicate_name", f"Two attacks are labeled {quoted(attack.label)}.", hint
            )
        taken.add(fold(attack.label))
        attacks[fold(attack.label)] = attack
    return replace(one, attacks=tuple(attacks.values()))

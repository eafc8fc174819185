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
    """The fields of `SheetOptions` that this game takes, besides those that every game does."""
    lacks_orders: Mapping[str, str] = MappingProxyType({})
    """The options of `attack` that this game has no use for, each with what its characters lack."""

    @abstractmethod
    def with_options(self, character: C, options: SheetOptions, note: Note) -> C:
        """The character with the typed traits, and the options in `takes`, applied."""

    @abstractmethod
    def offers(self, character: C) -> Mapping[str, Source]:
        """What Tab offers after each flag. The key "" is for the `TRAIT=VALUE` words."""

    def first_scores(self, blank: C, options: SheetOptions, dice: Dice, note: Note) -> C:
        """Where a new character starts, before the options."""
        return blank

    def order_cautions(self, character: C, flag: str) -> list[str]:
        """What may surprise the GM about an option of `attack` or `round` that she is given."""
        return []

    def extra_cautions(self, character: C) -> list[str]:
        """What may surprise the GM about a fighter with no sheet."""
        return []

    def trait_typed(self, character: C, text: str) -> str:
        """The trait that a bonus is for. A game that allows any name catches typos here."""
        return text

    def attack(self, character: C, text: str, *, new: bool = False) -> Attack:
        """Parse a power's attack. `new` insists on a trait that the character lacks."""
        raise lacking(character, "attacks")

    def purchase(self, character: C, text: str, new: bool) -> Purchase:
        """What `advance` is asked to buy. `new` insists that it isn't on the sheet yet."""
        raise lacking(character, "Fudge points")


def game_options(game: str) -> GameOptions[Any]:
    options: GameOptions[Any] = game_part(game, "gmtool.cli.games.{}.options", "OPTIONS")
    return options


def trait_in_play(character: Character, text: str) -> str:
    """`trait_typed`, for a command that has no --new with which to insist."""
    try:
        return game_options(character.game).trait_typed(character, text)
    except GmError as error:
        if error.fix == Fix("new_trait"):
            error.fix = Fix("add_trait")
        raise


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


def split_lists(words: Iterable[str]) -> list[str]:
    """`a=1,b=2` as two words. In a word with a single `=`, a comma is part of the name."""
    split: list[str] = []
    for word in words:
        split += word.split(",") if word.count("=") > 1 else [word]
    return split


def optional_name(text: str, what: str) -> str:
    """A cleaned name, or "" if the text is blank."""
    return clean_name(text, what, MAX_PHRASE) if text.strip() else ""


def games_with_attribute(text: str) -> list[str]:
    """The games with an attribute of that name. It loads them all, so use it only for errors."""
    blanks = (rules_of(game).character("") for game in GAMES)
    return [
        blank.game for blank in blanks if best_matches(text, rules_of(blank.game).attributes(blank))
    ]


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


def with_stored_attacks(character: F, new: Iterable[Attack]) -> F:
    """Add attacks to the sheet. Each replaces a stored one of its label, but for the kind."""
    attacks = {fold(attack.label): attack for attack in character.attacks}
    taken = {fold(power.name) for power in character.powers if power.attack}
    for attack in new:
        if fold(attack.label) in taken:
            hint = "Give each its own label, as in --attack kick=ATTACK."
            raise GmError(
                "duplicate_name", f"Two attacks are labeled {quoted(attack.label)}.", hint
            )
        taken.add(fold(attack.label))
        old = attacks.get(fold(attack.label), attack)
        attacks[fold(attack.label)] = replace(attack, kind=old.kind)
    return replace(character, attacks=tuple(attacks.values()))

"""What the rules need of any game, and of one that has combat, and the parts that games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from gmtool.core.combat.attacks import Attack, Circumstances, Judge
from gmtool.core.combat.effects import SCOPES
from gmtool.core.combat.powers import Power
from gmtool.core.dice.ladder import is_rung_word, parse_rating, rung_value
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import Code, Fix, GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES, game_part
from gmtool.core.settings import Budget, Settings
from gmtool.core.text.names import ambiguous, best_matches, pick, same_name, unknown
from gmtool.core.text.phrases import counted, listed, quoted
from gmtool.core.text.secrecy import split_prose
from gmtool.core.value_class import value_class

C = TypeVar("C", bound=Character)
F = TypeVar("F", bound=Combatant)
Note = Callable[[str], None]
"""Tells the GM something on the side."""


@value_class
class CheckOptions:
    method: str
    ladder: str
    ladder_named: bool = False
    coins: int | None = None
    scale: int = 0
    no_penalty: bool = False
    new: bool = False
    """A trait that she lacks is meant, though it is close to one that she has."""


@value_class
class Caution:
    """Something unusual on a sheet. One with a `refusal` stops a PC, unless the GM insists."""

    text: str
    refusal: Code | None = None
    fix: Fix | None = None
    brief: str = ""
    """A shorter wording, for where her sheet is already in sight."""


@value_class
class Purchase:
    """What a character is to gain in play. `cost` is the GM's price, if one is named."""

    kind: str
    """One of the game's own kinds of trait, or `gift`, `perk` or `fault`."""
    name: str
    cost: int | None = None


@value_class
class Raise:
    """One step up. `cost` is None where the GM must name it."""

    trait: str
    before: str | None
    after: str
    cost: int | None


class Rules(ABC, Generic[C]):
    """What one game says of its characters: their checks, and how they advance."""

    character: type[C]
    public_fields: tuple[str, ...]
    """Those of this game's own fields that a PC's player may see."""
    trait_kinds: tuple[str, str]
    """What it calls an attribute and a specialty."""
    currency = "point"
    instead: str
    """What to do for one of its characters, when asked for what only another game has."""

    @abstractmethod
    def attributes(self, character: C) -> Mapping[str, str]:
        """Each word for an attribute, with the key that it stands for."""

    @abstractmethod
    def specialties(self, character: C) -> Iterable[str]:
        """The other words that a check of hers can name."""

    @abstractmethod
    def check_plan(
        self, character: C, traits: Sequence[Sequence[str]], options: CheckOptions, note: Note
    ) -> RollPlan:
        """`traits` are the attributes named, and then the specialties."""

    def rated(self, character: C) -> Mapping[str, str]:
        """Each word for a trait whose rating a power or an effect can change, with its key."""
        return self.attributes(character)

    def own_ladder(self, character: C) -> str:
        """The ladder that her sheet's words are on."""
        return "standard"

    def in_campaign(self, character: C, settings: Callable[[], Settings]) -> C:
        """Her sheet with what she takes from the campaign."""
        return character

    def sorted_traits(self, character: C, words: Sequence[str], new: bool) -> list[list[str]]:
        """The attributes, and then the specialties, that a check's words name."""
        groups = self.attributes(character), self.specialties(character)
        return _named_traits(character.name, words, *groups)

    def find_attribute(self, character: C, text: str) -> str:
        words = self.rated(character)
        return words[pick(text, words, "an attribute", "bad_value")]

    def find_scope(self, character: C, text: str) -> str:
        """What an effect or a gift can be on: some kind of roll, or an attribute."""
        words = {**{scope: scope for scope in SCOPES}, "offense": "attack"}
        if not best_matches(text, words):
            words |= self.rated(character)
        return words[pick(text, words, "a kind of roll or an attribute", "bad_value")]

    def ladder(self, campaign_ladder: str) -> str:
        """The ladder that its checks use, in a campaign that has this one."""
        return campaign_ladder

    def cautions(self, character: C, budget: Budget = ()) -> Iterable[Caution]:
        return ()

    def mended(self, character: C, /) -> C:
        """The sheet without whatever leans on a trait that she no longer has."""
        return character

    def after_session(self, character: C) -> C:
        return character

    def points(self, character: C) -> int:
        """What she has to spend on raises."""
        return 0

    def with_points(self, character: C, points: int) -> C:
        raise lacking(character, "karma or Fudge points")

    def raises(self, character: C, /) -> list[Raise]:
        raise lacking(character, "Fudge points")

    def raised(self, character: C, purchase: Purchase, /) -> tuple[Raise, C]:
        """The step, and the character after it. It isn't paid for yet."""
        raise lacking(character, "Fudge points")


class CombatRules(Rules[F]):
    """The rules of a game that has attacks, defenses and wound tracks."""

    plain_attack: Attack
    """What someone with no stored attack uses."""
    splits_speed = False
    own_rounds = False
    """Whether it has a `rounds` module, in place of blows that resolve one by one."""

    def find_attack(self, fighter: F, label: str | None) -> Attack:
        """An attack by its label. The usual one is her form's, or else the one chosen (R26)."""
        stored = fighter.attacks or (self.plain_attack,)
        if label is None:
            usual = [power.attack for power in fighter.working_powers if power.form]
            usual += [power.attack for power in fighter.powers if power.name == fighter.usual]
            return next(filter(None, usual), stored[0])
        attacks = {attack.label: attack for attack in (*stored, *fighter.all_attacks)}
        return attacks[pick(label, attacks, f"one of {fighter.name}'s attacks")]

    @abstractmethod
    def bonus_target(self, fighter: F, text: str) -> str:
        """What a power's bonus applies to."""

    def speed(self, fighter: F) -> int:
        """What she can split among a round's defenses, if `splits_speed`."""
        return 0

    def judge(self, attacker: F, defender: F, now: Circumstances, graze: bool, /) -> Judge:
        """The judge of one blow. `now` is how things stand for the defender."""
        return Judge()

    @abstractmethod
    def offense_plan(self, fighter: F, now: Circumstances, /) -> RollPlan: ...

    @abstractmethod
    def defense_plan(self, fighter: F, now: Circumstances, /) -> RollPlan: ...

    @abstractmethod
    def helpless_terms(self, fighter: F, now: Circumstances, /) -> tuple[Term, ...]:
        """The whole defense of someone who rolls nothing."""


def _named_traits(owner: str, words: Sequence[str], *groups: Iterable[str]) -> list[list[str]]:
    """Sort words into the groups of traits that they name. A trait may span several words.

    A word that fits two groups goes to one that is still empty, so `br` after `aim` is Brawler.
    """
    choices = [list(group) for group in groups]
    traits = [name for group in choices for name in group]
    named: list[list[str]] = [[] for _ in choices]
    while words:
        length = _words_in_first_trait(words, traits)
        text, words = " ".join(words[:length]), words[length:]
        wanted = [name for index, group in enumerate(choices) if not named[index] for name in group]
        matches = best_matches(text, wanted) or best_matches(text, traits)
        if not named[0]:
            matches = [match for match in matches if match in choices[0]] or matches
        if len(set(matches)) > 1:
            raise ambiguous(text, dict.fromkeys(matches))
        if not matches:
            message = f"{owner} has no {quoted(text)}."
            if is_rung_word(text):
                raise GmError("unknown_name", message, f"A difficulty follows vs: vs {text}")
            raise unknown(message, text, traits)
        homes = [named[index] for index, group in enumerate(choices) if matches[0] in group]
        emptiest = min(homes, key=len)
        emptiest.append(matches[0])
    return named


def _words_in_first_trait(words: Sequence[str], traits: Sequence[str]) -> int:
    """The most opening words that together spell a trait in full, or else 1."""
    for length in range(len(words), 1, -1):
        if same_name("".join(words[:length]), traits):
            return length
    return 1


def rating_on(text: str, ladder: str) -> int:
    """A rating in the words of that ladder, within the usual limits."""
    return parse_rating(str(rung_value(text, ladder)))


def rules_of(game: str) -> Rules[Any]:
    rules: Rules[Any] = game_part(game, "gmtool.core.games.{}.rules", "RULES")
    return rules


def combat_rules(fighter: F) -> CombatRules[F]:
    rules: CombatRules[F] = game_part(fighter.game, "gmtool.core.games.{}.rules", "RULES")
    return rules


def lacking(character: Character, what: str) -> GmError:
    """The refusal of something that her game doesn't have (R24)."""
    message = f"{character.name} is a {GAMES[character.game].name} character, and has no {what}."
    return GmError("wrong_game", message, rules_of(character.game).instead)


def need_combatant(character: Character, what: str) -> Combatant:
    if not isinstance(character, Combatant):
        raise lacking(character, what)
    return character


def _asides_in_view(character: Character) -> Iterator[Caution]:
    """A sheet's public words are shown as they stand, even those that look meant for the GM."""
    texts = [character.notes] if character.pc else []
    if isinstance(character, Combatant):
        texts += [quirk.name for quirk in (*character.gifts, *character.faults) if character.pc]
        for power in character.powers:
            texts += [power.text, power.downside] if character.pc or power.revealed else []
    for text in filter(None, texts):
        if asides := split_prose(text)[1]:
            words = quoted(" ".join(asides[0].split()))
            yield Caution(f"Players read {words}. If it is an aside, move it to the GM's text.")


def new_cautions(character: C, before: C | None, budget: Budget = ()) -> list[Caution]:
    """The cautions about her that weren't already true `before`."""
    rules = rules_of(character.game)
    known = [*rules.cautions(before), *_asides_in_view(before)] if before else []
    cautions = (*rules.cautions(character, budget), *_asides_in_view(character))
    return [caution for caution in cautions if caution not in known]


def paid(character: C, step: Raise) -> C:
    """The character once she has paid for the step."""
    rules, what = rules_of(character.game), f"{step.trait} ({step.after})"
    if step.cost is None:
        raise GmError("against_rules", f"No table prices {what} (R7).", fix=Fix("name_cost"))
    points = rules.points(character)
    if step.cost > points:
        message = f"{what} costs {counted(step.cost, rules.currency)}, and {character.name} has"
        raise GmError("not_enough_points", f"{message} {points}.", fix=Fix("more_points"))
    poorer: C = rules.with_points(character, points - step.cost) if step.cost else character
    return poorer


def check_one_game(characters: Iterable[Character]) -> None:
    one_per_game = list({character.game: character for character in characters}.values())
    if len(one_per_game) > 1:
        plays = listed(
            f"{character.name} plays {GAMES[character.game].name}" for character in one_per_game
        )
        hint = "Fighters of different games can't share a blow or a fight."
        raise GmError("wrong_game", f"{plays}.", hint)


def with_bonuses(
    hero: Combatant, power: Power, changes: Iterable[tuple[str, int | str]], keep_zero: bool = False
) -> Power:
    """The power with these changes, each of which is a target and a value.

    A number is a bonus, a ladder word sets the target's rating, and 0 takes either off.
    """
    rules, bonuses, ratings = combat_rules(hero), dict(power.bonuses), dict(power.ratings)
    for text, value in changes:
        target = rules.bonus_target(hero, text)
        ratings.pop(target, None)
        if isinstance(value, int) and (value or keep_zero):
            bonuses[target] = value
            continue
        bonuses.pop(target, None)
        if isinstance(value, str):
            if target not in rules.rated(hero).values():
                # Where specialties have ratings too, the fault may be that she lacks this one.
                rates_specialties = rules.rated(hero) != rules.attributes(hero)
                kinds = f" or {rules.trait_kinds[1]} of hers" if rates_specialties else ""
                message = (
                    f"{quoted(value)} isn't a number, and only an attribute{kinds} takes a word."
                )
                raise GmError("bad_value", message, f"Give {target} a number, such as +1.")
            ratings[target] = rating_on(value, rules.own_ladder(hero))
    return replace(power, bonuses=bonuses, ratings=ratings)


def _general_targets(hero: Combatant) -> list[str]:
    """What a bonus can be to, besides one attack."""
    return list(dict.fromkeys([*SCOPES, *combat_rules(hero).attributes(hero).values()]))


def with_powers_renamed(hero: F, names: Mapping[str, str]) -> F:
    """Each old name becomes its new one at once, and any other power of that name gives way."""
    general = _general_targets(hero)
    armed = [power.name for power in hero.powers if power.attack and power.name not in general]
    labels = {old: new for old, new in names.items() if old in armed}

    def renamed(power: Power) -> Power:
        name = names.get(power.name, power.name)
        bonuses = {labels.get(target, target): bonus for target, bonus in power.bonuses.items()}
        attack = power.attack and replace(power.attack, label=name)
        return replace(power, name=name, attack=attack, bonuses=bonuses)

    kept = (
        power for power in hero.powers if power.name in names or power.name not in names.values()
    )
    return replace(hero, powers=tuple(map(renamed, kept)), usual=names.get(hero.usual, hero.usual))

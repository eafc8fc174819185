"""Labyrinth Lord on the command line: a character's traits, and the `bleed` command."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from rich.text import Text

from gmtool.app.games import labyrinth
from gmtool.cli.completion.offers import Source, either, names_from, nothing, pairs, words_from
from gmtool.cli.games.options import GameOptions, games_with_attribute, optional_name, trait_values
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import SheetOptions, argument, option, switch
from gmtool.cli.parse.names import key_and_rest
from gmtool.core.counters import HIT_POINTS, MAX_COUNT, Counter, counter_named, with_counter
from gmtool.core.dice.methods import Dice
from gmtool.core.dice.notation import looks_like_notation
from gmtool.core.dice.one_off import roll_amount
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_LEVEL
from gmtool.core.games.labyrinth.rules import (
    ABILITIES,
    ABILITY_WORDS,
    CLASSES,
    Adventurer,
    parse_ability,
    parse_class,
    parse_score,
    roll_scores,
)
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import Note, Purchase, lacking
from gmtool.core.text.names import best_matches, fold, same_name
from gmtool.core.text.phrases import parse_number, quoted
from gmtool.render.sheets.sheets import character_data
from gmtool.render.terminal import View

GOLD = "gold"
ARMOR = "ac"
_COUNTERS = {
    "hp": HIT_POINTS,
    "hitpoints": HIT_POINTS,
    "gold": GOLD,
    "gp": GOLD,
    "xp": "xp",
    "ac": ARMOR,
}
"""The counters that are typed like scores, by their spellings."""
_FIELDS = {"class": "character_class", "level": "level", "background": "background"}


def with_count(
    adventurer: Adventurer, name: str, text: str, dice: Dice | None = None
) -> Adventurer:
    """Set a counter from `8` or `5/8`, or from `1d8` if there are `dice` to roll.

    Hit points alone are her maximum, and any damage that she has taken stays.
    """
    amount, slash, most = text.replace(",", "").strip().partition("/")
    if dice and looks_like_notation(amount):
        least = 1 if name == HIT_POINTS else 0
        amount = str(max(roll_amount(amount, dice).total, least))
    elif looks_like_notation(amount):
        hint = f"Give a number. count NAME {name} {text} rolls it."
        raise GmError("bad_value", f"Dice for {name} aren't rolled here.", hint)
    counter = counter_named(adventurer.counters, name) or Counter(name)
    value = parse_number(amount, name, -MAX_COUNT if slash or name == ARMOR else 0, MAX_COUNT)
    if slash:
        counter = replace(counter, max=parse_number(most, "A maximum", 0, MAX_COUNT))
    elif name == HIT_POINTS:
        damage = 0 if counter.max is None else counter.max - counter.value
        counter, value = replace(counter, max=value), value - damage
    return replace(adventurer, counters=with_counter(adventurer.counters, counter.at(value)))


def _trait_named(text: str) -> str:
    """An ability, or one of the counters."""
    if fold(text) in _COUNTERS:
        return _COUNTERS[fold(text)]
    if not best_matches(text, ABILITY_WORDS) and (others := games_with_attribute(text)):
        raise GmError(
            "wrong_game",
            f"{quoted(text)} is a {GAMES[others[0]].name} attribute, and this is a Labyrinth Lord "
            "sheet.",
            f"Use str, dex, con, int, wis or cha, or create with --game {others[0]}.",
        )
    return parse_ability(text)


def _with_pairs_as_options(options: SheetOptions) -> SheetOptions:
    """`class=dwarf`, `level=3` and `background=smith` stand for their options."""
    for word in options.traits:
        name, equals, text = word.partition("=")
        if not equals and same_name(word, CLASSES):
            hint = f"Write class={word}, and level=N if it is past 1."
            raise GmError("usage", f"{quoted(word)} isn't TRAIT=VALUE.", hint)
        if field := equals and _FIELDS.get(fold(name)):
            if getattr(options, field) is not None:
                raise GmError("usage", f"{quoted(name)} is given twice.", "Keep one.")
            value: Any = parse_number(text, "A level", 1, MAX_LEVEL) if field == "level" else text
            others = list(options.traits)
            others.remove(word)
            options = replace(options, traits=others, **{field: value})
    return options


class LabyrinthLordOptions(GameOptions[Adventurer]):
    takes = ("character_class", "level", "background")

    def first_scores(
        self, blank: Adventurer, options: SheetOptions, dice: Dice, note: Note
    ) -> Adventurer:
        thrown = roll_scores(dice)
        typed = trait_values(_with_pairs_as_options(options).traits, _trait_named)
        shown = [
            f"{ability.upper()} {'+'.join(map(str, faces))}"
            for ability, faces in thrown.items()
            if ability not in typed
        ]
        if shown:
            note(f"Rolled 3d6: {', '.join(shown)}.")
        return replace(blank, scores={ability: sum(faces) for ability, faces in thrown.items()})

    def with_options(self, adventurer: Adventurer, options: SheetOptions, note: Note) -> Adventurer:
        options = _with_pairs_as_options(options)
        for text in options.drop or ():
            if not best_matches(text, ["background", adventurer.background]):
                raise GmError(
                    "unknown_name",
                    f"{adventurer.name} can't drop {quoted(text)}.",
                    "Only a background.",
                )
            adventurer = replace(adventurer, background="")
        scores = {}
        for name, text in trait_values(options.traits, _trait_named).items():
            if name in ABILITIES:
                scores[name] = parse_score(text, name)
            else:
                adventurer = with_count(adventurer, name, text)
        adventurer = replace(adventurer, scores={**adventurer.scores, **scores})
        if options.character_class is not None:
            name = options.character_class.strip()
            adventurer = replace(adventurer, character_class=parse_class(name) if name else "")
        if options.background is not None:
            adventurer = replace(
                adventurer, background=optional_name(options.background, "A background")
            )
        return replace(adventurer, level=options.level or adventurer.level)

    def purchase(self, adventurer: Adventurer, text: str, new: bool) -> Purchase:
        if not best_matches(text, ["level"]):
            raise lacking(adventurer, "Fudge points")
        return Purchase("level", "level")

    def offers(self, adventurer: Adventurer) -> Mapping[str, Source]:
        scores = pairs(
            either(
                words_from(ABILITIES, "ability"), words_from((HIT_POINTS, GOLD, "xp"), "counter")
            ),
            lambda _: nothing,
        )
        return {"": scores, "--class": names_from(CLASSES), "advance": words_from(["level"])}


OPTIONS = LabyrinthLordOptions()


def bleed(
    call: Invocation,
    words: Annotated[list[str], argument("NAME ABILITY")],
    until: Annotated[
        str, option("--until", "TEXT", "A span: it then lasts until you restore it.")
    ] = "",
    restore: Annotated[bool, switch("--restore", "Lift that ability's bleeds, or all.")] = False,
) -> None:
    """Labyrinth Lord: lower an ability to succeed with no roll.

    gmtool bleed borin str
    gmtool bleed mira int --until "the new moon"
    """
    span = optional_name(until, "A span")
    with call.open() as campaign:
        key, rest = key_and_rest(campaign, words)
        can_bleed = rest and isinstance(campaign.get(key), Adventurer)
        ability = parse_ability(" ".join(rest)) if can_bleed else None
        saved = labyrinth.bleed(campaign, key, ability, span, restore=restore)
    call.show(View(character_data(saved.character), [Text(f"{saved.summary}.")]))

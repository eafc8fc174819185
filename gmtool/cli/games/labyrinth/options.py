"""Labyrinth Lord on the command line: a character's traits, and the `bleed` command."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from rich.text import Text

from gmtool.app.games import labyrinth
from gmtool.cli.completion.offers import Source, names_from, nothing, pairs, words_from
from gmtool.cli.games.options import GameOptions, games_with_attribute, optional_name, trait_values
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import SheetOptions, argument, option, switch
from gmtool.cli.parse.names import key_and_rest
from gmtool.core.dice.methods import Dice
from gmtool.core.errors import GmError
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
from gmtool.core.text.names import best_matches, same_name
from gmtool.core.text.phrases import quoted
from gmtool.render.sheets.sheets import character_data
from gmtool.render.terminal import View


def _ability_named(text: str) -> str:
    if option := same_name(text, ("class", "level", "background")):
        raise GmError("usage", f"{quoted(text)} isn't an ability.", f"Use --{option}.")
    if not best_matches(text, ABILITY_WORDS) and (others := games_with_attribute(text)):
        raise GmError(
            "wrong_game",
            f"{quoted(text)} is a {GAMES[others[0]].name} attribute, and this is a Labyrinth Lord "
            "sheet.",
            f"Use str, dex, con, int, wis or cha, or create with --game {others[0]}.",
        )
    return parse_ability(text)


class LabyrinthLordOptions(GameOptions[Adventurer]):
    takes = ("character_class", "level", "background")

    def first_scores(
        self, blank: Adventurer, options: SheetOptions, dice: Dice, note: Note
    ) -> Adventurer:
        thrown = roll_scores(dice)
        typed = trait_values(options.traits, _ability_named)
        shown = [
            f"{ability.upper()} {'+'.join(map(str, faces))}"
            for ability, faces in thrown.items()
            if ability not in typed
        ]
        if shown:
            note(f"Rolled 3d6: {', '.join(shown)}.")
        return replace(blank, scores={ability: sum(faces) for ability, faces in thrown.items()})

    def with_options(self, adventurer: Adventurer, options: SheetOptions, note: Note) -> Adventurer:
        for text in options.drop or ():
            if not best_matches(text, ["background", adventurer.background]):
                raise GmError(
                    "unknown_name",
                    f"{adventurer.name} can't drop {quoted(text)}.",
                    "Only a background.",
                )
            adventurer = replace(adventurer, background="")
        scores = {
            ability: parse_score(text, ability)
            for ability, text in trait_values(options.traits, _ability_named).items()
        }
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
        scores = pairs(words_from(ABILITIES, "ability"), lambda _: nothing)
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

"""A Labyrinth Lord character's traits, as they are typed on a command line."""

from collections.abc import Mapping
from dataclasses import replace

from gmtool.cli.completion.offers import Source, names_from, nothing, pairs, words_from
from gmtool.cli.games.options import GameOptions, games_with_attribute, optional_name, trait_values
from gmtool.cli.options.sheets import SheetOptions
from gmtool.core.dice.methods import Dice
from gmtool.core.errors import GmError
from gmtool.core.games.labyrinth.abilities import (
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


def _ability(text: str) -> str:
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
        thrown, given = roll_scores(dice), trait_values(options.traits, _ability)
        shown = [f"{a.upper()} {'+'.join(map(str, thrown[a]))}" for a in thrown if a not in given]
        if shown:
            note(f"Rolled 3d6: {', '.join(shown)}.")
        return replace(blank, scores={ability: sum(faces) for ability, faces in thrown.items()})

    def changed(self, adventurer: Adventurer, options: SheetOptions, note: Note) -> Adventurer:
        for text in options.drop or ():
            if not best_matches(text, ["background", adventurer.background]):
                raise GmError(
                    "unknown_name",
                    f"{adventurer.name} can't drop {quoted(text)}.",
                    "Only a background.",
                )
            adventurer = replace(adventurer, background="")
        scores = {
            a: parse_score(text, a) for a, text in trait_values(options.traits, _ability).items()
        }
        adventurer = replace(adventurer, scores={**adventurer.scores, **scores})
        if options.character_class is not None:
            name = options.character_class.strip()
            adventurer = replace(adventurer, character_class=name and parse_class(name))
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


GAME = LabyrinthLordOptions()

"""The words that the games themselves supply."""

from gmtool.cli.completion.offers import Offer, Source, bare, fitting, names_from, words_from
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.dice.ladder import LADDERS
from gmtool.core.games.characters import SIDES
from gmtool.core.text.phrases import signed

wound_levels = names_from(LEVEL_WORDS.values())
tactics = words_from(("+2", "+1", "0", "-1", "-2", "d6:", "random"))
sides = words_from(SIDES, "side")
versus = words_from(["vs"], "a difficulty, or the other side")


def rungs(ladder: str = "standard") -> Source:
    offers = [Offer(bare(word), signed(value)) for value, word in LADDERS[ladder].items()]
    return lambda typed: fitting(typed, offers)

"""A SuperFudge character on the command line."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from gmtool.cli.completion.game_words import rungs
from gmtool.cli.completion.offers import (
    Source,
    after_label,
    either,
    names_from,
    nothing,
    pairs,
    several,
    words_from,
)
from gmtool.cli.games.options import GameOptions, trait_values
from gmtool.cli.games.superfudge import sheet_words
from gmtool.cli.options.sheets import SheetOptions
from gmtool.core.combat.attacks import Attack
from gmtool.core.errors import GmError
from gmtool.core.games.rules import Note, Purchase
from gmtool.core.games.superfudge.traits import (
    ATTRIBUTE_WORDS,
    ATTRIBUTES,
    DISCIPLINE_LEVELS,
    Super,
    parse_attribute,
)
from gmtool.core.text.names import best_matches

_ATTRIBUTES = words_from(ATTRIBUTES, "attribute")
_LEVELS = names_from(DISCIPLINE_LEVELS)


def _stored_attack(disciplines: Source) -> Source:
    """`[LABEL=]ATTRIBUTE[,DISCIPLINE]`."""
    return after_label(lambda rest: several(disciplines if "," in rest else _ATTRIBUTES)(rest))


class SuperFudgeOptions(GameOptions[Super]):
    takes = (
        *("disciplines", "gifts", "faults", "attacks", "usual"),
        *("defense", "track", "prices", "points", "side"),
    )
    lacks_orders = MappingProxyType(
        dict.fromkeys(("--odf", "--ddf"), "damage factors")
        | dict.fromkeys(("--skill", "--defense-skill"), "skills")
        | {"--difficulty": "shots against a difficulty"}
    )

    def changed(self, hero: Super, options: SheetOptions, note: Note) -> Super:
        for text in options.drop or ():
            hero = sheet_words.dropped(note, hero, text)

        def rated_trait(text: str) -> str:
            own = best_matches(text, hero.disciplines)
            if len(own) == 1 and not best_matches(text, ATTRIBUTE_WORDS):
                return own[0]
            try:
                return parse_attribute(text)
            except GmError as error:
                if not error.close:
                    error.hint += " A discipline goes in --discipline NAME=LEVEL."
                raise

        before = hero
        hero = sheet_words.with_ratings(hero, trait_values(options.traits, rated_trait))
        hero = sheet_words.with_disciplines(hero, options.disciplines or ())
        hero = sheet_words.with_attacks(hero, options.attacks or ())
        hero = sheet_words.with_prices(before, hero, options.prices or ())
        if options.defense is not None:
            hero = replace(hero, defense=sheet_words.parse_defense(hero, options.defense))
        return hero

    def extra_cautions(self, hero: Super) -> list[str]:
        if not hero.attacks and hero.attributes["aim"] > hero.attributes["brawn"]:
            return [f"{hero.name} attacks with Brawn. For a shot, undo and add --attack aim."]
        return []

    def attack(self, hero: Super, text: str, *, new: bool = False) -> Attack:
        return sheet_words.parse_attack(hero, text)

    def purchase(self, hero: Super, text: str, new: bool) -> Purchase:
        from gmtool.cli.games.superfudge.purchases import purchase_named

        return purchase_named(hero, text, new)

    def offers(self, hero: Super) -> Mapping[str, Source]:
        disciplines = names_from(hero.disciplines, "discipline")
        attacks = names_from((attack.label for attack in hero.attacks), "attack")
        named = [
            names_from(one.name for one in part) for part in (hero.gifts, hero.faults, hero.powers)
        ]
        rated = either(_ATTRIBUTES, disciplines)
        return {
            "": pairs(rated, lambda trait: rungs() if _ATTRIBUTES(trait) else _LEVELS),
            "--discipline": pairs(disciplines, lambda _: _LEVELS),
            "--attack": _stored_attack(disciplines),
            "--defense": disciplines,
            "--usual": names_from((attack.label for attack in hero.all_attacks), "attack"),
            "--drop": either(disciplines, *named, attacks),
            "--price": pairs(rated, lambda _: nothing),
        }


GAME = SuperFudgeOptions()

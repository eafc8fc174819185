"""The words of `wound`, `heal` and `advance`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gmtool.app.campaign.opened import Campaign
from gmtool.app.upkeep.wounds import Cure
from gmtool.cli.games.options import game_options
from gmtool.cli.parse.names import split_name
from gmtool.core.combat.wounds import parse_level
from gmtool.core.dice.ladder import is_rung_word, rung_value
from gmtool.core.errors import GmError
from gmtool.core.games.characters import MAX_PHRASE, Character
from gmtool.core.games.rules import Purchase
from gmtool.core.text.names import clean_name, fold
from gmtool.core.text.numbers import as_number


def name_and_words(campaign: Campaign, words: Sequence[str]) -> tuple[str, str]:
    name, rest = split_name(campaign, words)
    if len(words) > 1 and not rest and as_number(words[-1]) is not None:
        name, rest = " ".join(words[:-1]), words[-1:]  # A last number is a margin.
    return name, " ".join(rest)


def parse_cure(text: str, result: str | None, weeks: int | None) -> Cure:
    if result is None and is_rung_word(text):
        text, result = "", text
    if [bool(text), result is not None, weeks is not None].count(True) != 1:
        message = "heal needs one of LEVEL, scratches, all, --result RUNG or --weeks N."
        raise GmError("usage", message, "Try: heal brick --result good")
    if not text or fold(text) == "all":
        return Cure(None if result is None else rung_value(result), weeks)
    try:
        return Cure(erase="scratches" if fold(text) == "scratches" else parse_level(text))
    except GmError as error:
        error.hint += " heal also takes scratches, all, --result RUNG or --weeks N."
        raise


def parse_purchase(
    character: Character,
    trait: str,
    cost: int | None,
    named: Mapping[str, str | None],
    new: bool,
) -> Purchase | None:
    wanted = bool(trait) + sum(name is not None for name in named.values())
    if wanted > 1 or (not wanted and (new or cost is not None)):
        message = "advance buys one TRAIT, --perk, --gift or --power."
        raise GmError("usage", message, "Try: advance NAME TRAIT")
    for kind, name in named.items():
        if name is not None:
            return Purchase(kind, clean_name(name, f"A {kind}", MAX_PHRASE), cost)
    if not trait:
        return None
    return replace(game_options(character.game).purchase(character, trait, new), cost=cost)

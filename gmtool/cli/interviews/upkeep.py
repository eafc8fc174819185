"""`session end`, `advance`, `wound` and `heal` asking for what they need."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from gmtool.app.upkeep.advancement import Advanced, advance
from gmtool.cli.completion.arguments import advances
from gmtool.cli.completion.campaign_words import CampaignWords, is_super
from gmtool.cli.completion.offers import names_from
from gmtool.cli.interviews.question import ask
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse import upkeep as choices
from gmtool.cli.parse.lines import split_line
from gmtool.cli.registry import first_words
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.errors import GmError
from gmtool.core.games.superfudge.traits import ATTRIBUTE_WORDS
from gmtool.core.text.names import best_matches, fold, nearest, pick, suggestion
from gmtool.core.text.numbers import MAX_POINTS, parse_number
from gmtool.core.text.phrases import counted, listed, quoted
from gmtool.render.combat.tracks import bowl_text
from gmtool.render.sheets.upkeep import advanced_view
from gmtool.render.terminal import QUIET, Flow

_NOTHING = ("", "n", "no", "none", "nothing", "q", "quit", "exit")


def shares(call: Invocation) -> list[str]:
    """`NAME=POINTS` for each PC, offering an even split of what is left."""
    bowl, heroes = choices.sharers(call.context)
    if not heroes:
        return []
    call.say([bowl_text(bowl), Text("Enter takes the even share. Ctrl-C cancels.", QUIET)])
    given = [0] * len(heroes)
    while left := bowl.points - sum(given):
        if any(given):
            call.say([Text(f"{counted(left, 'point')} still to share out (R19).")])
        for at, hero in enumerate(heroes):
            if not (left := bowl.points - sum(given)):
                break
            question = f"{'More points' if given[at] else 'Points'} for {hero.name}, of {left} left"
            take = partial(parse_number, what="A share", low=0, high=left)
            given[at] += ask(call, question, take, str(-(-left // (len(heroes) - at))))
    return [f"{fold(hero.name)}={n}" for hero, n in zip(heroes, given, strict=True) if n]


def which_copy(call: Invocation, copies: choices.Copies) -> str:
    heroes = {hero.name.rpartition(" ")[2]: hero for hero in copies.heroes}
    states = (Text(f"{number} {condition(hero.wounds)}") for number, hero in heroes.items())
    call.say([Flow(Text(f"{copies.mob} "), states)])

    def take(text: str) -> str:
        letters = fold(text).rstrip("0123456789")
        number = fold(text).removeprefix(letters)
        if number not in heroes or (letters and not best_matches(letters, [copies.mob])):
            raise GmError(
                "unknown_name",
                f"{quoted(text)} isn't one of them.",
                f"Type {listed(heroes, 'or')}.",
            )
        return heroes[number].name

    standing = next((number for number, hero in heroes.items() if not is_down(hero.wounds)), "")
    names = names_from(hero.name for hero in copies.heroes)
    return ask(call, f"Which {copies.mob}", take, standing, names)


def whose_raises(call: Invocation) -> list[str]:
    def take(text: str) -> list[str]:
        if not text:
            raise GmError("usage", "advance needs a NAME.", "Tab lists them. Ctrl-C cancels.")
        name = [" ".join(split_line(text))]
        advance(call.context, name)
        return name

    names = CampaignWords(call.folder).names(is_super, fighters=False)
    return ask(call, "Who advances", take, words=names)


def _is_yes(text: str) -> bool:
    return pick(text, ("yes", "no"), "yes or no", "bad_value") == "yes"


def _is_command(text: str) -> bool:
    """Likely meant for the table prompt, by a GM who didn't notice the question."""
    return text.lower().partition(" ")[0] in first_words()


def purchase(call: Invocation, words: Sequence[str], listing: Advanced) -> Advanced | None:
    """Show the raises, and buy the one that the GM names."""
    hero = listing.hero
    *rows, _how_to_buy = advanced_view(listing).lines
    call.say(rows)
    known = [*ATTRIBUTE_WORDS, *hero.disciplines, *(fault.name for fault in hero.faults)]
    priced = {step.trait: step.cost for step in listing.raises}
    priced["Quickness"] = priced["Speed"]

    def take(text: str) -> Advanced | None:
        trait = " ".join(split_line(text))
        if trait.lower() in _NOTHING:
            return None
        matches, cost = best_matches(trait, known), None
        if len(matches) == 1 and priced.get(matches[0]) is None:
            price = partial(parse_number, what="A price", low=0, high=MAX_POINTS)
            cost = ask(call, f"No table prices {matches[0]}. Your price", price)
        elif not matches and (nearest(trait, known, 0.75) or _is_command(trait)):
            if not ask(call, f"Is {quoted(trait)} a new discipline", _is_yes, "no"):
                raise GmError(
                    "unknown_name", f"{hero.name} has no {quoted(trait)}.", suggestion(trait, known)
                )
            return advance(call.context, [*words, trait], new=True)
        return advance(call.context, [*words, trait], cost)

    traits = advances(CampaignWords(call.folder), hero.name)
    return ask(call, "Buy which (Enter buys nothing)", take, words=traits)

"""Commands asking for what their line left out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from rich.text import Text

from gmtool.app.karma import learners, sharers
from gmtool.app.upkeep import Advanced, advance
from gmtool.cli.completion.arguments import traits_to_advance
from gmtool.cli.completion.campaign_words import CampaignWords, can_fight
from gmtool.cli.completion.offers import names_from, words_from
from gmtool.cli.games.options import game_options
from gmtool.cli.interviews.question import ask, confirm
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.names import key_and_rest
from gmtool.cli.parse.words import split_line
from gmtool.cli.registry import first_words
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.registry import GAMES, parse_game
from gmtool.core.games.rules import rules_of
from gmtool.core.karma import MAX_KARMA
from gmtool.core.text.names import best_matches, capitalized, clean_name, fold, nearest, unknown
from gmtool.core.text.phrases import MAX_POINTS, counted, listed, parse_number, quoted
from gmtool.formats.read.clues import Doubt
from gmtool.render.sheets.upkeep import advanced_view
from gmtool.render.terminal import QUIET, Flow
from gmtool.render.tracks import bowl_text

_NOTHING = ("", "n", "no", "none", "nothing", "q", "quit", "exit")


def doubt_asker(call: Invocation, file: str) -> Callable[[Doubt], str]:
    """A function that settles a doubt about an imported file by asking the GM."""
    games: dict[tuple[str, ...], str] = {}

    def settle(doubt: Doubt) -> str:
        # One answer serves every row of a roster that raises the same doubt.
        if doubt.about == "game" and doubt.choices in games:
            return games[doubt.choices]
        call.say([Text(f"{file}, line {doubt.line}: {doubt.text}")])
        guess = next(iter(doubt.choices), "")
        if doubt.about == "name":
            return ask(call, "Name", clean_name, guess, names_from(doubt.choices))
        question = f"Game ({', '.join(GAMES)})"
        games[doubt.choices] = ask(call, question, parse_game, guess, words_from(GAMES))
        return games[doubt.choices]

    return settle


def ask_shares(call: Invocation) -> dict[str, int]:
    """Each PC's points, by key, offering an even split of what is left."""
    with call.open() as campaign:
        bowl, heroes = campaign.files.session.bowl, sharers(campaign)
    if not heroes:
        return {}
    call.say([bowl_text(bowl), Text("Enter takes the even share. Ctrl-C cancels.", QUIET)])
    shares = [0] * len(heroes)
    while left := bowl.points - sum(shares):
        if any(shares):
            call.say([Text(f"{counted(left, 'point')} still to share out (R19).")])
        for at, hero in enumerate(heroes.values()):
            if not (left := bowl.points - sum(shares)):
                break
            question = (
                f"{'More points' if shares[at] else 'Points'} for {hero.name}, of {left} left"
            )
            take = partial(parse_number, what="A share", low=0, high=left)
            shares[at] += ask(call, question, take, str(ceil(left / (len(heroes) - at))))
    return {key: points for key, points in zip(heroes, shares, strict=True) if points}


def ask_awards(call: Invocation) -> dict[str, int]:
    """Each PC's points where the GM gives them freely, offering what the last one got."""
    with call.open() as campaign:
        pcs = learners(campaign)
    awards, last = {}, 1
    take = partial(parse_number, what="An award", low=0, high=MAX_KARMA)
    for key, pc in pcs.items():
        question = f"{capitalized(rules_of(pc.game).currency)}s for {pc.name}"
        last = ask(call, question, take, str(last))
        awards[key] = last
    return {key: points for key, points in awards.items() if points}


def ask_which_copy(call: Invocation, mob: str, copies: Sequence[Combatant]) -> str:
    heroes = {hero.name.rpartition(" ")[2]: hero for hero in copies}
    states = (Text(f"{number} {condition(hero.wounds)}") for number, hero in heroes.items())
    call.say([Flow(Text(f"{mob} "), states)])

    def take(text: str) -> str:
        letters = fold(text).rstrip("0123456789")
        number = fold(text).removeprefix(letters)
        if number not in heroes or (letters and not best_matches(letters, [mob])):
            raise GmError(
                "unknown_name",
                f"{quoted(text)} isn't one of them.",
                f"Type {listed(heroes, 'or')}.",
            )
        return heroes[number].name

    standing = next((number for number, hero in heroes.items() if not is_down(hero.wounds)), "")
    names = names_from(hero.name for hero in copies)
    return ask(call, f"Which {mob}", take, standing, names)


def ask_who_advances(call: Invocation) -> list[str]:
    def take(text: str) -> list[str]:
        if not text:
            raise GmError("usage", "advance needs a NAME.", "Tab lists them. Ctrl-C cancels.")
        name = [" ".join(split_line(text))]
        with call.open() as campaign:
            advance(campaign, key_and_rest(campaign, name, mobs=False)[0])
        return name

    names = CampaignWords(call.folder).names(can_fight, fighters=False)
    return ask(call, "Who advances", take, words=names)


def _is_command(text: str) -> bool:
    """Likely meant for the table prompt, by a GM who didn't notice the question."""
    return text.lower().partition(" ")[0] in first_words()


def ask_purchase(call: Invocation, key: str, listing: Advanced) -> Advanced | None:
    """Show the raises, and buy the one that the GM names."""
    hero = listing.hero
    *rows, _how_to_buy = advanced_view(listing).lines
    call.say(rows)
    rules = rules_of(hero.game)
    known = [*rules.attributes(hero), *rules.specialties(hero)]

    def take(text: str) -> Advanced | None:
        trait = " ".join(split_line(text))
        if trait.lower() in _NOTHING:
            return None
        likely_a_slip = bool(nearest(trait, known, 0.75)) or _is_command(trait)
        new = likely_a_slip and not best_matches(trait, known)
        question = f"Is {quoted(trait)} a new {rules.trait_kinds[1]}"
        if new and not confirm(call, question, "no"):
            raise unknown(f"{hero.name} has no {quoted(trait)}.", trait, known)
        purchase = game_options(hero.game).purchase(hero, trait, new)
        if (step := rules.raised(hero, purchase)[0]).cost is None:
            price = partial(parse_number, what="A price", low=0, high=MAX_POINTS)
            cost = ask(call, f"No table prices {step.trait}. Your price", price)
            purchase = replace(purchase, cost=cost)
        with call.open() as campaign:
            return advance(campaign, key, purchase)

    traits = traits_to_advance(CampaignWords(call.folder), hero.name)
    return ask(call, "Buy which (Enter buys nothing)", take, words=traits)

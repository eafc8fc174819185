"""Interrupting a round: `mod`, `cover`, `use` and `effect`, at the dice prompt."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from gmtool.app.campaign.naming import find_combatants, standing, stranger
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.asking import Question
from gmtool.app.combat.lasting import gift_holders
from gmtool.app.upkeep.effects import effects_named
from gmtool.cli.help import examples
from gmtool.cli.options.effects import EffectOptions
from gmtool.cli.options.powers import UseOptions
from gmtool.cli.parse.combat.using import parse_uses, users_and_rest
from gmtool.cli.parse.effects import effect_request
from gmtool.cli.parse.words import sort_words
from gmtool.cli.registry import option_names
from gmtool.core.combat.exchange import Interruption
from gmtool.core.combat.referee import Need
from gmtool.core.dice.rolls import Term
from gmtool.core.errors import GmError
from gmtool.core.text.names import clean_name
from gmtool.core.text.numbers import parse_number

T = TypeVar("T")


def _own_words(command: str, words: Sequence[str], kind: type[T]) -> tuple[list[str], T]:
    """The words and options, read as that command reads them."""
    own = option_names(command)
    found = sort_words(words, {flag: bool(one.metavar) for flag, one in own.items()})
    if not found.words:
        raise GmError("usage", f"{command} needs a NAME.", f"Try: {examples(command)[0]}")
    given: dict[str, Any] = {}
    for flag, value in found.options:
        low, high = own[flag].low, own[flag].high
        number = None if low is None or high is None else parse_number(value or "", flag, low, high)
        given[flag.lstrip("-")] = True if value is None else number or value
    return found.words, kind(**given)


def _check_present(campaign: Campaign, question: Question, keys: Iterable[str]) -> None:
    for key in keys:
        campaign.fighter(key)
        if question.exchange.in_fight and not campaign.seat(key):
            raise stranger(campaign, key, " once this round is over")


def _modifier(need: Need, words: Sequence[str]) -> Interruption:
    if need.kind == "redirect" or not words:
        raise GmError("usage", "mod changes the roll that is asked for.", "Try: mod +1 high ground")
    reason = clean_name(" ".join(words[1:]) or "modifier", "A reason")
    term = Term("modifier", reason, parse_number(words[0], "A modifier"))
    return Interruption(*need.place, (need.key,), modifier=term)


def _cover(campaign: Campaign, need: Need, words: Sequence[str]) -> Interruption:
    if need.kind == "redirect" or not words:
        raise GmError(
            "usage", "cover names who takes a blow that is being made.", "Try: cover brick"
        )
    guards = standing(campaign, find_combatants(campaign, " ".join(words), fighters_first=True))
    if need.kind == "defense" and guards == [need.key]:
        message = f"{need.fighter.name} can't cover herself."
        raise GmError("against_rules", message, "Name the guard: cover GUARD")
    if need.kind == "roll":
        if need.key in guards:
            raise GmError(
                "against_rules", f"{need.fighter.name} can't cover herself.", "Name her guard."
            )
        return Interruption(*need.place, tuple(guards), covers=True)
    attacker, nth, slot = need.place
    return Interruption(
        attacker,
        nth,
        slot or 0,
        tuple(k for k in guards if k != need.key) or (need.key,),
        covers=True,
    )


def _uses(campaign: Campaign, need: Need, typed: Sequence[str]) -> Iterator[Interruption]:
    words, options = _own_words("use", typed, UseOptions)
    users, rest = users_and_rest(campaign, words)
    if not rest:
        raise GmError("usage", "use needs the POWER here.", "show NAME lists hers.")
    for use in parse_uses(campaign, users, rest, options):
        # Those who lose a gift by it must be in the exchange, so that it can be taken back.
        holders = (key for key in gift_holders(campaign, use.user) if campaign.seat(key))
        yield Interruption(*need.place, tuple(holders), use=use)


def _effect(campaign: Campaign, question: Question, typed: Sequence[str]) -> Interruption:
    request = effect_request(campaign, *_own_words("effect", typed, EffectOptions))
    here = Interruption(*question.need.place, tuple(request.keys), effect=request.effect)
    if request.effect:
        return here
    if request.clear is None:
        raise GmError("usage", "effect needs an EFFECT here.", "status lists those in force.")
    now = [question.fighters.get(key) or campaign.fighter(key) for key in request.keys]
    return replace(here, clears=effects_named([one.character for one in now], request.clear))


def parse_interruptions(
    campaign: Campaign, question: Question, words: Sequence[str]
) -> list[Interruption]:
    match words[0].lower():
        case "mod":
            found = [_modifier(question.need, words[1:])]
        case "cover":
            found = [_cover(campaign, question.need, words[1:])]
        case "use":
            found = list(_uses(campaign, question.need, words[1:]))
        case _:
            found = [_effect(campaign, question, words[1:])]
    _check_present(campaign, question, replace(question.exchange, interruptions=(*found,)).keys)
    return found

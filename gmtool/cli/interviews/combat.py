"""`attack` asking who strikes whom."""

from collections.abc import Iterable, Sequence
from functools import partial

from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.read_only import peek
from gmtool.app.combat.turns import Turn, turns_left
from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.offers import several
from gmtool.cli.interviews.question import ask
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.combat.declarations import attackers_named, names_a_target
from gmtool.cli.parse.lines import split_line
from gmtool.core.errors import GmError
from gmtool.core.text.names import fold


def _word(name: str) -> str:
    """A full name that is safe between commas and equals signs."""
    return fold(name) if set(name) & set(",=") else name


def joined(names: Iterable[str]) -> str:
    return ", ".join(map(_word, names))


def _turn_of(campaign: Campaign, words: Sequence[str]) -> Turn:
    keys = attackers_named(campaign, words)
    lone = Turn(keys[0], campaign.fighter(keys[0]).name)
    return next((turn for turn in turns_left(campaign) if turn.key in keys), lone)


def attack_words(call: Invocation, words: Sequence[str]) -> list[str]:
    """`words`, with the attacker and the target asked for if they are missing."""
    names = several(CampaignWords(call.folder).combatants())

    def named(text: str, missing: str) -> list[str]:
        if not (typed := split_line(text.replace(", ", ","))):
            raise GmError("usage", missing, "Tab lists the names. Ctrl-C cancels.")
        _turn_of(peek(call.folder), typed)
        return typed

    if not words:
        turns = turns_left(peek(call.folder))
        first = next((_word(turn.name) for turn in turns if turn.targets), "")
        words = ask(
            call, "Attacker", partial(named, missing="Someone has to attack."), first, names
        )
    if names_a_target(campaign := peek(call.folder), words):
        return list(words)
    offer = joined(_turn_of(campaign, words).targets.values())
    target = partial(named, missing="The blow needs a target.")
    return [*words, " ".join(ask(call, "Target", target, offer, names))]

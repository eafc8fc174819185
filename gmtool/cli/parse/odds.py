"""The words of `odds attack`, `odds duel` and `odds fight`."""

from collections.abc import Sequence

from gmtool.app.campaign.naming import Named, find_combatants
from gmtool.app.campaign.opened import Campaign
from gmtool.app.odds.checks import amend_refused
from gmtool.app.odds.encounters import sides_with_encounters
from gmtool.app.odds.fights import Matchup
from gmtool.app.odds.teams import copy_of, running_sides
from gmtool.cli.parse.combat.orders import Options
from gmtool.cli.parse.names import name_and_count, of_one_game, split_names
from gmtool.cli.parse.notebook.encounters import find_joining, split_fighters
from gmtool.cli.parse.rolls import VERSUS
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import present


def check_attack_options(options: Options, ask: bool, amend: bool) -> None:
    if amend:
        raise amend_refused()
    if ask:
        raise GmError(
            "usage",
            "odds rolls no dice, so it has nothing to --ask for.",
            "Give any that are already thrown with --dice or --defense-dice.",
        )
    for option in ("--tactics", "--target-tactics"):
        for value in options.get(option, ()):
            word = value.rpartition("=")[2].strip().lower()
            if len(word) > 1 and "random".startswith(word):
                raise GmError(
                    "usage",
                    f"odds rolls no dice, so {option} can't be random.",
                    "Give -2 to +2. The result lists the attacker's five choices anyway.",
                )


def _fighting(campaign: Campaign, name: str, everyone: Sequence[str]) -> Named:
    return of_one_game(campaign, find_combatants(campaign, name, fighters_first=True), everyone)


def duelists(campaign: Campaign, words: Sequence[str]) -> list[Named]:
    names = split_names(campaign, [word for word in words if word.lower() not in VERSUS])
    if len(names) != 2:
        hint = "Give two names. For more of them, use odds fight."
        raise GmError("usage", "odds duel needs two fighters: NAME NAME.", hint)
    return [_fighting(campaign, name, names) for name in names]


def parse_matchup(campaign: Campaign, words: Sequence[str], mob: str | None) -> Matchup:
    """`NAME[:COPIES]... vs NAME[:COPIES]...`, or nothing for the running fight."""
    marks = [at for at, word in enumerate(words) if word.lower() in VERSUS]
    two_sides = len(marks) == 1 and marks[0] > 0 and (mob or marks[0] < len(words) - 1)
    if words and not two_sides and (marks or mob is None):
        raise GmError(
            "usage",
            "odds fight needs two sides, with one vs between them.",
            "Try: odds fight party vs NAME:5. Alone, it takes the running fight.",
        )
    cut = marks[0] if marks else len(words)
    counted = [
        [name_and_count(name) for name in split_fighters(campaign, side)]
        for side in (words[:cut], words[cut + 1 :])
    ]
    names = [*(name for side in counted for name, _ in side), *present(mob)]
    one, other = (
        [find_joining(campaign, name, n, names, fighters_first=True) for name, n in side]
        for side in counted
    )
    sides = sides_with_encounters(campaign, one, other) if words else running_sides(campaign)
    copy = None if mob is None else copy_of(campaign, _fighting(campaign, mob, names))
    return Matchup(sides, campaign.settings, not words, copy)

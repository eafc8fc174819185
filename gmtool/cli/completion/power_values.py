"""What can follow an option that describes a power, or a part of an attack."""

from dataclasses import replace

from gmtool.cli.completion.campaign_words import CampaignWords, has_powers
from gmtool.cli.completion.game_words import rungs
from gmtool.cli.completion.line import Line, game_values
from gmtool.cli.completion.offers import (
    Offer,
    Source,
    behind,
    either,
    names_from,
    nothing,
    pairs,
    words_from,
)
from gmtool.cli.games.options import game_options
from gmtool.cli.parse.powers import STOCK_EFFECTS, known_kinds
from gmtool.core.combat.effects import SCOPES
from gmtool.core.games.characters import Combatant
from gmtool.core.text.names import best_matches

_NONE = words_from(["none"], "take it off")
_COUNTS = either(words_from(("1", "2", "3")), _NONE)
_NUMBERS = words_from(("+1", "+2", "+3", "-1", "-2", "-3", "0"))


def scopes(known: CampaignWords, name: str) -> Source:
    own = (game_options(one.game).offers(one).get("--on", nothing) for one in known.named(name))
    return either(words_from(SCOPES), known.rated(name), *own)


def kinds(known: CampaignWords) -> Source:
    return lambda typed: names_from(known_kinds(known.everyone()), "kind")(typed)


def effects(known: CampaignWords, name: str) -> Source:
    """`NAME[=out | =N[:SCOPE]]`."""

    def offers(typed: str) -> list[Offer]:
        label, equals, force = typed.partition("=")
        number, colon, on = force.partition(":")
        if colon:
            return behind(f"{label}={number}:", scopes(known, name)(on))
        if equals:
            return behind(f"{label}=", words_from(("out", "-1", "-2", "-3"))(force))
        return words_from(f"{name}={does}" for name, does in STOCK_EFFECTS.items())(typed)

    return offers


def _uses(typed: str) -> list[Offer]:
    count = typed.partition("/")[0]
    counts = [count] if count.isdecimal() else ["1", "2", "3"]
    limits = words_from(f"{n}/{period}" for n in counts for period in ("session", "fight"))
    return either(limits, _NONE)(typed)


def _left(line: Line) -> Source:
    heroes = [one for one in line.known.named(line.name) if isinstance(one, Combatant)]
    uses = {power.name: power.uses for one in heroes for power in one.powers}
    meant = best_matches(" ".join(line.rest), uses)
    most = uses[meant[0]] if len(meant) == 1 else 0
    return words_from(map(str, range(most + 1))) if most else nothing


def _like(known: CampaignWords) -> Source:
    def offers(typed: str) -> list[Offer]:
        owner, colon, power = typed.rpartition(":")
        if colon:
            return behind(owner + colon, known.powers(owner)(power))
        owners = known.names(has_powers, fighters=False)(typed)
        return [replace(offer, word=f"{offer.word}:") for offer in owners]

    return offers


def power_values(line: Line, flag: str) -> Source | None:
    known, name = line.known, line.name
    rated = known.rated(name)

    def bonus(target: str) -> Source:
        return either(rungs(known.ladder(name)), _NUMBERS) if rated(target) else _NUMBERS

    parts = {
        "--bonus": pairs(either(scopes(known, name), known.attacks(name)), bonus),
        "--gives": pairs(scopes(known, name), lambda _: _NUMBERS),
        "--against": pairs(kinds(known), lambda _: _NUMBERS),
        "--attack": lambda typed: (game_values(line, flag) or nothing)(typed),
        "--vs": rated,
        "--kind": kinds(known),
        "--inflicts": effects(known, name),
        "--also": effects(known, name),
    }
    if flag in parts:
        return either(parts[flag], _NONE)
    if flag == "--left":
        return _left(line)
    counts = dict.fromkeys(("--extra-attacks", "--regen", "--heals", "--rounds"), _COUNTS)
    return {**counts, "--uses": _uses, "--like": _like(known)}.get(flag)

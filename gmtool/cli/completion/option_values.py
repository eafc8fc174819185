"""What can follow an option."""

from dataclasses import replace

from gmtool.cli.completion import campaign_words
from gmtool.cli.completion.arguments import by_metavar
from gmtool.cli.completion.campaign_words import CampaignWords, can_fight, has_karma, has_powers
from gmtool.cli.completion.line import Line, game_values
from gmtool.cli.completion.offers import (
    Offer,
    Source,
    behind,
    either,
    names_from,
    nothing,
    pairs,
    rungs,
    several,
    sides,
    tactics,
    words_from,
    wound_levels,
)
from gmtool.cli.games.options import game_options
from gmtool.cli.parse.powers import STOCK_EFFECTS, known_kinds
from gmtool.core.combat.effects import SCOPES
from gmtool.core.combat.wounds import TRACKS
from gmtool.core.games.characters import Combatant
from gmtool.core.settings import SETTING_CHOICES
from gmtool.core.text.names import best_matches

_TAKE_OFF = words_from(["none"], "take it off")
_COUNTS = either(words_from(("1", "2", "3")), _TAKE_OFF)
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
    return either(limits, _TAKE_OFF)(typed)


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
        return either(parts[flag], _TAKE_OFF)
    if flag == "--left":
        return _left(line)
    counts = dict.fromkeys(("--extra-attacks", "--regen", "--heals", "--rounds"), _COUNTS)
    return {**counts, "--uses": _uses, "--like": _like(known)}.get(flag)


_NONE = words_from(["none"])
_FIXED: dict[str, Source] = {
    **{f"--{key}": words_from(values) for key, values in SETTING_CHOICES.items()},
    "--format": words_from(("text", "markdown", "html", "csv", "json")),
    "--result": rungs(),
    "--side": sides,
    "--tactics": tactics,
    "--target-tactics": tactics,
    "--track": words_from(TRACKS),
    "--wound": wound_levels,
    # These name someone new.
    "--player": nothing,
    "--rename": nothing,
    "--gift": nothing,
    "--fault": nothing,
}


def _others(known: CampaignWords, name: str) -> Source:
    fighters = known.fighters(party=False)

    def offers(typed: str) -> list[Offer]:
        herself = found if len(found := fighters(name)) == 1 else []
        return [offer for offer in fighters(typed) if offer not in herself]

    return offers


def _in_combat(line: Line, flag: str, attacker: str, defender: str) -> Source:
    known = line.known
    return {
        "--attribute": known.rated(attacker),
        "--skill": either(known.specialties(attacker), known.attributes(attacker)),
        "--defense-skill": either(known.specialties(defender), known.attributes(defender)),
        "--difficulty": lambda typed: rungs(known.ladder(attacker))(typed),
        "--with": known.attacks(attacker),
        "--discipline": either(known.specialties(attacker), _NONE),
        "--defense-discipline": either(known.specialties(defender), _NONE),
        "--redirect": known.fighters(party=False),
        "--cover": _others(known, attacker),
        "--vs": either(known.rated(defender or attacker), _NONE),
        "--kind": either(kinds(known), _NONE),
        "--inflicts": either(effects(known, attacker), _NONE),
        "--also": either(effects(known, attacker), _NONE),
    }.get(flag, _FIXED.get(flag, nothing))


def _on_a_sheet(line: Line, flag: str) -> Source | None:
    names = {
        "--by": line.known.names(has_karma, fighters=False),
        "--on": scopes(line.known, line.name),
        "--balance": line.known.names(can_fight),
    }
    return names.get(flag) or game_values(line, flag)


def values_of(line: Line, flag: str, metavar: str) -> Source:
    if (line.command, flag) == ("encounter", "--drop"):
        return campaign_words.members(line.known, line.words)
    if line.command == "round" and metavar.startswith("NAME"):
        fighters = several(line.known.fighters())
        if metavar == "NAME":
            return fighters
        return pairs(fighters, lambda name: _in_combat(line, flag, name, name))
    if line.command.endswith("attack") and "DIR" not in metavar:
        defender = " ".join(word for word in line.rest if word.lower() != "vs")
        return _in_combat(line, flag, line.name, defender)
    if line.command == "power" and (values := power_values(line, flag)):
        return values
    return _FIXED.get(flag) or _on_a_sheet(line, flag) or by_metavar(metavar, line.known)

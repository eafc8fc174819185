"""What completion offers as the value of each option."""

from dataclasses import replace

from gmtool.cli.completion import campaign_words
from gmtool.cli.completion.arguments import by_metavar
from gmtool.cli.completion.campaign_words import CampaignWords, can_fight, has_karma, has_powers
from gmtool.cli.completion.line import Line, game_values
from gmtool.cli.completion.offers import (
    Offer,
    Source,
    after_label,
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
from gmtool.cli.completion.triggers import triggers
from gmtool.cli.games.options import game_options
from gmtool.cli.parse.powers import STOCK_EFFECTS, known_kinds, part_flag
from gmtool.core.combat.effects import SCOPES
from gmtool.core.combat.power_parts import PARTS, Part
from gmtool.core.combat.wounds import TRACKS
from gmtool.core.games.characters import Combatant
from gmtool.core.settings import SETTING_CHOICES
from gmtool.core.text.names import best_matches

_TAKE_OFF = words_from(["none"], "take it off")
_NUMBERS = words_from(("+1", "+2", "+3", "-1", "-2", "-3", "0"))
_FORCES = either(words_from(("out", "-1", "-2", "-3", "powerless")), wound_levels)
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


def scopes(known: CampaignWords, name: str) -> Source:
    own = [
        game_options(character.game).offers(character).get("--on", nothing)
        for character in known.named(name)
    ]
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
            return behind(f"{label}=", _FORCES(force))
        return words_from(f"{stock}={does}" for stock, does in STOCK_EFFECTS.items())(typed)

    return offers


def _uses(typed: str) -> list[Offer]:
    number = typed.partition("/")[0]
    counts = [number] if number.isdecimal() else ["1", "2", "3"]
    limits = (f"{count}/{period}" for count in counts for period in ("session", "fight"))
    return words_from(limits)(typed)


def _left(line: Line) -> Source:
    uses: dict[str, int] = {}
    for character in line.known.named(line.name):
        if isinstance(character, Combatant):
            uses |= {power.name: power.uses for power in character.powers}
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


def _bonuses(known: CampaignWords, name: str) -> Source:
    def values(target: str) -> Source:
        is_rated = known.rated(name)(target)
        return either(rungs(known.ladder(name)), _NUMBERS) if is_rated else _NUMBERS

    return pairs(either(scopes(known, name), known.attacks(name)), values)


def _part_values(line: Line, part: Part) -> Source:
    known, name = line.known, line.name
    match part.kind:
        case "switch" | "immunities":
            return nothing
        case "count" | "pool":
            return words_from(("1", "2", "3"))
        case "uses":
            return _uses
        case "numbers_by_kind":
            values = either(_NUMBERS, words_from(["immune"]))
            return pairs(either(kinds(known), words_from(["all"], "every kind")), lambda _: values)
        case "blockers":
            return either(words_from(STOCK_EFFECTS, "effect"), wound_levels)
        case "triggers":
            return triggers(kinds(known), effects(known, name))
        case "numbers_by_scope":
            return pairs(scopes(known, name), lambda _: _NUMBERS)
        case "attack":
            return game_values(line, part_flag(part)) or nothing
        case "attribute":
            return known.rated(name)
        case "attack_kind":
            return kinds(known)
        case "effect":
            return effects(known, name)


def _of_a_power(line: Line, flag: str) -> Source | None:
    if flag == "--bonus":
        return either(_bonuses(line.known, line.name), _TAKE_OFF)
    if flag == "--left":
        return _left(line)
    if flag == "--like":
        return _like(line.known)
    for part in PARTS:
        if flag == part_flag(part):
            return either(_part_values(line, part), _TAKE_OFF)
    return None


def _others(known: CampaignWords, name: str) -> Source:
    """Every fighter but the one that `name` means."""
    fighters = known.fighters(groups=False)

    def offers(typed: str) -> list[Offer]:
        meant = fighters(name)
        herself = meant if len(meant) == 1 else []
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
        "--redirect": known.fighters(groups=False),
        "--cover": _others(known, attacker),
        "--vs": either(known.rated(defender or attacker), _NONE),
        "--kind": either(kinds(known), _NONE),
        "--inflicts": either(effects(known, attacker), _NONE),
        "--also": either(effects(known, attacker), _NONE),
    }.get(flag, _FIXED.get(flag, nothing))


def _on_a_sheet(line: Line, flag: str) -> Source | None:
    names = {
        "--by": line.known.names(has_karma, fighters=False),
        "--kind": after_label(either(kinds(line.known), _TAKE_OFF)),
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
    if line.command == "power" and (values := _of_a_power(line, flag)):
        return values
    return _FIXED.get(flag) or _on_a_sheet(line, flag) or by_metavar(metavar, line.known)

"""What can follow an option."""

from gmtool.cli.completion import game_words as game
from gmtool.cli.completion import notebook_words as notebook
from gmtool.cli.completion.arguments import by_metavar
from gmtool.cli.completion.campaign_words import CampaignWords, can_fight, has_karma
from gmtool.cli.completion.line import Line, game_values
from gmtool.cli.completion.offers import Offer, Source, either, nothing, pairs, several, words_from
from gmtool.cli.completion.power_values import effects, kinds, power_values, scopes
from gmtool.core.combat.wounds import TRACKS
from gmtool.core.settings import SETTING_CHOICES

_NONE = words_from(["none"])
_FIXED: dict[str, Source] = {
    **{f"--{key}": words_from(values) for key, values in SETTING_CHOICES.items()},
    "--format": words_from(("text", "markdown", "html", "csv", "json")),
    "--result": game.rungs(),
    "--side": game.sides,
    "--tactics": game.tactics,
    "--target-tactics": game.tactics,
    "--track": words_from(TRACKS),
    "--wound": game.wound_levels,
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
        "--difficulty": lambda typed: game.rungs(known.ladder(attacker))(typed),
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
        return notebook.members(line.known, line.words)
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

"""What can follow an option."""

from gmtool.cli.completion import game_words as game
from gmtool.cli.completion.arguments import Line, by_metavar, game_values
from gmtool.cli.completion.campaign_words import can_fight, has_karma
from gmtool.cli.completion.offers import Source, either, nothing, pairs, several, words_from
from gmtool.core.combat.effects import SCOPES
from gmtool.core.combat.wounds import TRACKS
from gmtool.core.settings import SETTING_CHOICES

_NONE = words_from(["none"])
_FIXED: dict[str, Source] = {
    **{f"--{key}": words_from(values) for key, values in SETTING_CHOICES.items()},
    "--format": words_from(("text", "markdown", "html", "csv", "json")),
    "--on": words_from(SCOPES),
    "--result": game.rungs(),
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


def _in_combat(line: Line, flag: str, attacker: str, defender: str) -> Source:
    known = line.known
    return {
        "--attribute": known.attributes(attacker),
        "--with": known.attacks(attacker),
        "--discipline": either(known.specialties(attacker), _NONE),
        "--defense-discipline": either(known.specialties(defender), _NONE),
        "--redirect": known.fighters(party=False),
    }.get(flag, _FIXED.get(flag, nothing))


def _on_a_sheet(line: Line, flag: str) -> Source | None:
    names = {
        "--by": line.known.names(has_karma, fighters=False),
        "--balance": line.known.names(can_fight),
    }
    return names.get(flag) or game_values(line, flag)


def values_of(line: Line, flag: str, metavar: str) -> Source:
    if line.command == "round" and metavar.startswith("NAME"):
        fighters = several(line.known.fighters())
        if metavar == "NAME":
            return fighters
        return pairs(fighters, lambda name: _in_combat(line, flag, name, name))
    if line.command.endswith("attack") and "DIR" not in metavar:
        defender = " ".join(word for word in line.rest if word.lower() != "vs")
        return _in_combat(line, flag, line.name, defender)
    return _FIXED.get(flag) or _on_a_sheet(line, flag) or by_metavar(metavar, line.known)

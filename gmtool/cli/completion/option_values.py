"""What can follow an option."""

from gmtool.cli.completion import game_words as game
from gmtool.cli.completion.arguments import Line, by_metavar
from gmtool.cli.completion.campaign_words import is_super, is_super_pc
from gmtool.cli.completion.offers import (
    Offer,
    Source,
    behind,
    either,
    names_from,
    nothing,
    pairs,
    several,
    words_from,
)
from gmtool.core.combat.effects import SCOPES
from gmtool.core.combat.wounds import TRACKS
from gmtool.core.games.labyrinth.abilities import CLASSES
from gmtool.core.games.superfudge.traits import GENERAL_BONUSES
from gmtool.core.settings import SETTING_CHOICES

_NONE = words_from(["none"])
_FIXED: dict[str, Source] = {
    **{f"--{key}": words_from(values) for key, values in SETTING_CHOICES.items()},
    "--attribute": game.attributes,
    "--class": names_from(CLASSES),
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
        "--with": known.attacks(attacker),
        "--discipline": either(known.disciplines(attacker), _NONE),
        "--defense-discipline": either(known.disciplines(defender), _NONE),
        "--redirect": known.fighters(party=False),
    }.get(flag, _FIXED.get(flag, nothing))


def _stored_attack(disciplines: Source) -> Source:
    """`[LABEL=]ATTRIBUTE[,DISCIPLINE]`."""

    def offers(typed: str) -> list[Offer]:
        label, equals, rest = typed.rpartition("=")
        return behind(
            label + equals, several(disciplines if "," in rest else game.attributes)(rest)
        )

    return offers


def _on_a_sheet(line: Line, flag: str) -> Source | None:
    known, name = line.known, line.name
    disciplines, attacks = known.disciplines(name), known.attacks(name)
    return {
        "--discipline": pairs(disciplines, lambda _: game.discipline_levels),
        "--attack": _stored_attack(disciplines),
        "--defense": disciplines,
        "--usual": attacks,
        "--drop": either(
            disciplines, known.gifts(name), known.faults(name), known.powers(name), attacks
        ),
        "--price": pairs(either(game.attributes, disciplines), lambda _: nothing),
        "--bonus": pairs(either(words_from(GENERAL_BONUSES), attacks), lambda _: nothing),
        "--by": known.names(is_super_pc, fighters=False),
        "--balance": known.names(is_super),
    }.get(flag)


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

"""SuperFudge's part of the GM screen."""

from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.superfudge.advancement import ATTRIBUTE_RAISES, DISCIPLINE_RAISES
from gmtool.core.games.superfudge.costs import ATTRIBUTE_COSTS, DISCIPLINE_COSTS
from gmtool.core.games.superfudge.traits import DISCIPLINE_LEVELS
from gmtool.render.games.topics import AT_A_GLANCE, Topic

LEVEL_BRINGS = ("automatic successes, assumed knowledge", "also contacts", "", "also fame", "", "")


def _disciplines() -> Topic:
    rows = [
        [
            level,
            str(n),
            str(DISCIPLINE_COSTS.get(n, "GM")),
            str(DISCIPLINE_RAISES.get(n, "GM")),
            more,
        ]
        for n, (level, more) in enumerate(zip(DISCIPLINE_LEVELS, LEVEL_BRINGS, strict=True))
    ]
    return [
        [["Level", "Coins", "To create", "To reach", "Brings"], *rows],
        "A relevant discipline adds its coins to a roll: +1 for each head. Where it is only "
        "partly relevant, allow fewer (--coins). It can also succeed with no roll (--auto).",
    ]


def _costs() -> Topic:
    rows = [
        [rung_word(n), str(cost), str(ATTRIBUTE_RAISES[n])] for n, cost in ATTRIBUTE_COSTS.items()
    ]
    return [
        [["Attribute", "To create", "To reach in play"], *rows],
        "A gift costs 1 and a fault gives 1, or 2 if the GM says so. Powers are the GM's to "
        "price. rules disciplines has the other table.",
    ]


def _combat() -> Topic:
    return [
        "1. Tactics. Each fighter secretly picks -2 to +2 for offense, and takes its opposite "
        "on defense. On a d6, 1 is -2, 2 is -1, 3 and 4 are 0, 5 is +1 and 6 is +2.",
        "2. Offense, all at once: dice + coins + attribute + weapon + tactics. Melee is Brawn, "
        "a shot is Aim, and a surprise blow or a light weapon is Speed.",
        "3. Blows, from the highest total down. Each target rolls dice + coins + a portion of "
        "Speed + half Toughness - tactics. Speed counts once a round; the rest carries over.",
        "4. Offense - defense is the margin, which gives the wound (rules wounds).",
    ]


def _karma() -> Topic:
    return [
        "A white die goes in the bowl for heroism, teamwork, sacrifice or a fine line, and a "
        "black one for selfishness, cruelty or spoiling play. Keep both rare, and in sight.",
        "The GM can take a black die to make a player's roll fail. Another player can take a "
        "white one to make it succeed.",
        "When the game session ends, white - black is the Fudge points that the players share.",
    ]


GAME = {
    AT_A_GLANCE: lambda: _combat()[1:3],
    "disciplines": _disciplines,
    "costs": _costs,
    "combat": _combat,
    "karma": _karma,
}

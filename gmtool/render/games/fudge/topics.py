"""Standard Fudge's part of the GM screen."""

from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.fudge.advancement import GIFT_COST, POWER_COST, skill_cost
from gmtool.core.games.fudge.traits import POOR
from gmtool.render.games.topics import AT_A_GLANCE, Topic


def _fudge() -> Topic:
    return [
        "A check is dice + one trait + modifiers. A skill that she lacks is Poor.",
        "1. A blow. Her skill against the target's defense trait, each with dice and tactics, "
        "gives the relative degree. It hits on 1 or more, if her total is Poor or better. A shot "
        "(--difficulty) hits on meeting the difficulty.",
        "2. Damage is the degree + ODF - DDF, read as the margin of rules wounds. A degree of 0 "
        "or 1 is a graze: nothing if ODF - DDF is below 0, a Scratch up to 4, and Hurt from 5.",
        "3. A round. Everyone rolls once: plus tactics it is her offense, and minus them her "
        "defense. She has -1 for each attacker past the first. So outnumbered, she wounds no one "
        "if any beats her defense, and needs a degree of 2 if the best ties it.",
    ]


def _experience() -> Topic:
    rows = [[rung_word(n), str(skill_cost(n)), str(3 * skill_cost(n))] for n in range(POOR, 7)]
    return [
        [["To reach", "Skill", "Attribute"], *rows],
        f"A gift costs {GIFT_COST} experience points and a power {POWER_COST}. Each rung after "
        "the last here costs the same as it.",
    ]


GAME = {AT_A_GLANCE: lambda: _fudge()[1:3], "fudge": _fudge, "experience": _experience}

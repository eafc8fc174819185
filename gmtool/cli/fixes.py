"""How each way past a refusal is typed. The rules name the way, and never a flag."""

from gmtool.core.errors import GmError

_FIXES = {
    "act_anyway": "Add --force to roll anyway.",
    "any_coins": "--coins N sets any number of coins.",
    "attack_anyway": "Add --force{} to allow it.",
    "close_round": "Add --extra{} for a second attack, or close the round with fight next.",
    "dice_method": "The 3d6 table is --method 3d6.",
    "extra_attack": "Add --extra{} for a second attack. One attack on several targets is NAME=A,B.",
    "grant_success": "Or grant the success with roll --auto.",
    "more_points": "Wait for more, name another price with --cost N, or grant some with edit "
    "--points N.",
    "name_cost": "Name it with --cost N.",
    "name_price": 'Name its price with --price "{}=N", or add --force.',
    "new_discipline": "Add one with --discipline NAME=LEVEL.",
    "add_trait": "Mend the spelling, or first add it with: edit NAME --skill SKILL=poor --new",
    "new_trait": "Mend the spelling, or add --new if that is what you mean.",
    "not_notation": "Real dice go in --dice, and a label in --note.",
    "other_blow": "The die can change --blow {}.",
    "other_spender": "Name someone else with --by, or leave it out.",
    "over_budget": "Trim something, or add --force.",
    "power_attack": 'Make it with attack NAME TARGET --with "{}".',
    "power_target": 'Name whom it is for, after the power. On a round line: "NAME:{}=TARGET"',
    "rest_anyway": "Get medical care first (heal NAME --result good), or add --force.",
    "several_targets": "Make it a shot with --difficulty NAME=RUNG, or allow it with --extra NAME.",
    "sample": "Or sample it with roll --times.",
}
_IN_THE_WIZARD = {
    "new_discipline": "Add one on the Disciplines screen.",
    **dict.fromkeys(
        ("new_trait", "add_trait"), "Mend the spelling, or first add it on the Skills screen."
    ),
}


def full_hint(error: GmError, *, wizard: bool = False) -> str:
    fixes = _FIXES | _IN_THE_WIZARD if wizard else _FIXES
    fix = fixes[error.fix.way].format(error.fix.detail) if error.fix else ""
    return f"{error.hint} {fix}".strip()

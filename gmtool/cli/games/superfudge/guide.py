"""What SuperFudge alone has. Help and hints are written for it, and need few changes."""

from gmtool.cli.games.guide import COMBAT, Guide

GUIDE = Guide(
    start_with=("roll", "create", "attack", "wound", "karma"),
    has=(
        *COMBAT,
        *("karma", "--coins", "--defense-coins", "--discipline", "--defense-discipline"),
        *("--speed", "--surprise", "--weapon", "--attribute", "--perk", "--price", "--budget"),
        *("create --force", "edit --force"),
    ),
    first_options=(),
    cast={},
    examples={},
    phrases={
        "a new discipline or skill": "a new discipline",
        "Fudge points, or experience": "Fudge points",
        "no wounds, bleeds or effects": "no wounds or effects",
        ", and a fumble loses": "",
    },
    hints={},
)

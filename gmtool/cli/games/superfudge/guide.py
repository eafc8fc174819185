"""What SuperFudge alone has. Help and hints are in its words already."""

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
    phrases={},
    hints={},
)

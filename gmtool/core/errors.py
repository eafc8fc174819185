"""The one error type, and the codes that programs can rely on."""

from typing import Literal

Code = Literal[
    "usage",
    "bad_value",
    "bad_notation",
    "bad_dice",
    "unknown_name",
    "ambiguous_name",
    "duplicate_name",
    "wrong_game",
    "over_budget",
    "not_enough_points",
    "empty_bowl",
    "against_rules",
    "too_late",
    "nothing_to_do",
    "no_fight",
    "no_campaign",
    "bad_file",
    "newer_format",
    "hand_edit",
    "limit",
    "disk",
    "busy",
    "missing_extra",
    "cancelled",
    "internal",
]

_BAD_USAGE = ("usage", "bad_value", "bad_notation")


class GmError(Exception):
    """A refusal: `message` names the cause and `hint` the fix."""

    def __init__(self, code: Code, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint

    @property
    def exit_code(self) -> int:
        return 2 if self.code in _BAD_USAGE else 1

    def __reduce__(self) -> tuple[type["GmError"], tuple[Code, str, str]]:
        return GmError, (self.code, self.message, self.hint)

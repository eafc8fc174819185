"""The one error type, and the codes that programs can rely on."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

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


class Fix(NamedTuple):
    """A way past a refusal, which each front end words for itself."""

    way: str
    detail: str = ""


class GmError(Exception):
    """A refusal: `message` names the cause and `hint` the fix."""

    def __init__(
        self,
        code: Code,
        message: str,
        hint: str = "",
        *,
        fix: Fix | None = None,
        close: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint
        self.fix = fix
        self.close = tuple(close)
        """The names that an unknown word could be a misspelling of."""

    @property
    def exit_code(self) -> int:
        return 2 if self.code in _BAD_USAGE else 1

    def __reduce__(self) -> tuple[object, ...]:
        return GmError, (self.code, self.message, self.hint), vars(self)


def works(attempt: Callable[..., object], *arguments: object) -> bool:
    """Whether the call goes through without a refusal."""
    try:
        attempt(*arguments)
    except GmError:
        return False
    return True

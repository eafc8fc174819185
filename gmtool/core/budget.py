"""A budget of Fudge points for making a character (R6)."""

from gmtool.core.errors import GmError
from gmtool.core.text.numbers import MAX_POINTS, as_number
from gmtool.core.text.phrases import quoted

Budget = tuple[int, ...]
"""Three numbers, one total, or empty for no budget."""

BUDGET_PARTS = ("attributes", "disciplines", "gifts and faults")


def parse_budget(text: str) -> Budget:
    if text.strip().lower() in ("none", "off", ""):
        return ()
    parts = [as_number(part) for part in text.split("/")]
    budget = tuple(part for part in parts if part is not None and abs(part) <= MAX_POINTS)
    if len(budget) != len(parts) or len(budget) not in (1, 3):
        raise GmError(
            "bad_value",
            f"{quoted(text)} isn't a budget.",
            "Give attributes/disciplines/gifts (12/10/0), one total (22), or none.",
        )
    return budget


def budget_text(budget: Budget) -> str:
    return "/".join(map(str, budget)) or "none"

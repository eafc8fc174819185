"""Revealing a power tells the secrets that it has then, and none that it is given later."""

from collections.abc import Collection
from dataclasses import replace

from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import C, Note
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import present


def keeping_secrets(before: Character, after: C, note: Note, revealing: Collection[str] = ()) -> C:
    """`after`, with each revealed power that has new GM text made secret again.

    `revealing` names those that the GM is revealing with this very change.
    """
    if not (isinstance(before, Combatant) and isinstance(after, Combatant)):
        return after
    olds = {fold(power.name): power for power in before.powers}
    names = {fold(power.name) for power in after.powers}
    renamed = (power for name, power in olds.items() if power.revealed and name not in names)
    powers = list(after.powers)
    for at, power in enumerate(powers):
        if not power.revealed or power.name in revealing:
            continue
        old = olds.get(fold(power.name)) or next(renamed, None)
        if old and old.revealed and (kept := _withheld(old, power)):
            powers[at] = kept
            effect = "Players still see what they were told"
            if not after.pc:
                effect = "An NPC's power shows whole or not at all, so it is out of their view"
            note(f"{power.name}'s new GM text is secret until you --reveal it again. {effect}.")
    return replace(after, powers=tuple(powers))


def _withheld(old: Power, new: Power) -> Power | None:
    """What was told joins the players' text. None if nothing is left to keep back."""
    gm_text, gm_downside = (
        _untold(new.gm_text, old.gm_text),
        _untold(new.gm_downside, old.gm_downside),
    )
    if not (gm_text or gm_downside):
        return None
    return replace(
        new,
        text="\n".join(present(new.text, _untold(old.gm_text, new.text))),
        downside="\n".join(present(new.downside, _untold(old.gm_downside, new.downside))),
        gm_text=gm_text,
        gm_downside=gm_downside,
        revealed=False,
    )


def _untold(text: str, told: str) -> str:
    return "\n".join(
        line for line in text.splitlines() if not line or line not in told.splitlines()
    ).strip()

"""What players may see of a character. It is built from an allow-list, never by deleting."""

from typing import Any

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.fighters import Stance
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import condition
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import rules_of
from gmtool.core.notebook.counters import Counters

_OF_A_PC = ("name", "player", "active", "notes", "counters")
_OF_A_PC_WHO_FIGHTS = ("gifts", "faults", "attacks", "usual", "defense", "track", "wounds", "side")
_OF_A_PCS_EFFECT = ("name", "modifier", "on", "rounds", "out", "inflicted", "waiting")
_OF_A_PCS_POWER = (
    *("bonuses", "ratings", "form", "extra_attacks", "regen", "heals", "gives", "attack"),
    *("cost", "on", "uses", "per", "spent", "rounds", "rounds_left"),
)


@frozen
class PublicSheet:
    name: str
    game: str
    condition: str
    """In words. Empty in a game with no wound tracks."""
    powers: tuple[Power, ...]
    traits: Character | None
    """A PC's own sheet, rebuilt without the GM's text. An NPC's ratings are never shown."""
    down: bool
    out: bool
    counters: Counters


def _only(value: object, *names: str) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def _public_power(power: Power, *, pc: bool) -> Power:
    """Revealed secrets join the players' text, so the GM-only fields are always empty."""

    def told(text: str, secret: str) -> str:
        return "\n".join(filter(None, (text, secret if power.revealed else "")))

    return Power(
        power.name,
        text=told(power.text, power.gm_text),
        downside=told(power.downside, power.gm_downside),
        against=power.against if power.revealed else {},  # Even a PC's own (R31).
        **(_only(power, *_OF_A_PCS_POWER) if pc else {}),
    )


def public_stance(stance: Stance) -> Stance:
    return Stance(**_only(stance, "carry", "spent", "defended", "began"))


def public_sheet(one: Character) -> PublicSheet:
    own = _only(one, *_OF_A_PC, *rules_of(one.game).public_fields)
    own["effects"] = tuple(Effect(**_only(effect, *_OF_A_PCS_EFFECT)) for effect in one.effects)
    state = ""
    if isinstance(one, Combatant):
        own |= _only(one, *_OF_A_PC_WHO_FIGHTS)
        # Even the name of an NPC's power is a secret, until the GM reveals it.
        known = (power for power in one.powers if one.pc or power.revealed)
        own["powers"] = tuple(_public_power(power, pc=one.pc) for power in known)
        state = condition(one.wounds)
    traits = type(one)(**own) if one.pc else None
    powers, counters = own.get("powers", ()), tuple(c for c in one.counters if one.pc or c.public)
    return PublicSheet(one.name, one.game, state, powers, traits, one.down, one.out, counters)

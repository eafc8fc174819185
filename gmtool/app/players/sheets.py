"""What players may see of a character. It is built from an allow-list, never by deleting."""

from dataclasses import dataclass

from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import condition
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import rules_of

_OF_A_PC = ("name", "player", "active", "effects", "notes")
_OF_A_PC_WHO_FIGHTS = ("gifts", "faults", "attacks", "defense", "track", "wounds")
_OF_A_PCS_POWER = ("bonuses", "cost", "on")


@dataclass(frozen=True)
class PublicSheet:
    name: str
    game: str
    condition: str
    """In words. Empty in a game with no wound tracks."""
    powers: tuple[Power, ...]
    traits: Character | None
    """A PC's own sheet, rebuilt without the GM's text. An NPC's ratings are never shown."""
    down: bool


def _public_power(power: Power, *, pc: bool) -> Power:
    """Revealed secrets join the players' text, so the GM-only fields are always empty."""

    def told(text: str, secret: str) -> str:
        return "\n".join(filter(None, (text, secret if power.revealed else "")))

    return Power(
        power.name,
        text=told(power.text, power.gm_text),
        downside=told(power.downside, power.gm_downside),
        **{name: getattr(power, name) for name in _OF_A_PCS_POWER if pc},
    )


def public_sheet(one: Character) -> PublicSheet:
    own = {name: getattr(one, name) for name in (*_OF_A_PC, *rules_of(one.game).public_fields)}
    state = ""
    if isinstance(one, Combatant):
        own |= {name: getattr(one, name) for name in _OF_A_PC_WHO_FIGHTS}
        # Even the name of an NPC's power is a secret, until the GM reveals it.
        known = (power for power in one.powers if one.pc or power.revealed)
        own["powers"] = tuple(_public_power(power, pc=one.pc) for power in known)
        state = condition(one.wounds)
    traits = type(one)(**own) if one.pc else None
    return PublicSheet(one.name, one.game, state, own.get("powers", ()), traits, one.down)

"""What players may see of a character. It is built from an allow-list, never by deleting."""

from dataclasses import dataclass

from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import condition
from gmtool.core.games.characters import Character
from gmtool.core.games.labyrinth.abilities import Adventurer
from gmtool.core.games.superfudge.traits import Super


@dataclass(frozen=True)
class PublicSheet:
    name: str
    game: str
    condition: str
    """In words. Empty for a Labyrinth Lord character."""
    powers: tuple[Power, ...]
    traits: Character | None
    """A PC's own sheet, rebuilt without the GM's text. An NPC's ratings are never shown."""


def _public_power(power: Power, pc: bool) -> Power:
    """Revealed secrets join the players' text, so the GM-only fields are always empty."""

    def told(text: str, secret: str) -> str:
        return "\n".join(filter(None, (text, secret if power.revealed else "")))

    return Power(
        power.name,
        text=told(power.text, power.gm_text),
        downside=told(power.downside, power.gm_downside),
        bonuses=dict(power.bonuses) if pc else {},
        cost=power.cost if pc else 0,
        on=power.on or not pc,
    )


def public_sheet(character: Character) -> PublicSheet:
    if isinstance(character, Adventurer):
        traits = _public_adventurer(character) if character.pc else None
        return PublicSheet(character.name, character.game, "", (), traits)
    # Even the name of an NPC's power is a secret, until the GM reveals it.
    known = [power for power in character.powers if character.pc or power.revealed]
    powers = tuple(_public_power(power, character.pc) for power in known)
    return PublicSheet(
        character.name,
        character.game,
        condition(character.wounds),
        powers,
        _public_super(character, powers) if character.pc else None,
    )


def _public_adventurer(pc: Adventurer) -> Adventurer:
    return Adventurer(
        pc.name,
        player=pc.player,
        active=pc.active,
        effects=pc.effects,
        notes=pc.notes,
        character_class=pc.character_class,
        level=pc.level,
        background=pc.background,
        scores=pc.scores,
        bleeds=pc.bleeds,
    )


def _public_super(pc: Super, powers: tuple[Power, ...]) -> Super:
    return Super(
        pc.name,
        player=pc.player,
        active=pc.active,
        effects=pc.effects,
        notes=pc.notes,
        attributes=pc.attributes,
        disciplines=pc.disciplines,
        gifts=pc.gifts,
        faults=pc.faults,
        powers=powers,
        perks=pc.perks,
        attacks=pc.attacks,
        defense=pc.defense,
        track=pc.track,
        wounds=pc.wounds,
        fudge_points=pc.fudge_points,
        prices=pc.prices,
    )

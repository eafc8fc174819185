"""The campaigns that the benchmark runs in, made by the real use cases."""

from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from gmtool.app.campaign import setup as campaigns
from gmtool.app.campaign.context import Context
from gmtool.app.combat import attacks as combat
from gmtool.app.combat import fights
from gmtool.app.sheets import saving as characters
from gmtool.app.upkeep import wounds
from gmtool.cli.parse.declarations import CombatRequest
from gmtool.core.games.characters import Super

NINE = ("shade", "brick", "zip", "baron", "thug:5")


def new_campaign(root: Path, fighters: Sequence[str] = ()) -> None:
    campaigns.init(Context(), str(root), None, samples=True)
    if fighters:
        fights.start(Context(str(root)), fighters)


def grow(root: Path, characters_wanted: int, operations: int) -> None:
    """Add characters, then have them trade blows and heal until the log is long enough."""
    extras = characters_wanted - len(list((root / "characters").iterdir()))
    # Waiting for the disk would only make the set-up slower.
    with patch("os.fsync"):
        for number in range(extras):
            characters.create(Context(str(root)), Super(f"Extra {number}", "npc"))
        for number in range((operations - extras + 1) // 2):
            attacker, target = (f"extra-{(number + step) % extras}" for step in (0, 1))
            combat.attack(Context(str(root), number), CombatRequest([attacker, target]))
            wounds.heal(Context(str(root)), [target, "all"])

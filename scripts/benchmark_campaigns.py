"""The campaigns that the benchmark runs in, made by the real commands."""

import io
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

from gmtool.cli.dispatch import run

NINE = ("shade", "brick", "zip", "baron", "thug:5")


def _run(root: Path, *words: str) -> None:
    with redirect_stdout(io.StringIO()) as out:
        assert run(["-C", str(root), "--json", *words]) == 0, out.getvalue()


def new_campaign(root: Path, fighters: Sequence[str] = (), game: str = "superfudge") -> None:
    _run(root, "init", "--game", game, "--samples")
    if fighters:
        _run(root, "fight", "start", *fighters)


def grow(root: Path, characters_wanted: int, operations: int) -> None:
    """Add characters, then have them trade blows and heal until the log is long enough."""
    extras = characters_wanted - len(list((root / "characters").iterdir()))
    # Waiting for the disk would only make the set-up slower.
    with patch("os.fsync"):
        for number in range(extras):
            _run(root, "create", f"Extra {number}", "--npc")
        for number in range((operations - extras + 1) // 2):
            attacker, target = (f"extra-{(number + step) % extras}" for step in (0, 1))
            _run(root, "attack", attacker, target, "--seed", str(number))
            _run(root, "heal", target, "all")


def jot(root: Path, notes: int) -> None:
    with patch("os.fsync"):
        for number in range(notes):
            _run(root, "note", f"baron: was seen at pier {number}, asking after the ship")

"""The campaigns that the benchmark runs in."""

import json
import subprocess
import sys
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

GMTOOL = Path(sys.executable).parent / "gmtool"
CHARACTERS = 500
OPERATIONS = 20_000
NOTES = 5000
# As many as gmtool keeps for undo, so that the journal is as full as it ever gets.
PLAYED_LAST = 500


def play(root: Path, lines: Sequence[str]) -> None:
    """Run the lines in one process, and stop the benchmark if any is refused."""
    script = "".join(f"{line}\n" for line in lines)
    command: list[str | Path] = [GMTOOL, "-C", root, "play", "--json", "--seed", "1"]
    played = subprocess.run(
        command, input=script, stdout=subprocess.PIPE, encoding="utf-8", check=False
    )
    for line, answer in zip(lines, played.stdout.splitlines(), strict=True):
        if not json.loads(answer)["ok"]:
            sys.exit(f"Can't set up the benchmark: `{line}` gave {answer}")


def new_campaign(root: Path, game: str = "superfudge") -> None:
    command: list[str | Path] = [GMTOOL, "init", root, "--game", game, "--samples"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def fudge_campaign(root: Path) -> None:
    new_campaign(root, game="fudge")


def campaign_in_a_fight(root: Path) -> None:
    new_campaign(root)
    play(root, ["fight start shade brick zip baron thug:5"])


def large_campaign(root: Path) -> None:
    """Years of play. Most of it is written straight to the files: commands would take minutes."""
    new_campaign(root)
    extras = _add_extras(root)
    _add_notes(root)
    blows = []
    for number in range(PLAYED_LAST // 2):
        attacker, target = extras[number], extras[number + 1]
        # The hit is a sure one, so that there is always a wound to heal.
        blows += [f"attack {attacker} {target} --dice 2 --defense-dice 0", f"heal {target} all"]
    play(root, blows[:10])
    _lengthen_log(root, OPERATIONS - PLAYED_LAST)
    play(root, [*blows, "check"])


def _add_extras(root: Path) -> list[str]:
    """Copy the Thug's sheet until there are enough characters, and return the copies' keys."""
    folder = root / "characters"
    thug = json.loads((folder / "thug.json").read_text(encoding="utf-8"))
    keys = []
    for number in range(CHARACTERS - len(list(folder.iterdir()))):
        key, sheet = f"extra-{number}", thug | {"name": f"Extra {number}"}
        (folder / f"{key}.json").write_text(json.dumps(sheet, indent=2), encoding="utf-8")
        keys.append(key)
    return keys


def _add_notes(root: Path) -> None:
    play(root, ["note the first note makes the file and its heading"])
    with (root / "notes.md").open("a", encoding="utf-8") as notes:
        for pier in range(1, NOTES):
            notes.write(f"- **Baron:** was seen at pier {pier}, asking after the ship\n")


def _lengthen_log(root: Path, operations: int) -> None:
    """Repeat the log's attacks and healings under new numbers, until it has that many lines."""
    path = root / ".gmtool" / "log.jsonl"
    entries = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    models = cycle(entry for entry in entries if entry["kind"] in ("attack", "heal"))
    first = entries[-1]["id"] + 1
    with path.open("a", encoding="utf-8") as log:
        for number in range(first, first + operations - len(entries)):
            log.write(json.dumps(next(models) | {"id": number}, separators=(",", ":")) + "\n")

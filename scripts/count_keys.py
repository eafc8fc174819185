"""Plays a round at the table prompt in tmux, at 80 by 24, and counts the keys that it takes."""

import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SET_UP = """init --samples
config players-roll on
create Aegis aim=good --attack aim
power aegis Bubble --gives defense=+2 --rounds 1
power zip Flurry --extra-attacks 1
fight start aegis brick shade zip baron thug:5"""
# Each PC's tactics and target, Zip's second target, and then the NPCs', with the mob split in two.
DECLARATIONS = ["round", "+1 t1", "-1 ba", "+2 t2", "+1 t3", "t4", "+1 br", "t1-3=sh", "-1"]
OFFENSES = ["1", "-1/1", "2/1", "0/1", "-2/0"]
DEFENSE = "-1"
SHIELDING = "use ae bub sh"


def tmux(socket: Path, *words: str) -> str:
    done = subprocess.run(["tmux", "-S", str(socket), *words], capture_output=True, check=True)
    return done.stdout.decode()


def prompt(socket: Path, earlier: str) -> tuple[str, str]:
    """The screen and its prompt, once the screen has changed and waits for a line."""
    for _ in range(300):
        time.sleep(0.2)
        screen = tmux(socket, "capture-pane", "-p")
        row = int(tmux(socket, "display-message", "-p", "#{cursor_y}"))
        if screen != earlier and (line := screen.splitlines()[row].rstrip()).endswith(">"):
            return screen, line
    sys.exit(f"No prompt came:\n{screen}")


def play(folder: Path, shields: bool) -> tuple[int, str]:
    gmtool = [sys.executable, "-m", "gmtool", "-C", str(folder / "game")]
    subprocess.run([*gmtool, "play"], input=SET_UP.encode(), capture_output=True, check=True)
    socket = folder / "tmux"
    command = f"XDG_DATA_HOME={folder} {shlex.join(gmtool)} play --seed 3"
    tmux(socket, "new-session", "-d", "-x", "80", "-y", "24", command)
    lines, keys, screen = [*DECLARATIONS, *OFFENSES], 0, ""
    try:
        while True:
            screen, asked = prompt(socket, screen)
            if lines:
                line = lines.pop(0)
            elif asked == "gm>":
                return keys, screen
            elif shields and asked.startswith("The Shade"):
                line, shields = SHIELDING, False
            else:
                line = DEFENSE if "defense" in asked else ""
            tmux(socket, "send-keys", "-l", "--", line + "\r")
            keys += len(line) + 1
    finally:
        tmux(socket, "kill-server")


def main() -> None:
    counts = []
    for shields in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            keys, screen = play(Path(folder), shields)
        counts.append(keys)
    print(screen)
    print(f"The round: {counts[0]} keys. Shielding an ally: {counts[1] - counts[0]} more.")


if __name__ == "__main__":
    main()

"""Plays rounds at the table prompt in tmux, at 80 by 24, and counts the keys that they take."""

import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from phones import Phone, Question, page_on_this_computer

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
# The same round, with the PCs' part of it on their phones.
PLANS = {
    "Aegis": {"tactics": 1, "targets": ["Thug 1"]},
    "Brick": {"tactics": -1, "targets": ["Baron"]},
    "The Shade": {"tactics": 2, "targets": ["Thug 2"]},
    "Zip": {"tactics": 1, "targets": ["Thug 3"], "extra": [{"targets": ["Thug 4"]}]},
}
# The NPCs' tactics come before the reveal. Then the plans are taken, and the NPCs get targets.
BESIDE_PHONES = ["tactics ba=1 th=-1", "round", "", "br", "t1-3=sh", ""]
# Tactics go back to 0 when a round closes, so a repeat recalls both lines with the Up key.
REPEAT = ["↑↑", "↑↑"]


def tmux(socket: Path, *words: str) -> str:
    done = subprocess.run(["tmux", "-S", str(socket), *words], capture_output=True, check=True)
    return done.stdout.decode()


def is_for_phones(screen: str) -> bool:
    return "Phones to roll" in screen or "A phone has answered" in screen


def prompt(socket: Path, earlier: str) -> tuple[str, str]:
    """The screen and its prompt, once the screen has changed and waits for a line."""
    for _ in range(300):
        time.sleep(0.2)
        screen = tmux(socket, "capture-pane", "-p")
        row = int(tmux(socket, "display-message", "-p", "#{cursor_y}"))
        line = screen.splitlines()[row].rstrip()
        if screen != earlier and line.endswith(">") and not is_for_phones(screen):
            return screen, line
    sys.exit(f"No prompt came:\n{screen}")


def type_line(socket: Path, line: str) -> int:
    """Returns the keys that it took."""
    tmux(socket, "send-keys", "-l", "--", line.replace("↑", "\x1b[A") + "\r")
    return len(line) + 1


@contextmanager
def table_prompt(options: str = "") -> Iterator[Path]:
    """The socket of a tmux that runs the prompt, in a new campaign."""
    with tempfile.TemporaryDirectory() as folder:
        gmtool = [sys.executable, "-m", "gmtool", "-C", f"{folder}/game"]
        subprocess.run([*gmtool, "play"], input=SET_UP.encode(), capture_output=True, check=True)
        socket = Path(folder) / "tmux"
        command = f"XDG_DATA_HOME={folder} {shlex.join(gmtool)} play --seed 3 {options}"
        tmux(socket, "new-session", "-d", "-x", "80", "-y", "24", command)
        try:
            yield socket
        finally:
            tmux(socket, "kill-server")


def count_on_paper(shields: bool) -> int:
    lines, keys, screen = [*DECLARATIONS, *OFFENSES], 0, ""
    with table_prompt() as socket:
        while True:
            screen, asked = prompt(socket, screen)
            if lines:
                line = lines.pop(0)
            elif asked == "gm>":
                return keys
            elif shields and asked.startswith("The Shade"):
                line, shields = SHIELDING, False
            else:
                line = DEFENSE if "defense" in asked else ""
            keys += type_line(socket, line)


def send_dice(phone: Phone, question: Question) -> None:
    if question["kind"] != "plan":
        phone.answer(question, {"dice": "0/0" if question["coins"] else "0"})


def count_round(socket: Path, lines: list[str]) -> int:
    """Type the lines, and then Enter at every question that isn't for a phone."""
    keys, screen = 0, ""
    while True:
        screen, asked = prompt(socket, screen)
        if not lines and asked == "gm>":
            return keys
        keys += type_line(socket, lines.pop(0) if lines else "")


def count_with_phones() -> tuple[int, int]:
    """The keys of a first round, and of a repeat of it."""
    with table_prompt("--phones --port 0") as socket:
        prompt(socket, "")
        page = page_on_this_computer(tmux(socket, "capture-pane", "-p", "-S", "-"))
        phones = {name: Phone(page, name) for name in PLANS}
        for name, phone in phones.items():
            phone.answer(phone.questions()[0], PLANS[name])
            phone.stay_connected(partial(send_dice, phone))
        first = count_round(socket, list(BESIDE_PHONES))
        for phone in phones.values():
            for question in phone.questions():
                phone.answer(question, question["last"])
        return first, count_round(socket, list(REPEAT))


def main() -> None:
    plain, shielded = count_on_paper(shields=False), count_on_paper(shields=True)
    print(f"The round: {plain} keys. Shielding an ally: {shielded - plain} more.")
    first, repeat = count_with_phones()
    print(f"With the four PCs on phones: {first} keys, and {repeat} to repeat it.")


if __name__ == "__main__":
    main()

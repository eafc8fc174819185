"""Time whole gmtool processes against their peers, and print the medians as ratios.

Run it with the Python of an environment that has the `dev` extra. It needs a Unix.
"""

import argparse
import os
import platform
import shlex
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import pexpect
from benchmark_campaigns import (
    GMTOOL,
    campaign_in_a_fight,
    fudge_campaign,
    large_campaign,
    new_campaign,
    play,
)
from phones import Phone, page_on_this_computer

BIN = Path(sys.executable).parent
MINIMAL_APP = """
import typer
from pydantic import BaseModel
from rich.console import Console
from rich.table import Table

class Hero(BaseModel):
    name: str
    aim: int

def main(name: str) -> None:
    hero = Hero.model_validate({"name": name, "aim": 2})
    table = Table("name", "aim")
    table.add_row(hero.name, str(hero.aim))
    Console().print(table)

typer.run(main)
"""
ATTACK = "attack shade baron --seed 1 --mod 4"
ROUND = "round shade=t1 brick=t2 zip=t3 baron=shade t1,t2,t5=brick t3,t4=zip --seed 1"
NOTE = "note the mayor knows about the ship"
FOUR_AGAINST_EIGHT = "odds fight shade brick zip lookout vs baron thug:7 --fights 2500 --seed 1"
WITH_POWERS = "odds fight jigsaw kiln xanthe yarrow vs baron thug:7 --fights 2500 --seed 1"
# With no --fights, since the target is for the default run, which is of 500 with triggers.
WITH_TRIGGERS = "odds fight shade zip ixion quicklime vs baron thug:7 --seed 1"
IN_FUDGE = "odds fight corvin petra ysolde troll vs brigand:8 --fights 2500 --seed 1"
SEATED = ["The Shade", "Brick", "Zip", "Pike", "Quill", "Rook", "Vane", "Wren"]
WITH_PHONES = ("attack at the prompt, with phones", "a phone's answer")
# Each row of the table: the work that it is measured against, and the highest ratio that holds.
TARGETS = {
    "roll": ("dice's roll", 0.65),
    "attack": ("minimal app", 1.15),
    "round": ("minimal app", 1.25),
    "attack at the prompt": ("minimal app", 0.1),
    "attack at the prompt, with phones": ("minimal app", 0.15),
    "a phone's answer": ("attack", 1.0),
    "odds duel": ("attack", 2.0),
    "odds fight": ("attack", 4.0),
    "odds fight, with powers": ("attack", 4.0),
    "odds fight, Fudge": ("attack", 4.0),
    "odds fight, with triggers": ("attack", 8.0),
    "attack, large campaign": ("attack", 1.25),
    "undo, large campaign": ("undo", 1.25),
    "note, 5,000 notes": ("note", 1.25),
}
# What makes each campaign, and the lines that are timed in it, in order.
CAMPAIGN_WORK: list[tuple[Callable[[Path], None], dict[str, str]]] = [
    # Each undo follows its attack or round, so every run starts from the same state.
    (new_campaign, {"attack": ATTACK, "undo": "undo"}),
    (large_campaign, {"attack, large campaign": ATTACK, "undo, large campaign": "undo"}),
    (campaign_in_a_fight, {"round": ROUND, "undo a round": "undo"}),
    (new_campaign, {"note": NOTE}),
    (large_campaign, {"note, 5,000 notes": NOTE}),
    (new_campaign, {"odds duel": "odds duel shade baron"}),
    (new_campaign, {"odds fight": FOUR_AGAINST_EIGHT}),
    (new_campaign, {"odds fight, with powers": WITH_POWERS}),
    (new_campaign, {"odds fight, with triggers": WITH_TRIGGERS}),
    (fudge_campaign, {"odds fight, Fudge": IN_FUDGE}),
]
MEMORY_TARGET_MB = 60
# A child's peak memory starts at its parent's size, so a small parent must launch it.
PEAK_MEMORY = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

Command = list[str | Path]


def gmtool(campaign: Path, line: str) -> Command:
    return [GMTOOL, "-C", campaign, *shlex.split(line)]


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def megabytes(command: Command) -> float:
    peak = subprocess.check_output([sys.executable, "-S", "-c", PEAK_MEMORY, *command])
    return int(peak) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


class TablePrompt:
    """`gmtool play` in a real terminal."""

    def __init__(self, campaign: Path, options: str = "") -> None:
        program, *words = map(str, gmtool(campaign, f"play {options}"))
        env = {**os.environ, "TERM": "xterm-256color"}
        self.child = pexpect.spawn(program, words, env=env, dimensions=(24, 80), encoding="utf-8")
        self.child.delaybeforesend = None
        self.child.expect_exact("Bowl ")
        self.greeting = str(self.child.before)

    def enter(self, line: str, result: str, ready: str = "Bowl ") -> float:
        """Times a line, from Enter until the next prompt has its status bar."""
        self.child.send(line)
        time.sleep(0.5)
        start = time.perf_counter()
        self.child.send("\r")
        self.child.expect_exact(result)
        self.child.expect_exact(ready)
        return time.perf_counter() - start

    def time_attack(self, line: str = ATTACK) -> float:
        taken = self.enter(line, "Margin")
        self.enter("undo", "Undid")
        # Any phones are brought up to date now, and not while the next work is timed.
        time.sleep(0.5)
        return taken


def timers_with_phones(campaign: Path) -> dict[str, Callable[[], float]]:
    """Eight PCs in a fight, each on a phone whose page is open."""
    new_campaign(campaign)
    made = [f"create {name} aim=good --attack aim" for name in SEATED[3:]]
    play(campaign, [*made, "fight start party baron thug:5"])
    prompt = TablePrompt(campaign, "--phones --port 0")
    phones = [Phone(page_on_this_computer(prompt.greeting), name) for name in SEATED]
    for phone in phones:
        phone.stay_connected()

    def time_answer() -> float:
        prompt.enter("round shade=t1 brick=t2", "offense dice>", "Phones to roll")
        question = next(asked for asked in phones[0].questions() if asked["kind"] == "offense")
        time.sleep(0.5)
        start = time.perf_counter()
        phones[0].answer(question, {"dice": None})
        prompt.child.expect_exact("Brick's offense dice>")
        taken = time.perf_counter() - start
        prompt.enter("", "Round 2")
        prompt.enter("undo", "Undid")
        return taken

    return {
        "a phone's answer": time_answer,
        "attack at the prompt, with phones": partial(prompt.time_attack, f"{ATTACK} --dice 2/1"),
    }


def prepare(scratch: Path, wanted: set[str]) -> dict[str, Command]:
    """The commands that time the wanted work. Only the campaigns that they need are made."""
    (scratch / "minimal.py").write_text(MINIMAL_APP)
    outside: dict[str, Command] = {
        "dice's roll": [BIN / "roll", "4dF+2"],
        "roll": [GMTOOL, "roll", "4dF+2"],
        "minimal app": [sys.executable, scratch / "minimal.py", "Shade"],
    }
    commands = {name: command for name, command in outside.items() if name in wanted}
    for make_campaign, lines in CAMPAIGN_WORK:
        if wanted.isdisjoint(lines):
            continue
        campaign = scratch / make_campaign.__name__
        if not campaign.exists():
            make_campaign(campaign)
        commands |= {name: gmtool(campaign, line) for name, line in lines.items()}
    return commands


def measure(scratch: Path, rows: list[str], runs: int) -> tuple[dict[str, float], dict[str, float]]:
    """The median seconds of the rows' work and of their peers, and the megabytes of some rows."""
    peers = [TARGETS[row][0] for row in rows]
    commands = prepare(scratch, {*rows, *peers})
    timers: dict[str, Callable[[], float]] = {
        name: partial(seconds, command) for name, command in commands.items()
    }
    if "attack at the prompt" in rows:
        new_campaign(scratch / "typed")
        timers["attack at the prompt"] = TablePrompt(scratch / "typed").time_attack
    if not set(rows).isdisjoint(WITH_PHONES):
        timers |= timers_with_phones(scratch / "seated")
    samples = defaultdict(list)
    # Interleaved, so that a busy moment slows all alike. The first pass only warms the caches.
    for turn in range(runs + 1):
        for name, timer in timers.items():
            # Whole fights take most of the benchmark's time, so they sit out every other pass.
            if turn % 2 or not name.startswith("odds fight"):
                taken = timer()
                if turn:
                    samples[name].append(taken)
    times = {name: median(taken) for name, taken in samples.items()}
    return times, {row: megabytes(commands[row]) for row in ("attack", "round") if row in rows}


def report(rows: list[str], runs: int, times: dict[str, float], memory: dict[str, float]) -> None:
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Medians of {runs} runs. Python {platform.python_version()}, {machine}.\n")
    print("| Work | Against | Ratio | Target | Holds | ms |\n|---|---|---|---|---|---|")
    for row in rows:
        peer, target = TARGETS[row]
        ratio = times[row] / times[peer]
        holds = "yes" if ratio <= target else "no"
        both = f"{times[row] * 1000:.0f} / {times[peer] * 1000:.0f}"
        print(f"| {row} | {peer} | {ratio:.2f} | {target:g} | {holds} | {both} |")
    if memory:
        peaks = ", ".join(f"{name} {peak:.0f} MB" for name, peak in memory.items())
        print(f"\nPeak memory: {peaks}. The target is {MEMORY_TARGET_MB} MB.")


def main() -> None:
    row_names = ", ".join(f'"{row}"' for row in TARGETS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"run only these: {row_names}")
    parser.add_argument("--runs", type=int, default=9, help="of each command; 9 by default")
    arguments = parser.parse_args()
    rows, runs = arguments.rows or list(TARGETS), arguments.runs
    for row in rows:
        if row not in TARGETS:
            parser.error(f'there is no row "{row}". The rows are {row_names}.')
    if runs < 1:
        parser.error("--runs must be 1 or more.")
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("PYTHONDONTWRITEBYTECODE", "GMTOOL_CAMPAIGN"):
            os.environ.pop(name, None)
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_STATE_HOME"] = scratch
        os.chdir(scratch)
        times, memory = measure(Path(scratch), rows, runs)
    report(rows, runs, times, memory)


if __name__ == "__main__":
    main()

"""Time whole gmtool processes against their peers, and print the medians as ratios.

Run it with the Python of an environment that has the `dev` extra. It needs a Unix.
"""

import argparse
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pexpect
from benchmark_campaigns import NINE, grow, jot, new_campaign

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
IN_FUDGE = "odds fight corvin petra ysolde troll vs brigand:8 --fights 2500 --seed 1"
TARGETS = [
    ("roll", "dice's roll", 0.65),
    ("attack", "minimal app", 1.1),
    ("round", "minimal app", 1.1),
    ("attack at the prompt", "minimal app", 0.15),
    ("odds duel", "attack", 2.0),
    ("odds fight", "attack", 8.0),
    ("odds fight, with powers", "attack", 4.0),
    ("odds fight, Fudge", "attack", 4.0),
    ("attack, large campaign", "attack", 1.25),
    ("undo, large campaign", "undo", 1.25),
    ("note, 5,000 notes", "note", 1.25),
]
MEMORY_TARGET_MB = 60
# A child's peak memory starts at its parent's size, so a small parent must launch it.
PEAK_MEMORY = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

Command = list[str | Path]


def gmtool(campaign: Path, line: str) -> Command:
    return [BIN / "gmtool", "-C", campaign, *shlex.split(line)]


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def megabytes(command: Command) -> float:
    peak = subprocess.check_output([sys.executable, "-S", "-c", PEAK_MEMORY, *command])
    return int(peak) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def table_prompt(campaign: Path) -> Callable[[], float]:
    """Times a line in a real terminal, from Enter until the next prompt and its status bar."""
    program, *words = map(str, gmtool(campaign, "play"))
    env = {**os.environ, "TERM": "xterm-256color"}
    child = pexpect.spawn(program, words, env=env, dimensions=(24, 80), encoding="utf-8")
    child.delaybeforesend = None

    def enter(line: str, result: str) -> float:
        child.send(line)
        time.sleep(0.2)
        start = time.perf_counter()
        child.send("\r")
        child.expect_exact(result)
        child.expect_exact("Bowl ")
        return time.perf_counter() - start

    def attack() -> float:
        taken = enter(ATTACK, "Margin")
        enter("undo", "Undid")
        return taken

    child.expect_exact("Bowl ")
    return attack


def measure(scratch: Path, runs: int) -> tuple[dict[str, float], dict[str, float]]:
    small, fight, large, typed = (scratch / name for name in ("new", "fight", "large", "typed"))
    new_campaign(small)
    new_campaign(fight, NINE)
    new_campaign(fudge := scratch / "fudge", game="fudge")
    grow(shutil.copytree(small, large), characters_wanted=500, operations=20_000)
    few_notes, many_notes = (shutil.copytree(small, scratch / name) for name in ("few", "many"))
    jot(many_notes, 5000)
    (scratch / "minimal.py").write_text(MINIMAL_APP)
    # Each undo follows its attack, so every run starts from the same state.
    commands: dict[str, Command] = {
        "dice's roll": [BIN / "roll", "4dF+2"],
        "roll": [BIN / "gmtool", "roll", "4dF+2"],
        "minimal app": [sys.executable, scratch / "minimal.py", "Shade"],
        "attack": gmtool(small, ATTACK),
        "undo": gmtool(small, "undo"),
        "attack, large campaign": gmtool(large, ATTACK),
        "undo, large campaign": gmtool(large, "undo"),
        "note": gmtool(few_notes, NOTE),
        "note, 5,000 notes": gmtool(many_notes, NOTE),
        "round": gmtool(fight, ROUND),
        "undo a round": gmtool(fight, "undo"),
        "odds duel": gmtool(small, "odds duel shade baron"),
        "odds fight": gmtool(small, FOUR_AGAINST_EIGHT),
        "odds fight, with powers": gmtool(small, WITH_POWERS),
        "odds fight, Fudge": gmtool(fudge, IN_FUDGE),
    }
    attack_at_prompt = table_prompt(shutil.copytree(small, typed))
    samples: dict[str, list[float]] = {name: [] for name in (*commands, "attack at the prompt")}
    # Interleaved, so that a busy moment slows all alike. The first pass only warms the caches.
    for _ in range(runs + 1):
        for name, command in commands.items():
            samples[name].append(seconds(command))
        samples["attack at the prompt"].append(attack_at_prompt())
    times = {name: median(taken[1:]) for name, taken in samples.items()}
    return times, {name: megabytes(commands[name]) for name in ("attack", "round")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=21)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("PYTHONDONTWRITEBYTECODE", "GMTOOL_CAMPAIGN"):
            os.environ.pop(name, None)
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_STATE_HOME"] = scratch
        os.chdir(scratch)
        times, memory = measure(Path(scratch), runs)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Medians of {runs} runs. Python {platform.python_version()}, {machine}.\n")
    print("| Work | Against | Ratio | Target | Holds | ms |\n|---|---|---|---|---|---|")
    for work, peer, target in TARGETS:
        ratio = times[work] / times[peer]
        holds = "yes" if ratio <= target else "no"
        both = f"{times[work] * 1000:.0f} / {times[peer] * 1000:.0f}"
        print(f"| {work} | {peer} | {ratio:.2f} | {target:g} | {holds} | {both} |")
    peaks = ", ".join(f"{name} {peak:.0f} MB" for name, peak in memory.items())
    print(f"\nPeak memory: {peaks}. The target is {MEMORY_TARGET_MB} MB.")


if __name__ == "__main__":
    main()

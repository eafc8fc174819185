"""A program written against a release keeps working: each still gets that release's answers.

A release's folder holds a script, the files that it reads, and what the release printed for it with
`play --json --seed 1`. Those answers are never recorded again.
"""

import io
import json
import shutil
import sys

import pytest

from gmtool.cli.registry import COMMANDS
from tests.gm import FIXTURES, Gm

RELEASES = ("631de62", "09a1746")
# Prose, paths, times and versions. Only their type is promised.
WORDING = {
    *("message", "hint", "summary", "label", "undone", "redone", "markdown", "assumptions"),
    *("what", "result", "cause", "usage", "examples", "script", "document", "tables"),
    *("time", "campaign", "output", "version", "schema"),
}
# The same, but only as a command's own keys: a character's `notes` are data.
OWN_WORDING = {"notes", "text"}
# These name what the product has, so they may grow.
CATALOGS = {"samples", "topics", "commands", "options"}
SHOT_IN_MELEE = (
    "round sigrun:brand=ogre ogre=sigrun --difficulty sigrun=fair --dice sigrun=3 --dice ogre=3"
)
# A release's wrong answers, which are no longer given.
CORRECTED = {
    # Text with no place on a sheet went in the notes that players read. It is the GM's now.
    "631de62": {
        "import inputs/fudge-classic.txt inputs/ll-generator.txt: data/characters/0/notes is gone",
        "list: data/characters/1/notes is gone",
    },
    # A shooter parried a club with her Bow skill. She defends with her Dodge (R58).
    "09a1746": {
        f"{SHOT_IN_MELEE}: data/blows/1/defense/terms/1/value: was 1, is 0",
        f"{SHOT_IN_MELEE}: data/blows/1/defense/total: was 4, is 3",
        f"{SHOT_IN_MELEE}: data/blows/1/defense/rung: was 'Legendary', is 'Superb'",
        f"{SHOT_IN_MELEE}: data/blows/1/defense/margin: was 1, is 0",
        f"{SHOT_IN_MELEE}: data/blows/1/offense/margin: was -1, is 0",
        f"{SHOT_IN_MELEE}: data/blows/1/margin: was -1, is 0",
        "status --players: data/rolls/1/dice/0/total: was 4, is 3",
        "status --players: data/rolls/1/dice/0/rung: was 'Legendary', is 'Superb'",
    },
}
# Whole answers that are corrected. Fighters left their powers off and kept to one attack, as no
# player would. With `--usual` they still do, so those lines are held to their answers with it.
CORRECTED_UNLESS_USUAL = {
    "09a1746": {
        "odds duel ironclad volt",
        "odds duel ursa mesmer",
        "odds fight party vs mesmer volt goon:2 --fights 40",
        "odds fight aegis bolt vs goon:2 --balance goon --fights 10",
        "odds fight party vs docks --fights 20",
        "odds fight --fights 20",
        "odds duel sigrun knave",
        "odds fight sigrun vs knave:2 --fights 40",
    },
}


def recording(release):
    """The lines of a release's script, and its answer to each."""
    folder = FIXTURES / f"release-{release}"
    lines = (folder / "script.txt").read_text(encoding="utf-8").splitlines()
    answers = (folder / "answers.jsonl").read_text(encoding="utf-8").splitlines()
    return lines, [json.loads(answer) for answer in answers]


def differences(old, new, path=()):
    key = path[-1] if path else ""
    where = "/".join(map(str, path))
    if path == ("data", "files") and "session.json" not in old:
        # A release made that file late, which its first backups then lacked. `check` lists it.
        new = [file for file in new if file != "session.json"]
    if key in WORDING or (key in OWN_WORDING and len(path) == 2):
        if type(old) is not type(new):
            yield f"{where}: was {type(old).__name__}, is {type(new).__name__}"
    elif key in CATALOGS:
        named = {name.split(" ")[0] for name in new} if key == "options" else set(new)
        wanted = {name.split(" ")[0] for name in old} if key == "options" else set(old)
        yield from (f"{where}: {name} is gone" for name in wanted - named)
    elif isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from differences(value, new[name], (*path, name))
            else:
                yield f"{where}/{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, (*path, at))
    elif new != (pytest.approx(old) if isinstance(old, float) else old):
        yield f"{where}: was {old!r:.200}, is {new!r:.200}"


def test_new_keys_and_new_wording_are_allowed_and_nothing_else():
    old = {"data": {"total": 2, "summary": "Hit", "rolls": [1]}}
    assert not list(differences(old, {"data": {"total": 2, "summary": "", "rolls": [1], "x": 0}}))
    assert len(list(differences(old, {"data": {"total": 3, "rolls": [1, 1]}}))) == 3


@pytest.mark.parametrize("release", RELEASES)
def test_the_release_script_gets_the_same_answers(release, tmp_path, monkeypatch):
    folder = shutil.copytree(FIXTURES / f"release-{release}", tmp_path / "campaign")
    if release == "631de62":  # Its script reads the importer's own examples.
        shutil.copytree(FIXTURES / "inputs", folder / "inputs")
    monkeypatch.chdir(folder)
    lines, recorded = recording(release)
    corrected = CORRECTED_UNLESS_USUAL.get(release, ())
    typed = [f"{line} --usual" if line in corrected else line for line in lines]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed) + "\n"))
    answers = Gm().run("play --json --seed 1").out.splitlines()
    changed = [
        f"{line}: {difference}"
        for line, old, new in zip(lines, recorded, answers, strict=True)
        for difference in differences(old, json.loads(new))
    ]
    changed = [change for change in changed if change not in CORRECTED.get(release, ())]
    assert not changed, "\n".join(changed)


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_command_is_still_there_and_in_the_script(release):
    lines, answers = recording(release)
    released = answers[lines.index("--help")]["data"]["commands"]
    assert set(released) <= set(COMMANDS)
    unused = {name for name in released if not any(f"{a} ".startswith(f"{name} ") for a in lines)}
    assert unused == {"play"}  # It runs the script.

"""Tab in real shells, and the protocol that they speak."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pexpect
import pyte
import pytest

from tests.terminal import Terminal

pytestmark = [pytest.mark.slow, pytest.mark.posix]

STARTUP = {
    "bash": (".bashrc", "PS1='sh> '\n"),
    "zsh": (".zshrc", "PS1='sh> '\n"),
    "fish": (
        ".config/fish/config.fish",
        "function fish_prompt; echo 'sh> '; end\nset fish_autosuggestion_enabled 0\n",
    ),
}


class Shell(Terminal):
    def __init__(self, name, folder):
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self.screen)
        env = {**os.environ, "TERM": "vt100"}
        self.child = pexpect.spawn(name, ["-i"], cwd=folder, env=env, encoding="utf-8")
        self.child.delaybeforesend = None


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder, with gmtool on the path."""
    program = tmp_path / "bin" / "gmtool"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m gmtool "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    for name in ("XDG_CONFIG_HOME", "ZDOTDIR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.mark.parametrize("name", STARTUP)
def test_tab_in_a_real_shell(fight, home, name):
    if not shutil.which(name):
        pytest.skip(f"{name} isn't installed")
    startup = home / STARTUP[name][0]
    startup.parent.mkdir(parents=True)
    startup.write_text(STARTUP[name][1])
    # Without this folder, fish starts indexing the manual pages.
    (home / "fish" / "generated_completions").mkdir(parents=True)
    fight(f"--install-completion {name}")
    (fight.root / "my notes.txt").touch()
    with Shell(name, fight.root) as shell:
        for keys, line in (
            ("round sha\tba\t--with shade=\t", "round the-shade=baron --with shade=pistol"),
            ("round baron=zip,br\t", "round baron=zip,brick"),
            ("roll 'The Shade' pol\t", "roll 'The Shade' policeman"),
            ("imp\tmy\t", r"import my\ notes.txt"),
        ):
            shell.prompt("sh>")
            shell.keys(f"gmtool {keys}")
            shell.prompt(f"sh> gmtool {line}")
            shell.keys("\x15")


# bash 3.2 has no compopt, and makes words only at spaces, yet replaces from the last = or colon.
AS_BASH_3 = """
enable -n compopt
_as_bash_3() {
    read -ra COMP_WORDS <<< "$COMP_LINE"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _gmtool "$@"
}
complete -F _as_bash_3 gmtool
"""


@pytest.mark.parametrize(
    "setting", ["", AS_BASH_3, "COMP_WORDBREAKS=${COMP_WORDBREAKS//=}"], ids=["new", "3.2", "no ="]
)
def test_bash_completes_after_an_equals_sign(fight, home, setting):
    home.mkdir()
    (home / ".bashrc").write_text(STARTUP["bash"][1])
    fight("completion bash --install")
    with (home / ".bashrc").open("a") as startup:
        startup.write(setting)
    with Shell("bash", fight.root) as shell:
        for keys, line in (
            ("create Owl aim=gre\t", "create Owl aim=great"),
            ("round sha\tba\t", "round the-shade=baron"),
        ):
            shell.prompt("sh>")
            shell.keys(f"gmtool {keys}")
            shell.prompt(f"sh> gmtool {line}")
            shell.keys("\x15")


@pytest.mark.parametrize("own", [None, ".bash_profile", ".profile"])
def test_a_macs_login_shell_loads_the_completion_and_still_its_own_file(gm, home, monkeypatch, own):
    home.mkdir()
    if own:
        (home / own).write_text("echo mine")
    with monkeypatch.context() as patch:
        patch.setattr("gmtool.cli.completion.shells.sys", SimpleNamespace(platform="darwin"))
        assert gm("completion bash --install")["files"][-1] == str(home / (own or ".bash_profile"))
        assert len(gm("completion bash --install")["files"]) == 1
    said = subprocess.run(["bash", "-lc", "complete -p gmtool"], capture_output=True, text=True)
    assert "complete -F _gmtool gmtool" in said.stdout and ("mine" in said.stdout) == bool(own)


def asked(folder, instruction, **environment):
    env = {**os.environ, "_GMTOOL_COMPLETE": instruction, **environment}
    command = [sys.executable, "-m", "gmtool"]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.stderr == ""
    return done


def test_typers_protocol(gm):
    bash = asked(gm.root, "complete_bash", COMP_WORDS="gmtool show b", COMP_CWORD="2")
    assert bash.stdout.split() == ["baron", "borin", "brick"]
    fish = {"_TYPER_COMPLETE_ARGS": "gmtool show z", "_TYPER_COMPLETE_FISH_ACTION": "get-args"}
    assert asked(gm.root, "complete_fish", **fish).stdout == "zip\tZip, Unhurt\n"
    fish = {"_TYPER_COMPLETE_ARGS": "gmtool show qq", "_TYPER_COMPLETE_FISH_ACTION": "is-args"}
    assert asked(gm.root, "complete_fish", **fish).returncode == 1
    assert asked(gm.root, "source_zsh").stdout == gm.text("completion zsh")


def test_the_shell_is_the_users_own_unless_named(gm, monkeypatch):
    monkeypatch.setenv("SHELL", "/usr/bin/fish")
    assert gm.text("--show-completion") == gm.text("completion fish") != gm.text("completion bash")
    monkeypatch.setenv("SHELL", "/bin/tcsh")
    assert "bash, zsh or fish" in gm.refused("completion")["message"]


def test_installing_twice_adds_one_line_and_keeps_the_rest(gm, home):
    home.mkdir()
    (home / ".bashrc").write_text("alias g=gmtool")
    script = gm("completion bash --install")["files"][0]
    gm("completion bash --install")
    lines = (home / ".bashrc").read_text().splitlines()
    assert lines[0] == "alias g=gmtool" and sum(script in line for line in lines) == 1
    assert Path(script).read_text() == gm.text("completion bash")

"""The script that each shell needs, and putting it where the shell will find it."""

import os
import shlex
import sys
from pathlib import Path

from gmtool.core.errors import GmError
from gmtool.core.text.names import pick
from gmtool.core.text.phrases import listed

_BASH = r"""_gmtool() {
    local IFS=$'\n' offer
    COMPREPLY=()
    while read -r offer; do
        COMPREPLY+=("$offer")
    done < <(env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD="$COMP_CWORD" \
        COMP_WORDBREAKS="$COMP_WORDBREAKS" _GMTOOL_COMPLETE=complete_bash \
        "${1:-gmtool}" 2>/dev/null)
    if [[ ${#COMPREPLY[@]} -eq 1 && ${COMPREPLY[0]} == *[=:/] ]]; then
        # bash 3.2 has no compopt, but adds no space while two offers remain.
        compopt -o nospace 2>/dev/null || COMPREPLY+=("${COMPREPLY[0]} ")
    fi
    return 0
}
complete -F _gmtool gmtool
"""

_ZSH = r"""#compdef gmtool
_gmtool() {
    eval "$(env _TYPER_COMPLETE_ARGS="${words[1,CURRENT]}" \
        _GMTOOL_COMPLETE=complete_zsh ${~words[1]} 2>/dev/null)"
}
if [[ $funcstack[1] == _gmtool && $zsh_eval_context[-1] == loadautofunc ]]; then
    _gmtool "$@"
else
    (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
    compdef _gmtool gmtool
fi
"""

_FISH = r"""function __gmtool_offers
    set --local line (commandline --current-process --cut-at-cursor)
    env _GMTOOL_COMPLETE=complete_fish _TYPER_COMPLETE_FISH_ACTION=get-args \
        _TYPER_COMPLETE_ARGS="$line" gmtool 2>/dev/null
end
complete --command gmtool --no-files --keep-order --arguments '(__gmtool_offers)'
"""

SCRIPTS = {"bash": _BASH, "zsh": _ZSH, "fish": _FISH}


def shell_named(text: str | None) -> str:
    """The shell that `text` names, or else the user's own."""
    if text is not None:
        return pick(text, SCRIPTS, "a shell that gmtool completes in", "bad_value")
    own = Path(os.environ.get("SHELL", "")).stem
    if own not in SCRIPTS:
        raise GmError(
            "usage",
            f"completion needs a SHELL: {listed(SCRIPTS, 'or')}.",
            "Try: completion bash. In any other shell, gmtool play has its own completion.",
        )
    return own


def install_script(shell: str) -> list[Path]:
    """Save the script, and have the shell load it. Returns the files written."""
    from platformdirs import user_data_path

    if shell == "fish":
        config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        script = config / "fish" / "completions" / "gmtool.fish"
    else:
        script = user_data_path("gmtool", appauthor=False) / f"completion.{shell}"
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_bytes(SCRIPTS[shell].encode())
    if shell == "fish":
        return [script]
    path = shlex.quote(script.as_posix())
    line = f"if [ -f {path} ]; then source {path}; fi"
    home = Path((shell == "zsh" and os.environ.get("ZDOTDIR")) or Path.home())
    lines = {home / f".{shell}rc": line}
    if shell == "bash" and sys.platform == "darwin":
        # A Mac's terminal starts login shells, which skip .bashrc. sh may read the same file.
        lines[_login_file(home)] = f'if [ "${{BASH##*/}}" = bash ]; then {line}; fi'
    return [script, *(startup for startup, text in lines.items() if _add_line(startup, text))]


def _login_file(home: Path) -> Path:
    """bash reads only the first of these that exists, so a new one could hide the user's own."""
    files = [home / name for name in (".bash_profile", ".bash_login", ".profile")]
    return next((file for file in files if file.exists()), files[0])


def _add_line(startup: Path, text: str) -> bool:
    """False if the file has it already."""
    line = os.fsencode(text)
    if startup.exists() and line in startup.read_bytes():
        return False
    with startup.open("ab") as file:
        file.write(b"\n# Tab completion for gmtool\n" + line + b"\n")
    return True

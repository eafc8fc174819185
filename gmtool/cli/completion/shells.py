"""Tab in bash, zsh and fish: each shell's script, installing it, and answering when it calls.

The protocol is Typer's, so Typer's own scripts work too.
"""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from gmtool.cli.completion.completer import complete
from gmtool.cli.completion.offers import Offer
from gmtool.core.errors import GmError
from gmtool.core.text.names import pick
from gmtool.core.text.phrases import listed
from gmtool.render.terminal import printable, write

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

_BREAKS = ("=", ":")
"""bash replaces only what follows the last of these. From version 4, each is a word as well."""
_PIECE = re.compile(r"""\\.|"(?:\\.|[^"\\])*"|'[^']*'|.""")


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
    home = Path.home()
    if shell == "zsh" and os.environ.get("ZDOTDIR"):
        home = Path(os.environ["ZDOTDIR"])
    lines = {home / f".{shell}rc": line}
    if shell == "bash" and sys.platform == "darwin":
        # A Mac's terminal starts login shells, which skip .bashrc. sh may read the same file.
        lines[_login_file(home)] = f'if [ "${{BASH##*/}}" = bash ]; then {line}; fi'
    written = [script]
    for startup, text in lines.items():
        if _add_line(startup, text):
            written.append(startup)
    return written


def _login_file(home: Path) -> Path:
    """bash reads only the first of these that exists, so a new one could hide the user's own."""
    files = [home / name for name in (".bash_profile", ".bash_login", ".profile")]
    return next((file for file in files if file.exists()), files[0])


def _add_line(startup: Path, text: str) -> bool:
    """Add a line to a start-up file. Returns False if the file has it already."""
    line = os.fsencode(text)
    if startup.exists() and line in startup.read_bytes():
        return False
    with startup.open("ab") as file:
        file.write(b"\n# Tab completion for gmtool\n" + line + b"\n")
    return True


def answer_shell(instruction: str) -> int:
    """Do as `_GMTOOL_COMPLETE` says: `complete_SHELL` or `source_SHELL`. Returns the exit code."""
    verb, _, shell = instruction.partition("_")
    if shell not in SCRIPTS or verb not in ("complete", "source"):
        return 1
    if verb == "source":
        write(sys.stdout, SCRIPTS[shell])
        return 0
    if shell == "bash":
        lines = _bash_reply(os.environ.get("COMP_WORDS", ""), os.environ.get("COMP_CWORD", ""))
    else:
        *before, typed = _unquoted(os.environ.get("_TYPER_COMPLETE_ARGS", ""))
        offers = _offers(before, typed, described=True)
        if shell == "fish" and os.environ.get("_TYPER_COMPLETE_FISH_ACTION") == "is-args":
            return 0 if offers else 1
        lines = _zsh_reply(offers, typed) if shell == "zsh" else _fish_reply(offers)
    write(sys.stdout, "".join(f"{printable(line)}\n" for line in lines))
    return 0


def _unquoted(line: str) -> list[str]:
    """The line's words as the shell reads them. The last is the one being typed, perhaps empty."""
    # The mark keeps an empty last word, and a quote may still be open.
    for closer in ("", '"', "'"):
        try:
            *before, typed = shlex.split(f"{line}.{closer}")
        except ValueError:
            continue
        return [*before, typed[:-1]]
    return [""]


def _offers(before: Sequence[str], typed: str, described: bool) -> list[Offer]:
    words = [os.path.expandvars(word) for word in before[1:]]
    offers = complete(words, typed, described=described)
    # A shell replaces the word with what the offers share, which must not lose what was typed.
    return [offer for offer in offers if offer.text.startswith(typed)] or offers


def _escaped(text: str) -> str:
    return re.sub(r"""([\s\\'"`$&|;<>()\[\]{}*?!#])""", r"\\\1", text)


def _kept_by_bash(line: str) -> str:
    """What bash keeps of the line: up to an open quote, or else to the last space or break."""
    breaks = {" ", *set(_BREAKS).intersection(os.environ.get("COMP_WORDBREAKS", _BREAKS))}
    end = 0
    for piece in _PIECE.finditer(line):
        if piece[0] in ("'", '"'):
            return line[: piece.end()]
        if piece[0] in breaks:
            end = piece.end()
    return line[:end]


def _bash_reply(joined: str, at: str) -> list[str]:
    """The replacements for the word being typed, given bash's COMP_WORDS and COMP_CWORD."""
    pieces = joined.split("\n") if "\n" in joined else list(map(shlex.quote, _unquoted(joined)))
    count = int(at) + 1 if at.isdecimal() else len(pieces)
    pieces = [*pieces, "", ""][:count]
    line = pieces[0]
    for earlier, piece in pairwise(pieces):
        glued = piece in _BREAKS or (earlier in _BREAKS and piece not in ("", "''"))
        line += piece if glued else f" {piece}"
    *before, typed = _unquoted(line)
    stays = _kept_by_bash(line)
    kept, in_quotes = len(_unquoted(stays)[-1]), stays.endswith(("'", '"'))
    texts = [offer.text[kept:] for offer in _offers(before, typed, described=False)]
    return texts if in_quotes else list(map(_escaped, texts))


def _zsh_reply(offers: Sequence[Offer], typed: str) -> list[str]:
    """One line of zsh for the script to evaluate."""
    width = max((len(offer.word) for offer in offers), default=0)
    steps = ["local -a shown"]
    for unfinished in (False, True):
        group = [offer for offer in offers if offer.unfinished == unfinished]
        if not group:
            continue
        shown = [
            f"{offer.word:<{width}} -- {offer.about}" if offer.about else offer.word
            for offer in group
        ]
        flags = ""
        if any(offer.about for offer in group):
            flags += "-l "  # One offer to a line.
        if unfinished:
            flags += "-S '' "  # No space after it.
        texts = shlex.join(_escaped(offer.text) for offer in group)
        steps.append(f"shown=({shlex.join(shown)})")
        steps.append(f"compadd -U -Q -V gmtool {flags}-d shown -- {texts}")
    if len(offers) > 1 and not offers[0].text.startswith(typed):
        steps.append("compstate[insert]=menu")
    return ["; ".join(steps) if offers else "false"]


def _fish_reply(offers: Sequence[Offer]) -> list[str]:
    return [f"{offer.text}\t{offer.about}".rstrip("\t") for offer in offers]

"""From a line of words to a command that has run."""

from collections.abc import Sequence
from typing import Any

import typer

from gmtool import __version__
from gmtool.cli.invocation import GLOBAL_OPTIONS, Desk
from gmtool.cli.parse.words import Sorted, is_option, sort_words
from gmtool.cli.registry import (
    COMMANDS,
    OTHER_WORDS,
    command_for,
    first_words,
    option_names,
    subcommands,
)
from gmtool.core.errors import GmError
from gmtool.core.text.names import nearest
from gmtool.core.text.numbers import parse_number
from gmtool.core.text.phrases import listed, quoted
from gmtool.render.terminal import View

EVERYWHERE = GLOBAL_OPTIONS | {"--help": False, "-h": False, "--version": False}
# What every Typer program answers to.
_TYPER_SPELLINGS = {
    "--show-completion": ["completion"],
    "--install-completion": ["completion", "--install"],
}


def run(line: Sequence[str], desk: Desk | None = None) -> int:
    """Run one command, given without the `gmtool`. Returns its exit code."""
    desk = desk or Desk()
    was_json = desk.json
    # A guess, so that even a line that can't be read gets its error as JSON.
    desk.json = was_json or "--json" in line
    codes: list[int] = []
    return desk.attempt(lambda: codes.append(_dispatch(list(line), desk, was_json))) or codes[0]


def first_word_at(line: Sequence[str]) -> int | None:
    """Where the first word is that isn't a global option or the value of one."""
    at = 0
    while at < len(line) and line[at].partition("=")[0] in EVERYWHERE:
        at += 2 if EVERYWHERE.get(line[at]) else 1
    return at if at < len(line) else None


def split_command(line: Sequence[str]) -> tuple[str, list[str]]:
    """The command's name, perhaps empty or of two words, and the line without it."""
    rest, name = list(line), ""
    at = first_word_at(rest)
    if at is not None and rest[at].partition("=")[0] in _TYPER_SPELLINGS:
        flag, _, shell = rest[at].partition("=")
        rest[at : at + 1] = _TYPER_SPELLINGS[flag] + [shell] * bool(shell)
    if at is not None and rest[at].lower() == "help":
        rest[at] = "--help"
        at = first_word_at(rest)
    if at is None or is_option(rest[at]):
        return name, rest
    name = rest.pop(at).lower()
    if name in OTHER_WORDS:
        raise GmError("usage", f"{quoted(name)} isn't a command.", f"Try: {OTHER_WORDS[name]}")
    if name not in first_words():
        raise _unknown(name, "a command", first_words(), "gmtool --help lists them.")
    choices, at = subcommands(name), first_word_at(rest)
    if at is None or not choices or is_option(rest[at]):
        return name, rest
    if rest[at].lower() in choices:
        return f"{name} {rest.pop(at).lower()}", rest
    if name in COMMANDS and any(p.param_type_name == "argument" for p in command_for(name).params):
        return name, rest
    raise _unknown(rest[at], f"a {name} command", choices, f"Use {listed(choices, 'or')}.")


def _unknown(word: str, what: str, choices: list[str], otherwise: str) -> GmError:
    close = [choice for choice in choices if choice.startswith(word)] or nearest(word, choices)
    hint = f"Did you mean {listed(close[:3], 'or')}?" if close else otherwise
    return GmError("usage", f"{quoted(word)} isn't {what}.", hint)


def _dispatch(line: list[str], desk: Desk, was_json: bool) -> int:
    name, rest = split_command(line)
    own = option_names(name) if name in COMMANDS else {}
    found = sort_words(rest, EVERYWHERE | {flag: not p.is_flag for flag, p in own.items()})
    given = dict(found.options)
    desk.json = was_json or "--json" in given
    for option, value in found.options:
        if option in GLOBAL_OPTIONS:
            desk.take(option, value)
    if "--version" in given:
        desk.show(View({"version": __version__}, document=f"gmtool {__version__}\n"))
    elif "--help" in given or "-h" in given or not name:
        from gmtool.cli.help import help_view

        desk.show(help_view(name))
    elif name not in COMMANDS:
        choices = listed((f"{name} {second}" for second in subcommands(name)), "or")
        raise GmError("usage", f"{name} needs a second word.", f"Try: {choices}")
    else:
        return _invoke(name, found, desk)
    return 0


def _checked(param: Any, name: str, text: str) -> str:
    """A number is read our way, which takes any minus sign and says its range in words."""
    low, high = getattr(param.type, "min", None), getattr(param.type, "max", None)
    if low is None or high is None:
        return text
    return str(parse_number(text, name.strip("[]"), low, high))


def _invoke(name: str, found: Sorted, desk: Desk) -> int:
    own = option_names(name)
    arguments: list[str] = []
    seen: set[str] = set()
    for flag, value in found.options:
        if flag not in own:
            continue
        param = own[flag]
        if param.name in seen and not param.multiple and flag not in arguments:
            spellings = listed((*param.opts[:1], *param.secondary_opts), "or")
            raise GmError("usage", f"{spellings} is given twice.", "Keep one.")
        seen.add(param.name)
        arguments.append(flag if value is None else f"{flag}={_checked(param, flag, value)}")
    command = command_for(name)
    places = [param for param in command.params if param.param_type_name == "argument"]
    words = [_checked(p, p.metavar, word) for p, word in zip(places, found.words, strict=False)]
    words += found.words[len(words) :]
    try:
        # Typer would read a bare -2 as an option, so the words go last, after `--`.
        with command.make_context(name, [*arguments, "--", *words], obj=desk) as context:
            command.invoke(context)
    except typer.Exit as leaving:
        # A command that has reported for itself, as a script does line by line.
        return leaving.exit_code
    except typer.TyperException as error:
        from gmtool.cli.help import examples

        message = error.format_message().rstrip(".")
        raise GmError("usage", f"{message}.", f"Try: {examples(name)[0]}") from None
    return 0

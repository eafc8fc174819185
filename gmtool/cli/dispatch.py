"""From a line of words to a command that has run."""

from collections.abc import Sequence
from itertools import dropwhile

from gmtool import __version__
from gmtool.cli.invocation import GLOBAL_OPTIONS, Invocation
from gmtool.cli.parse.words import (
    SortedWords,
    dice_as_modifiers,
    in_doubt,
    is_option,
    shifted_difficulties,
    sort_words,
    swallowed_options,
)
from gmtool.cli.registry import (
    COMMANDS,
    FREE_TEXT,
    OTHER_WORDS,
    command_for,
    first_words,
    option_names,
    subcommands,
)
from gmtool.cli.typer_bridge import Parameter
from gmtool.core.errors import GmError
from gmtool.core.text.names import nearest
from gmtool.core.text.phrases import listed, parse_number, quoted
from gmtool.render.terminal import View

_EVERYWHERE = GLOBAL_OPTIONS | {"--help": False, "-h": False, "--version": False}
# What every Typer program answers to.
_TYPER_SPELLINGS = {
    "--show-completion": ["completion"],
    "--install-completion": ["completion", "--install"],
}
_SAYINGS = {
    ("next", "round"): ["fight", "next"],
    ("end", "round"): ["fight", "next"],
    ("fight", "over"): ["fight", "end"],
    ("session", "over"): ["session", "end"],
    ("round", "again"): ["round", "--again"],
}


def run(line: Sequence[str], call: Invocation | None = None) -> int:
    """Run one command, given without the `gmtool`. Returns its exit code."""
    call = call or Invocation()
    was_json = call.json
    # A guess, so that even a line that can't be read gets its error as JSON.
    call.json = was_json or "--json" in line
    return call.attempt(lambda: _dispatch(list(line), call, was_json))


def first_word_at(line: Sequence[str]) -> int | None:
    """Where the first word is that isn't a global option or the value of one."""
    at = 0
    while at < len(line) and line[at].partition("=")[0] in _EVERYWHERE:
        at += 2 if _EVERYWHERE.get(line[at]) else 1
    return at if at < len(line) else None


def in_usual_order(words: Sequence[str]) -> list[str]:
    """`end session` as `session end`, and `succeed brick` as `karma succeed brick`."""
    first, second = words[0].lower(), "".join(words[1:2]).lower()
    if (first, second) in _SAYINGS:
        return [*_SAYINGS[first, second], *words[2:]]
    if first in first_words():
        return list(words)
    if f"{second} {first}" in COMMANDS:
        return [second, first, *words[2:]]
    if first in ("succeed", "fail"):
        return ["karma", *words]
    return list(words)


def karma_in_doubt(die: str, rest: Sequence[str]) -> GmError:
    verb = "succeed" if die == "white" else "fail"
    rest = list(dropwhile(lambda word: word.lower() in ("die", "for"), rest))
    message = f"A {die} die can be spent, or dropped in the bowl."
    return in_doubt(message, [[verb, *rest], ["karma", die, *rest]])


def split_command(line: Sequence[str]) -> tuple[str, list[str]]:
    """The command's name, perhaps empty or of two words, and the line without it."""
    rest, name = list(line), ""
    at = first_word_at(rest)
    if at is not None and rest[at].partition("=")[0] in _TYPER_SPELLINGS:
        flag, _, shell = rest[at].partition("=")
        rest[at : at + 1] = [*_TYPER_SPELLINGS[flag], *shell.split()]
    if at is not None and rest[at].lower() == "help":
        rest[at] = "-h"
        if rest[at + 1 : at + 2] == ["--all"]:
            rest.append(rest.pop(at + 1))
        at = first_word_at(rest)
    if at is None or is_option(rest[at]):
        return name, rest
    rest[at:] = in_usual_order(rest[at:])
    name = rest.pop(at).lower()
    if name in ("white", "black"):
        raise karma_in_doubt(name, rest[at:])
    if name in OTHER_WORDS:
        raise GmError("usage", f"{quoted(name)} isn't a command.", f"Try: {OTHER_WORDS[name]}")
    if name not in first_words():
        raise _unknown(name, "a command", first_words(), "gmtool --help lists them.")
    choices, at = subcommands(name), first_word_at(rest)
    if at is None or not choices or is_option(rest[at]):
        return name, rest
    if rest[at].lower() in choices:
        return f"{name} {rest.pop(at).lower()}", rest
    if name in COMMANDS and command_for(name).arguments:
        return name, rest
    if name == "fight" and rest[at + 1 :] and not nearest(rest[at], choices, 0.75):
        lines = (["fight", second, *rest[at:]] for second in ("start", "add"))
        raise in_doubt(f"{quoted(rest[at])} isn't a fight command.", lines)
    raise _unknown(rest[at], f"a {name} command", choices, f"Use {listed(choices, 'or')}.")


def _unknown(word: str, what: str, choices: list[str], otherwise: str) -> GmError:
    close = [choice for choice in choices if choice.startswith(word)] or nearest(word, choices)
    hint = f"Did you mean {listed(close[:3], 'or')}?" if close else otherwise
    return GmError("usage", f"{quoted(word)} isn't {what}.", hint)


def takes_value(name: str) -> dict[str, bool]:
    """Every option that the command accepts, with whether it takes a value."""
    return _EVERYWHERE | {
        flag: bool(parameter.metavar) for flag, parameter in option_names(name).items()
    }


def _dispatch(line: list[str], call: Invocation, was_json: bool) -> int:
    name, rest = split_command(line)
    helps = not name or "--help" in rest or "-h" in rest
    known = takes_value(name) | ({"--all": False} if helps else {})
    parsed = sort_words(rest, known, _EVERYWHERE if name in FREE_TEXT else None)
    options = dict(parsed.options)
    call.json = was_json or "--json" in options
    for option, value in parsed.options:
        if option in GLOBAL_OPTIONS:
            call.take(option, value)
    if "--version" in options:
        call.show(View({"version": __version__}, document=f"gmtool {__version__}\n"))
    elif "--help" in options or "-h" in options or not name:
        from gmtool.cli.help import help_view

        short = "--help" not in options and "--all" not in options
        call.show(help_view(name, short, in_use=call.games(), every_game="--all" in options))
    elif name not in COMMANDS:
        choices = listed((f"{name} {second}" for second in subcommands(name)), "or")
        raise GmError("usage", f"{name} needs a second word.", f"Try: {choices}")
    else:
        own = takes_value(name)
        warnings = [*swallowed_options(parsed, own), *dice_as_modifiers(parsed, own)]
        if name in ("roll", "attack", "odds", "odds attack"):
            warnings += shifted_difficulties(parsed)
        for warning in warnings:
            call.context.note(warning)
        return _invoke(name, parsed, call)
    return 0


def _checked(parameter: Parameter, name: str, text: str) -> str:
    """A number is read our way, which takes any minus sign and says its range in words."""
    if parameter.low is None or parameter.high is None:
        return text
    return str(parse_number(text, name.strip("[]"), parameter.low, parameter.high))


def _invoke(name: str, parsed: SortedWords, call: Invocation) -> int:
    command = command_for(name)
    options: list[str] = []
    seen: set[Parameter] = set()
    for flag, value in parsed.options:
        if parameter := command.options.get(flag):
            if parameter in seen and not parameter.repeats and flag not in options:
                raise GmError(
                    "usage", f"{listed(parameter.flags, 'or')} is given twice.", "Keep one."
                )
            seen.add(parameter)
            options.append(flag if value is None else f"{flag}={_checked(parameter, flag, value)}")
    places = zip(command.arguments, parsed.words, strict=False)
    words = [_checked(parameter, parameter.metavar, word) for parameter, word in places]
    outcome = command.run(call, options, words + parsed.words[len(words) :])
    if isinstance(outcome, str):
        from gmtool.cli.help import first_example

        hint = f"Try: {first_example(name, call.games())}"
        raise GmError("usage", f"{outcome.rstrip('.')}.", hint)
    return outcome

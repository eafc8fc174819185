"""From the words typed so far to what could come next, at a prompt or for a shell's Tab.

The shells' protocol is Typer's, so Typer's own scripts work too.
"""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gmtool.cli.completion.arguments import next_word
from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.line import Line, flags_lacked
from gmtool.cli.completion.offers import Offer, Source, behind, either, fitting, paths, words_from
from gmtool.cli.completion.option_values import values_of
from gmtool.cli.completion.scripts import SCRIPTS
from gmtool.cli.dispatch import first_word_at, split_command, takes_value
from gmtool.cli.help import summary
from gmtool.cli.parse.words import is_option, sort_words
from gmtool.cli.registry import COMMANDS, first_words, option_names, subcommands
from gmtool.core.errors import GmError
from gmtool.render.terminal import printable, write

_GLOBAL = {
    "--campaign": "Use the campaign in this folder.",
    "--help": "Show the options and examples.",
    "--json": "Print one JSON object.",
    "--seed": "Make the rolls repeatable.",
}
_ALONE = {
    "--install-completion": "Set up Tab completion for this shell.",
    "--show-completion": "Print the completion script.",
    "--version": "Show the version.",
}


def safely(source: Source, typed: str) -> list[Offer]:
    """Tab never shows an error: what can't be read has nothing to offer."""
    try:
        return source(typed)
    except (GmError, OSError):
        return []
    except Exception:
        if os.environ.get("GMTOOL_DEBUG"):
            raise
        return []


def complete(
    before: Sequence[str], typed: str, folder: str | None = None, described: bool = True
) -> list[Offer]:
    """The offers for `typed`, after the words `before`, which leave out the `gmtool`.

    Describing commands loads their modules, which a shell that shows no descriptions can skip.
    """
    return safely(lambda _: _complete(before, typed, folder, described), typed)


def _commands(first: str, described: bool) -> Source:
    words = words_from(subcommands(first) if first else [*first_words(), "help"])

    def about(word: str) -> str:
        name = f"{first} {word}".strip()
        if name == "help":
            return "Show a command's options and examples."
        return summary(name if name in COMMANDS else f"{name} {subcommands(name)[0]}")

    return lambda typed: [
        replace(offer, about=about(offer.word)) if described else offer for offer in words(typed)
    ]


def _complete(
    before: Sequence[str], typed: str, folder: str | None, described: bool
) -> list[Offer]:
    command, rest = split_command(before)
    own, valued = option_names(command), takes_value(command)
    # The word being typed goes last, where it is either an option's value or a plain word.
    found = sort_words([*rest, ""], valued)
    options = dict(found.options)
    is_value = bool(found.options) and found.options[-1][1] == "" and found.words[-1:] != [""]
    known = CampaignWords(options.get("--campaign") or options.get("-C") or folder)
    line = Line(command, found.words if is_value else found.words[:-1], options, known)

    def values(flag: str) -> Source:
        if flag in ("--campaign", "-C"):
            return paths(None)
        return values_of(line, flag, own[flag].metavar if flag in own else "")

    if is_value:
        return values(found.options[-1][0])(typed)
    if (is_option(typed) or typed == "-") and "--" not in rest:
        flag, equals, value = typed.partition("=")
        if equals:
            return behind(flag + equals, values(flag)(value)) if valued.get(flag) else []
        lacked = flags_lacked(line)
        flags = {f: p.help for f, p in own.items() if p.repeats or f not in options}
        flags = {f: about for f, about in flags.items() if f not in lacked}
        flags |= {f: about for f, about in _GLOBAL.items() if f not in options}
        flags |= {} if command else _ALONE
        return fitting(typed, (Offer(flag, about) for flag, about in flags.items()))
    if not command:
        commands = _commands("", described)(typed)
        return [offer for offer in commands if offer.word != "karma" or known.uses_karma]
    sources = [_commands(command, described)] if subcommands(command) and not line.words else []
    if command in COMMANDS and before[first_word_at(before) or 0].lower() != "help":
        sources.append(lambda typed: next_word(line, typed))
    return either(*sources)(typed)


_BREAKS = ("=", ":")
"""bash replaces only what follows the last of these. From version 4, each is a word as well."""
_PIECE = re.compile(r"""\\.|"(?:\\.|[^"\\])*"|'[^']*'|.""")


def answer(instruction: str) -> int:
    """Do as `_GMTOOL_COMPLETE` says: `complete_SHELL` or `source_SHELL`. Returns the exit code."""
    verb, _, shell = instruction.partition("_")
    if shell not in SCRIPTS or verb not in ("complete", "source"):
        return 1
    if verb == "source":
        write(sys.stdout, SCRIPTS[shell])
        return 0
    if shell == "bash":
        lines = _bash(os.environ.get("COMP_WORDS", ""), os.environ.get("COMP_CWORD", ""))
    else:
        *before, typed = _unquoted(os.environ.get("_TYPER_COMPLETE_ARGS", ""))
        offers = _offers(before, typed, described=True)
        if shell == "fish" and os.environ.get("_TYPER_COMPLETE_FISH_ACTION") == "is-args":
            return 0 if offers else 1
        lines = _zsh(offers, typed) if shell == "zsh" else _fish(offers)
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


def _left_standing(line: str) -> str:
    """What bash keeps of the line: up to an open quote, or else to the last space or break."""
    breaks = {" ", *set(_BREAKS).intersection(os.environ.get("COMP_WORDBREAKS", _BREAKS))}
    end = 0
    for piece in _PIECE.finditer(line):
        if piece[0] in ("'", '"'):
            return line[: piece.end()]
        if piece[0] in breaks:
            end = piece.end()
    return line[:end]


def _bash(joined: str, at: str) -> list[str]:
    pieces = joined.split("\n") if "\n" in joined else list(map(shlex.quote, _unquoted(joined)))
    count = int(at) + 1 if at.isdecimal() else len(pieces)
    pieces = [*pieces, "", ""][:count]
    line = pieces[0]
    for earlier, piece in pairwise(pieces):
        glued = piece in _BREAKS or (earlier in _BREAKS and piece not in ("", "''"))
        line += piece if glued else f" {piece}"
    *before, typed = _unquoted(line)
    stays = _left_standing(line)
    kept, in_quotes = len(_unquoted(stays)[-1]), stays.endswith(("'", '"'))
    texts = [offer.text[kept:] for offer in _offers(before, typed, described=False)]
    return texts if in_quotes else list(map(_escaped, texts))


def _zsh(offers: Sequence[Offer], typed: str) -> list[str]:
    """One line of zsh for the script to evaluate."""
    width = max((len(offer.word) for offer in offers), default=0)
    steps = ["local -a shown"]
    for unfinished in (False, True):
        group = [offer for offer in offers if offer.unfinished == unfinished]
        if not group:
            continue
        shown = [f"{o.word:<{width}} -- {o.about}" if o.about else o.word for o in group]
        flags = "-l " * any(offer.about for offer in group) + "-S '' " * unfinished
        texts = shlex.join(_escaped(offer.text) for offer in group)
        steps.append(f"shown=({shlex.join(shown)})")
        steps.append(f"compadd -U -Q -V gmtool {flags}-d shown -- {texts}")
    if len(offers) > 1 and not offers[0].text.startswith(typed):
        steps.append("compstate[insert]=menu")
    return ["; ".join(steps) if offers else "false"]


def _fish(offers: Sequence[Offer]) -> list[str]:
    return [f"{offer.text}\t{offer.about}".rstrip("\t") for offer in offers]

"""From the words typed so far to what could come next, at a prompt or for a shell's Tab."""

import os
from collections.abc import Sequence
from dataclasses import replace

from gmtool.cli.completion.arguments import next_word
from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.line import Line, games_meant
from gmtool.cli.completion.offers import Offer, Source, behind, either, fitting, paths, words_from
from gmtool.cli.completion.option_values import values_of
from gmtool.cli.dispatch import first_word_at, split_command, takes_value
from gmtool.cli.games.guide import first_with, guide_to, reworded
from gmtool.cli.help import summary_for
from gmtool.cli.parse.words import is_option, sort_words
from gmtool.cli.registry import COMMANDS, first_words, option_names, subcommands
from gmtool.core.errors import GmError

_GLOBAL_FLAGS = {
    "--campaign": "Use the campaign in this folder.",
    "--help": "Show the options and examples.",
    "--json": "Print one JSON object.",
    "--seed": "Make the rolls repeatable.",
}
_FLAGS_WITH_NO_COMMAND = {
    "--install-completion": "Set up Tab completion for this shell.",
    "--show-completion": "Print the completion script.",
    "--version": "Show the version.",
}


def safe_offers(source: Source, typed: str) -> list[Offer]:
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
    return safe_offers(lambda _: _complete(before, typed, folder, described), typed)


def _commands(known: CampaignWords, first: str, described: bool) -> Source:
    """The words that can follow `first` in a command's name, or open one if `first` is empty."""
    choices = subcommands(first) if first else [*first_words(), "help"]
    # Whoever has typed another game's command is still helped to finish it.
    if not first or known.has_command(first):
        choices = [word for word in choices if known.has_command(f"{first} {word}".strip())]
    words = words_from(choices)

    def about(word: str) -> str:
        name = f"{first} {word}".strip()
        if name == "help":
            return "Show a command's options and examples."
        return summary_for(
            name if name in COMMANDS else f"{name} {subcommands(name)[0]}", known.games
        )

    return lambda typed: [
        replace(offer, about=about(offer.word)) if described else offer for offer in words(typed)
    ]


def _flags(line: Line) -> list[Offer]:
    """The options that could still be added to the line."""
    games, own = games_meant(line), option_names(line.command)
    leading = guide_to(games[0]).first_options
    flags = {
        flag: reworded(own[flag].help, game)
        for flag in sorted(own, key=lambda flag: flag not in leading)
        if (game := first_with(games, line.command, own[flag].flags[0]))
        and (own[flag].repeats or flag not in line.options)
    }
    flags |= {flag: about for flag, about in _GLOBAL_FLAGS.items() if flag not in line.options}
    if not line.command:
        flags |= _FLAGS_WITH_NO_COMMAND
    return [Offer(flag, about) for flag, about in flags.items()]


def _complete(
    before: Sequence[str], typed: str, folder: str | None, described: bool
) -> list[Offer]:
    command, rest = split_command(before)
    own, valued = option_names(command), takes_value(command)
    # The word being typed goes last, where it is either an option's value or a plain word.
    parsed = sort_words([*rest, ""], valued)
    options = dict(parsed.options)
    is_value = bool(parsed.options) and parsed.options[-1][1] == "" and parsed.words[-1:] != [""]
    known = CampaignWords(options.get("--campaign") or options.get("-C") or folder)
    line = Line(command, parsed.words if is_value else parsed.words[:-1], options, known)

    def values(flag: str) -> Source:
        if flag in ("--campaign", "-C"):
            return paths(None)
        return values_of(line, flag, own[flag].metavar if flag in own else "")

    if is_value:
        return values(parsed.options[-1][0])(typed)
    if (is_option(typed) or typed == "-") and "--" not in rest:
        flag, equals, value = typed.partition("=")
        if equals:
            return behind(flag + equals, values(flag)(value)) if valued.get(flag) else []
        return fitting(typed, _flags(line))
    if not command:
        return _commands(known, "", described)(typed)
    sources = (
        [_commands(known, command, described)] if subcommands(command) and not line.words else []
    )
    if command in COMMANDS and before[first_word_at(before) or 0].lower() != "help":
        sources.append(lambda typed: next_word(line, typed))
    return either(*sources)(typed)

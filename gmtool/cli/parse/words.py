"""Telling options from words, so that `-2` is a number and a mistyped option is an error."""

import re
from collections.abc import Container, Mapping, Sequence

from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.text.names import nearest
from gmtool.core.text.phrases import listed, quoted

_OTHER_WORDS = {"--rest": "--weeks", "--roll": "--dice", "--bonus": "--mod"}
_NOT_AN_OPTION = re.compile(r"-$|-[0-9]|-[dD][0-9fF%]|-[LH]$|[-+0]{4}$|-[+ ]")


@frozen
class Sorted:
    options: list[tuple[str, str | None]]
    """Each option in order, with its value if it takes one."""
    words: list[str]
    doubtful: list[tuple[str, str]]
    """Each option that took for its value a next word that looks like another option."""


def is_option(word: str) -> bool:
    return word.startswith("-") and not _NOT_AN_OPTION.match(word)


def sort_words(
    line: Sequence[str], takes_value: Mapping[str, bool], in_text: Container[str] | None = None
) -> Sorted:
    """An option's value is the next word, whatever it looks like. `--` ends the options.

    If the words are a text, `in_text` has the only options that still count once it has begun.
    """
    found = Sorted([], [], [])
    rest = iter(line)
    for word in rest:
        if in_text is not None and found.words and word.partition("=")[0] not in in_text:
            found.words.append(word)
        elif word == "--":
            found.words.extend(rest)
        elif not is_option(word):
            found.words.append(word)
        else:
            name, equals, attached = word.partition("=")
            if name not in takes_value:
                raise _unknown(name, takes_value)
            if equals and not takes_value[name]:
                raise GmError("usage", f"{name} takes no value.", f"Write {name} alone.")
            value = (attached if equals else next(rest, None)) if takes_value[name] else None
            if takes_value[name] and value is None:
                hint = f"Put it after a space. For empty text, write {name}= alone."
                raise GmError("usage", f"{name} needs a value.", hint)
            if value and not equals and is_option(value):
                found.doubtful.append((name, value))
            found.options.append((name, value))
    return found


def swallowed_options(found: Sorted, known: Container[str]) -> list[str]:
    """A warning for each option that was taken as a value. PowerShell 5.1 drops a `""`."""
    return [
        f"{quoted(value)} was taken as the value of {name}, and not as an option. "
        f"For empty text, write {name}= with nothing after it."
        for name, value in found.doubtful
        if value.partition("=")[0] in known
    ]


def _unknown(name: str, known: Mapping[str, bool]) -> GmError:
    long_names = [option for option in known if option.startswith("--")]
    close = [option for option in long_names if len(name) > 3 and option.startswith(name)]
    close = [other for other in [_OTHER_WORDS.get(name)] if other and other in known] or close
    close = close or nearest(name, long_names)[:2]
    hint = f"Did you mean {listed(close, 'or')}?" if close else "--help lists the options."
    return GmError("usage", f"There is no option {quoted(name)}.", hint)

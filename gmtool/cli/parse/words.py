"""Splitting a typed line into words, and telling its options from the rest.

Splitting never fails. Quotes group words, an apostrophe is a letter, and a backslash is a
backslash, except in a path as a Mac's terminal writes it when a file is dropped there.

Among the words, `-2` is a number, and a mistyped option is an error.
"""

import re
import sys
from collections.abc import Container, Iterable, Mapping, Sequence

from gmtool.core.dice.ladder import is_rung_word
from gmtool.core.errors import GmError
from gmtool.core.text.names import nearest
from gmtool.core.text.phrases import listed, plain_minus, quoted
from gmtool.core.value_class import value_class

_CLOSERS = {'"': '"', "'": "'", "“": "”", "‘": "’"}
_AFTER_QUOTE = r"""(?=$|[\s=,:"'])"""
# A word with no drive letter or quotation, whose every backslash comes before a space or a sign.
_ESCAPED_PATH = re.compile(
    r"""(?![A-Za-z]:\\|[“‘])(?=\S*\\)(?:[^\s\\"']|\\[ !"#$&'()*,;<=>?@\[\]^`{|}~])+(?!\S)"""
)


VERSUS = ("vs", "vs.", "versus")
# A lone dash, a negative number, dice to subtract or drop, or the faces of Fudge dice.
_NOT_AN_OPTION = re.compile(r"-$|-[0-9]|-[dD][0-9fF%]|-[LH]$|[-+0]{4}$|-[+ ]")
# One --dice serves for several of these in a row.
_NAMED_DICE = re.compile(r"[^=]+=([+-]?[0-4]|[-+0]{4})(/[0-9])?")
_LIKELY_GUESSES = {"--rest": "--weeks", "--roll": "--dice", "--bonus": "--mod"}
"""Options that a GM might guess, each with the one to suggest."""


def _quotation(line: str, at: int) -> tuple[str, int] | None:
    """The text of the quotation that opens at `at`, and where it ends. None for an apostrophe."""
    if close := re.compile(_CLOSERS[line[at]] + _AFTER_QUOTE).search(line, at + 1):
        return line[at + 1 : close.start()], close.end()
    if line[at] in "'‘":
        return None
    text, _, rest = line[at + 1 :].partition(_CLOSERS[line[at]])
    return text, len(line) - len(rest)


def _words(line: str) -> list[tuple[str, int]]:
    """Each word, and where it starts."""
    words: list[tuple[str, int]] = []
    at = 0
    while at < len(line):
        if line[at].isspace():
            at += 1
            continue
        # Past the first word, `#2` is text and only `# ` opens a comment.
        if line[at] == "#" and not (words and line[at + 1 : at + 2].strip()):
            break
        # On Windows, `sheets\ --npc` and `sheets\*.txt` mean what they say.
        if sys.platform != "win32" and (path := _ESCAPED_PATH.match(line, at)):
            words.append((path[0].replace("\\", ""), at))
            at = path.end()
            continue
        start, parts, can_open = at, [], True
        while at < len(line) and not line[at].isspace():
            quotation = _quotation(line, at) if can_open and line[at] in _CLOSERS else None
            can_open = quotation is not None or line[at] in "=,@"
            part, at = quotation or (line[at], at + 1)
            parts.append(part)
        words.append(("".join(parts), start))
    return words


def split_line(line: str) -> list[str]:
    return [word for word, _ in _words(line)]


def split_before_text(line: str, skip: int, takes_value: Mapping[str, bool]) -> list[str]:
    """The first `skip` words and any options, and then the rest of the line as one word, as typed.

    Only two dashes or a known spelling make an option, since a text may well open with a dash.
    """
    words = _words(line)
    at = skip
    while at < len(words) and words[at - 1][0] != "--":
        word, start = words[at]
        if not (line.startswith("--", start) or word in takes_value):
            break
        at += 2 if takes_value.get(word) else 1
    before = [word for word, _ in words[:at]]
    last = line[words[min(at, len(words) - 1)][1] :]
    if at < len(words):
        text = last.strip()
    else:
        # A text that opens with `#` has no words, since that would open a comment.
        comment = re.search(r"\s#.*", last)
        text = comment[0].strip() if comment else ""
    if not text:
        return before
    if before[-1] != "--":
        before.append("--")
    return [*before, text]


def split_at_cursor(line: str) -> tuple[list[str], str, int]:
    """The finished words, the one being typed, and how many characters that one takes up."""
    # The mark keeps a last word that is still empty.
    words = _words(f"{line}\0")
    if not words or not words[-1][0].endswith("\0"):
        return ["#"], "", 0
    *before, (typed, start) = words
    return [word for word, _ in before], typed[:-1], len(line) - start


def requoted(word: str, closed: bool = True) -> str:
    """`word` as it must be typed to be one word. A folder's quote stays open for the rest."""
    if not re.search(r"\s", word):
        return word
    return f'"{word}"' if closed else f'"{word}'


def in_doubt(message: str, lines: Iterable[Sequence[str]]) -> GmError:
    """The refusal of a line that could mean several things, with the lines that would do."""
    typed = [" ".join(map(requoted, line)) for line in lines]
    return GmError("usage", message, f"Try: {', or '.join(typed)}")


@value_class
class SortedWords:
    """A line's options, apart from its plain words."""

    options: list[tuple[str, str | None]]
    """Each option in order, with its value if it takes one."""
    words: list[str]
    doubtful: list[tuple[str, str]]
    """Each option that took for its value a next word that looks like another option."""
    after_dice: list[str]
    """Each modifier that comes straight after real dice, and could be more of them."""


def is_option(word: str) -> bool:
    return word.startswith("-") and not _NOT_AN_OPTION.match(word)


def sort_words(
    line: Sequence[str], takes_value: Mapping[str, bool], in_text: Container[str] | None = None
) -> SortedWords:
    """An option's value is the next word, whatever it looks like. `--` ends the options.

    If the words are a text, `in_text` has the only options that still count once it has begun.
    """
    parsed = SortedWords([], [], [], [])
    rest = iter(line)
    name = ""
    for word in rest:
        follows_dice, name = name == "--dice", ""
        if in_text is not None and parsed.words and word.partition("=")[0] not in in_text:
            parsed.words.append(word)
        elif word == "--":
            parsed.words.extend(rest)
        elif follows_dice and all(map(_NAMED_DICE.fullmatch, (parsed.options[-1][1] or "", word))):
            name = "--dice"
            parsed.options.append((name, word))
        elif not is_option(word):
            parsed.words.append(word)
            if follows_dice and re.fullmatch("[+-][0-4]", plain_minus(word)):
                parsed.after_dice.append(word)
        else:
            name, equals, attached = word.partition("=")
            if name not in takes_value:
                raise _unknown_option(name, takes_value)
            if equals and not takes_value[name]:
                raise GmError("usage", f"{name} takes no value.", f"Write {name} alone.")
            value = None
            if takes_value[name]:
                value = attached if equals else next(rest, None)
            if takes_value[name] and value is None:
                hint = f"Put it after a space. For empty text, write {name}= alone."
                raise GmError("usage", f"{name} needs a value.", hint)
            if value and not equals and is_option(value):
                parsed.doubtful.append((name, value))
            parsed.options.append((name, value))
    return parsed


def swallowed_options(parsed: SortedWords, known: Container[str]) -> list[str]:
    """A warning for each option that was taken as a value. PowerShell 5.1 drops a `""`."""
    return [
        f"{quoted(value)} was taken as the value of {name}, and not as an option. "
        f"For empty text, write {name}= with nothing after it."
        for name, value in parsed.doubtful
        if value.partition("=")[0] in known
    ]


def dice_as_modifiers(parsed: SortedWords, known: Container[str]) -> list[str]:
    """A warning for the -1 of `--dice +1 -1`, where another side rolls and is given no dice."""
    if "--defense-dice" in known:
        flag = "--defense-dice"
    elif "--vs-dice" in known and "vs" in map(str.lower, parsed.words):
        flag = "--vs-dice"
    else:
        return []
    return [
        f"{word} was taken as a modifier. If it is the other side's dice, undo, "
        f"and write {flag} {word}."
        for word in parsed.after_dice
        if flag not in dict(parsed.options)
    ]


def shifted_difficulties(parsed: SortedWords) -> list[str]:
    """A warning for the -1 of `vs great -1`, which makes the task easier and not harder."""
    words = parsed.words
    return [
        f"{step} moved the difficulty. If it is a modifier to the roll, put it before vs."
        for versus, rung, step in zip(words, words[1:], words[2:], strict=False)
        if versus.lower() in VERSUS
        and is_rung_word(rung)
        and re.fullmatch("[+-][1-9]", plain_minus(step))
        and step == words[-1]
    ]


def _unknown_option(name: str, known: Mapping[str, bool]) -> GmError:
    long_names = [option for option in known if option.startswith("--")]
    if _LIKELY_GUESSES.get(name) in known:
        close = [_LIKELY_GUESSES[name]]
    else:
        longer = [option for option in long_names if len(name) > 3 and option.startswith(name)]
        close = longer or nearest(name, long_names)[:2]
    hint = f"Did you mean {listed(close, 'or')}?" if close else "--help lists the options."
    return GmError("usage", f"There is no option {quoted(name)}.", hint)

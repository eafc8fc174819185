"""Lines as they were meant, where a PDF or a web page has wrapped them or run them together."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from gmtool.core.text.secrecy import find_secret
from gmtool.formats.read import labels
from gmtool.formats.read.clues import LOOSE, TRAIT
from gmtool.formats.read.labels import ASIDE, FIELDS, LISTS, PROSE, SECTIONS, TRAITS, key_for
from gmtool.formats.read.text.markup import Line, with_next
from gmtool.formats.read.text.scanning import scan
from gmtool.formats.read.values import RANKED, RUNG, VALUE, is_rated, split_outside_brackets

_RUN_IN = re.compile(
    rf"(?-i:(?<![A-Z])(?=[A-Z]))(?P<label>{labels.pattern(LISTS | {'notes'})}|attributes)\b"
    rf"(?P<mark>:? ?{ASIDE}:?| ?:|(?<=s)(?= (?-i:[A-Z])))(?! ?{RUNG}(?:$|[,;]))",
    re.I,
)
_ENDS_A_VALUE = re.compile(rf"(?:[\d)\],;.]|{RANKED.pattern}) ?$|  $", re.I)
_UNFINISHED = re.compile(r"(?:[,;&/]| (?:an?|the|of|and|or|to|in|on|by|for|with|from|her|his))$")
_OWN_LABEL = re.compile(r"[^:,;.]{1,30}:(?: |$)")
_WRAPS_AFTER = 24
"""A shorter line ended because its writer ended it."""
_MOST_LETTERS = 3000
_MOST_WRAPS = 30
"""A limit, since each wrap costs a fresh look at all that has been joined."""


def _open_brackets(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))


def _is_heading(match: re.Match[str], text: str, *, after_a_list: bool) -> bool:
    """Whether a label within a line, such as `Gifts`, heads what follows or is only a word."""
    before, label = text[: match.start()].strip(), match["label"]
    marked, rated = bool(match["mark"]), bool(RANKED.search(text, match.end()))
    shouted = label.isupper() and not text.isupper()
    if not before:
        return marked or rated or shouted
    if label[-1] not in "sS" and key_for(label) not in ("gifts", "faults"):
        return False
    if after_a_list and (marked or shouted):
        return True
    if marked and (key_for(label) == "attributes" or scan(before, 0).clues):
        return True
    itemized = ":" in text or rated or label.isupper()
    return itemized and bool(_ENDS_A_VALUE.search(text[: match.start()]))


def _run_in_headings(text: str, section: str) -> Iterator[re.Match[str]]:
    """The headings in the middle of a line, such as `Gifts:`. None counts in a secret or a note."""
    secret, headed = find_secret(text), False
    for match in _RUN_IN.finditer(text if len(text) < _MOST_LETTERS * 2 else ""):
        before, key = text[: match.start()], key_for(match["label"])
        hidden = secret and secret.start() <= match.end()
        withheld = labels.WITHHELD.search("".join(before.split()[-1:]))
        if hidden or withheld or _open_brackets(before) > 0:
            continue
        if _is_heading(match, text, after_a_list=headed or section in LISTS - {"powers", key}):
            yield match
            headed = True
            if key in PROSE:
                return


def _parted(line: Line, section: str) -> list[Line]:
    """A line for each heading that is run into it."""
    headings = list(_run_in_headings(line.text, section))
    if not headings or line.bullet or line.quote is not None:
        return [line]
    starts = [match.start() for match in headings]
    texts = [line.text[: starts[0]].rstrip(" ,;")]
    for match, end in zip(headings, [*starts[1:], None], strict=True):
        label, rest = match["label"], line.text[match.end() : end].strip()
        whole, key = line.text[match.start() : end].strip(), key_for(match[0].replace(":", ""))
        if end and key in ("gifts", "faults"):
            whole, rest = whole.removesuffix("."), rest.removesuffix(".")
        if not rest or match["mark"].strip() == ":" or key in PROSE:
            texts.append(whole)
        else:
            texts += [match[0] if match["mark"] else "", f"{label}: {rest}"]
    first, *others = filter(None, texts)
    return [replace(line, text=first), *(Line(line.number, text, line.depth) for text in others)]


def _is_value_of(line: Line, below: Line) -> bool:
    """A label alone on its line may have its value on the next, as web pages paste."""
    label = line.text.rstrip(":")
    if not re.sub(f"{ASIDE}| ", "", label).isalpha() or len(label) > 40 or below.cells:
        return False
    key = key_for(label)
    if key in TRAITS or key == "level":
        return bool(VALUE.fullmatch(below.text))
    if key is None:
        worded = VALUE.fullmatch(below.text) and RANKED.match(below.text)
        return bool(worded) and not (line.heading or below.heading or is_rated(label))
    marked = line.text.endswith(":") or (key != "name" and bool(line.heading))
    if key not in FIELDS or not (marked or label.lower() in ("name", "class")):
        return False
    keys = scan(below.text, 0).keys
    labeled = key_for(below.text.partition("  ")[0]) or (keys and key != "class")
    return below.could_name and not (below.heading or labeled or keys & TRAITS)


def _wraps_in_a_trait(text: str, below: str) -> bool:
    """`Str 9, Dex` goes on with `17`, and `Wits: Good, Damage` with `Capacity: Fair`."""
    if below[:1] == "(" and VALUE.match(below, 1):
        return bool(RANKED.search(text[-12:]))
    if re.search(r"[:,].*:$", text) and VALUE.match(below):
        return key_for(text[:-1].split()[-1]) not in SECTIONS and not key_for(text.replace(":", ""))
    clues = scan(text, 0).clues
    if not any(clue.key in TRAITS for clue in clues[:-1]):
        return False
    last = clues[-1]
    if (last.key != LOOSE and last.value) or not re.fullmatch(r"\w+(?: \w+)?:?", last.source):
        return False
    return bool(VALUE.match(below)) or [clue.key for clue in scan(below, 0).clues[:1]] == [TRAIT]


def _starts_afresh(below: str, *, expected: bool) -> bool:
    """Whether a line begins something new. Where an item is `expected`, `Great Strength` is one."""
    scanned = scan(below, 0)
    label = key_for(below.partition(":")[0]) or key_for(below.replace(":", ""))
    if label in SECTIONS or (label and ":" in below) or _RUN_IN.match(below):
        return True
    if RANKED.fullmatch(below.partition(": ")[0]) and ": " in below:
        return True
    secret = find_secret(below)
    return bool(secret and not secret.start()) or not (expected or scanned.is_vague)


def _wraps_in_a_list(key: str, items: str, below: str, *, inline: bool, full: bool) -> bool:
    """Whether `below` goes on with the last of `items`. `full` says that their line had no room."""
    parts, more = split_outside_brackets(items, ",;"), split_outside_brackets(below, ",;")
    if key in labels.RANKED_LISTS:
        begun = inline or any(map(is_rated, parts))
        ended = re.search(rf"(?:{RANKED.pattern}|\d)(?: {{0,2}}{ASIDE})*\W*$", items, re.I)
        whole = ended or (parts and RANKED.match(parts[-1]))
        return bool(begun and not whole and more and is_rated(more[0]))
    short = all(len(part.split()) <= 5 for part in more) and not _OWN_LABEL.match(below)
    if not (short or ";" in below) or items.endswith((".", ")")) or key == "powers":
        return False
    return bool(more[1:] and inline) or (bool(parts[1:]) and full)


def _wraps(text: str, last: Line, following: Sequence[Line], section: str, width: int) -> bool:
    """Whether the first of `following` goes on with `text`, whose last line is `last`."""
    below = following[0].text
    if (cut := _RUN_IN.search(below)) and cut.start() and ":" in cut["mark"]:
        head = below[: cut.start()].strip()
        below = below if find_secret(below) or labels.WITHHELD.search(head) else head
    if _open_brackets(text) > 0:
        return any(_open_brackets(line.text) < 0 for line in following)
    if re.search(r"\w\w-$", text) or _wraps_in_a_trait(text, below):
        return True
    scanned = scan(text, 0)
    key, items = section if scanned.is_vague else "", text
    if headings := list(_run_in_headings(text, section)):
        key, items = key_for(headings[-1]["label"]) or "", text[headings[-1].end() :].strip()
    elif scanned.clues and scanned.clues[-1].key in LISTS | PROSE:
        key, items = scanned.clues[-1].key, scanned.clues[-1].value
    unfinished, long = bool(_UNFINISHED.search(text)), len(last.text) >= _WRAPS_AFTER
    if key_for(following[0].text.partition(":")[0], heading=not unfinished) in SECTIONS:
        return False
    if not items or key_for(text) or _starts_afresh(below, expected=unfinished):
        return False
    lower = long and below[0].islower() and not text.islower() and text[-1] not in ".!?:)"
    if key not in LISTS:
        prose = scanned.is_vague or scanned.clues[-1].key in PROSE | {LOOSE}
        wordy = prose and len(text.split()) > 5 and not _OWN_LABEL.match(below)
        return (unfinished and text.endswith(" to")) or (wordy and (unfinished or lower))
    if unfinished or (lower and (key != "powers" or ":" in items or " - " in items)):
        return not (key in labels.RANKED_LISTS and not unfinished and is_rated(items[-12:]))
    names_the_next = "," not in below and any(
        scan(line.text, 0).count(TRAITS | {"class"}) for line in following[1:2]
    )
    no_room = long and len(last.text) + len(below.split()[0]) >= width * 0.8
    full = no_room and not names_the_next
    return _wraps_in_a_list(key, items, below, inline=items != text, full=full)


def _could_be_one(line: Line, below: Line) -> bool:
    """Whether the layout allows that `below` is the rest of `line`, wrapped."""
    if below.apart or below.bullet or below.number - line.number > _MOST_WRAPS:
        return False
    plain = all(not part.heading and part.quote is None for part in (line, below))
    return plain and len(line.text + below.text) < _MOST_LETTERS


def _joined(text: str, below: str) -> str:
    if re.search(r"\w\w-$", text):
        own_hyphen = not below[0].islower() or re.search(r"\b(?:self|half|well)-$", text, re.I)
        return (text if own_hyphen else text[:-1]) + below
    return f"{text} {below}"


def reflowed(
    lines: Iterable[Line], width: int, section_at: Callable[[Line], str]
) -> Iterator[Line]:
    """`width` is the longest line's. `section_at` gives the section that a line falls under."""
    ahead = with_next(lines)
    for line, below in ahead:
        section, last = section_at(line), line
        # Where a column of numbers follows a column of labels, the first isn't the last's.
        in_column = len(below) > 2 and all(other.text.isdigit() for other in below)
        if below and not in_column and _is_value_of(line, below[0]):
            last, below = next(ahead)
            text = f"{line.text.rstrip(':')}: {last.text}"
            line = replace(line, text=text, heading=0, was_heading=line.heading)
        while below and _could_be_one(line, below[0]):
            if not _wraps(line.text, last, below, section, width):
                break
            last, below = next(ahead)
            line = replace(line, text=_joined(line.text, last.text))
        yield from [line] if section == "gm_notes" else _parted(line, section)

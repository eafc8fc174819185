"""Lines without their dress: markup, bullets, frames, table bars and side-by-side columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from gmtool.core.games.characters import MAX_TRAITS
from gmtool.core.text.secrecy import is_secret_label
from gmtool.core.value_class import value_class
from gmtool.formats.escapes import BOX, shielded, without_marks
from gmtool.formats.read import labels
from gmtool.formats.read.labels import RANKED_LISTS, key_for
from gmtool.formats.read.values import RUNG, is_title

BOLD = 7
"""The heading level of a line that is wholly bold, below every real heading."""


@value_class
class Line:
    number: int
    text: str = ""
    depth: int = 0
    """Its indent, plus one for a bullet."""
    bullet: bool = False
    heading: int = 0
    """1 is the highest, and 0 is no heading."""
    cells: tuple[str, ...] = ()
    quote: str | None = None
    """What follows a `>`, untouched."""
    apart: bool = False
    """A blank line or a rule comes before it."""
    spaced: str = ""
    """With its spaces as they were, for columns that are lined up."""
    was_heading: int = 0
    """Its level, before the line under it was joined to it as a value."""

    @property
    def could_name(self) -> bool:
        """It is short and unlabeled, as a name on a line of its own is."""
        text = self.text.removesuffix(":")
        if not text or "character sheet" in text.lower() or labels.key_for(text) in labels.FIELDS:
            return False
        listed = self.bullet and not (self.apart and self.spaced.lstrip()[:1].isdigit())
        return bool(self.heading) or (not listed and is_title(text))

    @property
    def prose(self) -> str:
        if self.quote is not None:
            return self.quote
        return f"- {self.text}" if self.bullet else self.text


_TAGS = (
    "b|i|u|s|size|color|font|center|left|right|quote|code|list|url|spoiler|indent|table|hr|ul|ol|"
    "strong|em|p|div|span|pre|tbody|thead|html|body|sblock|edit"
)
_STYLE = re.compile(
    rf"\[/?(?:{_TAGS})(?:[= ][^\[\]]{{0,200}})?\]|</?(?:{_TAGS})(?: [^<>]{{0,200}})?>", re.I
)
_BREAK = re.compile(r"\\\\(?=\s|$)|<br ?/?>|[\[<]/(?:tr|li|p|h[1-6])[\]>]|(?=\[\*\]|<li>)", re.I)
_CELL = re.compile(r"[\[<]t[dh](?: [^<>\[\]]{0,200})?[\]>]", re.I)
_CELL_END = re.compile(r"[\[<](?:/t[dh]|tr)[\]>]", re.I)
_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]")
_SYMBOL = "(?!☐)[•·‣⁃»›→-⇿■-➿⬀-⯿\uf0a7\uf0b7🌀-🫿]\ufe0f?"
"""Arrows, shapes, ticks, emoji, and Word's own bullets. An empty box says more than a bullet."""
_BULLET = re.compile(
    rf"(?:[-+–—] |\*{{1,3}} |\*(?=\w[^*]*$)|{_SYMBOL}|o (?=[A-Z])|\[[*xX]\]|[\[<]li[\]>]"
    r"|\d{1,2}[.)] )\s*"
)
_ORNAMENTED = re.compile(rf"((?:{_SYMBOL}){{1,9}}|[-~─═]{{2}})(?P<text>.{{3,200}})\1")
_EMPHASIS = re.compile(r"(?<![\w:])(\*{1,3}|_{1,3}|'{2,5}|`|//)(?=\S)(.{1,300}?)(?<=\S)\1(?!\w)")
_ALL_BOLD = re.compile(
    r"(\*\*|__|''')[^*]{1,100}\1:?|(?:\[[^\[\]]{1,30}\])*\[b\][^\[]{1,100}(?:\[/\w+\])+:?", re.I
)
_HEADING = re.compile(r"(#{1,6})(?!\d)|h([1-6])\. |[\[<]h([1-6])[\]>]", re.I)
_BOLD_LABEL = re.compile(r"(?:\*\*|\[b\]|''')([a-z ]{2,20})(?:\*\*|\[/b\]|''') (?=\w)", re.I)
_RULE = re.compile(
    rf"[-=_*~+#|:^`.\s{BOX}]*|```\w*|\{{\|.*|\|\}}|\}}\}}|\{{\{{[^{{}}|]*|\|-+ [^|]*"
)
_BARS = re.compile(r"[|│┃║]|(?:^|(?<=\s))\^(?=\s|$)")
_DOUBLED_BARS = re.compile(r"\|\|.*\|\|")
_DOKUWIKI = re.compile(r"^ {0,8}={5,6} ?[^=\s]", re.M)
_SPACES = re.compile(r"\s{2,}|\t")
_BLANK_FIELD = re.compile(r"(?<=[\w:]) ?_{3,}(?: +|$)(?=$|[A-Za-z ]{2,20}:? ?_{3})")
_RUN_TOGETHER = re.compile(r"(?:: [^\t:]{1,80}){3}")
_LEADER = re.compile(r" ?(?:\.{3,}|(?:\. ){3,}|_{3,}|…{2,}) ?(?=[\w+-])")
_TRAIT = re.compile(rf"\b(?:{labels.pattern(labels.TRAITS)})\W{{1,8}}(?:\d|{RUNG})", re.I)
_CONCEALED = re.compile(
    r"<!--(?P<comment>.*?)(?:-->|\Z)"
    r"|(?:\[(?:spoiler|sblock|hide)=(?P<title>[^\[\]]{1,80})\]"
    r"|<details>\s*<summary>(?P<summary>.{1,80}?)</summary>)"
    r"(?P<folded>.*?)(?:\[/(?:spoiler|sblock|hide)\]|</details>|\Z)"
    r"|\[spoiler\](?P<spoiler>.*?)(?:\[/spoiler\]|\Z)"
    r"|(?<![^ \n])(?:%%|>!|\|\|)(?P<inline>[^\s|][^\n|]{0,2000}?)(?<! )(?:%%|!<|\|\|)(?![^\n]*\|)",
    re.I | re.S,
)
_DRESS = re.compile(r"[*_'`/.…:\t]|\s\s")
_MOST_DRESSED = 25_000
_PLAIN = str.maketrans("−‐‑‒：＝，；", "----:=,;")


def _undressed(text: str) -> str:
    """Text without emphasis, leader dots or a form's blanks."""
    if len(text) > _MOST_DRESSED or not _DRESS.search(text):
        return text.strip()
    text = _BLANK_FIELD.sub(":  ", text).replace("::", ":") if "___" in text else text
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text.replace("**", "")))
    return _LEADER.sub(": ", _SPACES.sub("  ", text), 6).replace(":: ", ": ").strip()


def _with_colon(bold: re.Match[str]) -> str:
    return f"{bold[1]}: " if labels.key_for(bold[1]) else bold[0]


def _heading(text: str, *, dokuwiki: bool) -> tuple[int, str]:
    """A line's heading level, or 0, and its text without the heading's marks."""
    if match := _HEADING.match(text):
        level = len(match[1]) if match[1] else int(match[2] or match[3])
        return level, text[match.end() :].rstrip("# ")
    if text.startswith("=") and text.endswith("="):
        signs = min(len(text) - len(text.lstrip("=")), 6)
        # More signs make a higher heading in DokuWiki, and a lower one in MediaWiki.
        return 7 - signs if dokuwiki else signs, text.strip("= ")
    if match := _ORNAMENTED.fullmatch(text):
        return BOLD, match["text"].strip("-~─═ ")
    return 0, text


def _line(number: int, raw: str, *, dokuwiki: bool, mediawiki: bool) -> Line:
    quote = None
    if raw.lstrip().startswith(">"):
        quote = shielded(raw.lstrip()[1:].removeprefix(" ").rstrip())
        raw = raw.lstrip("> ")
    raw = _LINK.sub(r"\1", shielded(raw)).translate(_PLAIN)
    text = raw.strip()
    depth = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
    bold = len(text) < 200 and bool(_ALL_BOLD.fullmatch(text))
    text = _BOLD_LABEL.sub(_with_colon, text)
    text = _CELL.sub("|", _CELL_END.sub("", _STYLE.sub("", text))).strip()
    if _RULE.fullmatch(text):
        return Line(number, quote=quote)
    heading, text = _heading(text, dokuwiki=dokuwiki)
    bullet = None if heading else _BULLET.match(text)
    if bullet:
        depth, text = depth + 1 + 2 * max(bullet[0].count("*") - 1, 0), text[bullet.end() :]
        # `🔒 GM notes` heads the lines below it, where a list's item would end at the next line.
        if bullet[0][0] not in "-+*•" and key_for(text.partition(":")[0]) == "gm_notes":
            depth, bullet = depth - 1, None
    # Two bars part the cells in some wikis. Anywhere else they hold an empty cell.
    if mediawiki and text.startswith(("!", "|")):
        text = "|" + re.sub(r"\|\||!!", "|", text[1:])
    elif _DOUBLED_BARS.fullmatch(text) and "|" not in text.replace("||", ""):
        text = text.replace("||", "|")
    framed = bool(_BARS.match(text))
    cells = [_undressed(cell) for cell in _BARS.split(text)]
    cells = cells[framed : -1 if len(cells) > 1 and not cells[-1] else None]
    # A stray tab in lines that have run together parts no cells.
    if len(cells) == 1 and "\t" in text and not bullet and not _RUN_TOGETHER.search(text):
        cells = [_undressed(cell) for cell in re.split("\t", _BARS.sub("", text).strip())]
    return Line(
        number,
        "  ".join(filter(None, cells)),
        0 if framed or heading else depth,
        bool(bullet),
        heading or (BOLD if bold else 0),
        tuple(cells) if len(cells) > 1 and not (bullet or heading) else (),
        quote,
        spaced=raw,
    )


def gm_aside(text: str) -> str:
    """Text that stays one secret, whatever marks it has and wherever it is put."""
    return f" [GM: {without_marks(text.strip())}]" if text.strip() else ""


def _concealed(match: re.Match[str]) -> str:
    """What a page would hide is the GM's, unless it is a whole sheet folded up for a forum."""
    inside, title = match[match.lastgroup or 0], match["title"] or match["summary"]
    marked = title and is_secret_label(_STYLE.sub("", title))
    folded = match.lastgroup in ("folded", "spoiler") and not marked
    if folded and _TRAIT.search(_STYLE.sub("", inside)):
        return match[0]
    lines = [gm_aside(_STYLE.sub("", line)) for line in inside.split("\n")]
    return "\n" * (match[0].count("\n") - inside.count("\n")) + "\n".join(lines)


def _raw_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(_CONCEALED.sub(_concealed, text).split("\n"), 1):
        if not raw.strip():
            yield number, ""
            continue
        parts = [raw] if raw.lstrip().startswith((">", "|")) else _BREAK.split(raw)
        for part in [part for part in parts if part.strip()] or [""]:
            yield number, part.removesuffix("\\").removesuffix("\\")


def plain_lines(text: str) -> Iterator[Line]:
    """The lines that say something, each knowing its number in the file."""
    dialect = {"dokuwiki": bool(_DOKUWIKI.search(text)), "mediawiki": "{|" in text}
    last, apart = None, True
    for number, raw in _raw_lines(text):
        if apart and (not raw or _RULE.fullmatch(raw)):
            continue
        line = _line(number, raw, **dialect)
        if line.text or line.quote is not None:
            if last:
                yield last
            last, apart = replace(line, apart=True) if apart else line, False
        elif last and not apart:
            rule = raw.strip()
            underlines = len(rule) > 2 and set(rule) in ({"="}, {"-"})
            if underlines and last.apart and not last.cells and ":" not in last.text:
                last = replace(last, heading=1 if rule[0] == "=" else 2)
            # A table's own rules don't part its rows.
            apart = not (last.cells and re.search(f"[|+{BOX}]", rule))
    if last:
        yield last


def with_next(lines: Iterable[Line]) -> Iterator[tuple[Line, list[Line]]]:
    """Each line with up to three that follow it. It reads no further ahead than that."""
    lines = iter(lines)
    window = list(islice(lines, 4))
    while window:
        yield window[0], window[1:]
        window = [*window[1:], *islice(lines, 1)]


_SIDE_BY_SIDE = RANKED_LISTS | {"attributes", "gifts", "faults", "powers"}


def _headings(line: Line) -> list[str]:
    """The headings of lists that stand side by side, if that is all that the line has."""
    words = [word.rstrip(":") for word in line.text.split("  ")]
    listed = all(key_for(word) in _SIDE_BY_SIDE and word[-1] in "sS" for word in words)
    return words if listed and words[1:] else []


def _pieces(header: Line, line: Line) -> Sequence[str]:
    """A line's text under each of the header's headings. Empty if it doesn't keep to them."""
    if "  " not in header.text or line.apart or _headings(line):
        return ()
    if not (headings := _headings(header)):
        return ()
    if header.cells or line.cells:
        return line.cells if len(line.cells) == len(header.cells) == len(headings) else ()
    starts = [0, *(header.spaced.find(word) for word in headings[1:])]
    if line.heading or any(line.spaced[at - 1 : at].strip() for at in starts[1:]):
        return ()
    return [line.spaced[start:end] for start, end in pairwise([*starts, len(line.spaced)])]


def stacked(lines: Iterable[Line]) -> Iterator[Line]:
    """Lists that stand side by side in columns, rewritten one below the other."""
    ahead = with_next(lines)
    for header, below in ahead:
        rows: list[tuple[int, Sequence[str]]] = []
        while below and len(rows) <= MAX_TRAITS and (pieces := _pieces(header, below[0])):
            row, below = next(ahead)
            rows.append((row.number, pieces))
        if not rows:
            yield header
            continue
        for column, heading in enumerate(_headings(header)):
            yield Line(header.number, heading, apart=True)
            for number, pieces in rows:
                for item in plain_lines(pieces[column].strip()):
                    yield replace(item, number=number, apart=False)

"""Telling where a sheet marks its text as the GM's. In doubt, it is."""

import re

_GM = (
    r"(?:[gd]\.?m\.?|(?:game|dungeon)[ -]?master|referee|ref|judge|keeper|narrator|storyteller)"
    r"(?:['’]?s)?"
)
_SECRECY = (
    r"secrets?|hidden|private|confidential|classified|spoilers?|unrevealed|twists?|truth|plot|"
    r"(?:do not|don['’]?t|never|not to|not) (?:show|share|tell|read|reveal|print|for players?)|"
    r"(?:unknown|unbeknownst|not known|not shown|not visible) to|behind the (?:screen|scenes)|"
    r"(?:does ?n|do ?n|must ?n)[o'’]t know|(?:true|real) (?:identity|nature|motives?)"
)
_KINDS = (
    "note comment info information text stuff section detail fact identity identities origin past "
    "history background backstory story agenda motive motivation goal plan hook power ability "
    "abilities gift fault flaw perk skill weakness weaknesses downside drawback limitation effect "
    "bonus player pc character"
)
_FILLER = "for to from the a her his their my she he they them what of and only eyes this big dark"
# `Hidden agenda` marks a secret, but `Hidden Blade` is a power and `Secret Agent` a discipline.
_PLAIN = rf"(?:(?:{_KINDS.replace(' ', '|')})s?|{_FILLER.replace(' ', '|')})"
_AND = r"[ _/,&-]{1,3}"
_MARK = rf"(?:{_GM}|{_SECRECY})(?!\w)"
_WORDS = rf"(?:{_PLAIN}{_AND}){{0,4}}{_MARK}(?:{_AND}(?:{_PLAIN}\b|{_MARK})){{0,5}}"
_GM_THING = r"[gd]m(?:['’]?s)?(?:[ _-]\w{1,15}){1,3}"
_FLAG = rf"[(\[][^()\[\]]{{0,80}}(?<![^\W_]){_MARK}[^()\[\]]{{0,200}}[)\]]"
_LABEL = rf"(?:{_WORDS}|{_GM_THING}|(?:{_PLAIN} ){{0,2}}{_PLAIN} ?{_FLAG})"

_WHOLE_LABEL = re.compile(rf"\W{{0,6}}{_LABEL}(?: ?\([^()]*\)| [-–—] .*)?\W{{0,6}}", re.I)
_OPENING = re.compile(
    rf"(?<![\w'’])(?P<label>{_LABEL})(?: ?\([^()]{{0,40}}\))?(?: {{0,2}}[:=]| [-–—]{{1,2}} |—) *"
    rf"|^[(\[]{_WORDS}[)\]] *|(?<!\w)(?=secretly |unbeknownst )",
    re.I,
)
_FLAGGED = re.compile(rf"{_FLAG}|(?: [-–—]|[,.:]) {_WORDS}\W?$", re.I)
_SECRET_HEADING = re.compile(rf"[^:(\[]*\b[gd]m\b[^:]*$|.*[(\[]{_WORDS}[)\]]$", re.I)
_ANY_MARK = re.compile(rf"(?<![^\W_])(?:{_GM}|{_SECRECY})", re.I)
"""Tried first: it is far quicker than the other patterns, and most text has no mark."""


def is_secret_label(text: str) -> bool:
    return len(text) <= 80 and bool(_ANY_MARK.search(text) and _WHOLE_LABEL.fullmatch(text))


def is_secret_heading(text: str) -> bool:
    """A heading may say it at length, or in brackets: `Her family (private)`."""
    return len(text) <= 200 and bool(_SECRET_HEADING.match(text))


def is_flagged(text: str) -> bool:
    """Whether an item is marked as secret, as `Cursed (GM only)` and `Cursed - secret` are."""
    return bool(_ANY_MARK.search(text) and _FLAGGED.search(text))


def find_secret(text: str) -> re.Match[str] | None:
    """The first label, or other opening, of a secret."""
    return _OPENING.search(text) if _ANY_MARK.search(text) else None


def _bracket_around(text: str, at: int) -> tuple[int, int] | None:
    """The start and end of the innermost brackets that enclose position `at`."""
    opened: list[int] = []
    for bracket in re.finditer(r"[()\[\]]", text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened and (start := opened.pop()) < at < bracket.end():
            return start, bracket.end()
    return None


def split_secrets(text: str) -> tuple[str, list[str], str]:
    """What is public, the secrets in brackets, and a secret that runs to the end."""
    asides: list[str] = []
    while opening := find_secret(text):
        at = opening.start()
        # Text with very many of them is simply secret from there on.
        if len(asides) > 20 or not (bracket := _bracket_around(text, at)):
            return text[:at].rstrip(" ,;([-–—"), asides, text[at:]
        start, end = bracket
        asides.append(text[at : end - 1])
        kept = text[start:at].rstrip(" ,;-–—")
        if len(kept) > 1:  # The bracket has public words too.
            text = text[:start] + kept + text[end - 1 :]
        else:
            text = text[:start].rstrip() + text[end:]
    return text.strip(), asides, ""

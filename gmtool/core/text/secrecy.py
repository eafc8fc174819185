"""Telling which words of a sheet or a public note are the GM's own. In doubt, they are.

The patterns are compiled when first used, since most commands need none of them.
"""

import re
from collections.abc import Iterator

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

_WHOLE_LABEL = rf"(?i)\W{{0,6}}{_LABEL}(?: ?\([^()]*\)| [-–—] .*)?\W{{0,6}}"
_OPENING = (
    rf"(?i)(?<![\w'’])[*_`]{{0,3}}(?P<label>{_LABEL})[*_`]{{0,3}}(?: ?\([^()]{{0,40}}\))?"
    r"(?: {0,2}[:=：]| [-–—]{1,2} |—) *"
    rf"|^[(\[]{_WORDS}[)\]] *|(?<!\w)(?=secretly |unbeknownst )"
)
_FLAGGED = rf"(?i){_FLAG}|(?: [-–—]|[,.:]) {_WORDS}\W?$"
_SECRET_HEADING = rf"(?i)[^:(\[]*\b[gd]m\b[^:]*$|.*[(\[]{_WORDS}[)\]]$"
_ANY_MARK = rf"(?i)(?<![^\W_])(?:{_GM}|{_SECRECY})"
"""Tried first: it is far quicker than the other patterns, and most text has no mark."""

FENCES = {
    "<!--": "-->",
    "%%": "%%",
    "/* ": "*/",
    "```": "```",
    "<details": "</details>",
    "[spoiler": "[/spoiler]",
}
"""What opens and closes text that an editor or a forum hides, perhaps over many lines."""
_INLINE_FENCES = {"||": "||", "~~": "~~", ">!": "!<", "((": "))", "{": "}", "<gm>": "</gm>"}

_SECOND_THOUGHTS = (
    r"really|actually|in (?:fact|truth|reality)|n\.?b\.?|to-?do|ooc|aside|reminder|later|"
    r"(?:note )?to (?:my)?self|for me|me only|my eyes only|not yet|not public|draft|psst|shh+"
)
_DOUBTFUL_WORD = (
    rf"(?i)(?<![^\W_])(?:{_GM}|{_SECRECY}|{_SECOND_THOUGHTS}|secretly|l(?:ies?|ying)|false|"
    r"untrue|fake|red herring|if they)(?![^\W_])"
)
_DOUBTFUL_OPENING = "(?i)" + "|".join(
    [
        rf"(?<![^\W_])(?:{_SECOND_THOUGHTS})[*_`]*(?: ?:| [-–—]+ )",
        r"(?<![^\W_])for (?:the )?[gd]m\b",
        # `The GM is away on Friday` is news. With no article, the word is a label.
        r"(?<![^\W_])(?<!the )(?<!your )(?<!our )(?<!\ba )[gd]m(?![^\W_]|[\ud800-\udfff])",
        r"(?-i:\b(?:SECRET|SPOILERS?|PRIVATE|TODO)\b(?![\ud800-\udfff]))",
        r"(?<!\S)(?://|<-+ |← )",
        r"\b(?:unknown to (?:her|him|them)|(?:s?he|they) do(?:es)?n['’]t know it(?: yet)?),",
        r"<\w+ [^<>]{0,80}(?:hidden|secret|spoiler|none)",
        r"(?<=\n)\W{0,4}[^\W\d]+(?: [^\W\d]+){0,2}[*_`]*:(?!\S*\w)",  # A label on a later line.
    ]
)
_ESCAPED_SIGN = r"\\([:=()\[\]{}<>|%/~`-])"
_MOST_ASIDES = 20


def is_secret_label(text: str) -> bool:
    return len(text) <= 80 and bool(re.search(_ANY_MARK, text) and re.fullmatch(_WHOLE_LABEL, text))


def is_secret_heading(text: str) -> bool:
    """A heading may say it at length, or in brackets: `Her family (private)`."""
    return len(text) <= 200 and bool(re.search(_ANY_MARK, text) and re.match(_SECRET_HEADING, text))


def is_flagged(text: str) -> bool:
    """Whether an item is marked as secret, as `Cursed (GM only)` and `Cursed - secret` are."""
    return bool(re.search(_ANY_MARK, text) and re.search(_FLAGGED, text))


def find_secret(text: str) -> re.Match[str] | None:
    """The first label, or other opening, of a secret."""
    return re.search(_OPENING, text) if re.search(_ANY_MARK, text) else None


def _end_is_in_doubt(text: str, start: int, end: int) -> bool:
    """Whether the bracket that seems to close an aside may be part of it, as in `1)` or `:)`."""
    if re.search(r"[:;,] (?:\d\d?|[a-z])\)$|[:;]-?\)$", text[start:end]):
        return True
    if text[start] + text[end - 1] not in ("()", "[]"):
        return True
    depth = 0
    for bracket in re.findall(r"[()\[\]]", text):
        depth += 1 if bracket in "([" else -1
        if depth < 0:
            return True
    return False


def _bracket_around(text: str, at: int) -> tuple[int, int] | None:
    """The start and end of the innermost brackets that surely enclose position `at`."""
    opened: list[int] = []
    for bracket in re.finditer(r"[()\[\]]", text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened and (start := opened.pop()) < at < bracket.end():
            end = bracket.end()
            has_more = bool(text[end:].strip())
            return None if has_more and _end_is_in_doubt(text, start, end) else (start, end)
    return None


def split_secrets(text: str) -> tuple[str, list[str], str]:
    """What is public, the secrets in brackets, and a secret that runs to the end."""
    asides: list[str] = []
    while opening := find_secret(text):
        at = opening.start()
        # Text with very many of them is simply secret from there on.
        if len(asides) > _MOST_ASIDES or not (bracket := _bracket_around(text, at)):
            return text[:at].rstrip(" ,;([-–—"), asides, text[at:]
        start, end = bracket
        asides.append(text[at : end - 1])
        kept = text[start:at].rstrip(" ,;-–—")
        if len(kept) > 1:  # The bracket has public words too.
            text = text[:start] + kept + text[end - 1 :]
        else:
            text = text[:start].rstrip() + text[end:]
    return text.strip(), asides, ""


def _fenced(text: str) -> Iterator[tuple[int, int]]:
    """The first place of each kind of fence. One that is left open runs to the end."""
    for opener, closer in (FENCES | _INLINE_FENCES).items():
        fence = rf"(?is){re.escape(opener)}.*?(?:{re.escape(closer)}+|\Z)"
        if opener in text.lower() and (match := re.search(fence, text)):
            yield match.span()


def _doubtful_brackets(text: str) -> Iterator[tuple[int, int]]:
    """Square brackets around several words, and any brackets around a word that hints at more."""
    for opening in re.finditer(r"[(\[](?=([^()\[\]]*))", text):
        at, words = opening.start(), opening[1]
        is_editorial = opening[0] == "[" and re.search(r"[^\W\d] [^\W\d]", words)
        if is_editorial or re.search(_DOUBTFUL_WORD, words):
            bracket = _bracket_around(text, at + 1)
            yield bracket if bracket and bracket[0] == at else (at, len(text))
            return


def _first_aside(text: str) -> tuple[int, int] | None:
    places = [*_fenced(text), *_doubtful_brackets(text)]
    for opening in (find_secret(text), re.search(_DOUBTFUL_OPENING, text)):
        if opening:
            places.append(_bracket_around(text, opening.start()) or (opening.start(), len(text)))
    return min(places, key=lambda place: (place[0], -place[1]), default=None)


def _is_bare_mark(aside: str) -> bool:
    """`(GM only)` holds no secret itself, so it must speak of the words around it."""
    words = re.sub(r"[\W_]+", " ", aside).strip()
    return bool(re.fullmatch(f"(?i){_WORDS}|{_SECOND_THOUGHTS}", words))


def split_prose(text: str) -> tuple[str, list[str]]:
    """What the players may read of a note, and the pieces that are kept from them.

    Prose is judged more strictly than a sheet's lists, whose brackets and labels have other uses.
    """
    public, kept = text, list[str]()
    while place := _first_aside(public):
        start, end = place if len(kept) < _MOST_ASIDES else (0, len(public))
        # A bracket that was opened before an aside goes with it.
        if end == len(public) and (opened := re.search(r"[(\[][^()\[\]]*$", public[:start])):
            start = opened.start()
        kept.append(public[start:end])
        if _is_bare_mark(kept[-1]):
            return "", [text]
        before = public[:start].rstrip(" \n,;-–—" if end == len(public) else " ")
        public = re.sub(r"(?<!\S)[*_`<]+$", "", before).rstrip(" ") + public[end:]
    if is_flagged(public):
        return "", [text]
    return (re.sub(r"\s*\n\s*", "\n", public).strip(), kept) if kept else (text, [])


def public_part(note: str) -> str:
    """What the players may read of a public note. A backslash makes the sign after it plain."""
    # As in `formats/escapes.py`, such a sign is for a while a surrogate, which no pattern matches.
    public, _ = split_prose(re.sub(_ESCAPED_SIGN, lambda sign: chr(0xD800 + ord(sign[1])), note))
    return re.sub("[\ud800-\ud87f]", lambda sign: chr(ord(sign[0]) - 0xD800), public)

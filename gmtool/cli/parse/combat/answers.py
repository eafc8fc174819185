"""What the GM can type at the dice prompt."""

from gmtool.app.campaign.naming import find_fighters, find_one
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.answers import Answer, KarmaAnswer
from gmtool.app.combat.asking import Question
from gmtool.cli.parse.combat.interruptions import parse_interruptions
from gmtool.cli.parse.lines import split_line
from gmtool.core.combat.wounds import LEVEL_WORDS, parse_level
from gmtool.core.dice.rolls import KarmaDie
from gmtool.core.dice.throws import Throw, parse_throw
from gmtool.core.errors import GmError
from gmtool.core.text.names import best_matches
from gmtool.core.text.numbers import parse_number

_KARMA: dict[str, KarmaDie] = {"succeed": "white", "fail": "black"}


def parse_answer(campaign: Campaign, question: Question, text: str) -> Answer:
    """`[DICE] [speed N] [succeed|fail [NAME] [WOUND]]`, a new target, or an interruption."""
    words = text.lower().split()
    if words in (["b"], ["back"], ["undo"]):
        return Answer(back=True)
    if words[:1] in (["mod"], ["cover"], ["use"], ["effect"]):
        return Answer(
            interruptions=tuple(parse_interruptions(campaign, question, split_line(text)))
        )
    cut = next((at for at, word in enumerate(words) if word in (*_KARMA, "karma")), len(words))
    words, karma = words[:cut], _karma(campaign, words[cut:]) if words[cut:] else None
    if question.need.kind == "redirect":
        if karma or words in ([], ["skip"]):
            return Answer(karma=karma) if karma else Answer(targets=())
        return Answer(targets=find_fighters(campaign, text.strip()).keys)
    portion = None
    if "speed" in words:
        at = words.index("speed")
        portion = parse_number("".join(words[at + 1 : at + 2]), "A Speed portion")
        words = words[:at] + words[at + 2 :]
    if words:
        return Answer(parse_throw(" ".join(words), question.exchange.method), portion, karma=karma)
    return Answer(Throw() if portion is None and not karma else None, portion, karma=karma)


def _karma(campaign: Campaign, typed: list[str]) -> KarmaAnswer:
    verb, *rest = [word for word in typed if word != "karma"] or [""]
    if verb not in _KARMA:
        raise GmError("bad_value", "Karma needs succeed or fail.", "Type succeed, or fail.")
    size = next((n for n in (2, 1) if len(rest) >= n and _is_level(rest[-n:])), 0)
    name, level = " ".join(rest[: len(rest) - size]), " ".join(rest[len(rest) - size :])
    pc = find_one(campaign, name, fighters_first=True) if name else None
    return KarmaAnswer(_KARMA[verb], pc, parse_level(level) if level else None)


def _is_level(words: list[str]) -> bool:
    return len("".join(words)) > 3 and len(best_matches(" ".join(words), LEVEL_WORDS.values())) == 1

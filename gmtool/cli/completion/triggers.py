"""What completion offers inside a trigger: its event, and then each action."""

import re

from gmtool.cli.completion.offers import Offer, Source, behind, either, words_from
from gmtool.core.combat.power_notation import EVENTS, LEVELS_TYPED, other_party, parse_event

_OWN_ACTIONS = {
    "on": "switch this power on",
    "off": "switch this power off",
    "regain 1": "give it back a use",
    "say ": "tell the GM something",
}
_SPANS = words_from(("for 1", "for 2", "for 3", "until cleared"), "how long it lasts")


def _events(typed: str, kinds: Source) -> list[Offer]:
    if by := re.match("is hit by ", typed, re.I):
        offers = behind(by[0], kinds(typed[by.end() :]))
        return [Offer(f"{offer.word}:", offer.about, offer.head) for offer in offers]
    return words_from([*(f"{event}:" for event in EVENTS), "is hit by "], "event")(typed)


def _actions(typed: str, party: str, effects: Source) -> list[Offer]:
    named = re.match(f"{party} +", typed, re.I)
    head, rest = (named[0], typed[named.end() :]) if named else ("", typed)
    if rest.lower().startswith("clear "):
        names = (Offer(offer.word.partition("=")[0]) for offer in effects(rest[6:]))
        return behind(head + rest[:6], names)
    if (lasting := re.fullmatch(r"(.*=\S+ )(.*)", rest)) and (spans := _SPANS(lasting[2])):
        return behind(head + lasting[1], spans)
    sources = [
        words_from(LEVELS_TYPED.values(), "mark that wound"),
        words_from(["mend 1"], "heal a step"),
        words_from(["clear "], "take an effect off"),
    ]
    if not named:
        sources += [words_from([word], about) for word, about in _OWN_ACTIONS.items()]
        sources.append(words_from([f"{party} "], "what follows falls on the other party"))
    return behind(head, either(*sources, effects)(rest))


def triggers(kinds: Source, effects: Source) -> Source:
    """`EVENT: ACTION, ACTION`."""

    def offers(typed: str) -> list[Offer]:
        event, colon, actions = typed.partition(":")
        if not colon:
            return _events(typed, kinds)
        if re.search(r"(?:^|,) *say ", actions, re.I):
            return []
        last = actions.rpartition(",")[2].lstrip()
        party = other_party(parse_event(event).event)
        return behind(typed.removesuffix(last), _actions(last, party, effects))

    return offers

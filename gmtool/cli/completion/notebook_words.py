"""What Tab offers for `note`, `count` and `encounter`."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.notebook.owners import with_the_tables
from gmtool.app.notebook.prepared import encounter_called, prepared
from gmtool.cli.completion.campaign_words import CampaignWords
from gmtool.cli.completion.offers import (
    Offer,
    Source,
    bare,
    either,
    fitting,
    names_from,
    nothing,
    several,
)


def subjects(known: CampaignWords, words: Sequence[str]) -> Source:
    """A name and its colon, as a note's first word."""
    names = nothing if words else known.names()
    return lambda typed: [replace(offer, word=f"{offer.word}:") for offer in names(typed)]


def counters(known: CampaignWords, words: Sequence[str]) -> Source:
    name, rest = known.split(words)
    if rest or known.campaign is None:
        return nothing
    if words:
        own = [counter for one in known.named(name) for counter in one.counters]
    else:
        own = [one.counter for one in with_the_tables(known.campaign, ())]
    offers = [Offer(bare(counter.name), counter.reading) for counter in own]
    owners = nothing if words else several(known.names(party=True))
    return either(lambda typed: fitting(typed, offers), owners)


def encounters(known: CampaignWords) -> Source:
    ready = prepared(known.campaign) if known.campaign else ()
    return names_from((one.name for one in ready), "encounter")


def members(known: CampaignWords, words: Sequence[str]) -> Source:
    """Those of the encounter that the words name."""
    encounter = encounter_called(known.campaign, words[0]) if known.campaign and words else None
    return names_from(one.name for one in encounter.members) if encounter else nothing

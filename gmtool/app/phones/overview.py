"""What the GM may know of the phones before the reveal: who has sent a plan, but never what."""

from gmtool.app.campaign.opened import Campaign
from gmtool.app.phones.offers import offer_words, waiting_offers
from gmtool.app.phones.plans import is_revealed, plan_questions, sent_plans
from gmtool.app.phones.questions import Asking
from gmtool.app.phones.seats import Seating
from gmtool.core.value_class import value_class
from gmtool.store.inbox import OfferKind


@value_class
class WaitingOffer:
    id: str
    kind: OfferKind
    giver: str | None
    name: str
    """Whose roll or seat it is for."""
    words: str


@value_class
class Overview:
    """Everyone is given by name."""

    seated: tuple[str, ...] = ()
    plans: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """Those who could still send a plan, and haven't."""
    revealed: bool = False
    offers: tuple[WaitingOffer, ...] = ()
    """Oldest first."""
    awaited: tuple[str, ...] = ()
    """Those whose phones are asked for dice."""
    phones: tuple[tuple[str, ...], ...] = ()
    """Whom each phone plays."""


def overview(campaign: Campaign) -> Overview:
    seating = Seating(campaign)
    if not (seating.inbox.phones or seating.inbox.offers):
        return Overview()
    names, sent, asking = seating.seated, sent_plans(seating), Asking(seating)
    offers = (
        WaitingOffer(
            offer.id,
            offer.kind,
            None if offer.kind == "seat" else campaign.name(offer.giver or offer.key),
            campaign.name(offer.key),
            offer_words(campaign, offer),
        )
        for offer in waiting_offers(asking)
    )
    phones = (
        tuple(names[key] for key in phone.keys if key in names) for phone in seating.inbox.phones
    )
    return Overview(
        seated=tuple(names.values()),
        plans=tuple(name for key, name in names.items() if key in sent),
        missing=tuple(names[key] for key in plan_questions(seating).values() if key not in sent),
        revealed=is_revealed(seating),
        offers=tuple(offers),
        awaited=tuple(dict.fromkeys(names[question.key] for question in asking.unanswered)),
        phones=tuple(filter(None, phones)),
    )

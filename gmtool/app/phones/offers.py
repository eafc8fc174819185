"""Offers: a white die for another's roll, her own Fudge point, or a seat. The GM decides each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import check_unchanged, fight_moved_on
from gmtool.app.checks.rolling import Rolled
from gmtool.app.combat.asking import Answer, KarmaAnswer, take_answer
from gmtool.app.combat.exchanges import Exchanged
from gmtool.app.fudge_points import HOWS, How, spend_point
from gmtool.app.karma import spend
from gmtool.app.phones.bodies import OfferBody
from gmtool.app.phones.questions import Asking
from gmtool.app.phones.seats import Refusal, Seating, key_named, new_id, no_such_pc, seat_at
from gmtool.app.players.sheets import public_sheet
from gmtool.core.combat.exchange import Blow
from gmtool.core.combat.wounds import LEVEL_WORDS
from gmtool.core.dice.rolls import Roll, other_side
from gmtool.core.errors import GmError
from gmtool.core.fudge_points import points_counter
from gmtool.core.games.characters import Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.karma import can_change, check_spender
from gmtool.core.text.phrases import present
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry
from gmtool.store.inbox import Offer, OfferKind, OfferState, Phone

_MOST_ENTRIES = 200
_WOUND = "wound"


@value_class
class InReach:
    """A PC's roll that the players saw, and that can still be rewritten."""

    id: str
    key: str
    what: str
    roll: Roll
    opposing: Roll | None
    number: int
    """Of its blow or check within the entry, from 1."""
    entry: Entry | None = None
    """None while its round is paused."""
    first_entry: int = 0
    """The entry in which it was made, before any rewriting."""
    outcome: str = ""
    """What came of her blow, or of the one at her. Empty for a check."""
    was_warded: bool = False
    """It is a defense that held."""

    @property
    def takes_white(self) -> bool:
        forced = self.opposing and self.opposing.karma
        return can_change(self.roll, "white", self.key) and not forced


@value_class
class Chance:
    """An offer that a phone can make now."""

    kind: OfferKind
    key: str
    what: str
    roll: str = ""
    first_entry: int = 0
    how: str = ""
    theirs: bool = False
    giver: str = ""
    left: int | None = None
    """Her Fudge points."""
    outcome: str = ""

    def is_of(self, offer: Offer) -> bool:
        same = (self.kind, self.key, self.roll, self.how, self.theirs)
        if same != (offer.kind, offer.key, offer.roll, offer.how, offer.theirs):
            return False
        return offer.entry in (0, self.first_entry)


class Reach:
    """The rolls that an offer can be for: the paused round's, or else each PC's latest.

    A secret roll counts for nothing here, or the players would see their chances change with it.
    """

    def __init__(self, asking: Asking) -> None:
        self.asking, self.seating, self.campaign = asking, asking.seating, asking.campaign
        self.bowl = asking.paused.bowl if asking.paused else self.campaign.files.session.bowl
        if asking.paused:
            fight, exchange = self.campaign.fight, asking.paused.exchange
            number = fight.round if fight and exchange.in_fight else 0
            self.rolls = list(self._in_blows(asking.paused.blows, exchange.seed, number))
        else:
            self.rolls = list(self._latest())

    def _is_seen_pc(self, roll: Roll | None) -> bool:
        if roll is None or roll.auto or roll.roller is None:
            return False
        return roll.roller.pc and bool(self.asking.name_in_sight(roll.roller.key))

    def _in_blows(self, blows: Sequence[Blow], seed: int, round_number: int) -> Iterator[InReach]:
        for number, blow in enumerate(blows, 1):
            if blow.defense is None or blow.attacker.hidden or blow.defender.hidden:
                continue
            sides = (
                (blow.attacker, blow.offense, "attack on", blow.defender, blow.defense),
                (blow.defender, blow.defense, "defense against", blow.attacker, blow.offense),
            )
            for roller, roll, verb, other, opposing in sides:
                if self._is_seen_pc(roll):
                    place = blow.attacker.key, blow.nth, blow.slot, roller.key
                    roll_id = self.seating.id_for(seed, round_number, *place, roll.total)
                    whom = self.asking.name_in_sight(other.key) or "someone"
                    what = f"{roller.name}'s {verb} {whom}"
                    reach = InReach(roll_id, roller.key, what, roll, opposing, number)
                    yield _with_outcome(reach, blow)

    def _in_checks(self, entry: Entry, first_entry: int) -> Iterator[InReach]:
        for at, roll in enumerate(entry.rolls):
            opposing = entry.rolls[other_side(at)] if entry.opposed else None
            rollers = [side.roller for side in (roll, opposing) if side and side.roller]
            if any(roller.hidden for roller in rollers) or not self._is_seen_pc(roll):
                continue
            roll_id = self.seating.id_for(first_entry, at, roll.total)
            what = f"{rollers[0].name}'s {roll.title}"
            yield InReach(roll_id, rollers[0].key, what, roll, opposing, at + 1)

    def _first_entry(self, entry: Entry) -> int:
        first = entry.replaces or entry.id
        for logged in self.campaign.files.log():
            if logged.id < first:
                break
            if logged.id == first and logged.replaces:
                first = logged.replaces
        return first

    def _latest(self) -> Iterator[InReach]:
        found: set[str] = set()
        actions = (
            logged
            for logged in self.campaign.files.log()
            if logged.stands and (logged.action or logged.kind == "session end")
            if not logged.secret
        )
        for logged in islice(actions, _MOST_ENTRIES):
            if logged.kind == "session end":
                return
            if found.issuperset(logged.who):
                continue
            entry = logged.entry()
            if entry.replay is None or fight_moved_on(self.campaign, entry.replay.after):
                return
            first = self._first_entry(entry)
            if exchange := entry.replay.exchange:
                made = list(self._in_blows(entry.blows, exchange.seed, entry.round))
                in_time = made if made and self._is_unchanged(entry) else []
            else:
                made = list(self._in_checks(entry, first))
                in_time = [
                    reach for reach in made if self._is_unchanged(entry, reach.roll, reach.opposing)
                ]
            for reach in in_time:
                if reach.key not in found:
                    yield replace(reach, entry=entry, first_entry=first)
            found.update(reach.key for reach in made)
            found.update(roller.key for roller in entry.rollers if not roller.pc)

    def _is_unchanged(self, entry: Entry, *only: Roll | None) -> bool:
        try:
            check_unchanged(self.campaign, entry, "", present(*only))
        except GmError:
            return False
        return True

    def giver_for(self, phone: Phone, lucky: str) -> str | None:
        """Which of the phone's PCs can give that PC a white die: only another player's (R20)."""
        if lucky in phone.keys:
            return None
        for key in phone.keys:
            try:
                if key in self.seating.seated and GAMES[self.campaign.get(key).game].karma:
                    check_spender(self.campaign.get(key), self.campaign.get(lucky))
                    return key
            except GmError:
                continue
        return None

    def white_chances(self, phone: Phone) -> list[Chance]:
        """Oldest first for each PC. They are for a bowl that has a white die."""
        return [
            replace(_chance_at("white", reach), giver=giver)
            for reach in self.rolls
            if reach.takes_white and GAMES[self.campaign.get(reach.key).game].karma
            if (giver := self.giver_for(phone, reach.key))
        ]

    def points_of(self, key: str) -> int:
        counter = points_counter(self.campaign.get(key))
        # The GM may keep even a PC's counter from the players.
        shown = public_sheet(self.campaign.get(key)).counters
        return counter.value if counter and counter in shown else 0

    def point_chances(self, key: str) -> list[Chance]:
        """For her latest rolls and her worst wound. A point waits until a paused round is over."""
        left = self.points_of(key)
        if left < 1 or self.asking.paused:
            return []
        chances: list[Chance] = []
        character = self.campaign.get(key)
        hers = [reach for reach in self.rolls if reach.key == key]
        for reach in [reach for reach in hers if not reach.was_warded] or hers[-1:]:
            chance = replace(_chance_at("point", reach), left=left)
            chances += (replace(chance, how=how, theirs=theirs) for how, theirs in _ways(reach))
        if isinstance(character, Combatant) and any(character.wounds):
            marks = self.seating.id_for(key, character.wounds)
            what = f"{character.name}'s worst wound"
            chances.append(Chance("point", key, what, marks, how=_WOUND, left=left))
        return chances

    def chances(self, phone: Phone) -> list[Chance]:
        chances = self.white_chances(phone) if self.bowl.white else []
        for key in phone.keys:
            if key in self.seating.seated:
                chances += self.point_chances(key)
        return chances


def _with_outcome(reach: InReach, blow: Blow) -> InReach:
    """Only a PC's own box is told, since an NPC's would show the shape of her track."""
    if blow.outcome != "hit":
        return replace(reach, outcome="Miss", was_warded=reach.key == blow.defender.key)
    marked = blow.marked if reach.key == blow.defender.key else None
    return replace(reach, outcome=f"Hit: {LEVEL_WORDS[marked]}" if marked else "Hit")


def _chance_at(kind: OfferKind, reach: InReach) -> Chance:
    return Chance(kind, reach.key, reach.what, reach.id, reach.first_entry, outcome=reach.outcome)


def _ways(reach: InReach) -> Iterator[tuple[How, bool]]:
    """How a Fudge point could change the roll, and whether that is the roll made against her."""
    for how in ("+1", "-1"):
        yield how, False
        if reach.opposing and not reach.opposing.auto:
            yield how, True
    dice = reach.roll.terms[0]
    if dice.kind == "dice" and dice.value < 4:
        yield "+4", False
    if reach.opposing is None and not reach.roll.success:
        yield "succeed", False


def lapse_offers(asking: Asking, reach: Reach | None = None) -> None:
    """Mark each offer that could no longer be made. This saves nothing."""
    seating = asking.seating
    phones = {phone.token: phone for phone in seating.inbox.phones}
    offers = []
    for offer in seating.inbox.offers:
        stands = True
        if offer.state == "waiting" and offer.kind == "seat":
            stands = offer.key in seating.campaign.files.keys
        elif offer.state == "waiting":
            reach = reach or Reach(asking)
            chances = reach.chances(phones[offer.token]) if offer.token in phones else []
            stands = any(chance.is_of(offer) for chance in chances)
        offers.append(offer if stands else replace(offer, state="lapsed"))
    seating.change(offers=tuple(offers))


def waiting_offers(asking: Asking) -> list[Offer]:
    """Oldest first."""
    lapse_offers(asking)
    return [offer for offer in asking.seating.inbox.offers if offer.state == "waiting"]


def _white_chance(reach: Reach, phone: Phone, key: str, body: OfferBody) -> Chance:
    if not GAMES[reach.campaign.get(key).game].karma:
        raise Refusal("no_roll", "A white die can't change a roll in that game.")
    if reach.giver_for(phone, key) is None:
        raise Refusal("own_roll", "A white die is for another player's roll.")
    if not reach.bowl.white:
        raise Refusal("empty_bowl", "The bowl has no white die.")
    chances = [chance for chance in reach.white_chances(phone) if chance.key == key]
    for chance in reversed(chances):
        if body.roll in (None, chance.roll):
            return chance
    raise Refusal("no_roll", "There is no such roll that a white die could still change.")


def _point_chance(reach: Reach, phone: Phone, key: str, body: OfferBody) -> Chance:
    how = f"{body.how:+d}" if isinstance(body.how, int) else body.how
    if key not in phone.keys:
        raise Refusal("not_yours", "You can offer only your own Fudge points.")
    if how not in HOWS:
        raise Refusal("bad_answer", "A Fudge point buys +1, -1, +4, succeed or wound.")
    if reach.points_of(key) < 1:
        raise Refusal("no_points", "You have no Fudge point to spend.")
    for chance in reversed(reach.point_chances(key)):
        if (chance.how, chance.theirs) == (how, body.theirs) and body.roll in (None, chance.roll):
            return chance
    raise Refusal("no_roll", "A Fudge point can't do that now.")


def _find_lucky(reach: Reach, name: str) -> str:
    """Those who are seated or have just rolled come first, since the party means every sheet."""
    likely = (*reach.seating.seated, *(roll.key for roll in reach.rolls))
    names = {key: seen for key in likely if (seen := reach.asking.name_in_sight(key))}
    key = key_named(names, name) or key_named(reach.seating.party(), name)
    if key is None:
        raise no_such_pc()
    return key


def make_offer(campaign: Campaign, token: str, body: OfferBody) -> Offer:
    """Put a phone's offer to the GM. The same one again is the one that waits already."""
    seating = Seating(campaign)
    phone, asking = seating.phone(token), Asking(seating)
    reach = Reach(asking)
    key = _find_lucky(reach, body.name)
    find_chance = _white_chance if body.how is None else _point_chance
    chance = find_chance(reach, phone, key, body)
    lapse_offers(asking, reach)
    for offer in seating.inbox.offers:
        if offer.state == "waiting" and offer.token == token and chance.is_of(offer):
            return offer
    offer = Offer(
        new_id(),
        chance.kind,
        token,
        key,
        chance.what,
        chance.giver,
        chance.roll,
        chance.first_entry,
        chance.how,
        chance.theirs,
    )
    seating.change(offers=(*seating.inbox.offers, offer))
    seating.save()
    return offer


def how_words(how: str, theirs: bool) -> str:
    return f"{how} to the other side" if theirs else how


def offer_words(campaign: Campaign, offer: Offer) -> str:
    """For the GM."""
    name = campaign.name(offer.key)
    if offer.kind == "seat":
        return f"Another phone asks to play {name}"
    if offer.kind == "white":
        return f"{campaign.name(offer.giver)} offers a white die for {offer.what}"
    if offer.how == _WOUND:
        return f"{name} offers a Fudge point to lower a wound"
    roll = offer.what.removeprefix(f"{name}'s ")
    return f"{name} offers a Fudge point ({how_words(offer.how, offer.theirs)}) on {roll}"


@value_class
class Decided:
    words: str
    rewritten: Rolled | Exchanged | None = None
    finished: bool = False
    """The die went into a paused round, and left it nothing more to ask."""
    allowed: bool = False


def decide(campaign: Campaign, allow: bool) -> Decided:
    """Allow or deny the oldest offer that waits."""
    seating = Seating(campaign)
    asking = Asking(seating)
    waited = any(offer.state == "waiting" for offer in seating.inbox.offers)
    waiting = waiting_offers(asking)
    if not waiting:
        seating.save()
        message = "The offer has lapsed: it is too late." if waited else "No offer is waiting."
        raise GmError("nothing_to_do", message, "The players make them from their phones.")
    offer = waiting[0]
    decided = Decided(f"Denied: {offer_words(campaign, offer)}")
    if allow:
        decided = replace(_carry_out(asking, offer), allowed=True)
    state: OfferState = "allowed" if allow else "denied"
    offers = (replace(own, state=state) if own == offer else own for own in seating.inbox.offers)
    seating.change(offers=tuple(offers))
    seating.save()
    return decided


def _carry_out(asking: Asking, offer: Offer) -> Decided:
    campaign = asking.campaign
    if offer.kind == "seat":
        seat_at(asking.seating, offer.token, offer.key)
        return Decided(f"{campaign.name(offer.key)} is now played from the phone that asked")
    how = next((how for how in HOWS if how == offer.how), None)
    if how == "wound":
        return Decided(spend_point(campaign, offer.key, how).summary)
    reach = next(roll for roll in Reach(asking).rolls if roll.id == offer.roll)
    if how:
        spent = spend_point(campaign, offer.key, how, offer.theirs, reach.number, reach.entry)
        return Decided(spent.summary, spent.rewritten)
    giver = campaign.get(offer.giver)
    if asking.paused is None:
        karma = spend(campaign, "white", offer.key, giver, reach.number, entry=reach.entry)
        return Decided(karma.summary, karma.rewritten)
    die = KarmaAnswer("white", offer.key, number=reach.number, by=giver)
    result = take_answer(campaign, asking.paused.id, Answer(karma=die))
    words = f"A white die from {giver.name} on {offer.what}"
    return (
        Decided(words, result, finished=True) if isinstance(result, Exchanged) else Decided(words)
    )

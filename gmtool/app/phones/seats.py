"""Seats: which phone plays which PC, and what every other use of the phones starts from."""

import secrets
from base64 import b32encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b, sha256
from itertools import islice
from typing import Any, Literal

from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.sight import in_view
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import listed
from gmtool.core.value_class import value_class
from gmtool.store.inbox import Inbox, Offer, Phone, is_served, read_inbox, write_inbox

Reason = Literal[
    "no_seat",
    "waiting",
    "not_yours",
    "own_roll",
    "no_such_pc",
    "taken",
    "over",
    "answered",
    "empty_bowl",
    "no_roll",
    "no_points",
    "too_big",
    "not_json",
    "bad_answer",
    "too_fast",
    "busy",
]

_RANDOM_BYTES = 16
_MOST_KEPT = 40
"""How many answers, and how many offers, are remembered once they are settled."""
_MOST_ENTRIES = 500


class Refusal(Exception):
    """A no to a phone, in words for the player. Unlike a `GmError`, it can hold no secret."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason, self.message = reason, message


def no_seat() -> Refusal:
    return Refusal("no_seat", "This phone has no seat. Choose whom you play.")


def no_such_pc() -> Refusal:
    return Refusal("no_such_pc", "No one of that name is in the party.")


def question_is_over() -> Refusal:
    return Refusal("over", "That question is over, so your answer wasn't used.")


def not_yours() -> Refusal:
    return Refusal("not_yours", "That is for another player to answer.")


def hashed(token: str) -> str:
    """A token is 128 random bits, so a quick hash is as hard to reverse as a slow one."""
    return sha256(token.encode(errors="replace")).hexdigest()


def key_named(names: Mapping[str, str], name: str) -> str | None:
    """Whom a phone means, among those keys and names. It has the names, so none is guessed at."""
    return next((key for key, own in names.items() if fold(own) == fold(name)), None)


def phone_with(inbox: Inbox, token: str) -> Phone:
    """The phone whose token has that hash."""
    for phone in inbox.phones:
        if phone.token == token:
            return phone
    if _is_waiting(inbox, token):
        raise Refusal("waiting", "The GM has yet to give you that seat.")
    raise no_seat()


def _is_waiting(inbox: Inbox, token: str) -> bool:
    asked = (offer for offer in inbox.offers if (offer.kind, offer.state) == ("seat", "waiting"))
    return any(offer.token == token for offer in asked)


class Seating:
    """The inbox of an open campaign, and the people whom it concerns."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.inbox = self._saved = read_inbox(campaign.files.root)
        self._follow_renamings()

    def _follow_renamings(self) -> None:
        """A PC keeps her seat and her plans under a new name, and if that is undone."""
        known = self.campaign.files.keys
        lost = {key for phone in self.inbox.phones for key in phone.keys}.difference(known)
        if not lost:
            return
        log = islice(self.campaign.files.log(), _MOST_ENTRIES)
        renamings = [
            {logged.renamed_from, *logged.who[:1]} for logged in log if logged.renamed_from
        ]
        for old in lost:
            her_keys = {old}
            for pair in (*renamings, *reversed(renamings)):
                if pair & her_keys:
                    her_keys |= pair
            if new := next((key for key in known if key in her_keys), None):
                self._rekey(old, new)

    def _rekey(self, old: str, new: str) -> None:
        phones = (
            replace(phone, keys=tuple(new if key == old else key for key in phone.keys))
            for phone in self.inbox.phones
        )
        plans = (replace(plan, key=new) if plan.key == old else plan for plan in self.inbox.plans)
        self.change(phones=tuple(phones), plans=tuple(plans))

    def change(self, **changes: Any) -> None:
        self.inbox = replace(self.inbox, **changes)

    def save(self) -> None:
        """Write the inbox if it has changed, less the oldest of what is settled."""
        used = [sent for sent in self.inbox.dice if sent.state != "held"][:-_MOST_KEPT]
        decided = [offer for offer in self.inbox.offers if offer.state != "waiting"][:-_MOST_KEPT]
        self.change(
            dice=tuple(sent for sent in self.inbox.dice if sent not in used),
            offers=tuple(offer for offer in self.inbox.offers if offer not in decided),
        )
        if self.inbox != self._saved:
            write_inbox(self.campaign.files, self.inbox)
            self._saved = self.inbox

    def id_for(self, *identity: object) -> str:
        """A short name for something, which tells a phone nothing about it."""
        return blake2b(repr((self.inbox.salt, *identity)).encode(), digest_size=6).hexdigest()

    def phone(self, token: str) -> Phone:
        return phone_with(self.inbox, token)

    def _character(self, key: str) -> Character | None:
        """None if she is gone, or her sheet is broken."""
        with suppress(GmError):
            return self.campaign.get(key)
        return None

    @cached_property
    def seated(self) -> dict[str, str]:
        """The names of the PCs whom a phone plays, by key."""
        names = {}
        for phone in self.inbox.phones:
            for key in phone.keys:
                character = self._character(key)
                if character and character.pc and (character.active or self.campaign.seat(key)):
                    names[key] = character.name
        return names

    def name_in_sight(self, key: str) -> str | None:
        """Her name, if she is on the players' page."""
        character = self._character(key)
        return character.name if character and in_view(character, self.campaign.seat(key)) else None

    def party(self) -> dict[str, str]:
        """The names of the PCs on the players' page, by key. It reads every sheet."""
        pcs = (key for key, character in self.campaign.sheets() if character.pc)
        return {key: name for key in pcs if (name := self.name_in_sight(key))}

    @cached_property
    def round_id(self) -> str:
        """Names the fight's round. A round that `undo` comes back to has a new name."""
        fight = self.campaign.fight
        if fight is None:
            return ""
        closings = (
            logged.id
            for logged in self.campaign.files.log()
            if logged.id <= fight.number
            or (logged.kind in ("round", "fight next") and not logged.replaces)
        )
        return self.id_for(fight.number, fight.round, next(closings, 0))


def seated(campaign: Campaign) -> dict[str, str]:
    return Seating(campaign).seated


def new_address_key() -> str:
    """One letter case and no punctuation, since someone may have to type it with a TV's remote."""
    return b32encode(secrets.token_bytes(_RANDOM_BYTES)).decode().rstrip("=").lower()


def new_id() -> str:
    return secrets.token_hex(6)


def _empty_inbox() -> Inbox:
    return Inbox(new_address_key(), secrets.token_hex(_RANDOM_BYTES))


def start_seating(campaign: Campaign) -> str:
    """The lasting key of the page's address. The first call makes the inbox."""
    if is_served(campaign.files.root):
        message = "Another gmtool is serving this campaign's seats."
        raise GmError("busy", message, "Stop it, or use it: seats gives its address.")
    inbox = read_inbox(campaign.files.root)
    if not inbox.key:
        inbox = _empty_inbox()
        write_inbox(campaign.files, inbox)
    return inbox.key


def reset_seats(campaign: Campaign) -> None:
    """Free every seat, and end the address. It also mends an inbox that can't be read."""
    write_inbox(campaign.files, _empty_inbox())


def vacate(seating: Seating, key: str) -> None:
    """Take a PC from her phone. A phone with no one left loses its token."""
    phones = (
        replace(phone, keys=tuple(own for own in phone.keys if own != key))
        for phone in seating.inbox.phones
    )
    seating.change(phones=tuple(phone for phone in phones if phone.keys))


def seat_at(seating: Seating, token: str, key: str) -> None:
    """Give a PC to the phone whose token has that hash."""
    vacate(seating, key)
    phones = {phone.token: phone for phone in seating.inbox.phones}
    held = phones[token].keys if token in phones else ()
    phones[token] = Phone(token, (*held, key))
    seating.change(phones=tuple(phones.values()))


def free_seats(campaign: Campaign, keys: list[str]) -> list[str]:
    """Free those of the seats that are taken. Returns the PCs' names."""
    seating = Seating(campaign)
    taken = [key for phone in seating.inbox.phones for key in phone.keys if key in keys]
    if not taken:
        message = f"No phone plays {listed(map(campaign.name, keys), 'or', most=4)}."
        raise GmError("nothing_to_do", message, "seats lists those who are seated.")
    for key in taken:
        vacate(seating, key)
    seating.save()
    return [campaign.name(key) for key in taken]


@value_class
class Granted:
    """What comes of asking for a seat."""

    token: str
    characters: tuple[str, ...]
    waiting: bool = False
    """The seat is taken, and the GM has been asked."""


def find_pc(campaign: Campaign, name: str) -> str:
    """The key of the PC on the players' page who has that name."""
    key = key_named(Seating(campaign).party(), name)
    if key is None:
        raise no_such_pc()
    return key


def _names_at(seating: Seating, token: str) -> tuple[str, ...]:
    keys = (key for phone in seating.inbox.phones if phone.token == token for key in phone.keys)
    return tuple(seating.seated[key] for key in keys if key in seating.seated)


def take_seat(campaign: Campaign, key: str, token: str | None, ask: bool) -> Granted:
    """Seat a phone as that PC. `token` is the one that it holds already, if any."""
    seating, name = Seating(campaign), campaign.name(key)
    if token is None:
        token = secrets.token_urlsafe(_RANDOM_BYTES)
    elif not _is_waiting(seating.inbox, hashed(token)):
        seating.phone(hashed(token))
    own = hashed(token)
    holder = next((phone.token for phone in seating.inbox.phones if key in phone.keys), None)
    waiting = holder not in (None, own)
    if waiting and not ask:
        raise Refusal("taken", f"Another phone plays {name}. You can ask the GM for the seat.")
    if waiting:
        _ask_for_seat(seating, own, key, name)
    elif holder is None:
        seat_at(seating, own, key)
    seating.save()
    return Granted(token, _names_at(seating, own), waiting)


def _ask_for_seat(seating: Seating, token: str, key: str, name: str) -> None:
    """A later request for a seat replaces an earlier one, so that they can't pile up."""
    offers = []
    for offer in seating.inbox.offers:
        is_rival = (offer.kind, offer.key, offer.state) == ("seat", key, "waiting")
        if is_rival and offer.token == token:
            return
        offers.append(replace(offer, state="lapsed") if is_rival else offer)
    seating.change(offers=(*offers, Offer(new_id(), "seat", token, key, f"The seat of {name}")))


def leave_seat(campaign: Campaign, token: str, name: str) -> tuple[str, ...]:
    """Give up one PC. Returns the names of those whom the phone still plays."""
    seating = Seating(campaign)
    keys = seating.phone(token).keys
    key = key_named({key: own for key, own in seating.seated.items() if key in keys}, name)
    if key is None:
        raise Refusal("no_such_pc", "This phone plays no one of that name.")
    vacate(seating, key)
    seating.save()
    return _names_at(seating, token)

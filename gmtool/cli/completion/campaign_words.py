"""The words that come from the live campaign: names, and each character's own traits."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from gmtool.app.campaign.naming import PARTY, comma_names, find, split_name
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.read_only import ReadOnlyContext
from gmtool.cli.completion.offers import Offer, Source, bare, fitting, paths
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Adventurer, Character, Super

Wanted = Callable[[Character], bool]


def anyone(character: Character) -> bool:
    return True


def is_super(character: Character) -> bool:
    return isinstance(character, Super)


def is_super_pc(character: Character) -> bool:
    return is_super(character) and character.pc


def is_adventurer(character: Character) -> bool:
    return isinstance(character, Adventurer)


def _about(character: Character) -> str:
    if isinstance(character, Super):
        return f"{character.name}, {condition(character.wounds)}"
    return f"{character.name}, {character.character_class or 'level'} {character.level}"


class CampaignWords:
    """Reads the campaign only when asked to. One that can't be read has no names."""

    def __init__(self, folder: str | None) -> None:
        self._context = ReadOnlyContext(folder)

    @cached_property
    def _campaign(self) -> Campaign | None:
        try:
            campaign = self._context.campaign()
            campaign.files.keys  # noqa: B018 (reading it is the test)
        except (GmError, OSError):
            return None
        try:
            campaign.fight  # noqa: B018
        except GmError:
            campaign.files.set_fight(None)
        return campaign

    @property
    def ladder(self) -> str:
        try:
            return self._context.settings().ladder
        except GmError:
            return "standard"

    def _keys(self, sheets: bool, fighters: bool) -> dict[str, tuple[str, ...]]:
        """Each word that names someone, with the keys that it stands for."""
        if self._campaign is None:
            return {}
        words: dict[str, tuple[str, ...]] = {}
        fight = self._campaign.fight if fighters else None
        mobs = fight.mobs() if fight else {}
        for seat in fight.seats if fight else ():
            if seat.mob:
                words.setdefault(bare(seat.mob), tuple(copy.key for copy in mobs[seat.mob]))
            words[bare(seat.name if seat.copy else seat.key)] = (seat.key,)
        for key in self._campaign.files.keys if sheets else ():
            words.setdefault(bare(key), (key,))
        return words

    def _offers(self, typed: str, keys: dict[str, tuple[str, ...]], wanted: Wanted) -> list[Offer]:
        words = [offer.word for offer in fitting(typed, map(Offer, keys))]
        if not words and (short := re.fullmatch(r"(.*[^0-9])([0-9]+)", typed)):
            mob = fitting(short[1], map(Offer, keys))
            words = [offer.word for offer in mob if offer.word.endswith(f"-{short[2]}")]
        standing: list[Offer] = []
        fallen: list[Offer] = []
        for word in words:
            characters = self._characters(keys[word])
            up = [one for one in characters if not (isinstance(one, Super) and is_down(one.wounds))]
            if not characters:
                fallen.append(Offer(word, "a broken sheet"))
            elif wanted(characters[0]):
                about = f"{len(up)} standing" if characters[1:] else _about(characters[0])
                (standing if up else fallen).append(Offer(word, about))
        return standing + fallen

    def _characters(self, keys: Iterable[str]) -> list[Character]:
        characters = []
        for key in keys:
            with suppress(GmError):
                characters += [self._campaign.get(key)] if self._campaign else []
        return characters

    def names(
        self,
        wanted: Wanted = anyone,
        *,
        sheets: bool = True,
        fighters: bool = True,
        party: bool = False,
    ) -> Source:
        def offers(typed: str) -> list[Offer]:
            if sheets and re.match(r"[.~]|.*[/\\]", typed):
                return paths(".json")(typed)
            at, name = "@" * typed.startswith("@"), typed.removeprefix("@")
            found = self._offers(name, self._keys(sheets, fighters), wanted)
            if party and self._campaign and PARTY.startswith(typed.lower()):
                found.append(Offer(PARTY, "every active PC"))
            return [Offer(at + offer.word, offer.about) for offer in found]

        return offers

    def fighters(self, party: bool = True) -> Source:
        return self.names(is_super, sheets=False, party=party)

    def combatants(self) -> Source:
        """Those in the fight, or anyone who could fight if none of them fits."""
        seated, unseated = self.fighters(), self.names(is_super, party=True)

        def offers(typed: str) -> list[Offer]:
            fighting = self._campaign is not None and self._campaign.fight is not None
            return (seated(typed) if fighting else []) or unseated(typed)

        return offers

    def split(self, words: Sequence[str]) -> tuple[str, Sequence[str]]:
        """The name that `words` open with, and the rest."""
        if not words:
            return "", ()
        return split_name(self._campaign, words) if self._campaign else (words[0], words[1:])

    def named(self, text: str) -> list[Character]:
        """Whom `text` names, or no one."""
        if self._campaign is None:
            return []
        try:
            names = comma_names(self._campaign, text)
            groups = [find(self._campaign, name, fighters_first=True) for name in names]
        except GmError:
            return []
        return self._characters(key for found in groups for key in found.keys)

    def traits(self, name: str, of: Callable[[Super], Iterable[str]], about: str) -> Source:
        """Something that each SuperFudge character has her own of."""

        def offers(typed: str) -> list[Offer]:
            heroes = [one for one in self.named(name) if isinstance(one, Super)]
            return fitting(typed, (Offer(bare(t), about) for hero in heroes for t in of(hero)))

        return offers

    def disciplines(self, name: str) -> Source:
        return self.traits(name, lambda hero: hero.disciplines, "discipline")

    def attacks(self, name: str) -> Source:
        return self.traits(name, lambda hero: (attack.label for attack in hero.attacks), "attack")

    def powers(self, name: str) -> Source:
        return self.traits(name, lambda hero: (power.name for power in hero.powers), "power")

    def faults(self, name: str) -> Source:
        return self.traits(name, lambda hero: (fault.name for fault in hero.faults), "fault")

    def gifts(self, name: str) -> Source:
        return self.traits(name, lambda hero: (gift.name for gift in hero.gifts), "gift")

"""The words that come from the live campaign: names, traits, counters and encounters."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.games import games_in_use
from gmtool.app.campaign.naming import CROWDS, FOES, PARTY, find
from gmtool.app.campaign.opened import Campaign, counters_in_play, peek
from gmtool.app.campaign.prepared import encounter_called, prepared
from gmtool.cli.completion.offers import (
    Offer,
    Source,
    bare,
    either,
    fitting,
    names_from,
    nothing,
    paths,
    several,
)
from gmtool.cli.games.guide import first_with
from gmtool.cli.parse.names import split_name
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import condition
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import rules_of
from gmtool.core.karma import Bowl
from gmtool.core.settings import Settings
from gmtool.render.games.sheet import sheet_drawing

_Filter = Callable[[Character], bool]

_MOST_SHEETS = 200
"""Tab must stay quick in a large campaign."""


def _anyone(character: Character) -> bool:
    return True


def can_fight(character: Character) -> bool:
    return isinstance(character, Combatant)


def is_for_others(power: Power) -> bool:
    """Whether using it can name those that it is used on."""
    on_use = (trigger for trigger in power.triggers if trigger.event == "used")
    helps = power.heals or power.has_gifts or any(trigger.reaches_others for trigger in on_use)
    return bool(power.gives or power.soak or (helps and not power.attack))


def has_powers(character: Character) -> bool:
    return isinstance(character, Combatant) and bool(character.powers)


def has_karma(character: Character) -> bool:
    return GAMES[character.game].karma and character.pc


def earns_points(character: Character) -> bool:
    return can_fight(character) and character.pc


def _about(character: Character) -> str:
    if isinstance(character, Combatant):
        return f"{character.name}, {condition(character.wounds)}"
    return f"{character.name}, {sheet_drawing(character.game).brief(character)[0]}"


class CampaignWords:
    """Reads the campaign only when asked to. One that can't be read has no names."""

    def __init__(self, folder: str | None) -> None:
        self._folder = folder

    @cached_property
    def campaign(self) -> Campaign | None:
        try:
            campaign = peek(self._folder)
            campaign.files.keys  # noqa: B018 (reading it is the test)
        except (GmError, OSError):
            return None
        try:
            campaign.fight  # noqa: B018
        except GmError:
            campaign.files.set_fight(None)
        return campaign

    @property
    def settings(self) -> Settings:
        try:
            return Context(self._folder).settings()
        except GmError:
            return Settings()

    def _keys_by_word(self, sheets: bool, fighters: bool) -> dict[str, tuple[str, ...]]:
        """Each word that names someone, with the keys that it stands for."""
        if self.campaign is None:
            return {}
        words: dict[str, tuple[str, ...]] = {}
        fight = self.campaign.fight if fighters else None
        if fight:
            mobs = fight.mobs()
            for seat in fight.seats:
                if seat.mob:
                    words.setdefault(bare(seat.mob), tuple(copy.key for copy in mobs[seat.mob]))
                words[bare(seat.name if seat.copy else seat.key)] = (seat.key,)
        if sheets:
            for key in self.campaign.files.keys:
                words.setdefault(bare(key), (key,))
        return words

    def _offers(self, typed: str, keys: dict[str, tuple[str, ...]], wanted: _Filter) -> list[Offer]:
        words = [offer.word for offer in fitting(typed, map(Offer, keys))]
        # `t3` is short for `thug-3`.
        if not words and (short := re.fullmatch(r"(.*[^0-9])([0-9]+)", typed)):
            mob = fitting(short[1], map(Offer, keys))
            words = [offer.word for offer in mob if offer.word.endswith(f"-{short[2]}")]
        standing: list[Offer] = []
        fallen: list[Offer] = []
        for word in words:
            characters = self._characters(keys[word])
            up = [character for character in characters if not character.down]
            if not characters:
                fallen.append(Offer(word, "a broken sheet"))
            elif wanted(characters[0]):
                about = f"{len(up)} standing" if characters[1:] else _about(characters[0])
                if up:
                    standing.append(Offer(word, about))
                else:
                    fallen.append(Offer(word, about))
        return standing + fallen

    def _characters(self, keys: Iterable[str]) -> list[Character]:
        """Those whose sheets can be read."""
        if self.campaign is None:
            return []
        characters = []
        for key in keys:
            with suppress(GmError):
                characters.append(self.campaign.get(key))
        return characters

    def names(
        self,
        wanted: _Filter = _anyone,
        *,
        sheets: bool = True,
        fighters: bool = True,
        groups: bool = False,
    ) -> Source:
        def offers(typed: str) -> list[Offer]:
            if sheets and re.match(r"[.~]|.*[/\\]", typed):
                return paths(".json")(typed)
            at = "@" if typed.startswith("@") else ""
            name = typed.removeprefix("@")
            fits = self._offers(name, self._keys_by_word(sheets, fighters), wanted)
            if groups and not at:
                fits += self._groups(typed, in_fight=fighters)
            return [Offer(at + offer.word, offer.about) for offer in fits]

        return offers

    def _groups(self, typed: str, in_fight: bool) -> list[Offer]:
        """Only `party` is offered before a letter is typed, so that the names stand out."""
        if self.campaign is None:
            return []
        words = {PARTY: CROWDS[PARTY]}
        if typed and in_fight:
            words = dict(CROWDS)
            if self.campaign.fight:
                words |= {bare(ready.name): "encounter" for ready in prepared(self.campaign)}
            else:
                del words[FOES]
        return [
            Offer(word, about) for word, about in words.items() if word.startswith(typed.lower())
        ]

    def whom(self, wanted: _Filter = _anyone) -> Source:
        """Names and groups, with commas between them."""
        return several(self.names(wanted, groups=True))

    def fighters(self, groups: bool = True) -> Source:
        return self.names(can_fight, sheets=False, groups=groups)

    def combatants(self) -> Source:
        """Those in the fight, or anyone who could fight if none of them fits."""
        seated, unseated = self.fighters(), self.names(can_fight, groups=True)

        def offers(typed: str) -> list[Offer]:
            fighting = self.campaign is not None and self.campaign.fight is not None
            return (seated(typed) if fighting else []) or unseated(typed)

        return offers

    def split(self, words: Sequence[str]) -> tuple[str, Sequence[str]]:
        """The name that `words` open with, and the rest."""
        if not words:
            return "", ()
        return split_name(self.campaign, words) if self.campaign else (words[0], words[1:])

    def named(self, text: str) -> list[Character]:
        """Whom `text` names, or no one. A `:ATTACK` after the name is passed over."""
        if self.campaign is None:
            return []
        try:
            named = find(self.campaign, text, fighters_first=True)
        except GmError:
            return self.named(text.rpartition(":")[0]) if ":" in text else []
        return self._characters(named.keys)

    def everyone(self) -> list[Character]:
        keys = self._keys_by_word(sheets=True, fighters=True).values()
        return self._characters(islice((group[0] for group in keys), _MOST_SHEETS))

    @cached_property
    def games(self) -> list[str]:
        """The games played here, the campaign's own first."""
        return games_in_use(self._folder)

    @property
    def fight_game(self) -> str | None:
        fighting = self._characters(
            key for key, *_ in self._keys_by_word(sheets=False, fighters=True).values()
        )
        return fighting[0].game if fighting else None

    def has_command(self, name: str) -> bool:
        if first_with(self.games, name):
            return True
        # Dice left in the bowl keep karma in play, whatever the games.
        of_karma = name.startswith("karma")
        bowl = self.campaign.files.session.bowl if of_karma and self.campaign else Bowl()
        return bowl != Bowl()

    def ladder(self, name: str) -> str:
        """The ladder that the named character's ratings are on."""
        ladders = (rules_of(character.game).own_ladder(character) for character in self.named(name))
        return next(ladders, "standard")

    def _from_sheets(self, name: str, words: Callable[[Any], Source]) -> Source:
        """The `words` of everyone whom `name` names. No sheet is read until Tab needs it."""
        return lambda typed: either(*map(words, self.named(name)))(typed)

    def attributes(self, name: str) -> Source:
        def words(character: Character) -> Source:
            rules = rules_of(character.game)
            return names_from(rules.attributes(character).values(), rules.trait_kinds[0])

        return self._from_sheets(name, words)

    def specialties(self, name: str) -> Source:
        def words(character: Character) -> Source:
            rules = rules_of(character.game)
            return names_from(rules.specialties(character), rules.trait_kinds[1])

        return self._from_sheets(name, words)

    def rated(self, name: str) -> Source:
        """The named character's attributes, and the specialties too where those have ratings."""

        def words(character: Character) -> Source:
            rules = rules_of(character.game)
            rated = [
                trait for trait in rules.specialties(character) if trait in rules.rated(character)
            ]
            return names_from(rated, rules.trait_kinds[1])

        return either(self.attributes(name), self._from_sheets(name, words))

    def _from_combatants(self, name: str, words: Callable[[Combatant], Source]) -> Source:
        return self._from_sheets(name, lambda hero: words(hero) if can_fight(hero) else nothing)

    def attacks(self, name: str) -> Source:
        return self._from_combatants(
            name, lambda hero: names_from((attack.label for attack in hero.all_attacks), "attack")
        )

    def powers(self, name: str) -> Source:
        return self._from_combatants(
            name, lambda hero: names_from((power.name for power in hero.powers), "power")
        )

    def means(self, name: str) -> Source:
        """What follows `NAME:` in a round, with an = if it needs a target."""

        def words(character: Combatant) -> Source:
            offers = [Offer(f"{bare(attack.label)}=", "attack") for attack in character.attacks]
            for power in character.powers:
                aimed = not power.form and (power.attack or is_for_others(power))
                offers.append(Offer(bare(power.name) + ("=" if aimed else ""), "power"))
            return lambda typed: fitting(typed, offers)

        return self._from_combatants(name, words)

    def faults(self, name: str) -> Source:
        return self._from_combatants(
            name, lambda hero: names_from((fault.name for fault in hero.faults), "fault")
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
        own = [counter for character in known.named(name) for counter in character.counters]
    else:
        own = [owned.counter for owned in counters_in_play(known.campaign, ())]
    offers = [Offer(bare(counter.name), counter.reading) for counter in own]
    owners = nothing if words else known.whom()
    return either(lambda typed: fitting(typed, offers), owners)


def encounters(known: CampaignWords) -> Source:
    ready = prepared(known.campaign) if known.campaign else ()
    return names_from((encounter.name for encounter in ready), "encounter")


def members(known: CampaignWords, words: Sequence[str]) -> Source:
    """Those of the encounter that the words name."""
    encounter = encounter_called(known.campaign, words[0]) if known.campaign and words else None
    return names_from(member.name for member in encounter.members) if encounter else nothing

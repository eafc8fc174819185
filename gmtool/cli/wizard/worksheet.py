"""A sheet being filled in. It holds no lock, and nothing is written until it is saved."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from typing import Any

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import find_one, split_name
from gmtool.app.campaign.opened import Campaign
from gmtool.app.sheets import saving as characters
from gmtool.app.sheets.merging import merged
from gmtool.app.sheets.saving import Saved
from gmtool.cli.parse.sheets import SheetChanges, changed, trait_values
from gmtool.core.budget import Budget, parse_budget
from gmtool.core.errors import GmError
from gmtool.core.games.characters import ABILITIES, Adventurer, Character, Super
from gmtool.core.games.labyrinth.abilities import roll_score
from gmtool.core.games.superfudge.costs import creation_cost, off_the_tables, overspending, unpriced
from gmtool.core.text.names import best_matches, clean_name, same_name
from gmtool.core.text.phrases import quoted
from gmtool.store.disk.location import sample_folder
from gmtool.store.documents.sheet_names import slug
from gmtool.store.documents.sheets import normalized, parse_sheet

_NAMELESS = "This"
"""Stands in until there is a name, and reads well in "This is a SuperFudge character"."""

_SHEETS_FOR_SUGGESTIONS = 200
_IN_BOTH_GAMES = ("name", "role", "player", "notes", "gm_notes")


def _samples() -> list[Character]:
    """Who will be in the practice campaign, once something is saved to it."""
    paths = sorted(sample_folder().glob("*.json"))
    return [parse_sheet(path.read_bytes(), path.name) for path in paths]


class Worksheet:
    def __init__(
        self, context: Context, character: Character, budget: str | None = None, force: bool = False
    ) -> None:
        self.context, self.force = context, force
        self.start = self.character = character
        self.key: str | None = None
        """Whose sheet this is, unless she is new."""
        self.opened_at = 0
        self.settings = context.settings()
        self.thrown = self._throw()
        self._own_budget = None if budget is None else parse_budget(budget)
        self._budget_text = budget
        self._throws = 0
        self._set_aside: dict[str, Character] = {}
        self._prices: dict[tuple[str, str], int | None] = {}
        self._aside = Context(context.folder, context.dice.seed)
        """Takes the notes that describe a step on the way, which the GM needn't read."""

    @property
    def is_new(self) -> bool:
        return self.key is None

    @property
    def hero(self) -> Super:
        assert isinstance(self.character, Super)
        return self.character

    @property
    def adventurer(self) -> Adventurer:
        assert isinstance(self.character, Adventurer)
        return self.character

    @property
    def budget(self) -> Budget:
        """The budget to count against. The campaign's is only for a new PC (R6)."""
        if self._own_budget is not None:
            return self._own_budget
        return self.settings.budget if self.is_new and self.character.pc else ()

    @contextmanager
    def _glance(self) -> Iterator[Campaign]:
        """Open the campaign for a moment, and pass on only the notes that last."""
        with self._aside.open() as campaign:
            self.context.notes += campaign.files.notes
            self.context.lasting_notes += campaign.files.notes
            yield campaign

    @cached_property
    def others(self) -> list[Character]:
        """The campaign's characters, to take suggestions from."""
        if not self.context.has_campaign:
            return _samples()
        try:
            with self._glance() as campaign:
                return [one for _, one in islice(campaign.sheets(), _SHEETS_FOR_SUGGESTIONS)]
        except GmError:
            return []

    def put(self, character: Character) -> None:
        """Take a new state of the sheet, unless it couldn't be saved."""
        normalized(replace(character, name=character.name or _NAMELESS))
        self.character = character

    def revise(self, **fields: Any) -> None:
        self.put(replace(self.character, **fields))

    def apply(self, changes: SheetChanges) -> None:
        """Make a change as the one-line form does."""
        self.put(changed(self._aside, self.character, changes))

    def rate(self, changes: SheetChanges) -> None:
        """Change ratings. A price comes back if its trait returns to the rating it was for."""
        before = off_the_tables(self.hero).items()
        self._prices |= {pair: self.hero.prices.get(pair[0]) for pair in before}
        self.apply(changes)
        rated = off_the_tables(self.hero).items()
        known = {pair[0]: n for pair in rated if (n := self._prices.get(pair)) is not None}
        self.revise(prices={**self.hero.prices, **known})

    def set_track(self, text: str) -> None:
        """Wounds move from the track she came with, so trying a short track loses none."""
        first = self.start if isinstance(self.start, Super) else Super(_NAMELESS)
        moved = changed(self._aside, first, SheetChanges(track=text))
        assert isinstance(moved, Super)
        self.revise(track=moved.track, wounds=moved.wounds)

    def set_name(self, text: str) -> None:
        name = clean_name(text)
        if "=" in name:
            raise GmError("bad_value", "A name can't hold =.", "Traits come on the next screens.")
        if self.is_new or name != self.start.name:
            self._check_name(name)
        self.revise(name=name)

    def _check_name(self, name: str) -> None:
        if self.context.has_campaign:
            with self._glance() as campaign:
                characters.check_name(campaign, name, self._present_key(campaign))
        elif slug(name) != self.key and same_name(name, (one.name for one in self.others)):
            raise GmError(
                "duplicate_name",
                f"The name {name} is taken, by a sample in the practice campaign.",
                "Choose another name.",
            )

    def set_game(self, game: str) -> None:
        """The other game's answers are set aside, in case the GM comes back to it."""
        self._set_aside[self.character.game] = self.character
        shared = {field: getattr(self.character, field) for field in _IN_BOTH_GAMES}
        blank = characters.draft_character(self._aside, _NAMELESS, game, SheetChanges())
        self.character = replace(self._set_aside.get(blank.game, blank), **shared)

    def _throw(self, *again: int) -> dict[str, tuple[int, int, int]]:
        return {a: roll_score(self.context.dice.stream(a, *again)) for a in ABILITIES}

    def roll_again(self) -> None:
        self._throws += 1
        self.thrown = self._throw(self._throws)
        self.revise(scores={ability: sum(faces) for ability, faces in self.thrown.items()})

    def overspent(self) -> list[str]:
        """What goes past a budget that binds her."""
        if self.is_new and self.character.pc and isinstance(self.character, Super):
            return overspending(creation_cost(self.character), self.budget)
        return []

    def newly_unpriced(self) -> dict[str, str]:
        if not isinstance(self.character, Super):
            return {}
        known = unpriced(self.start) if self.key and isinstance(self.start, Super) else {}
        return {t: word for t, word in unpriced(self.character).items() if known.get(t) != word}

    def save(self, force: bool = False) -> Saved:
        """Save through `create` or `edit`. If that is refused, the worksheet can be saved again."""
        force = force or self.force
        try:
            if self.is_new:
                self.settings = self.context.settings()
                return characters.create(self.context, self.character, self._budget_text, force)
            return self._save_edit(force)
        except (GmError, OSError):
            self.context.notes = list(self.context.lasting_notes)
            raise

    def _present_key(self, campaign: Campaign) -> str | None:
        """Her key now, since another terminal may have renamed her."""
        key = self.key
        since = takewhile(lambda logged: logged.get("id") >= self.opened_at, campaign.files.log())
        for logged in reversed(list(since)) if key else ():
            if logged.stands and logged.get("renamed_from") == key:
                key = logged.get("who")[0]
        return key

    def _save_edit(self, force: bool) -> Saved:
        with self.context.open() as campaign:
            key = self._present_key(campaign) or ""
            present = key in campaign.files.keys or campaign.seat(key)
            if not present or campaign.get(key).game != self.start.game:
                self.key, self._own_budget, self._budget_text = None, (), "none"
                raise GmError(
                    "too_late",
                    f"{self.start.name}'s sheet was removed while the wizard was open.",
                    "Save again to keep this one as a new character.",
                )
            theirs = campaign.get(key)
            if theirs != self.start:
                self.context.note("Changes made elsewhere while the wizard was open are kept.")
            character = merged(self.start, self.character, theirs)
            saved = characters.save_edit(campaign, key, character, force=force)
            return replace(saved, budget=self.budget)


def new_worksheet(
    context: Context, game: str | None, changes: SheetChanges, budget: str | None, force: bool
) -> Worksheet:
    """A worksheet with no name yet, and whatever answers the command line gave."""
    aside = Context(context.folder, context.dice.seed)
    character = characters.draft_character(aside, _NAMELESS, game, changes)
    return Worksheet(context, replace(normalized(character), name=""), budget, force)


def open_worksheet(
    context: Context, words: Sequence[str], budget: str | None, force: bool
) -> Worksheet:
    """A worksheet that starts from the sheet that `words` name."""
    if context.has_campaign:
        with context.open() as campaign:
            name, rest = split_name(campaign, words)
            key = find_one(campaign, name, mobs=False)
            trait_values(rest, str)  # Refuses any word after the name.
            campaign.need_inside(key)
            character, opened_at = campaign.get(key), campaign.files.next_number
    else:
        character, opened_at = _sample_named(" ".join(words)), 0
        key = slug(character.name)
    worksheet = Worksheet(context, character, budget, force)
    worksheet.key, worksheet.opened_at = key, opened_at
    return worksheet


def _sample_named(text: str) -> Character:
    samples = {sample.name: sample for sample in _samples()}
    if len(found := best_matches(text.removeprefix("@"), samples)) == 1:
        return samples[found[0]]
    raise GmError(
        "ambiguous_name" if found else "unknown_name",
        f"{quoted(text)} isn't the name of one character in the practice campaign.",
        "gmtool list shows them, and -C DIR names another campaign.",
    )

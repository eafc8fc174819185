"""A sheet being filled in. It holds no lock, and nothing is written until it is saved."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from typing import Any, Generic

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.lasting import follow_renamed_powers
from gmtool.app.campaign.opened import Campaign, open_campaign
from gmtool.app.sheets.merging import merged, rename_in_copies
from gmtool.app.sheets.roster import Saved, check_name, create_sheet, save_edit
from gmtool.cli.games.options import trait_values
from gmtool.cli.options import SheetOptions
from gmtool.cli.parse.names import key_and_rest
from gmtool.cli.parse.sheets import new_character
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import C, Caution, new_cautions
from gmtool.core.settings import Budget
from gmtool.core.text.names import best_matches, clean_name, same_name
from gmtool.core.text.phrases import quoted
from gmtool.store.settings import sample_folder
from gmtool.store.sheets import normalized, parse_sheet, slug

_NAMELESS = "This"
"""Stands in until there is a name, and reads well in "This is a SuperFudge character"."""

_SHEETS_FOR_SUGGESTIONS = 200
_IN_EVERY_GAME = ("name", "role", "player", "notes", "gm_notes")


def _samples() -> list[Character]:
    """Who will be in the practice campaign, once something is saved to it."""
    paths = sorted(sample_folder().glob("*.json"))
    return [parse_sheet(path.read_bytes(), path.name) for path in paths]


def _has_power_attack(character: Character) -> bool:
    return isinstance(character, Combatant) and any(power.attack for power in character.powers)


def _with_likely_usual(character: C) -> C:
    """With no attack of her own, a blaster's usual one is the first that she can always make."""
    if not isinstance(character, Combatant):
        return character
    always = (
        power.name
        for power in character.powers
        if power.attack and power.on
        if not (power.form or power.uses or power.unless or power.only)
    )
    return replace(character, usual="" if character.attacks else next(always, ""))


class Worksheet(Generic[C]):
    """A character as the wizard has it so far, beside the one that it started from."""

    def __init__(self, context: Context, character: C, budget: Budget | None, force: bool) -> None:
        self.context, self.force = context, force
        self.start = self.character = character
        self.key: str | None = None
        """The key of the sheet being edited, or None for a new character."""
        self.opened_at = 0
        """The log's next number when the sheet was opened."""
        self.settings = context.settings()
        self.remembered: dict[object, int | None] = {}
        """What a game's screens keep between answers, since they are built anew after each."""
        self.opened_parts: dict[str, set[str]] = {}
        self.switched_on: dict[str, bool] = {}
        """Whether each power is on, for those that the GM has switched here."""
        self.renamed: dict[str, str] = {}
        """The new name of each renamed power, by the name that it started with."""
        self.picks_usual = not _has_power_attack(character)
        """Whether the usual attack follows from her powers, as it does until the GM chooses."""
        self._own_budget = budget
        self._drafts_by_game: dict[str, Any] = {}
        self._quiet_context = Context(context.folder, context.dice.seed)
        """Swallows the notes about steps on the way, which the GM needn't read."""

    @property
    def is_new(self) -> bool:
        return self.key is None

    @property
    def budget(self) -> Budget:
        """The budget to count against. The campaign's is only for a new PC (R6)."""
        if self._own_budget is not None:
            return self._own_budget
        return self.settings.budget if self.is_new and self.character.pc else ()

    @contextmanager
    def _opened(self) -> Iterator[Campaign]:
        """Open the campaign for a moment, and pass on only the notes that last."""
        with open_campaign(self._quiet_context) as campaign:
            self.context.notes += campaign.files.notes
            self.context.lasting_notes += campaign.files.notes
            yield campaign

    @cached_property
    def others(self) -> list[Character]:
        """The campaign's characters, to take suggestions from."""
        if not self.context.has_campaign:
            return _samples()
        try:
            with self._opened() as campaign:
                return [
                    character for _, character in islice(campaign.sheets(), _SHEETS_FOR_SUGGESTIONS)
                ]
        except GmError:
            return []

    def put(self, character: C) -> None:
        """Take a new state of the sheet, unless it couldn't be saved."""
        normalized(replace(character, name=character.name or _NAMELESS))
        self.character = _with_likely_usual(character) if self.picks_usual else character

    def revise(self, **fields: Any) -> None:
        self.put(replace(self.character, **fields))

    def set_name(self, text: str) -> None:
        name = clean_name(text)
        if "=" in name:
            raise GmError("bad_value", "A name can't hold =.", "Traits come on the next screens.")
        if self.is_new or name != self.start.name:
            self._check_name(name)
        self.revise(name=name)

    def _check_name(self, name: str) -> None:
        if self.context.has_campaign:
            with self._opened() as campaign:
                check_name(campaign, name, self._present_key(campaign))
        elif slug(name) != self.key and same_name(name, (other.name for other in self.others)):
            raise GmError(
                "duplicate_name",
                f"The name {name} is taken, by a sample in the practice campaign.",
                "Choose another name.",
            )

    def set_game(self, game: str) -> None:
        """The present game's answers are set aside, in case the GM comes back to it."""
        self._drafts_by_game[self.character.game] = self.character
        shared = {field: getattr(self.character, field) for field in _IN_EVERY_GAME}
        blank = new_character(self._quiet_context, _NAMELESS, game, SheetOptions())
        self.character = replace(self._drafts_by_game.get(blank.game, blank), **shared)

    def cautions(self) -> list[Caution]:
        if self.is_new:
            return new_cautions(self.character, None, self.budget)
        return new_cautions(self.character, self.start)

    def objections(self) -> list[Caution]:
        """What the GM must overrule in order to save."""
        binding = self.character.pc and not self.force
        return [caution for caution in self.cautions() if caution.refusal and binding]

    def save(self, force: bool = False) -> Saved:
        """Save through `create` or `edit`. If that is refused, the worksheet can be saved again."""
        force = force or self.force
        try:
            with open_campaign(self.context) as campaign:
                if self.is_new:
                    self.settings = campaign.settings
                    return create_sheet(campaign, self.character, self._own_budget, force=force)
                return self._save_edit(campaign, force)
        except (GmError, OSError):
            self.context.notes = list(self.context.lasting_notes)
            raise

    def _present_key(self, campaign: Campaign) -> str | None:
        """The sheet's key now, since another terminal may have renamed the character."""
        key = self.key
        if not key:
            return key
        since = takewhile(lambda logged: logged.id >= self.opened_at, campaign.files.log())
        for logged in reversed(list(since)):
            if logged.stands and logged.renamed_from == key:
                key = logged.who[0]
        return key

    def _save_edit(self, campaign: Campaign, force: bool) -> Saved:
        key = self._present_key(campaign) or ""
        present = key in campaign.files.keys or campaign.seat(key)
        if not present or type(campaign.get(key)) is not type(self.start):
            self.key, self._own_budget = None, ()
            raise GmError(
                "too_late",
                f"{self.start.name}'s sheet was removed while the wizard was open.",
                "Save again to keep this one as a new character.",
            )
        theirs = campaign.get(key)
        if theirs != self.start:
            self.context.note("Changes made elsewhere while the wizard was open are kept.")
        # First, since an effect of one of her powers may be on herself.
        follow_renamed_powers(campaign, key, self.renamed)
        character = merged(self.start, self.character, campaign.get(key), self.renamed)
        rename_in_copies(campaign, theirs.name, self.renamed)
        saved = save_edit(campaign, key, character, force=force)
        return replace(saved, budget=self.budget)


def new_worksheet(
    context: Context, game: str | None, options: SheetOptions, budget: Budget | None, force: bool
) -> Worksheet[Character]:
    """A worksheet with no name yet, and whatever answers the command line gave."""
    quiet_context = Context(context.folder, context.dice.seed)
    character = new_character(quiet_context, _NAMELESS, game, options)
    return Worksheet(context, replace(normalized(character), name=""), budget, force)


def open_worksheet(
    context: Context, words: Sequence[str], budget: Budget | None, force: bool
) -> Worksheet[Character]:
    """A worksheet that starts from the sheet that `words` name."""
    if context.has_campaign:
        with open_campaign(context) as campaign:
            key, rest = key_and_rest(campaign, words, mobs=False)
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
    matches = best_matches(text.removeprefix("@"), samples)
    if len(matches) == 1:
        return samples[matches[0]]
    raise GmError(
        "ambiguous_name" if matches else "unknown_name",
        f"{quoted(text)} isn't the name of one character in the practice campaign.",
        "gmtool list shows them, and -C DIR names another campaign.",
    )

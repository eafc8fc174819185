"""Where the GM is in the wizard, and what each key does there."""

from collections.abc import Callable
from typing import Any

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from gmtool.app.sheets.roster import Saved
from gmtool.cli.games.wizard import GameWizard, game_wizard
from gmtool.cli.wizard.form import Action, Field, Page, Row
from gmtool.cli.wizard.pages import GO_BACK, SAVE_ANYWAY, name_page, notes_page, preview_page
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.errors import GmError
from gmtool.core.text.names import best_matches, fold

PREVIEW = "Save"


class Walk:
    """The cursor's place in a worksheet's screens, with a method for each key.

    Those methods raise GmError for a bad answer, and leave the cursor on it.
    """

    def __init__(self, sheet: Worksheet[Any]) -> None:
        self.sheet = sheet
        self.buffer = Buffer(multiline=False)
        """The text being edited, or what is being typed over a picked answer."""
        self.error: GmError | None = None
        self.saved: Saved | None = None
        self.at_page = self.at_row = self.at_field = 0
        self.scroll = 0
        """The first line shown. Drawing keeps it in range."""
        self._choice = ""
        """What is picked on the preview: to save, or to go back."""
        self._offered: list[str] = []
        """The suggestions that Tab is cycling through."""
        self._refresh()

    @property
    def game(self) -> GameWizard[Any]:
        return game_wizard(self.sheet.character.game)

    @property
    def _pages(self) -> dict[str, Callable[[Worksheet[Any]], Page]]:
        return {
            "Name": name_page,
            **self.game.pages(),
            "Notes": notes_page,
        }

    @property
    def titles(self) -> list[str]:
        return [*self._pages, PREVIEW]

    @property
    def title(self) -> str:
        return self.titles[self.at_page]

    @property
    def row(self) -> Row:
        return self.page.rows[self.at_row]

    @property
    def field(self) -> Field:
        return self.row.fields[self.at_field]

    @property
    def _text_before_typing(self) -> str:
        return "" if self.field.options else self.field.value

    @property
    def typing(self) -> bool:
        return self.buffer.text != self._text_before_typing

    @property
    def actions(self) -> list[Action]:
        actions = list(self.row.actions)
        if self.row.remove:
            actions.append(Action("x", "remove", self.row.remove))
        return actions

    @property
    def suggestions(self) -> list[str]:
        """The field's suggestions that fit what is typed. They stay the same while Tab cycles."""
        text, known = self.buffer.text, self.field.suggestions
        if text in self._offered:
            return self._offered
        if not text.strip():
            return list(known)
        if not self.typing:
            return []
        starting = [name for name in known if fold(name).startswith(fold(text))]
        return list(dict.fromkeys([*starting, *best_matches(text, known)]))

    def _refresh(self) -> None:
        """Build the screen anew from the worksheet."""
        if self.title == PREVIEW:
            self.page: Page = preview_page(self.sheet, self._choice, self._choose)
        else:
            self.page = self._pages[self.title](self.sheet)
        self._focus(self.at_row, self.at_field)

    def _choose(self, choice: str) -> None:
        self._choice = choice

    def _focus(self, row: int, field: int = 0) -> None:
        self.at_row = min(row, len(self.page.rows) - 1)
        self.at_field = min(field, len(self.row.fields) - 1)
        self.revert()

    def _open_page(self, page: int, from_below: bool = False) -> None:
        self.at_page = max(0, min(page, len(self.titles) - 1))
        self.at_row = self.at_field = self.scroll = 0
        self._choice = ""
        self._refresh()
        if from_below:
            self._focus(len(self.page.rows) - 1)

    def revert(self) -> None:
        """Throw away what has been typed in this field."""
        self._offered = []
        self.buffer.reset(Document(self._text_before_typing))

    def _record_under_label(self, text: str) -> bool:
        """Give `aim +3` to the row labeled Aim, and go below it. Returns whether there is one."""
        label, _, answer = text.replace("=", " ").strip().partition(" ")
        labels = [fold(row.label) for row in self.page.rows]
        if not (answer and fold(label)) or fold(label) not in labels:
            return False
        at = labels.index(fold(label))
        self.page.rows[at].fields[0].accept(answer.strip())
        self._refresh()
        self._focus(at + 1)
        return True

    def _record_typing(self) -> bool:
        """Record what is typed. Returns whether that put the cursor on another row."""
        text, field, remove = self.buffer.text, self.field, self.row.remove
        blank = not text.strip()
        if not self.typing and not (field.required and blank):
            return False
        removing = blank and self.at_field == 0 and remove is not None
        if field.options and self._record_under_label(text):
            return True
        group, next_row = self.row.group, None
        if remove and removing:
            remove()
        elif not blank or field.required or self._text_before_typing:
            next_row = field.accept(text)
        self._refresh()
        if next_row:
            self._focus([(row.group, row.name) for row in self.page.rows].index((group, next_row)))
        return removing or bool(next_row)

    def enter(self) -> None:
        if self._record_typing():
            return
        if self.title == PREVIEW:
            self._finish()
        elif self.at_field + 1 < len(self.row.fields):
            self._focus(self.at_row, self.at_field + 1)
        else:
            self._next_row(0)

    def _next_row(self, field: int) -> None:
        if self.at_row + 1 < len(self.page.rows):
            self._focus(self.at_row + 1, field)
        else:
            self._open_page(self.at_page + 1)

    def down(self) -> None:
        if self.title == PREVIEW:
            self.scroll += 1
        elif not self._record_typing():
            self._next_row(self.at_field)

    def up(self) -> None:
        if self.title == PREVIEW and self.scroll:
            self.scroll -= 1
            return
        self._record_typing()
        if self.at_row:
            self._focus(self.at_row - 1, self.at_field)
        elif self.at_page:
            self._open_page(self.at_page - 1, from_below=True)

    def back(self) -> None:
        """Go to the answer before this one."""
        self._record_typing()
        if self.at_field:
            self._focus(self.at_row, self.at_field - 1)
        elif self.at_row or self.at_page:
            if self.title == PREVIEW:
                self.scroll = 0
            self.up()
            self._focus(self.at_row, len(self.row.fields) - 1)

    def turn(self, pages: int) -> None:
        """Go that many screens forward, or back if it is negative."""
        self._record_typing()
        self._open_page(self.at_page + pages)

    def preview(self) -> None:
        self.turn(len(self.titles))

    def escape(self) -> None:
        if self.typing:
            self.revert()
        elif self.at_page:
            self.turn(-1)

    def sideways(self, step: int) -> None:
        """Left (-1) or Right (1): pick another option, or move along the text or the row."""
        options, buffer = list(self.field.options), self.buffer
        if options:
            at = options.index(self.field.value) + step
            if 0 <= at < len(options):
                self.field.accept(options[at])
            self._refresh()
        elif step > 0 and buffer.document.is_cursor_at_the_end and self.row.fields[1:]:
            if not self._record_typing():
                self._focus(self.at_row, self.at_field + 1)
        else:
            buffer.cursor_position += step

    def tab(self) -> None:
        """Take the next suggestion. With none to take, move on."""
        offered, text = self.suggestions, self.buffer.text
        if offered and offered != [text]:
            at = offered.index(text) + 1 if text in self._offered else 0
            self._offered = offered
            self.buffer.document = Document(offered[at % len(offered)])
        elif self.title != PREVIEW:
            self.enter()

    def space(self) -> None:
        if not self.field.ends_at_space:
            self.buffer.insert_text(" ")
        elif self.typing:
            self.enter()

    def act(self, letter: str) -> None:
        """Run the row's action for Ctrl and this letter, if it has one."""
        if any(action.letter == letter for action in self.row.actions) and self._record_typing():
            return
        for action in self.actions:
            if action.letter == letter:
                action.run()
                self.at_field = 0
                self._refresh()

    def _finish(self) -> None:
        choice = self.field.value
        if choice == GO_BACK:
            title = self.game.page_to_mend(self.sheet) if self.sheet.objections() else "Name"
            self._open_page(self.titles.index(title))
            return
        try:
            self.saved = self.sheet.save(force=choice == SAVE_ANYWAY)
        except OSError as error:
            raise GmError("disk", f"Not saved: {error.strerror or error}.", "Try again.") from None
        except GmError as error:
            if error.code == "duplicate_name":
                self._open_page(0)
            else:
                self._refresh()
            raise GmError(error.code, f"Not saved. {error.message}", error.hint) from None

"""`tactics`: each fighter's offensive modifier for this round, and the order of announcing."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.campaign.context import Table
from gmtool.app.campaign.naming import comma_names, find_fighters, standing
from gmtool.app.campaign.status import Status, fight_status
from gmtool.core.combat.tactics import parse_tactics
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import quoted, signed
from gmtool.store.history.entries import Entry


def set_tactics(table: Table, words: Sequence[str]) -> Status:
    """A later word overrides an earlier, so `thug=+1 t3=-2` makes one exception."""
    with table.open() as cast:
        cast.need_fight()
        chosen: dict[str, int] = {}
        rest = iter(words)
        for word in rest:
            names, equals, text = word.partition("=")
            text = text if equals else next(rest, "")  # `shade +1` will do too.
            if not equals and (not text or "=" in text):
                raise GmError(
                    "usage", f"{quoted(word)} isn't NAME=TACTICS.", "Try: tactics shade=+1 thug=-1"
                )
            for name in comma_names(cast, names):
                for key in standing(cast, find_fighters(cast, name)):
                    chosen[key] = parse_tactics(text, table.dice.stream(key))
        for key, tactics in chosen.items():
            fighter = cast.fighter(key)
            stance = fighter.stance
            if tactics != stance.tactics and (stance.attacked or stance.defended):
                table.note(f"{fighter.name} has rolled this round already; those rolls stand.")
            cast.put_fighter(key, replace(fighter, stance=replace(stance, tactics=tactics)))
        if chosen:
            picks = ", ".join(f"{cast.name(key)} {signed(value)}" for key, value in chosen.items())
            cast.commit(Entry("tactics", f"Tactics: {picks}", tuple(chosen), secret=True), True)
        return fight_status(cast)

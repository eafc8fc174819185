"""`tactics`: each fighter's offensive modifier for this round, and the order of announcing."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.naming import comma_names, find_fighters, standing
from gmtool.app.campaign.status import Status, fight_status
from gmtool.core.combat.tactics import parse_tactics
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import quoted, signed
from gmtool.store.history.entries import Entry


def set_tactics(context: Context, words: Sequence[str]) -> Status:
    """A later word overrides an earlier, so `thug=+1 t3=-2` makes one exception."""
    with context.open() as campaign:
        campaign.need_fight()
        chosen: dict[str, int] = {}
        rest = iter(words)
        for word in rest:
            names, equals, text = word.partition("=")
            text = text if equals else next(rest, "")  # `shade +1` will do too.
            if not equals and (not text or "=" in text):
                raise GmError(
                    "usage", f"{quoted(word)} isn't NAME=TACTICS.", "Try: tactics shade=+1 thug=-1"
                )
            for name in comma_names(campaign, names):
                for key in standing(campaign, find_fighters(campaign, name)):
                    chosen[key] = parse_tactics(text, context.dice.stream(key))
        for key, tactics in chosen.items():
            fighter = campaign.fighter(key)
            stance = fighter.stance
            if tactics != stance.tactics and (stance.attacked or stance.defended):
                context.note(f"{fighter.name} has rolled this round already; those rolls stand.")
            campaign.put_fighter(key, replace(fighter, stance=replace(stance, tactics=tactics)))
        if chosen:
            picks = ", ".join(
                f"{campaign.name(key)} {signed(value)}" for key, value in chosen.items()
            )
            campaign.commit(Entry("tactics", f"Tactics: {picks}", tuple(chosen), secret=True), True)
        return fight_status(campaign)

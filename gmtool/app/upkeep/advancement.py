"""`advance`: spending points in play."""

from collections.abc import Sequence

from gmtool.app.campaign.opened import Campaign
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Character
from gmtool.core.games.rules import Purchase, Raise, new_cautions, paid, rules_of
from gmtool.store.history.entries import Entry


@frozen
class Advanced:
    hero: Character
    raises: Sequence[Raise]
    """What she could raise next."""
    bought: Raise | None = None
    summary: str = ""


def advance(campaign: Campaign, key: str, purchase: Purchase | None = None) -> Advanced:
    """With nothing to buy, it only lists the raises."""
    hero = campaign.get(key)
    rules = rules_of(hero.game)
    if purchase is None:
        return Advanced(hero, rules.raises(hero))
    step, raised = rules.raised(hero, purchase)
    raised = paid(raised, step)
    for caution in new_cautions(raised, hero):
        campaign.note(caution.text)
    change = f"{step.before} to {step.after}" if step.before else f"new {step.after}"
    summary = f"{hero.name} advances {step.trait}: {change}"
    summary += f", for {step.cost}" if rules.currency else ""
    campaign.put_edited(key, raised)
    campaign.commit(Entry("advance", summary, (key,)))
    return Advanced(raised, rules.raises(raised) if rules.currency else (), step, summary)

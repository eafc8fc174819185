"""`use`: switching a power on or off, outside a round's declarations."""

from collections.abc import Sequence

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.lasting import put_fighters
from gmtool.core.combat.news import Happening, news_of_uses
from gmtool.core.combat.using import Use, after_use
from gmtool.core.errors import Fix, GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.characters import Combatant
from gmtool.core.text.phrases import listed
from gmtool.store.history.entries import Entry


@frozen
class Used:
    users: tuple[Combatant, ...]
    news: tuple[Happening, ...] = ()
    power: str = ""
    """Empty when her powers are only listed."""


def use_powers(campaign: Campaign, uses: Sequence[Use]) -> Used:
    users = [use.user for use in uses]
    targets = list(dict.fromkeys(key for use in uses for key in use.targets))
    before = after = {key: campaign.fighter(key) for key in (*users, *targets)}
    for key in before:
        campaign.need_inside(key)
    for use in uses:
        after = after_use(use, after, campaign.settings.round_end, Fix("attack_anyway"))
    first, names = uses[0], listed(map(campaign.name, users), most=6)
    if first.off and after == before:
        raise GmError(
            "nothing_to_do", f"{first.power} is off already.", "use NAME lists the powers."
        )
    power = after[first.user].character.power(first.power)
    if power and power.rounds_left and not campaign.seat(first.user):
        campaign.note(f"{names} isn't in a fight: the rounds count from the next.")
    put_fighters(campaign, after)
    on = f" on {listed(map(campaign.name, targets), most=6)}" if targets else ""
    summary = f"{names} {'ends' if first.off else 'uses'} {first.power}{on}"
    number = campaign.need_fight().round if campaign.seat(first.user) else 0
    campaign.commit(Entry("use", summary, tuple(before), round=number), undoable=True)
    news = tuple(news_of_uses(uses, before, after))
    return Used(tuple(map(campaign.combatant, users)), news, first.power)

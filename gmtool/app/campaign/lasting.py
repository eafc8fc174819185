"""Powers and effects that outlast a command: what ends with what, and what still stands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from gmtool.app.campaign.opened import COPY, OUTSIDE, Campaign
from gmtool.core.combat.closing import after_leaving
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.gifts import giving, in_step
from gmtool.core.combat.news import Happening
from gmtool.core.combat.powers import Period, with_uses_back
from gmtool.core.combat.wounds import Boxes
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.text.phrases import listed


def _everyone(campaign: Campaign) -> Iterator[tuple[str, Combatant]]:
    """This reads every sheet, so call it only when something must reach them all."""
    copies = [seat.key for seat in campaign.fight.seats if seat.copy] if campaign.fight else []
    for key in (*campaign.files.keys, *copies):
        with suppress(GmError):  # A broken sheet mustn't stop the others.
            yield key, campaign.combatant(key)


def gift_holders(campaign: Campaign, giver: str) -> list[str]:
    """The keys of those who have an effect from one of the giver's powers."""
    if not giving(campaign.get(giver)):
        return []
    return _holders_by_giver(campaign).get(giver, [])


def linked_to(campaign: Campaign, fighters: Mapping[str, Fighter]) -> dict[str, Fighter]:
    """Everyone else whom their powers can touch, or whose powers can touch them.

    That is those who hold their gifts and those whose gifts they hold, and so on from there.
    """
    known, unvisited = dict(fighters), list(fighters)
    holders: dict[str, list[str]] | None = None
    while unvisited:
        key = unvisited.pop()
        character = known[key].character
        links = [effect.giver for effect in character.effects if effect.giver]
        if giving(character):
            holders = _holders_by_giver(campaign) if holders is None else holders
            links += holders.get(key, ())
        for link in links:
            if link not in known and not link.startswith(OUTSIDE):
                with suppress(GmError):  # A giver may be gone, or her sheet broken.
                    known[link] = campaign.fighter(link)
                    unvisited.append(link)
    return {key: fighter for key, fighter in known.items() if key not in fighters}


def _holders_by_giver(campaign: Campaign) -> dict[str, list[str]]:
    holders: dict[str, list[str]] = {}
    for key, combatant in _everyone(campaign):
        for giver in {effect.giver for effect in combatant.effects}:
            holders.setdefault(giver, []).append(key)
    return holders


def follow_gifts(
    campaign: Campaign, giver: str, before: Character, after: Character | None, key: str = ""
) -> None:
    """What she gave ends with its power or with her, and waits while it is blocked (R25, R54).

    `key` is her new one, if it moved.
    """
    new_key, was, blocked = key or giver, giving(before), giving(after)
    if was.items() <= blocked.items() and new_key == giver:
        return
    for holder, combatant in _everyone(campaign):
        kept = in_step(combatant.effects, giver, blocked)
        moved = (_with_key_moved(effect, giver, new_key) for effect in kept)
        campaign.put(holder, replace(combatant, effects=tuple(moved)))


def _with_key_moved(effect: Effect, old: str, new: str) -> Effect:
    """Under a new name she is still the same source, and renews what she put on (R53)."""
    if effect.giver == old:
        return replace(effect, giver=new)
    if effect.source.startswith(f"{old}:"):
        return replace(effect, source=new + effect.source.removeprefix(old))
    return effect


def follow_renamed_powers(campaign: Campaign, owner: str, renamed: Mapping[str, str]) -> None:
    """An effect knows its power by name. A gift would otherwise end, and no other be renewed."""
    if not renamed:
        return
    sources = {f"{owner}:{old}": f"{owner}:{new}" for old, new in renamed.items()}

    def followed(effect: Effect) -> Effect:
        if effect.giver == owner:
            return replace(effect, name=renamed.get(effect.name, effect.name))
        return replace(effect, source=sources.get(effect.source, effect.source))

    for holder, combatant in _everyone(campaign):
        campaign.put(holder, replace(combatant, effects=tuple(map(followed, combatant.effects))))


def put_wounds(campaign: Campaign, key: str, wounds: Boxes) -> Combatant:
    fighter = campaign.fighter(key)
    hero = replace(fighter.character, wounds=wounds)
    # The GM's own marks count at once, even under `wounds-apply round-end`.
    campaign.put_fighter(key, Fighter(hero, replace(fighter.stance, began=None)))
    follow_gifts(campaign, key, fighter.character, hero)
    return hero


def put_fighters(campaign: Campaign, fighters: Mapping[str, Fighter], stances: bool = True) -> None:
    """Save fighters as the rules left them. They must include all who are `linked_to` them."""
    for key, fighter in fighters.items():
        if key.startswith(OUTSIDE):
            continue
        if stances:
            campaign.put_fighter(key, fighter)
        else:
            campaign.put(key, fighter.character)


def leave_fight(campaign: Campaign, keys: Sequence[str]) -> tuple[Happening, ...]:
    """End what was timed or inflicted. A copy goes for good, so all her gifts end too."""
    leaving = {}
    for key in keys:
        with suppress(GmError):  # A broken sheet mustn't keep her in the fight.
            leaving[key] = campaign.fighter(key)
    chain = after_leaving(leaving | linked_to(campaign, leaving), leaving)
    put_fighters(campaign, chain.fighters)
    for key in leaving:
        if key.startswith(COPY):
            follow_gifts(campaign, key, chain.fighters[key].character, None)
        elif leaving[key].stance.hidden:
            _keep_out_of_view(campaign, key)
    return tuple(chain.news)


def _keep_out_of_view(campaign: Campaign, key: str) -> None:
    """Outside a fight, an NPC's public counter would put her name on the players' page."""
    combatant = campaign.get(key)
    public = [counter.name for counter in combatant.counters if counter.public]
    if combatant.pc or not public:
        return
    campaign.note(
        f"{combatant.name} leaves unseen, so {listed(public)} went secret. "
        "count --public shows it, with the name."
    )
    counters = tuple(replace(counter, public=False) for counter in combatant.counters)
    campaign.put(key, replace(combatant, counters=counters))


def restore_uses(campaign: Campaign, period: Period) -> None:
    """Give back this period's uses (R27). Anyone not in a fight gets a fight's uses back too."""
    names = []
    for key, combatant in _everyone(campaign):
        periods: set[Period] = {period} if campaign.seat(key) else {period, "fight"}
        if (powers := with_uses_back(combatant.powers, *periods)) != combatant.powers:
            campaign.put(key, replace(combatant, powers=powers))
            about_to_go = period == "fight" and key.startswith(COPY)
            if not about_to_go:
                names.append(combatant.name)
    if names:
        campaign.note(f"Uses come back for {listed(names)}.")


def note_what_stands(campaign: Campaign, characters: Iterable[Character]) -> None:
    standing = []
    for character in characters:
        powers = character.powers if isinstance(character, Combatant) else ()
        names = [effect.name for effect in character.effects]
        names += [power.name for power in powers if power.on and power.rests_off]
        standing += [f"{name} on {character.name}" for name in dict.fromkeys(names)]
    if standing:
        campaign.note(f"Still in force: {listed(standing)}. effect --clear or use --off ends one.")

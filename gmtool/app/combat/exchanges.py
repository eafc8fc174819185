"""Resolving an exchange against the campaign, saving it, and taking one back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from gmtool.app.campaign.lasting import linked_to, put_fighters
from gmtool.app.campaign.opened import OUTSIDE, Campaign
from gmtool.app.campaign.reach import changed_since, check_unchanged, moment
from gmtool.app.status import Status, fight_status
from gmtool.core.combat.exchange import Blow, Exchange
from gmtool.core.combat.fight import LastAttack
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.legality import check_exchange
from gmtool.core.combat.news import Happening, firings
from gmtool.core.combat.rounds import Resolution, resolve
from gmtool.core.combat.wounds import LEVEL_WORDS, WOUND_LEVELS, Level
from gmtool.core.errors import GmError
from gmtool.core.karma import Bowl
from gmtool.core.text.phrases import counted, first_few, listed
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Before, Entry, Replay


@value_class
class Exchanged:
    kind: str
    blows: tuple[Blow, ...]
    round: int = 0
    """0 outside a fight."""
    saved: bool = True
    amended: bool = False
    status: Status | None = None
    """The fight as it stands after a round."""
    news: tuple[Happening, ...] = ()


@value_class
class TakenBack:
    """An earlier exchange, reversed in memory so that it can be resolved again."""

    entry: Entry
    exchange: Exchange
    left_alone: frozenset[str]
    """Bystanders who changed or joined since. The round has closed for them already."""


def take_back(campaign: Campaign, entry: Entry, verb: str) -> TakenBack:
    """Put the fighters as they were before `entry`. `verb` says what for, if it is too late."""
    check_unchanged(campaign, entry, verb)
    replay = entry.replay
    if replay is None or replay.exchange is None:
        raise GmError("bad_file", f"The log's entry {entry.id} has lost its dice.", "Use undo.")
    exchange, left_alone = replay.exchange, list[str]()
    # It did nothing to these that would have to be taken back, or it would be too late.
    changed = changed_since(campaign, replay.after, exchange.onlookers)
    if exchange.kind == "round":
        fight = campaign.need_fight()
        seated = [seat.key for seat in fight.seats]
        changed += changed_since(campaign, replay.after, seated)
        left_alone = [key for key in seated if key in changed or key in exchange.onlookers]
        campaign.files.set_fight(replace(fight, round=entry.round))
    for key, before in replay.before.items():
        seat = campaign.seat(key) if exchange.in_fight else None
        has_left = exchange.in_fight and not seat and key not in exchange.onlookers
        if key in changed or key.startswith(OUTSIDE) or has_left:
            continue
        if seat:
            campaign.set_seat(replace(seat, stance=before.stance, attacks=before.attacks))
        character = campaign.combatant(key)
        powers = tuple(
            power.in_state(before.powers.get(power.name, power.state)) for power in character.powers
        )
        campaign.put(
            key, replace(character, wounds=before.wounds, effects=before.effects, powers=powers)
        )
    return TakenBack(entry, exchange, frozenset(left_alone))


def fighters_for(
    campaign: Campaign, exchange: Exchange, taken_back: TakenBack | None = None
) -> dict[str, Fighter]:
    """The fighters as the exchange finds them, once it is known to be legal."""
    fighters = {key: campaign.fighter(key) for key in exchange.keys}
    if not exchange.in_fight:
        fighters = {key: Fighter(fighter.character) for key, fighter in fighters.items()}
    left_alone = taken_back.left_alone if taken_back else frozenset()
    if late := [key for key in fighters if key in left_alone]:
        raise GmError(
            "too_late",
            f"{listed(map(campaign.name, late))} changed or joined since that round.",
            "Leave them out, or undo the later changes first.",
        )
    if exchange.kind == "round":
        fighters = {
            key: fighter for key, fighter in campaign.fighters().items() if key not in left_alone
        }
    check_exchange(exchange, fighters)
    return fighters


def bowl_after(campaign: Campaign, exchange: Exchange, taken_back: TakenBack | None) -> Bowl:
    """The bowl less the dice that this exchange spends and an earlier one hadn't."""
    bowl = campaign.files.session.bowl
    spent_already = len(taken_back.exchange.forced) if taken_back else 0
    for forced in exchange.forced[spent_already:]:
        bowl = bowl.take(forced.die)
    return bowl


def play(
    campaign: Campaign,
    exchange: Exchange,
    taken_back: TakenBack | None,
    asking: bool = False,
) -> tuple[dict[str, Fighter], Resolution]:
    """The fighters beforehand, and what comes of the exchange. Nothing is changed yet.

    With `asking`, it stops at the first thing to ask the GM.
    """
    fighters = fighters_for(campaign, exchange, taken_back)
    # A redirected or covered blow can reach any PC in the fight, named or not.
    pcs = [key for key, fighter in fighters.items() if fighter.character.pc]
    onlookers = linked_to(campaign, fighters)
    fighters |= onlookers
    exchange = replace(exchange, onlookers=tuple(onlookers))
    return fighters, resolve(exchange, fighters, pcs if asking else None)


def settle(
    campaign: Campaign,
    fighters: Mapping[str, Fighter],
    resolution: Resolution,
    taken_back: TakenBack | None = None,
    dry_run: bool = False,
    karma: str = "",
) -> Exchanged:
    """Save a finished exchange as one operation. `karma` is the summary of a die just spent."""
    exchange, blows = resolution.exchange, resolution.blows
    round_number = campaign.need_fight().round if exchange.in_fight else 0
    before = {key: _before(campaign, key, fighter) for key, fighter in fighters.items()}
    _note_loose_ends(campaign, resolution)
    _note_guards_unhidden(campaign, fighters, resolution.blows)
    _apply(campaign, resolution, round_number)
    inside = (key for key in fighters if not key.startswith(OUTSIDE))
    fighters_changed = any(
        fighters[key].character != resolution.fighters[key].character for key in inside
    )
    if exchange.forced:
        bowl = bowl_after(campaign, exchange, taken_back)
        campaign.files.set_session(replace(campaign.files.session, bowl=bowl))
    saved = not dry_run and (exchange.in_fight or fighters_changed or _strikes_inside(blows))
    if saved:
        who = [roller.key for blow in blows for roller in (blow.attacker, blow.defender)]
        who += [key for use in exchange.uses for key in (use.user, *use.targets)]
        summary = _summary(resolution, round_number)
        if karma:
            summary = f"{karma}. {summary}"
        elif taken_back:
            summary = f"Amended: {summary}"
        for die in exchange.forced:
            if die.by and not taken_back:
                lucky = campaign.name(die.key)
                summary += f". A {die.die} die from {die.by} on {lucky}'s {die.side}"
        reached = tuple(sorted(resolution.reached.difference(exchange.keys)))
        entry = Entry(
            "karma" if karma else exchange.kind,
            summary,
            tuple(dict.fromkeys(who)),
            exchange.kind,
            blows=blows,
            round=round_number,
            replay=Replay(moment(campaign, fighters), exchange, before, reached=reached),
            fired=firings(resolution.news),
            replaces=taken_back.entry.id if taken_back else 0,
        )
        # Even a miss is an undo step, or undoing a mistyped attack would undo something else.
        campaign.commit(entry, undoable=True)
    status = fight_status(campaign) if exchange.kind == "round" else None
    return Exchanged(
        exchange.kind,
        blows,
        round_number,
        saved,
        bool(taken_back) and not karma,
        status,
        resolution.news,
    )


def _strikes_inside(blows: Sequence[Blow]) -> bool:
    return any(not blow.defender.key.startswith(OUTSIDE) for blow in blows)


def _before(campaign: Campaign, key: str, fighter: Fighter) -> Before:
    seat, character = campaign.seat(key), fighter.character
    powers = {power.name: power.state for power in character.powers}
    return Before(
        character.wounds, character.effects, fighter.stance, seat.attacks if seat else (), powers
    )


def _apply(campaign: Campaign, resolution: Resolution, round_number: int) -> None:
    exchange = resolution.exchange
    put_fighters(campaign, resolution.fighters, stances=exchange.in_fight)
    if exchange.in_fight:
        _remember_attacks(campaign, resolution, round_number)
    if exchange.kind == "round":
        next_round(campaign)


def _remember_attacks(campaign: Campaign, resolution: Resolution, round_number: int) -> None:
    """Keep in each seat whom she attacked and with what, for the next round's offers."""
    exchange, seats = resolution.exchange, campaign.need_fight().seats
    place = sum(attack.round == round_number for seat in seats for attack in seat.attacks)
    attacks_made: Counter[str] = Counter()
    for strike in exchange.strikes:
        key, nth = strike.attacker, attacks_made[strike.attacker]
        blows = [blow for blow in resolution.blows if (blow.attacker.key, blow.nth) == (key, nth)]
        aimed = tuple(dict.fromkeys((blow.covered or blow.defender).key for blow in blows))
        label = strike.attack or exchange.orders_for(key).attack
        last = LastAttack(round_number, aimed, label, place, exchange.difficulty_of(strike))
        if blows and (power := resolution.fighters[key].character.power(blows[0].offense.title)):
            last = replace(last, power=power.name if power.attack else "")
        if seat := campaign.seat(key):
            this_round = (attack for attack in seat.attacks if attack.round == round_number)
            campaign.set_seat(replace(seat, attacks=(*this_round, last)))
        attacks_made[key], place = nth + 1, place + 1


def next_round(campaign: Campaign) -> None:
    fight = campaign.need_fight()
    campaign.files.set_fight(replace(fight, round=fight.round + 1))
    for seat in fight.seats:
        try:
            campaign.fighter(seat.key)
        except GmError:
            # Her sheet is broken, so her Speed is unknown and none carries.
            campaign.set_seat(replace(seat, stance=seat.stance.lasting()))


def _note_guards_unhidden(
    campaign: Campaign, before: Mapping[str, Fighter], blows: Sequence[Blow]
) -> None:
    """The GM expects an attacker to leave hiding, but may not expect it of a guard."""
    for guard in dict.fromkeys(blow.defender for blow in blows if blow.covered):
        if before[guard.key].stance.hidden:
            campaign.note(
                f"Covering brings {guard.name} out of hiding, into the players' view. "
                "If it shouldn't, undo."
            )


def _defends_on_one_roll(resolution: Resolution, key: str) -> bool:
    one_roll = resolution.exchange.has_one_roll(resolution.fighters[key])
    defenses = (blow.defense for blow in resolution.blows if blow.defender.key == key)
    return one_roll and any(defense and not defense.auto for defense in defenses)


def _note_loose_ends(campaign: Campaign, resolution: Resolution) -> None:
    """Tell the GM of what she gave that went unused, and of what is left to her."""
    note, exchange = campaign.note, resolution.exchange
    for key, orders in exchange.orders.items():
        name = resolution.fighters[key].name
        defenses = resolution.rolled.get((key, "defense"), 0)
        for what, throws in (
            ("dice", orders.dice[resolution.rolled.get((key, "offense"), 0) :]),
            ("defense dice", orders.defense_dice[defenses:]),
        ):
            if shown := [str(throw) for throw in throws if str(throw)]:
                note(
                    f"Unused {what}, kept in case the result is changed: {name} {', '.join(shown)}."
                )
        if orders.mod and all(blow.attacker.key != key for blow in resolution.blows):
            note(f"{name} made no attack, so --mod went unused. --defense-mod is for a defense.")
        elif orders.mod and orders.defense_mod is None and _defends_on_one_roll(resolution, key):
            note(f"--mod moves only {name}'s offense. For her defense, add --defense-mod.")
        if any(portion is not None for portion in orders.speed[defenses:]):
            note(f"{name} rolled {counted(defenses, 'defense')}, so a Speed portion went unused.")
    for blow in resolution.blows:
        if blow.wound and not blow.marked:
            level = LEVEL_WORDS[blow.wound]
            note(f"{blow.defender.name} has no box left for {level}: what follows is your call.")
        if blow.defender.key.startswith(OUTSIDE):
            note(f"{blow.defender.name}'s sheet is outside the campaign, so this wasn't saved.")
    if len(exchange.forced) > sum(blow.karma is not None for blow in resolution.blows):
        note("A karma die stays spent, though its blow is no longer made.")


def spill_words(wound: Level, marked: Level | None) -> str:
    """What follows a wound's name when it couldn't take a box of its own level (R17)."""
    if marked is None:
        return ", with no box left"
    if marked == wound:
        return ""
    is_worse = WOUND_LEVELS.index(marked) > WOUND_LEVELS.index(wound)
    return f", {'but the next box is' if is_worse else 'capped at'} {LEVEL_WORDS[marked]}"


def blow_result(blow: Blow) -> str:
    if blow.wound is None:
        if blow.inflicted:
            return blow.inflicted
        return "no harm" if blow.outcome == "hit" else blow.outcome
    result = LEVEL_WORDS[blow.wound] + spill_words(blow.wound, blow.marked)
    return f"{result}, and {blow.inflicted}" if blow.inflicted else result


def _summary(resolution: Resolution, round_number: int) -> str:
    blows = resolution.blows
    if resolution.exchange.kind == "round":
        hits = sum(blow.outcome == "hit" for blow in blows)
        return f"Round {round_number}: {counted(len(blows), 'blow')}, {counted(hits, 'hit')}"
    parts = [
        f"{blow.attacker.name} attacks {blow.defender.name}: {blow_result(blow)}" for blow in blows
    ]
    return first_few(parts, 3)

"""The chances of two sides, in a duel, a fight or an encounter. The campaign isn't changed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import field

from gmtool.app.campaign.naming import (
    PARTY,
    Entering,
    Named,
    leave_out,
    model_for_copies,
    only_key,
    standing_keys,
)
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.prepared import cast
from gmtool.app.combat.fights import party_for
from gmtool.core.combat.fight import MAX_FIGHTERS, Encounter
from gmtool.core.combat.fighters import Fighter, fresh_round
from gmtool.core.combat.wounds import condition, is_down
from gmtool.core.dice.methods import Dice
from gmtool.core.errors import GmError
from gmtool.core.games.rules import check_one_game
from gmtool.core.odds.battles import battle, exact_duel, has_kernel
from gmtool.core.odds.duel import DuelOdds
from gmtool.core.odds.habits import Lineup, regenerates, with_effects_held
from gmtool.core.odds.simulation import Tally
from gmtool.core.settings import Settings
from gmtool.core.text.phrases import present
from gmtool.core.value_class import value_class

USUAL_FIGHTS = 2500
BALANCE_FIGHTS = 1000
MAX_FIGHTS = 1_000_000
_MOST_BALANCED = 50
_ENCOUNTER_FIGHTS = 1000
_SCOUTING_FIGHTS = 150
_FEWER_BY_ROUNDS = 5
"""Real rounds are slower than a kernel, so by default they play one fight in this many."""
_LONG_FIGHT = 40
"""Unless the GM names a number of fights, a run has this many rounds for each, in all."""
_COUNTS_EACH_WAY = 4

Progress = Callable[[str, int, int], None]
"""Told what is being played, how many of its fights are done, and how many there will be."""
Listed = Sequence[Entering | Encounter]
"""One side, as the GM names it."""


@value_class
class Entrant:
    fighter: Fighter
    kind: str
    """Her mob's name, or else her own."""
    key: str | None = None
    """None for a copy made for the occasion."""
    named: bool = False
    """Whether she was named herself, not as one of a group."""


Team = tuple[Entrant, ...]


def head_count(side: Team) -> Counter[str]:
    return Counter(entrant.kind for entrant in side)


def _at_fresh_round(campaign: Campaign, key: str) -> Fighter:
    """The fighter at the top of a round, with all that has befallen her counting already."""
    return with_effects_held(fresh_round(campaign.fighter(key)))


def copy_of(campaign: Campaign, original: Named) -> Entrant:
    """An unhurt copy, such as `fight start NAME:1` would make."""
    model = model_for_copies(campaign, original)
    return Entrant(Fighter(model.copied(model.name)), model.name)


def _entrant(campaign: Campaign, key: str, fighter: Fighter, named: bool = False) -> Entrant:
    seat = campaign.seat(key)
    kind = seat.mob if seat and seat.mob else fighter.name
    return Entrant(fighter, kind, key, named)


def _without_bystanders(campaign: Campaign, fighters: dict[str, Fighter]) -> dict[str, Fighter]:
    watching = [key for key, fighter in fighters.items() if fighter.side == "bystander"]
    leave_out(campaign, watching, "bystanders sit out")
    return {key: fighter for key, fighter in fighters.items() if key not in watching}


def _named_side(campaign: Campaign, entries: Sequence[Entering]) -> list[Entrant]:
    side: list[Entrant] = []
    for entry, count in entries:
        if count is not None:
            side += [copy_of(campaign, entry)] * count
            continue
        fighters = {key: _at_fresh_round(campaign, key) for key in entry.keys}
        if entry.group == PARTY:
            fighters = _without_bystanders(campaign, fighters)
        down = [
            key
            for key, fighter in fighters.items()
            if fighter.character.down and not regenerates(fighter)
        ]
        if not entry.is_mob:
            leave_out(campaign, down, "down")
        named = entry.group is None
        side += [
            _entrant(campaign, key, fighter, named)
            for key, fighter in fighters.items()
            if key not in down
        ]
    return side


def _named_sides(
    campaign: Campaign, ours: Sequence[Entering], theirs: Sequence[Entering]
) -> tuple[Team, Team]:
    """A group leaves out whoever is named herself: `party vs zip`."""
    sides = _named_side(campaign, ours), _named_side(campaign, theirs)
    everyone = [entrant for side in sides for entrant in side]
    if len(everyone) > MAX_FIGHTERS:
        raise GmError("limit", f"A fight holds at most {MAX_FIGHTERS} fighters.", "Send in fewer.")
    named = {entrant.key for entrant in everyone if entrant.named}

    def without_doubles(side: list[Entrant]) -> Team:
        return tuple(entrant for entrant in side if entrant.named or entrant.key not in named)

    first, second = map(without_doubles, sides)
    seen: set[str] = set()
    for entrant in (*first, *second):
        if entrant.key in seen:
            raise GmError(
                "duplicate_name",
                f"{entrant.fighter.name} is named twice.",
                "Name each fighter once. NAME:3 makes three copies.",
            )
        if entrant.key:
            seen.add(entrant.key)
    return first, second


def sides_with_encounters(campaign: Campaign, ours: Listed, theirs: Listed) -> tuple[Team, Team]:
    """An encounter's foes stand where it is named, and its allies against them."""
    named: tuple[list[Entering], list[Entering]] = [], []
    extras: tuple[list[Entrant], list[Entrant]] = [], []
    encounters = []
    for index, entries in enumerate((ours, theirs)):
        for entry in entries:
            if isinstance(entry, Encounter):
                encounters.append((index, entry))
            else:
                named[index].append(entry)
    for index, encounter in encounters:
        for member, model in cast(campaign, encounter):
            side = Fighter(model, member.stance).side
            place = 1 - index if side == "ally" else index
            if side == "bystander":
                campaign.note(f"Left out {member.name}: bystanders sit out.")
            elif member.extra:
                entrant = Entrant(Fighter(model), model.name)
                extras[place].extend([entrant] * (member.copies or 1))
            else:
                named[place].append((Named((member.key,)), member.copies))
    first, second = _named_sides(campaign, *named)
    return (*first, *extras[0]), (*second, *extras[1])


def running_sides(campaign: Campaign) -> tuple[Team, Team]:
    """The running fight's allies and foes, just as they are. The fallen count if they mend."""
    if campaign.fight is None:
        raise GmError(
            "no_fight", "No fight is running.", "Name two sides, as in: odds fight party vs NAME:5"
        )
    up = [
        _entrant(campaign, key, fighter)
        for key, fighter in _without_bystanders(campaign, campaign.fighters()).items()
        if campaign.is_standing(key) or regenerates(fighter)
    ]
    allies = tuple(entrant for entrant in up if entrant.fighter.side == "ally")
    return allies, tuple(entrant for entrant in up if entrant.fighter.side == "foe")


@value_class
class Run:
    """Many fights between the same two sides."""

    sides: tuple[Team, Team]
    lineup: Lineup
    tally: Tally = field(default_factory=Tally)

    @property
    def pcs_down(self) -> dict[str, float]:
        fighters = [entrant.fighter for side in self.sides for entrant in side]
        return {
            fighter.name: self.tally.down(place)
            for place, fighter in enumerate(fighters)
            if fighter.character.pc
        }


def powers_by_name(
    runs: Iterable[Run],
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """By fighter or mob, the powers that were chosen in any of the runs, and those left unused."""
    chosen: dict[str, list[str]] = {}
    unused: dict[str, list[str]] = {}
    for run in runs:
        entrants = (*run.sides[0], *run.sides[1])
        counts = head_count(entrants)
        for place, entrant in enumerate(entrants):
            is_mob = counts[entrant.kind] > 1 or entrant.key is None
            name = entrant.kind if is_mob else entrant.fighter.name
            chosen.setdefault(name, []).extend(run.lineup.powers_chosen(place))
            unused.setdefault(name, []).extend(run.lineup.powers_unused(place))
    for name, powers in unused.items():
        unused[name] = [power for power in powers if power not in chosen[name]]
    return _each_once(chosen), _each_once(unused)


def _each_once(powers_of: dict[str, list[str]]) -> dict[str, list[str]]:
    return {name: list(dict.fromkeys(powers)) for name, powers in powers_of.items() if powers}


@value_class
class Balance:
    """The sides as named, and the mob whose number is to vary."""

    sides: tuple[Team, Team]
    copy: Entrant

    @property
    def side(self) -> int:
        """The index of the mob's side: the second, unless that is taken and the first suits it."""
        in_first, in_second = (self.copy.kind in head_count(side) for side in self.sides)
        all_allies = all(entrant.fighter.side == "ally" for entrant in (self.copy, *self.sides[0]))
        if (in_first or all_allies) and self.sides[1] and not in_second:
            return 0
        return 1

    @property
    def named(self) -> int:
        """How many of the mob are on its side as named."""
        return head_count(self.sides[self.side])[self.copy.kind]

    @property
    def possible(self) -> range:
        """The numbers of the mob that make a fight."""
        others = sum(map(len, self.sides)) - self.named
        is_alone = len(self.sides[self.side]) == self.named
        fewest = 1 if is_alone else 0
        most = min(max(_MOST_BALANCED, self.named), MAX_FIGHTERS - others)
        return range(fewest, most + 1)

    def sides_with(self, count: int) -> tuple[Team, Team]:
        """The sides with `count` of the mob. Those of it already there stay, as far as needed."""
        own = self.sides[self.side]
        surplus = [place for place, entrant in enumerate(own) if entrant.kind == self.copy.kind][
            count:
        ]
        own = tuple(entrant for place, entrant in enumerate(own) if place not in surplus)
        own += (self.copy,) * (count - self.named)
        return (self.sides[0], own) if self.side else (own, self.sides[1])


@value_class
class FightOdds:
    run: Run
    """The sides as named. If only `--balance` fills the second side, the fairest count."""
    seed: int
    running: bool
    interrupted: bool
    wanted: int
    """The number of fights that each run was to have."""
    balance: Balance | None = None
    by_count: dict[int, Run] = field(default_factory=dict)

    @property
    def runs(self) -> list[Run]:
        return [self.run, *self.by_count.values()]


def fairest(by_count: dict[int, Run]) -> int:
    """The count at which winning and losing are nearest to equally likely."""

    def unfairness(count: int) -> float:
        tally = by_count[count].tally
        return abs(tally.win - tally.lose)

    return min(sorted(by_count), key=unfairness)


@value_class
class Matchup:
    sides: tuple[Team, Team]
    settings: Settings
    running: bool = False
    """The sides are the running fight's."""
    to_balance: Entrant | None = None
    usual: bool = False
    """No one switches a power on or picks an attack."""

    def __post_init__(self) -> None:
        everyone = (*self.sides[0], *self.sides[1], *present(self.to_balance))
        check_one_game(entrant.fighter.character for entrant in everyone)

    def new_run(self, sides: tuple[Team, Team]) -> Run:
        first, second = ([entrant.fighter for entrant in side] for side in sides)
        keys = [entrant.key for side in sides for entrant in side]
        return Run(sides, Lineup(first, second, self.settings, usual=self.usual, keys=keys))


def _affordable(fights: int, run: Run) -> int:
    """How many fights to play, where a kernel would play `fights`."""
    return fights if has_kernel(run.lineup) else fights // _FEWER_BY_ROUNDS


@value_class
class _Simulator:
    dice: Dice
    matchup: Matchup
    progress: Progress
    insist: bool
    """Play every fight asked for. Otherwise long fights use up the rounds, and fewer are played."""

    def play(self, run: Run, fights: int, title: str) -> Tally:
        play = battle(run.lineup)
        random, endings = self.dice.stream("odds fight").random, run.tally.endings
        rounds_left = fights * _LONG_FIGHT
        for done in range(fights):
            ending = play(random)
            endings[ending] += 1
            self.progress(title, done + 1, fights)
            rounds_left -= ending.rounds
            if rounds_left < 0 and not self.insist:
                break
        return run.tally

    def counts_to_try(self, balance: Balance) -> list[int]:
        """The numbers of the mob around that at which short trial runs start to favor its side."""

        def mob_leads(count: int) -> bool:
            run = self.matchup.new_run(balance.sides_with(count))
            tally = self.play(run, _affordable(_SCOUTING_FIGHTS, run), "Scouting")
            return tally.lose > tally.win if balance.side else tally.win > tally.lose

        possible = balance.possible
        if mob_leads(possible[-1]):
            tipping = possible.start + bisect_left(possible, True, key=mob_leads)
            step = max(1, tipping // (2 * _COUNTS_EACH_WAY))
            counts = [
                tipping + steps * step for steps in range(-_COUNTS_EACH_WAY, _COUNTS_EACH_WAY + 1)
            ]
        else:
            counts = [1, 2, 5, 10, 20, possible[-1]]
        return [count for count in dict.fromkeys(counts) if count in possible]


def _check_sides(sides: tuple[Team, Team], *, running: bool, round_end: bool) -> None:
    who = ("No ally", "No foe") if running else ("No one on the first side", "No one after the vs")
    for nobody, side in zip(who, sides, strict=True):
        if all(is_down(entrant.fighter.judged_wounds(round_end)) for entrant in side):
            raise GmError(
                "against_rules",
                f"{nobody} is standing{' in the fight' if running else ''}.",
                "Name two sides who can fight, as in: odds fight party vs NAME:5",
            )


def fight_odds(
    matchup: Matchup,
    dice: Dice,
    fights: int | None = None,
    progress: Progress = lambda title, done, fights: None,
) -> FightOdds:
    """Ctrl-C ends the simulation early, with the fights played so far."""
    sides, settings, running = matchup.sides, matchup.settings, matchup.running
    balance = Balance(sides, matchup.to_balance) if matchup.to_balance else None
    if balance and not balance.possible:
        raise GmError("limit", f"That leaves no room for a {balance.copy.kind}.", "Send in fewer.")
    entering = balance.sides_with(1) if balance else sides
    _check_sides(entering, running=running, round_end=settings.round_end)
    simulator = _Simulator(dice, matchup, progress, insist=bool(fights))
    interrupted = False
    fights = fights or _affordable(
        BALANCE_FIGHTS if balance else USUAL_FIGHTS, matchup.new_run(entering)
    )
    as_named = matchup.new_run(sides)
    runs = {balance.named: as_named} if balance else {}
    try:
        if all(sides):
            simulator.play(as_named, fights, "Fighting")
        if balance:
            for count in simulator.counts_to_try(balance):
                if count not in runs:
                    runs[count] = matchup.new_run(balance.sides_with(count))
                    simulator.play(runs[count], fights, f"With {count}")
    except KeyboardInterrupt:
        if not any(run.tally.fights for run in (as_named, *runs.values())):
            raise
        interrupted = True
    runs = {count: runs[count] for count in sorted(runs) if runs[count].tally.fights}
    run = as_named if as_named.tally.fights else runs[fairest(runs)]
    return FightOdds(run, dice.seed, running, interrupted, fights, balance, runs)


@value_class
class DuelResult:
    run: Run
    odds: DuelOdds
    simulated: FightOdds | None = None
    """The fights that the odds come from, if they aren't exact."""


def _duelist(campaign: Campaign, named: Named) -> Team:
    key = only_key(campaign, named) if named.group == PARTY else standing_keys(campaign, named)[0]
    fighter = _at_fresh_round(campaign, key)
    if fighter.character.down:
        raise GmError(
            "against_rules",
            f"{fighter.name} is {condition(fighter.character.wounds)}, and can't fight.",
            "Name someone standing. odds attack takes a target who is down.",
        )
    return (Entrant(fighter, fighter.name, key),)


def duel_matchup(campaign: Campaign, first: Named, second: Named, *, usual: bool) -> Matchup:
    sides = _duelist(campaign, first), _duelist(campaign, second)
    return Matchup(sides, campaign.settings, usual=usual)


def duel(matchup: Matchup, dice: Dice, progress: Progress) -> DuelResult:
    run = matchup.new_run(matchup.sides)
    if odds := exact_duel(run.lineup):
        return DuelResult(run, odds)
    simulated = fight_odds(matchup, dice, progress=progress)
    tally = simulated.run.tally
    together, stalemate = tally.share("together"), tally.share("stalemate")
    odds = DuelOdds(tally.win, tally.lose, together, stalemate, tally.mean_rounds)
    return DuelResult(simulated.run, odds, simulated)


def party_against(campaign: Campaign, encounter: Encounter, *, usual: bool) -> Matchup | None:
    """The fight that starting it now would be. None if it wouldn't have two sides."""
    try:
        party = party_for(campaign, [model for _, model in cast(campaign, encounter)])
        sides = sides_with_encounters(campaign, [(Named(party, PARTY), None)], [encounter])
    except GmError as error:
        campaign.note(f"No odds: {error.message}")
        return None
    if not all(sides):
        campaign.note(f"No odds: {'no PC is fit to fight' if sides[1] else 'it has no foe'}.")
        return None
    return Matchup(sides, campaign.settings, usual=usual)


def encounter_odds(matchup: Matchup, dice: Dice) -> FightOdds:
    return fight_odds(matchup, dice, _affordable(_ENCOUNTER_FIGHTS, matchup.new_run(matchup.sides)))

"""`odds fight`: simulating two sides, and finding how many of a mob make it fair."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import field

from gmtool.app.odds.teams import Entrant, Team, head_count
from gmtool.core.combat.fight import MAX_FIGHTERS
from gmtool.core.combat.wounds import is_down
from gmtool.core.dice.methods import Dice
from gmtool.core.errors import GmError
from gmtool.core.frozen import frozen
from gmtool.core.games.rules import check_one_game
from gmtool.core.odds.battles import battle
from gmtool.core.odds.tally import Tally
from gmtool.core.settings import Settings
from gmtool.core.text.phrases import present

USUAL_FIGHTS = 2500
BALANCE_FIGHTS = 1000
MAX_FIGHTS = 1_000_000
MOST_BALANCED = 50
_SCOUTING_FIGHTS = 150
_LONG_FIGHT = 40
_COUNTS_EACH_WAY = 4

Progress = Callable[[str, int, int], None]
"""Told what is being played, how many of its fights are done, and how many there will be."""


@frozen
class Run:
    """Many fights between the same two sides."""

    sides: tuple[Team, Team]
    tally: Tally = field(default_factory=Tally)

    @property
    def pcs_down(self) -> dict[str, float]:
        fighters = [entrant.fighter for side in self.sides for entrant in side]
        return {f.name: self.tally.down(at) for at, f in enumerate(fighters) if f.character.pc}


@frozen
class Balance:
    """The sides as named, and the mob whose number is to vary."""

    sides: tuple[Team, Team]
    copy: Entrant

    @property
    def side(self) -> int:
        """The second, unless it has fighters of its own and the mob belongs with the first."""
        first, second = (self.copy.kind in head_count(side) for side in self.sides)
        first = first or {e.fighter.side for e in (self.copy, *self.sides[0])} == {"ally"}
        return 0 if first and self.sides[1] and not second else 1

    @property
    def named(self) -> int:
        return head_count(self.sides[self.side])[self.copy.kind]

    @property
    def possible(self) -> range:
        others = sum(map(len, self.sides)) - self.named
        alone = len(self.sides[self.side]) == self.named
        return range(alone, min(max(MOST_BALANCED, self.named), MAX_FIGHTERS - others) + 1)

    def sides_with(self, count: int) -> tuple[Team, Team]:
        """Those already there stay as they are, as far as they are needed."""
        own = self.sides[self.side]
        surplus = [at for at, entrant in enumerate(own) if entrant.kind == self.copy.kind][count:]
        own = tuple(entrant for at, entrant in enumerate(own) if at not in surplus)
        own += (self.copy,) * (count - self.named)
        return (self.sides[0], own) if self.side else (own, self.sides[1])


@frozen
class FightOdds:
    run: Run
    """The sides as named. If only `--balance` fills the second side, the fairest count."""
    settings: Settings
    seed: int
    running: bool
    interrupted: bool
    wanted: int
    """The number of fights that each run was to have."""
    balance: Balance | None = None
    by_count: dict[int, Run] = field(default_factory=dict)


def fairest(by_count: dict[int, Run]) -> int:
    """The count at which winning and losing are nearest to equally likely."""
    return min(by_count, key=lambda n: (abs(by_count[n].tally.win - by_count[n].tally.lose), n))


@frozen
class _Simulator:
    dice: Dice
    settings: Settings
    progress: Progress
    insist: bool
    """Otherwise long fights use up the rounds allowed, and so fewer of them are played."""

    def play(self, run: Run, fights: int, title: str) -> Tally:
        first, second = ([entrant.fighter for entrant in side] for side in run.sides)
        play = battle(first, second, self.settings)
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
        """Those around the count at which short trial runs start to favor the mob's side."""

        def mob_leads(count: int) -> bool:
            tally = self.play(Run(balance.sides_with(count)), _SCOUTING_FIGHTS, "Scouting")
            return tally.lose > tally.win if balance.side else tally.win > tally.lose

        possible = balance.possible
        if mob_leads(possible[-1]):
            tipping = possible.start + bisect_left(possible, True, key=mob_leads)
            step = max(1, tipping // (2 * _COUNTS_EACH_WAY))
            counts = [tipping + n * step for n in range(-_COUNTS_EACH_WAY, _COUNTS_EACH_WAY + 1)]
        else:
            counts = [1, 2, 5, 10, 20, possible[-1]]
        return [count for count in dict.fromkeys(counts) if count in possible]


def _check_sides(sides: tuple[Team, Team], *, running: bool, round_end: bool) -> None:
    who = ("No ally", "No foe") if running else ("No one on the first side", "No one after the vs")
    for nobody, side in zip(who, sides, strict=True):
        if all(is_down(e.fighter.judged_wounds(round_end)) for e in side):
            raise GmError(
                "against_rules",
                f"{nobody} is standing{' in the fight' if running else ''}.",
                "Name two sides who can fight, as in: odds fight party vs NAME:5",
            )


@frozen
class Matchup:
    sides: tuple[Team, Team]
    settings: Settings
    running: bool = False
    """The sides are the running fight's."""
    to_balance: Entrant | None = None

    def __post_init__(self) -> None:
        everyone = (*self.sides[0], *self.sides[1], *present(self.to_balance))
        check_one_game(entrant.fighter.character for entrant in everyone)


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
    simulator, interrupted = _Simulator(dice, settings, progress, insist=bool(fights)), False
    fights = fights or (BALANCE_FIGHTS if balance else USUAL_FIGHTS)
    as_named = Run(sides)
    runs = {balance.named: as_named} if balance else {}
    try:
        if all(sides):
            simulator.play(as_named, fights, "Fighting")
        for count in simulator.counts_to_try(balance) if balance else ():
            if balance and count not in runs:
                runs[count] = Run(balance.sides_with(count))
                simulator.play(runs[count], fights, f"With {count}")
    except KeyboardInterrupt:
        if not any(run.tally.fights for run in (as_named, *runs.values())):
            raise
        interrupted = True
    runs = {count: runs[count] for count in sorted(runs) if runs[count].tally.fights}
    run = as_named if as_named.tally.fights else runs[fairest(runs)]
    return FightOdds(run, settings, dice.seed, running, interrupted, fights, balance, runs)

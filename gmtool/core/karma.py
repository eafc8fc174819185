"""The karma bowl, and which roll a die from it can change."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gmtool.core.combat.exchange import Blow, Forced, RollKind
from gmtool.core.combat.wounds import Level
from gmtool.core.dice.rolls import KarmaDie, Roll, other_side
from gmtool.core.errors import Fix, GmError
from gmtool.core.games.characters import Character
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import lacking
from gmtool.core.text.names import fold
from gmtool.core.text.phrases import counted
from gmtool.core.value_class import value_class

MAX_KARMA = 999


@value_class
class Bowl:
    white: int = 0
    black: int = 0

    def __post_init__(self) -> None:
        if max(self.white, self.black) > MAX_KARMA:
            raise GmError("limit", f"The bowl holds {MAX_KARMA} dice of a color.", "Add fewer.")

    @property
    def points(self) -> int:
        """The Fudge points it would give now. More black than white is no debt (R19)."""
        return max(0, self.white - self.black)

    def plus(self, die: KarmaDie, count: int) -> "Bowl":
        if die == "white":
            return Bowl(self.white + count, self.black)
        return Bowl(self.white, self.black + count)

    def take(self, die: KarmaDie) -> "Bowl":
        if not (self.white if die == "white" else self.black):
            raise GmError(
                "empty_bowl",
                f"The bowl has no {die} die.",
                f"Add one with karma {die}, or copy the real bowl with karma set WHITE BLACK.",
            )
        return self.plus(die, -1)


def karma_in_play(bowl: Bowl, games: Iterable[str]) -> bool:
    """Whether a table with these games at it has any use for the bowl."""
    return bowl != Bowl() or any(GAMES[game].karma for game in games)


def check_shares(bowl: Bowl, assigned: int) -> None:
    """Every point is assigned before the game session ends (R19)."""
    pool = counted(bowl.points, "point")
    if assigned != bowl.points:
        raise GmError(
            "against_rules",
            f"{bowl.points - assigned} of {pool} unassigned (R19)."
            if assigned < bowl.points
            else f"That assigns {assigned}, and the bowl gives {pool} (R19).",
            f"The bowl has {bowl.white} white and {bowl.black} black. "
            "Share out the difference: session end NAME=POINTS...",
        )


def check_has_karma(character: Character) -> None:
    if not GAMES[character.game].karma:
        raise lacking(character, "karma")
    if not character.pc:
        message = f"{character.name} is an NPC, and karma is for PCs (R20)."
        raise GmError("against_rules", message, "Name a PC. An NPC's roll can be amended.")


def check_spender(spender: Character, lucky: Character) -> None:
    same_player = spender.player and fold(spender.player) == fold(lucky.player)
    if spender.name == lucky.name or same_player:
        message = f"Only another player can spend a white die on {lucky.name}'s roll."
        raise GmError("against_rules", message, fix=Fix("other_spender"))


def _bar(roll: Roll | None, die: KarmaDie, pc: str | None, what: str = "roll") -> str:
    """Why the die can't change it, if it can't.

    Karma changes only a PC's roll, only once, and only to something it wasn't (R20).
    """
    if roll is None or roll.roller is None or not roll.roller.pc:
        return "no PC rolled in it"
    name = roll.roller.name
    if pc not in (None, roll.roller.key):
        return f"that is {name}'s {what}"
    if roll.auto:
        return f"{name} rolled no dice for it"
    if roll.karma:
        return "it has had a karma die already"
    if roll.success == (die == "white"):
        return f"{name}'s {what} {'succeeded' if roll.success else 'failed'} already"
    return ""


def can_change(roll: Roll | None, die: KarmaDie, pc: str | None) -> bool:
    return not _bar(roll, die, pc)


def _blow_bar(blow: Blow, die: KarmaDie, pc: str | None) -> str:
    if blow.immune:
        return f"{blow.immune} makes {blow.defender.name} immune"
    if blow.defense is None:
        return f"it was {blow.outcome}"
    if blow.karma:
        return "it has had a karma die already"
    sides = [(blow.attacker, blow.offense, "attack"), (blow.defender, blow.defense, "defense")]
    meant = [side for side in sides if side[0].key == pc] or [side for side in sides if side[0].pc]
    bars = [_bar(roll, die, pc, what) for _, roll, what in meant or sides]
    return bars[0] if all(bars) else ""


def _chosen_index(bars: Sequence[str], die: KarmaDie, number: int | None, what: str) -> int:
    """The index of the roll or blow numbered, or else of the last that nothing bars."""
    numbers = [place for place, bar in enumerate(bars, 1) if not bar]
    if numbers and (number is None or number in numbers):
        return (number or numbers[-1]) - 1
    message = f"A {die} die has no roll to change: "
    if number is None:
        verb = "succeeded" if die == "white" else "failed"
        why = bars[0] if len(bars) == 1 else f"the latest {verb} or had karma already"
    else:
        message = f"A {die} die can't change {what} {number}: "
        why = bars[number - 1] if 0 < number <= len(bars) else f"the last is {what} {len(bars)}"
    if numbers:
        others = Fix("other_blow", " or ".join(map(str, numbers)))
        raise GmError("against_rules", f"{message}{why} (R20).", fix=others)
    raise GmError(
        "nothing_to_do",
        f"{message}{why} (R20).",
        "Karma reaches a PC's last roll, attack or round. For another PC's, name her.",
    )


def roll_to_force(rolls: Sequence[Roll], die: KarmaDie, pc: str | None, number: int | None) -> int:
    """The index of the check that the die goes on: the one numbered, or else the latest."""
    return _chosen_index([_bar(roll, die, pc) for roll in rolls], die, number, "roll")


def with_karma(rolls: Sequence[Roll], index: int, die: KarmaDie, opposed: bool) -> list[Roll]:
    """The checks with one forced. In an opposed check, the other side gets the reverse."""
    forced = list(rolls)
    forced[index] = replace(rolls[index], success=die == "white", karma=die)
    other = other_side(index)
    if opposed and not rolls[other].karma:
        forced[other] = replace(rolls[other], success=die == "black" and not rolls[other].fumble)
    return forced


def force_blow(
    blows: Sequence[Blow], die: KarmaDie, pc: str | None, number: int | None, wound: Level | None
) -> Forced:
    """The override for the blow that the die goes on: the one numbered, or else the latest."""
    blow = blows[_chosen_index([_blow_bar(blow, die, pc) for blow in blows], die, number, "blow")]
    side: RollKind = "offense" if can_change(blow.offense, die, pc) else "defense"
    forced = Forced(blow.attacker.key, blow.nth, blow.slot, blow.defender.key, side, die, wound)
    if wound and not forced.hits:
        raise GmError(
            "against_rules",
            "That die turns the blow into a miss, so there is no wound to name.",
            "Leave out the wound, or pick another blow.",
        )
    return forced

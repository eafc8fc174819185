"""The karma bowl, and which roll a die from it can change."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gmtool.core.combat.exchange import Blow, Forced, RollKind
from gmtool.core.combat.wounds import Level
from gmtool.core.dice.rolls import KarmaDie, Roll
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


def can_change(roll: Roll | None, die: KarmaDie, pc: str | None) -> bool:
    """Karma changes only a PC's roll, only once, and only to something it wasn't (R20)."""
    if roll is None or roll.roller is None or roll.auto or roll.karma:
        return False
    if not roll.roller.pc or pc not in (None, roll.roller.key):
        return False
    would_succeed = die == "white"
    return roll.success is None or roll.success != would_succeed


def _chosen_index(
    open_to_karma: Sequence[bool], die: KarmaDie, number: int | None, what: str
) -> int:
    """The index of the roll or blow numbered, or else of the last that karma can change."""
    numbers = [place for place, is_open in enumerate(open_to_karma, 1) if is_open]
    if numbers and (number is None or number in numbers):
        return (number or numbers[-1]) - 1
    verb = "succeeded" if die == "white" else "failed"
    if numbers:
        raise GmError(
            "against_rules",
            f"A {die} die can't change {what} {number}.",
            fix=Fix("other_blow", " or ".join(map(str, numbers))),
        )
    raise GmError(
        "nothing_to_do",
        f"A {die} die has no roll to change: the latest {verb} or had karma already (R20).",
        "Karma reaches a PC's last roll, attack or round. For another PC's, name her.",
    )


def roll_to_force(rolls: Sequence[Roll], die: KarmaDie, pc: str | None, number: int | None) -> int:
    """The index of the check that the die goes on: the one numbered, or else the latest."""
    return _chosen_index([can_change(roll, die, pc) for roll in rolls], die, number, "roll")


def with_karma(rolls: Sequence[Roll], index: int, die: KarmaDie, opposed: bool) -> list[Roll]:
    """The checks with one forced. In an opposed check, the other side gets the reverse."""
    forced = list(rolls)
    forced[index] = replace(rolls[index], success=die == "white", karma=die)
    # Opposed rolls are listed in pairs.
    other = index + 1 if index % 2 == 0 else index - 1
    if opposed and not rolls[other].karma:
        forced[other] = replace(rolls[other], success=die == "black" and not rolls[other].fumble)
    return forced


def force_blow(
    blows: Sequence[Blow], die: KarmaDie, pc: str | None, number: int | None, wound: Level | None
) -> Forced:
    """The override for the blow that the die goes on: the one numbered, or else the latest."""

    def side_of(blow: Blow) -> RollKind | None:
        if blow.defense is None or blow.karma:
            return None
        if can_change(blow.offense, die, pc):
            return "offense"
        return "defense" if can_change(blow.defense, die, pc) else None

    blow = blows[_chosen_index([side_of(blow) is not None for blow in blows], die, number, "blow")]
    side = side_of(blow) or "defense"
    forced = Forced(blow.attacker.key, blow.nth, blow.slot, blow.defender.key, side, die, wound)
    if wound and not forced.hits:
        raise GmError(
            "against_rules",
            "That die turns the blow into a miss, so there is no wound to name.",
            "Leave out the wound, or pick another blow.",
        )
    return forced

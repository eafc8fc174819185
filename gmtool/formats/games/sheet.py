"""What reading and writing a sheet as text need of any game, and the lists that games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any, Generic

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.power_notation import LEVELS_TYPED, words_typed
from gmtool.core.combat.power_parts import PARTS, Part
from gmtool.core.combat.powers import Power
from gmtool.core.combat.reveals import wholly_revealed
from gmtool.core.combat.wounds import boxes_text, track_name
from gmtool.core.counters import Counter
from gmtool.core.dice.ladder import rung_word
from gmtool.core.games.characters import Character, Combatant, Quirk
from gmtool.core.games.registry import game_part
from gmtool.core.games.rules import C
from gmtool.core.text.phrases import counted, present, signed
from gmtool.core.value_class import value_class
from gmtool.formats.read.clues import Clue
from gmtool.formats.read.drafts import SheetDraft


class SheetReader(ABC):
    converts = ""
    """The game whose sheets it makes its own, unless the GM plays that one."""
    mark = ""
    """What an export says under `Game:`, where the game's name would let it be converted."""

    @abstractmethod
    def signs(self, clues: Sequence[Clue]) -> list[Clue]:
        """The clues that point to this game."""

    @abstractmethod
    def is_likely(self, keys: set[str]) -> bool:
        """Whether a sheet with these labels is this game's, when no clue points to any."""

    @abstractmethod
    def character(self, draft: SheetDraft, role: str) -> Character:
        """All but her effects and notes."""


def sheet_reader(game: str) -> SheetReader:
    reader: SheetReader = game_part(game, "gmtool.formats.games.{}", "READER")
    return reader


Escape = Callable[[str], str]


@value_class
class Outline:
    """A sheet's parts by label, with the users' words escaped. An empty part isn't written."""

    fields: dict[str, str]
    lists: dict[str, list[str]]
    """An item's later lines go under its first."""
    ratings: dict[str, tuple[str, int]] = field(default_factory=dict)
    prose: dict[str, str] = field(default_factory=dict)


@value_class
class SheetWriter(Generic[C]):
    outline: Callable[[C, Escape, Escape], Outline]
    """The first escape is for a value with others beside it, and the second for one alone."""
    table_head: str
    columns: tuple[str, ...]
    """The outline's labels, in a spreadsheet's order."""


def sheet_writer(game: str) -> SheetWriter[Any]:
    writer: SheetWriter[Any] = game_part(game, "gmtool.formats.games.{}", "WRITER")
    return writer


def _quirk_item(quirk: Quirk, safe: Escape) -> str:
    return f"{safe(quirk.name)} (2)" if quirk.points == 2 else safe(quirk.name)


def effect_item(effect: Effect, safe: Escape) -> str:
    pieces = [f"{safe(effect.name)}: {signed(effect.modifier)}"]
    if effect.on != "all":
        pieces.append(f"on {safe(effect.on)}")
    if effect.rounds:
        pieces.append(counted(effect.rounds, "round"))
    pieces += [word for word in ("out", "inflicted", "waiting") if getattr(effect, word)]
    if effect.wound:
        pieces.append(f"{LEVELS_TYPED[effect.wound]} each round")
    pieces += [word for word in ("powerless", "stacks", "suspended") if getattr(effect, word)]
    if effect.source:
        pieces.append(f"by {safe(effect.source)}")
    if effect.giver:
        pieces.append(f"from {safe(effect.giver)}")
    return ", ".join(pieces)


def counter_item(counter: Counter, safe: Escape) -> str:
    mark = " (public)" if counter.public else ""
    if counter.secret:
        mark = " (secret)"
    return f"{safe(counter.name)}: {counter.reading}{mark}"


def block_quote(text: str, safe: Escape, joint: str = "\n") -> str:
    return joint.join(f"> {safe(line)}".rstrip() for line in text.split("\n"))


def _labeled(label: str, text: str, safe: Escape, under: str = ":\n  ") -> str:
    """Long text is quoted on lines of its own."""
    if "\n" in text or len(text) >= 300:
        return label + under + block_quote(text, safe, under.lstrip(":"))
    return f"{label}: {safe(text)}" if text else ""


def _numbered(label: str, numbers: Mapping[str, int], safe: Escape) -> list[str]:
    return [f"{label}: {safe(name)} {signed(number)}" for name, number in numbers.items()]


def _part_lines(
    part: Part, power: Power, safe: Escape, rolled: Callable[[Attack], str]
) -> list[str]:
    """`Label: value`, for a part that the power has."""
    label, value = part.key.replace("_", " ").capitalize().replace("Gm ", "GM "), part.value(power)
    match part.kind:
        case "switch":
            return [f"{label}: yes"]
        case "count":
            return [f"{label}: {value}"]
        case "pool":
            left = f"Pool: {power.pool}" if power.on and power.pool != value else ""
            return present(f"{label}: {value}", left)
        case "immunities":
            return [f"{label}: {safe(kind)}" for kind in value]
        case "blockers" | "triggers":
            return [f"{label}: {safe(words)}" for words in words_typed(part, power)]
        case "uses":
            left = f"Left: {power.left}" if power.spent else ""
            return present(f"{label}: {value}/{power.per}", left)
        case "numbers_by_kind" | "numbers_by_scope":
            return _numbered(label, value, safe)
        case "attack":
            return [f"{label}: {rolled(value)}"]
        case "attribute":
            return [f"{label}: {safe(value.title())}"]
        case "attack_kind":
            return [f"{label}: {safe(value)}"]
        case "effect":
            return [f"{label}: {effect_item(value, safe)}"]


def _workings(
    power: Power, safe: Escape, rolled: Callable[[Attack], str], ladder: str
) -> Iterator[str]:
    """What the power does, and its state, as `Label: value` lines."""
    for attribute, rating in power.ratings.items():
        yield f"Bonus: {safe(attribute)} {rung_word(rating, ladder)}"
    yield from _numbered("Bonus", power.bonuses, safe)
    # The parts that look like bonuses come straight after them.
    for part in sorted(PARTS, key=lambda part: not part.kind.startswith("numbers")):
        if part.value(power):
            yield from _part_lines(part, power, safe, rolled)
    if power.rounds_left:
        yield f"Rounds left: {power.rounds_left}"
    if power.cost:
        yield f"Cost: {power.cost}"
    if power.on == power.starts_off:
        yield "On: yes" if power.on else "On: no"
    if wholly_revealed(power):  # Read back, this line tells every secret.
        yield "Revealed: yes"


def power_item(
    power: Power,
    safe: Escape,
    rolled: Callable[[Attack], str] = lambda _: "",
    ladder: str = "standard",
) -> str:
    """`rolled` writes the game's own part of an attack."""
    lines = present(
        _labeled(safe(power.name), power.text, safe, "\n") or safe(power.name),
        _labeled("- Downside", power.downside, safe),
        _labeled("- GM text", power.gm_text, safe),
        _labeled("- GM downside", power.gm_downside, safe),
    )
    lines += [f"- {line}" for line in _workings(power, safe, rolled, ladder)]
    return "\n".join(lines)


def _attack_item(attack: Attack, safe: Escape, rolled: Callable[[Attack], str]) -> str:
    kind = f", kind {safe(attack.kind)}" if attack.kind else ""
    return f"{safe(attack.label)}: {rolled(attack)}{kind}"


def combatant_outline(
    hero: Combatant,
    safe: Escape,
    whole: Escape,
    rolled: Callable[[Attack], str],
    defense: str,
    ladder: str = "standard",
) -> Outline:
    """The parts of the outline that every game with combat has."""
    fields = {
        "Side": hero.side or "",
        "Usual attack": whole(hero.usual),
        "Defense": defense,
        "Track": track_name(hero.track),
        "Wounds": boxes_text(hero.wounds) if any(hero.wounds) else "",
    }
    lists = {
        "Gifts": [_quirk_item(gift, safe) for gift in hero.gifts],
        "Faults": [_quirk_item(fault, safe) for fault in hero.faults],
        "Powers": [power_item(power, safe, rolled, ladder) for power in hero.powers],
        "Attacks": [_attack_item(attack, safe, rolled) for attack in hero.attacks],
    }
    return Outline(fields, lists)

"""What reading and writing a sheet as text need of any game, and the lists that games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import field
from typing import Any, Generic

from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.effects import Effect
from gmtool.core.combat.powers import Power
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
    return ", ".join(
        present(
            f"{safe(effect.name)}: {signed(effect.modifier)}",
            "" if effect.on == "all" else f"on {safe(effect.on)}",
            counted(effect.rounds, "round") if effect.rounds else "",
            *(word for word in ("out", "inflicted", "waiting") if getattr(effect, word)),
            effect.giver and f"from {safe(effect.giver)}",
        )
    )


def counter_item(counter: Counter, safe: Escape) -> str:
    return f"{safe(counter.name)}: {counter.reading}{' (public)' if counter.public else ''}"


def block_quote(text: str, safe: Escape, joint: str = "\n") -> str:
    return joint.join(f"> {safe(line)}".rstrip() for line in text.split("\n"))


def _labeled(label: str, text: str, safe: Escape, under: str = ":\n  ") -> str:
    """Long text is quoted on lines of its own."""
    if "\n" in text or len(text) >= 300:
        return label + under + block_quote(text, safe, under.lstrip(":"))
    return text and f"{label}: {safe(text)}"


def _workings(
    power: Power, safe: Escape, rolled: Callable[[Attack], str], ladder: str
) -> Iterator[tuple[str, object]]:
    """Each part by its label. One that is empty, 0 or False isn't written."""
    yield from (
        ("Bonus", f"{safe(name)} {rung_word(n, ladder)}") for name, n in power.ratings.items()
    )
    for label, numbers in (
        ("Bonus", power.bonuses),
        ("Against", power.against),
        ("Gives", power.gives),
    ):
        yield from ((label, f"{safe(target)} {signed(n)}") for target, n in numbers.items())
    yield from (("Form", power.form), ("Extra attacks", power.extra_attacks))
    yield from (("Regen", power.regen), ("Heals", power.heals))
    if attack := power.attack:
        yield from (("Attack", rolled(attack)), ("Vs", safe(attack.vs.title())))
        yield from (("Kind", safe(attack.kind)), ("Nonlethal", attack.nonlethal))
        yield (
            "Inflicts" if attack.inflicts else "Also",
            attack.effect and effect_item(attack.effect, safe),
        )
    yield "Uses", power.uses and f"{power.uses}/{power.per}"
    yield "Left", power.spent and str(power.left)
    yield from (("Rounds", power.rounds), ("Rounds left", power.rounds_left), ("Cost", power.cost))
    if power.on == power.starts_off:
        yield "On", power.on or "no"
    yield "Revealed", power.revealed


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
    parts = _workings(power, safe, rolled, ladder)
    lines += [f"- {label}: {'yes' if value is True else value}" for label, value in parts if value]
    return "\n".join(lines)


def combatant_outline(
    one: Combatant,
    safe: Escape,
    whole: Escape,
    rolled: Callable[[Attack], str],
    defense: str,
    ladder: str = "standard",
) -> Outline:
    fields = {
        "Side": one.side or "",
        "Usual attack": whole(one.usual),
        "Defense": defense,
        "Track": track_name(one.track),
        "Wounds": boxes_text(one.wounds) if any(one.wounds) else "",
    }
    lists = {
        "Gifts": [_quirk_item(gift, safe) for gift in one.gifts],
        "Faults": [_quirk_item(fault, safe) for fault in one.faults],
        "Powers": [power_item(power, safe, rolled, ladder) for power in one.powers],
        "Attacks": [f"{safe(attack.label)}: {rolled(attack)}" for attack in one.attacks],
    }
    return Outline(fields, lists)

"""The items of lists that several games have."""

from gmtool.core.combat.effects import Effect
from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Quirk
from gmtool.core.text.phrases import counted, present, signed
from gmtool.formats.games.writing import Escape


def quirk_item(quirk: Quirk, safe: Escape) -> str:
    return f"{safe(quirk.name)} (2)" if quirk.points == 2 else safe(quirk.name)


def effect_item(effect: Effect, safe: Escape) -> str:
    scope = "" if effect.on == "all" else f", on {effect.on}"
    rounds = f", {counted(effect.rounds, 'round')}" if effect.rounds else ""
    return f"{safe(effect.name)}: {signed(effect.modifier)}{scope}{rounds}"


def block_quote(text: str, safe: Escape, joint: str = "\n") -> str:
    return joint.join(f"> {safe(line)}".rstrip() for line in text.split("\n"))


def _labeled(label: str, text: str, safe: Escape, under: str = ":\n  ") -> str:
    """Long text is quoted on lines of its own."""
    if "\n" in text or len(text) >= 300:
        return label + under + block_quote(text, safe, under.lstrip(":"))
    return text and f"{label}: {safe(text)}"


def power_item(power: Power, safe: Escape) -> str:
    lines = present(
        _labeled(safe(power.name), power.text, safe, "\n") or safe(power.name),
        _labeled("- Downside", power.downside, safe),
        _labeled("- GM text", power.gm_text, safe),
        _labeled("- GM downside", power.gm_downside, safe),
        *(f"- Bonus: {safe(target)} {signed(n)}" for target, n in power.bonuses.items()),
        f"- Cost: {power.cost}" if power.cost else "",
        "" if power.on else "- On: no",
        "- Revealed: yes" if power.revealed else "",
    )
    return "\n".join(lines)

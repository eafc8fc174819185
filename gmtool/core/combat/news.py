"""What happens in a round beside its blows: powers used, wounds mended, things that run out."""

from collections.abc import Mapping, Sequence
from typing import Literal

from gmtool.core.combat.fighters import Fighter, close_round
from gmtool.core.combat.using import Use, without_lapsed_gifts
from gmtool.core.combat.wounds import UNHURT, Boxes
from gmtool.core.frozen import frozen


@frozen
class Happening:
    kind: Literal["used", "stopped", "unused", "mended", "ended"]
    name: str
    what: str = ""
    """The power or effect."""
    targets: tuple[str, ...] = ()
    wounds: Boxes = UNHURT


def _mended(before: Mapping[str, Fighter], after: Mapping[str, Fighter]) -> list[Happening]:
    changed = (
        one for key, one in after.items() if one.character.wounds != before[key].character.wounds
    )
    return [Happening("mended", one.name, wounds=one.character.wounds) for one in changed]


def news_of_uses(
    uses: Sequence[Use], before: Mapping[str, Fighter], after: Mapping[str, Fighter]
) -> list[Happening]:
    news = []
    for use in uses:
        user, targets = before[use.user], tuple(before[key].name for key in use.targets)
        if use.off:
            news.append(Happening("stopped", user.name, use.power))
        elif not (use.to_attack and (power := user.character.power(use.power)) and power.on):
            news.append(Happening("used", user.name, use.power, targets))
    return news + _mended(before, after) if uses else []


def close_all(fighters: Mapping[str, Fighter]) -> tuple[dict[str, Fighter], list[Happening]]:
    """Close the round for everyone."""
    after = {key: close_round(fighter) for key, fighter in fighters.items()}
    ended = []
    for key, fighter in fighters.items():
        one, left = fighter.character, {effect.name for effect in after[key].character.effects}
        over = [power.name for power in one.powers if power.rounds_left == 1]
        over += [
            effect.name for effect in one.effects if effect.name not in left and not effect.giver
        ]
        ended += [Happening("ended", one.name, what) for what in dict.fromkeys(over)]
        if one.powers != (powers := after[key].character.powers):
            for other, now in after.items():
                kept = without_lapsed_gifts(now.character.effects, key, powers)
                after[other] = now.changed(effects=kept)
    return after, _mended(fighters, after) + ended

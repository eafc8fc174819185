"""What `use` did, or could do."""

from rich.text import Text

from gmtool.app.upkeep.using import Used
from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import combat_rules
from gmtool.core.text.phrases import counted, present
from gmtool.render.combat.news import news_data, news_lines
from gmtool.render.sheets.power_words import bonus_words, power_words, state_words
from gmtool.render.sheets.sheets import character_data, one_or_many
from gmtool.render.terminal import STRONG, Flow, View


def _power_line(user: Combatant, power: Power) -> Flow:
    bonuses = bonus_words(power, combat_rules(user).own_ladder(user))
    pieces = [*state_words(power), *bonuses, *power_words(power)] or [power.text]
    return Flow(Text(f"  {power.name}  ", STRONG), map(Text, pieces))


def used_view(used: Used) -> View:
    lines = news_lines(used.news)
    for one in used.users if not used.power else ():
        lines.append(Text(f"{one.name} has {counted(len(one.powers), 'power')}.", STRONG))
        lines += (_power_line(one, power) for power in one.powers)
    first = used.users[0]
    lines += (_power_line(first, power) for power in present(first.power(used.power)))
    data = one_or_many([character_data(one) for one in used.users])
    return View(data | {"news": news_data(used.news)}, lines)

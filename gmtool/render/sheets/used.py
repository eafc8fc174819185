"""What `use` did, or could do."""

from rich.text import Text

from gmtool.app.upkeep.using import Used
from gmtool.core.combat.powers import Power
from gmtool.core.text.phrases import counted, present
from gmtool.render.combat.news import news_data, news_lines
from gmtool.render.sheets.power_words import bonus_words, power_words, state_words
from gmtool.render.sheets.sheets import character_data, one_or_many
from gmtool.render.terminal import STRONG, Flow, View


def _power_line(power: Power) -> Flow:
    pieces = [*state_words(power), *bonus_words(power), *power_words(power)] or [power.text]
    return Flow(Text(f"  {power.name}  ", STRONG), map(Text, pieces))


def used_view(used: Used) -> View:
    lines = news_lines(used.news)
    for one in used.users if not used.power else ():
        lines.append(Text(f"{one.name} has {counted(len(one.powers), 'power')}.", STRONG))
        lines += map(_power_line, one.powers)
    lines += map(_power_line, present(used.users[0].power(used.power)))
    data = one_or_many([character_data(one) for one in used.users])
    return View(data | {"news": news_data(used.news)}, lines)

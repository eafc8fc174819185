"""Changes to a character in play: wounds, effects, powers used, bleeds and raises."""

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.upkeep import Advanced, Affected, Tracks, Used
from gmtool.core.combat.powers import Power
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import Raise, combat_rules, rules_of
from gmtool.core.text.phrases import counted
from gmtool.render.combat.news import news_data, news_lines
from gmtool.render.games.sheet import sheet_drawing
from gmtool.render.grids import Cell, grid
from gmtool.render.sheets.power_words import bonus_words, power_words, state_words
from gmtool.render.sheets.sheets import character_data, one_or_many
from gmtool.render.terminal import GOOD, QUIET, STRONG, Flow, View
from gmtool.render.tracks import condition_text, effect_data, effect_texts, track_line


def tracks_view(result: Tracks) -> View:
    lines: list[RenderableType] = [Text(f"{result.summary}.")] if result.summary else []
    lines += news_lines(result.news)
    for hero in result.heroes:
        lines.append(Text.assemble((hero.name, STRONG), ": ", condition_text(hero.wounds)))
        lines.append(track_line(hero.track, hero.wounds))
    data = one_or_many([character_data(hero) for hero in result.heroes])
    return View(
        data | {"wound": result.wound, "marked": result.marked} | news_data(result.news), lines
    )


def affected_view(result: Affected) -> View:
    lines = [
        Flow(
            Text.assemble((character.name, STRONG), ": "),
            map(Text, effect_texts(character.effects, aloud=True) or ["no effects"]),
        )
        for character in result.characters
    ]
    characters = [
        {"name": character.name, "effects": list(map(effect_data, character.effects))}
        for character in result.characters
    ]
    return View(one_or_many(characters), lines)


def _raise_row(step: Raise, points: int) -> list[Cell]:
    affordable = step.cost is not None and step.cost <= points
    return [
        Text(step.trait, STRONG if affordable else ""),
        f"{step.before} → {step.after}" if step.before else step.after,
        "--cost" if step.cost is None else str(step.cost),
        Text("can buy" if affordable else "", GOOD),
    ]


def advanced_view(result: Advanced) -> View:
    hero, rules = result.hero, rules_of(result.hero.game)
    points = rules.points(hero)
    data = character_data(hero) | {
        "raises": [vars(step) for step in result.raises],
        "bought": vars(result.bought) if result.bought else None,
    }
    if result.bought:
        left = sheet_drawing(hero.game).after_a_raise(hero)
        return View(data, [Text.assemble(f"{result.summary}. ", (left, STRONG))])
    rows = [
        _raise_row(step, points) for step in (*result.raises, *sheet_drawing(hero.game).new_traits)
    ]
    return View(
        data,
        [
            Text.assemble((hero.name, STRONG), f" has {counted(points, rules.currency)}"),
            grid(rows, ("Trait", "Raise", "Cost", ""), "lnrn"),
            Text("To buy one: advance NAME TRAIT", QUIET),
        ],
    )


def _power_line(user: Combatant, power: Power) -> Flow:
    bonuses = bonus_words(power, combat_rules(user).own_ladder(user))
    pieces = [*state_words(power, user), *bonuses, *power_words(power)] or [power.text]
    return Flow(Text(f"  {power.name}  ", STRONG), map(Text, pieces))


def used_view(used: Used) -> View:
    """The power that was used, or with none named, every power of each user."""
    lines = news_lines(used.news)
    if not used.power:
        for user in used.users:
            lines.append(Text(f"{user.name} has {counted(len(user.powers), 'power')}.", STRONG))
            lines += (_power_line(user, power) for power in user.powers)
    elif named := used.users[0].power(used.power):
        lines.append(_power_line(used.users[0], named))
    data = one_or_many([character_data(user) for user in used.users])
    return View(data | news_data(used.news), lines)

"""The dice prompt: what the GM must know to answer, and what she typed if she cancels."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.combat.asking import Question
from gmtool.core.combat.news import Happening
from gmtool.core.dice.rolls import RollPlan
from gmtool.core.games.registry import GAMES
from gmtool.core.text.phrases import counted, listed, signed
from gmtool.render.combat.blows import blow_lines
from gmtool.render.combat.news import news_lines
from gmtool.render.rolls import term_texts
from gmtool.render.terminal import QUIET, STRONG, WARN, Flow, View

_HELP = (
    "Type the dice (++0-, 2, 2/1, total:7), or Enter and the tool rolls. ? is help.",
    "speed N sets this defense's Speed. back [NAME] asks again. Ctrl-C pauses.",
    "succeed or fail [NAME] spends karma on the latest blow; after dice, on this one.",
    "Also: mod +1 REASON, cover GUARD, use, effect, show, status, rules, note, karma.",
)
_PLAIN_HELP = (
    "Type the dice (++0-, 2, total:7), or press Enter and the tool rolls.",
    "back [NAME] asks again. Ctrl-C pauses. ? shows this again.",
    "Also: mod +1 REASON, cover GUARD, use, effect, show, status, rules, note.",
)


def help_lines(question: Question) -> list[RenderableType]:
    lines = _HELP if GAMES[question.need.fighter.character.game].karma else _PLAIN_HELP
    return [Text(line, QUIET) for line in lines]


def _plan_line(plan: RollPlan, has_coins: bool) -> Flow:
    """What to roll, and what is added to it."""
    pieces = [Text(plan.method or "")]
    if has_coins:
        pieces.append(Text(f"{counted(plan.coins, 'coin')} {plan.coin_label}".strip(), STRONG))
    pieces += term_texts(plan.terms)
    return Flow(Text("  "), pieces)


def _not_yet_told(news: Iterable[Happening], told: list[Happening]) -> Iterator[Happening]:
    """The same thing can happen twice, so each of `told` is crossed off as it is met."""
    for happening in news:
        if happening in told:
            told.remove(happening)
        else:
            yield happening


def question_lines(question: Question, earlier: Question | None) -> list[RenderableType]:
    """The blows that are new or rewritten since the `earlier` question, then this one."""
    need, fighter = question.need, question.need.fighter
    pairs = zip(question.blows, earlier.blows if earlier else (), strict=False)
    same = [new == old for new, old in pairs]
    seen = same.index(False) if False in same else len(same)
    told = list(earlier.news) if earlier else []
    early = (happening for happening in question.news if (happening.place or 0) <= seen)
    lines = news_lines(_not_yet_told(early, told))
    if question.blows[seen:]:
        lines += blow_lines(question.blows[seen:], seen + 1, question.news)
    name = (fighter.name, STRONG)
    if need.blow is None:
        title = need.plan.title if need.plan else ""
        verb = f"attacks {listed(need.targets)}" if need.targets else "defends"
        lines.append(Text.assemble(name, f" {verb} with {title}"))
    elif need.kind == "redirect":
        total, down = signed(need.blow.offense.total), need.blow.defender.name
        lines.append(Text.assemble(name, f"'s blow ({total}) has no target: {down} is down"))
        lines.append(Flow(Text("  "), [Text(f"Standing: {listed(question.standing)}", QUIET)]))
    else:
        incoming = (signed(need.blow.offense.total), STRONG)
        ward = f" for {need.blow.covered.name}" if need.blow.covered else ""
        against = f" defends{ward} against {need.blow.attacker.name}'s "
        line = Text.assemble(name, against, incoming)
        if need.coming:
            line.append(f", with {counted(len(need.coming), 'more blow')} coming", WARN)
        lines.append(line)
    if need.plan:
        lines.append(_plan_line(need.plan, has_coins=fighter.rules.splits_speed))
    if need.kind == "defense" and fighter.rules.splits_speed:
        bowl = f"bowl {question.bowl.white} white, {question.bowl.black} black"
        speed = (
            f"Speed left {signed(fighter.fresh)} (taking {signed(need.portion)}), "
            f"carried {signed(fighter.carry)}"
        )
        pieces = [] if need.portions is None else [Text(speed)]
        lines.append(Flow(Text("  "), [*pieces, Text(bowl, QUIET)]))
    return lines


def prompt_text(question: Question) -> str:
    if question.need.kind == "redirect":
        return "New target (Enter skips)> "
    kind = "" if question.need.kind == "roll" else f"{question.need.kind} "
    return f"{question.need.fighter.name}'s {kind}dice> "


def cancelled_view(dice: Sequence[str]) -> View:
    lines = [Text("Dropped the interrupted round."), *(Text(f"  {typed}") for typed in dice)]
    return View({"cancelled": True, "dice": dice}, lines)

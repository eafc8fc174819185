"""The `roll` command, whose words and options `odds` shares."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from gmtool.app.checks.characters import (
    Wanted,
    dice_wanted,
    is_secret,
    kept_throws,
    roll_characters,
    with_answers,
)
from gmtool.app.checks.rolling import roll_one_off
from gmtool.cli.invocation import Invocation
from gmtool.cli.options import RARE, Words, argument, number, option, switch
from gmtool.cli.parse.rollers import character_request, with_names
from gmtool.cli.parse.rolls import RollLine, Sides, one_off_request, split_sides
from gmtool.core.dice.methods import Throw
from gmtool.core.dice.notation import MAX_TIMES
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import MAX_COINS, MAX_MODIFIER
from gmtool.render.rolls import rolled_view
from gmtool.render.terminal import View


def roll_command(
    answer: Callable[[Invocation, Sides, RollLine], View], doc: str, logged: bool = True
) -> Callable[..., None]:
    """Build a command that takes a roll line, and shows what `answer` makes of it.

    `doc` is its help. Unless it is `logged`, the help leaves out the options that concern the log.
    """

    def log_switch(flag: str, text: str) -> Any:
        return switch(flag, text, hidden=not logged)

    def command(
        call: Invocation,
        words: Annotated[
            Words, argument("[NOTATION | RUNG | WHO TRAIT [DISCIPLINE]] [+N] [vs ...]")
        ] = None,
        dice: Annotated[
            Words,
            option(
                "--dice",
                "ROLL",
                "Real dice: ++0-, 2, 2/1 (heads), 3d6:14, total:7. In a group, NAME=ROLL,...",
            ),
        ] = None,
        ask: Annotated[bool, log_switch("--ask", "Ask for each PC's dice.")] = False,
        vs_dice: Annotated[
            str | None, option("--vs-dice", "ROLL", "Real dice for the side after vs.")
        ] = None,
        coins: Annotated[
            int | None, number("--coins", 0, MAX_COINS, "Flip this many coins.")
        ] = None,
        note: Annotated[str, option("--note", "TEXT", "What the roll is for.")] = "",
        secret: Annotated[bool, log_switch("--secret", "Keep it from the players' views.")] = False,
        amend: Annotated[
            bool, log_switch("--amend", "Redo her last roll as this, on the same dice.")
        ] = False,
        auto: Annotated[bool, switch("--auto", "Succeed with no roll.", RARE)] = False,
        times: Annotated[int, number("--times", 1, MAX_TIMES, "Roll N times.", RARE)] = 1,
        method: Annotated[
            str | None, option("--method", "METHOD", "4dF, 3d6, d6-d6 or d4-d4.", RARE)
        ] = None,
        ladder: Annotated[
            str | None, option("--ladder", "LADDER", "standard or very-good.", RARE)
        ] = None,
        scale: Annotated[
            int,
            number("--scale", 0, MAX_MODIFIER, "Lower the ability N rungs.", RARE),
        ] = 0,
        no_penalty: Annotated[
            bool, switch("--no-penalty", "Waive the wound penalty.", RARE)
        ] = False,
        new: Annotated[bool, switch("--new", "It is a skill that she lacks.", RARE)] = False,
        force: Annotated[bool, switch("--force", "Roll though she is down.", RARE)] = False,
    ) -> None:
        line = RollLine(
            words or (),
            dice=dice or (),
            vs_dice=vs_dice,
            coins=coins,
            method=method,
            ladder=ladder,
            scale=scale,
            auto=auto,
            no_penalty=no_penalty,
            new=new,
            times=times,
            secret=secret,
            note=note,
            force=force,
            amend=amend,
            ask=ask,
        )
        if ask and not logged:
            raise GmError(
                "usage",
                "odds rolls no dice, so it has nothing to --ask for.",
                "Give any that are already thrown with --dice.",
            )
        call.show(answer(call, with_names(call.folder, split_sides(line), line), line))

    command.__doc__ = doc
    return command


def _ask_for_dice(
    call: Invocation, wanted: Sequence[Wanted], *, phones: bool = False
) -> list[tuple[Wanted, Throw]]:
    if not call.interactive:
        roller = wanted[0].plan.roller
        whose = f"{roller.name}'s" if roller else "the"
        raise GmError(
            "usage",
            f"--ask needs a terminal to ask for {whose} dice.",
            "Give them with --dice, or leave out --ask and the tool rolls.",
        )
    from gmtool.cli.interviews.checks import ask_dice

    return ask_dice(call, wanted, phones=phones)


def _make_roll(call: Invocation, sides: Sides, line: RollLine) -> View:
    if not sides.need_characters:
        request = one_off_request(sides, line, call.context.settings())
        if line.ask and not line.amend and (wanted := dice_wanted(request, {})):
            request = with_answers(request, _ask_for_dice(call, wanted), {})
        return rolled_view(roll_one_off(call.context, request))
    with call.open() as campaign:
        request, wanted = character_request(campaign, sides, line), []
        # Asking for a secret roll's dice would tell the player that it is being made.
        in_the_open = not is_secret(campaign, request)
        if line.ask or (campaign.settings.players_roll and in_the_open):
            wanted = dice_wanted(request, kept_throws(campaign, request))
        if not (wanted and (line.ask or call.interactive)):
            if wanted:
                campaign.note("There is no terminal to ask on, so the tool rolled for the players.")
            return rolled_view(roll_characters(campaign, request))
    answers = _ask_for_dice(call, wanted, phones=in_the_open)
    with call.open() as campaign:
        # The sheets may have changed while the question waited.
        request = character_request(campaign, sides, line)
        request = with_answers(request, answers, kept_throws(campaign, request))
        return rolled_view(roll_characters(campaign, request))


roll = roll_command(
    _make_roll,
    """Roll dice, a ladder word, or a character's trait.

    After vs comes a difficulty, or another character and a trait.

    gmtool roll shade aim policeman -1 vs good
    gmtool roll 4dF+2 --note "climb the wall"
    gmtool roll shade speed vs baron brains --dice ++0-
    gmtool roll d20 under 13
    """,
)

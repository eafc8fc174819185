"""Commands that work at the dice prompt without leaving it."""

from dataclasses import replace

from gmtool.app.campaign.naming import find
from gmtool.app.campaign.status import status
from gmtool.app.combat import asking
from gmtool.app.sheets import roster
from gmtool.cli.invocation import Invocation
from gmtool.cli.parse.lines import split_line
from gmtool.cli.parse.words import is_option
from gmtool.cli.table_prompt.runner import LineRunner
from gmtool.core.errors import GmError
from gmtool.render.campaign.status import status_view
from gmtool.render.sheets.sheets import show_view


def looked_aside(call: Invocation, text: str) -> bool:
    """Run a command that leaves the round as it is, if the line is one."""
    first, *rest = split_line(text.lower()) or [""]
    looks = first in ("show", "status")
    adds_karma = first == "karma" and rest[:1] in (["white"], ["black"])
    # With an option such as --players, only the command itself knows what to show.
    if first in ("rules", "note", "count") or adds_karma or (looks and any(map(is_option, rest))):
        LineRunner(Invocation(call.folder)).run(text)
    elif looks:
        # The files hold the round's start, and the GM wants to see how things stand now.
        with Invocation(call.folder).open() as campaign:
            asking.preview(campaign)
            if first == "status":
                view = status_view(replace(status(campaign), waiting=False))
            elif rest:
                view = show_view(
                    roster.show(campaign, find(campaign, " ".join(rest))), players=False
                )
            else:
                raise GmError("usage", "show needs a NAME.", "Try: show shade")
        call.say(view.lines)
    else:
        return False
    return True

"""`undo --roll` and `redo --roll`: taking a check off the record, and putting it back.

A check changes no file, so this is done in the log alone, and leaves the undo steps as they are.
"""

from itertools import takewhile

from gmtool.app.campaign.opened import Campaign
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import counted
from gmtool.store.history.entries import Entry
from gmtool.store.history.log import Logged


def _is_standing_roll(logged: Logged) -> bool:
    return logged.stands and logged.get("action") == "roll"


def _log(campaign: Campaign, entry: Entry) -> None:
    campaign.files.commit_unchecked(entry)
    campaign.context.mark_saved()


def note_rolls_since(campaign: Campaign, number: int) -> None:
    """The GM may have meant to undo one of those."""
    since = takewhile(lambda logged: logged.get("id") != number, campaign.files.log())
    if rolls := list(filter(_is_standing_roll, since)):
        passed, it = "a roll", "it"
        if len(rolls) > 1:
            passed, it = f"{counted(len(rolls), 'roll')}, the last of them", "that one"
        campaign.note(
            f"Passed over {passed}: {rolls[0].get('summary')}. undo --roll withdraws {it}, "
            "and redo puts back what was just undone."
        )


def withdraw_roll(campaign: Campaign) -> str:
    """Withdraw the latest roll that stands. Returns its summary."""
    roll = next(filter(_is_standing_roll, campaign.files.log()), None)
    if roll is None:
        hint = "Only a character's rolls are logged. Plain undo takes back an attack."
        raise GmError("nothing_to_do", "There is no roll to withdraw.", hint)
    entry = roll.entry()
    _log(campaign, Entry("undo", f"Withdrew: {entry.summary}", withdraws=roll.reference))
    if any(one.karma for one in entry.rolls):
        campaign.note("The karma spent on it stays spent, until you undo that too.")
    return entry.summary


def just_withdrew(campaign: Campaign) -> bool:
    last = next(campaign.files.log(), None)
    return bool(last and last.get("withdraws"))


def restore_roll(campaign: Campaign) -> str:
    """Put back the roll that was withdrawn last. Returns its summary."""
    restored, wanted = set(), ""
    for logged in campaign.files.log():
        if logged.reference == wanted and logged.get("action") == "roll":
            summary = str(logged.get("summary"))
            _log(campaign, Entry("redo", f"Put back: {summary}", restores=wanted))
            return summary
        restored.add(logged.get("restores"))
        if not wanted and logged.get("withdraws") not in restored:
            wanted = logged.get("withdraws")
    raise GmError("nothing_to_do", "No roll is withdrawn.", "undo --roll withdraws the latest.")

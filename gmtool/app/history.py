"""`undo`, `redo` and `log`, and taking a check off the record.

A check changes no file, so this is done in the log alone, and leaves the undo steps as they are.
"""

from itertools import takewhile

from gmtool.app.campaign.naming import find
from gmtool.app.campaign.opened import Campaign
from gmtool.app.campaign.reach import retire_questions
from gmtool.core.errors import GmError
from gmtool.core.text.phrases import counted
from gmtool.core.value_class import value_class
from gmtool.store.history.entries import Entry
from gmtool.store.history.log import Logged
from gmtool.store.sheets import slug


@value_class
class Rewound:
    redo: bool
    summaries: tuple[str, ...]


@value_class
class LogLine:
    entry: Entry
    undone: bool
    replaced: bool


def _is_standing_roll(logged: Logged) -> bool:
    return logged.stands and logged.action == "roll"


def _commit(campaign: Campaign, entry: Entry) -> None:
    campaign.files.commit_unchecked(entry)
    campaign.context.mark_saved()


def _note_rolls_since(campaign: Campaign, number: int) -> None:
    """Mention the rolls made since the entry that was undone, as the GM may have meant those."""
    since = takewhile(lambda logged: logged.id != number, campaign.files.log())
    if rolls := list(filter(_is_standing_roll, since)):
        passed, which = "a roll", "it"
        if len(rolls) > 1:
            passed, which = f"{counted(len(rolls), 'roll')}, the last of them", "that one"
        campaign.note(
            f"Passed over {passed}: {rolls[0].summary}. undo --roll withdraws {which}, "
            "and redo puts back what was just undone."
        )


def _withdraw_roll(campaign: Campaign) -> str:
    """Withdraw the latest roll that stands. Returns its summary."""
    roll = next(filter(_is_standing_roll, campaign.files.log()), None)
    if roll is None:
        hint = "Only a character's rolls are logged. Plain undo takes back an attack."
        raise GmError("nothing_to_do", "There is no roll to withdraw.", hint)
    entry = roll.entry()
    _commit(campaign, Entry("undo", f"Withdrew: {entry.summary}", withdraws=roll.reference))
    if any(side.karma for side in entry.rolls):
        campaign.note("The karma spent on it stays spent, until you undo that too.")
    return entry.summary


def _just_withdrew(campaign: Campaign) -> bool:
    last = next(campaign.files.log(), None)
    return bool(last and last.withdraws)


def _restore_roll(campaign: Campaign) -> str:
    """Put back the roll that was withdrawn last. Returns its summary."""
    restored = set()
    wanted = ""
    for logged in campaign.files.log():
        if logged.reference == wanted and logged.action == "roll":
            summary = logged.summary
            _commit(campaign, Entry("redo", f"Put back: {summary}", restores=wanted))
            return summary
        restored.add(logged.restores)
        if not wanted and logged.withdraws not in restored:
            wanted = logged.withdraws
    raise GmError("nothing_to_do", "No roll is withdrawn.", "undo --roll withdraws the latest.")


def rewind(campaign: Campaign, count: int, *, redo: bool, force: bool) -> Rewound:
    files = campaign.files
    if redo and not files.journal.marker.redo and _just_withdrew(campaign):
        return Rewound(redo, (_restore_roll(campaign),))
    summaries: tuple[str, ...] = ()
    oldest = 0
    # One commit takes them all, unless a link is added or removed along the way.
    while not summaries or (len(summaries) < count and _steps_left(campaign, redo=redo)):
        plan = files.rewind(count - len(summaries), redo, force)
        campaign.context.mark_saved()
        summaries, oldest = summaries + plan.summaries, plan.numbers[-1]
        for path, copy in plan.rescued.items():
            campaign.note(f"The hand edit of {path} is kept in {copy}.")
        for path in plan.left:
            campaign.note(f"{path} is left as it is, since you have edited what was added.")
    retire_questions(campaign)
    if len(summaries) < count:
        steps = counted(len(summaries), "step")
        campaign.note(f"Only {steps} could be {'redone' if redo else 'undone'}.")
    if not redo:
        _note_rolls_since(campaign, oldest)
    return Rewound(redo, summaries)


def _steps_left(campaign: Campaign, *, redo: bool) -> bool:
    marker = campaign.files.journal.marker
    return bool(marker.redo if redo else marker.undo)


def rewind_roll(campaign: Campaign, *, redo: bool) -> Rewound:
    return Rewound(redo, (_restore_roll(campaign) if redo else _withdraw_roll(campaign),))


def _keys_today(campaign: Campaign, name: str) -> tuple[set[str], GmError | None]:
    """The keys of those with this name. With no one, the key that a removed character had.

    The error comes with that guess, to be raised if the log doesn't know the key either.
    """
    try:
        return set(find(campaign, name).keys), None
    except GmError as error:
        if error.code != "unknown_name":
            raise
        return {slug(name)}, error


def keys_named(campaign: Campaign, name: str) -> set[str]:
    """Every key that `name` has gone by in the log. She may have been renamed or removed."""
    keys, unknown = _keys_today(campaign, name)
    for logged in campaign.files.log():
        if keys.intersection(logged.who):
            unknown = None
            if logged.renamed_from:
                keys.add(logged.renamed_from)
    if unknown:
        raise unknown
    return keys


def log(
    campaign: Campaign, name: str | None = None, last: int = 20, session: int | None = None
) -> list[LogLine]:
    """The last entries, oldest first. With `name`, those about her, under any earlier name too."""
    keys, unknown = _keys_today(campaign, name) if name else (set(), None)
    lines: list[LogLine] = []
    for logged in campaign.files.log():
        if len(lines) == last:
            break
        if name and keys.isdisjoint(logged.who):
            continue
        unknown = None
        if logged.renamed_from:
            keys.add(logged.renamed_from)
        if session in (None, logged.session):
            lines.append(LogLine(logged.entry(), logged.undone, logged.replaced))
    if unknown:
        raise unknown
    return lines[::-1]

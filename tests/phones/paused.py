"""The GM's side of a paused round, through the use cases that her terminal calls."""

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.app.combat.asking import resume
from gmtool.app.combat.attacks import Mode, play_round
from gmtool.app.phones.dice import take_phone_answers, take_typed_answer
from gmtool.app.phones.plans import with_plans
from gmtool.cli.interviews.dice_prompt import parse_answer
from gmtool.cli.parse.declarations import round_request


def opened(gm):
    return open_campaign(Context(str(gm.root)))


def start_round(gm, line, plans=False, amend=False, **options):
    """Pause a round at its first question. An option is as in `dice=["baron=total:9"]`."""
    flags = {f"--{name.replace('_', '-')}": values for name, values in options.items()}
    request = round_request(line.split(), flags, Mode(ask=True, can_ask=True), amend=amend)
    with opened(gm) as campaign:
        return play_round(campaign, with_plans(request) if plans else request)


def take_dice(gm):
    with opened(gm) as campaign:
        return take_phone_answers(campaign)


def type_answer(gm, text):
    """Returns what comes of it, and the notes for the GM."""
    with opened(gm) as campaign:
        question = resume(campaign)
    with opened(gm) as campaign:
        answer = parse_answer(campaign, question, text)
        return take_typed_answer(campaign, question, answer), campaign.context.notes


def everything(gm):
    """The bytes of every file, the inbox and the log included."""
    paths = (path for path in gm.root.rglob("*") if not path.name.endswith("lock"))
    return {path: path.read_bytes() for path in paths if path.is_file()}

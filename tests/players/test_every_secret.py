"""A secret in every text field and by every route, and a search of every players' view for it."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.cli.commands.import_export import FORMATS
from gmtool.cli.wizard.worksheet import open_worksheet
from gmtool.core.games.registry import GAMES
from gmtool.core.games.rules import rules_of
from gmtool.store.history.entries import Entry
from gmtool.web.routes import FILES
from tests.players.served import Served, next_table

SECRET = "xyzzy"
FOR_THE_RECAP = "plugh"

PUBLIC_ON_A_PC = {
    *("Character.name", "Character.player", "Character.notes", "Effect.name", "Quirk.name"),
    "Counter.name",
    *("Power.name", "Power.text", "Power.downside", "Power.bonuses"),
    *("Attack.label", "Attack.discipline", "Attack.kind", "Combatant.usual", "Defense.trait"),
    *("Super.disciplines", "Super.perks", "Super.prices"),
    *("Adventurer.character_class", "Adventurer.background", "Bleed.until"),
    *("FudgeCharacter.attributes", "FudgeCharacter.skills", "Factor.attribute"),
    *("Attack.attribute", "Attack.vs", "Effect.on", "Power.ratings", "Power.gives"),
    *("Power.unless", "Power.only", "Effect.source"),
}
# These hold only gmtool's own words, so no secret can be put in them.
FIXED_WORDS = {
    *("Super.attributes", "Adventurer.scores", "Bleed.ability", "FudgeCharacter.ladder"),
    *("Power.told", "Seen.condition"),
    *("Heading.time", "Roll.ladder", "Term.kind", "Term.faces"),
    *("Heading.withdraws", "Heading.restores", "Heading.digest", "Term.working"),
    *("Exchange.method", "Throw.method", "Throw.flips", "Throw.notation"),
}
# Only an answer at a prompt fills these, with keys and names that other fields hold too.
FROM_A_PROMPT = {
    *("Redirect.attacker", "Redirect.target", "Forced.by"),
    *("Interruption.attacker", "Interruption.keys", "Interruption.clears"),
}

IMPORTED = """Name: Newcomer
Brawn: Good
Notes: Polite.
GM notes: xyzzy-imported

xyzzy-second-paragraph
"""
PLANTING = [
    # The GM's side of a PC.
    "edit shade --gm-notes xyzzy-pc-notes",
    "edit borin --gm-notes xyzzy-ll-notes",
    "power shade Shadows --text Hides --gm-text xyzzy-power --gm-downside xyzzy-downside",
    "power brick Roar --gm-text Deafens --reveal",
    "power brick Roar --gm-text xyzzy-after-the-reveal --gm-downside xyzzy-later-downside",
    "power zip Blur --gm-text Vibrates --reveal",
    "power shade Shadows --against xyzzy-weakness=-3",
    "import newcomer.txt",
    # All of an NPC whom they will meet, but her name.
    "edit baron --notes xyzzy-npc-notes --gm-notes xyzzy-npc-secrets --player xyzzy-player",
    "edit baron --discipline xyzzy-trade=student --gift xyzzy-gift --fault xyzzy-fault",
    "power baron xyzzy-power --text xyzzy-text --downside xyzzy-downside",
    "power baron Flight --text Soars --reveal",
    "power baron Glare --text Stares --reveal",
    "power baron Glare --gm-text xyzzy-npc-after-the-reveal",
    "power baron xyzzy-ray --attack aim --kind xyzzy-kind --also xyzzy-rider=-1",
    "edit baron --usual xyzzy-ray",
    "effect baron xyzzy-effect -1",
    "advance baron --perk xyzzy-raise --cost 0",
    "edit grimsel --class xyzzy-class --background xyzzy-background",
    "bleed grimsel str --until xyzzy-span",
    # NPCs whom they never meet.
    "edit undertow --rename xyzzy-alias",
    "edit xyzzy-alias --rename xyzzy-villain",
    "wound xyzzy-villain hurt",
    "heal xyzzy-villain all",
    "roll xyzzy-villain brains vs good --note xyzzy-npc-roll",
    "attack xyzzy-villain lookout",
    "roll zip brains vs xyzzy-villain brains --secret",
    "karma white; attack xyzzy-villain brick --dice total:9; karma succeed brick; undo 3",
    # Notes on rolls.
    "roll zip brains vs superb --secret --note xyzzy-secret-roll --dice -4",
    "karma white 3 plugh-reason",
    "karma succeed zip",
    "roll zip brains vs good --amend",
    "roll baron brains xyzzy-trade vs zip spirit --note xyzzy-led-by-an-npc",
    "roll baron spirit vs zip spirit --amend",
    "karma black xyzzy-undone-reason; undo",
    # The GM's notebook.
    "note xyzzy-note",
    "note shade: xyzzy-note-about-a-pc",
    "note xyzzy-villain: lurks",
    "note --public xyzzy-undone-note; undo",
    "create Hermit --npc; note --public hermit: knocks; edit hermit --rename xyzzy-hermit",
    "count xyzzy-clock 1/6",
    "count xyzzy-villain plans 2",
    "count baron xyzzy-mana 3",
    "count baron,shade luck 3",
    "count grimsel grudge 1 --public; create xyzzy-double --like grimsel",
    "create xyzzy-spy --npc; encounter xyzzy-ambush thug:1 --note xyzzy-plan",
    "encounter xyzzy-ambush xyzzy-spy --hidden",
    "fight start xyzzy-ambush; count xyzzy-spy nerve 2; wound xyzzy-spy hurt; fight end",
    "fight start zip; fight add xyzzy-ambush; fight end",
    # In Fudge, even a trait's name can be a secret.
    "create Sigrun --game fudge --skill Sword=great --attack Sword --gm-notes xyzzy-fudge-notes",
    "create Ogre --npc xyzzy-might=good --skill xyzzy-club=fair --skill xyzzy-duck=good"
    " --attack xyzzy-club,xyzzy-might+2 --defense xyzzy-duck,xyzzy-might",
    "power ogre xyzzy-rage --bonus xyzzy-might=superb --gives xyzzy-club=+1",
    "power ogre xyzzy-stare --attack xyzzy-club --vs xyzzy-nerve",
    "power ogre Stench --text Reeks --bonus xyzzy-duck=+1 --reveal",
    "effect ogre xyzzy-cramp -1 --on xyzzy-duck",
    "roll sigrun sword vs ogre xyzzy-club",
    "attack ogre sigrun --attribute xyzzy-duck --vs xyzzy-nerve --dice total:-9",
    "fight start sigrun ogre",
    "count ogre xyzzy-rage 2",
    "attack sigrun ogre --dice total:1 --defense-dice total:0",
    "fight next",
    "round sigrun=ogre ogre:xyzzy-stare=sigrun",
    "fight end",
    # Triggers, and what stops a blow.
    "power brick Hide --gm-when 'is hit by xyzzy-kind: say xyzzy-said' --against xyzzy-acid=immune",
    "power baron xyzzy-ward --against xyzzy-kind=immune --unless xyzzy-wet --gm-downside xyzzy-ow",
    "power baron xyzzy-dark --only xyzzy-night --bonus defense=+1",
    "power baron xyzzy-spines --when 'is hit: attacker scratch, xyzzy-glee=+1'",
    "create xyzzy-angel --npc; power xyzzy-angel xyzzy-shield --soak 2 --downside xyzzy-tires",
    "power xyzzy-angel xyzzy-bolt --attack aim --inflicts Dazed=-1",
    "fight start shade baron; fight add xyzzy-angel --hidden; use xyzzy-angel xyzzy-shield baron",
    "attack shade baron --dice total:9 --defense-dice total:5",
    "attack shade baron --extra --kind xyzzy-kind --dice total:9; fight next",
    "heal baron all; power baron xyzzy-jolt --attack aim --unless scratch",
    "round shade=baron baron:xyzzy-jolt=shade --dice shade=total:9 --dice baron=total:0"
    " --defense-dice baron=total:5",
    "fight end; heal shade all; heal baron all",
    # A fight, and those who hide in it.
    "fight start shade brick zip baron thug:2",
    "fight add lookout --hidden",
    "edit lookout --rename xyzzy-sniper",
    "wound xyzzy-sniper scratch",
    "fight add xyzzy-ninja:2 --new aim=great --hidden",
    "fight add xyzzy-villain:1 --hidden",
    "edit xyzzy-villain-1 --rename Stranger",
    "fight reveal stranger",
    "create xyzzy-traitor --npc",
    "fight add xyzzy-traitor --hidden",
    "edit xyzzy-traitor --pc",
    "effect xyzzy-traitor Bribed +1",
    "roll xyzzy-traitor aim",
    "roll brick speed vs xyzzy-sniper speed --note xyzzy-sneaking",
    "roll brick speed vs good --amend",
    "attack zip xyzzy-sniper --dice total:-9",
    "karma succeed zip",
    "attack baron shade --with xyzzy-blade --discipline xyzzy-trade",
    "attack shade baron --defense-discipline xyzzy-trade",
    "fight next",
    "effect xyzzy-sniper xyzzy-prone -1",
    "round brick=xyzzy-ninja-1 zip=baron --redirect zip=xyzzy-sniper",
    "power xyzzy-sniper xyzzy-smoke --gives defense=+1",
    "round xyzzy-sniper:xyzzy-smoke=xyzzy-traitor baron:xyzzy-ray=t1 --dice baron=total:30",
    "round baron:xyzzy-blade=xyzzy-traitor --kind baron=xyzzy-kind --cover t2=xyzzy-traitor",
    "power xyzzy-sniper Aura --gives all=+1",
    "use xyzzy-sniper aura brick",
    "fight side xyzzy-sniper ally",
    "fight remove xyzzy-ninja-2",
    "karma set 0 0",
    "session end",
]


def _name(kind, field):
    owner = next(one for one in kind.__mro__ if field.name in vars(one).get("__annotations__", ()))
    return f"{owner.__name__}.{field.name}"


def _types_in(hint):
    parts = () if get_origin(hint) is Literal else get_args(hint)
    return [leaf for part in parts for leaf in _types_in(part)] or [hint]


def text_fields(kind):
    """Those of a dataclass, and of every dataclass inside it."""
    hints = get_type_hints(kind)
    for field in fields(kind):
        for leaf in _types_in(hints[field.name]):
            if leaf is str:
                yield _name(kind, field)
            elif is_dataclass(leaf):
                yield from text_fields(leaf)


def fields_with_a_secret(value, name=None):
    if is_dataclass(value):
        for field in fields(value):
            yield from fields_with_a_secret(getattr(value, field.name), _name(type(value), field))
    elif isinstance(value, Mapping | tuple | list | frozenset):
        for part in value.items() if isinstance(value, Mapping) else value:
            yield from fields_with_a_secret(part, name)
    elif isinstance(value, str) and SECRET in value.lower():
        yield name


def edit_by_hand(gm, key, **changes):
    sheet = json.loads(gm.sheet(key).read_text(encoding="utf-8"))
    gm.sheet(key).write_text(json.dumps(sheet | changes), encoding="utf-8")


def printed(gm, *lines):
    runs = [gm.run(line) for line in lines] + [gm.run(f"--json {line}") for line in lines]
    assert [run.err or run.out for run in runs if run.code] == []
    return "".join(run.out + run.err for run in runs)


def exported(gm, folder):
    """The files alone, since the GM is told on the side who was left out."""
    for form in FORMATS:
        gm(["export", "--all", "--players", "--format", form, "--output", folder / "handout"])
        yield (folder / "handout").read_text(encoding="utf-8")


def plant_by_hand(gm, tmp_path):
    """What `PLANTING` takes for granted."""
    (tmp_path / "here" / "newcomer.txt").write_text(IMPORTED, encoding="utf-8")
    edit_by_hand(gm, "mira", gm_notes="xyzzy-by-hand")
    edit_by_hand(
        gm,
        "baron",
        disciplines={"xyzzy-fencer": "Student"},
        attacks=[{"label": "xyzzy-blade", "discipline": "xyzzy-fencer"}],
        defense={"discipline": "xyzzy-fencer"},
        powers=[{"name": "xyzzy-edge", "bonuses": {"xyzzy-blade": 1}}],
    )
    edit_by_hand(
        gm,
        "thug",
        disciplines={"xyzzy-goon": "Student", "Brawler": "Student"},
        prices={"xyzzy-goon": 1},
    )


@pytest.mark.slow
def test_no_secret_reaches_any_view(gm, tmp_path):
    plant_by_hand(gm, tmp_path)
    for line in (
        "fight start xyzzy-slip --new aim=great --hidden",
        "fight reveal xyzzy-slip",
        "undo 2",
    ):
        gm(line)
    gm("roll zip speed --note xyzzy-withdrawn")
    gm("undo --roll")
    live, afterward = [], []

    def play(steps):
        for step in steps:
            for line in step.split("; "):
                gm(f"{line} --seed 1")
            live.append(printed(gm, "status --players"))
            afterward.append(gm.text("log --markdown"))

    # These are rightly public until they are undone, and an open stream might catch that moment.
    play(step for step in PLANTING if "xyzzy-undone" in step)
    with Served(gm.root) as served, served.open("events") as stream:
        play(step for step in PLANTING if "xyzzy-undone" not in step)
        wizard = open_worksheet(Context(str(gm.root)), ["zip"], None, force=False)
        powers = (replace(p, gm_text="xyzzy-wizard") for p in wizard.character.powers)
        wizard.revise(powers=tuple(powers), gm_notes="xyzzy-wizard-notes")
        wizard.save()
        gm("karma set 0 9")
        while (table := next_table(stream))["black"] != 9:
            live.append(json.dumps(table))
        for path in (*FILES, "table.json"):
            with served.open(path) as response:
                live.append(response.read().decode() + str(response.headers))
        live += served.stop()[1:]
    shown = ("shade", "brick", "zip", "borin", "mira", "newcomer", "baron", "sigrun", "ogre")
    live.append(printed(gm, "status --players", *(f"show {name} --players" for name in shown)))
    live += exported(gm, tmp_path)
    afterward.append(printed(gm, "log --markdown --session 1", "log xyzzy-sniper --markdown"))

    assert re.findall(f".{{0,60}}(?:{SECRET}|{FOR_THE_RECAP})", "\n".join(live), re.I) == []
    assert re.findall(f".{{0,60}}{SECRET}", "\n".join(afterward), re.I) == []
    assert all(told in live[-1] for told in ("Deafens", "Vibrates", "Soars", "Polite.", "Reeks"))
    assert FOR_THE_RECAP in afterward[-1] and "Stranger" in afterward[-1]

    with open_campaign(Context(str(gm.root))) as campaign:
        sheets = [one for _, one in campaign.sheets()]
        entries = [logged.entry() for logged in campaign.files.log()]
    of_sheets = {name for game in GAMES for name in text_fields(rules_of(game).character)}
    everywhere = {*of_sheets, *text_fields(Entry)} - FIXED_WORDS - FROM_A_PROMPT
    assert everywhere - set(fields_with_a_secret([sheets, entries])) == set()
    seen_pcs = [one for one in sheets if one.pc and SECRET not in one.name]
    assert of_sheets - FIXED_WORDS - set(fields_with_a_secret(seen_pcs)) == PUBLIC_ON_A_PC

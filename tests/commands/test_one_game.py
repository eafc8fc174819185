"""Help, rules, completion and errors speak of the campaign's games, and the rest still works."""

import ast
import json
import re
import shlex
import shutil

import pytest

from gmtool.cli.games import guide
from gmtool.cli.games.guide import first_with, guide_to, recast
from gmtool.cli.help import examples
from gmtool.cli.registry import COMMANDS, option_names
from gmtool.cli.table_prompt.meaning import offers
from gmtool.core.games.registry import GAMES
from gmtool.render.rules import RULINGS, topics
from tests.gm import PROJECT, Gm
from tests.prompt.test_completer import bugs_are_raised, tab  # noqa: F401
from tests.terminal import Terminal

OWN_WORDS = {
    "superfudge": "karma bowl coin head discipline perk budget Speed Toughness brawn brains "
    "shade brick zip baron t1 t3",
    "fudge": "skill odf ddf graze corvin ysolde petra troll brigand",
    "ll": "bleed class background fumble dex borin mira fenn grimsel",
}
COMBAT_WORDS = "attack wound fight round power defense blow tactics gift"


def commands_of(game):
    return [name for name in COMMANDS if first_with([game], name)]


def strays(game, text):
    """Other games' words, in sentences that don't name a game."""
    words = [word for other in GAMES if other != game for word in OWN_WORDS[other].split()]
    words += [] if GAMES[game].combat else COMBAT_WORDS.split()
    sentences = re.split(r"\n|(?<=\.) ", text)
    return [
        sentence
        for sentence in sentences
        if re.search(rf"\b({'|'.join(words)})s?\b", sentence, re.IGNORECASE)
        and not re.search("SuperFudge|Labyrinth Lord", sentence)
    ]


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    """For each game, a campaign with that game's samples and no others."""
    found = {game: Gm(tmp_path_factory.mktemp(game)) for game in GAMES}
    for game, gm in found.items():
        gm(f"init --game {game} --samples")
        for sheet in (gm.root / "characters").iterdir():
            if json.loads(sheet.read_bytes())["game"] != game:
                gm(["remove", sheet.stem])
    return found


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def table(campaigns, game, tmp_path):
    return Gm(shutil.copytree(campaigns[game].root, tmp_path / "table"))


@pytest.fixture
def wide(monkeypatch):
    """So that no sentence is wrapped."""
    monkeypatch.setenv("COLUMNS", "1000")


def test_no_help_or_rule_has_another_games_words(table, game, wide):
    lines = ["status", "--help", *(f"{name} --help" for name in commands_of(game))]
    lines += ["rules", *(f"rules {topic}" for topic in topics([game]))]
    assert strays(game, "".join(map(table.text, lines))) == []


def test_no_completion_has_another_games_words(table, game):
    lines = [[], ["help"], ["rules"], ["config"], *(name.split() for name in commands_of(game))]
    offered = [
        f"{offer.text} {offer.about}"
        for before in lines
        for typed in ("", "--")
        for offer in offers(before, typed, str(table.root))
    ]
    assert len(offered) > 100 and strays(game, "\n".join(offered)) == []


MISTAKES = (
    *("roll zip vs zzz", "roll 4dF --dice zzz", "roll 4dF --dice 2/1", "create Bob zzz"),
    *(
        "edit zip",
        "fudge zip zzz",
        "effect zip Dazed --clear",
        "config zzz",
        "rules zzz",
        "show zzz",
    ),
    *("create", "edit", "effect", "fudge", "advance", "remove", "create --like zip"),
)
COMBAT_MISTAKES = (
    *("attack", "attack zip", "wound", "wound zip zzz", "heal", "heal zip zzz", "round", "use"),
    *("fight start", "fight start thug:0", "encounter zzz", "odds attack", "odds duel", "power"),
    *("power zip X --bonus zzz", "power zip X --inflicts =", "tactics", "round zip=baron"),
)


def test_no_common_error_has_another_games_words(table, game):
    lines = MISTAKES + (COMBAT_MISTAKES if GAMES[game].combat else ())
    hints = [table.refused(recast(line, game))["hint"] for line in lines]
    assert strays(game, "\n".join(hints)) == []


def test_short_help_fits_a_screen(table):
    for line in ("--help", "--help --all", *(f"help {name}" for name in COMMANDS)):
        rows = table.text(line).splitlines()
        assert len(rows) <= 23 and max(map(len, rows)) <= 80, line


def test_short_help_fits_a_screen_where_every_game_is_played(gm):
    gm("create Sigrun --skill Sword=great")
    gm("create Tam --class thief")
    for name in COMMANDS:
        assert len(gm.text(f"help {name}").splitlines()) <= 23, name


@pytest.mark.parametrize("game", ["ll"])
def test_a_game_without_fights_is_not_offered_effects_on_them(table):
    assert table.refused("effect borin Dazed -1 --on zzz")["hint"].startswith("Choose from all, S")


def test_a_newcomer_sees_five_commands_and_one_game(empty, game, tmp_path):
    gm = Gm(tmp_path / "new")
    gm(f"init --game {game} --samples")
    text = gm.text("--help")
    assert text.startswith(f"gmtool: a GM's assistant for {GAMES[game].name}\n")
    assert len(re.findall(r"^  \w+ +[A-Z]", text, re.MULTILINE)) == 5
    assert strays(game, text) == []
    assert gm("--help") == empty("--help")


def test_outside_a_campaign_superfudge_leads_even_once_the_practice_one_is_made(empty):
    assert Gm().text("--help") == empty.text("--help")
    Gm()("list")
    assert Gm().text("roll --help") == empty.text("roll --help")


def test_a_second_game_joins_help_when_it_is_played(gm):
    assert "bleed" not in gm.text("--help")
    gm("bleed borin str")
    gm("create Sigrun --skill Sword=great")
    assert "bleed" in gm.text("--help")
    text = gm.text("create --help")
    assert text.index("--discipline") < min(text.index("\nFudge\n"), text.index("\nLabyrinth"))
    assert re.findall("^For .*", gm.text("rules costs"), re.MULTILINE) == [
        "For SuperFudge",
        "For Fudge",
    ]


@pytest.mark.parametrize(
    ("game", "name", "first"),
    [
        ("fudge", "create", "--skill"),
        ("fudge", "attack", "--difficulty"),
        ("ll", "edit", "--class"),
    ],
)
def test_the_games_own_options_come_first(table, name, first):
    assert table.text(f"help {name}").split("\nOptions\n")[1].split()[0] == first
    assert tab(table, f"{name} --")[0] == first


def test_all_and_json_leave_nothing_out(table, empty):
    for name in ("roll", "create", "attack", "round"):
        labels = table(f"{name} --help")["options"]
        assert labels.keys() == empty(f"{name} --help")["options"].keys()
        whole = table.text(f"{name} --help --all")
        assert whole == table.text(f"help --all {name}") and all(label in whole for label in labels)
    assert len(re.findall(r"^R\d+\.", table.text("rules rulings --all"), re.M)) == len(RULINGS)
    assert len(table("rules rulings")["text"]) == len(RULINGS)


@pytest.mark.parametrize(
    ("game", "line", "whose"),
    [
        ("fudge", "rules karma", "SuperFudge"),
        ("fudge", "rules R11", "SuperFudge"),
        ("fudge", "help karma", "SuperFudge"),
        ("superfudge", "help bleed", "Labyrinth Lord"),
        ("superfudge", "rules experience", "Fudge"),
        ("ll", "help attack", "SuperFudge and Fudge"),
    ],
)
def test_another_games_page_says_whose_it_is(table, line, whose):
    assert table.text(line).startswith(f"For {whose}, which this campaign doesn't use\n")


@pytest.mark.parametrize("game", ["fudge"])
def test_fudge_has_its_own_costs_and_still_takes_other_games_words(table):
    assert table.text("rules costs") == table.text("rules experience")
    assert table("config budget 22")["value"] == "22"
    assert "1 white" in table.text("karma white")


@pytest.mark.parametrize("game", ["fudge"])
def test_a_prompts_help_is_in_the_games_words(table):
    with Terminal(table.root, "roll party perception --ask") as screen:
        screen.see("Type the dice (++0-, 2, total:7)")
    table("fight start party brigand:2")
    with Terminal(table.root, "round") as screen:
        screen.see("b1,b2=ysolde")


def test_help_survives_files_that_cannot_be_read(gm):
    whole = gm.text("--help")
    gm.sheet("zip").write_text("{")
    gm.sheet("brick").write_text('{"game": []}')
    (gm.root / "gmtool.json").write_text("[")
    assert gm.text("--help") == whole


FIGHT = "fight start party baron thug:5"
SET_UP = {
    "karma succeed": ["karma white", "roll brick aim vs superb --dice 0"],
    "karma fail": ["karma black", "roll shade aim"],
    "encounter": ["encounter docks thug:1"],
    "undo": ["count chase 1"],
    "redo": ["count chase 1", "undo"],
    **{name: [FIGHT] for name in COMMANDS if name.startswith("fight ") and name != "fight start"},
    **{name: [FIGHT] for name in ("round", "tactics", "odds fight")},
}
OWN_SET_UP = {
    "superfudge": {
        "session end": ["karma set 5 0"],
        "advance": ["edit shade --points 3"],
        "count": ["count shade bullets 12/12"],
        "fudge": ["count zip luck 1", "attack zip baron"],
    },
    "fudge": {
        "advance": ["edit corvin --points 9"],
        "count": ["count ysolde arrows 12/12"],
        "fudge": ["count petra luck 1", "attack petra troll"],
    },
    "ll": {
        "count": ["count borin hp 18/18"],
        "fudge": ["count mira luck 1", "roll mira int vs superb --dice 0"],
        "effect": ["effect borin Blinded -2"],
    },
}
# These wait for a person or read her files. Their own tests run them.
NOT_RUN = ("play", "screen", "completion", "import", "--watch", "free", "allow", "deny")
EXAMPLES = [
    (game, name, example)
    for game in GAMES
    for name in commands_of(game)
    for example in examples(name, game)
    if not set(example.split()) & set(NOT_RUN)
]


@pytest.mark.parametrize(("game", "name", "example"), EXAMPLES)
def test_each_games_examples_run(table, game, name, example):
    for line in (SET_UP | OWN_SET_UP[game]).get(name, ()):
        table(recast(line, game))
    ran = table.run(shlex.split(example.partition(">")[0], comments=True)[1:])
    assert ran.code == 0, ran.err


def test_a_guide_names_only_what_exists():
    """A guide rewords by phrase, so it must follow when the usual wording changes."""
    texts = [
        " ".join(node.value.split())
        for path in (PROJECT / "gmtool").rglob("*.py")
        if path.name != "guide.py"
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    written = "\n".join(texts)
    flags = {flag for name in COMMANDS for flag in option_names(name)}
    own_flags = {f"{name} {flag}" for name in COMMANDS for flag in option_names(name)}
    phrases = [*guide.HINTS_WITH_A_CAST, *guide.COMBAT_HINTS_WITH_A_CAST]
    for own in map(guide_to, GAMES):
        assert {*own.has, *own.first_options, *own.examples} <= {*COMMANDS, *flags, *own_flags}
        phrases += [*own.phrases, *own.hints]
    # These two are put together as the error is raised.
    written += "+4, succeed or wound. Choose from all, attack, defense, offense, Strength"
    assert [phrase for phrase in phrases if phrase.strip() not in written] == []

"""What Labyrinth Lord alone has, and its examples and wording."""

from gmtool.cli.games.guide import HINTS_WITHOUT_COINS, PHRASES_WITHOUT_COINS, Guide

GUIDE = Guide(
    start_with=("roll", "create", "bleed", "count", "show"),
    has=("bleed", "--class", "--level", "--background", "roll --scale", "odds --scale"),
    first_options=("--class", "--level", "--background", "--scale"),
    cast={"shade": "borin", "brick": "fenn", "zip": "mira", "baron": "grimsel", "Baron": "dwarf"},
    examples={
        "roll": (
            "roll borin int class vs good",
            "roll fenn dex vs grimsel wis --dice ++0-",
            'roll 2d6+1 --note "reaction"',
            "roll d20 under 13",
        ),
        "create": (
            "create Tam --class thief --level 2 dex=16",
            "create Guard --npc --class fighter",
        ),
        "effect": ("effect borin Blinded -2", "effect borin Blinded --clear"),
        "odds": ("odds borin str class vs good", "odds 4d6kh3 vs 15"),
        "edit": ("edit borin str=16 --level 5", "edit mira --rename Mirabel"),
        "advance": ("advance borin level",),
        "import": ("import characters/mira.json --dry-run --replace",),
        "count": ("count borin hp 18/18", "count borin hp -1d6", "count chase 0/5"),
        "rules": ("rules ll", "rules R22"),
        "fudge": ("fudge mira +1", "fudge mira succeed"),
        "session end": ("session end",),
        "init": ("init tuesdays --game ll --samples",),
        "config": ("config method 3d6", "config players-roll on"),
    },
    phrases={
        **PHRASES_WITHOUT_COINS,
        "Fights": "In play",
        "TRAIT [DISCIPLINE]": "ABILITY [class | background]",
        "Attributes left out are Fair, and scores": "Scores",
        "an unhurt copy": "a copy",
        "a roll, an attack, a duel or a fight": "a roll",
        "attack, defense, an attribute, or all": "An ability, or all",
        ", and can't fight": "",
        "the fight, or the party,": "the party",
        "the party, the fight and": "the party and",
        "Spend points on a raise, or list the raises.": "Take a character up a level.",
        "An unknown TRAIT is a new discipline or skill. For --cost, naming a fault buys it off, "
        "and naming a power puts the points on it. With no TRAIT, it lists the raises and asks "
        "which to buy.": "The TRAIT is level. edit changes a score.",
        ", and give out points": "",
        " [NAME=POINTS...]": "",
        "Alone, it asks for each PC's share.": "The log's next recap starts here.",
        " on her latest roll, or on a wound": " on her latest roll",
        "dice, succeed for an unopposed check, or wound to lower her worst wound a level": "dice, "
        "or succeed for an unopposed check",
        "+4; wins an unopposed check; or lowers her worst wound to the next free box below, if "
        "there is one": "+4; or wins an unopposed check",
        ", with the fights summed up": "",
        "each roll and blow": "each roll",
        "no wounds, bleeds or effects": "no bleeds or effects",
        "have no coins, karma or wound track": "have no wound track",
    },
    hints={
        **HINTS_WITHOUT_COINS,
        "wound NAME LEVEL": "count NAME hp -N",
        "heal NAME --weeks N": "count NAME hp +N",
        "fight add NAME, or create": "create",
        "tactics, which shows the order of announcing": "roll 2x1d6, a die for each side",
        'Try: create "The Shade" aim=great': 'Try: create "Old Tam" --class thief dex=16',
        "Try: create Sniper --like thug": "Try: create Guard --like grimsel",
        "+4, succeed or wound": "+4 or succeed",
        "Choose from all, attack, defense, offense, Strength": "Choose from all, Strength",
        "her name. For a fight's odds, use odds duel or odds fight.": "her name.",
        "Try: advance shade": "Try: advance borin level",
        "Try: effect shade Blinded -2 --on attack --rounds 2": "Try: effect borin Blinded -2",
        "TRAIT=VALUE, --discipline, --drop,": "ABILITY=SCORE, --class, --level,",
    },
)

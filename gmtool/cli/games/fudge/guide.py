"""What Fudge alone has, and its examples and wording."""

from gmtool.cli.games.guide import COMBAT, HINTS_WITHOUT_COINS, PHRASES_WITHOUT_COINS, Guide

GUIDE = Guide(
    start_with=("roll", "create", "attack", "wound", "fudge"),
    has=(
        *COMBAT,
        *("--skill", "--defense-skill", "--difficulty", "--odf", "--ddf", "--scale"),
        "--surprise",
        *("roll --new", "odds --new", "create --new", "edit --new"),
    ),
    first_options=("--skill", "--difficulty", "--scale"),
    cast={
        **{"shade": "corvin", "brick": "ysolde", "zip": "petra", "baron": "troll"},
        **{"Baron": "troll", "thug": "brigand"},
        **{f"t{number}": f"b{number}" for number in range(1, 6)},
    },
    examples={
        "roll": (
            "roll ysolde tracking -1 vs good",
            'roll 4dF+2 --note "climb the wall"',
            "roll ysolde stealth vs troll perception --dice ++0-",
            "roll party perception vs fair",
        ),
        "create": (
            "create Owl agility=good --skill Bow=great --attack bow=Bow,3,ranged",
            "create Ogre --npc --scale 3 --skill Club=good",
            "create Sniper --like brigand --skill Bow=great",
        ),
        "attack": (
            "attack corvin troll",
            "attack corvin troll --dice 2 --defense-dice -1 --tactics +2",
            "attack ysolde troll --difficulty good",
        ),
        "fight add": ("fight add brigand:2 --hidden", "fight add guard:3 --new strength=good"),
        "round": (
            "round corvin=b1 troll=corvin b3,b4=petra",
            "round ysolde:bow=troll --difficulty ysolde=good --dice ysolde=++0-",
        ),
        "use": ("use petra", "use petra poultice corvin"),
        "odds": ("odds ysolde tracking vs good", "odds ysolde stealth vs troll perception"),
        "odds attack": ("odds attack corvin troll", "odds attack ysolde troll --difficulty good"),
        "edit": (
            "edit corvin willpower=good --skill Riding=fair",
            "edit petra --rename Piet --drop Medicine",
        ),
        "power": (
            'power petra Blur --text "Hard to see" --bonus defense=+1',
            "power petra Bind --attack Hexes --vs strength --inflicts Held=out",
            'power corvin Fury --bonus odf=+2 --rounds 2 --when "ends: Spent=-1"',
            "power troll knitting --off",
        ),
        "advance": ("advance corvin", "advance corvin shield"),
        "import": ("import characters/brigand.json --dry-run --replace",),
        "count": ("count chase 0/5", "count ysolde arrows 12/12", "count ysolde arrows -1"),
        "init": ("init tuesdays --game fudge --samples",),
        "config": ("config attributes Body,Mind,Soul", "config players-roll on"),
    },
    phrases={
        **PHRASES_WITHOUT_COINS,
        " [DISCIPLINE]]": "]",
        "ATTRIBUTE[,DISCIPLINE][,+WEAPON]": "SKILL[,ODF][,ranged|thrown]",
        "A surprise blow, with Speed.": "A shot that its target doesn't dodge.",
        "[DISCIPLINE][,+ARMOR]": "TRAIT[,DDF]",
        "Drop a discipline": "Drop a skill",
        "a new discipline or skill": "a new skill",
        ", and scores left out are rolled": ", and skills Poor",
        "all, attack, defense, an attribute or an attack": "all, attack, defense, odf, ddf, a "
        "trait or an attack",
        "unspent Fudge points, or experience": "unspent experience",
        ", and a fumble loses": "",
        " No budget binds it.": "",
        " Experience given at session end doesn't come out of the bowl.": "",
        "price in Fudge points": "price",
        "no wounds, bleeds or effects": "no wounds or effects",
        " Karma forces it as it would a wound.": "",
        "against R16's defense, or against the attribute - 2": "as R44 says",
        ", spends no Speed, and karma can't change it": "",
        "the margin (in Fudge, the damage)": "the damage",
        ", or lessen the wound that karma forces": "",
    },
    hints={
        **HINTS_WITHOUT_COINS,
        "tactics, which shows the order of announcing": "round, in which all blows land together",
        'Try: create "The Shade" aim=great': 'Try: create "Old Tam" --skill Bow=great',
        "TRAIT=VALUE, --discipline, --drop": "TRAIT=VALUE, --skill, --drop",
        "Try: --like brick:stone": "Try: --like troll:knitting",
        "Weakened=-2:brawn, Held=out": "Weakened=-2:strength, Held=out",
        "as in t3 for Thug 3": "as in b3 for Brigand 3",
        "A copy's NAME is as in t3.": "A copy's NAME is as in b3.",
        "give their numbers (t1,t2)": "give their numbers (b1,b2)",
    },
)

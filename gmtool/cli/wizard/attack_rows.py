"""What the list of stored attacks is like in any game."""

from collections.abc import Callable, Iterable, Sequence

from gmtool.cli.wizard.form import Action, Field, Row, check_unique, unused
from gmtool.cli.wizard.worksheet import Worksheet
from gmtool.core.combat.attacks import Attack
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import F
from gmtool.core.text.names import clean_name, same_name
from gmtool.core.text.phrases import present

LABEL_WIDTH = 18


def free_label(hero: Combatant, text: str, own: Attack | None = None) -> str:
    """A label that none of her attacks has, but for `own`."""
    label = clean_name(text, "An attack's label")
    check_unique(label, (other.label for other in hero.attacks if other != own))
    if name := same_name(label, (power.name for power in hero.powers if power.attack)):
        message = f"Her power {name} has an attack of that name."
        raise GmError("duplicate_name", message, "Use another label.")
    return label


def new_attack_row(
    sheet: Worksheet[F], read: Callable[[str], Attack], labels: Iterable[str], plain: str
) -> Row:
    """`labels` are suggested, and `plain` says what she uses with no attack stored."""
    hero = sheet.character

    def add(text: str) -> None:
        attack = read(text)
        free_label(hero, attack.label)
        sheet.revise(attacks=(*hero.attacks, attack))

    told = "The first attack is the usual one." if hero.attacks else f"With none, she uses {plain}."
    if hero.usual:
        told = f"The usual one is that of her power {hero.usual}."
    field = Field(
        "",
        add,
        f"A word to call the attack by. {told}",
        suggestions=unused(labels, (attack.label for attack in hero.attacks)),
        blank="add an attack",
        width=LABEL_WIDTH,
    )
    return Row("", [field])


def attack_row(
    sheet: Worksheet[F],
    attack: Attack,
    fields: Sequence[Field],
    remove: Callable[[], None],
    remark: str = "",
) -> Row:
    hero = sheet.character
    rest = tuple(other for other in hero.attacks if other != attack)
    usual = attack == hero.attacks[0] and not hero.usual
    promote = Action("t", "make usual", lambda: sheet.revise(attacks=(attack, *rest), usual=""))
    return Row(
        "",
        fields,
        "  ".join(present(remark, "usual" if usual else "")),
        remove=remove,
        actions=[] if usual else [promote],
    )

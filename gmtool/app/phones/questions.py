"""The dice that are asked for now, each with only what its player may know."""

from dataclasses import replace

from gmtool.app.combat.asking import OpenRoll, Question, open_rolls
from gmtool.app.phones.seats import Seating
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.rounds import outnumbered_terms
from gmtool.core.dice.rolls import RollPlan, Term
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Character, Combatant
from gmtool.core.games.rules import rules_of
from gmtool.core.text.names import fold
from gmtool.core.value_class import value_class
from gmtool.store.inbox import RollKind, SentDice, is_on_duty

_TERMS_FROM_HER_SHEET = (
    "weapon",
    "tactics",
    "speed",
    "carry",
    "toughness",
    "armor",
    "effect",
    "wound",
    "experience",
    "level",
    "bleed",
    "size",
    "shot",
)


@value_class
class Speed:
    """What a defense can take of her Speed (R11)."""

    left: int
    carried: int
    usual: int

    @property
    def portions(self) -> range:
        return range(min(0, self.left), max(0, self.left) + 1)


@value_class
class DiceQuestion:
    id: str
    lasting_id: str
    key: str
    kind: RollKind
    title: str
    method: str
    coins: int
    coin_label: str
    terms: tuple[Term, ...]
    targets: tuple[str, ...] = ()
    attacker: str | None = None
    """None for someone who isn't on the players' page."""
    covering: str | None = None
    more: int = 0
    """How many more blows she can see coming."""
    speed: Speed | None = None


def known_terms(plan: RollPlan, character: Character) -> tuple[Term, ...]:
    """The terms that she could work out from her own page.

    That leaves out the GM's modifiers, and whatever tells of the other side, such as a weakness.
    """
    rules = rules_of(character.game)
    attributes = rules.attributes(character)
    # The title is in her question's heading, even if it is a skill that she lacks.
    named = (*attributes, *attributes.values(), *rules.specialties(character), plan.title)
    traits = tuple(filter(None, map(fold, named)))
    powers = character.powers if isinstance(character, Combatant) else ()

    def is_known(term: Term) -> bool:
        if term.kind in ("attribute", "skill"):
            return fold(term.label).startswith(traits)  # An NPC's attack can name one she lacks.
        if term.kind == "power":
            return any(f"{term.label} (".startswith(f"{power.name} (") for power in powers)
        return term.kind in _TERMS_FROM_HER_SHEET

    return tuple(filter(is_known, plan.terms))


class Asking:
    """What the paused round and `roll --ask` are waiting for."""

    def __init__(self, seating: Seating) -> None:
        self.seating, self.campaign = seating, seating.campaign
        self.paused: Question | None = None
        """The paused round's own question, which is the GM's to see."""
        rolls: list[OpenRoll] = []
        self.is_stuck = False
        """A round is paused, and can't go on until a change is undone."""
        try:
            paused = self.campaign.files.paused_round()
            if paused and not paused.dry_run:
                self.paused, rolls = open_rolls(self.campaign)
        except GmError:
            self.is_stuck = True
            self.campaign.files.drop_changes()
        self.questions = [self._question(roll) for roll in rolls]
        checks = seating.inbox.checks
        if checks and is_on_duty(self.campaign.files.root, "asking"):
            self.questions += (
                DiceQuestion(lasting_id=check.id, kind="check", **vars(check)) for check in checks
            )

    def name_in_sight(self, key: str) -> str | None:
        """Her name, if she is on the players' page. A blow that is made brings her into view."""
        for blow in self.paused.blows if self.paused else ():
            for roller in (blow.attacker, blow.defender):
                if roller.key == key and not roller.hidden and self.campaign.seat(key):
                    return roller.name
        return self.seating.name_in_sight(key)

    def _question(self, roll: OpenRoll) -> DiceQuestion:
        need, plan = roll.need, roll.need.plan
        assert self.paused
        assert plan
        assert need.kind != "redirect"
        seen = {self.name_in_sight(key) for key in self.paused.fighters}
        foes_seen = sum(1 for key in need.foes if self.name_in_sight(key))
        question = DiceQuestion(
            roll.id,
            roll.lasting_id,
            need.key,
            need.kind,
            plan.title,
            plan.method or self.paused.exchange.method,
            plan.coins,
            plan.coin_label,
            (*known_terms(plan, need.fighter.character), *outnumbered_terms(foes_seen)),
            tuple(name for name in need.targets if name in seen),
        )
        if need.blow is None:
            return question
        return replace(
            question,
            attacker=self.name_in_sight(need.blow.attacker.key),
            covering=self.name_in_sight(need.blow.covered.key) if need.blow.covered else None,
            more=sum(1 for key in need.coming if self.name_in_sight(key)),
            speed=_speed(need.fighter, need.portion) if need.portions is not None else None,
        )

    def answer_to(self, question: DiceQuestion) -> SentDice | None:
        """The dice that have arrived for it, and are waiting for their turn."""
        held = (sent for sent in self.seating.inbox.dice if sent.state == "held")
        return next((sent for sent in held if sent.lasting_id == question.lasting_id), None)

    @property
    def unanswered(self) -> list[DiceQuestion]:
        """The questions that a phone has yet to answer."""
        settled = {sent.id for sent in self.seating.inbox.dice if sent.kind == "check"}
        return [
            question
            for question in self.questions
            if question.key in self.seating.seated and question.id not in settled
            if not self.answer_to(question)
        ]

    def drop_stale_dice(self) -> None:
        """Dice whose roll is no longer open must never land on it later. This saves nothing."""
        if self.is_stuck:
            return
        still_open = {question.lasting_id for question in self.questions}
        dice = (
            replace(sent, state="dropped")
            if sent.state == "held" and sent.lasting_id not in still_open
            else sent
            for sent in self.seating.inbox.dice
        )
        self.seating.change(dice=tuple(dice))


def _speed(fighter: Fighter, usual: int) -> Speed | None:
    return Speed(fighter.fresh, fighter.carry, usual) if fighter.rules.splits_speed else None

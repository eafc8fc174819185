"""What each phone may see beyond the table: a second allow-list, beside `players.policy`.

A seat's view holds her own plan, questions, dice and offers, and names only those who are on the
players' page. Nothing in it moves when another's plan changes. Nor does it when the GM acts in
secret, unless that makes karma too late.
"""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice

from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.asking import throws_given
from gmtool.app.combat.declaring import turns_left
from gmtool.app.phones.offers import Chance, Reach, lapse_offers
from gmtool.app.phones.plans import (
    Choices,
    Targeting,
    able_to_plan,
    fighters_in_sight,
    is_revealed,
    paused_round,
    plan_questions,
    sent_plans,
)
from gmtool.app.phones.questions import Asking, DiceQuestion
from gmtool.app.phones.seats import Seating
from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.powers import Power
from gmtool.core.combat.wounds import condition
from gmtool.core.dice.methods import Throw
from gmtool.core.dice.rolls import Roll
from gmtool.core.games.characters import Side
from gmtool.core.value_class import value_class
from gmtool.store.history.log import Logged
from gmtool.store.inbox import (
    DiceState,
    Inbox,
    OfferKind,
    OfferState,
    Phone,
    Plan,
    RollKind,
    SentDice,
)

_MOST_SHOWN = 6
_MOST_ENTRIES = 50


@value_class
class Target:
    name: str
    side: Side
    condition: str
    down: bool


@value_class
class PlanQuestion:
    id: str
    key: str
    attacks: tuple[tuple[Attack, bool, int | None], ...]
    """Each from her public sheet, whether it can have several targets, and its uses left."""
    attacks_left: int
    powers: tuple[tuple[Power, Targeting], ...]
    targets: tuple[Target, ...]
    ready: Plan
    sent: Plan | None


@value_class
class OwnResult:
    """Her own dice and total, which the table shows too. Its terms could hold a secret."""

    faces: str
    heads: int | None
    total: int
    rung: str | None


@value_class
class OwnDice:
    id: str
    key: str
    kind: RollKind
    throw: Throw | None
    state: DiceState
    result: OwnResult | None


@value_class
class OwnOffer:
    id: str
    kind: OfferKind
    key: str
    what: str
    how: str
    theirs: bool
    state: OfferState


@value_class
class SeatView:
    keys: tuple[str, ...]
    names: Mapping[str, str]
    """By key: her own PCs, and whoever else she may know of."""
    plan_questions: tuple[PlanQuestion, ...]
    dice_questions: tuple[DiceQuestion, ...]
    plans: tuple[Plan, ...]
    revealed: bool
    unplanned: tuple[str, ...]
    """The keys of her PCs who sent no plan in time, while the GM is declaring the round."""
    dice: tuple[OwnDice, ...]
    """Newest first, as are the offers."""
    chances: tuple[Chance, ...]
    offers: tuple[OwnOffer, ...]


@value_class
class PublicSeats:
    """What seats add to the table, for everyone to see."""

    seated: tuple[str, ...] = ()
    ready: tuple[str, ...] = ()
    waiting: tuple[tuple[str, str], ...] = ()
    """Who owes an answer, and its kind."""
    tactics: Mapping[str, int] | None = None
    """None until they are revealed."""


@value_class
class Views:
    inbox: Inbox
    """As it stands. It is for checking tokens and the key, and never for a phone to see."""
    public: PublicSeats
    seats: Mapping[str, SeatView]
    """By the hash of each phone's token."""


def _own_result(roll: Roll) -> OwnResult:
    faces = "".join(term.faces.replace(" ", "") for term in roll.terms if term.kind == "dice")
    heads = next((term.value for term in roll.terms if term.kind == "coins"), None)
    return OwnResult(faces, heads, roll.total, roll.rung)


def _is_news(logged: Logged) -> bool:
    return not logged.undone and not any(roller.hidden for roller in logged.entry().rollers)


class _Viewer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.seating = campaign, Seating(campaign)
        self.asking = Asking(self.seating)
        self.reach = Reach(self.asking)
        self.asking.drop_stale_dice()
        lapse_offers(self.asking, self.reach)
        self.plans, self.planning = sent_plans(self.seating), plan_questions(self.seating)
        self.turns = {turn.key: turn for turn in turns_left(campaign)} if self.planning else {}
        self.unanswered = self.asking.unanswered
        concerned = [*self.seating.seated, *(roll.key for roll in self.reach.rolls)]
        concerned += (offer.key for offer in self.seating.inbox.offers)
        concerned += fighters_in_sight(campaign) if campaign.fight else ()
        self.names = {key: name for key in concerned if (name := self.asking.name_in_sight(key))}

    def _plan_question(self, question_id: str, key: str) -> PlanQuestion:
        choices = Choices(self.seating, key)
        targets = []
        for other in choices.others:
            fighter = choices.fighters[other]
            in_words, down = condition(fighter.character.wounds), other not in choices.standing
            targets.append(Target(fighter.name, fighter.side, in_words, down))
        left = {power.name: power.left for power in choices.fighter.character.powers}
        attacks = [
            (attack, choices.can_attack(attack.label, 2), left.get(attack.label))
            for attack in choices.attacks
        ]
        return PlanQuestion(
            question_id,
            key,
            tuple(attacks),
            max(choices.fighter.attacks_left, 0),
            tuple(choices.powers),
            tuple(targets),
            choices.ready_plan(self.turns.get(key)),
            self.plans.get(key),
        )

    @cached_property
    def _actions(self) -> list[Logged]:
        """The latest rolls, attacks and rounds that weren't secret, oldest first."""
        actions = (logged for logged in self.campaign.files.log() if logged.action)
        return [*islice((logged for logged in actions if not logged.secret), _MOST_ENTRIES)][::-1]

    def _state_now(self, sent: SentDice) -> DiceState | None:
        """`back` and `undo` drop dice that were used. None once there is newer word of her."""
        if sent.state == "held":
            return sent.state
        if len(self._actions) == _MOST_ENTRIES and sent.after < self._actions[0].id:
            return None
        since = [own for own in self._actions if own.id > sent.after and sent.key in own.who]
        if any(map(_is_news, since if sent.state == "dropped" else since[1:])):
            return None
        if since and since[0].undone:
            return "dropped"
        if since:
            is_asked_anew = any(asked.key == sent.key for asked in self.unanswered)
            return None if is_asked_anew else sent.state
        if sent.kind == "check" or self.asking.is_stuck:
            return sent.state
        paused = self.asking.paused
        stands = paused and throws_given(paused.exchange, sent.key, sent.kind) > sent.place
        return sent.state if stands else "dropped"

    def seat(self, phone: Phone) -> SeatView:
        inbox = self.seating.inbox
        own = {key: self.seating.seated[key] for key in phone.keys if key in self.seating.seated}
        dice = [
            OwnDice(
                sent.id,
                sent.key,
                sent.kind,
                sent.throw,
                state,
                _own_result(sent.roll) if sent.roll and state != "dropped" else None,
            )
            for sent in reversed(inbox.dice)
            if sent.key in own and (state := self._state_now(sent))
        ]
        offers = [
            OwnOffer(made.id, made.kind, made.key, made.what, made.how, made.theirs, made.state)
            for made in reversed(inbox.offers)
            if made.token == phone.token
        ]
        planning = self.planning.items()
        is_declaring = is_revealed(self.seating) and not self.asking.paused
        unplanned = set(able_to_plan(self.seating)) - set(self.plans) if is_declaring else set()
        return SeatView(
            keys=tuple(own),
            names=self.names | own,
            plan_questions=tuple(self._plan_question(*ask) for ask in planning if ask[1] in own),
            dice_questions=tuple(asked for asked in self.unanswered if asked.key in own),
            plans=tuple(plan for key, plan in self.plans.items() if key in own),
            revealed=is_revealed(self.seating),
            unplanned=tuple(key for key in own if key in unplanned),
            dice=tuple(dice[:_MOST_SHOWN]),
            chances=tuple(self.reach.chances(phone)),
            offers=tuple(offers[:_MOST_SHOWN]),
        )

    def _tactics(self) -> dict[str, int] | None:
        """As the plans have them, or as the GM has overridden them once the round is declared."""
        if not is_revealed(self.seating):
            return None
        tactics = {key: plan.tactics for key, plan in self.plans.items()}
        if paused := paused_round(self.campaign):
            for key in self.seating.seated:
                if self.campaign.seat(key):
                    fighter = paused.steps[-1].as_ordered(key, self.campaign.fighter(key))
                    tactics[key] = fighter.stance.tactics
        return {self.names[key]: value for key, value in tactics.items() if key in self.names}

    def public(self) -> PublicSeats:
        seated = [key for key in self.seating.seated if key in self.names]
        owed = [(key, "plan") for key in self.planning.values() if key not in self.plans]
        # A blow from hiding isn't told until it is made, so nor is the defense against it.
        owed += (
            (asked.key, asked.kind)
            for asked in self.unanswered
            if asked.kind != "defense" or asked.attacker
        )
        is_ignored = not is_revealed(self.seating) and paused_round(self.campaign)
        ready = [] if is_ignored else [key for key in seated if key in self.plans]
        return PublicSeats(
            seated=tuple(self.names[key] for key in seated),
            ready=tuple(self.names[key] for key in ready),
            waiting=tuple(
                dict.fromkeys((self.names[key], how) for key, how in owed if key in seated)
            ),
            tactics=self._tactics(),
        )


def views(campaign: Campaign) -> Views:
    """Every phone's view. It only reads, so the campaign needn't be locked."""
    viewer = _Viewer(campaign)
    inbox = viewer.seating.inbox
    return Views(
        inbox, viewer.public(), {phone.token: viewer.seat(phone) for phone in inbox.phones}
    )

"""What fighters do in a round: as declared, as the GM is offered (R39), or as before (R37)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from math import inf
from operator import itemgetter
from typing import Literal

from gmtool.app.campaign.naming import OPPOSED, Named, leave_out, standing_keys
from gmtool.app.campaign.opened import Campaign
from gmtool.app.combat.exchanges import fighters_for
from gmtool.core.combat.attacks import Attack
from gmtool.core.combat.exchange import Exchange, Strike, Target, ready_fighters
from gmtool.core.combat.fight import LastAttack, Seat
from gmtool.core.combat.fighters import Fighter
from gmtool.core.combat.legality import ready_attack
from gmtool.core.combat.using import Use
from gmtool.core.combat.wounds import is_down
from gmtool.core.dice.ladder import rung_word
from gmtool.core.errors import GmError
from gmtool.core.games.characters import Combatant
from gmtool.core.games.rules import combat_rules
from gmtool.core.value_class import value_class


@value_class
class Declared:
    strikes: tuple[Strike, ...] = ()
    uses: tuple[Use, ...] = ()
    skips: tuple[str, ...] = ()
    """Those who are to make no attack."""

    def __add__(self, more: "Declared") -> "Declared":
        return Declared(self.strikes + more.strikes, self.uses + more.uses, self.skips + more.skips)

    @property
    def settled(self) -> set[str]:
        """Those whose attacks it states, even as none."""
        return {*self.skips, *(strike.attacker for strike in self.strikes)}


def new_exchange(
    campaign: Campaign, kind: Literal["attack", "round"], declared: Declared, in_fight: bool
) -> Exchange:
    """What is declared, under the campaign's settings and with no orders yet."""
    settings = campaign.settings
    round_end = in_fight and settings.round_end
    seed = campaign.dice.seed
    exchange = Exchange(kind, declared.strikes, seed, {}, in_fight, settings.method, round_end)
    return replace(exchange, uses=declared.uses, graze=settings.graze)


def means_of(character: Combatant) -> list[str]:
    """The names of a character's attacks and powers."""
    attacks = character.attacks or (combat_rules(character).plain_attack,)
    names = [attack.label for attack in attacks] + [power.name for power in character.powers]
    return list(dict.fromkeys(names))


def recipients(campaign: Campaign, targets: Iterable[Named]) -> tuple[str, ...]:
    """Whom a power is used on. A crowd's fallen count, since they may need it most."""
    keys: list[str] = []
    for named in targets:
        keys += named.keys if named.is_crowd else standing_keys(campaign, named)
    return tuple(dict.fromkeys(keys))


def _foes_among(standing: Mapping[str, Fighter], fighter: Fighter) -> list[str]:
    side = OPPOSED.get(fighter.side)
    return [key for key, foe in standing.items() if foe.side == side and not foe.stance.hidden]


def _aimed(campaign: Campaign, attacker: str, targets: Sequence[Named]) -> tuple[Target, ...]:
    aimed: list[Target] = []
    for named in targets:
        if named.is_crowd:
            aimed += [(key,) for key in standing_keys(campaign, named) if key != attacker]
        else:
            aimed.append(named.keys)
    return tuple(aimed) or ((attacker,),)


def is_attack(character: Combatant, means: str) -> bool:
    """Whether naming it with no target would leave an attack half declared."""
    power = character.power(means)
    if power is None:
        return True
    if power.form:
        return False
    stored = any(attack.label == means for attack in character.attacks)
    return bool(power.attack) or (stored and not power.lasts)


def declare(campaign: Campaign, key: str, means: str | None, targets: Sequence[Named]) -> Declared:
    """One fighter's attack or power, by its name. With none named, it is her usual attack."""
    character = campaign.fighter(key).character
    power = character.power(means) if means else None
    stored = any(attack.label == means for attack in character.attacks)
    if means and not targets and is_attack(character, means):
        hint = f'Say whom it is aimed at, as in "{character.name}:{means}=TARGET".'
        raise GmError(
            "usage", f"{character.name}'s {means} is an attack, and needs a target.", hint
        )
    if power and not (targets and (power.attack or power.form or stored)):
        return Declared(uses=(Use(key, power.name, recipients(campaign, targets)),))
    strike = Strike(key, _aimed(campaign, key, targets), means)
    if not (power and power.form):
        return Declared((strike,))
    shape = Use(key, power.name, to_attack=True)
    return Declared((strike if power.attack else replace(strike, attack=None),), (shape,))


def _is_same_attack(character: Combatant, label: str | None, other: str | None) -> bool:
    usual = combat_rules(character).find_attack(character, None).label
    return (label or usual) == (other or usual)


def kept_difficulty(campaign: Campaign, key: str, label: str | None) -> int | None:
    """The difficulty that this attack of hers had, when she last attacked (R58)."""
    seat, character = campaign.seat(key), campaign.combatant(key)
    attacks = seat.attacks if seat else ()
    same = (last for last in attacks if _is_same_attack(character, label, last.label))
    return next((last.difficulty for last in same), None)


def with_difficulties_kept(campaign: Campaign, declared: Declared) -> Declared:
    strikes = (
        replace(strike, difficulty=kept_difficulty(campaign, strike.attacker, strike.attack))
        for strike in declared.strikes
    )
    return replace(declared, strikes=tuple(strikes))


def difficulty_words(character: Combatant, difficulty: int | None) -> str:
    """As an answer in the dialogue gives it: `vs Good`. Empty with no difficulty."""
    if difficulty is None:
        return ""
    return f"vs {rung_word(difficulty, combat_rules(character).own_ladder(character))}"


def able_attackers(campaign: Campaign, named: Named) -> list[str]:
    """Those meant as attackers. A group leaves out whoever is down or out, while others can act."""
    keys = standing_keys(campaign, named)
    free = [key for key in keys if not campaign.get(key).out]
    if not (free and named.group):
        return keys
    leave_out(campaign, [key for key in keys if key not in free], "out")
    return free


@value_class
class Turn:
    """One attack, not yet declared."""

    key: str
    name: str
    mob: str | None = None
    targets: Mapping[str, str] = field(default_factory=dict)
    """Those on offer, key to name. A hidden fighter has none, since a blow would reveal her."""
    attack: str | None = None
    """The label on offer, unless it is her usual attack."""
    nth: int = 0
    at_foes: bool = False
    """The offer is an area attack at all her foes."""
    difficulty: int | None = None
    """The one that the shot on offer had before, which `versus` has in words (R58)."""
    versus: str = ""
    fallback: str = ""
    """Where she can't repeat her last attack, what follows her name to say so."""

    @property
    def strike(self) -> Strike:
        targets = tuple((key,) for key in self.targets)
        return Strike(self.key, targets, self.attack, self.difficulty)


class _Offers:
    """Works out the attack to offer each fighter, after those that `exchange` declares.

    An exchange that the round would refuse is refused here.
    """

    def __init__(self, campaign: Campaign, exchange: Exchange | None = None) -> None:
        self.fight, self.round_end = campaign.need_fight(), campaign.settings.round_end
        self.fighters = campaign.fighters()
        self.declared: defaultdict[str, list[Attack]] = defaultdict(list)
        self.aims = {seat.key: set(seat.targets) for seat in self.fight.seats}
        if exchange:
            self.fighters = ready_fighters(exchange, fighters_for(campaign, exchange))
            for strike in exchange.strikes:
                key = strike.attacker
                aims = self.aims[key] if self.declared[key] else set()
                self.aims[key] = aims | {target[0] for target in strike.targets}
                self.declared[key].append(exchange.attack_of(strike, self.fighters[key]))
        self.standing = {
            key: fighter
            for key, fighter in self.fighters.items()
            if not is_down(fighter.judged_wounds(self.round_end))
        }

    def _likeliest_target(self, seat: Seat, last: Sequence[str]) -> list[str]:
        """Another of the side that she was fighting, or else of the side that hers opposes."""
        side = OPPOSED.get(self.fighters[seat.key].side)
        fallen = [self.fighters[key].side for key in last if key in self.fighters]
        if fallen and fallen[0] in OPPOSED:
            side = fallen[0]
        mobs = {target.mob for target in map(self.fight.seat, last) if target and target.mob}
        foes = [
            foe
            for foe in self.fight.seats
            if foe.key in self.standing and foe.key != seat.key and not foe.stance.hidden
            if self.standing[foe.key].side == side
        ]
        # A mob turns on whoever strikes any of it, so that one question covers all its copies.
        ours = {member.key for member in self.fight.mobs().get(seat.mob or "", [seat])}

        def unlikeliness(foe: Seat) -> tuple[bool, ...]:
            out = self.standing[foe.key].character.out
            return out, foe.mob not in mobs, ours.isdisjoint(self.aims[foe.key])

        return [foe.key for foe in sorted(foes, key=unlikeliness)[:1]]

    def turn(
        self, key: str, last: LastAttack | None, made: Sequence[Attack], repeating: bool = False
    ) -> Turn:
        """A fighter's `last` attack, as near as she can make it after those `made` this round."""
        fighter, seat = self.fighters[key], self.fight.seat(key) or Seat(key, "")
        aimed = last.targets if last else ()
        targets = [target for target in aimed if target in self.standing]
        if not repeating:
            targets = [target for target in targets if self.standing[target].side != "bystander"]
        if seat.stance.hidden and not repeating:
            targets = []
        elif not targets:
            targets = self._likeliest_target(seat, aimed)
        character, label = fighter.character, last.label if last else None
        if made and not last and made[-1] != fighter.rules.find_attack(character, None):
            label = made[-1].label
        attack = ready_attack(character, label, made)
        usual = label != attack.label and attack == fighter.rules.find_attack(character, None)
        fallback, wanted = "", last and (last.label or last.power)
        if wanted and ready_attack(character, wanted, made).label != wanted:
            fallback = f"can't repeat {wanted}, and falls back on {attack.label}"
            if (power := character.power(wanted)) and power.area:
                targets = targets[:1]
        offers_foes = targets and not repeating and character.is_area(attack)
        foes = _foes_among(self.standing, fighter) if offers_foes else []
        names = {target: self.standing[target].name for target in foes or targets}
        label = None if usual else attack.label
        turn = Turn(key, character.name, seat.mob, names, label, len(made), bool(foes))
        same = last and _is_same_attack(character, last.label, attack.label)
        difficulty = last.difficulty if last and same else None
        versus = difficulty_words(character, difficulty)
        return replace(turn, difficulty=difficulty, versus=versus, fallback=fallback)

    def turns_left(self) -> list[Turn]:
        """The next attack of each who has one. A bystander is offered none."""
        turns = []
        for seat in self.fight.seats:
            fighter, made = self.standing.get(seat.key), self.declared[seat.key]
            if fighter is None or fighter.character.out or fighter.side not in OPPOSED:
                continue
            if fighter.attacks_left > len(made):
                last = seat.attacks[min(len(made), len(seat.attacks) - 1)] if seat.attacks else None
                turns.append(self.turn(seat.key, last, made))
        return turns


def turns_left(campaign: Campaign, exchange: Exchange | None = None) -> list[Turn]:
    return _Offers(campaign, exchange).turns_left() if campaign.fight else []


def with_last_round(campaign: Campaign, declared: Declared, exchange: Exchange) -> Declared:
    """Everyone else repeats her attacks as far as she can. `exchange` holds `declared`."""
    offers = _Offers(campaign, exchange)
    last = {
        seat.key: [attack for attack in seat.attacks if attack.round == offers.fight.round - 1]
        for seat in offers.fight.seats
    }
    if not any(last.values()):
        message = "No one attacked last round, so there is nothing to repeat."
        raise GmError("nothing_to_do", message, "Declare this one: round shade=t1 thug=zip")
    placed: list[tuple[float, Strike]] = []
    for strike in with_difficulties_kept(campaign, declared).strikes:
        place = min((attack.place for attack in last[strike.attacker]), default=inf)
        placed.append((place, strike))
    for key, attacks in last.items():
        if key in declared.settled or not attacks or key not in offers.fighters:
            continue
        fighter, made = offers.fighters[key], list[Attack]()
        if not fighter.can_act(exchange.round_end):
            if fighter.character.out:
                campaign.note(f"{fighter.name} is out, and makes no attack.")
            continue
        if busy := fighter.character.busy_with:
            campaign.note(f"{fighter.name} is busy with {busy.name}, and makes no attack.")
        for attack in attacks[: max(fighter.attacks_left, 0)]:
            turn = offers.turn(key, attack, made, repeating=True)
            made.append(fighter.rules.find_attack(fighter.character, turn.attack))
            if turn.fallback:
                campaign.note(f"{fighter.name} {turn.fallback}.")
            if turn.targets:
                placed.append((attack.place, turn.strike))
    strikes = (strike for _, strike in sorted(placed, key=itemgetter(0)))
    return replace(declared, strikes=tuple(strikes))


def with_earlier(campaign: Campaign, declared: Declared, earlier: Exchange) -> Declared:
    """An amendment in which everyone else keeps everything. A changed attack keeps its place."""

    def is_form(use: Use) -> bool:
        power = campaign.combatant(use.user).power(use.power)
        return bool(power and power.form)

    def replaced(old: Use) -> bool:
        own = (new for new in declared.uses if new.user == old.user)
        return any(new.power == old.power or (is_form(new) and is_form(old)) for new in own)

    def with_its_difficulty(new: Strike) -> Strike:
        character = campaign.combatant(new.attacker)
        for old in earlier.strikes:
            if old.attacker == new.attacker and _is_same_attack(character, old.attack, new.attack):
                return replace(new, difficulty=old.difficulty)
        return new

    first_place: dict[str, int] = {}
    for place, strike in enumerate(earlier.strikes):
        first_place.setdefault(strike.attacker, place)
    placed = [
        (first_place.get(strike.attacker, inf), with_its_difficulty(strike))
        for strike in declared.strikes
    ]
    for place, strike in enumerate(earlier.strikes):
        if strike.attacker not in declared.settled:
            placed.append((place, strike))
    strikes = tuple(strike for _, strike in sorted(placed, key=itemgetter(0)))
    kept = tuple(use for use in earlier.uses if not replaced(use))
    # Whoever now takes another shape can't keep the attack of the one that she had.
    left = {(use.user, use.power) for use in earlier.uses if replaced(use) and is_form(use)}
    left -= {(use.user, use.power) for use in declared.uses}
    strikes = tuple(
        replace(strike, attack=None) if (strike.attacker, strike.attack) in left else strike
        for strike in strikes
    )
    return Declared(strikes, kept + declared.uses, declared.skips)

"""What a phone may send, and the words for whatever doesn't have that shape."""

from typing import Annotated, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gmtool.app.phones.seats import Refusal

MOST_TACTICS = 2


class Body(BaseModel):
    # An unknown key is refused, so that dice sent to a plan's id aren't an empty plan.
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)
    shape: ClassVar[str]


class SeatBody(Body):
    shape = "Say whom you play, by name."
    name: str
    ask: bool = False


class DiceBody(Body):
    shape = "Send your dice, and your Speed as a whole number."
    dice: str | int | None = None
    speed: int | None = None


class AttackBody(Body):
    shape = "A plan has tactics from -2 to +2, an attack or power by name, and lists of targets."
    attack: str | None = None
    targets: list[str] = []


class UseBody(Body):
    power: str
    targets: list[str] = []


class PlanBody(AttackBody):
    tactics: Annotated[int, Field(ge=-MOST_TACTICS, le=MOST_TACTICS)] = 0
    extra: list[AttackBody] = []
    use: list[UseBody] = []
    cover: str | None = None


class OfferBody(Body):
    shape = "Say whose roll it is for, by name."
    name: Annotated[str, Field(alias="for")]
    roll: str | None = None
    how: str | int | None = None
    theirs: bool = False


B = TypeVar("B", bound=Body)


def read_body(kind: type[B], sent: object) -> B:
    try:
        return kind.model_validate(sent)
    except ValidationError as error:
        if kind is PlanBody and error.errors()[0]["loc"] == ("tactics",):
            raise Refusal("bad_answer", "Tactics run from -2 to +2.") from None
        raise Refusal("bad_answer", kind.shape) from None

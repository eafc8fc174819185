"""The labels of a standard Fudge sheet. Its traits can have any name."""

from gmtool.formats.games.vocabulary import Vocabulary

_OFTEN_ATTRIBUTES = (
    "body mind soul physical mental social perception awareness alertness luck wits wit presence "
    "charm appearance looks empathy intuition insight coordination fitness vigor vigour vitality "
    "resolve grit nerve size mass psyche cunning memory knowledge education magic mana combat "
    "morale move movement senses"
)

GAME = Vocabulary(
    traits={},
    fields={
        "scale": "scale, strength/mass scale, mass/strength scale, strength scale, mass scale, "
        "size scale",
        "odf": "odf, offensive damage factor, offensive damage factors, offensive factors",
        "ddf": "ddf, defensive damage factor, defensive damage factors, defensive factors",
        "ladder": "ladder",
    },
    lists={},
    numbers=("scale", "odf", "ddf"),
    often_traits=tuple(_OFTEN_ATTRIBUTES.split()),
)

"""The damage factors of a blow, each with what it is made of."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from gmtool.core.dice.rolls import Term
from gmtool.core.text.phrases import signed
from gmtool.render.terminal import QUIET, STRONG


def factor_pieces(factors: Sequence[Term]) -> Iterator[Text]:
    for kind, title, sign in (("odf", "ODF ", 1), ("ddf", "less DDF ", -1)):
        terms = [term for term in factors if term.kind == kind]
        parts = ", ".join(f"{term.label} {signed(sign * term.value)}" for term in terms)
        text = Text.assemble(title, (signed(sign * sum(t.value for t in terms)), STRONG))
        plain = [term.label for term in terms] in ([], [kind.upper()])
        yield text if plain else text.append(f" ({parts})", QUIET)

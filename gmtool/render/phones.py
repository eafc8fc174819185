"""For the GM: who is seated, and what came of an offer."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.app.phones.offers import Decided
from gmtool.app.phones.overview import Overview
from gmtool.core.text.phrases import listed, present
from gmtool.render.karma import rewritten_view
from gmtool.render.terminal import QUIET, STRONG, WARN, View


def _phones_data(overview: Overview) -> dict[str, Any]:
    offers = [
        {"kind": offer.kind, "by": offer.giver, "for": offer.name, "what": offer.words}
        for offer in overview.offers
    ]
    return {"seats": list(overview.seated), "plans": list(overview.plans), "offers": offers}


def _waiting_lines(overview: Overview) -> list[RenderableType]:
    lines: list[RenderableType] = []
    if overview.plans or overview.missing:
        asked = len(overview.plans) + len(overview.missing)
        state = f": waiting for {listed(overview.missing, most=6)}" if overview.missing else ""
        state += ", revealed" if overview.revealed else ""
        lines.append(Text(f"Plans {len(overview.plans)}/{asked}{state}."))
    lines += (Text(f"{offer.words}.", WARN) for offer in overview.offers)
    if overview.offers:
        which = "the first" if overview.offers[1:] else "it"
        lines.append(Text(f"seats allow or seats deny answers {which}.", QUIET))
    return lines


def with_phones(status: View, overview: Overview) -> View:
    """`status`, with whose plans have come and the offers that wait."""
    return View(status.data | _phones_data(overview), [*status.lines, *_waiting_lines(overview)])


def seats_view(overview: Overview) -> View:
    lines: list[RenderableType] = [
        Text.assemble(f"Phone {number}: ", (listed(names), STRONG))
        for number, names in enumerate(overview.phones, 1)
    ]
    lines = [*(lines or [Text("No one is seated.")]), *_waiting_lines(overview)]
    return View(_phones_data(overview) | {"phones": overview.phones}, lines)


def reset_view() -> View:
    return View({"seats": []}, [Text("Every seat is free, and the old address has ended.")])


def with_address(view: View, url: str | None, qr_code: RenderableType | None) -> View:
    """`url` is None while the page isn't served."""
    line = Text("The phones' page isn't being served. gmtool play --phones starts it.", QUIET)
    if url:
        line = Text(url, STRONG, overflow="fold")
    return View(view.data | {"url": url}, [*view.lines, line, *present(qr_code)])


def freed_view(names: Sequence[str]) -> View:
    return View({"freed": list(names)}, [Text(f"Any phone can now play {listed(names)}.")])


def decided_view(decided: Decided) -> View:
    rewritten = rewritten_view(decided.rewritten)
    data = rewritten.data | {"allowed": decided.allowed, "summary": decided.words}
    return View(data, [Text(f"{decided.words}."), *rewritten.lines])

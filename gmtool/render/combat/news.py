"""What happened beside the blows."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from gmtool.core.combat.news import Happening
from gmtool.core.combat.wounds import condition
from gmtool.core.text.phrases import listed
from gmtool.render.terminal import Flow


def _news_text(news: Happening) -> Text:
    on = f" on {listed(news.targets, most=6)}" if news.targets else ""
    return Text(
        {
            "used": f"{news.name} uses {news.what}{on}",
            "stopped": f"{news.name} ends {news.what}",
            "unused": f"{news.name} can no longer use {news.what}",
            "mended": f"{news.name} mends: {condition(news.wounds)}",
            "ended": f"{news.what} ends for {news.name}",
        }[news.kind]
    )


def news_lines(news: Sequence[Happening], *kinds: str) -> list[RenderableType]:
    pieces = [_news_text(one) for one in news if one.kind in kinds or not kinds]
    return [Flow(Text(), pieces)] if pieces else []


def news_data(news: Sequence[Happening]) -> list[dict[str, Any]]:
    return [{"kind": n.kind, "name": n.name, "what": n.what, "targets": n.targets} for n in news]

"""Shorthands for declaring Typer parameters, and the options that commands share."""

from typing import Annotated, Any

import typer

RARE = "Rarer options"

Words = list[str] | None


def argument(metavar: str, low: int | None = None, high: int | None = None) -> Any:
    return typer.Argument(metavar=metavar, min=low, max=high)


def option(flag: str, metavar: str, text: str, panel: str | None = None) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel=panel)


def number(flag: str, low: int, high: int, text: str, panel: str | None = None) -> Any:
    return typer.Option(flag, metavar="N", min=low, max=high, help=text, rich_help_panel=panel)


def switch(flag: str, text: str, panel: str | None = None) -> Any:
    return typer.Option(flag, help=text, rich_help_panel=panel)


Players = Annotated[bool, switch("--players", "Only what the players may see.")]

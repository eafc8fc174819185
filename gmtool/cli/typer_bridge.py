"""A command's parameters, read from its function's signature, and Typer's reading of a line."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, get_args, get_origin

import typer

from gmtool.core.value_class import value_class


@value_class
class Parameter:
    """Annotates a function's parameter as an option or an argument of the command."""

    flags: tuple[str, ...]
    """An option's spellings, such as `--on` and `--off`. An argument has none."""
    metavar: str
    """Empty for a switch."""
    help: str = ""
    panel: str | None = None
    hidden: bool = False
    low: int | None = None
    high: int | None = None
    repeats: bool = False
    """Whether it holds a list. `Command` sets this from the parameter's type."""


@value_class
class Group:
    """Marks a parameter that is a dataclass: each of its annotated fields is an option."""

    only: tuple[str, ...] = ()
    without: tuple[str, ...] = ()

    def parameters(self, kind: type) -> list[inspect.Parameter]:
        return [
            field.replace(kind=field.KEYWORD_ONLY)
            for name, field in inspect.signature(kind).parameters.items()
            if get_origin(field.annotation) is Annotated and name not in self.without
            if name in self.only or not self.only
        ]


def set_parameters(function: Callable[..., None], parameters: Iterable[inspect.Parameter]) -> None:
    """Give a function other parameters than it was written with, for `inspect` and `typing`."""
    signature = inspect.Signature(list(parameters))
    function.__signature__ = signature  # type: ignore[attr-defined]
    function.__annotations__ = {name: p.annotation for name, p in signature.parameters.items()}


def _described(declared: inspect.Parameter) -> Parameter:
    kind, parameter = get_args(declared.annotation)
    assert isinstance(parameter, Parameter)
    return replace(parameter, repeats=list[str] in (kind, *get_args(kind)))


def _for_typer(declared: inspect.Parameter) -> inspect.Parameter:
    kind, parameter = get_args(declared.annotation)
    if parameter.flags:
        marker = typer.Option("/".join(parameter.flags))
    else:
        marker = typer.Argument(metavar=parameter.metavar)
    return declared.replace(annotation=Annotated[kind, marker])


def _read_line(declared: Iterable[inspect.Parameter], line: list[str]) -> dict[str, Any]:
    """Each parameter's value, by name."""
    values: dict[str, Any] = {}

    # The command itself runs outside Typer, which would catch its Ctrl-C or its closed pipe.
    def collect(**given: Any) -> None:
        values.update(given)

    set_parameters(collect, map(_for_typer, declared))
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command(add_help_option=False)(collect)
    app(line, prog_name="command", standalone_mode=False)
    return values


class Command:
    """A function that takes the invocation, then parameters marked `Parameter` or `Group`.

    It may return an exit code.
    """

    def __init__(self, function: Callable[..., int | None]) -> None:
        self._function = function
        self._declared: list[inspect.Parameter] = []
        self._groups: dict[str, tuple[type, list[inspect.Parameter]]] = {}
        _invocation, *others = inspect.signature(function).parameters.values()
        for declared in others:
            kind, marker = get_args(declared.annotation)
            if isinstance(marker, Group):
                fields = marker.parameters(kind)
                self._groups[declared.name] = kind, fields
                self._declared += fields
            else:
                self._declared.append(declared)
        self._parameters = [_described(declared) for declared in self._declared]
        self.arguments = [parameter for parameter in self._parameters if not parameter.flags]
        self.options = {flag: option for option in self._parameters for flag in option.flags}

    def run(self, call: object, options: Sequence[str], words: Sequence[str]) -> int | str:
        """The exit code, or else Typer's complaint about the line. A value is `--flag=value`."""
        # Typer builds a validator for each parameter, so it is told only of the options given.
        flags = {option.partition("=")[0] for option in options}
        needed = [
            declared
            for declared, parameter in zip(self._declared, self._parameters, strict=True)
            if not parameter.flags or flags.intersection(parameter.flags)
        ]
        values = {declared.name: declared.default for declared in self._declared}
        try:
            # Typer would read a bare -2 as an option, so the words go last, after `--`.
            values |= _read_line(needed, [*options, "--", *words])
        except typer.TyperException as error:
            return error.format_message()
        for name, (kind, fields) in self._groups.items():
            values[name] = kind(**{field.name: values.pop(field.name) for field in fields})
        return self._function(call, **values) or 0

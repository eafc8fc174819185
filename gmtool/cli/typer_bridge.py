"""All that we use of Typer beyond its manual: reading a command's parameters, and running it."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, get_args, get_origin

import typer

from gmtool.core.value_class import value_class


@value_class
class Parameter:
    flags: tuple[str, ...]
    """An option's spellings, such as `--on` and `--off`. An argument has none."""
    metavar: str
    """Empty for a switch."""
    help: str
    panel: str | None
    hidden: bool
    repeats: bool
    low: int | None
    high: int | None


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
    """Give a function other parameters than it was written with. Typer reads both attributes."""
    signature = inspect.Signature(list(parameters))
    function.__signature__ = signature  # type: ignore[attr-defined]
    function.__annotations__ = {name: p.annotation for name, p in signature.parameters.items()}


def _described(param: Any) -> Parameter:
    is_option = param.param_type_name == "option"
    flags = (*param.opts, *param.secondary_opts) if is_option else ()
    metavar = "" if is_option and param.is_flag else param.metavar or "TEXT"
    bounds = getattr(param.type, "min", None), getattr(param.type, "max", None)
    shown = param.help or "", param.rich_help_panel, param.hidden
    return Parameter(flags, metavar, *shown, param.multiple, *bounds)


class Command:
    """A function whose first parameter is the invocation, and whose others are Typer's."""

    def __init__(self, function: Callable[..., None]) -> None:
        first, *others = inspect.signature(function).parameters.values()
        declared, groups = [first.replace(annotation=typer.Context)], {}
        for one in others:
            match get_args(one.annotation):
                case kind, Group() as group:
                    groups[one.name] = kind, group.parameters(kind)
                    declared += groups[one.name][1]
                case _:
                    declared.append(one)

        def callback(call: typer.Context, **given: Any) -> None:
            for name, (kind, fields) in groups.items():
                given[name] = kind(**{field.name: given.pop(field.name) for field in fields})
            function(call.obj, **given)

        set_parameters(callback, declared)
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(add_help_option=False)(callback)
        self._command = typer.main.get_command(app)
        parameters = list(map(_described, self._command.params))
        self.arguments = [one for one in parameters if not one.flags]
        self.options = {flag: one for one in parameters for flag in one.flags}

    def run(self, call: object, options: Sequence[str], words: Sequence[str]) -> int | str:
        """The exit code, or else Typer's complaint about the line."""
        try:
            # Typer would read a bare -2 as an option, so the words go last, after `--`.
            with self._command.make_context("", [*options, "--", *words], obj=call) as context:
                self._command.invoke(context)
        except typer.Exit as leaving:
            return leaving.exit_code
        except typer.TyperException as error:
            return error.format_message()
        return 0

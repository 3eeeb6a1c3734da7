"""From the jobs' declarations to typer's commands."""

import inspect
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..basics.errors import InputError
from ..basics.version import __version__
from ..files.tables.reading import is_table
from ..jobs.commands import Argument, Command, Option
from .printing import show_result

# Each is declared in jobs/NAME/command.py. The help lists them in this order.
COMMANDS = (
    *("compare", "score", "corpus-score", "evaluate", "fit", "search", "index", "dedupe", "match"),
    *("scan", "attribute", "label", "annotate", "agreement", "calibrate", "experiment"),
    *("measures", "fetch", "compile"),
)

_log = logging.getLogger(__name__)


def application(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_textsim)
    for name in names:
        command = import_module(f"textsim.jobs.{name.replace('-', '_')}.command").COMMAND
        app.command(name, cls=_Command, help=command.about)(_callback(name, command))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_print_version, help="Print the version.")


def _textsim(version: Annotated[bool, _VERSION] = False) -> None:
    """Measure how similar texts are in content, structure and style.

    Run `textsim COMMAND --help` to see the options of a command, with an example.
    """


def _callback(name: str, command: Command) -> Callable[..., None]:
    """typer reads a command's options from its function's signature."""

    def run(**given: Any) -> None:
        given |= {key: not given[key] for key, own in command.options.items() if _is_negative(own)}
        show_result(*command.run(name, given), given.get("as_json", False))

    parameters = [_parameter(command, key, own) for key, own in command.options.items()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {own.name: own.annotation for own in parameters}
    return run


def _parameter(command: Command, name: str, option: Option) -> inspect.Parameter:
    default = False if _is_negative(option) else option.default
    if default is None and name in command.parameters:
        default = command.parameters[name].default
    default = {...: inspect.Parameter.empty, (): None}.get(default, default)
    settings: dict[str, Any] = {
        "metavar": option.metavar,
        "help": option.help or _described(command.function, name),
        "callback": option.convert and _converting(option.convert),
        "show_default": default is True or isinstance(default, str),
        **dict(zip(("min", "max"), option.range or (), strict=False)),
    }
    flag = name.replace("_", "-")
    if isinstance(option, Argument):
        about = typer.Argument(**settings)
    elif option.kind is bool and default is not False:
        about = typer.Option(f"--{flag}/--no-{flag}", **settings)
    else:
        about = typer.Option(*(option.flags or f"--{flag}").split(), **settings)
    kind = Annotated[option.kind | None, about]  # type: ignore[name-defined]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)


def _is_negative(option: Option) -> bool:
    """A switch, such as --no-texts, that makes its parameter False."""
    return option.kind is bool and option.default is True and bool(option.flags)


def _described(function: Callable[..., Any], name: str) -> str:
    """A parameter's entry in the docstring, with the flags of the parameters that it names."""
    entry = re.search(rf"(?m)^    {name}: (.*(?:\n        .*)*)", inspect.getdoc(function) or "")
    words = " ".join(entry[1].split()) if entry else ""
    return re.sub(r"`(\w+)`", lambda other: f"--{other[1].replace('_', '-')}", words)


def _converting(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def converted(value: Any) -> Any:
        try:
            return value if value is None else convert(value)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    return converted


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, spare, parameters = self.make_parser(ctx).parse_args(list(args))
        if spare and all(Path(own).is_file() and is_table(Path(own)) for own in spare):
            raise InputError(
                f"{spare[0]} is one file too many. To read several as one table, name their "
                "folder, or put their pattern in quotes, as in 'data/*.parquet'."
            )
        for option, count in Counter(parameters).items():
            if count > 1 and not option.multiple and not getattr(option, "is_flag", True):
                flag, last = option.opts[0], values[str(option.name)]
                _log.warning("%s takes one value, so only the last, %r, is used.", flag, last)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except EOFError as error:  # typer would take it for Ctrl-D, and say only "Aborted!"
            raise RuntimeError(f"unexpected end of data ({error})") from error

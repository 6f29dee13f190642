"""The `onoma` command."""

import importlib
import inspect
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

import onoma
from onoma.cli import console

# Each command's module. A run imports only its own, so no command slows the start of another.
_MODULES = {
    "lookup": "lookup",
    "annotate": "annotate",
    "summary": "summary",
    "explain": "explain",
    "build": "build",
    "get": "get",
    "models": "models",
    "review": "review",
    "train": "train",
    "evaluate": "evaluate",
    "info": "info",
    "rules": "rules",
    "current": "current",
    "serve": "serve",
    "experiment": "experiments",
}


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command and exit."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    with console.session():
        app = _app(arguments[:1] if arguments and arguments[0] in _MODULES else _MODULES)
        typer.main.get_command(app)(args=arguments, prog_name="onoma")


def _app(commands: Iterable[str]) -> typer.Typer:
    # Without Rich's help, nothing in a usage error can be taken for markup.
    app = typer.Typer(
        rich_markup_mode=None,
        add_completion=False,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    summary, examples = _help(_onoma)
    app.callback(help=summary, epilog=examples)(_onoma)
    for name in commands:
        module = importlib.import_module(f"onoma.cli.{_MODULES[name]}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            command = getattr(module, name)
            summary, examples = _help(command)
            first_line = summary.partition("\n")[0]
            app.command(name, help=summary, short_help=first_line, epilog=examples)(command)
    return app


def _help(command: object) -> tuple[str, str | None]:
    """Split a docstring so that its examples follow the options and keep their lines."""
    summary, heading, examples = (inspect.getdoc(command) or "").partition("Examples:")
    return summary.rstrip("\b\n "), f"\b\n{heading}{examples}" if heading else None


def _show_version(wanted: bool) -> None:
    if wanted:
        console.line(f"onoma {onoma.__version__}")
        raise typer.Exit


def _onoma(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Turn biomedical names and text into database ids, with any dictionary.

    Examples:
      onoma lookup p53 "IL 2"
      onoma annotate --text "Mutations in the BRCA1 gene raise the risk."
      onoma build my-terms.csv -o mine.onoma
      onoma annotate -m mine.onoma abstracts.xml.gz -o mentions.tsv
    """

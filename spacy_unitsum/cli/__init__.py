"""The `unitsum` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from .sentences import sentences
from .summarize import summarize

app = typer.Typer(
    help="Shorten a text to its key clauses, in the author's words. Try: unitsum summarize FILE",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
)
app.command()(summarize)
app.command()(sentences)


def _print_version(asked: bool) -> None:
    if asked:
        print(version("spacy-unitsum"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A redirect on Windows would be cp1252.
    try:
        app()
    except (ValueError, OSError) as error:
        sys.exit(f"unitsum: {error}")

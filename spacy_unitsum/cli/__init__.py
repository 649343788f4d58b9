"""The `unitsum` command."""

import io
import sys

import typer

from .sentences import sentences
from .summarize import summarize

app = typer.Typer(
    help="Shorten a text to its key clauses, in the author's own words.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(summarize)
app.command()(sentences)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A redirect on Windows would be cp1252.
    try:
        app()
    except (ValueError, OSError) as error:
        sys.exit(f"unitsum: {error}")

"""`unitsum sentences`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..files import read_text
from ..loading import load_senter


def sentences(
    file: Annotated[Path, typer.Argument(help="A text file, or - for standard input.")],
    lang: Annotated[str, typer.Option(help="en or pt.")] = "en",
    method: Annotated[
        str, typer.Option(help="default, period, regex, mxterminator or satz.")
    ] = "default",
    rules: Annotated[
        Path | None, typer.Option(help="A file of further abbreviations, for default or regex.")
    ] = None,
) -> None:
    """Print a text, a sentence a line."""
    text = read_text(file)
    nlp = load_senter(lang, method)
    if rules:
        senter: Any = nlp.get_pipe("unitsum_senter")
        senter.add_rules(rules)
    # spaCy's limit guards a parser's memory, and there is no parser here.
    nlp.max_length = len(text) + 1
    for sentence in nlp(text).sents:
        if words := sentence.text.split():
            print(" ".join(words))

"""`unitsum summarize`."""

from pathlib import Path
from typing import Annotated

import typer

from ..files import read_input
from ..loading import load


def summarize(
    file: Annotated[Path, typer.Argument(help="A text file, or - for standard input.")],
    words: Annotated[int | None, typer.Option(help="At most so many words.")] = None,
    sentences: Annotated[int | None, typer.Option(help="So many sentences.")] = None,
    ratio: Annotated[float | None, typer.Option(help="At most this share of the words.")] = None,
) -> None:
    """Print the summary of an English text, a sentence a line."""
    from ..summary.document import check_length

    check_length(words, sentences, ratio)
    text = read_input(file)
    nlp = load()
    if len(text) > nlp.max_length:
        raise ValueError(
            f"{file} has {len(text):,} characters, and the limit is {nlp.max_length:,}. Split it "
            "into parts, or raise nlp.max_length in Python."
        )
    if summary := str(nlp(text)._.summarize(words=words, sentences=sentences, ratio=ratio)):
        print(summary)

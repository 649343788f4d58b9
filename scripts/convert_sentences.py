"""Convert corpora of sentences to one `.spacy` file."""

from pathlib import Path

import typer

from spacy_unitsum.corpora.sentence_docs import convert


def main(lang: str, output: Path, sources: list[Path], exclude: str | None = None) -> None:
    """Read CoNLL-U or a sentence a line, leaving out documents whose id matches --exclude."""
    try:
        print(f"{output}: {convert(lang, sources, output, exclude)} sentences")
    except (ValueError, OSError) as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    typer.run(main)

"""Label news stories with the regex splitter, as training data for the default one."""

from pathlib import Path

import typer

from spacy_unitsum.corpora.sentence_news import label_news


def main(folder: Path, output: Path, stories: int = 300) -> None:
    """Read CNN/Daily Mail from FOLDER, and write one sentence a line."""
    label_news(folder, stories, output)


if __name__ == "__main__":
    typer.run(main)

"""Add a trained extractor's chances to labelled stories, as soft labels."""

from pathlib import Path

import spacy
import typer

from spacy_unitsum.training.teaching import teach


def main(
    teacher: Path, stories: Path, output: Path, cache: Path | None = None, gpu_id: int = -1
) -> None:
    """--cache is the folder in which the teacher's training kept its encoder's vectors."""
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    teach(teacher, stories, output, cache)


if __name__ == "__main__":
    typer.run(main)

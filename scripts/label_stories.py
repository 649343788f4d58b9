"""Make training documents of a seeded sample of stories."""

from pathlib import Path

import spacy
import typer

from spacy_unitsum.corpora.labelling import label_stories
from spacy_unitsum.corpora.stories import sample_stories


def main(
    folder: Path,
    splits: str,
    output: Path,
    senter: str = "spacy_unitsum",
    parser: str | None = None,
    schemes: str = "safe",
    orders: str = "2",
    skip: int = 0,
    count: int = 1_000_000,
    max_words: int = 100_000,
    gpu_id: int = -1,
) -> None:
    """SPLITS, --schemes and --orders (the oracle's ROUGE-N) are lists with commas between."""
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    label_stories(
        sample_stories(folder, splits.split(","), skip, count, max_words),
        output,
        senter=senter,
        parser=parser,
        schemes=schemes.split(","),
        orders=[int(order) for order in orders.split(",")],
    )


if __name__ == "__main__":
    typer.run(main)

"""Make training documents of a seeded sample of stories."""

from pathlib import Path

import spacy
import typer

from spacy_unitsum.corpora.labelling import label_stories, labelled_summaries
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
    first_words: int | None = None,
    without: Path | None = None,
    restore_case: bool = False,
    gpu_id: int = -1,
) -> None:
    """SPLITS, --schemes and --orders (the oracle's ROUGE-N) are lists with commas between.

    --max-words leaves longer stories out, and --first-words keeps only each story's opening.
    --without names a folder of shards whose stories are left out. --restore-case is for an encoder
    that reads case, and learns from the cased stories of SPLITS.
    """
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    used = labelled_summaries(without) if without else set()
    label_stories(
        sample_stories(folder, splits.split(","), skip, count, max_words, used, restore_case),
        output,
        senter=senter,
        parser=parser,
        schemes=schemes.split(","),
        orders=[int(order) for order in orders.split(",")],
        first_words=first_words,
    )


if __name__ == "__main__":
    typer.run(main)

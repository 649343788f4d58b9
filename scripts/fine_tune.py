"""Train the shipped pipeline further on PAIRS, a JSON Lines, CSV or Parquet file, or resume."""

import sys
from pathlib import Path

import spacy
import typer

from spacy_unitsum.corpora.pairs import read_pairs
from spacy_unitsum.evaluation.summaries import as_cell
from spacy_unitsum.training.fine_tuning import fine_tune


def main(
    pairs: Path,
    config: Path,
    output: Path,
    held_out: str = "none",
    text_field: str = "text",
    summary_field: str = "summary",
    epochs: float = 3.0,
    words: int = 0,
    gpu_id: int = -1,
) -> None:
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    try:
        train = read_pairs(pairs, text_field, summary_field)
        dev = None if held_out == "none" else read_pairs(Path(held_out), text_field, summary_field)
        scores = fine_tune(train, dev, config, output, epochs=epochs, words=words, gpu_id=gpu_id)
    except (ValueError, OSError) as error:
        sys.exit(str(error).replace("--field", "text_field or summary_field"))
    print(f"ROUGE-1 / 2 / Lsum on {scores['held_out']} held-out texts, at {scores['words']} words")
    print(f"before: {as_cell(scores['before'])}\nafter:  {as_cell(scores['after'])}")
    print(f"The pipeline is in {output / 'pipeline'}.")


if __name__ == "__main__":
    typer.run(main)

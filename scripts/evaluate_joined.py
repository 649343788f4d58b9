"""Score long summaries and queries on stories of FOLDER that are joined into one text."""

import random
from pathlib import Path

import spacy
import srsly
import typer

from spacy_unitsum.corpora.stories import present_splits, read_split
from spacy_unitsum.evaluation.joined import coverage, query_focus


def main(pipeline: str, folder: Path, splits: str, output: Path, count: int = 120) -> None:
    """The first of SPLITS that FOLDER has is used."""
    stories = list(read_split(folder, present_splits(folder, splits.split(","))[0]))
    random.Random(0).shuffle(stories)
    nlp, sample = spacy.load(pipeline), stories[:count]
    scores = {
        "coverage": coverage(nlp, sample, 6, 60),
        "query": query_focus(nlp, sample, [3, 5, 10]),
    }
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, scores)
    print(srsly.json_dumps(scores, indent=2))


if __name__ == "__main__":
    typer.run(main)

"""Score the parser of a pipeline against gold trees."""

from pathlib import Path
from typing import Any

import spacy
import srsly
import typer

from spacy_unitsum.corpora.trees import read_trees
from spacy_unitsum.evaluation.parsing import score_parser


def main(pipeline: str, trees: Path, output: Path) -> None:
    segmenter: Any = spacy.load(pipeline, exclude=["unitsum_extractor"]).get_pipe("unitsum_units")
    scores = score_parser(segmenter.parser, read_trees(trees))
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, scores)
    print(scores)


if __name__ == "__main__":
    typer.run(main)

"""Score PIPELINE, the first sentences, sumy and pytextrank at the lengths of PAIRS' summaries."""

from pathlib import Path

import srsly
import typer

from spacy_unitsum.benchmark.peers import pytextrank, sumy
from spacy_unitsum.corpora.stories import read_stories
from spacy_unitsum.evaluation.genres import compare_at_length
from spacy_unitsum.evaluation.statistics import side_by_side
from spacy_unitsum.loading import load_named


def main(pipeline: str, pairs: Path, output: Path) -> None:
    peers = {"sumy LexRank": sumy(), "pytextrank": pytextrank(remember=True)}
    scores = compare_at_length(load_named(pipeline), list(read_stories(pairs)), peers)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, scores)
    print(side_by_side(scores))


if __name__ == "__main__":
    typer.run(main)

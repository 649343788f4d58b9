"""Rebuild Tables 1 and 2 of Zhou et al. (2020) on a split of FOLDER."""

from itertools import islice
from pathlib import Path

import spacy
import srsly
import typer

from spacy_unitsum.corpora.stories import present_splits, read_split
from spacy_unitsum.evaluation.oracles import compare_oracles
from spacy_unitsum.evaluation.statistics import side_by_side


def main(pipeline: str, folder: Path, split: str, output: Path, count: int | None = None) -> None:
    stories = list(islice(read_split(folder, *present_splits(folder, [split])), count))
    columns = compare_oracles(spacy.load(pipeline, exclude=["unitsum_extractor"]), stories)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, columns)
    print(side_by_side(columns))


if __name__ == "__main__":
    typer.run(main)

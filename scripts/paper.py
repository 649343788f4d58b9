"""Reproduce Zhou et al. (2020): as published on a GPU, and with a small encoder on a CPU."""

import random
from pathlib import Path

import spacy
import srsly
import typer

from spacy_unitsum import load, load_senter
from spacy_unitsum.benchmark.peers import sumy
from spacy_unitsum.corpora.stories import Story, present_splits, read_split
from spacy_unitsum.evaluation import ratings
from spacy_unitsum.evaluation.paper import NAMES, load_systems, paper_tables, run_systems
from spacy_unitsum.evaluation.statistics import side_by_side
from spacy_unitsum.evaluation.summaries import lead
from spacy_unitsum.files import read_text
from spacy_unitsum.training.paper import label_paper, train_paper

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def device(context: typer.Context, gpu_id: int = -1) -> None:
    context.obj = gpu_id
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)


@app.command()
def label(context: typer.Context, folder: Path, corpus: Path) -> None:
    label_paper(folder, corpus, context.obj)


@app.command()
def train(context: typer.Context, configs: Path, corpus: Path, output: Path) -> None:
    train_paper(configs, corpus, output, context.obj)


@app.command()
def evaluate(folder: Path, trained: Path, output: Path) -> None:
    """Tables 3 and 6, on the test stories."""
    stories, textrank = _test_stories(folder), sumy("text_rank.TextRankSummarizer")
    summaries = {
        "LEAD-3": [lead(doc) for doc in load_senter("en").pipe(s.text for s in stories)],
        "TextRank": [textrank(story.text) for story in stories],
        **run_systems(load_systems(trained), stories),
    }
    tables = paper_tables(stories, summaries)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, tables)
    for name, columns in tables.items():
        print(f"{name}\n\n{side_by_side(columns)}\n")


@app.command()
def sheet(folder: Path, trained: Path, output: Path, count: int = 50) -> None:
    """Summaries for Table 4, under letters that hide their systems."""
    stories = _test_stories(folder)
    sample = random.Random(0).sample(stories, min(count, len(stories)))
    summaries = run_systems({**load_systems(trained), "default": load()}, sample)
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(ratings.sheet(sample, summaries), encoding="utf-8")


@app.command()
def tally(file: Path) -> None:
    """Table 4, from the ratings of a sheet."""
    print(side_by_side(ratings.tally(read_text(file), [*NAMES.values(), "default"])))


def _test_stories(folder: Path) -> list[Story]:
    return list(read_split(folder, *present_splits(folder, ["test"])))


if __name__ == "__main__":
    app()

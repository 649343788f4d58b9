"""Measure speed and memory. Stories come from those of SPLITS that FOLDER has, in order."""

from itertools import islice
from pathlib import Path

import srsly
import typer

from spacy_unitsum.benchmark.comparison import as_table, compare, plot
from spacy_unitsum.benchmark.limits import PARTS
from spacy_unitsum.corpora.stories import Story, present_splits, read_split

app = typer.Typer()


def _read(folder: Path, splits: str, count: int) -> list[Story]:
    names = present_splits(folder, splits.split(","))
    return list(islice((story for name in names for story in read_split(folder, name)), count))


@app.command()
def peers(folder: Path, splits: str, output: Path, picture: Path, count: int = 150) -> None:
    results = compare(_read(folder, splits, count))
    srsly.write_json(output, results)
    plot(results, picture)
    print(as_table(results), results["stage_ms"], sep="\n")


@app.command()
def limits(folder: Path, splits: str, output: Path, parts: str = ",".join(PARTS)) -> None:
    stories = _read(folder, splits, 5000)
    results = {part: PARTS[part](stories) for part in parts.split(",")}
    srsly.write_json(output, results)
    print(srsly.json_dumps(results, indent=2))


if __name__ == "__main__":
    app()

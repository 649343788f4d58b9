"""Score a pipeline and LEAD-3 with rouge-score. Those of SPLITS that FOLDER has are used.

PIPELINE is a folder, a package or `large`.
"""

from itertools import islice
from pathlib import Path

import spacy
import srsly
import typer

from spacy_unitsum import load
from spacy_unitsum.corpora.stories import present_splits, read_split
from spacy_unitsum.evaluation.summaries import as_table, evaluate_summaries


def main(
    pipeline: str,
    folder: Path,
    splits: str,
    output: Path,
    scheme: str = "safe",
    fast: bool = True,
    count: int | None = None,
    processes: int = 1,
    gpu_id: int = -1,
) -> None:
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    names = present_splits(folder, splits.split(","))
    stories = {name: list(islice(read_split(folder, name), count)) for name in names}
    settings = {
        "unitsum_units": {"scheme": scheme, "fast": fast},
        "unitsum_extractor": {"fast": fast},
    }
    config = {"components": settings}
    nlp = (
        load(pipeline, config=config)
        if pipeline == "large"
        else spacy.load(pipeline, config=config)
    )
    rows = evaluate_summaries(nlp, stories, processes if gpu_id < 0 else 1)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, rows)
    print(as_table(rows))


if __name__ == "__main__":
    typer.run(main)

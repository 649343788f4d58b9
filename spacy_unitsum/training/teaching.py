"""A stronger extractor's chances, added to labelled stories for a weaker one to learn from."""

from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import DocBin
from tqdm import tqdm

from ..corpora.labelling import write_shard
from ..extractor.labels import add_teacher
from ..extractor.model import start_model
from ..extractor.reading import Reading


def teach(teacher: Path, stories: Path, output: Path, cache: Path | None = None) -> None:
    """Copy the shards under `stories`, but for those already in `output`.

    `teacher` is a saved pipeline, whose partner has no say. `cache` holds its encoder's vectors.
    """
    nlp = spacy.load(teacher)
    extractor: Any = nlp.get_pipe("unitsum_extractor")
    extractor.model.layers[0].attrs["cache"] = cache
    for shard in tqdm(sorted(stories.rglob("*.spacy")), str(output), unit="shard"):
        if (path := output / shard.relative_to(stories)).exists():
            continue
        docs = list(DocBin().from_disk(shard).get_docs(nlp.vocab))
        for doc in docs:
            add_teacher(doc, *start_model(extractor.model, [Reading.of(doc)], fast=True)())
        write_shard(path, docs)

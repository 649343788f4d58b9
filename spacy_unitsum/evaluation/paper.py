"""Tables 3 and 6 of Zhou et al. (2020): SSE and BERT-SENT beside LEAD-3 and TextRank."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from ..corpora.stories import Story
from ..extractor.rouge import METRICS
from ..loading import add_saved, load
from ..training.paper import SCHEMES
from .statistics import bootstrap, measures
from .summaries import f1

NAMES = {"bert_sent": "BERT-SENT", "sse": "SSE"}


def load_systems(folder: Path) -> dict[str, Language]:
    """The extractors that `train_paper` has saved, each behind the units that it learned from."""
    systems = {}
    for system, name in NAMES.items():
        units = {"components.unitsum_units.scheme": SCHEMES[system]}
        systems[name] = nlp = load(exclude=["unitsum_extractor"], config=units)
        add_saved(nlp, "unitsum_extractor", folder / system / "model-best")
    return systems


def run_systems(systems: Mapping[str, Language], stories: Sequence[Story]) -> dict[str, list[str]]:
    texts = [story.text for story in stories]
    return {
        name: [doc._.summary for doc in tqdm(nlp.pipe(texts), name, len(texts), mininterval=5)]
        for name, nlp in systems.items()
    }


def paper_tables(
    stories: Sequence[Story], summaries: Mapping[str, Sequence[str]]
) -> dict[str, Any]:
    """Each table has a column for each system, and one for the paired difference."""
    rouge = {
        name: [dict(zip(METRICS, row, strict=True)) for row in map(f1, stories, its)]
        for name, its in summaries.items()
    }
    references = [story.summary for story in stories]
    statistics = {name: [*map(measures, references, summaries[name])] for name in NAMES.values()}
    return {"Table 3": _intervals(rouge), "Table 6": _intervals(statistics)}


def _intervals(rows: Mapping[str, list[dict[str, float]]]) -> dict[str, dict[str, str]]:
    values = {name: np.array([[*row.values()] for row in its]) for name, its in rows.items()}
    values["SSE minus BERT-SENT"] = values["SSE"] - values["BERT-SENT"]
    return {
        name: dict(zip(rows["SSE"][0], map(bootstrap, its.T), strict=True))
        for name, its in values.items()
    }

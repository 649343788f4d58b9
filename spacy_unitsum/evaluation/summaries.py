"""A pipeline's ROUGE beside that of LEAD-3, the first three sentences of the same stories."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from ..corpora.stories import Story
from ..extractor.rouge import METRICS, rouge


def evaluate_summaries(
    nlp: Language, splits: Mapping[str, Sequence[Story]], processes: int = 1
) -> dict[str, dict[str, Any]]:
    """A row for each split. Where all of a split's stories are in a larger one in another form,
    such as lower-cased, a further row scores that form of them."""
    scores = {name: _score(nlp, name, stories, processes) for name, stories in splits.items()}
    rows = {name: _row(its) for name, its in scores.items()}
    for large, stories in splits.items():
        index = {story.id: i for i, story in enumerate(stories) if story.id}
        for small, others in splits.items():
            if len(others) < len(stories) and all(story.id in index for story in others):
                shared = [index[story.id] for story in others]
                rows[f"{large}, the stories of {small}"] = _row(scores[large][shared])
    return rows


def as_table(rows: Mapping[str, Mapping[str, Any]]) -> str:
    """The rows in Markdown, as ROUGE-1 / ROUGE-2 / ROUGE-Lsum."""
    columns = ("lead3", "pipeline", "margin", "standard_error")
    lines = [
        "| split | stories | LEAD-3 | pipeline | margin | its standard error |",
        "|---|--:|---|---|---|---|",
    ]
    for name, row in rows.items():
        cells = (" / ".join(f"{row[c][metric]:.2f}" for metric in METRICS) for c in columns)
        lines.append(f"| {name} | {row['stories']} | {' | '.join(cells)} |")
    return "\n".join(lines)


def _score(nlp: Language, name: str, stories: Sequence[Story], processes: int) -> np.ndarray:
    """F1 in percent, indexed by story, then LEAD-3 or the pipeline, then metric."""
    docs = nlp.pipe((story.text for story in stories), n_process=processes, batch_size=16)
    scores = []
    for doc, story in zip(tqdm(docs, name, len(stories), mininterval=5), stories, strict=True):
        lead = "\n".join(" ".join(sentence.text.split()) for sentence in islice(doc.sents, 3))
        both = (rouge(story.summary, summary) for summary in (lead, doc._.summary))
        scores.append([[score[metric].fmeasure for metric in METRICS] for score in both])
    return 100 * np.array(scores)


def _row(scores: np.ndarray) -> dict[str, Any]:
    margins = scores[:, 1] - scores[:, 0]
    columns = {
        "lead3": scores[:, 0].mean(0),
        "pipeline": scores[:, 1].mean(0),
        "margin": margins.mean(0),
        "standard_error": margins.std(0) / len(scores) ** 0.5,
    }
    named = {k: dict(zip(METRICS, v.round(2).tolist(), strict=True)) for k, v in columns.items()}
    return {"stories": len(scores), **named}

"""A pipeline's ROUGE beside that of LEAD-3, the first three sentences of the same stories."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..corpora.stories import Story
from ..extractor.rouge import METRICS, rouge
from .statistics import markdown, repeated_ngrams


def evaluate_summaries(
    nlp: Language, splits: Mapping[str, Sequence[Story]], processes: int = 1
) -> dict[str, dict[str, Any]]:
    """A row for each split and each of its sources. Where all of a split's stories are in a
    larger one in another form, such as lower-cased, a further row scores that form of them."""
    scores = {name: _score(nlp, name, stories, processes) for name, stories in splits.items()}
    rows = {name: _row(its) for name, its in scores.items()}
    for large, stories in splits.items():
        sources = np.array([story.source for story in stories])
        for source in np.unique(sources) if len(set(sources)) > 1 else []:
            rows[f"{large}, {source}"] = _row(scores[large][sources == source])
        index = {story.id: i for i, story in enumerate(stories) if story.id}
        for small, others in splits.items():
            if len(others) < len(stories) and all(story.id in index for story in others):
                shared = [index[story.id] for story in others]
                rows[f"{large}, the stories of {small}"] = _row(scores[large][shared])
    return rows


def as_table(rows: Mapping[str, Mapping[str, Any]]) -> str:
    """The rows in Markdown, as ROUGE-1 / ROUGE-2 / ROUGE-Lsum."""
    columns = ("lead3", "pipeline", "margin", "standard_error")
    return markdown(
        [
            "split",
            "stories",
            "LEAD-3",
            "pipeline",
            "margin",
            "its standard error",
            "repeated trigrams",
        ],
        (
            [name, row["stories"], *(as_cell(row[c]) for c in columns), row["repeated_trigrams"]]
            for name, row in rows.items()
        ),
    )


def as_cell(scores: Mapping[str, float]) -> str:
    return " / ".join(f"{scores[metric]:.2f}" for metric in METRICS)


def lead(doc: Doc, count: int = 3) -> str:
    return "\n".join(" ".join(sentence.text.split()) for sentence in islice(doc.sents, count))


def mean_rouge(stories: Sequence[Story], summaries: Sequence[str]) -> dict[str, float]:
    scores = [f1(story, summary) for story, summary in zip(stories, summaries, strict=True)]
    return dict(zip(METRICS, np.mean(scores, 0).round(2).tolist(), strict=True))


def f1(story: Story, summary: str) -> list[float]:
    return [100 * score.fmeasure for score in rouge(story.summary, summary).values()]


def _score(nlp: Language, name: str, stories: Sequence[Story], processes: int) -> np.ndarray:
    """Indexed by story, then LEAD-3 or the pipeline, then each F1 and the repeated trigrams."""
    docs = nlp.pipe((story.text for story in stories), n_process=processes, batch_size=16)
    return np.array(
        [
            [[*f1(story, text), repeated_ngrams(text, 3)] for text in (lead(doc), doc._.summary)]
            for doc, story in zip(
                tqdm(docs, name, len(stories), mininterval=5), stories, strict=True
            )
        ]
    )


def _row(scores: np.ndarray) -> dict[str, Any]:
    repeats, scores = round(float(scores[:, 1, -1].mean()), 2), scores[..., :-1]
    margins = scores[:, 1] - scores[:, 0]
    columns = {
        "lead3": scores[:, 0].mean(0),
        "pipeline": scores[:, 1].mean(0),
        "margin": margins.mean(0),
        "standard_error": margins.std(0) / len(scores) ** 0.5,
    }
    named = {k: dict(zip(METRICS, v.round(2).tolist(), strict=True)) for k, v in columns.items()}
    return {"stories": len(scores), **named, "repeated_trigrams": repeats}

"""ROUGE as it is published for CNN/Daily Mail: F1 with stemming, a sentence a line."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from nltk.stem.porter import PorterStemmer
from rouge_score import rouge_scorer, tokenize, tokenizers
from spacy import registry
from spacy.training import Example

from .labels import reference_of

METRICS = ("rouge1", "rouge2", "rougeLsum")


class _CachingTokenizer(tokenizers.Tokenizer):
    """rouge-score's own tokenizer, which spends most of its time stemming the same words."""

    stemmer = SimpleNamespace(stem=lru_cache(maxsize=100_000)(PorterStemmer().stem))

    def tokenize(self, text: str) -> list[str]:
        return tokenize.tokenize(text, self.stemmer)


def rouge(reference: str, summary: str, metrics: Sequence[str] = METRICS) -> dict[str, Any]:
    """Precision, recall and F1 for each of `metrics`."""
    return rouge_scorer.RougeScorer(metrics, tokenizer=_CachingTokenizer()).score(
        reference, summary
    )


def score_examples(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    scores = [
        rouge(reference, example.predicted._.summary)
        for example in examples
        if (reference := reference_of(example.reference)) is not None
    ]
    return {
        name: sum(score[name].fmeasure for score in scores) / len(scores) if scores else None
        for name in METRICS
    }


@registry.scorers("unitsum.rouge_scorer.v1")
def make_scorer() -> Callable:
    return score_examples

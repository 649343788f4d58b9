"""Scores a splitter: precision, recall and F1 on sentence starts other than a document's first."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from spacy.language import Language
from spacy.scorer import PRFScore

from ..corpora.sentence_files import Document

# From a text to its sentences.
Splitter = Callable[[str], list[str]]


def pipeline_splitter(nlp: Language) -> Splitter:
    """A pipeline's sentences, however long the text."""

    def split(text: str) -> list[str]:
        nlp.max_length = max(nlp.max_length, len(text))
        return [sentence.text for sentence in nlp(text).sents]

    return split


def by_paragraph(split: Splitter) -> Splitter:
    """Gives a splitter that knows no layout one paragraph at a time."""
    return lambda text: [sentence for part in text.split("\n\n") for sentence in split(part)]


def _starts(sentences: Iterable[str]) -> set[int]:
    # In visible characters, as some splitters change the whitespace.
    ends = list(accumulate(len("".join(sentence.split())) for sentence in sentences))
    return set(ends) - {0, *ends[-1:]}


def score(split: Splitter, documents: Iterable[Document]) -> PRFScore:
    """Sentences are joined by a space, and paragraphs by a blank line."""
    total = PRFScore()
    for document in documents:
        gold = document.pieces()
        total.score_set(_starts(split("".join(gold))), _starts(gold))
    return total


def percentages(total: PRFScore) -> dict[str, float]:
    """`p`, `r` and `f`."""
    return {name: round(100 * value, 2) for name, value in total.to_dict().items()}


def count_right(split: Splitter, cases: Iterable[tuple[str, Sequence[str]]]) -> int:
    """How many texts are split exactly as given."""
    return sum(_starts(split(text)) == _starts(sentences) for text, sentences in cases)

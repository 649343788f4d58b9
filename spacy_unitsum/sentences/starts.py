"""Sentence starts as arrays: reading them from a Doc, writing them to it, and scoring them."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy
from numpy.typing import NDArray
from spacy.attrs import IDX, IS_SPACE, LENGTH, SENT_START
from spacy.scorer import PRFScore, Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

# For each token of a batch of Docs, in order, the probability that it starts a sentence.
Scores = NDArray[numpy.float32]


def set_starts(doc: Doc, wanted: NDArray[numpy.bool_]) -> None:
    """Decide the tokens that are still undecided. A parser leaves none."""
    given = doc.to_array([SENT_START]).astype(numpy.int64)
    if given.all():
        return
    given[0] = given[0] or 1
    decided: Any = numpy.where(given == 0, 2 * wanted - 1, given)
    # A sentence that was started on whitespace takes the next word as its first.
    for index in numpy.flatnonzero(given == 1).tolist():
        while doc[index].is_space and index + 1 < len(doc) and given[index + 1] != 1:
            index += 1
            decided[index] = -1
    doc.from_array([SENT_START], decided.astype(numpy.uint64))


def tokens_at(doc: Doc, offsets: Iterable[int]) -> NDArray[numpy.bool_]:
    """Flags the first visible token at or after each character offset."""
    start, space = doc.to_array([IDX, IS_SPACE]).astype(numpy.int64).T
    visible = numpy.flatnonzero(space == 0)
    found = numpy.searchsorted(start[visible], list(offsets))
    flags = numpy.zeros(len(doc), bool)
    flags[visible[found[found < len(visible)]]] = True
    return flags


def _positions(doc: Doc) -> tuple[NDArray[numpy.int64], NDArray[numpy.int64]]:
    """Each token's place, counted in visible characters, and its annotation.

    Two tokenizations of a text agree on these places, which spares a slow alignment.
    """
    length, space, start = doc.to_array([LENGTH, IS_SPACE, SENT_START]).astype(numpy.int64).T
    length *= 1 - space
    return numpy.cumsum(length) - length, start


def gold_starts(example: Example) -> NDArray[numpy.float32]:
    """For each predicted token 1 or 0, or NaN where the reference does not say."""
    places, _ = _positions(example.predicted)
    gold_places, gold = _positions(example.reference)
    truth = numpy.isin(places, gold_places[gold == 1]).astype(numpy.float32)
    truth[example.predicted.to_array(IS_SPACE) == 1] = numpy.nan
    if not gold[1:].all():
        truth[~numpy.isin(places, gold_places[gold != 0])] = numpy.nan
    return truth


def _inner_starts(doc: Doc) -> set[int]:
    places, starts = _positions(doc)
    return set(places[starts == 1].tolist()) - {0}


def score_starts(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """`starts_*` counts starts other than a document's first; `sents_*` whole sentences."""
    annotated = [eg for eg in examples if eg.reference.has_annotation("SENT_START")]
    score = PRFScore()
    for example in annotated:
        score.score_set(_inner_starts(example.predicted), _inner_starts(example.reference))
    sents = Scorer.score_spans(annotated, "sents")
    del sents["sents_per_type"]
    return {
        f"starts_{key}": value if annotated else None for key, value in score.to_dict().items()
    } | sents


@registry.scorers("unitsum.senter_scorer.v1")
def make_scorer() -> Callable:
    """The component's default scorer."""
    return score_starts

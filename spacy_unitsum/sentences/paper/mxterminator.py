"""MxTerminator (Reynar and Ratnaparkhi 1997): maximum entropy over a candidate's context."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import numpy
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from ..starts import Scores
from .base import annotated_texts, require_both_classes, text_method


class _Candidate(NamedTuple):
    """A word with a stop in it, between its neighbours."""

    left: str
    word: str
    right: str
    end: int


def _candidates(text: str) -> Iterator[_Candidate]:
    chunks = list(re.finditer(r"\S+", text))
    words = ["", *(unicodedata.normalize("NFC", chunk[0]) for chunk in chunks), ""]
    for index, chunk in enumerate(chunks[:-1]):
        if re.search("[.?!]", chunk[0]):
            yield _Candidate(words[index], words[index + 1], words[index + 2], chunk.end())


def _features(candidate: _Candidate, abbreviations: Collection[str]) -> list[str]:
    left, word, right, _ = candidate
    at = max(map(word.rfind, ".?!"))
    return [
        f"mark={word[at]}",
        f"prefix={word[:at]}",
        f"suffix={word[at + 1 :]}",
        f"left={left}",
        f"right={right}",
        f"abbreviation={word[: at + 1] in abbreviations}",
        f"left abbreviation={left in abbreviations}",
        f"right abbreviation={right in abbreviations}",
        f"prefix capital={word[0].isupper()}",
        f"right capital={right[0].isupper()}",
        f"right lower={right[0].islower()}",
    ]


def _fit(model: Model, X: list[Doc] | None = None, Y: Any = None) -> None:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    cases = [(c, c.end in ends) for text, ends in annotated_texts(X) for c in _candidates(text)]
    labels = [label for _, label in cases]
    require_both_classes(labels, "mxterminator")
    inside = Counter(candidate.word for candidate, label in cases if not label)
    # A case is no evidence for itself, or the list would be flawless in training and only there.
    rows = [
        _features(
            c, [w for w in (c.left, c.word, c.right) if inside[w] > (w == c.word and not label)]
        )
        for c, label in cases
    ]
    vectorizer = CountVectorizer(analyzer=list)
    classifier = LogisticRegression(C=model.attrs["C"], max_iter=1000)
    classifier.fit(vectorizer.fit_transform(rows), labels)
    model.attrs["abbreviations"] = dict(sorted(inside.items()))
    model.attrs["features"] = {name: int(i) for name, i in sorted(vectorizer.vocabulary_.items())}
    model.set_param("W", classifier.coef_[0].astype(numpy.float32))
    model.set_param("b", classifier.intercept_.astype(numpy.float32))


def _find_ends(model: Model, text: str) -> Iterator[int]:
    weights, bias = model.get_param("W"), model.get_param("b")
    index = model.attrs["features"]
    for candidate in _candidates(text):
        names = _features(candidate, model.attrs["abbreviations"])
        if sum((weights[index[name]] for name in names if name in index), bias[0]) > 0:
            yield candidate.end


@registry.architectures("unitsum.MxTerminatorSenter.v1")
def build_mxterminator(C: float = 3.0) -> Model[list[Doc], Scores]:
    """`C` is the inverse strength of the Gaussian prior on the weights."""
    return text_method(
        "mxterminator_senter",
        _find_ends,
        init=_fit,
        params={"W": None, "b": None},
        attrs={"C": C, "abbreviations": {}, "features": {}},
    )

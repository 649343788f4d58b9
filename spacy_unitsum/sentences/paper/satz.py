"""Satz (Palmer and Hearst 1997): a decision tree over the descriptor arrays around each stop."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy
from numpy.typing import NDArray
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from ..starts import Scores
from .base import STOPS, annotated_texts, require_both_classes, text_method
from .descriptors import CATEGORIES, build_lexicon, describe

# A word keeps its combining accents, and the marks inside it (U.S, 1.250,50, guarda-chuva).
_LETTERS = r"[\w\u0300-\u036f]+"
_TOKEN = re.compile(rf"{STOPS.pattern}|['’]s\b|{_LETTERS}(?:[-.,@/]{_LETTERS})*|\S")
_WIDTH = len(CATEGORIES) + 2


def _contexts(model: Model, text: str) -> tuple[list[int], NDArray[numpy.float32]]:
    """The end of each run of stops but the text's last token, and the arrays around it."""
    tokens, reach = list(_TOKEN.finditer(text)), model.attrs["context"]
    shares = cache(partial(describe, lexicon=model.attrs["lexicon"]))
    stops = [index for index, token in enumerate(tokens[:-1]) if token[1]]
    arrays = numpy.zeros((len(stops), 2 * reach, _WIDTH), numpy.float32)
    for row, stop in enumerate(stops):
        around = [*range(stop - reach, stop), *range(stop + 1, stop + reach + 1)]
        for slot, index in enumerate(around):
            if 0 <= index < len(tokens):
                word = tokens[index][0]
                capital = word[0].isupper()
                arrays[row, slot, :-2] = shares(word, text.startswith(".", tokens[index].end()))
                arrays[row, slot, -2:] = (
                    capital,
                    capital and index > 0 and bool(tokens[index - 1][1]),
                )
    return [tokens[stop].end() for stop in stops], arrays.reshape(len(stops), 2 * reach * _WIDTH)


def _fit(model: Model, X: list[Doc] | None = None, Y: Any = None) -> None:
    from sklearn.tree import DecisionTreeClassifier

    model.attrs["lexicon"] = build_lexicon(X or [])
    arrays, labels = [], []
    for text, ends in annotated_texts(X):
        candidates, contexts = _contexts(model, text)
        arrays.append(contexts)
        labels += [end in ends for end in candidates]
    require_both_classes(labels, "satz")
    classifier = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, ccp_alpha=model.attrs["pruning"], random_state=0
    )
    tree = classifier.fit(numpy.concatenate(arrays), labels).tree_
    ends_sentence = tree.value[:, 0, 1] > tree.value[:, 0, 0]
    nodes: Any = numpy.column_stack(
        [tree.feature, tree.children_left, tree.children_right, ends_sentence]
    )
    model.set_param("nodes", nodes.astype(numpy.int32))
    model.set_param("thresholds", tree.threshold.copy())


def _find_ends(model: Model, text: str) -> Iterator[int]:
    nodes, thresholds = model.get_param("nodes").tolist(), model.get_param("thresholds")
    for end, context in zip(*_contexts(model, text), strict=True):
        node = 0
        while True:
            feature, left, right, ends_sentence = nodes[node]
            if left < 0:
                break
            node = left if context[feature] <= thresholds[node] else right
        if ends_sentence:
            yield end


@registry.architectures("unitsum.SatzSenter.v1")
def build_satz(context: int = 3, pruning: float = 0.0005) -> Model[list[Doc], Scores]:
    """`context` tokens on each side; `pruning` is scikit-learn's `ccp_alpha`."""
    return text_method(
        "satz_senter",
        _find_ends,
        init=_fit,
        params={"nodes": None, "thresholds": None},
        attrs={"context": context, "pruning": pruning, "lexicon": {}},
    )

"""What the paper's systems share: each is a function from a text to the ends of its sentences."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

from ..starts import Scores, tokens_at

FindEnds = Callable[[Model, str], Iterable[int]]
CLOSERS = "\"'”’»)]}"
# A run of stops, and the brackets and quotation marks that close after it.
STOPS = re.compile(f"([.?!…]+)[{re.escape(CLOSERS)}]*")


def _forward(
    model: Model, docs: list[Doc], is_train: bool, *, find_ends: FindEnds
) -> tuple[Scores, Callable]:
    starts = [tokens_at(doc, find_ends(model, doc.text)) for doc in docs]
    return numpy.concatenate(starts).astype(numpy.float32), lambda _: []


def text_method(name: str, find_ends: FindEnds, **settings: Any) -> Model[list[Doc], Scores]:
    """A model without gradients. One that learns does so in its `init`, from annotated Docs."""
    return Model(name, partial(_forward, find_ends=find_ends), ops=NumpyOps(), **settings)


def annotated_texts(docs: Iterable[Doc] | None) -> list[tuple[str, set[int]]]:
    """Each Doc's text, and the offsets at which its sentences end, before any whitespace."""
    return [
        (doc.text, {sentence.start_char + len(sentence.text.rstrip()) for sentence in doc.sents})
        for doc in docs or []
        if doc.has_annotation("SENT_START")
    ]


def require_both_classes(labels: list[bool], method: str) -> None:
    """Raise unless some candidates end a sentence and some do not."""
    if len(set(labels)) < 2:
        raise ValueError(
            f"{method} learns from stops that end a sentence and stops that do not, and the corpus "
            f"has {sum(labels)} and {len(labels) - sum(labels)} of them. Train on more text."
        )

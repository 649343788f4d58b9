"""The default method's model: summed hash embeddings of a window, into two hidden layers."""

from collections.abc import Callable
from typing import Any

import numpy
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Dropout, Linear, Model, Relu, chain, uniform_init, use_ops

from ..abbreviations import abbreviations_of
from ..starts import Scores
from .features import LEXICAL_COLUMNS, SLOTS, Features, extract
from .int8 import Int8Model
from .lexicon import build_lexicon
from .stream import Ints, Stream

_MIXER = numpy.uint64(0x9E3779B97F4A7C15)


@registry.architectures("unitsum.DefaultSenter.v1")
def build_default(
    lang: str = "en",
    rows: int = 32768,
    width: int = 32,
    hidden_width: int = 128,
    word_dropout: float = 0.15,
) -> Model[list[Doc], Scores]:
    """`lang` names the rule file of abbreviations; a language without one gets the common rules."""
    # The features are NumPy's work, and the layers are too small to gain from a GPU.
    with use_ops("numpy"):
        embed: Model = Model(
            "embed_windows",
            _embed,
            init=_init_embed,
            dims={"nV": rows, "nO": width},
            params={"E": None},
            attrs={"word_dropout": word_dropout},
        )
        layers: list[Model] = [
            Dropout(),
            Relu(hidden_width, SLOTS * width, init_b=uniform_init),
            Dropout(),
            Relu(hidden_width // 2, hidden_width),
            Linear(1, hidden_width // 2),
        ]
        return Int8Model(
            "default_senter",
            _forward,
            init=_init,
            layers=[embed, chain(*layers)],
            attrs={"lang": lang, "user_rules": [], "lexicon": {}},
        )


def _init(model: Model, X: list[Doc] | None = None, Y: Any = None) -> None:
    model.attrs["lexicon"] = build_lexicon(X or [])
    for layer in model.layers:
        layer.initialize()


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[Scores, Callable]:
    scores = numpy.zeros(sum(len(doc) for doc in docs), numpy.float32)
    stream = Stream(docs)
    if not len(stream):
        return scores, lambda _: []
    features = extract(stream, model.attrs["lexicon"], abbreviations_of(model))
    scores[features.certain] = 1
    if not len(features.candidates):
        return scores, lambda _: []
    embed, classify = model.layers
    vectors, backprop_embed = embed(features, is_train)
    logits, backprop_classify = classify(vectors, is_train)
    scores[features.candidates] = model.ops.sigmoid(logits)[:, 0]

    def backprop(d_logits: Scores) -> list:
        backprop_embed(backprop_classify(d_logits[features.candidates, None]))
        return []

    return scores, backprop


def _init_embed(model: Model, X: Any = None, Y: Any = None) -> None:
    # From zero, a row that training never reaches adds nothing, and compresses well.
    model.set_param("E", model.ops.alloc2f(model.get_dim("nV"), model.get_dim("nO")))


def _table_rows(values: Ints, group: int, rows: int) -> Any:
    columns = 16 * group + numpy.arange(values.shape[1])
    keys = (64 * values + columns).astype(numpy.uint64)
    return ((keys * _MIXER) >> numpy.uint64(32)).astype(numpy.int32) % rows


def _embed(model: Model, features: Features, is_train: bool) -> tuple[Any, Callable]:
    ops: Any = model.ops
    table: Any = model.get_param("E")
    tokens = features.tokens
    if is_train:
        tokens = tokens.copy()
        unknown = numpy.random.random(len(tokens)) < model.attrs["word_dropout"]
        tokens[unknown, : LEXICAL_COLUMNS - 1] = 0
        tokens[unknown, LEXICAL_COLUMNS - 1] %= 16
    # The last token, which a window names as -1, stands for what is outside the block.
    tokens = numpy.vstack([tokens, numpy.full((1, tokens.shape[1]), -1)])
    groups = [
        _table_rows(values, group, len(table))
        for group, values in enumerate([tokens, features.clause, features.page])
    ]
    sums = numpy.concatenate([ops.gather_add(table, rows) for rows in groups])
    count = len(features.windows)
    summaries = len(tokens) + numpy.arange(2 * count).reshape(2, count).T
    slots = numpy.hstack([features.windows % len(tokens), summaries]).astype(numpy.int32).ravel()

    def backprop(d_vectors: Any) -> None:
        d_sums = numpy.zeros_like(sums)
        ops.scatter_add(d_sums, slots, d_vectors.reshape(len(slots), -1))
        d_table = numpy.zeros_like(table)
        parts = numpy.split(d_sums, [len(tokens), len(tokens) + count])
        for rows, d_part in zip(groups, parts, strict=True):
            for column in rows.T:
                ops.scatter_add(d_table, numpy.ascontiguousarray(column), d_part)
        model.inc_grad("E", d_table)

    return sums.take(slots, axis=0).reshape(count, -1), backprop

"""The default method's model: a network over a window of tokens, averaged with a linear model."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy
from scipy.sparse import csr_array
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Dropout, Linear, Model, Relu, chain, uniform_init, use_ops

from ..abbreviations import abbreviations_of
from ..starts import Scores
from .features import SLOTS, Features, extract, forget_words
from .int8 import Int8Model
from .lexicon import build_lexicon
from .stream import Ints, Stream

_MIXER = numpy.uint64(0x9E3779B97F4A7C15)


@registry.architectures("unitsum.DefaultSenter.v1")
def build_default(
    lang: str = "en",
    rows: int = 32768,
    width: int = 24,
    hidden_width: int = 64,
    word_dropout: float = 0.2,
    word_pairs: bool = False,
    pattern_rows: int = 0,
    trust: float = 2.0,
    pause_caution: float = 1.5,
    caution: float = 0.0,
) -> Model[list[Doc], Scores]:
    """`lang` names the rule file of abbreviations; a language without one gets the common rules.

    `word_pairs` gives the network neighbouring words in pairs. `pattern_rows` adds a linear model
    with 256 weights in each row. Outside training, `trust` is added to the log-odds of a start
    after a plain stop, `pause_caution` is taken off those of one after a colon, semicolon or comma,
    and `caution` off those of one with no mark or line break before it.
    """
    # The features are NumPy's work, and the layers are too small to gain from a GPU.
    with use_ops("numpy"):
        embed: Model = Model(
            "embed_windows",
            _embed,
            init=_init_table,
            dims={"nV": rows, "nO": width},
            params={"E": None},
            attrs={"word_dropout": word_dropout},
        )
        linear: Model = Model(
            "weigh_patterns",
            _weigh,
            init=_init_table,
            dims={"nV": pattern_rows, "nO": 256},
            params={"E": None},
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
            partial(_forward, shifts=(trust, -pause_caution, -caution)),
            init=_init,
            layers=[embed, chain(*layers), *([linear] if pattern_rows else [])],
            attrs={"lang": lang, "user_rules": [], "lexicon": {}, "word_pairs": word_pairs},
        )


def _init(model: Model, X: list[Doc] | None = None, Y: Any = None) -> None:
    model.attrs["lexicon"] = build_lexicon(X or [])
    for layer in model.layers:
        layer.initialize()


def _forward(
    model: Model, docs: list[Doc], is_train: bool, *, shifts: tuple[float, ...]
) -> tuple[Scores, Callable]:
    scores = numpy.zeros(sum(len(doc) for doc in docs), numpy.float32)
    stream = Stream(docs)
    if not len(stream):
        return scores, lambda _: []
    features = extract(
        stream, model.attrs["lexicon"], abbreviations_of(model), model.attrs["word_pairs"]
    )
    scores[features.certain] = 1
    if not len(features.candidates):
        return scores, lambda _: []
    embed, classify, *linear = model.layers
    votes = [voter(features, is_train) for voter in [chain(embed, classify), *linear]]
    logits: Any = numpy.mean([vote for vote, _ in votes], axis=0)
    if not is_train:
        logits[:, 0] += features.marks @ shifts
    scores[features.candidates] = model.ops.sigmoid(logits)[:, 0]

    def backprop(errors: Scores) -> list:
        # Each learns from its own error. Trained as a sum, they would make the same mistakes.
        truth = (scores - errors)[features.candidates, None]
        for vote, backprop_vote in votes:
            backprop_vote(model.ops.sigmoid(vote) - truth)
        return []

    return scores, backprop


def _init_table(model: Model, X: Any = None, Y: Any = None) -> None:
    # From zero, a row that training never reaches adds nothing, and compresses well.
    model.set_param("E", model.ops.alloc2f(model.get_dim("nV"), model.get_dim("nO")))


def _hashed(values: Ints, group: int, rows: int) -> csr_array:
    """A matrix that sums, for each row of `values`, the table rows that they hash to."""
    keys = (128 * values + (32 * group + numpy.arange(values.shape[1]))).view(numpy.uint64).ravel()
    keys *= _MIXER
    # The high bits, scaled to the table: a remainder would take longer than all the rest.
    keys >>= 32
    keys *= rows
    keys >>= 32
    indices = keys.astype(numpy.int32)
    offsets = numpy.arange(0, len(keys) + 1, values.shape[1], dtype=numpy.int32)
    return csr_array((numpy.ones(len(keys), numpy.float32), indices, offsets), (len(values), rows))


def _weigh(model: Model, features: Features, is_train: bool) -> tuple[Any, Callable]:
    table: Any = model.get_param("E")
    present = _hashed(features.patterns, 0, table.size)

    def backprop(d_logits: Any) -> None:
        model.inc_grad("E", (present.T @ d_logits).reshape(table.shape))

    return present @ table.reshape(-1, 1), backprop


def _embed(model: Model, features: Features, is_train: bool) -> tuple[Any, Callable]:
    table: Any = model.get_param("E")
    # The last token, which a window names as -1, stands for what is outside the block.
    tokens = numpy.vstack([features.tokens, numpy.full((1, features.tokens.shape[1]), -1)])
    if is_train:
        forget_words(tokens[:-1], model.attrs["word_dropout"])
    groups = [
        _hashed(values, group, len(table))
        for group, values in enumerate([tokens, features.clause, features.page])
    ]
    sums = numpy.concatenate([group @ table for group in groups])
    count = len(features.windows)
    summaries = len(tokens) + numpy.arange(2 * count).reshape(2, count).T
    windows = numpy.where(features.windows < 0, len(tokens) - 1, features.windows)
    slots: Any = numpy.hstack([windows, summaries], dtype=numpy.int32).ravel()

    def backprop(d_vectors: Any) -> None:
        d_sums: Any = numpy.zeros_like(sums)
        model.ops.scatter_add(d_sums, slots, d_vectors.reshape(len(slots), -1))
        parts = numpy.split(d_sums, [len(tokens), len(tokens) + count])
        for group, d_part in zip(groups, parts, strict=True):
            model.inc_grad("E", group.T @ d_part)

    return sums.take(slots, axis=0).reshape(count, -1), backprop

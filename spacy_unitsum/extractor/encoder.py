"""A spacy-transformers model that reads whole documents, a window at a time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch
from spacy import registry
from spacy_transformers.data_classes import HFObjects, WordpieceBatch
from spacy_transformers.layers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans
from thinc.api import Model, get_torch_default_device
from transformers.modeling_outputs import BaseModelOutput

from ..pieces import Pieces, batch_by_length, max_pieces, pad, special_ids, split_evenly_spaced
from ..runtime.encoder import fast_encoder
from .reading import Reading
from .windows import Window, make_windows

_MAX_RUN = 12

# From a text's pieces, its sentences' first pieces, a window's size and the special tokens, to
# the windows and the pieces that get a vector.
Planner = Callable[..., tuple[Pieces, list[Window]]]


@dataclass(frozen=True)
class Encoding:
    """A document's pieces, and a vector for each."""

    pieces: Pieces
    vectors: torch.Tensor


@registry.architectures("unitsum.WindowedTransformer.v1")
def build_encoder(
    name: str,
    window: int = 256,
    mark_sentences: bool = False,
    frozen: str | None = None,
    tokenizer_config: dict[str, Any] | None = None,
    transformer_config: dict[str, Any] | None = None,
    mixed_precision: bool = False,
    grad_scaler_config: dict[str, Any] | None = None,
) -> Model:
    """`window` counts word pieces. Weights whose names match the pattern `frozen` are not trained.

    The other settings are those of `spacy-transformers.TransformerModel.v3`. Its span getters
    count tokens, and lose the tail of a span with too many pieces, so the windows are made here.
    """
    transformer = TransformerModel(
        name,
        get_doc_spans,
        dict(tokenizer_config or {}),
        dict(transformer_config or {}),
        mixed_precision,
        dict(grad_scaler_config or {}),
    )
    attrs = {
        "window": window,
        "plan": partial(_read_all, mark_sentences=mark_sentences),
        "frozen": frozen,
        "mixed_precision": mixed_precision,
        "start": start_encoding,
    }
    return Model("windowed_transformer", _forward, init=_init, layers=[transformer], attrs=attrs)


def set_transformer(model: Model, encoder: Any, tokenizer: Any) -> None:
    """Put a loaded encoder in the place of the one that the model has, or would download."""
    transformer = model.layers[0]
    transformer.attrs["has_transformer"] = False
    encoder.to(get_torch_default_device())
    transformer.attrs["set_transformer"](transformer, HFObjects(tokenizer, encoder, None))
    _freeze(model)


def _init(model: Model, X: object = None, Y: object = None) -> None:
    model.layers[0].initialize()
    _freeze(model)


def _freeze(model: Model) -> None:
    transformer: Any = model.layers[0]
    for name, parameter in transformer.transformer.named_parameters():
        if model.attrs["frozen"] and re.search(model.attrs["frozen"], name):
            parameter.requires_grad_(False)


def _shorten_runs(pieces: Pieces, reading: Reading) -> Pieces:
    """A run of punctuation has a piece for each mark, and says no more than its first few do."""
    index = np.arange(len(pieces.ids))
    last_in_term = np.maximum.accumulate(np.where(reading.term_of(pieces) >= 0, index, -1))
    return pieces.take(index - last_in_term <= _MAX_RUN)


def _read_all(
    pieces: Pieces, starts: list[int], size: int, specials: Any, mark_sentences: bool
) -> tuple[Pieces, list[Window]]:
    return pieces, make_windows(pieces.ids, starts, size, specials, mark_sentences)


def _windows(model: Model, reading: Reading) -> tuple[Pieces, list[Window]]:
    transformer: Any = model.layers[0]
    tokenizer = transformer.tokenizer
    size = min(model.attrs["window"], max_pieces(tokenizer, transformer.transformer.config))
    pieces = _shorten_runs(split_evenly_spaced(tokenizer, reading.text), reading)
    starts = np.searchsorted(pieces.ends, reading.sentence_starts(), "right").tolist()
    return model.attrs["plan"](pieces, starts, size, special_ids(tokenizer))


def start_encoding(model: Model, reading: Reading) -> Callable[[], Encoding] | None:
    """Set the fast path going, if the model has one, and return a function that waits for it."""
    transformer: Any = model.layers[0]
    if (runner := fast_encoder(transformer.transformer)) is None:
        return None
    pieces, windows = _windows(model, reading)
    outputs = runner.start([window.ids for window in windows])

    def wait() -> Encoding:
        parts = [rows[window.kept] for rows, window in zip(outputs(), windows, strict=True)]
        nothing = torch.zeros(0, transformer.transformer.config.hidden_size)
        return Encoding(pieces, torch.cat([nothing, *parts]))

    return wait


def _forward(
    model: Model, readings: Sequence[Reading], is_train: bool
) -> tuple[list[Encoding], Callable[[Sequence[torch.Tensor]], None]]:
    transformer: Any = model.layers[0]
    tokenizer, encoder = transformer.tokenizer, transformer.transformer
    plans = [_windows(model, reading) for reading in readings]
    pieces = [its for its, _ in plans]
    windows = [window for _, its in plans for window in its]
    if is_train and model.attrs["mixed_precision"]:
        # Thinc unscales all gradients after each backward pass, so an update must have only one.
        batches = [list(range(len(windows)))] if windows else []
    else:
        batches = list(batch_by_length([len(window.ids) for window in windows], encoder.device))
    ends = np.cumsum([0, *(window.kept.sum() for window in windows)])
    vectors = torch.zeros(ends[-1], encoder.config.hidden_size, device=encoder.device)
    backprops = []
    for batch in batches:
        ids, mask = pad([windows[i].ids for i in batch], tokenizer.pad_token_id or 0)
        kept = torch.from_numpy(pad([windows[i].kept for i in batch])[0] > 0)
        rows = torch.from_numpy(np.concatenate([np.arange(ends[i], ends[i + 1]) for i in batch]))
        arrays: Any = (ids, mask.astype(np.float32))
        inputs = WordpieceBatch([], arrays[0], arrays[1], mask.sum(1).tolist(), None)
        output, backprop = transformer.layers[0](inputs, is_train)
        vectors[rows] = output.last_hidden_state.detach()[kept].float()
        if is_train:
            backprops.append((backprop, output.last_hidden_state, kept, rows))

    def backprop_encoder(d_encodings: Sequence[torch.Tensor]) -> None:
        d_vectors = torch.cat(list(d_encodings))
        for backprop, hidden, kept, rows in backprops:
            if hidden.requires_grad:
                d_hidden: Any = torch.zeros_like(hidden)
                d_hidden[kept] = d_vectors[rows].to(hidden.dtype)
                backprop(BaseModelOutput(last_hidden_state=d_hidden))

    parts = vectors.split([len(its.ids) for its in pieces])
    return [Encoding(*pair) for pair in zip(pieces, parts, strict=True)], backprop_encoder

"""The extractor's Thinc model: an encoder, then a head."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from spacy import registry
from thinc.api import ArgsKwargs, Model, Optimizer, PyTorchShim, get_torch_default_device

from ..encoders import load_encoder, load_weights, save_encoder
from ..runtime.threads import beside_the_pool
from .encoder import Encoding, set_transformer, start_encoding
from .heads import HeadMaker, Logits
from .reading import Reading


class _HeadShim(PyTorchShim):
    """Trains faster than the pretrained encoder, though the two share one optimizer."""

    def __init__(self, head: torch.nn.Module, rate: float) -> None:
        super().__init__(head)
        self.rate = rate

    def finish_update(self, optimizer: Optimizer) -> None:
        faster: Any = partial(optimizer, lr_scale=self.rate)
        super().finish_update(faster)


@registry.architectures("unitsum.Extractor.v1")
def build_extractor(encoder: Model, head: HeadMaker, head_rate: float = 1.0) -> Model:
    """`head_rate` is the head's learning rate as a multiple of the optimizer's."""
    attrs = {"make_head": head, "head_rate": head_rate}
    return Model("unitsum_extractor", _forward, init=_init, layers=[encoder], attrs=attrs)


def network(model: Model) -> torch.nn.ModuleDict:
    """The PyTorch modules of an initialized model."""
    modules = {"encoder": _transformer(model).transformer, "head": model.shims[0]._model}
    return torch.nn.ModuleDict(modules)


def save_model(model: Model, folder: Path) -> None:
    transformer = _transformer(model)
    save_encoder(
        folder, transformer.transformer, transformer.tokenizer, network(model).state_dict()
    )


def load_model(model: Model, folder: Path) -> None:
    state = load_weights(folder)
    set_transformer(model.layers[0], *load_encoder(folder, state, "encoder."))
    _set_head(model)
    network(model).load_state_dict(state)


def export_encoder(model: Model, folder: Path) -> None:
    """Save the encoder alone, for `from_pretrained`."""
    _transformer(model).transformer.save_pretrained(folder)
    _transformer(model).tokenizer.save_pretrained(folder)


def start_model(
    model: Model, readings: Sequence[Reading], fast: bool
) -> Callable[[], list[Logits]]:
    """A function that gives what `model.predict` does, by the fast path if there is one."""
    waits = [start_encoding(model.layers[0], reading) for reading in readings] if fast else [None]
    if None in waits:
        return partial(model.predict, readings)

    def wait() -> list[Logits]:
        with beside_the_pool():
            return [
                _head(model, w(), r, False)[0] for w, r in zip(waits, readings, strict=True) if w
            ]

    return wait


def _head(model: Model, encoding: Encoding, reading: Reading, is_train: bool) -> tuple[Logits, Any]:
    vectors = encoding.vectors.detach().requires_grad_(is_train)
    return model.shims[0](ArgsKwargs((vectors, encoding.pieces, reading), {}), is_train)


def _transformer(model: Model) -> Any:
    return model.layers[0].layers[0]


def _init(model: Model, X: object = None, Y: object = None) -> None:
    model.layers[0].initialize()
    _set_head(model)


def _set_head(model: Model) -> None:
    head = model.attrs["make_head"](_transformer(model).get_dim("nO"))
    model.shims[:] = [_HeadShim(head.to(get_torch_default_device()), model.attrs["head_rate"])]


def _forward(
    model: Model, readings: Sequence[Reading], is_train: bool
) -> tuple[list[Logits], Callable[[Sequence[Logits]], None]]:
    encodings, backprop_encoder = model.layers[0](readings, is_train)
    runs = [_head(model, e, r, is_train) for e, r in zip(encodings, readings, strict=True)]

    def backprop(gradients: Sequence[Logits]) -> None:
        d_vectors = []
        for (logits, backprop_head), d_logits in zip(runs, gradients, strict=True):
            outputs = [logits[name] for name in d_logits]
            d_inputs = backprop_head(ArgsKwargs((outputs,), {"grad_tensors": [*d_logits.values()]}))
            d_vectors.append(d_inputs.args[0])
        backprop_encoder(d_vectors)

    return [logits for logits, _ in runs], backprop

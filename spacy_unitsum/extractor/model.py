"""The extractor's Thinc model: an encoder, then a head."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import torch
from spacy import registry
from thinc.api import ArgsKwargs, Model, Optimizer, PyTorchShim, get_torch_default_device

from ..encoders import load_encoder, load_weights, save_encoder, save_weights
from ..runtime.threads import beside_the_pool
from .encoder import Encoding, set_transformer
from .heads import HeadMaker, Logits
from .precision import has_bfloat16, in_bfloat16
from .reading import Reading

_SAMPLE = "encoder_sample"


class _HeadShim(PyTorchShim):
    """Trains faster than the pretrained encoder, though the two share one optimizer."""

    def __init__(self, head: torch.nn.Module, rate: float) -> None:
        super().__init__(head)
        self.rate = rate

    def finish_update(self, optimizer: Optimizer) -> None:
        faster: Any = partial(optimizer, lr_scale=self.rate)
        super().finish_update(faster)


@registry.architectures("unitsum.Extractor.v1")
def build_extractor(
    encoder: Model, head: HeadMaker, head_rate: float = 1.0, bfloat16: bool = False
) -> Model:
    """`head_rate` is the head's learning rate as a multiple of the optimizer's.

    With `bfloat16`, training multiplies matrices in that format on a CPU that has it.
    """
    attrs = {"make_head": head, "head_rate": head_rate, "bfloat16": bfloat16}
    return Model("unitsum_extractor", _forward, init=_init, layers=[encoder], attrs=attrs)


def network(model: Model) -> torch.nn.ModuleDict:
    """The PyTorch modules of an initialized model that are saved with it."""
    encoder = {} if _is_published(model) else {"encoder": _transformer(model).transformer}
    return torch.nn.ModuleDict({**encoder, "head": model.shims[0]._model})


def save_model(model: Model, folder: Path) -> None:
    transformer, state = _transformer(model), network(model).state_dict()
    if _is_published(model):
        save_weights(folder, {**state, _SAMPLE: _sample(model)})
    else:
        save_encoder(folder, transformer.transformer, transformer.tokenizer, state)


def load_model(model: Model, folder: Path, any_head: bool = False) -> None:
    """With `any_head`, the head takes the saved layers that it has, and its others start fresh."""
    state = load_weights(folder)
    if _is_published(model):
        model.layers[0].initialize()
        saved, found = state.pop(_SAMPLE, torch.zeros(0)), _sample(model)
        if saved.shape != found.shape or not torch.allclose(saved, found, atol=1e-3):
            name = model.layers[0].attrs["published"][0]
            raise ValueError(f"{name} is not the encoder that this extractor was trained on.")
    else:
        set_transformer(model.layers[0], *load_encoder(folder, state, "encoder."))
    _set_head(model)
    if any_head:
        state = {name: state.get(name, own) for name, own in network(model).state_dict().items()}
    network(model).load_state_dict(state)


def _is_published(model: Model) -> bool:
    return "published" in model.layers[0].attrs


def _sample(model: Model) -> torch.Tensor:
    """A few of the encoder's weights, to know it by."""
    named = sorted(_transformer(model).transformer.named_parameters())
    return torch.cat([weight.detach().flatten()[:4].cpu() for _, weight in named])


def export_encoder(model: Model, folder: Path) -> None:
    """Save the encoder alone, for `from_pretrained`."""
    _transformer(model).transformer.save_pretrained(folder)
    _transformer(model).tokenizer.save_pretrained(folder)


def start_model(
    model: Model, readings: Sequence[Reading], fast: bool
) -> Callable[[], list[Logits]]:
    """A function that gives what `model.predict` does, by the fast path if there is one."""
    encoder = model.layers[0]
    waits: list[Any] = [fast and encoder.attrs["start"](encoder, reading) for reading in readings]
    if not all(waits):
        return partial(model.predict, readings)

    def wait() -> list[Logits]:
        with beside_the_pool():
            return [_head(model, w(), r, False)[0] for w, r in zip(waits, readings, strict=True)]

    return wait


def _head(model: Model, encoding: Encoding, reading: Reading, is_train: bool) -> tuple[Logits, Any]:
    vectors = encoding.vectors.detach().requires_grad_(is_train)
    return model.shims[0](ArgsKwargs((vectors, encoding.pieces, reading), {}), is_train)


def _transformer(model: Model) -> Any:
    return next(layer for layer in model.walk() if layer.name == "transformer")


def _init(model: Model, X: object = None, Y: object = None) -> None:
    model.layers[0].initialize()
    _set_head(model)


def _set_head(model: Model) -> None:
    head = model.attrs["make_head"](_transformer(model).get_dim("nO"))
    model.shims[:] = [_HeadShim(head.to(get_torch_default_device()), model.attrs["head_rate"])]


def _forward(
    model: Model, readings: Sequence[Reading], is_train: bool
) -> tuple[list[Logits], Callable[[Sequence[Logits]], None]]:
    is_halved = is_train and model.attrs["bfloat16"] and has_bfloat16()
    with in_bfloat16() if is_halved else nullcontext():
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

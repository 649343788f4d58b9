"""A saved encoder's weights, without the classes that run them.

To import those takes longer than all else in loading a pipeline, and the fast path needs none.
"""

from collections.abc import Mapping
from typing import Any

import torch
from torch import nn


class SavedEncoder(nn.Module):
    """Has the parameters of a Hugging Face encoder, under their names. Once it is called, it
    builds that encoder on the same parameters, so it can be trained and saved in its place."""

    def __init__(self, config: Any, state: Mapping[str, torch.Tensor]) -> None:
        super().__init__()
        self.config = config
        self._built: list[Any] = []  # A list, so that its parameters are not counted twice.
        for name, tensor in sorted(state.items()):
            *path, leaf = name.split(".")
            owner: nn.Module = self
            for step in path:
                if not hasattr(owner, step):
                    owner.add_module(step, nn.Module())
                owner = owner.get_submodule(step)
            owner.register_parameter(leaf, nn.Parameter(tensor))

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @property
    def dtype(self) -> torch.dtype:
        return next(self.parameters()).dtype

    def built(self) -> Any:
        if not self._built:
            encoder = empty_encoder(self.config)
            for name, parameter in self.named_parameters():
                path, _, leaf = name.rpartition(".")
                setattr(encoder.get_submodule(path), leaf, parameter)
            if missing := set(encoder.parameters()) - set(self.parameters()):
                raise ValueError(f"The encoder's saved weights lack {len(missing)} tensors.")
            self._built.append(encoder)
        return self._built[0].to(self.device).train(self.training)

    def forward(self, *inputs: Any, **named: Any) -> Any:
        return self.built()(*inputs, **named)

    def get_input_embeddings(self) -> nn.Module:
        return self.built().get_input_embeddings()

    def save_pretrained(self, folder: Any) -> None:
        self.built().save_pretrained(folder)


def empty_encoder(config: Any) -> Any:
    from transformers import AutoModel
    from transformers.initialization import no_init_weights

    with no_init_weights():
        return AutoModel.from_config(config)

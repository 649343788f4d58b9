"""Where the encoders that have a fast path keep their weights."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from torch import nn

_BERT_LAYER = (
    "attention.self.query attention.self.key attention.self.value attention.output.dense "
    "attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm"
)
_BART_LAYER = (
    "self_attn.q_proj self_attn.k_proj self_attn.v_proj self_attn.out_proj self_attn_layer_norm "
    "fc1 fc2 final_layer_norm"
)


@dataclass(frozen=True)
class Layer:
    """A Transformer layer that normalizes after each residual, with GELU in its feed-forward part.

    Each member has a `weight` and a `bias`.
    """

    query: Any
    key: Any
    value: Any
    mix: Any
    mix_norm: Any
    expand: Any
    contract: Any
    norm: Any


@dataclass(frozen=True)
class Anatomy:
    """A piece's input is its row of `pieces` plus the row of `places` for its position."""

    pieces: np.ndarray
    places: np.ndarray
    first_norm: nn.Module
    layers: list[Layer]
    epsilon: float


def has_anatomy(encoder: Any) -> bool:
    config = encoder.config
    if config.model_type == "bart":
        plain = config.activation_function == "gelu" and not config.scale_embedding
        return plain and hasattr(encoder, "layers")
    is_bert = config.model_type in {"bert", "roberta", "xlm-roberta"} and not config.is_decoder
    return is_bert and config.hidden_act == "gelu"


def anatomy(encoder: Any) -> Anatomy:
    if encoder.config.model_type == "bart":
        places = _table(encoder.embed_positions)[encoder.embed_positions.offset :]
        layers = _layers(encoder.layers, _BART_LAYER)
        norm = encoder.layernorm_embedding
        return Anatomy(_table(encoder.embed_tokens), places, norm, layers, norm.eps)
    inputs = encoder.embeddings
    first = 0 if encoder.config.model_type == "bert" else inputs.padding_idx + 1
    places = _table(inputs.position_embeddings)[first:] + _table(inputs.token_type_embeddings)[0]
    layers = _layers(encoder.encoder.layer, _BERT_LAYER)
    return Anatomy(
        _table(inputs.word_embeddings),
        places,
        inputs.LayerNorm,
        layers,
        encoder.config.layer_norm_eps,
    )


def _table(embedding: nn.Embedding) -> np.ndarray:
    return embedding.weight.detach().numpy()


def _layers(modules: nn.Module, names: str) -> list[Layer]:
    layers = [modules.get_submodule(str(i)) for i in range(len(list(modules.children())))]
    return [Layer(*map(layer.get_submodule, names.split())) for layer in layers]

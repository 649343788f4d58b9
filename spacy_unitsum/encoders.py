"""A Hugging Face encoder, its tokenizer and the weights of the model around it, as one folder."""

from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import srsly
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.initialization import no_init_weights

from .weights import dump_weights, parse_weights

WEIGHTS = "weights.safetensors"


def save_encoder(
    folder: Path, encoder: Any, tokenizer: Any, state: Mapping[str, torch.Tensor]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    encoder.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    # A run that is killed while it saves keeps its last checkpoint.
    partial = folder / f"{WEIGHTS}.partial"
    partial.write_bytes(dump_weights(state))
    partial.replace(folder / WEIGHTS)


def load_encoder(folder: Path) -> tuple[Any, Any]:
    """The encoder, still without its weights, and the tokenizer."""
    with no_init_weights():
        encoder = AutoModel.from_config(AutoConfig.from_pretrained(folder, trust_remote_code=False))
    return encoder, AutoTokenizer.from_pretrained(folder, trust_remote_code=False)


def load_weights(folder: Path) -> dict[str, torch.Tensor]:
    return parse_weights((folder / WEIGHTS).read_bytes())


def folder_to_bytes(save: Callable[[Path], object]) -> bytes:
    """The files that `save` writes into a folder, as one message."""
    with TemporaryDirectory() as name:
        save(Path(name))
        return srsly.msgpack_dumps({f.name: f.read_bytes() for f in sorted(Path(name).iterdir())})


def folder_from_bytes(data: bytes, load: Callable[[Path], object]) -> None:
    with TemporaryDirectory() as name:
        for file, content in srsly.msgpack_loads(data).items():
            (Path(name) / Path(file).name).write_bytes(content)
        load(Path(name))
